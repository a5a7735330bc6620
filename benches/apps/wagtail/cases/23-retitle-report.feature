Feature: Document library

  Scenario: Archiving an annual report
    Given I am signed in to /admin/ as admin with password harbour-42
    And I open Documents from the sidebar
    When I open the document Annual report 2021
    And I change the title to Archived report and save
    Then Archived report is in the list
