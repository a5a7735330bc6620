Feature: Phone calls

  Scenario: Logging a call for a colleague
    Given I am signed in at /login/ as dana with password frontdesk-8
    When I raise a Billing ticket titled "Late fee disputed", described as "Paid on the due date.", with priority 2. High and priya as its owner
    Then I see the ticket Late fee disputed with priority 2. High
