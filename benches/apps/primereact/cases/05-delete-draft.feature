Feature: Invoices

  Scenario: Delete a draft
    Given I am on /invoices
    When I search the customers for Pine
    And I click the trash icon on INV-2016
    Then a dialog asks "Delete INV-2016 for Pine Cycles?"
    When I answer Yes
    And I clear the search box
    Then the paginator says 1 to 6 of 15
