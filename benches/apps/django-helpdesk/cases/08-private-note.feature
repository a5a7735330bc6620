Feature: Follow-ups

  Scenario: An internal note that the customer does not get
    Given I log in at /login/ as priya with password frontdesk-8
    And I open Charged twice
    And I go to the Respond tab
    When I type "Waiting for the bank statement." in the comment box
    And I turn off the switch that makes the update public, then save
    Then the follow ups show "Waiting for the bank statement."
