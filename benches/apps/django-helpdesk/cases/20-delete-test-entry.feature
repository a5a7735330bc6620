Feature: Housekeeping

  Scenario: Removing a ticket that was sent by mistake
    Given I am logged in at /login/ as dana with password frontdesk-8
    When I delete the ticket called Test entry
    And I visit /tickets/
    Then Noisy air vent is in the list but Test entry is not
