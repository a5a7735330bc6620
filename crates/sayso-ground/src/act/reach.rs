//! Going to a named place: by its link, through the menu that hides it, or by way of a page that lists it.

use super::click::activate;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Miss, Scene, Want};
use crate::page::{Node, Page};
use crate::read::Act;
use crate::words::{Class, Markup, Token, Verb, text_of};
use sayso_page::{Area, Place, Role, Test};

/// Links that lead to pages of more links.
const HUBS: [&str; 6] = ["account", "admin", "profile", "settings", "dashboard", "more"];
const MOST_DETOURS: usize = 6;

pub(super) fn reach(scene: Scene, act: &Act) -> Plan {
    let language = act.language;
    let a_place = language.find(&act.rest, &[Class::Page, Class::List, Class::Section]).is_some()
        || act.rest.iter().all(|token| !token.is_proper());
    let goes = !act.base.starts_with("open") && !act.base.starts_with("switch") && !act.base.starts_with("click");
    let scoped = language.find(&act.rest, &[Class::Near]).is_some() || !act.lead.is_empty();
    search(scene, act, Vec::new(), (goes || a_place) && !scoped)
}

/// Only what leads somewhere: "go to the basket" never presses "Empty basket".
fn leads_somewhere(page: &Page, found: &Found) -> bool {
    found.is_whole() || page[found.node].role != Role::Button || opens_menu(page, found.node)
}

fn search(scene: Scene, act: &Act, tried: Vec<String>, may_roam: bool) -> Plan {
    let page = scene.page;
    let query = act.query(&act.rest, Want::Command);
    // "Show filters" is how filters are opened, though a button among them is called "Filter".
    let showing = [&[Token::word("show")], &act.rest[..]].concat();
    let shows_it = |found: &Found| {
        found.is_whole()
            && found.name.as_ref().is_some_and(|(name, _)| name.wording.len() > 1 && name.wording.has("view"))
    };
    let seen = scene.find_where(query, |found| leads_somewhere(page, found));
    let seen = match scene.find_where(act.query(&showing, Want::Command), shows_it) {
        Ok(found) if !seen.as_ref().is_ok_and(Found::is_whole) => Ok(found),
        _ => seen,
    };
    let hidden = || scene.find_where(query.among_hidden(), |found| opener(page, found.node).is_some());
    let miss = match seen {
        Ok(found) if found.is_whole() || !hidden().is_ok_and(|other| other.is_whole()) => {
            let is_open = page[found.node].expanded == Some(true) && page[found.node].role != Role::Tab;
            let state =
                || Task::check(Test::State { target: found.target(page), state: sayso_page::State::Expanded }, false);
            return Ok(vec![if is_open { state() } else { activate(scene, &found)? }]);
        }
        Ok(_) => Miss::Absent,
        Err(miss) => miss,
    };
    let again = |tried: Vec<String>| {
        let act = act.clone();
        Task::later(move |scene| search(scene, &act, tried.clone(), may_roam))
    };
    let detour = |node: Node| {
        let key = format!("{} {}", page.main_name(node).map_or("", |name| &name.text), page[node].href);
        let fresh = !tried.contains(&key) && tried.len() < MOST_DETOURS;
        fresh.then(|| Ok(vec![activate(scene, &Found::at(node))?, again([tried.clone(), vec![key]].concat())]))
    };
    if matches!(miss, Miss::Absent) {
        let plans = hidden()
            .ok()
            .and_then(|found| detour(opener(page, found.node)?))
            .or_else(|| {
                scene
                    .find_where(act.query(&act.rest, Want::Click), |found| {
                        page[found.node].role.is_field() && found.is_whole()
                    })
                    .ok()
                    .map(|found| Ok(vec![activate(scene, &found)?]))
            })
            .or_else(|| already_there(scene, &act.rest, act))
            .or_else(|| open_row(scene, act))
            .or_else(|| by_way_of(scene, act))
            .or_else(|| detours(page).into_iter().filter(|_| may_roam).find_map(detour));
        if let Some(plan) = plans {
            return plan;
        }
    }
    Err(scene.stop(query, miss, &|words| format!("click {words}")))
}

