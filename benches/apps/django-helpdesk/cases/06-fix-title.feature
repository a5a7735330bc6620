Feature: Tidying tickets

  Scenario: Correcting a typo in a title
    Given I have signed in at /login/ as dana with password frontdesk-8
    And I am looking at /tickets/16/
    When I pick Edit from the Actions dropdown
    And I replace the title with Laptop will not boot
    And I save my changes
    Then the heading reads Laptop will not boot
