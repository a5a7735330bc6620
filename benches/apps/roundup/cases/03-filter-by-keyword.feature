Feature: Issue search

  Scenario: Filter on a keyword
    Given I am on the tracker home page
    And I log in as lena with password Lena-pass-1
    When I follow the Search link in the sidebar
    And I select "checkout" from the Keyword dropdown
    And I press the Search button at the bottom of the form
    Then the results include "Payment page times out" and "Voucher code is applied twice"
    But I should not see "Dark theme"
