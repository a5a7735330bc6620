Feature: Working on tickets

  Scenario: Omar fixes the projector
    Given Omar logs in at /login/ as omar with password frontdesk-8
    And he opens the ticket about the flickering projector
    When he switches to the Respond tab
    And he writes "Replaced the HDMI cable." as the comment and picks Resolved as the new status
    And he saves
    Then the ticket's status is Resolved
