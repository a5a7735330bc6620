//! A verb of the app's own, which names a control: "publish the post".

use super::confirm::{Keys, confirm};
use super::proof::refusal_is_expected;
use super::record::keys_of;
use super::submit::{form_being_filled, send_form};
use crate::act::{activate, look_inside};
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_judge::{Outcome, outcome};
use sayso_page::Test;
use sayso_step::{Description, Phrase, Ref};
use sayso_view::WordList;

/// Verbs that all mean to send a form, and the first words of buttons that do.
const SENDING: [&str; 6] = ["save", "submit", "update", "apply", "add", "commit"];

pub fn other(cx: Context, verb: &Phrase, control: &Ref) -> Plan {
    let (page, query) = (cx.page, Query::new(control, Want::Command));
    let concept = page.vocabulary.wording(&verb.text).concepts().first().cloned().unwrap_or_default();
    let found = match cx.find(query) {
        Ok(found) => found,
        Err(Miss::Absent) if let Some(plan) = in_menu(cx, verb, control).or_else(|| by_form(cx, &concept, control)) => {
            return plan;
        }
        Err(miss) => return Err(cx.stop(query, miss, &|words| format!("click {words}"))),
    };
    let row = page.item_of(found.node).filter(|_| found.scope.iter().any(|own| own.anchor().is_some()));
    let keys = row.map(|row| keys_of(cx, row, &found.scope)).unwrap_or_default();
    Ok(vec![activate(cx, &found)?, confirm(&concept, keys, vec![not_refused()])])
}

/// A goal that the app refused has not been reached, unless the tester goes on to check that.
fn not_refused() -> Task {
    Task::later(|cx| {
        let is_open = !cx.history.activity.unanswered.is_empty();
        let is_judged = (is_open || outcome(cx.scene()) != Outcome::Unknown) && !refusal_is_expected(cx);
        Ok(Vec::from_iter(is_judged.then(|| Task::check(Test::Accepted, false))))
    })
}

/// The control is in a closed menu.
fn in_menu(cx: Context, verb: &Phrase, control: &Ref) -> Option<Plan> {
    let hidden = cx.find_where(Query::new(control, Want::Command).among_hidden(), Found::is_whole).ok()?;
    let menu = cx.page.opener(hidden.node).filter(|menu| cx.history.last_on(cx.page) != Some(*menu))?;
    let (verb, control) = (verb.clone(), control.clone());
    Some(look_inside(cx, menu).map(|open| vec![open, Task::later(move |cx| other(cx, &verb, &control))]))
}

/// "Save the profile" sends the form that is being filled, though its button says "Update".
fn by_form(cx: Context, concept: &str, control: &Ref) -> Option<Plan> {
    let page = cx.page;
    let form = form_being_filled(cx).filter(|_| SENDING.contains(&concept))?;
    let button = page.submit_button(form, cx.history.field_on(page)?)?;
    let name = &page.main_name(button)?.wording;
    let is_noun = |own: &Description| {
        own.noun.as_ref().is_some_and(|noun| page.vocabulary.wording(&noun.text).concepts() == name.concepts())
    };
    let sends =
        name.concepts().first().is_some_and(|own| SENDING.contains(&own.as_str())) || control.0.iter().any(is_noun);
    let is_for_it = |own: &Description| {
        own.is_bare()
            && own.name.as_ref().is_some_and(|name| page.vocabulary.wording(&name.text).len() == 1)
            && own.noun.as_ref().is_none_or(|noun| page.uses_noun(&noun.text, Some(button)))
    };
    // "Save and send" does more than save.
    let does_more = page.vocabulary.mentions(&name.plain, WordList::ChangesAct);
    (sends && !does_more && control.0.iter().any(is_for_it)).then(|| {
        Ok([send_form(cx, Some(form))?, vec![confirm(concept, Keys::default(), vec![not_refused()])]].concat())
    })
}
