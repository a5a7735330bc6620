Feature: Administration

  Scenario: Add a component
    Given I am on "/"
    When I open the Admin tab
    And I click Components in the side menu
    Then the "Remove selected items" button is greyed out
    When I fill in the name Warehouse and the owner nadia
    And I press Add
    Then a green notice says that the component "Warehouse" has been added
    And the Owner column of the Warehouse row shows nadia
