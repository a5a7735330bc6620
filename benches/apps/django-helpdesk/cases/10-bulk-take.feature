Feature: Ticket list

  Scenario: Taking two tickets at once
    Given I am logged in at /login/ as lucas with password frontdesk-8
    And I go to All Tickets
    When I tick the rows for Broken chair and Window blind torn
    And I open the Actions menu
    And I leave the action on Take and press the Go button under it
    Then the owner of Broken chair is lucas@example.test
