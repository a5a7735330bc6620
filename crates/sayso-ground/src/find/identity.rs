//! An element's identity: made when a step is grounded, and looked for when it is replayed.

use super::Found;
pub use super::decide::pick;
use super::decide::{keep_innermost, same_outcome};
use crate::Stop;
use crate::page::{Node, Page};
use crate::words::Fit;
use crate::words::text::{contains, fold, path_of};
use sayso_page::{Area, Identity, Locator, LocatorKind, NameSource, Role, Scope, Selector, Target};
use std::ops::Range;

/// Finds the one element that has a locked identity.
pub fn locate(page: &Page, identity: &Identity) -> Result<Node, Stop> {
    let all = bearers(page, identity);
    let open: Vec<Node> = all.iter().copied().filter(|node| !page[*node].covered).collect();
    match counted(page, open, identity).as_slice() {
        [node] => Ok(*node),
        [] if all.iter().any(|node| page[*node].covered) => {
            Err(Stop::failed(format!("{identity} is covered by a dialog")))
        }
        [] => Err(Stop::failed(format!("{identity} is not on the page"))),
        several => Err(Stop::tie(format!("{} elements are now {identity}", several.len()))),
    }
}

pub fn selected(page: &Page, selector: &Selector) -> Vec<Node> {
    page.selections.get(selector).into_iter().flatten().filter_map(|handle| page.node(*handle)).collect()
}

/// The elements on show with that role, name and scope, positions aside.
fn bearers(page: &Page, identity: &Identity) -> Vec<Node> {
    let name = fold(&identity.name);
    // A label that comes to be tied to its field, or ceases to be, is the same label.
    let strong = |source: NameSource| source.max(NameSource::Caption);
    let named = |node: &Node| {
        page[*node].role == identity.role
            && (identity.role == Role::Text
                || page.is_control(*node)
                || page[*node].draggable
                || identity.role != Role::Generic)
            && page.reachable(*node)
            && if name.is_empty() {
                page.main_name(*node).is_none_or(|own| own.source > NameSource::Attribute)
            } else {
                page.names(*node).iter().any(|own| {
                    !own.trimmed
                        && strong(own.source) == strong(identity.named_by)
                        && (own.source != NameSource::Line || identity.named_by == NameSource::Line)
                        && own.wording.plain == name
                })
            }
    };
    let nodes: Vec<Node> = match &identity.selector {
        Some(selector) => selected(page, selector).into_iter().filter(|node| page.reachable(*node)).collect(),
        None => page.nodes().filter(named).collect(),
    };
    within(page, nodes, &identity.scope)
}

/// Those of the nodes that are in all the scopes.
pub fn within(page: &Page, nodes: Vec<Node>, scopes: &[Scope]) -> Vec<Node> {
    let placed =
        |node: Node| Some((node, scopes.iter().map(|scope| satisfies(page, node, scope)).collect::<Option<Vec<_>>>()?));
    let mut rivals: Vec<_> = nodes.into_iter().filter_map(placed).collect();
    keep_innermost(&mut rivals, |(_, places)| places);
    rivals.into_iter().map(|(node, _)| node).collect()
}

/// One for each outcome, then the one at the identity's position if it has one.
fn counted(page: &Page, nodes: Vec<Node>, identity: &Identity) -> Vec<Node> {
    let mut distinct: Vec<Node> = Vec::new();
    for node in nodes {
        match distinct.iter_mut().find(|other| same_outcome(page, **other, node)) {
            Some(other) if page.holds(*other, node) || !page.visible(*other) => *other = node,
            Some(_) => {}
            None => distinct.push(node),
        }
    }
    let position = identity.scope.iter().find_map(|scope| match scope {
        Scope::Nth(nth) => Some(pick(&distinct, *nth)),
        Scope::Among { nth, of } => Some(distinct.get(nth.wrapping_sub(1)).filter(|_| distinct.len() == *of)),
        _ => None,
    });
    position.map_or_else(|| distinct.clone(), |node| node.copied().into_iter().collect())
}

pub fn in_area(page: &Page, node: Node, area: Area) -> bool {
    let rect = page[node].rect;
    page.area_of(node, area).is_some()
        || match area {
            Area::Header => rect.1 < 160 && page.enclosing(node, Role::Main).is_none(),
            Area::Sidebar => {
                let at_a_side = [crate::words::Class::Left, crate::words::Class::Right]
                    .into_iter()
                    .any(|side| super::hint::toward(page, node, side) > 78);
                let column =
                    page.upward(node).take_while(|outer| page[*outer].rect.2 < page.snapshot.viewport.2 / 3).last();
                at_a_side
                    && page.enclosing(node, Role::Row).is_none()
                    && column.is_some_and(|column| page[column].rect.3 > 100)
            }
            Area::Footer => {
                page.areas(area).is_empty() && super::hint::toward(page, node, crate::words::Class::Bottom) > 85
            }
            _ => false,
        }
}

