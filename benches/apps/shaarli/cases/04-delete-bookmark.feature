Feature: Bookmarks

  Scenario: Delete a bookmark that is out of date
    Given I am on "/login"
    And I sign in as robin with password Reading-list-7
    Then the top bar has a Tools link
    When I click the red bin on "Old router manual" and accept the confirmation
    And I search for the text router
    Then the page says "Nothing found."
