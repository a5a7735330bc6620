Feature: Fleet list

  Scenario: The table gives the size of each boat
    Given I am on the home page
    When I follow "Boats"
    Then I should see "The club owns three boats."
    And the Seats column should show 6 for Kestrel
    And the Built column should show 2008 for Puffin
