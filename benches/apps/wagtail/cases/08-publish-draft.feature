Feature: Publishing

  Scenario: The sea monsters exhibition goes live
    Given I log in on /admin/ as admin with password harbour-42
    And I visit /admin/pages/5/
    When I open the Sea monsters page
    And I expand the arrow next to Save draft
    And I choose Publish
    Then the status of Sea monsters in the list is live
