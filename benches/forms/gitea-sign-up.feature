Feature: Sign up
  Scenario: Make an account
    Given I open "/user/sign_up"
    When I enter username "norah", email address "norah@example.test", password "Quince-jam-71" and confirm password "Quince-jam-71"
    And I click "Register Account"
    Then I should see "Account was successfully created"
