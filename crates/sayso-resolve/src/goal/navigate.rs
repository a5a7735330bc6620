//! Going to a named place: by its link, or through the menu that hides it. No link is followed on a guess.

use super::record::in_row;
use crate::act::{activate, look_inside, plain};
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Area, Handle, Role, State, Test};
use sayso_step::{Claim, Clause, Description, Goal, Kind, Predicate, Ref, Relation, Subject};
use sayso_view::{Node, View, WordList};

const MOST_MENUS: usize = 4;

pub fn go_to(cx: Context, place: &Ref) -> Plan {
    // "The Orders page" is reached by the link "Orders".
    let link = |own: &Description| match own.kind {
        Some(Kind::Home) if own.name.is_none() => Description { kind: None, name: plain("home").name, ..own.clone() },
        Some(Kind::Page | Kind::Section | Kind::List | Kind::Area(Area::Form | Area::Table)) if own.name.is_some() => {
            Description { kind: None, ..own.clone() }
        }
        _ => own.clone(),
    };
    super::list::turn_page(cx, place)
        .unwrap_or_else(|| search(cx, place, &Ref(place.0.iter().map(link).collect()), Vec::new()))
}

fn search(cx: Context, place: &Ref, link: &Ref, opened: Vec<Handle>) -> Plan {
    let (page, query) = (cx.page, Query::new(link, Want::Command));
    // "Go to the basket" never presses "Empty basket", and "open the filters" is not "Filter".
    let leads_somewhere = |found: &Found| {
        let is_safe = || {
            !page[found.node].submits
                && !found.name.iter().any(|(name, _)| page.vocabulary.mentions(&name.text, WordList::Destroys))
        };
        page[found.node].role != Role::Button
            || page.discloses(found.node)
            || found.is_whole() && (is_safe() || found.score >= Found::at(0).score)
    };
    let hidden = || {
        cx.find_where(query.among_hidden(), |found| page.opener(found.node).is_some() && !page[found.node].submits).ok()
    };
    let miss = match cx.find_where(query, leads_somewhere) {
        Ok(found) if found.is_whole() || !hidden().is_some_and(|other| other.is_whole()) => {
            let is_open = page[found.node].expanded == Some(true) && page[found.node].role != Role::Tab;
            return Ok(vec![if is_open {
                Task::check(Test::State { target: found.target(page), state: State::Expanded }, false)
            } else {
                activate(cx, &found)?
            }]);
        }
        Ok(_) => Miss::Absent,
        Err(miss) => miss,
    };
    let look_in = |menu: Node| {
        let (place, link, opened) = (place.clone(), link.clone(), [&opened[..], &[page[menu].handle]].concat());
        let is_new = !opened[..opened.len() - 1].contains(&page[menu].handle) && opened.len() <= MOST_MENUS;
        is_new
            .then(|| Ok(vec![look_inside(cx, menu)?, Task::later(move |cx| search(cx, &place, &link, opened.clone()))]))
    };
    let field = || {
        cx.find_where(Query::new(link, Want::Click), |found| page[found.node].role.is_field() && found.is_whole()).ok()
    };
    let is_here = || {
        let arrival = Claim::new(Subject::Page, Predicate::At { place: place.clone() });
        crate::claim::plan(cx, &arrival).ok().filter(|_| place.0.iter().any(|own| crate::claim::is_at(cx, own))).map(Ok)
    };
    let is_place = place
        .0
        .iter()
        .any(|own| own.within.is_empty() && own.kind.is_none_or(|kind| matches!(kind, Kind::Page | Kind::List)));
    let other_way = || {
        (hidden().and_then(|found| look_in(page.opener(found.node)?)))
            .or_else(|| {
                field()
                    .or_else(|| in_row(cx, place, &["view", "open", "details"]))
                    .map(|found| Ok(vec![activate(cx, &found)?]))
            })
            .or_else(is_here)
            .or_else(|| by_way_of(cx, place))
            .or_else(|| menus_to_search(page).into_iter().filter(|_| is_place).find_map(look_in))
    };
    matches!(miss, Miss::Absent)
        .then(other_way)
        .flatten()
        .unwrap_or_else(|| Err(cx.stop(query, miss, &|words| format!("click {words}"))))
}

/// "X in Y", where a link or a menu is called Y: go to Y, then to X.
fn by_way_of(cx: Context, place: &Ref) -> Option<Plan> {
    let page = cx.page;
    let is_way = |found: &Found| {
        found.is_whole()
            && (page[found.node].role == Role::Link || page.discloses(found.node))
            && page.text_of(found.node).lines().count() < 2
    };
    let by = |own: &Description| {
        let (outer, inner) =
            own.within.split_last().filter(|(outer, _)| outer.relation == Relation::In && own.name.is_some())?;
        let outer = Ref::from(outer.place.clone());
        let query = Query::new(&outer, Want::Command);
        cx.find_where(query, is_way)
            .or_else(|_| {
                cx.find_where(query.among_hidden(), |found| is_way(found) && page.opener(found.node).is_some())
            })
            .ok()?;
        Some((outer, Description { within: inner.to_vec(), ..own.clone() }))
    };
    let ways: Vec<(Ref, Description)> = place.0.iter().filter_map(by).collect();
    let outer = ways.first()?.0.clone();
    let inner = Ref(ways.into_iter().filter(|(own, _)| *own == outer).map(|(_, inner)| inner).collect());
    Some(Ok([outer, inner].map(|place| Clause::Reach(Goal::GoTo { place }).into()).into()))
}

/// Closed menus in the page's frame that draw their items only once they are opened.
pub fn menus_to_search(page: &View) -> Vec<Node> {
    let is_in_frame = |node: Node| {
        page.in_area(node, Area::Header)
            || page.area_of(node, Area::Sidebar).is_some()
            || page.enclosing(node, Role::Navigation).is_some()
    };
    let is_drawn = |node: Node| {
        page.parent(node).is_some_and(|parent| {
            page.subtree(parent).any(|inner| !page.visible(inner) && page[inner].role.is_pressable())
        })
    };
    let is_closed_menu = |node: &Node| {
        page.is_control(*node)
            && page.visible(*node)
            && !page[*node].covered
            && !page.is_disabled(*node)
            && page[*node].href.is_empty()
            && page.discloses(*node)
            && page[*node].role != Role::Tab
            && page[*node].expanded != Some(true)
    };
    page.nodes().filter(is_closed_menu).filter(|node| is_in_frame(*node) && !is_drawn(*node)).collect()
}
