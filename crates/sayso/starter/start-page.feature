Feature: The start page

  Scenario: It opens
    When I open "/"
    Then the page is loaded
