Feature: Basket

  Scenario: Add a book from a category page
    Given I am on /accounts/login/
    And I log in as "amy@example.test" with password "Shop-pass-1"
    When I go to the home page
    And I choose the Cookery category in the sidebar
    And I click "Add to basket" for Quick Vegan Suppers
    Then I should see "Quick Vegan Suppers has been added to your basket"
    When I view my basket
    Then the basket should contain Quick Vegan Suppers
    And the order total should be £12.50
