Feature: Stock

  Scenario: Restock a sold-out product
    Given I open /stock
    When I go to the next page of the table
    Then Mailing tube has a red Sold out tag
    When I click the edit icon for Mailing tube
    And I change the quantity to 75 in the dialog and save
    Then the Level column says In stock for Mailing tube
    When I turn on the Listed switch in that row
    Then the message "Listing updated" appears
