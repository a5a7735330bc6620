Feature: Writing articles

  Scenario: Create a page from a red link
    Given I am on the main page
    When I click "Log in"
    And I log in as "Nora" with password "Sailing-2024-N"
    And I follow the "Winter storage" link
    Then the heading should be "Creating Winter storage"
    When I type "Boats are lifted out in November." into the editor
    And I click "Save page"
    Then the heading should be "Winter storage"
    And I should see "Boats are lifted out in November."
