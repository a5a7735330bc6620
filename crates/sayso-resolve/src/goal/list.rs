//! Sorting and filtering a list.

use super::submit::{form_being_filled, goes_on, send};
use crate::act::{activate, assign, choose, field_for, fill, open_and_pick, options};
use crate::find::{Found, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_judge::holds;
use sayso_page::{Role, Test};
use sayso_step::{Description, Input, Kind, Manner, Phrase, Ref, Value};
use sayso_view::{Markup, Name, Node};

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

/// Clicks the column's header until the rows are in that order, which ends in a check.
pub fn sort_column(cx: Context, noun: Option<&Phrase>, by: &Phrase, descending: bool) -> Plan {
    let (page, name) = (cx.page, Ref::from(Description::named(by.clone())));
    let is_header = |found: &Found| found.is_whole() && page.enclosing(found.node, Role::Columnheader).is_some();
    let header = cx
        .find_where(Query::new(&name, Want::Click), is_header)
        .ok()
        .filter(|_| noun.is_none_or(|own| page.uses_noun(&own.text, None)));
    let header = header.ok_or_else(|| sayso_page::Stop::absent(format!("the page has no column {by}")))?;
    let (target, sorted) = (header.target(page), Test::Sorted { by: by.text.clone(), descending });
    let again = move |cx: Context| {
        let click =
            (!holds(cx.scene(), &sorted)).then(|| activate(cx, &Found::at(cx.page.current(&target)?))).transpose()?;
        Ok(click.into_iter().chain([Task::check(sorted.clone(), false)]).collect())
    };
    Ok(vec![activate(cx, &header)?, super::proof::lasting(Test::Loaded, false), Task::later(again)])
}

/// "The next page", "the second page": by the list's pager.
pub fn turn_page(cx: Context, place: &Ref) -> Option<Plan> {
    let page = cx.page;
    let word = place
        .0
        .iter()
        .filter(|own| own.kind == Some(Kind::Page) && own.within.iter().all(|own| own.place.name.is_none()))
        .find_map(|own| match (own.nth, own.name.as_ref().or(own.noun.as_ref())) {
            (Some(-1), None) => Some("last".into()),
            (Some(nth @ 1..), None) => Some(nth.to_string()),
            (None, Some(name)) => page
                .vocabulary
                .wording(&name.text)
                .concepts()
                .first()
                .filter(|own| ["next", "previous"].contains(&own.as_str()) || own.parse::<u32>().is_ok())
                .cloned(),
            _ => None,
        })?;
    let turns = |node: &Node| {
        let is_in_pager = page.upward(*node).take(5).any(|own| page.marked(own, Markup::Pager));
        let says_it = |name: &Name| {
            name.wording.has(&word)
                && (is_in_pager || name.wording.has("page") || name.wording.len() <= 4 && word.parse::<u32>().is_err())
        };
        page.is_control(*node)
            && !page[*node].role.is_input()
            && page.is_open_to_use(*node)
            && page.names(*node).iter().any(says_it)
            && !page[*node].submits
    };
    let controls = page.distinct(page.nodes().filter(turns).collect(), |own| *own, |_, _| false);
    let is_alike = controls.windows(2).all(|pair| page[pair[0]].name == page[pair[1]].name)
        && page.lists().iter().filter(|own| page[own[0]].role == Role::Row).count() < 2;
    controls.first().filter(|_| is_alike || controls.len() == 1).map(|own| Ok(vec![activate(cx, &Found::at(*own))?]))
}
