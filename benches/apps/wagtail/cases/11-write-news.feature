Feature: News

  Scenario: An editor drafts an announcement
    Given Edith signs in at /admin/ as edith with password quayside-7
    And she goes to /admin/pages/6/
    When she clicks the plus icon to add a child page
    And she types Tall ships return as the title and "Six ships moor here in June." in the body
    And she saves it as a draft
    Then she sees that the page Tall ships return was created