/// The row or card that a control is counted by.
pub fn row_of(page: &Page, node: Node) -> Option<Node> {
    let rows = || page.records_of(node);
    let in_chrome = |row: &Node| page.area_of(*row, Area::Menu).is_some();
    rows()
        .find(|row| matches!(page[*row].role, Role::Row | Role::Listitem))
        .or_else(|| rows().next())
        .or_else(|| page.item_of(node))
        .filter(|row| !in_chrome(row) && page[*row].role != Role::Label)
}

/// If the element is in that scope: the extent of the place that it names.
pub fn satisfies(page: &Page, node: Node, scope: &Scope) -> Option<Range<Node>> {
    let by_text = |text: &str, least: Fit| {
        let mut anchors = page.anchors(&page.vocabulary.wording(text));
        anchors.retain(|anchor| anchor.fit >= least && (anchor.fit == Fit::Exact || anchor.fit == Fit::Part));
        page.best_anchor(&anchors, node).map(|(_, place)| place)
    };
    let holds = match scope {
        Scope::With(text) => return by_text(text, Fit::Exact),
        Scope::Mentioning(text) => return by_text(text, Fit::Part),
        Scope::Inside(name) => {
            return page.inside(node, &page.vocabulary.wording(name)).map(|outer| page.subtree(outer));
        }
        Scope::Row(nth) => {
            return row_of(page, node)
                .filter(|row| pick(&page.list_of(*row), *nth) == Some(row))
                .map(|row| page.subtree(row));
        }
        Scope::In(area) => in_area(page, node, *area),
        Scope::Submits => page[node].submits,
        Scope::Field(name) => page[node].field_name == *name,
        Scope::LeadsTo(path) => path_of(&page[node].href) == path,
        Scope::Nth(_) | Scope::Among { .. } => true,
    };
    holds.then(|| page.nodes())
}

pub(super) fn describe(page: &Page, found: &Found) -> Target {
    let node = found.node;
    let mut identity = Identity { role: page[node].role, selector: found.selector.clone(), ..Identity::default() };
    let matched =
        found.name.as_ref().map(|(name, _)| name).filter(|name| name.source <= NameSource::Icon && !name.trimmed);
    let counts = |name: &&crate::page::Name| {
        name.text.ends_with(|c: char| c.is_numeric() || c == ')')
            && found.name.as_ref().is_none_or(|(_, fit)| *fit < Fit::Exact)
    };
    let fallback = page.main_name(node).filter(|name| name.source < NameSource::Class);
    if let Some(name) = matched
        .filter(|name| !counts(name))
        .or(fallback)
        .or(found.name.as_ref().map(|(name, _)| name))
        .filter(|_| found.selector.is_none())
    {
        (identity.name, identity.named_by) = (name.text.clone(), name.source);
    }
    identity.scope = found.scope.clone();
    identity.scope.dedup();
    if page.area_of(node, Area::Dialog).is_some()
        && found.selector.is_none()
        && !identity.scope.contains(&Scope::In(Area::Dialog))
    {
        identity.scope.push(Scope::In(Area::Dialog));
    }
    // An item of an open list is not the link elsewhere that has its name and address.
    let in_open_list = page.area_of(node, Area::Popup).is_some_and(|popup| {
        page.upward(node)
            .take_while(|outer| *outer >= popup)
            .any(|outer| matches!(page[outer].role, Role::Listbox | Role::Menu))
    });
    if in_open_list && found.selector.is_none() {
        identity.scope.push(Scope::In(Area::Popup));
    }
    single_out(page, node, &mut identity);
    Target {
        locator: locator(page, node, &identity),
        identity,
        loose: found.loose || found.name.is_some() && !found.is_whole(),
        handle: Some(page[node].handle),
        ..Target::default()
    }
}

