Feature: Accounts

  Scenario: Onboarding an editor
    Given I am signed in at /admin/ as admin with password harbour-42
    When I create a user rkaur for Ravi Kaur, email rkaur@example.test, password Anchor-chain-55, in the Editors group
    Then the list of users includes Ravi Kaur
