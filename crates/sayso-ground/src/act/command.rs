//! A step that is itself a control's name: "Save the note", "add it to my list".

use super::click::activate;
use super::{fill, goal, reach, submit};
use crate::agenda::{Plan, Task};
use crate::find::{Found, Miss, Scene, Want};
use crate::read::Act;
use crate::words::{Class, Token, Verb};
use sayso_page::NameSource;

/// These may stand for a form's submit button, whatever that is called.
const SUBMITTING: [&str; 5] = ["save", "submit", "update", "apply", "add"];

/// The ways to read verb and words as a name and a scope.
fn wordings(act: &Act) -> Vec<Vec<Token>> {
    let (language, name) = (act.language, act.as_name());
    let verb = &name[..name.len() - act.rest.len()];
    let scoped = |head: Vec<Token>, item: &[Token]| {
        [head, vec![Token::word(if language.decimal_comma() { "," } else { "for" })], item.to_vec()].concat()
    };
    let mut wordings = vec![name.clone()];
    if !act.rest.is_empty() {
        wordings.push(scoped(verb.to_vec(), &act.rest));
    }
    // "Add the lamp to the basket" is "Add to basket" for the lamp.
    let moved = (1..act.rest.len()).filter(|at| language.starts(&act.rest[*at..], Class::Into).is_some());
    wordings.extend(moved.map(|at| scoped([verb, &act.rest[at..]].concat(), &act.rest[..at])));
    if language.verb_may_come_last() {
        wordings.push([&act.rest[..], &[Token::word(&format!("{}n", act.base))]].concat());
        wordings.push([&[Token::word(&format!("{}n", act.base))], &act.rest[..]].concat());
        wordings.push([&[Token::word(&format!("{}en", act.base))], &act.rest[..]].concat());
    }
    wordings
}

/// The control whose name has the verb. `among_hidden` looks in closed menus.
pub(super) fn control(scene: Scene, act: &Act, among_hidden: bool) -> Result<Found, Miss> {
    let page = scene.page;
    let mut best: Result<Found, Miss> = Err(Miss::Absent);
    for words in wordings(act) {
        let verb = page.vocabulary.wording(&words[0].text);
        let has_verb = |found: &Found| {
            found.name.as_ref().is_some_and(|(name, _)| {
                verb.touches(&name.wording)
                    || act.language.verb_may_come_last() && name.wording.plain.contains(&act.base)
            })
        };
        // "Delete the project" is not "Delete photo", though "delete Ann" may be "Delete user" in her row.
        let object = page.vocabulary.wording(&crate::words::text_of(&act.rest));
        let same_object = |found: &Found| {
            let named = found
                .name
                .as_ref()
                .is_some_and(|(name, _)| name.wording.concepts().iter().skip(1).any(|concept| object.has(concept)));
            let in_its_row =
                found.scope.iter().any(|scope| scope.anchor().is_some() || matches!(scope, sayso_page::Scope::Row(_)))
                    && page
                        .item_of(found.node)
                        .is_some_and(|row| page.list_of(row).len() > 1 || page[row].role == sayso_page::Role::Row);
            // Its picture may say "delete" where its tooltip says "Delete selected author".
            let is_for_another = || {
                let by_markup = found.name.as_ref().is_some_and(|(name, _)| name.source >= NameSource::Icon);
                let own = page.main_name(found.node).filter(|own| by_markup && own.source < NameSource::Icon);
                own.is_some_and(
                    |own| matches!(own.wording.concepts(), [first, .., last] if verb.has(first) && !object.has(last)),
                )
            };
            found.is_whole() && !is_for_another()
                || named
                || in_its_row
                || act.language.only(&act.rest, &[Class::It, Class::Filler])
        };
        let sure = |found: &Found| {
            same_object(found)
                && has_verb(found)
                && (found.is_whole() || !act.base.is_empty())
                && (!among_hidden || reach::opener(page, found.node).is_some())
        };
        let query = act.query(&words, Want::Command);
        match (scene.find_where(if among_hidden { query.among_hidden() } else { query }, sure), &best) {
            (Ok(found), Ok(other)) if found.score <= other.score => {}
            (Ok(found), Err(Miss::Tie(rivals))) if found.score <= rivals[0].score => {}
            (Ok(found), _) => best = Ok(found),
            (Err(miss), Err(Miss::Absent)) => best = Err(miss),
            (Err(_), _) => {}
        }
    }
    best
}

/// The plan, if a control has the verb and words as its whole name.
pub(super) fn by_name(scene: Scene, act: &Act) -> Option<Plan> {
    let found = control(scene, act, false).ok().filter(|found| found.is_whole() && found.score > 80)?;
    Some(activate(scene, &found).map(|task| vec![task]))
}

