Feature: Settings

  Scenario: The dark theme survives a reload
    Given I am on "/"
    When I click the gear icon at the bottom left
    And I choose the dark theme
    And I close the dialog
    And I reload the page
    Then the page has a dark background
    When I open the settings again
    Then "Dark theme" is selected as the theme
