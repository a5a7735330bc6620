Feature: Shipments

  Scenario: Send by sea
    Given I am on /shipment
    When I enter Kysten Marine as the recipient and 24103 as the postcode
    Then Standard is the selected speed
    When I choose Fox Freight Sea as the carrier
    And I click Book shipment
    Then I should see "Shipment for Kysten Marine booked"
