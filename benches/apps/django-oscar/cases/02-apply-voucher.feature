Feature: Vouchers

  Background:
    Given I open /accounts/login/
    And I sign in with email chloe@example.test and password Shop-pass-1

  Scenario: A valid code takes 10% off
    When I click View basket
    Then the order total is £30.00
    When I click "I have a voucher code..."
    And I enter the code "WELCOME10" and click Add voucher
    Then I see a message that the voucher was added to the basket
    And the order total is £27.00
