//! A lock outlives harmless changes to its page, and never acts on a look-alike.

mod page;

use crate::harness::stage::{HURRY, Played, Stage};
use page::{LOOK_ALIKES, TARGETS, render};

trials![harmless_changes_survive, a_look_alike_always_stops];

const PAGES: u64 = 50;
const OUTLINE: &str = r#"Scenario Outline: Order
  * open "<page>"
  * enter ada@example.test as the email
  * tick gift wrap
  * click Save
  * click "Pay" for "Invoice 12"
  * click "Add to basket" for "Blue Mug"
  Examples:
  | page |"#;
const EFFECTS: [&str; 5] = [
    "set Email=ada@example.test",
    "set Gift wrap=true",
    "click Save",
    "click Pay @ Invoice 12",
    "click Add to basket @ Blue Mug",
];

/// Locks the scenario on the plain page, and plays it on each of these.
fn play(pages: &[String], flags: &str) -> Vec<Played> {
    let stage = Stage::new("", &format!("{OUTLINE}\n| /plain |"));
    stage.site.serve("/plain", &render(None, TARGETS));
    stage.run("").output.exits(0);
    let serve = |(index, html): (usize, &String)| {
        stage.site.serve(&format!("/page{index}"), html);
        format!("\n| /page{index} |")
    };
    stage.script(&format!("{OUTLINE}{}", pages.iter().enumerate().map(serve).collect::<String>()));
    let run = stage.run(flags);
    assert_eq!(run.played.len(), pages.len(), "{}", run.output.text);
    run.played
}

fn harmless_changes_survive() {
    let pages: Vec<String> = (0..PAGES).map(|seed| render(Some(seed), TARGETS)).collect();
    let mut stopped = Vec::new();
    for (played, html) in play(&pages, "--frozen").iter().zip(&pages) {
        let done = played.steps[1..].iter().filter(|step| step["status"] == "passed").count();
        assert_eq!(played.effects, EFFECTS[..done], "a wrong action:\n{played}\n{html}");
        stopped.extend((played.status != "passed").then(|| format!("{played}\n{html}")));
    }
    let survived = pages.len() - stopped.len();
    println!("mutation: {survived} of {PAGES} changed pages replay under --frozen, with no wrong action");
    assert!(survived * 100 >= pages.len() * 98, "{}", stopped.join("\n\n"));
}

/// Healing is on, since that is where a look-alike could be taken.
fn a_look_alike_always_stops() {
    let swaps = LOOK_ALIKES.iter().enumerate().flat_map(|(at, names)| names.map(|name| (at, name)));
    let page = |(seed, (at, name))| {
        let mut names = TARGETS;
        names[at] = name;
        render(Some(seed), names)
    };
    let pages: Vec<String> = (0..).zip(swaps.clone()).map(page).collect();
    for (played, (at, name)) in play(&pages, HURRY).iter().zip(swaps) {
        assert!(played.status == "failed" && played.effects == EFFECTS[..at], "with \"{name}\":\n{played}");
    }
}
