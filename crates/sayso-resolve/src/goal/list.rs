//! Sorting and filtering a list.

use super::submit::{form_being_filled, goes_on, send};
use crate::act::{activate, assign, choose, field_for, fill, open_and_pick, options};
use crate::find::{Found, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::Role;
use sayso_step::{Description, Input, Manner, Phrase, Ref, Value};
use sayso_view::Node;

/// A button with one of these in its name puts a filter to work.
const APPLYING: [&str; 4] = ["filter", "apply", "search", "go"];

/// Chooses `by` from the control whose name has `concept`, sets the fields that it names, or clicks it.
pub fn arrange(cx: Context, concept: &str, noun: Option<&Phrase>, by: &Phrase, inputs: &[Input]) -> Plan {
    if let Some(noun) = noun.filter(|noun| !cx.page.uses_noun(&noun.text, None)) {
        return Err(sayso_page::Stop::absent(format!("the page has no list of {noun}")).about(&noun.text));
    }
    let (page, option) = (cx.page, Ref::from(Description::named(by.clone())));
    let is_for_it = |node: &Node| {
        page.is_control(*node)
            && page.is_open_to_use(*node)
            && page.names(*node).iter().any(|name| name.wording.has(concept))
    };
    let apply = Task::later(|cx| {
        let button =
            cx.history.field_on(cx.page).and_then(|field| cx.page.submit_button(form_being_filled(cx)?, field));
        let applies = button
            .and_then(|own| cx.page.main_name(own))
            .is_some_and(|name| APPLYING.iter().any(|own| name.wording.has(own)));
        Ok(Vec::from_iter((applies && !goes_on(cx)).then(send)))
    });
    let selects: Vec<Node> = page
        .nodes()
        .filter(is_for_it)
        .filter(|node| page[*node].tag == "select" && options(page, *node, by).is_ok())
        .collect();
    if let [select] = selects[..] {
        return assign(cx, &Found::at(select), &Value::Given(by.clone()), Manner::Choose);
    }
    if inputs.first().is_some_and(|own| field_for(cx, own, Manner::Set, None).is_ok()) {
        return Ok([fill(cx, inputs, Manner::Set, None)?, vec![apply]].concat());
    }
    let is_header = |found: &Found| {
        concept == "sort" && found.is_whole() && page.enclosing(found.node, Role::Columnheader).is_some()
    };
    if let Ok(header) = cx.find_where(Query::new(&option, Want::Click), is_header) {
        return Ok(vec![activate(cx, &header)?]);
    }
    let menus: Vec<Node> =
        page.nodes().filter(is_for_it).filter(|node| page.discloses(*node) || page.is_scripted_select(*node)).collect();
    // A row that has the word is not the filter for it.
    let is_in_row = cx.find(Query::new(&option, Want::Click)).is_ok_and(|found| page.data_row_of(found.node).is_some());
    match (choose(cx, &option), &menus[..]) {
        (Ok(tasks), _) if !is_in_row => Ok(tasks),
        (_, [menu]) => open_and_pick(cx, &Found::at(*menu), Some(&option), Manner::Choose),
        (plan, _) => plan.and(Err(sayso_page::Stop::absent(format!("the page has no {concept} for {by}")))),
    }
}
