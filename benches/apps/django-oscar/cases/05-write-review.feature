Feature: Product reviews

  Scenario: A signed-in customer reviews a product
    Given I visit /accounts/login/
    And I log in as farid@example.test with the password Shop-pass-1
    And I visit /catalogue/oak-chopping-board_12/
    When I click Write a review
    And I fill in the title with "Solid board" and the body with "Heavy and well finished."
    And I give it 4 stars
    And I save the review
    Then I should see "Thank you for reviewing this product"
    And "Solid board" should be shown under Customer Reviews
