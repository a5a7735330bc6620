Feature: Triage

  Scenario: A ticket was filed with the wrong team
    Given I have logged in at /login/ as dana with password frontdesk-8
    When I move the ticket Radiator is cold to the Facilities queue
    Then the ticket's queue is shown as Facilities
