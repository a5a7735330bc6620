Feature: Settings

  Scenario: Turn on the reminder while the survey is off
    Given I am on /settings
    When I go to the Messages tab
    And I expand the To attendees section
    And I turn on the reminder for the day before
    Then the reminder switch is on
    And the Feedback survey switch is off
    When I save the changes