pub(super) fn command(scene: Scene, act: &Act) -> Plan {
    attempt(scene, act, true)
}

fn attempt(scene: Scene, act: &Act, may_open_menu: bool) -> Plan {
    let (page, language) = (scene.page, act.language);
    let verb = page.vocabulary.wording(&act.as_name()[0].text).concepts().first().cloned().unwrap_or_default();
    if !act.table.is_empty() {
        return if verb == "update" || verb == "edit" { fill::fill(scene, act) } else { submit::submit(scene, act) };
    }
    let miss = match control(scene, act, false) {
        Ok(found) => return Ok(vec![activate(scene, &found)?, goal::confirm(act, &verb, Vec::new())]),
        Err(miss) => miss,
    };
    if matches!(miss, Miss::Absent) {
        if matches!(verb.as_str(), "update" | "edit")
            && let Ok(tasks) = fill::fill(scene, &act.then(Verb::Set, &act.rest))
        {
            return Ok(tasks);
        }
        let about_the_form =
            language.only(&act.rest, &[Class::Determiner, Class::Kind, Class::It, Class::Form, Class::Following]);
        let submits = SUBMITTING.contains(&verb.as_str()) || language.verb_may_come_last() && act.base == "speicher";
        if let Some(button) = scene
            .memory
            .field_on(page)
            .and_then(|field| submit::button(page, page.form_of(field)?, field))
            .filter(|_| about_the_form && submits)
            && page.main_name(button).is_some_and(|name| {
                // "Apply the filter" is the button "Filter".
                let is_its_object = page.vocabulary.wording(&crate::words::text_of(&act.rest)).fit(&name.wording);
                verb == "apply" && is_its_object >= Some(crate::words::Fit::Synonym)
                    || SUBMITTING.iter().chain(&["ok"]).any(|concept| name.wording.has(concept))
            })
        {
            return Ok(vec![activate(scene, &Found::at(button))?]);
        }
        // A verb that is not in the box's name might as well mean to untick it.
        let said = page.vocabulary.wording(&act.as_name()[0].text);
        let has_verb = |found: &Found| found.name.as_ref().is_some_and(|(name, _)| said.touches(&name.wording));
        let is_named = |found: &Found| found.is_whole() && has_verb(found);
        if let Ok(found) = scene.find_where(act.query(&act.as_name(), Want::Tick), is_named) {
            return Ok(vec![
                sayso_page::Action::Tick { target: super::click::enabled(scene, &found)?, checked: true }.into(),
            ]);
        }
        if let Some(opener) =
            control(scene, act, true).ok().filter(|_| may_open_menu).and_then(|found| reach::opener(page, found.node))
        {
            let act = act.clone();
            return Ok(vec![
                activate(scene, &Found::at(opener))?,
                Task::later(move |scene| attempt(scene, &act, false)),
            ]);
        }
        // "Username ann, password x" has no verb at all.
        let values = [&act.spoken[..], &act.rest].concat();
        let filling = act.then(Verb::Fill, &values);
        if let Some(pairs) = fill::full_pairs(scene, &filling, &values)
            .filter(|pairs| act.base.is_empty() || pairs[0].field_words.first() == values.first())
        {
            return super::assign::assign_all(scene, &filling, pairs);
        }
        // "Move the milestone to Spring", "assign it to Ann".
        if language.find(&act.rest, &[Class::With]).is_some() {
            let named = if verb == "assign" {
                [&[Token::word("assignee")], language.skip(&act.rest, &[Class::It, Class::Determiner, Class::Kind])]
                    .concat()
            } else {
                act.rest.clone()
            };
            let setting = act.then(Verb::Set, &named);
            if let Some(pairs) =
                fill::full_pairs(scene, &setting, &named).filter(|_| matches!(verb.as_str(), "assign" | "move"))
            {
                return super::assign::assign_all(scene, &setting, pairs);
            }
        }
        if let Some(to) = act.rest.iter().rposition(|token| token.is("to")).filter(|to| verb == "assign" && *to > 1)
            && let Some(plan) =
                super::edit::set_for(scene, act, &act.rest[..to], &[Token::word("assignee")], &act.rest[to + 1..])
        {
            return plan;
        }
        if verb == "view" && !act.rest.is_empty() {
            return reach::reach(scene, &Act { base: "open".into(), ..act.clone() });
        }
    }
    let name = act.as_name();
    let mut stop = scene.stop(act.query(&name, Want::Command), miss, &|words| format!("click {words}"));
    stop.words = Some(crate::words::source_of(&[&act.spoken[..], &act.rest].concat()));
    // Quotes here are around a value or an item, not around a control's name.
    stop.failed &= stop.message.contains("covered");
    Err(stop)
}
