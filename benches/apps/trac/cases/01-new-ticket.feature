Feature: Tickets

  Scenario: Report a defect
    Given I am on "/"
    When I go to New Ticket in the menu
    And I enter "Basket forgets its items" as the summary and "It is empty after a reload." as the description
    And I set the priority to minor and the component to Checkout
    And I create the ticket
    Then the address contains "/ticket/"
    And the ticket box shows Checkout next to Component
