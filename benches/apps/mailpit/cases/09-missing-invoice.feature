Feature: Deleting mail

  Scenario: Delete the May invoice
    Given I am on "/"
    When I search for invoice
    Then the first result is "Invoice 2042 for April"
    When I open the message "Invoice 2043 for May"
    And I click Delete
    Then I do not see "Invoice 2043 for May"
