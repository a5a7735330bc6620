Feature: Tour guides

  Scenario: A new guide joins the team
    Given I sign in at /admin/ as admin with password harbour-42
    And I open Snippets, then Guides
    When I click add guide
    And I fill in the form:
      | Name     | Ilse Brandt |
      | Language | German      |
      | Phone    | 555-0177    |
    And I tick that she works weekends and save
    Then the row for Ilse Brandt shows 555-0177
