//! Lists: their length and their order.

use crate::finding::Finding;
use sayso_page::{Area, ControlKind, Controls, Countable, NameSource, Role, Scope, State, Stop};
use sayso_view::text::{fold, occurrences};
use sayso_view::{Fit, Node, Scene, View};
use std::collections::{HashMap, HashSet};

pub(crate) fn require_scopes(page: &View, scopes: &[Scope]) -> Result<(), Stop> {
    let missing = scopes.iter().find(|scope| !page.has_scope(scope));
    missing.map_or(Ok(()), |scope| Err(Stop::absent(format!("the page has nothing{scope}")).failed_if(true)))
}

fn is_place(scope: &Scope) -> bool {
    matches!(scope, Scope::Section(_) | Scope::In(_) | Scope::Key(_))
}

pub(crate) fn is_whole_list(of: &Countable) -> bool {
    matches!(of, Countable::Rows(_)) || matches!(of, Countable::RowsWhere { scope, .. } if scope.iter().all(is_place))
}

/// The rows that are in all the scopes, of the list that `name` means or else of the main list in those scopes.
pub fn rows(page: &View, name: &str, scopes: &[Scope]) -> Result<Vec<Node>, Stop> {
    let (places, traits): (Vec<Scope>, Vec<Scope>) = scopes.iter().cloned().partition(is_place);
    require_scopes(page, &places)?;
    let mut rows = list(page, name, &places)?;
    rows.retain(|row| page.is_within(*row, &traits));
    Ok(rows)
}

fn list(page: &View, name: &str, places: &[Scope]) -> Result<Vec<Node>, Stop> {
    let in_place = |list: &&std::rc::Rc<[Node]>| {
        // The boxes of which the place is one are not its rows.
        list.first()
            .zip(list.last())
            .is_some_and(|(first, last)| page.is_within(*first, places) && page.is_within(*last, places))
    };
    let all: Vec<Vec<Node>> = page.lists().iter().filter(in_place).map(|list| list.to_vec()).collect();
    let listed: HashSet<Node> = all.iter().filter(|list| list.len() > 1).flatten().copied().collect();
    let nested = |list: &Vec<Node>| {
        page.upward(list[0]).skip(1).any(|row| listed.contains(&row) && page.text_of(row).len() < 600)
    };
    let is_plain = |list: &Vec<Node>| matches!(page[list[0]].role, Role::Row | Role::Listitem | Role::Article);
    // Boxes that are merely alike, such as a form's fields or a page's columns, give way to a real list.
    let mut longest_in = HashMap::<Node, usize>::new();
    for inner in all.iter().filter(|inner| is_plain(inner)) {
        for outer in page.upward(inner[0]) {
            longest_in.entry(outer).and_modify(|most| *most = inner.len().max(*most)).or_insert(inner.len());
        }
    }
    let holds_a_list =
        |list: &Vec<Node>| !is_plain(list) && list.iter().any(|row| longest_in.get(row) > Some(&list.len()));
    let frames: HashSet<Node> = all.iter().filter(|list| holds_a_list(list)).map(|list| list[0]).collect();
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
                && (!nested(list) || is_plain(list) && page.upward(list[0]).any(|outer| frames.contains(&outer)))
        })
        .collect();
    // Boxes that are merely alike, beside a table with no rows, are not its rows.
    if has_empty_list(page, places) && !lists.iter().any(|list| is_plain(list)) {
        lists.clear();
    }
    let wording = page.vocabulary.wording(name);
    let headings: Vec<_> =
        page.anchors(&wording).into_iter().filter(|anchor| page.heading_of(anchor.run.node).is_some()).collect();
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
        [] if places.iter().any(|own| matches!(own, Scope::Section(_) | Scope::Key(_)))
            || has_empty_list(page, places) =>
        {
            Ok(Vec::new())
        }
        [] => Err(Stop::absent("the page shows no list").help("check for the text that says so")),
        [first, second, ..]
            if size(first) < size(second) * 3 || page[first[0]].role == page[second[0]].role && is_plain(second) =>
        {
            Err(Stop::tie(format!("the page has {} lists", lists.len())).help("say which, by its heading"))
        }
        [first, ..] => Ok((*first).clone()),
    }
}

fn has_empty_list(page: &View, places: &[Scope]) -> bool {
    let is_list = |node: &Node| {
        matches!(page[*node].role, Role::Table | Role::List)
            && page.parent(*node).is_some_and(|outer| page.visible(outer))
    };
    let is_empty = |node: Node| match page[node].role {
        Role::Table => {
            page.visible(node)
                && page
                    .subtree(node)
                    .all(|inner| page[inner].role != Role::Row || page.data_row_of(inner) != Some(inner))
        }
        _ => page.subtree(node).all(|inner| page[inner].role != Role::Listitem) && !page.in_chrome(node),
    };
    let outer: Vec<Scope> = places.iter().filter(|own| **own != Scope::In(Area::Table)).cloned().collect();
    page.nodes().filter(is_list).any(|node| is_empty(node) && page.is_within(node, &outer))
}

