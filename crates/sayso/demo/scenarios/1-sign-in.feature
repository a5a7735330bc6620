Feature: Signing in

  Background:
    Given I am on "/sign-in"

  @smoke
  Scenario: A member signs in
    When I type "{{email}}" into "Email"
    And I type "{{password}}" into "Password"
    And I click the "Sign in" button
    Then I see "Welcome back, Ada"

  Scenario: A wrong password is refused
    When I type "{{email}}" into "Email"
    And I type "a wild guess" into "Password"
    And I press Enter
    Then I see "Wrong email or password"
    But I do not see "Welcome back"
