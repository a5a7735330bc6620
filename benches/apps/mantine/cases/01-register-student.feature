Feature: Registration

  Scenario: A student signs up for two workshops
    Given I am on /register
    When I enter Greta Holm as the full name and greta@example.test as the email
    And I search for Slov in the country list and pick Slovenia
    And I choose the Databases and Security workshops
    And I select the Student ticket and accept the code of conduct
    Then the Country dropdown shows Slovenia
    And the newsletter switch is on
    When I click Register
    Then a notification says Greta Holm is registered
