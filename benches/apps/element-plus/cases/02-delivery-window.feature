Feature: Shipments

  Scenario: Book with a hub and a delivery window
    Given I am on /shipment
    When I type Alpen Sport as the recipient and click Book shipment
    Then the Carrier field shows the error "Please choose a carrier"
    When I select Parcel Otter as the carrier
    And I choose South, then Munich as the hub
    And I set the delivery window to 2031-03-10 through 2031-03-14
    Then the Hub field shows South / Munich
    When I book the shipment
    Then I should see "Shipment for Alpen Sport booked"
