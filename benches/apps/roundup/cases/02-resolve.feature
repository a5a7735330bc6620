Feature: Closing issues

  Background:
    Given I open "/"
    And I sign in with username "marco" and password "Marco-pass-1"

  Scenario: A resolved issue leaves the list of open issues
    When I open the issue "Typo in welcome email"
    Then its status is "testing"
    When I change the status to "resolved"
    And I click "Submit Changes"
    Then I see a message containing "edited ok"
    When I click "Show All"
    Then "Typo in welcome email" is no longer listed
