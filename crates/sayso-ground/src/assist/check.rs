//! The role that turns a loose claim into a check that could fail.

use super::ballot::{Ballot, Choice, Election};
use super::wish::Wish;
use super::{guard, pick};
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::Scene;
use crate::judge::{Outcome, new_lines, outcome};
use crate::words::text::{collapse, contains, fold, path_of};
use crate::words::{Class, gives_orders, negates};
use sayso_page::{Place, Test, Tone};

const ROOM: usize = 1000;
const LONGEST_FACT: usize = 160;
/// A value that stands alone on its line needs the line before it, which is its label.
const LONE_VALUE: usize = 25;

pub struct Evidence;

impl Election for Evidence {
    const NAME: &'static str = "check";
    const INSTRUCTIONS: &'static str = include_str!("../../prompts/check.txt");
    const SUBJECT: &'static str = "Claim";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    /// It has the claim's own values, and may have been there before.
    Shown,
    Appeared,
    Gone,
}

struct Fact {
    change: Change,
    text: String,
}

pub fn plan(scene: Scene, claim: &Wish) -> Plan {
    let values: Vec<String> = claim.quotations().into_iter().chain(claim.numbers()).collect();
    prove(scene, claim, &claim.text, &values)
}

/// A goal's values have been typed, and need not be shown again.
pub fn reached(scene: Scene, goal: &Wish) -> Plan {
    prove(scene, goal, &format!("This has been done: {}", goal.text), &[])
}

fn prove(scene: Scene, wish: &Wish, claim: &str, values: &[String]) -> Plan {
    let counsel = pick::counsel(scene)?;
    let values: Vec<String> = values.iter().map(|value| counsel.unveil(value)).collect();
    let facts = facts(scene, wish, &values);
    if facts.is_empty() {
        return Err(Stop::unclear("nothing that has changed on the page could prove the step"));
    }
    let line = |fact: &Fact| {
        let change = format!("{:?}", fact.change).to_lowercase();
        format!("{change}: {}", counsel.quote(&fact.text, LONGEST_FACT))
    };
    let ballot = Ballot::<Evidence>::new(claim, String::new(), facts.iter().map(line).collect());
    let Choice::Option(pick, words) = ballot.vote(counsel)? else {
        return Err(Stop::unclear("the model finds nothing on the page that proves the step"));
    };
    let fact = &facts[pick];
    let refuse = |why: &str| Stop::unread(format!("the model's evidence is {}, but {why}", line(fact)));
    let words = counsel.unveil(&words);
    if !contains(&fact.text, &words) {
        return Err(refuse(&format!("\"{words}\" is not in it")));
    }
    if let Some(why) = objection(scene, wish, fact) {
        return Err(refuse(&why));
    }
    ballot.confirm(counsel, pick)?;
    ballot.declines_foil(counsel)?;
    let denies = |text: &str| negates(text) || scene.page.vocabulary.mentions(text, Class::Not);
    let is_enough = could_fail(scene, fact.change, &words)
        && denies(&words) == denies(&fact.text)
        && values.iter().all(|value| contains(&words, value));
    let text = if is_enough { words } else { fact.text.clone() };
    Ok(vec![Task::check(Test::Text { text, place: Place::Page, whole: false }, fact.change == Change::Gone)])
}

/// The check would not have held before the last act. One on the step's own values may fail anyway, but only whole.
fn could_fail(scene: Scene, change: Change, text: &str) -> bool {
    match change {
        Change::Shown => false,
        Change::Appeared => !contains(&scene.memory.before.text, text),
        Change::Gone => !contains(scene.page.text(), text),
    }
}

fn objection(scene: Scene, wish: &Wish, fact: &Fact) -> Option<String> {
    let vocabulary = scene.page.vocabulary;
    let expects_trouble = [Class::Not, Class::ErrorWords, Class::Destroys]
        .into_iter()
        .any(|class| vocabulary.mentions(&wish.text, class));
    let is_plain = wish.is_native && vocabulary.tone(&wish.text) == Tone::Success;
    match fact.change {
        Change::Gone => None,
        _ if is_plain && !expects_trouble && vocabulary.tone(&fact.text) == Tone::Error => {
            Some("that is an error".into())
        }
        _ => guard::clash(scene.page, wish, &fact.text),
    }
}

/// The likeliest that fit in the room. Each has all the claim's values.
fn facts(scene: Scene, wish: &Wish, values: &[String]) -> Vec<Fact> {
    let Scene { page, memory } = scene;
    if matches!(outcome(scene), Outcome::Crashed(_)) {
        return Vec::new();
    }
    let has_values = |text: &str| values.iter().all(|value| contains(text, value));
    let lines: Vec<&str> = page.text().lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let labelled = |(at, line): (usize, &&str)| match at.checked_sub(1).filter(|_| line.len() < LONE_VALUE) {
        Some(before) if !line.contains(':') => format!("{} {line}", lines[before]),
        _ => line.to_string(),
    };
    let shown = lines.iter().enumerate().filter(|(_, line)| values.iter().any(|value| contains(line, value)));
    let appeared = new_lines(scene).into_iter().map(|line| (Change::Appeared, line.to_string()));
    // On another page, everything is gone.
    let stayed = path_of(&memory.before.url) == path_of(&page.snapshot.url);
    let gone = memory.before.text.lines().filter(|_| stayed).map(|line| (Change::Gone, line.to_string()));
    let changed = appeared.chain(gone).filter(|(change, text)| could_fail(scene, *change, text));
    let mut facts: Vec<Fact> = Vec::new();
    for (change, text) in changed.chain(shown.map(|line| (Change::Shown, labelled(line)))) {
        let text = collapse(&text);
        let is_sound =
            text.contains(char::is_alphanumeric) && text.chars().count() <= LONGEST_FACT && !gives_orders(&text);
        if is_sound && has_values(&text) && facts.iter().all(|old| old.text != text) {
            facts.push(Fact { change, text });
        }
    }
    let worth = |fact: &Fact| {
        let is_message = page.messages().iter().any(|message| message.text.contains(&fact.text));
        let likeness = strsim::sorensen_dice(&fold(&wish.text), &fold(&fact.text));
        std::cmp::Reverse((is_message, fact.change != Change::Gone, (likeness * 5.0) as u8))
    };
    facts.sort_by_cached_key(worth);
    let mut used = 0;
    facts.retain(|fact| {
        used += fact.text.len() + 16;
        used <= ROOM
    });
    facts
}
