//! The record that a goal is for: its row, or its own page.

use super::confirm::Keys;
use crate::act::plain;
use crate::find::{Found, Query, Want, scopes_of};
use crate::task::{Context, Task};
use sayso_page::{Place, Scope, Test};
use sayso_step::{Description, Phrase, Ref, Relation};
use sayso_view::{Fit, Node};

/// The only row that the description means, with the scopes that say so.
pub fn row(cx: Context, record: &Ref) -> Option<(Node, Vec<Scope>)> {
    let page = cx.page;
    let rows: Vec<Node> = page.lists().iter().flat_map(|list| list.iter().copied()).collect();
    let found = record
        .0
        .iter()
        .flat_map(|own| scopes_of(cx, &Description::default().related(Relation::In, own.clone())).unwrap_or_default());
    let names_row = |way: &Vec<Scope>| way.iter().any(|own| !matches!(own, Scope::Section(_) | Scope::In(_)));
    let mut found: Vec<(Node, Vec<Scope>)> = found
        .filter(names_row)
        .flat_map(|way| page.within(rows.clone(), &way).into_iter().map(move |row| (row, way.clone())))
        .collect();
    found.dedup_by_key(|(row, _)| *row);
    found.pop().filter(|_| found.is_empty())
}

pub fn keys_of(cx: Context, row: Node, scopes: &[Scope]) -> Keys {
    let page = cx.page;
    let key = |row: Node| page.key_of(row).map(|own| own.text.clone());
    let named = scopes.iter().find_map(|own| if let Scope::Key(text) = own { Some(text.clone()) } else { None });
    let others = page.list_of(row).iter().filter(|other| **other != row).filter_map(|other| key(*other)).collect();
    Keys { own: named.or_else(|| key(row)), others }
}

/// The record's name, if this page is its own, and the check that it is.
pub fn own_page(cx: Context, record: &Ref) -> Option<(String, Task)> {
    let page = cx.page;
    let names = record.0.iter().filter(|own| own.is_bare()).filter_map(|own| own.name.as_ref());
    let headings: Vec<Node> = page
        .nodes()
        .filter(|node| (1..=2).contains(&page[*node].level) && page.visible(*node) && page.data_row_of(*node).is_none())
        .collect();
    let is_its = |name: &&Phrase| {
        let words = page.vocabulary.wording(&name.text);
        page.anchors(&words)
            .iter()
            .any(|own| own.fit >= Fit::Stem && headings.iter().any(|heading| page.holds(*heading, own.run.node)))
    };
    let name = names.into_iter().find(is_its)?.text.clone();
    Some((name.clone(), Task::check(Test::Text { text: name, place: Place::Heading, whole: false }, false)))
}

/// A control in the record's row that one of the words names.
pub fn in_row(cx: Context, record: &Ref, words: &[&str]) -> Option<Found> {
    let is_its = |found: &Found| found.is_whole() && !found.scope.is_empty() && cx.page.item_of(found.node).is_some();
    words.iter().find_map(|word| {
        cx.find_where(Query::new(&Ref::from(plain(word)).related(&Relation::In, record), Want::Command), is_its).ok()
    })
}

/// The link in a list that is the record's own name.
pub fn own_link(cx: Context, record: &Ref) -> Option<Found> {
    let page = cx.page;
    let is_its = |found: &Found| {
        !page[found.node].href.is_empty()
            && page.item_of(found.node).is_some()
            && (found.is_whole() || found.name.is_none())
    };
    cx.find_where(Query::new(record, Want::Command), is_its).ok()
}

/// The link that the step's noun names, to another page that lists such records.
pub fn list_link(cx: Context, noun: &Phrase) -> Option<Found> {
    let page = cx.page;
    let is_list = |found: &Found| found.is_whole() && !page[found.node].href.is_empty();
    let link = Ref::from(plain(&noun.text));
    let query = Query::new(&link, Want::Command);
    // Of two, the one that leads on from this page lists those of the thing at hand.
    let leads_on = |found: &Found| is_list(found) && page[found.node].href.starts_with(&page.snapshot.url);
    cx.find_where(query, leads_on)
        .or_else(|_| cx.find_where(query, is_list))
        .ok()
        .filter(|own| page[own.node].href != page.snapshot.url)
}