fn already_there(scene: Scene, words: &[Token], act: &Act) -> Option<Plan> {
    let (page, language) = (scene.page, act.language);
    let name = language.skip_end(language.skip(words, &[Class::Determiner]), &[Class::Page, Class::Section]);
    let anchors = page.anchors(&page.vocabulary.wording(&text_of(name)));
    let title = anchors.iter().find(|anchor| {
        anchor.is_whole()
            && page
                .enclosing(anchor.piece.node, Role::Heading)
                .is_some_and(|heading| page[heading].level <= 2 && page.item_of(heading).is_none())
    })?;
    Some(Ok(vec![Task::check(
        Test::Text { text: title.piece.text.clone(), place: Place::Heading, whole: false },
        false,
    )]))
}

/// The link to another page that lists things of this kind.
pub(super) fn list_of(scene: Scene, act: &Act, kind: &[Token]) -> Option<Found> {
    let (page, words) = (scene.page, [&[Token::word("its")], kind].concat());
    let is_link = |found: &Found| found.is_whole() && !page[found.node].href.is_empty();
    let list = scene.find_where(act.query(&words, Want::Command), is_link).ok()?;
    (page[list.node].href != page.snapshot.url).then_some(list)
}

/// The link in a list that is an item's own name.
pub(super) fn own_link(scene: Scene, act: &Act, item: &[Token]) -> Option<Found> {
    let page = scene.page;
    let is_listed =
        |found: &Found| found.is_whole() && !page[found.node].href.is_empty() && page.item_of(found.node).is_some();
    scene.find_where(act.query(item, Want::Command), is_listed).ok()
}

/// A row whose name is no link is opened by its "View" or "Open".
fn open_row(scene: Scene, act: &Act) -> Option<Plan> {
    let found = ["view", "open", "details"].into_iter().find_map(|verb| {
        let words = [&[Token::word(verb), Token::word("for")], &act.rest[..]].concat();
        scene.find_where(act.query(&words, Want::Command), |found| found.is_whole() && !found.scope.is_empty()).ok()
    })?;
    Some(activate(scene, &found).map(|task| vec![task]))
}

/// "X in Y": go to Y, then to X.
fn by_way_of(scene: Scene, act: &Act) -> Option<Plan> {
    let (language, page) = (act.language, scene.page);
    (1..act.rest.len()).rev().find_map(|at| {
        let outer = &act.rest[at + language.starts(&act.rest[at..], Class::Near)?..];
        let query = act.query(outer, Want::Command);
        let named =
            |found: &Found| found.is_whole() && (page[found.node].role == Role::Link || opens_menu(page, found.node));
        scene
            .find_where(query, named)
            .or_else(|_| {
                scene.find_where(query.among_hidden(), |found| named(found) && opener(page, found.node).is_some())
            })
            .ok()?;
        Some(Ok(vec![act.then(Verb::Open, outer).into(), act.then(Verb::Open, &act.rest[..at]).into()]))
    })
}

/// "Click Settings in the Account menu", where that menu is closed.
pub(super) fn through_named_menu(scene: Scene, act: &Act) -> Option<Plan> {
    let (language, page) = (act.language, scene.page);
    let cuts = (1..act.rest.len())
        .filter_map(|at| Some((&act.rest[..at], &act.rest[at + language.starts(&act.rest[at..], Class::Near)?..])));
    let led =
        language.starts_any(&act.lead, &[Class::Near, Class::Of]).map(|(_, len)| (&act.rest[..], &act.lead[len..]));
    cuts.chain(led).find_map(|(item, menu)| {
        let query = crate::find::Query::new(language, menu, Want::Command);
        let said_menu = language.find(menu, &[Class::Menu, Class::Dropdown]).is_some();
        let closed = |found: &Found| {
            found.name.is_some()
                && page[found.node].expanded != Some(true)
                && (opens_menu(page, found.node)
                    || said_menu
                        && found.is_whole()
                        && !page[found.node].submits
                        && !page.vocabulary.mentions(&text_of(menu), Class::Commits))
        };
        let found = scene.find_where(query, closed).ok()?;
        Some(super::picker::open_and_pick(
            scene,
            &Act { lead: Vec::new(), ..act.then(Verb::Click, item) },
            &found,
            item,
        ))
    })
}

