Feature: Sign up
  Scenario: Make an account
    Given I open "/accounts/register/"
    When I enter email address "norah@example.test", password "Quince-jam-71" and confirm password "Quince-jam-71"
    And I click the "Register" button
    Then the account should be created
