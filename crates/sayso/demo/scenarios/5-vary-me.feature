# This passes, and yet the form has a bug. To find it: sayso vary 5-vary-me.feature --run
Feature: Add a tool

  Scenario: Add a rake
    Given I am signed in
    And I open "/tools/new"
    When I add a tool with name "Rake", category "Garden" and deposit "10"
    Then I should see "Rake was added"
