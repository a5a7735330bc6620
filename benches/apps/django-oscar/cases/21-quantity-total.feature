Feature: Basket

  Scenario: Changing the quantity updates the total
    Given I am on the home page
    When I open the product Striped Socks
    And I click "Add to basket"
    And I view my basket
    And I change the quantity to 3 and click Update
    Then the order total should be £10.00
    And the basket should contain Striped Socks
