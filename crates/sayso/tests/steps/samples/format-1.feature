Feature: Shop
  Scenario Outline: Order
    Given I open "/"
    When I enter an email address
    And I type "{{pin}}" into "PIN"
    And I select "Large" from "Size" and tick "Gift wrap"
    And I remember the order number as "order"
    And I type "{{order}}" into "Reference"
    And I click "Order" for "<product>"
    And I accept the dialog
    Then I should see "Thank you"
    And "Gift wrap" is checked
    And the table has 2 rows
    And I should not see "Sold out"

    Examples:
      | product |
      | Mug     |
