Feature: Renaming pages

  Background:
    Given I am on "/index.php?title=Special:UserLogin"
    And I sign in as "Hana" with password "Sailing-2024-H"

  Scenario: Move a page to a better title
    When I visit "/index.php?title=Summer_party"
    And I choose "Move" from the More menu
    Then the page title should be "Move Summer party"
    When I change the new title to "Midsummer barbecue"
    And I enter "Agreed name" as the reason
    And I press "Move page"
    Then I should see "Move succeeded"
