Feature: Attendees

  Scenario: Record a late payment
    Given I open /attendees
    When I filter the list by the Pending status
    Then the table has 4 rows
    When I open the three-dot menu on Hugo Blanc's row
    And I choose Mark as paid
    Then Hugo Blanc is no longer in the table
    When I search for Dario
    Then Dario Conti's status badge is yellow
