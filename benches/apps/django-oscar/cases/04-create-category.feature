Feature: Managing categories

  Scenario: Staff add a top-level category
    Given I am on "/dashboard/"
    And I log in with username "admin@example.test" and password "Admin-pass-1"
    When I select Categories from the Catalogue menu
    And I click "Create new category"
    And I enter "Stationery" as the name
    And I type "Pens, paper and notebooks" in the description
    And I click Save
    Then the message "Category created successfully" is displayed
    And Stationery appears in the list of categories
