//! Working a list: sorting, filtering, renaming an item.

use super::assign::{Value, assign, assign_all};
use super::click::{activate, enabled};
use super::select::options;
use super::{choose, command, fill, goal, picker, reach, submit};
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Scene, Want};
use crate::page::Node;
use crate::read::Act;
use crate::words::{Class, Token, Verb, text_of};
use sayso_page::{Action, Button, Role};

/// A button with one of these in its name puts a filter to work.
const APPLYING: [&str; 4] = ["filter", "apply", "search", "go"];

/// "Sort by price, high to low" and "filter by Active" choose that from the control for it, or click it.
pub(super) fn arrange(scene: Scene, act: &Act) -> Plan {
    let (page, language) = (scene.page, act.language);
    let by = language
        .find(&act.rest, &[Class::With, Class::Near])
        .filter(|(at, _)| !act.rest[..*at].iter().any(Token::is_proper) && !act.base.ends_with("by"));
    let words = by.map_or(&act.rest[..], |(at, len)| &act.rest[at + len..]);
    let concept = if act.verb == Verb::Sort { "sort" } else { "filter" };
    let for_it = |node: &Node| {
        page.is_control(*node)
            && page.reachable(*node)
            && !page[*node].covered
            && page.names(*node).iter().any(|name| name.wording.has(concept))
    };
    let selects = page
        .nodes()
        .filter(for_it)
        .filter(|node| page[*node].tag == "select" && options(page, *node, words, language).is_ok());
    if let [select] = selects.collect::<Vec<_>>()[..] {
        return assign(scene, act, &Found::at(select), &Value::Given(words.to_vec()));
    }
    if let Some(plan) = by_fields(scene, act, words).filter(|_| act.verb == Verb::Filter) {
        return plan;
    }
    let in_header = scene.find_where(act.query(words, Want::Click), |found| {
        act.verb == Verb::Sort && found.is_whole() && page.enclosing(found.node, Role::Columnheader).is_some()
    });
    if let Ok(found) = in_header {
        return Ok(vec![activate(scene, &found)?]);
    }
    choose::choose(scene, &act.then(Verb::Choose, words)).or_else(|stop| {
        match page
            .nodes()
            .filter(for_it)
            .filter(|node| reach::opens_menu(page, *node) || page.is_scripted_select(*node))
            .collect::<Vec<_>>()[..]
        {
            [opener] => picker::open_and_pick(scene, act, &Found::at(opener), words),
            _ => Err(stop),
        }
    })
}

/// "Filter by owner Ann and year 2030" sets those fields, and sends their form if it has a button for that.
fn by_fields(scene: Scene, act: &Act, words: &[Token]) -> Option<Plan> {
    let setting = act.then(Verb::Set, words);
    let pairs = fill::full_pairs(scene, &setting, words)?;
    let send = submit::send_unless_next(act);
    let apply = Task::later(move |scene| {
        let page = scene.page;
        let button = scene.memory.field_on(page).and_then(|field| submit::button(page, page.form_of(field)?, field));
        let name = button.and_then(|button| page.main_name(button));
        let applies = name.is_some_and(|name| APPLYING.iter().any(|concept| name.wording.has(concept)));
        Ok(applies.then(|| send.clone()).into_iter().collect())
    });
    Some(assign_all(scene, &setting, pairs).map(|tasks| [tasks, vec![apply]].concat()))
}

/// Brings up the item's editor, by its button or a double click, and replaces the name there.
pub(super) fn rename(scene: Scene, act: &Act) -> Plan {
    let (page, language) = (scene.page, act.language);
    let cut = (1..act.rest.len())
        .filter_map(|at| Some((at, language.starts(&act.rest[at..], Class::With)?)))
        .find(|(at, _)| act.rest[at - 1].quoted || act.rest[*at].is("to") || language.decimal_comma());
    let Some((at, len)) = cut else { return command::command(scene, act) };
    let (item, name) = (&act.rest[..at], text_of(&act.rest[at + len..]));
    let by_button = ["rename", "edit"].into_iter().find_map(|verb| {
        command::control(scene, &Act { base: verb.into(), ..act.then(Verb::Command, item) }, false)
            .ok()
            .filter(Found::is_whole)
    });
    let start = match by_button {
        Some(button) => activate(scene, &button)?,
        None => Action::Click {
            target: act.find(scene, item, Want::Point, "double-click").and_then(|found| {
                if page.is_control(found.node) && page[found.node].role != Role::Generic {
                    Err(Stop::unclear("the item has no Rename or Edit button").about(item))
                } else {
                    Ok(found.target(page))
                }
            })?,
            button: Button::Double,
        }
        .into(),
    };
    let (old, act) = (page.vocabulary.wording(&text_of(language.skip(item, &[Class::Determiner]))), act.clone());
    let replace = move |scene: Scene| {
        let page = scene.page;
        let editable = |node: &Node| page[*node].role == Role::Textbox && page.visible(*node) && !page[*node].covered;
        let holds_old =
            page.nodes().filter(editable).find(|node| page.vocabulary.wording(&page[*node].value).fit(&old).is_some());
        let fresh: Vec<Node> =
            page.nodes().filter(editable).filter(|node| scene.memory.is_fresh(page, *node)).collect();
        let field = holds_old
            .or((fresh.len() == 1).then(|| fresh[0]))
            .ok_or_else(|| Stop::unclear("no field with the old name came up"))?;
        let in_place = page[field].form.is_none()
            && page.item_of(field).is_some()
            && page.item_of(field).and_then(|row| submit::button(page, row, field)).is_none();
        let send = if in_place { Action::Press { target: None, keys: "Enter".into() }.into() } else { submit::send() };
        let fill = Action::Fill { target: enabled(scene, &Found::at(field))?, value: name.clone() };
        let shown = Task::check(
            sayso_page::Test::Text { text: name.clone(), place: sayso_page::Place::Page, whole: false },
            false,
        );
        let act = act.clone();
        Ok(vec![
            fill.into(),
            send,
            Task::later(move |scene| {
                Ok((!goal::refusal_is_expected(scene, &act)).then(|| shown.clone()).into_iter().collect())
            }),
        ])
    };
    Ok(vec![start, Task::later(replace)])
}
