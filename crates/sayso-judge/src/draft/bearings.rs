//! The parts of the page that an address must go through, so that it follows no look-alike.

use super::seeking;
use sayso_page::{Bearing, Inquiry, Place, Role, Scope, Sought};
use sayso_view::text::{collapse, contains, same};
use sayso_view::{Node, View};
use std::ops::Range;

/// For an element in these scopes.
pub fn inquiry_for(page: &View, node: Node, scopes: &[Scope]) -> Inquiry<Node> {
    let mut all: Vec<Bearing<Node>> = scopes.iter().filter_map(|scope| bearing(page, node, scope)).collect();
    all.retain(|own| page.holds(own.container, node));
    all.sort_by_key(|own| own.container);
    all.dedup_by(|own, kept| {
        let is_same = own.container == kept.container && own.among.is_empty() && kept.among.is_empty();
        kept.anchors.extend(
            own.anchors.iter().filter(|text| is_same && !kept.anchors.contains(text)).cloned().collect::<Vec<_>>(),
        );
        is_same
    });
    let nth = scopes.iter().find_map(|own| if let Scope::Nth(nth) = own { Some(*nth) } else { None });
    Inquiry { bearings: all, nth, ..seeking(Sought::Element, node) }
}

pub(super) fn around(container: Node) -> Bearing<Node> {
    Bearing { container, ..Bearing::default() }
}

/// A text node stands for its parent.
pub(super) fn element_at(page: &View, node: Node) -> Node {
    page.parent(node).filter(|_| page[node].role == Role::Text).unwrap_or(node)
}

fn by_text(page: &View, node: Node, range: &Range<Node>, text: &str) -> Bearing<Node> {
    let container = element_at(page, page.common_ancestor(range.start.min(node), (range.end - 1).max(node)));
    let runs = || page.runs_in(container).filter(|run| range.contains(&run.node));
    let own = runs().find(|run| same(&run.text, text)).or_else(|| runs().find(|run| contains(&run.text, text)));
    let heading = own.and_then(|run| page.heading_of(run.node));
    let is_open = collapse(page.text_in(range)) != collapse(page.text_of(container));
    let anchor = own.map(|run| if same(&run.text, text) || heading.is_some() { run.text.clone() } else { text.into() });
    Bearing { anchors: Vec::from_iter(anchor), heading: heading.filter(|_| is_open), ..around(container) }
}

fn bearing(page: &View, node: Node, scope: &Scope) -> Option<Bearing<Node>> {
    match scope {
        Scope::Row(nth) => {
            let row = page.satisfies(node, scope)?.start;
            Some(Bearing { among: page.list_of(row).to_vec(), is_last: *nth == -1, ..around(row) })
        }
        Scope::In(area) => page.area_of(node, *area).filter(|own| page[*own].role != Role::Frame).map(around),
        Scope::Inside(_) => Some(around(page.satisfies(node, scope)?.start)),
        Scope::Beside { of, .. } | Scope::Of(of) => {
            let common = |other: &Node| page.common_ancestor(node, *other);
            let container = page.landmarks(of).iter().map(common).max()?;
            let is_shown = page.runs_in(container).any(|run| run.text == of.name);
            Some(Bearing { anchors: vec![of.name.clone()], ..around(container) }).filter(|_| is_shown && container > 0)
        }
        _ => Some(by_text(page, node, &page.satisfies(node, scope).filter(|own| !own.is_empty())?, scope.anchor()?)),
    }
}

/// The place without its scopes.
pub(super) fn subject(place: &Place) -> &Place {
    if let Place::Where { of, .. } = place { subject(of) } else { place }
}

/// What a place says of where its parts are.
pub(super) fn scopes_of(place: &Place) -> Vec<Scope> {
    match place {
        Place::Section(name) => vec![Scope::Section(name.clone())],
        Place::Item(key) => vec![Scope::Key(key.clone())],
        Place::Row { nth, .. } => vec![Scope::Row(*nth)],
        Place::Area(area) => vec![Scope::In(*area)],
        Place::Labelled { item, .. } => Vec::from_iter(item.clone()),
        Place::Element(target) => target.identity.scope.clone(),
        Place::Where { of, scope } => [scopes_of(of), scope.clone()].concat(),
        _ => Vec::new(),
    }
}

/// For the part of the page that the scopes come to, around one of its nodes.
pub(super) fn part(page: &View, node: Node, scopes: &[Scope]) -> Inquiry<Node> {
    Inquiry { sought: Sought::Place, ..inquiry_for(page, node, scopes) }
}

/// The same, inside one more element.
pub(super) fn within(mut inquiry: Inquiry<Node>, inner: Bearing<Node>) -> Inquiry<Node> {
    if inquiry.bearings.last().is_none_or(|own| own.container < inner.container) {
        inquiry.bearings.push(inner);
    }
    inquiry
}

/// For the element that holds a place's value, whatever that is.
pub(super) fn holder(page: &View, place: &Place, node: Node) -> Inquiry<Node> {
    let own = inquiry_for(page, node, &scopes_of(place));
    let is_named = super::is_native_field(page, node) && !page[node].label.is_empty();
    let inquiry = Inquiry { sought: Sought::Holder, ..own.clone() };
    let label = match subject(place) {
        Place::Element(_) if page.is_control(node) => return own,
        _ if is_named => return own,
        Place::Labelled { label, .. } if page.column_header(node).is_none() => label,
        _ => return inquiry,
    };
    let anchors = page.anchors(&page.vocabulary.wording(label));
    let Some(run) = anchors
        .iter()
        .map(|own| own.run)
        .max_by_key(|run| (page.common_ancestor(run.node, node), run.node < page.subtree(node).end, run.node))
    else {
        return inquiry;
    };
    let common = page.common_ancestor(run.node, node);
    match () {
        _ if page.holds(node, run.node) => {
            let words = run.text.split(|c: char| c.is_numeric() || c == ':').next().unwrap_or_default();
            let words = if run.wording.len() > 1 && run.text.len() > words.len() + 1 {
                words.trim_end_matches(|c: char| !c.is_alphabetic())
            } else {
                &run.text
            };
            within(inquiry, Bearing { anchors: vec![words.into()], ..around(element_at(page, node)) })
        }
        _ if run.node > node && page.text_of(common).lines().count() < 4 => {
            within(inquiry, Bearing { anchors: vec![run.text.clone()], ..around(common) })
        }
        _ => Inquiry { label: Some(run.node), ..inquiry },
    }
}
