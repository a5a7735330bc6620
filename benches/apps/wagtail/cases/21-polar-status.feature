Feature: Exhibitions

  Scenario: The polar exhibition is online
    Given I sign in at /admin/ as admin with password harbour-42
    When I go to /admin/pages/5/
    Then Knots and ropes is marked live
    And Polar voyages is marked live