pub fn controls(page: &View, wanted: &Controls) -> Result<Vec<Node>, Stop> {
    require_scopes(page, &wanted.scope)?;
    let wording = page.vocabulary.wording(&wanted.name);
    let of_kind = |node: &Node| match wanted.kind {
        ControlKind::Clickable => page.visible(*node) && (page[*node].role.is_pressable() || page[*node].clickable),
        ControlKind::Field => {
            page.reachable(*node)
                && (page[*node].role.is_field() || page.is_scripted_select(*node) || page[*node].role == Role::File)
        }
        ControlKind::Checkbox => page.reachable(*node) && page[*node].role.is_tickable(),
        ControlKind::Image => {
            page.visible(*node)
                && page[*node].role == Role::Img
                && (!page[*node].broken || wanted.scope.contains(&Scope::Is(State::Broken)))
        }
    };
    let named = |node: &Node| {
        wording.is_empty()
            || page
                .names(*node)
                .iter()
                .any(|name| name.source != NameSource::Shown && wording.fit(&name.wording) == Some(Fit::Exact))
    };
    let mut found = page.within(page.nodes().filter(of_kind).filter(named).collect(), &wanted.scope);
    found.dedup_by(|inner, outer| page.holds(*outer, *inner));
    Ok(found)
}

/// How many there are, and the element that holds them.
pub(crate) fn count(scene: Scene, of: &Countable) -> Result<(usize, Option<Node>), Stop> {
    let page = scene.page;
    let declared =
        |row: &Node| page.declared_rows(*row).filter(|_| is_whole_list(of) && page.partly_drawn_list().is_some());
    let of_rows = |rows: Vec<Node>| (rows.first().and_then(declared).unwrap_or(rows.len()), rows.first().copied());
    Ok(match of {
        Countable::Rows(name) => of_rows(rows(page, name, &[])?),
        Countable::RowsWhere { of, scope } => of_rows(rows(page, of, scope)?),
        Countable::Controls(wanted) => (controls(page, wanted)?.len(), None),
        Countable::Text(text) => (occurrences(page.text(), text).len(), None),
        Countable::Matches(selector) => {
            (page.selected(selector).into_iter().filter(|node| page.visible(*node)).count(), None)
        }
        Countable::Tabs => (page.snapshot.tabs.len(), None),
    })
}

pub(crate) fn in_order(scene: Scene, texts: &[String], adjacent: bool, scope: &[Scope]) -> Result<Finding, Stop> {
    let page = scene.page;
    require_scopes(page, scope)?;
    let place_in = |list: &[Node], text: &String| {
        let (folded, mut rows) = (fold(text), list.iter());
        let is_own = |row: &Node, by_key: bool| {
            page.runs_in(*row).any(|run| run.wording.plain == folded && (!by_key || page.is_key(*row, run)))
        };
        rows.clone().position(|row| is_own(row, true)).or_else(|| rows.position(|row| is_own(row, false)))
    };
    let mut lists = page
        .lists()
        .iter()
        .filter(|list| list.iter().all(|row| page.is_within(*row, scope)))
        .filter_map(|list| texts.iter().map(|text| place_in(list, text)).collect::<Option<Vec<_>>>());
    if let Some(places) = lists.find(|places| places.iter().any(|place| *place != places[0])) {
        return Ok(Finding::new(
            places.is_sorted_by(|one, next| if adjacent { one + 1 == *next } else { one < next }),
            "",
        ));
    }
    // Outside a list, each text must be there just once.
    let in_scope = page.nodes().filter(|own| page[*own].role == Role::Text && page.is_within(*own, scope));
    let shown = if scope.is_empty() {
        page.text().into()
    } else {
        in_scope.map(|own| page.text_of(own)).collect::<Vec<_>>().join("\n")
    };
    let place_of = |text: &String| match occurrences(&shown, text)[..] {
        [] => Err(Stop::failed(format!("\"{text}\" is not listed"))),
        [only] if !adjacent => Ok(only),
        _ => Err(Stop::tie(format!("it is not plain which \"{text}\" is meant, as no list has them all"))),
    };
    Ok(Finding::new(
        texts.iter().map(place_of).collect::<Result<Vec<_>, _>>()?.is_sorted_by(|one, next| one < next),
        "",
    ))
}
