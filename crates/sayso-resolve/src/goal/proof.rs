//! What a goal ends in: a check that was false before.

use crate::task::{Context, Task};
use sayso_judge::{Outcome, holds, outcome};
use sayso_page::{Check, Operation, Place, Stop, Test, Tone};
use sayso_step::{Kind, Predicate, Step};
use sayso_view::Vocabulary;
use sayso_view::text::contains;

/// The texts that a step's claims look for.
fn sought(step: &Step) -> impl Iterator<Item = &str> {
    let values = step.claims().filter_map(|claim| match &claim.predicate {
        Predicate::Matches { value, .. } | Predicate::Means { gist: value } => Some(value),
        _ => None,
    });
    step.descriptions().into_iter().flat_map(|own| &own.name).chain(values).map(|own| own.text.as_str())
}

/// It checks that what was sent has been turned down.
pub fn expects_refusal(step: &Step, vocabulary: &Vocabulary) -> bool {
    let names_error = step
        .descriptions()
        .iter()
        .any(|own| matches!(own.kind, Some(Kind::Message(Tone::Error) | Kind::Toast(Tone::Error))))
        || sought(step).any(|text| vocabulary.tone(text) == Tone::Error);
    step.claims().any(|claim| match claim.predicate {
        Predicate::Accepted | Predicate::SignedIn { .. } => claim.negated,
        Predicate::At { .. } => claim.still && !claim.negated,
        _ => names_error && !claim.negated,
    })
}

/// Whether the next step checks for the refusal that has just come.
pub fn refusal_is_expected(cx: Context) -> bool {
    let Some(next) = cx.next.filter(|next| next.is_check()).map(|next| Step::of(next.clone())) else { return false };
    let quotes = |said: &str| {
        next.claims().all(|claim| !claim.negated)
            && sought(&next).any(|text| text.contains(' ') && contains(said, text))
    };
    expects_refusal(&next, cx.page.vocabulary) || matches!(outcome(cx.scene()), Outcome::Refused(said) if quotes(&said))
}

/// It is judged at rest, so that what shows for a moment and is taken back proves nothing.
pub fn lasting(test: Test, negated: bool) -> Task {
    Operation::Check(Check { test, negated, still: true }).into()
}

/// The value that was saved is on the page now, and was not before. Where no list is at hand, a message may tell.
pub fn saved(value: Option<String>) -> Task {
    Task::later(move |cx| {
        let (page, scene) = (cx.page, cx.scene());
        if refusal_is_expected(cx) {
            return Ok(Vec::new());
        }
        let is_new = |text: &String| !contains(&cx.history.before.text, text);
        let shown = value.clone().filter(is_new).map(|text| Test::Text { text, place: Place::Content, whole: false });
        let is_paged = page.has_pager();
        let is_listed_here = !cx.history.activity.navigated
            && !is_paged
            && page.lists().iter().flat_map(|list| list.first()).any(|row| page.data_row_of(*row).is_some());
        let says_so = holds(scene, &Test::Shown { place: Place::Message(Tone::Success) });
        match (outcome(scene), shown) {
            (Outcome::Refused(_) | Outcome::Crashed(_), _) => Ok(vec![Task::check(Test::Accepted, false)]),
            (_, Some(shown)) if holds(scene, &shown) || is_listed_here => Ok(vec![lasting(shown, false)]),
            (Outcome::Accepted, _) if says_so => Ok(vec![Task::check(Test::Accepted, false)]),
            _ => Err(Stop::absent("nothing on the page shows that it was saved")
                .help("write its acts as steps, and check for what should follow")),
        }
    })
}
