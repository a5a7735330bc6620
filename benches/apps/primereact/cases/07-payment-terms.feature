Feature: Account

  Scenario: Move to yearly billing on long terms
    Given I am on /account
    Then the Open claims card shows 7
    When I expand the Invoicing section
    Then the Payment terms dropdown shows 60 days
    When I expand Subscription and choose Yearly
    And I save the preferences
