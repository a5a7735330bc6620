Feature: Redirects

  Scenario: A short address for the shop, for now
    Given I have signed in to /admin/ as admin using password harbour-42
    And I pick Redirects from the Settings menu
    When I start adding a redirect
    And I enter /shop as the address to redirect from and https://shop.example.test/ as the URL to send people to
    And I untick Permanent and press Create
    Then the /shop row is labelled temporary
