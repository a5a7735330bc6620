Feature: Bookmarks

  Scenario: Edit a recipe
    Given I am on "/"
    When I search for the text sourdough
    Then exactly one bookmark is listed
    When I click the edit icon on "Sourdough basics"
    And I change the description to "Feed it once a day."
    And I apply the changes
    Then I see "Feed it once a day."
