//! Working a list: searching, sorting, filtering, renaming an item.

use super::assign::{Value, assign};
use super::click::{activate, enabled};
use super::select::options;
use super::{choose, command, goal, picker, reach, submit};
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Miss, Scene, Want};
use crate::page::Node;
use crate::read::Act;
use crate::words::{Class, Token, Verb, text_of};
use sayso_page::{Action, Area, Button, Role};

pub(super) fn search(scene: Scene, act: &Act) -> Plan {
    let (page, language) = (scene.page, act.language);
    let names_box = |at: &usize| {
        language.starts_any(&act.rest[*at..], &[Class::Using, Class::Near]).is_some()
            && (act.rest[at - 1].quoted
                || language
                    .ends_any(&act.rest, &[Class::Field, Class::AnyBox, Class::List, Class::Page, Class::Header])
                    .is_some())
    };
    let (words, place) = act.rest.split_at((1..act.rest.len()).find(names_box).unwrap_or(act.rest.len()));
    // "Search the orders for x".
    let after_for =
        words.iter().position(|token| token.is("for")).filter(|_| act.base == "search").map_or(0, |at| at + 1);
    let term = words
        .iter()
        .find(|token| token.quoted)
        .map_or_else(|| text_of(&words[after_for..]), |token| token.text.clone());
    if words.is_empty() {
        return command::command(scene, act);
    }
    let mut boxes: Vec<Node> = page
        .nodes()
        .filter(|node| submit::is_search_box(page, *node) && page.visible(*node) && !page[*node].covered)
        .collect();
    let named = scene
        .find(act.query(language.skip(place, &[Class::Using, Class::Near]), Want::Fill))
        .ok()
        .filter(|found| found.name.is_some());
    let subject =
        page.vocabulary.wording(&text_of(language.skip(&words[..after_for.saturating_sub(1)], &[Class::Determiner])));
    let for_subject = |node: &Node| page.names(*node).iter().any(|name| subject.fit(&name.wording).is_some());
    let in_content = |node: &Node| {
        !crate::find::identity::in_area(page, *node, Area::Header) && page.area_of(*node, Area::Sidebar).is_none()
    };
    let in_main = |node: &Node| page.enclosing(*node, Role::Main).is_some();
    for test in [&for_subject as &dyn Fn(&Node) -> bool, &in_content, &in_main] {
        if boxes.iter().any(test) {
            boxes.retain(test);
        }
    }
    let field = match (named, boxes.as_slice()) {
        (Some(found), _) => found,
        (None, [only]) => Found::at(*only),
        (None, _) => {
            let miss =
                if boxes.is_empty() { Miss::Absent } else { Miss::Tie(boxes.into_iter().map(Found::at).collect()) };
            return Err(scene.stop(act.query(&[Token::word("search")], Want::Fill), miss, &|field| {
                format!("type \"{term}\" in {field} and press Enter")
            }));
        }
    };
    let target = enabled(scene, &field)?;
    // Outside a form, Enter may do nothing where a button beside the box does the search.
    let button = page
        .upward(field.node)
        .take(3)
        .flat_map(|outer| page.subtree(outer))
        .find(|node| page[*node].role == Role::Button && page.visible(*node) && page.means(*node, &["search"]))
        .filter(|_| page[field.node].form.is_none());
    let send = match button {
        Some(button) => Action::Click { target: Found::at(button).target(page), button: Button::Left },
        None => Action::Press { target: None, keys: "Enter".into() },
    };
    Ok(vec![Action::Fill { target, value: term }.into(), send.into()])
}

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
