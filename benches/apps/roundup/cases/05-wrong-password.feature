Feature: Login

  Scenario: A wrong password is refused and the right one works
    Given I am on the home page
    When I try to log in as "sam" with password "letmein"
    Then I should see the error "Invalid login"
    And there should be no Logout link
    When I log in as "sam" with password "Sam-pass-1"
    Then the sidebar should say "Hello, sam"
