Feature: Issue list

  Scenario: The list shows who works on what
    Given I am on the home page
    And I log in as "lena" with password "Lena-pass-1"
    When I click "Show All"
    Then I should see "Voucher code is applied twice"
    And the Assigned To column for "Voucher code is applied twice" should be "tom"
