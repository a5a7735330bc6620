Feature: Search

  Scenario: A visitor finds articles by a word in their text
    Given I open the home page
    When I search the wiki for "spinnaker"
    Then the results should include "Kestrel" and "Albatross"
    But "Puffin" should not be among the results
    When I open the "Albatross" result
    Then I should see "Albatross is a cruiser with a blue spinnaker."
