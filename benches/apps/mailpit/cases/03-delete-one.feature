Feature: Deleting mail

  Scenario: Delete a message after reading it
    Given I open "/"
    When I open the email from Tomas Berg
    Then the subject is "Contract draft"
    When I click Delete in the top bar
    And I go to "/"
    Then there is no message from Tomas Berg in the inbox
