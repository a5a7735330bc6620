//! Lists: their length and their order.

use super::{Finding, regions};
use crate::Stop;
use crate::find::identity::{selected, within};
use crate::find::{Scene, Want};
use crate::page::{Node, Page};
use crate::words::Fit;
use crate::words::text::{fold, occurrences};
use sayso_page::{ControlKind, Controls, Countable, NameSource, Place, Role};

/// The rows of the list that `name` means, or of the page's main list.
pub fn rows(page: &Page, name: &str) -> Result<Vec<Node>, Stop> {
    let all = page.lists();
    let nested = |list: &Vec<Node>| {
        all.iter().any(|outer| {
            outer.len() > 1
                && outer
                    .iter()
                    .any(|row| *row != list[0] && page.holds(*row, list[0]) && page.text_of(*row).len() < 600)
        })
    };
    let is_plain = |list: &Vec<Node>| matches!(page[list[0]].role, Role::Row | Role::Listitem | Role::Article);
    // Boxes that are merely alike, such as a form's fields or a page's columns, give way to a real list.
    let holds_a_list = |list: &Vec<Node>| {
        !is_plain(list)
            && all.iter().any(|inner| {
                is_plain(inner) && inner.len() > list.len() && list.iter().any(|row| page.holds(*row, inner[0]))
            })
    };
    let of_fields = |list: &Vec<Node>| {
        !is_plain(list)
            && list.iter().all(|row| {
                page.fields_in(*row).next().is_some_and(|field| !page[field].label.is_empty())
                    && page.text_of(*row).lines().count() < 3
            })
    };
    let mut lists: Vec<&Vec<Node>> = all
        .iter()
        .filter(|list| {
            !holds_a_list(list)
                && !of_fields(list)
                && (!nested(list)
                    || is_plain(list) && all.iter().any(|outer| holds_a_list(outer) && page.holds(outer[0], list[0])))
        })
        .collect();
    let wording = page.vocabulary.wording(name);
    let headings: Vec<_> =
        page.anchors(&wording).into_iter().filter(|anchor| page.heading_of(anchor.piece.node).is_some()).collect();
    let by_heading = |list: &Vec<Node>| page.best_anchor(&headings, list[0]).is_some();
    let by_markup = |list: &Vec<Node>| {
        page.subtree(list[0]).take(3).chain(page.upward(list[0]).take(4)).any(|node| page.is_called(node, &wording))
    };
    let named = |list: &Vec<Node>| by_heading(list) || by_markup(list);
    type Preference<'p> = &'p dyn Fn(&Vec<Node>) -> bool;
    let tests: [Preference; 4] = [&named, &by_markup, &|list| page.enclosing(list[0], Role::Main).is_some(), &is_plain];
    let has_own_section = headings.iter().any(|anchor| anchor.is_whole());
    if has_own_section && !lists.iter().any(|list| named(list)) {
        return Ok(Vec::new());
    }
    for test in tests {
        if lists.iter().any(|list| test(list)) {
            lists.retain(|list| test(list));
        }
    }
    let size = |list: &Vec<Node>| list.iter().map(|row| page.text_of(*row).len()).sum::<usize>();
    lists.sort_by_key(|list| std::cmp::Reverse(size(list)));
    match lists.as_slice() {
        [] => Ok(Vec::new()),
        [first, second, ..] if size(first) < size(second) * 3 => {
            Err(Stop::tie(format!("the page has {} lists", lists.len())).help("say which, by its heading"))
        }
        [first, ..] => Ok((*first).clone()),
    }
}

pub fn controls(page: &Page, wanted: &Controls) -> Vec<Node> {
    let wording = page.vocabulary.wording(&wanted.name);
    let of_kind = |node: &Node| match wanted.kind {
        ControlKind::Clickable => page.visible(*node) && (page[*node].role.is_pressable() || page[*node].clickable),
        ControlKind::Field => {
            page.reachable(*node) && (Want::Value.cost(page, *node) == Some(0) || page[*node].role == Role::File)
        }
        ControlKind::Checkbox => page.reachable(*node) && page[*node].role.is_tickable(),
        ControlKind::Image => page.visible(*node) && page[*node].role == Role::Img,
    };
    let named = |node: &Node| {
        wording.is_empty()
            || page
                .names(*node)
                .iter()
                .any(|name| name.source != NameSource::Shown && wording.fit(&name.wording) == Some(Fit::Exact))
    };
    let mut found = within(page, page.nodes().filter(of_kind).filter(named).collect(), &wanted.scope);
    found.dedup_by(|inner, outer| page.holds(*outer, *inner));
    found
}

/// How many there are, and the element that holds them.
pub(super) fn count(scene: Scene, of: &Countable) -> Result<(usize, Option<Node>), Stop> {
    let page = scene.page;
    Ok(match of {
        Countable::Rows(name) => {
            let rows = rows(page, name)?;
            (rows.len(), rows.first().copied())
        }
        Countable::Controls(wanted) => (controls(page, wanted).len(), None),
        Countable::Text(text) => (occurrences(page.text(), text).len(), None),
        Countable::Matches(selector) => {
            (selected(page, selector).into_iter().filter(|node| page.visible(*node)).count(), None)
        }
        Countable::Tabs => (page.snapshot.tabs.len(), None),
    })
}

pub(super) fn in_order(scene: Scene, texts: &[String]) -> Result<Finding, Stop> {
    let page = scene.page;
    let in_a_row = |list: &Vec<Node>, text: &String| {
        let exact = |row: &Node| page.pieces_in(*row).any(|piece| piece.wording.plain == fold(text));
        list.iter()
            .position(exact)
            .or_else(|| list.iter().position(|row| !occurrences(page.text_of(*row), text).is_empty()))
    };
    let in_one_list = page
        .lists()
        .iter()
        .filter_map(|list| texts.iter().map(|text| in_a_row(list, text)).collect::<Option<Vec<_>>>())
        .find(|places| places.iter().any(|place| *place != places[0]));
    let content = regions(scene, &Place::Rows)?.remove(0).text;
    let on_page = || {
        texts
            .iter()
            .map(|text| {
                occurrences(&content, text)
                    .first()
                    .copied()
                    .ok_or_else(|| Stop::failed(format!("\"{text}\" is not listed")))
            })
            .collect()
    };
    let places: Vec<usize> = in_one_list.map_or_else(on_page, Ok)?;
    Ok(Finding::new(places.is_sorted_by(|one, next| one < next), ""))
}
