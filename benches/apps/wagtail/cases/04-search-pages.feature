Feature: Finding pages

  Scenario: Searching from the dashboard
    Given I am logged in at /admin/ as edith with the password quayside-7
    When I search all pages for lighthouse
    Then Lighthouse lenses is among the results
    But Knots and ropes is not
