//! Searching: which words are the term, and which box takes it.

use super::click::enabled;
use super::{command, submit};
use crate::agenda::Plan;
use crate::find::{Found, Miss, PLACES, Scene, Want};
use crate::page::Node;
use crate::read::Act;
use crate::words::{Class, Token, text_of};
use sayso_page::{Action, Area, Button, Role};

pub(super) fn search(scene: Scene, act: &Act) -> Plan {
    let (page, language) = (scene.page, act.language);
    // "The box at the top of the page" ends with its box.
    let unplaced = language
        .skip_end(&act.rest, &[&PLACES[..], &[Class::Near, Class::Of, Class::Determiner, Class::Page]].concat());
    let is_a_box = language.ends_any(unplaced, &[Class::Field, Class::AnyBox]).is_some();
    let names_box = |at: &usize| {
        language.starts_any(&act.rest[*at..], &[Class::Using, Class::Near]).is_some()
            && (act.rest[at - 1].quoted
                || is_a_box
                || language.ends_any(&act.rest, &[Class::List, Class::Page, Class::Header]).is_some())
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
