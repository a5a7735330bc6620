Feature: Ticket list

  Scenario: Who looks after the lift
    Given I sign in at /login/ as dana with password frontdesk-8
    When I open All Tickets
    Then the Lift stuck row shows the submitter emma@example.test
    And the owner of Lift stuck is omar@example.test
