Feature: Customer accounts

  Scenario: A visitor registers
    Given I am on the home page
    When I follow "Login or register"
    And I fill in the Register form with:
      | Email address    | nora@example.test |
      | Password         | Maple-tree-77     |
      | Confirm password | Maple-tree-77     |
    And I press the Register button
    Then I should see "Thanks for registering!"
    And there should be a Logout link
    When I open my account
    Then my profile should show the email address nora@example.test
