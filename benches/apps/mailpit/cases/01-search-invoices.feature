Feature: Mailbox search

  Scenario: Find an invoice and read it
    Given I am on "/"
    When I search the mailbox for invoice
    Then 2 messages are listed
    And the "Mark all read" button is disabled
    When I open the one sent to omar@client.test
    And I switch to the Text tab
    Then the message body says "The amount due is 86.50 EUR."
