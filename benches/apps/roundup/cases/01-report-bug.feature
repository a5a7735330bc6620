Feature: Reporting issues

  Scenario: A tester reports a new bug
    Given I am on the home page
    And I log in as "priya" with password "Priya-pass-1"
    When I click "Create New" under Issues
    And I fill in the form with:
      | Title       | Basket forgets items after login |
      | Priority    | urgent                           |
      | Change Note | Three items before, none after.  |
    And I submit the new entry
    Then I should see "Three items before, none after." under Messages
    And the status should be "unread"
