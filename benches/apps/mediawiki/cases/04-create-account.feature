Feature: Accounts

  Scenario: A new member signs up
    Given I am on the home page
    Then I should see "Not logged in"
    When I click on Create account
    And I fill in the following:
      | Username         | Mateo            |
      | Password         | Jib-and-main-77  |
      | Confirm password | Jib-and-main-77  |
    And I click the "Create your account" button
    Then I should see "Welcome, Mateo!"
    And a "Log out" link should be visible
