Feature: Invoices

  Scenario: Chase an overdue invoice
    Given I open /invoices
    When I pick Overdue in the status filter
    Then 4 invoices are listed
    And the status tag of Kelp Foods is red
    When I click the three dots on the Kelp Foods row
    And I choose Send reminder
    Then a toast says Reminder sent and names Kelp Foods
