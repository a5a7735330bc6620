Feature: Bookmarks

  Scenario: Pin a bookmark to the top
    Given I am on "/login"
    And I log in with robin and Reading-list-7
    When I pin the "Knots for sailors" bookmark
    And I log out
    Then "Knots for sailors" is the first bookmark in the list
    And it is labelled Sticky
    And "Salary notes" is not visible
