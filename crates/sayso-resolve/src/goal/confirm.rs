//! A goal's own confirmation.

use crate::act::{activate, asking_button, confirming_form, open_dialog, yes_button};
use crate::find::{Found, Query, Want};
use crate::task::{Context, Task};
use sayso_page::{Action, Area, DialogKind, Place, Stop, Test};
use sayso_step::{Act, Clause, Kind, Step};
use sayso_view::text::contains;

/// The record that a goal is for, and the others of its list, by their keys.
#[derive(Clone, Default)]
pub struct Keys {
    pub own: Option<String>,
    pub others: Vec<String>,
}

/// Whether the tester's next words deal with the question themselves.
fn answers_next(cx: Context, question: &str) -> bool {
    let (page, Some(next)) = (cx.page, cx.next) else { return false };
    let step = Step::of(next.clone());
    let is_answer =
        |name: &str| ["ok", "yes", "cancel", "no"].iter().any(|own| page.vocabulary.wording(name).means(own));
    let speaks_of_it = step.descriptions().iter().any(|own| {
        own.kind == Some(Kind::Area(Area::Dialog)) && own.noun.is_none() && !step.claims().any(|claim| claim.negated)
            || own.name.as_ref().is_some_and(|name| {
                !next.is_check() && is_answer(&name.text) || name.text.contains('?') && contains(question, &name.text)
            })
    });
    let is_in_it = |found: Found| {
        page.area_of(found.node, Area::Dialog).is_some()
            || page[found.node].submits
            || asking_button(cx) == Some(found.node)
    };
    speaks_of_it
        || next.leaves().iter().any(|own| match own {
            Clause::Do(Act::Answer { .. }) => true,
            Clause::Do(Act::Click { target, .. }) => cx.find(Query::new(target, Want::Command)).is_ok_and(is_in_it),
            _ => false,
        })
}

/// Says yes if the goal's click made the app ask, then goes on with `then`. `verb` is the goal's concept.
pub fn confirm(verb: &str, keys: Keys, then: Vec<Task>) -> Task {
    let verb = verb.to_string();
    Task::answering(move |cx| {
        let page = cx.page;
        let dialog = open_dialog(cx).filter(|dialog| cx.history.is_fresh(page, *dialog));
        let form = confirming_form(page).filter(|_| cx.history.activity.navigated && verb == "delete");
        let outer = dialog.or(form).filter(|_| page.snapshot.dialog.is_none());
        let native = page.snapshot.dialog.as_ref();
        let question = native
            .map(|own| own.message.as_str())
            .or(dialog.map(|own| page.text_of(own)))
            .or(form.map(|_| page.text()))
            .unwrap_or_default();
        let asking =
            outer.filter(|own| page.fields_in(*own).next().is_none() && (verb == "delete" || question.contains('?')));
        let button = asking.and_then(|own| yes_button(page, own, &verb)).or_else(|| asking_button(cx));
        if (native.is_some() || outer.is_some() || button.is_some()) && answers_next(cx, question) {
            return Ok(Vec::new());
        }
        let yes = match native {
            Some(own) => (own.kind == DialogKind::Confirm).then(|| Action::Answer { accept: true, text: None }.into()),
            None => button.map(|button| activate(cx, &Found::at(button))).transpose()?,
        };
        // A question that names a record must name this one, on every run.
        let is_named = |key: &&String| yes.is_some() && contains(question, key);
        let own = keys.own.as_ref().filter(is_named);
        if let Some(other) = keys
            .others
            .iter()
            .filter(is_named)
            .find(|other| own.is_none_or(|own| other.len() > own.len() && contains(other, own)))
        {
            return Err(Stop::failed(format!(
                "the app asks about \"{other}\", and not \"{}\"",
                keys.own.clone().unwrap_or_default()
            )));
        }
        let names_it = own.cloned().map(|text| match native {
            Some(_) => Test::Dialog { text },
            None => Test::Text {
                text,
                place: if dialog.is_some_and(|own| page.is_area(own, Area::Dialog)) {
                    Place::Area(Area::Dialog)
                } else {
                    Place::Page
                },
                whole: false,
            },
        });
        Ok(names_it.map(|test| Task::check(test, false)).into_iter().chain(yes).chain(then.clone()).collect())
    })
}
