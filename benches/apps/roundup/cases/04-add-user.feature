Feature: User administration

  Scenario: The admin creates an account for a new colleague
    Given I go to "/"
    And I log in as "admin" with the password "Admin-pass-1"
    When I click Add User
    And I enter the following details:
      | Name             | Yuki Tanaka       |
      | Login Name       | yuki              |
      | Login Password   | Yuki-pass-1       |
      | Confirm Password | Yuki-pass-1       |
      | E-mail address   | yuki@example.test |
    And I click "Submit New Entry"
    Then the confirmation message should contain "created"
    When I go to the User List
    Then the row for "yuki" should show the real name "Yuki Tanaka"
