Feature: Tickets

  Scenario: Close a ticket with a comment
    Given I am on "/report/1"
    When I open the ticket about the hero images
    And I write the comment "They are small enough already."
    And I expand Modify Ticket
    And I choose the "resolve" action
    And I pick wontfix as the resolution
    And I submit the changes
    Then the ticket's status is closed
    And the change history includes "They are small enough already."
