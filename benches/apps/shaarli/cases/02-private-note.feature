Feature: Notes

  Scenario: Write a private note
    Given I am on "/login"
    When I log in as robin with the password Reading-list-7
    And I click Shaare in the top bar
    And I press Add link, leaving the URL empty
    And I fill in the form:
      | Title       | Plumber visit     |
      | Description | Tuesday at eight. |
      | Tags        | house             |
    And I tick Private
    And I save
    Then I see a bookmark titled "Plumber visit"
    And it has an orange "Private" label
