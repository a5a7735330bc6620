//! The role that turns a loose claim into a check that could fail.

use crate::choice::{Choice, MultipleChoice, Topic};
use crate::guard;
use crate::phrases::{gives_orders, negates};
use crate::words::StepWords;
use sayso_judge::{Outcome, outcome};
use sayso_page::Stop;
use sayso_page::{Place, Test, Tone};
use sayso_resolve::{Plan, Task};
use sayso_view::text::{collapse, contains, fold, path_of};
use sayso_view::{Scene, WordList};

const ROOM: usize = 1000;
const LONGEST_FACT: usize = 160;
/// A value that stands alone on its line needs the line before it, which is its label.
const LONE_VALUE: usize = 25;

pub struct Evidence;

impl Topic for Evidence {
    const NAME: &'static str = "check";
    const INSTRUCTIONS: &'static str = include_str!("../prompts/check.txt");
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

pub fn plan(scene: Scene, claim: &StepWords) -> Plan {
    let values: Vec<String> = claim.quotations().into_iter().chain(claim.numbers()).collect();
    prove(scene, claim, &claim.text, &values)
}

/// A goal's values have been typed, and need not be shown again.
pub fn reached(scene: Scene, goal: &StepWords) -> Plan {
    prove(scene, goal, &format!("This has been done: {}", goal.text), &[])
}

fn prove(scene: Scene, said: &StepWords, claim: &str, values: &[String]) -> Plan {
    let consultant = &said.consultant;
    let values: Vec<String> = values.iter().map(|value| consultant.unveil(value)).collect();
    let facts = facts(scene, said, &values);
    if facts.is_empty() {
        return Err(Stop::absent("nothing that has changed on the page could prove the step"));
    }
    let line = |fact: &Fact| {
        let change = format!("{:?}", fact.change).to_lowercase();
        format!("{change}: {}", consultant.quote(&fact.text, LONGEST_FACT))
    };
    let question = MultipleChoice::<Evidence>::new(claim, String::new(), facts.iter().map(line).collect());
    let Choice::Option(pick, words) = question.ask(consultant)? else {
        return Err(Stop::absent("the model finds nothing on the page that proves the step"));
    };
    let fact = &facts[pick];
    let refuse = |why: &str| Stop::unread(format!("the model's evidence is {}, but {why}", line(fact)));
    let words = consultant.unveil(&words);
    if !contains(&fact.text, &words) {
        return Err(refuse(&format!("\"{words}\" is not in it")));
    }
    if let Some(why) = objection(scene, said, fact) {
        return Err(refuse(&why));
    }
    question.confirm(consultant, pick)?;
    question.declines_foil(consultant)?;
    let denies = |text: &str| negates(text) || scene.page.vocabulary.mentions(text, WordList::Not);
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
        Change::Appeared => !contains(&scene.history.before.text, text),
        Change::Gone => !contains(scene.page.text(), text),
    }
}

fn objection(scene: Scene, said: &StepWords, fact: &Fact) -> Option<String> {
    let vocabulary = scene.page.vocabulary;
    let expects_trouble = [WordList::Not, WordList::ErrorWords, WordList::Destroys]
        .into_iter()
        .any(|class| vocabulary.mentions(&said.text, class));
    let is_plain = said.is_native && vocabulary.tone(&said.text) == Tone::Success;
    match fact.change {
        Change::Gone => None,
        _ if is_plain && !expects_trouble && vocabulary.tone(&fact.text) == Tone::Error => {
            Some("that is an error".into())
        }
        _ => guard::clash(scene.page, said, &fact.text),
    }
}

/// The likeliest that fit in the room. Each has all the claim's values.
fn facts(scene: Scene, said: &StepWords, values: &[String]) -> Vec<Fact> {
    let Scene { page, history } = scene;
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
    let appeared = scene.new_lines().into_iter().map(|line| (Change::Appeared, line.to_string()));
    // On another page, everything is gone.
    let stayed = path_of(&history.before.url) == path_of(&page.snapshot.url);
    let gone = history.before.text.lines().filter(|_| stayed).map(|line| (Change::Gone, line.to_string()));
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
        let likeness = strsim::sorensen_dice(&fold(&said.text), &fold(&fact.text));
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
