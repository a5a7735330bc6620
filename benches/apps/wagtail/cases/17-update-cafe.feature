Feature: Visitor information

  Scenario: The cafe stays open longer
    Given I am logged in to /admin/ as admin with password harbour-42
    When I change the summary of the Cafe page to "Hot meals until 4." and publish it
    And I go to /visit/cafe/
    Then I read "Hot meals until 4."
