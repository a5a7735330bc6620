Feature: Document library

  Scenario: Filing the media kit
    Given I have logged in at /admin/ as admin with password harbour-42
    When I move the Media kit document into the Press collection
    Then the Media kit row shows Press as its collection