/// Adds to the scope until the element alone has the identity, by position only if nothing else will do.
fn single_out(page: &Page, node: Node, identity: &mut Identity) {
    let rivals = |identity: &Identity| {
        let open = bearers(page, identity).into_iter().filter(|other| !page[*other].covered).collect();
        counted(page, open, identity)
    };
    let includes = |rivals: &[Node]| rivals.iter().any(|rival| same_outcome(page, *rival, node));
    let mut left = rivals(identity);
    if !includes(&left) {
        identity.scope.retain(|scope| !matches!(scope, Scope::Nth(_)));
        left = rivals(identity);
    }
    if left.len() < 2 {
        return;
    }
    let areas =
        [Area::Popup, Area::Frame, Area::Form, Area::Sidebar, Area::Footer, Area::Header, Area::Menu, Area::Main];
    let by_content = distinguishing_texts(page, node).into_iter().map(Scope::With);
    let by_markup =
        [Scope::Submits, Scope::Field(page[node].field_name.clone()), Scope::LeadsTo(path_of(&page[node].href).into())];
    let in_rows = page.records_of(node).next().is_some();
    let (first, last): (Vec<Scope>, Vec<Scope>) = if in_rows {
        (by_content.collect(), areas.map(Scope::In).into())
    } else {
        (areas.map(Scope::In).into(), by_content.collect())
    };
    // Outside a row, a link's address is steadier than its neighbours, unless it holds an id.
    let in_table = page.enclosing(node, Role::Row).is_some();
    let by_address = by_markup
        .last()
        .filter(|_| !in_table && !page[node].href.is_empty() && !path_of(&page[node].href).contains(char::is_numeric))
        .cloned();
    for scope in by_address.into_iter().chain(first).chain(last).chain(by_markup) {
        identity.scope.push(scope);
        let now = rivals(identity);
        if includes(&now) && now.len() < left.len() {
            left = now;
        } else {
            identity.scope.pop();
        }
        if left.len() == 1 {
            return;
        }
    }
    let nth = left.iter().position(|rival| same_outcome(page, *rival, node)).unwrap_or(0) + 1;
    identity.scope.push(Scope::Among { nth, of: left.len() });
}

/// Texts that name the element's row or section and stand nowhere else in another like it, likeliest first.
pub fn distinguishing_texts(page: &Page, node: Node) -> Vec<String> {
    let rare = |text: &str| page.pieces().iter().filter(|piece| piece.text == text).count() <= 2;
    let mut in_row: Vec<_> = page
        .records_of(node)
        .take(2)
        .flat_map(|row| page.pieces_in(row).take(40))
        .filter(|piece| !page.holds(node, piece.node) && page[piece.node].role != Role::Textbox)
        .collect();
    in_row.sort_by_key(|piece| (page.heading_of(piece.node).is_none(), !piece.text.contains(char::is_alphabetic)));
    let titles = |piece: &&crate::page::Piece| {
        piece.node < node && page.heading_of(piece.node).is_some_and(|heading| page.section_of(heading).contains(&node))
    };
    let headings = page.pieces().iter().rev().filter(titles).take(2);
    in_row
        .into_iter()
        .filter(|piece| piece.text.len() < 80 && rare(&piece.text))
        .take(3)
        .chain(headings)
        .map(|piece| piece.text.clone())
        .collect()
}

/// A locator by role, label, placeholder or test id, if one picks out the element alone.
fn locator(page: &Page, node: Node, identity: &Identity) -> Option<Locator> {
    let element = &page[node];
    let row = page.upward(node).skip(1).find(|outer| {
        matches!(page[*outer].role, Role::Row | Role::Listitem) && page.text_of(*outer) != page.text_of(node)
    });
    let row = row.and_then(|row| {
        let alone = |text: &&str| {
            page.nodes()
                .filter(|other| page[*other].role == page[row].role && contains(page.text_of(*other), text))
                .eq([row])
        };
        Some((row, identity.scope.iter().filter_map(Scope::anchor).find(alone)?))
    });
    // A row that the step names must be in the locator, or it would follow a look-alike.
    if row.is_none() && identity.scope.iter().any(|scope| !matches!(scope, Scope::In(_) | Scope::Submits)) {
        return None;
    }
    let among = row.map_or(page.nodes(), |(row, _)| page.subtree(row));
    type Text = fn(&sayso_page::Element) -> &str;
    let kinds: [(LocatorKind, Text); 5] = [
        (LocatorKind::Label, |element| &element.label),
        (LocatorKind::Placeholder, |element| &element.placeholder),
        (
            LocatorKind::Role,
            |element| if element.role.is_pressable() || element.role.is_tickable() { &element.name } else { "" },
        ),
        (LocatorKind::TestId, |element| &element.test_id),
        (LocatorKind::Text, |element| element.text.trim()),
    ];
    let (by, text) = kinds.into_iter().find(|(by, text)| {
        let twin = |other: &Node| {
            text(&page[*other]) == text(element)
                && (*by != LocatorKind::Role || page[*other].role == element.role && page.reachable(*other))
        };
        !text(element).is_empty() && among.clone().filter(twin).eq([node])
    })?;
    Some(Locator { by, text: text(element).into(), row: row.map(|(_, text)| text.into()) })
}

/// The target's element on this page: the same node if it is still there, else the one with its identity.
pub fn current(page: &Page, target: &Target) -> Result<Node, Stop> {
    let same = target.handle.and_then(|handle| page.node(handle));
    same.map_or_else(|| locate(page, &target.identity), Ok)
}
