Feature: Reporting a problem

  Scenario: A student reports a fault without an account
    Given I am on /
    When I choose New Ticket in the side menu
    And I complete the form with:
      | Queue       | Facilities                 |
      | Summary     | Gym shower runs cold       |
      | Description | No hot water since Monday. |
      | Email       | uma@example.test           |
    And I send it off
    Then I land on a page about Gym shower runs cold
