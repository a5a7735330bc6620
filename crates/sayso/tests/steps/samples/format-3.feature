Feature: Staff
  Scenario: Edit
    Given I launch the browser
    When I run "code" and remember the output as "code"
    And I type "{{code}}" into "Code" and click "Edit" for "Bob"
    Then "Ann" is shown in the table within 9 seconds
