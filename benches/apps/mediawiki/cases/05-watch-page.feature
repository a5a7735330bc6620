Feature: Watchlist

  Scenario: Watch an article
    Given I go to "/index.php?title=Special:UserLogin"
    And I log in with username "Oscar" and password "Sailing-2024-O"
    And I go to "/index.php?title=Kestrel"
    When I click the star icon to watch the page
    Then a notification says "added to your watchlist"
    When I go to "/index.php?title=Special:EditWatchlist"
    Then "Kestrel" is listed
