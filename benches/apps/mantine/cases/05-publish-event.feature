Feature: Settings

  Scenario: Make the event public
    Given I am on /settings
    Then the Hotel rooms left card shows 9
    When I switch the visibility to Public
    And I add the topic privacy
    And I remove the cloud topic
    And I also select Wed as an open day
    Then Mon and Wed are selected but Tue is not
    When I save the changes
    Then I see a "Settings saved" toast
