//! A loose claim, such as "it is saved", needs evidence that the last action brought. That becomes the locked check.

use crate::answer::{Move, Verb};
use crate::checks::{ask_instead, is_of_its_kinds};
use crate::moves::{Moves, context_of, has_words, refused};
use sayso_judge::{Outcome, outcome};
use sayso_page::{Place, Test, Tone};
use sayso_resolve::{Context, Plan, Task};
use sayso_view::WordList;
use sayso_view::text::{collapse, contains};

const LONGEST: usize = 200;

/// Without what will differ in the next run: the longest stretch that has no number but the step's own.
fn lasting_part(text: &str, step: &str) -> String {
    let words: Vec<&str> = text.split(' ').collect();
    let varies = |word: &&str| {
        word.contains(char::is_numeric) && !contains(step, word.trim_matches(|c: char| !c.is_alphanumeric()))
    };
    words.split(varies).map(|own| own.join(" ")).max_by_key(String::len).unwrap_or_default()
}

pub fn plan(cx: Context, moves: &Moves, own: &Move) -> Plan {
    let (page, words, vocabulary) = (cx.page, &moves.words, cx.page.vocabulary);
    let is_gone = own.verb == Verb::Gone;
    let node = (!is_gone).then(|| moves.element(cx, &own.target)).transpose()?;
    let whole = node.map_or_else(|| words.consultant.unveil(&own.value), |node| collapse(page.text_of(node)));
    let (before, now) = (&*cx.history.before.text, page.text());
    let (then, not_then) = if is_gone { (before, now) } else { (now, before) };
    let is_change = |text: &String| {
        text.contains(char::is_alphabetic) && text.len() <= LONGEST && contains(then, text) && !contains(not_then, text)
    };
    let text = [lasting_part(&whole, &words.text), whole.clone()].into_iter().find(is_change);
    let text =
        text.filter(|_| !before.is_empty()).ok_or_else(|| refused("the last action did not bring that about"))?;

    let is_goal = !cx.history.this_step().is_empty() && !moves.only_looks;
    let unquoted = words.unquoted();
    let expects_trouble = words.denies("") || vocabulary.tone(&unquoted) == Tone::Error;
    let tone = node.and_then(|own| page.message_at(own)).map_or(vocabulary.tone(&whole), |own| own.tone);
    let is_plainly_good = is_goal || vocabulary.tone(&unquoted) == Tone::Success && !expects_trouble;
    let has_failed = tone == Tone::Error && !is_gone || matches!(outcome(cx.scene()), Outcome::Refused(_));
    let context = node.map_or(whole.clone(), |node| context_of(page, node));
    let lacking = words.essentials().into_iter().find(|own| {
        !is_goal && !has_words(page, if words.quotations().contains(own) { &whole } else { &context }, own)
    });
    let objections = [
        (matches!(outcome(cx.scene()), Outcome::Crashed(_)), "the app has crashed"),
        (is_plainly_good && has_failed, "the app has turned it down"),
        (
            expects_trouble
                && words.is_native
                && tone == Tone::Success
                && !is_gone
                && !vocabulary.mentions(&whole, WordList::Destroys),
            "that tells of a success",
        ),
        (vocabulary.opposites(&unquoted, &whole).is_some() && !is_gone && !is_goal, "that says the opposite"),
        (lacking.is_some(), "that lacks a name or a number of the step"),
        (
            !is_gone && !is_goal && !is_of_its_kinds(cx, &words.signs, node),
            "that is not the kind of thing that the step speaks of",
        ),
        (
            is_gone && cx.history.activity.navigated && !words.essentials().iter().any(|own| contains(&whole, own)),
            "on another page, everything is gone",
        ),
    ];
    if let Some((_, why)) = objections.into_iter().find(|(holds, _)| *holds) {
        return Err(refused(format!("\"{whole}\" proves nothing, as {why}")));
    }
    // A model that agrees with everything finds the same proof for the opposite claim.
    let is_plain = is_goal && tone == Tone::Success;
    if !is_plain {
        let opposite = ask_instead(cx, words, &format!("the opposite of this is true: {}", words.text))?;
        if opposite.iter().any(|other| other == own) {
            return Err(refused(format!("it takes \"{whole}\" as proof of the opposite too")));
        }
    }
    Ok(vec![Task::check(Test::Text { text, place: Place::Page, whole: false }, is_gone)])
}
