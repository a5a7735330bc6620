//! Choosing an option whose dropdown is not named as a field: from an open list, a menu, or what is on show.

use super::control::{activate, enabled};
use super::picker::through_named_menu;
use super::select::options;
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Action, Area, Role, Stop, Test};
use sayso_step::{Description, Kind, Ref};
use sayso_view::Node;

/// "From the list" says nothing more where one is open.
fn without_list(own: Description) -> Description {
    let is_list = |place: &Description| {
        place.name.is_none()
            && place.noun.is_none()
            && matches!(place.kind, Some(Kind::List | Kind::Dropdown | Kind::Area(Area::Menu)))
    };
    let within = own.within.iter().filter(|own| !is_list(&own.place)).cloned().collect();
    Description { within, kind: own.kind.filter(|kind| *kind != Kind::List), ..own }
}

pub fn choose(cx: Context, option: &Ref) -> Plan {
    let page = cx.page;
    let tick = |found: &Found| Ok(vec![Action::Tick { target: enabled(cx, found)?, checked: true }.into()]);
    let (query, bare) = (Query::new(option, Want::Click), option.map(without_list));
    let is_offered = |found: &Found| {
        found.name.is_some() && cx.history.in_fresh_layer(page, found.node) && !page[found.node].role.is_field()
    };
    let is_radio = |found: &Found| page[found.node].role == Role::Radio && found.is_whole();
    let on_show = cx
        .find_where(Query::new(&bare, Want::Click), is_offered)
        .or_else(|_| cx.find_where(query, is_radio))
        .or_else(|_| cx.find_where(query, |found| !page[found.node].role.is_field() && page.is_control(found.node)));
    match &on_show {
        Ok(found) if page[found.node].role.is_tickable() => return tick(found),
        Ok(found) if is_offered(found) => return Ok(vec![activate(cx, found)?]),
        _ => {}
    }
    // To select a row is to tick its box, not to follow its link.
    let row_box = cx.find(Query::new(option, Want::Tick)).ok();
    if let Some(found) = row_box.as_ref().filter(|found| {
        on_show.as_ref().map_or(true, |own| page.data_row_of(own.node).is_some_and(|row| page.holds(row, found.node)))
    }) {
        return tick(found);
    }
    if let Some(plan) =
        in_native_select(cx, &bare, on_show.as_ref().is_ok_and(Found::is_whole)).or_else(|| already_picked(cx, &bare))
    {
        return plan;
    }
    match on_show {
        Ok(found) => Ok(vec![activate(cx, &found)?]),
        Err(Miss::Absent) if let Some(plan) = through_named_menu(cx, option) => plan,
        Err(miss) => Err(cx.stop(query, miss, &|words| format!("choose {words}"))),
    }
}

/// Typing earlier in the step may have picked the option.
fn already_picked(cx: Context, option: &Ref) -> Option<Plan> {
    let (page, name) = (cx.page, option.0.iter().find(|own| own.is_bare() && own.noun.is_none())?.name.as_ref()?);
    let shows_it = |node: &Node| {
        page.is_scripted_select(*node) && page[*node].expanded != Some(true) && page.shown_value(*node) == name.text
    };
    let select = page.nodes().find(shows_it).filter(|_| !cx.history.this_step().is_empty())?;
    Some(Ok(vec![Task::check(
        Test::Value { target: page.target(select), value: name.text.clone(), whole: true },
        false,
    )]))
}

/// In the select that has just been clicked, or else in the only one that offers it.
fn in_native_select(cx: Context, option: &Ref, has_rival: bool) -> Option<Plan> {
    let page = cx.page;
    let names =
        || option.0.iter().filter(|own| own.is_bare() && own.noun.is_none()).filter_map(|own| own.name.as_ref());
    let selects = page.nodes().filter(|node| page[*node].tag == "select" && page.is_open_to_use(*node));
    let mut offering: Vec<(Node, Vec<String>)> =
        selects.filter_map(|node| Some((node, names().find_map(|name| options(page, node, name).ok())?))).collect();
    let clicked = cx.history.last_on(page).filter(|last| offering.iter().any(|(node, _)| node == last));
    offering.retain(|(node, _)| clicked.map_or(!has_rival, |clicked| clicked == *node));
    Some(match &offering[..] {
        [] => return None,
        [(node, options)] => enabled(cx, &Found::at(*node))
            .map(|target| vec![Action::Select { target, options: options.clone() }.into()]),
        several => Err(Stop::tie(format!("{} dropdowns offer {option}", several.len()))
            .help("say which: choose \"…\" from \"its label\"")),
    })
}