/// "In the staff list, add…" goes there first if the page is not that place.
pub(super) fn lead_first(scene: Scene, act: &Act) -> Option<Plan> {
    let language = act.language;
    let place = &act.lead[language.starts(&act.lead, Class::Near)?..];
    // "On the Roles tab, tick…" needs that tab in front.
    let tab = crate::find::Query::new(language, place, Want::Command);
    let is_tab = |found: &Found| found.is_whole() && language.ends_any(place, &[Class::Tab]).is_some();
    if let Ok(tab) = scene.find_where(tab, is_tab) {
        let switch = (!crate::judge::is_checked(scene.page, tab.node)).then(|| activate(scene, &tab)).transpose();
        return Some(
            switch.map(|switch| switch.into_iter().chain([Act { lead: Vec::new(), ..act.clone() }.into()]).collect()),
        );
    }
    let goal = matches!(act.verb, Verb::Create | Verb::Delete | Verb::Search | Verb::Rename | Verb::Command);
    let holder = language
        .find(
            place,
            &[Class::Row, Class::Form, Class::Dialog, Class::Sidebar, Class::Header, Class::Footer, Class::Menu],
        )
        .is_some();
    let name =
        language.skip_end(language.skip(place, &[Class::Determiner]), &[Class::Page, Class::Section, Class::List]);
    let anchors = scene.page.anchors(&scene.page.vocabulary.wording(&text_of(name)));
    let here = anchors.iter().any(|anchor| scene.page.enclosing(anchor.piece.node, Role::Link).is_none());
    let unled = Act { lead: Vec::new(), ..act.clone() };
    (goal && !holder && !here && !name.is_empty())
        .then(|| Ok(vec![Act { base: "go to".into(), ..unled.then(Verb::Open, place) }.into(), unled.into()]))
}

/// A click on it only shows more; it commits nothing.
pub(super) fn opens_menu(page: &Page, node: Node) -> bool {
    let element = &page[node];
    let toggles = || {
        !element.submits
            && element.href.is_empty()
            && (page.marked(node, Markup::Dropdown) || page.means(node, &["menu", "more", "actions"]))
    };
    element.has_popup || element.expanded.is_some() || element.role == Role::Tab || toggles()
}

/// The control on show that would bring a hidden element up.
pub(super) fn opener(page: &Page, node: Node) -> Option<Node> {
    if page
        .upward(node)
        .any(|outer| page[outer].role == Role::Dialog || page.marked(outer, Markup::Dialog) && outer > 0)
    {
        return None;
    }
    let hidden = page.upward(node).take_while(|outer| !page.visible(*outer)).last()?;
    let usable = |control: &Node| {
        page.is_control(*control) && page.reachable(*control) && !page[*control].covered && opens_menu(page, *control)
    };
    let declared = page.nodes().filter(usable).find(|control| {
        page[*control]
            .controls
            .is_some_and(|shown| shown >= hidden && page.nodes().contains(&shown) && page.holds(shown, node))
    });
    let beside = || {
        let before = page.children(page.parent(hidden)?).take_while(|sibling| *sibling < hidden);
        before.flat_map(|sibling| page.subtree(sibling).take(6)).filter(usable).last()
    };
    declared.or_else(beside).or_else(|| page.upward(hidden).skip(1).take(2).find(usable))
}

/// Closed menus in the page's frame, then links to the pages that usually list the rest.
pub(super) fn detours(page: &Page) -> Vec<Node> {
    let usable =
        |node: &Node| page.is_control(*node) && page.visible(*node) && !page[*node].covered && !page.is_disabled(*node);
    let in_frame = |node: Node| {
        crate::find::identity::in_area(page, node, Area::Header)
            || page.area_of(node, Area::Sidebar).is_some()
            || page.enclosing(node, Role::Navigation).is_some()
    };
    // A menu whose items are already in the page has been searched.
    let drawn_on_demand = |node: Node| {
        page.parent(node).is_none_or(|parent| {
            !page.subtree(parent).any(|inner| !page.visible(inner) && page[inner].role.is_pressable())
        })
    };
    let menus = page.nodes().filter(usable).filter(|node| {
        opens_menu(page, *node)
            && page[*node].role != Role::Tab
            && page[*node].expanded != Some(true)
            && in_frame(*node)
            && drawn_on_demand(*node)
    });
    let hubs = HUBS.iter().flat_map(|hub| {
        page.nodes().filter(usable).filter(move |node| {
            !page[*node].href.is_empty() && page[*node].href != page.snapshot.url && page.means(*node, &[hub])
        })
    });
    menus.chain(hubs).collect()
}
