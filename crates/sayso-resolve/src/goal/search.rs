//! Searching: which box takes the term, and what sends it.

use crate::act::{activate, enabled};
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Action, Area, Role};
use sayso_scenario::quoted;
use sayso_step::{Phrase, Ref};

pub fn search(cx: Context, term: &Phrase, field: &Ref) -> Plan {
    let (page, query) = (cx.page, Query::new(field, Want::Fill));
    let may_search = |found: &Found| page.visible(found.node) && (page.is_search_box(found.node) || found.is_whole());
    let chosen = cx.find_all(query, may_search).and_then(|mut boxes| {
        let nouns: Vec<_> =
            field.0.iter().filter_map(|own| Some(page.vocabulary.wording(&own.noun.as_ref()?.text))).collect();
        let is_for_it = |node: usize| {
            page.names(node).iter().any(|name| nouns.iter().any(|noun| noun.fit(&name.wording).is_some()))
        };
        let is_content = |node: usize| !page.in_area(node, Area::Header) && page.area_of(node, Area::Sidebar).is_none();
        for test in [&is_for_it as &dyn Fn(usize) -> bool, &is_content] {
            if boxes.iter().any(|found| test(found.node)) {
                boxes.retain(|found| test(found.node));
            }
        }
        if boxes.len() == 1 { Ok(boxes.remove(0)) } else { Err(Miss::Tie(boxes)) }
    });
    let found = chosen.map_err(|miss| {
        cx.stop(query, miss, &|field| format!("type {} in {field} and press Enter", quoted(&term.text)))
    })?;
    // In a dropdown, typing only narrows its options.
    if page.is_scripted_select(found.node) && !page.is_search_box(found.node) {
        let target = enabled(cx, &found)?;
        return Ok(vec![activate(cx, &found)?, Action::Fill { target, value: term.text.clone() }.into()]);
    }
    // Outside a form, Enter may do nothing where a button beside the box does the search.
    let is_button =
        |node: &usize| page[*node].role == Role::Button && page.visible(*node) && page.means(*node, &["search"]);
    let button = page
        .upward(found.node)
        .take(3)
        .flat_map(|outer| page.subtree(outer))
        .find(is_button)
        .filter(|_| page[found.node].form.is_none());
    let send = button.map_or_else(|| Ok(Task::press("Enter")), |button| activate(cx, &Found::at(button)))?;
    Ok(vec![Action::Fill { target: enabled(cx, &found)?, value: term.text.clone() }.into(), send])
}
