Feature: Tickets

  Scenario: Chase the owner of the VAT defect
    Given I am on "/report"
    When I open the Active Tickets report
    Then "Receipt shows the wrong VAT" is in the table
    And the owner of "Receipt shows the wrong VAT" is maya
    When I open that ticket
    And I write the comment "Maya, is there any news?"
    And I submit the changes
