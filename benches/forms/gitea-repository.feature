Feature: Repositories
  Scenario: Make a repository
    Given I log in as "bob" with password "Bob-pass-12"
    And I open "/repo/create"
    When I enter repository name "jams" and description "What to boil"
    And I click "Create Repository"
    Then I should see "Quick Guide"
