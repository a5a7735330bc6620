//! What every goal ends with: its own confirmation, and proof that the app did not refuse it.

use super::click::activate;
use super::dialog::{asking_button, confirming_form, open_dialog, yes_button};
use crate::agenda::Task;
use crate::find::{Found, Scene};
use crate::judge::{Outcome, outcome};
use crate::read::{Act, Clause};
use crate::words::text::contains;
use crate::words::{Class, Verb, tokenize};
use sayso_page::{Action, DialogKind, Test};

/// Whether the tester's next words deal with a dialog themselves.
fn answers_next(act: &Act, scene: Scene) -> bool {
    let words = tokenize(&act.following);
    let about_dialog = act
        .language
        .find(&words, &[Class::Dialog])
        .is_some_and(|(at, _)| !words.get(at + 1).is_some_and(|next| act.language.has(next, Class::Message)));
    let asked = scene.page.snapshot.dialog.as_ref().map(|dialog| dialog.message.as_str()).or_else(|| {
        open_dialog(scene)
            .or_else(|| confirming_form(scene.page))
            .and_then(|outer| scene.page.upward(outer).take(2).last())
            .map(|outer| scene.page.text_of(outer))
    });
    match act.next_clause() {
        Some(Clause::Act(next)) if matches!(next.verb, Verb::Accept | Verb::Dismiss | Verb::Answer) => true,
        Some(Clause::Act(next)) if matches!(next.verb, Verb::Click | Verb::Press | Verb::Choose | Verb::Fill) => {
            let in_dialog = |found: Found| {
                scene.page.area_of(found.node, sayso_page::Area::Dialog).is_some()
                    || scene.page[found.node].submits
                    || asking_button(scene) == Some(found.node)
            };
            about_dialog
                || words.iter().any(|token| ["ok", "yes", "cancel"].contains(&token.text.to_lowercase().as_str()))
                || scene.find(next.query(&next.rest, crate::find::Want::Command)).is_ok_and(in_dialog)
        }
        Some(Clause::Claim(_)) => {
            about_dialog
                || words.iter().any(|token| {
                    token.quoted && token.text.contains('?') && asked.is_some_and(|asked| contains(asked, &token.text))
                })
        }
        _ => false,
    }
}

/// Says yes if the goal's click made the app ask, then goes on with `then`. `verb` is the goal's concept.
pub(super) fn confirm(act: &Act, verb: &str, then: Vec<Task>) -> Task {
    let (act, verb) = (act.clone(), verb.to_string());
    Task::answering(move |scene| {
        let page = scene.page;
        let yes: Option<Task> = match &page.snapshot.dialog {
            Some(dialog) if dialog.kind == DialogKind::Confirm => {
                Some(Action::Answer { accept: true, text: None }.into())
            }
            Some(_) => None,
            None => {
                let dialog = open_dialog(scene)
                    .filter(|dialog| scene.memory.is_fresh(page, *dialog) && page.fields_in(*dialog).next().is_none());
                let asking = dialog
                    .or_else(|| confirming_form(page).filter(|_| scene.memory.activity.navigated && verb == "delete"));
                let button = asking
                    .filter(|outer| verb == "delete" || page.text_of(*outer).contains('?'))
                    .and_then(|outer| yes_button(page, outer, &verb))
                    .or_else(|| asking_button(scene));
                button.map(|button| activate(scene, &Found::at(button))).transpose()?
            }
        };
        let asks = yes.is_some()
            || page.snapshot.dialog.is_some()
            || open_dialog(scene).is_some_and(|dialog| scene.memory.is_fresh(page, dialog));
        Ok(if asks && answers_next(&act, scene) { Vec::new() } else { yes.into_iter().chain(then.clone()).collect() })
    })
}

/// Whether the next step checks for the refusal that has just come.
pub(super) fn refusal_is_expected(scene: Scene, act: &Act) -> bool {
    let claim = match act.next_clause() {
        Some(Clause::Claim(claim)) => claim,
        Some(Clause::Act(next)) if !next.claims.is_empty() => next.claims[0].clone(),
        _ => return false,
    };
    let words = tokenize(&act.following);
    let said = match outcome(scene) {
        Outcome::Refused(why) => why,
        _ => scene.page.messages().iter().map(|message| message.text.as_str()).collect::<Vec<_>>().join("\n"),
    };
    let denies_outcome =
        claim.negated && matches!(claim.predicate, crate::read::Predicate::Succeeds | crate::read::Predicate::SignedIn);
    let stays =
        claim.predicate == crate::read::Predicate::Arrives && claim.language.find(&words, &[Class::Still]).is_some();
    let names_error = !claim.negated
        && (scene.page.vocabulary.mentions(&act.following, Class::ErrorWords)
            && !words.iter().any(|token| token.is("must"))
            || act.language.find(&words, &[Class::Error]).is_some()
            || words.iter().any(|token| token.quoted && contains(&said, &token.text)));
    denies_outcome || stays || names_error
}

/// A goal that the app refused has not been reached, unless the tester goes on to check that.
pub(super) fn not_refused(act: &Act) -> Task {
    let act = act.clone();
    Task::later(move |scene| {
        let judged = !matches!(outcome(scene), Outcome::Unknown) && !refusal_is_expected(scene, &act);
        Ok(judged.then(|| Task::check(Test::Accepted, false)).into_iter().collect())
    })
}
