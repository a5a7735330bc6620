Feature: Housekeeping

  Scenario: Deleting a duplicate report
    Given I am signed in at /login/ as dana with password frontdesk-8
    When I click Delete on the unassigned ticket Broken desk
    And I confirm the deletion
    Then Broken desk is no longer on the dashboard
