Feature: Read state

  Scenario: Keep an alert for later
    Given I am on "/"
    When I pick the Alerts tag in the sidebar
    Then the URL contains "/search"
    And the counter at the top right reads "1-2 of 2"
    When I open the "Disk almost full" message
    And I mark it as unread
    And I go to "/search?q=is:unread"
    Then "Disk almost full" is in the list but "Backup finished" is not
