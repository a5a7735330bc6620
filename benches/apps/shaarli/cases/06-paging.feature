Feature: Browsing

  Scenario: A visitor pages through the bookmarks
    Given I am on "/"
    Then the pager shows "1 / 2"
    When I click the arrow next to the page number
    Then the last bookmark on the page is "Library newsletter 1"
    When I go back to "/"
    And I set the links per page to 50
    Then both "Star charts" and "Library newsletter 1" are on the page
