Feature: Overview

  Scenario: Get hourly warnings about late deliveries
    Given I am on /overview
    Then the Late deliveries figure is 5
    When I open the Alerts tab and expand Delivery alerts
    Then the "Also at night" switch is disabled
    When I turn on the warning about late deliveries
    And I set the summary to Hourly
    And I press Save
    Then a success message says Alerts saved
