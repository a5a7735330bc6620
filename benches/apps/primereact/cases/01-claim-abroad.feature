Feature: Expense claims

  Scenario: Claim a trip paid in francs
    Given I am on /claim
    Then the Currency dropdown shows Euro
    When I enter Zurich trade fair as the purpose and 640 as the amount
    And I change the currency to Swiss franc
    And I select the categories Hotel and Taxi
    And I choose Own card and tick Bill to the client
    Then the Company card option is no longer selected
    When I submit the claim
    Then a green toast says Claim submitted
