//! A form that is validated soundly, or with sixteen seeded defects.

use crate::app::Fields;

pub const SCENARIO: &str = r#"Feature: Booking
  Scenario: Book a room
    Given I open "/booking"
    When I fill in the form with:
      | Full name       | Ann Lee         |
      | Email           | ann@example.com |
      | Username        | annlee          |
      | Password        | Tr0ut-farm-9    |
      | Repeat password | Tr0ut-farm-9    |
      | Guests          | 2               |
      | Check-in        | 2031-05-01      |
      | Check-out       | 2031-05-04      |
      | Voucher         | AB1234          |
      | Room            | Twin            |
      | Board           | Half            |
    And I tick "I accept the terms"
    And I click "Book"
    Then I should see "Your room is booked"
"#;

/// Each defect's basis, and words of the finding that it must cause.
pub const DEFECTS: [(&str, &str); 16] = [
    ("crash", "Full name = \"Sean O'Connor\" crashed"),
    ("crash", "characters) crashed"),
    ("crash", "Room = \"Suite\" with Board = \"Full\" crashed"),
    ("declared", "Guests = \"9\" was accepted"),
    ("declared", "Guests = \"2.5\" was accepted"),
    ("declared", "was refused, though the page allows it"),
    ("declared", "asks for at least 8 characters"),
    ("declared", "asks for the same as Password"),
    ("declared", "asks for the pattern"),
    ("declared", "I accept the terms = \"no\" was accepted"),
    ("declared", "Check-in = \"2030-12-31\" was accepted"),
    ("convention", "usually takes this (plus)"),
    ("convention", "Full name = \"   \" was accepted"),
    ("convention", "Check-out > Check-in"),
    ("convention", "Email = \"ann@example.com\" was accepted"),
    ("convention", "Username = \"annlee\" was accepted"),
];

pub fn verdict(sent: &Fields, is_taken: bool, is_buggy: bool) -> &'static str {
    let get = |name: &str| sent.get(name).map_or("", String::as_str);
    let matches = |name: &str, pattern: &str| sayso_view::matches_pattern(pattern, get(name));
    let either = |sound: bool, buggy: bool| if is_buggy { buggy } else { sound };
    let (guests, name) = (get("guests").parse().unwrap_or(0.0), get("name"));
    if is_buggy && (name.contains('\'') || name.len() > 255 || (get("room"), get("board")) == ("Suite", "full")) {
        return "crash";
    }
    let rules = [
        matches("name", r"[\p{L}' \-]{1,100}") && either(!name.trim().is_empty(), true),
        matches("email", r"[\w'+]{1,64}(\.\w+)*@\w+(\.\w+)+") && either(true, !get("email").contains('+')),
        either(matches("user", r"\w{5,12}"), matches("user", r"\w{5,11}")),
        either(!is_taken, true),
        either(matches("password", ".{8,64}"), matches("password", ".{7,64}")) && !matches("password", r"\d+|password"),
        either(get("again") == get("password"), true),
        either((1.0..=8.0).contains(&guests) && guests == f64::floor(guests), (1.0..=9.0).contains(&guests)),
        either(get("start") >= "2031-01-01", !get("start").is_empty()),
        either(get("end") > get("start"), !get("end").is_empty()),
        either(matches("voucher", r"([A-Z]{2}\d{4})?"), matches("voucher", r"(\S.{0,9})?")),
        !get("room").is_empty(),
        either(!get("terms").is_empty(), true),
    ];
    if rules.contains(&false) { "reject" } else { "accept" }
}
