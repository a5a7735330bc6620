//! Scrolling to a thing. A long list may draw a row only once it is scrolled to.

use super::control::activate;
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Action, Rect, Scroll};
use sayso_step::{Description, Kind, Ref};
use sayso_view::View;

const MOST_SCROLLS: usize = 60;

/// What changes when the page or a part of it scrolls.
fn position(page: &View) -> (String, Rect, Option<Rect>) {
    (page.text().into(), page.snapshot.viewport, page.nodes().last().map(|node| page[node].rect))
}

/// Scrolls down until `look` has a plan, or nothing moves any more.
fn scroll_until(
    cx: Context,
    turns: usize,
    look: impl Fn(Context) -> Plan + Clone + Send + Sync + 'static,
) -> Vec<Task> {
    let before = position(cx.page);
    let again = move |cx: Context| match look(cx) {
        Err(stop) if stop.is_absent() && turns < MOST_SCROLLS && position(cx.page) != before => {
            Ok(scroll_until(cx, turns + 1, look.clone()))
        }
        plan => plan,
    };
    vec![Action::Scroll { target: None, to: Scroll::Down }.into(), Task::later(again)]
}

pub fn through_long_list(cx: Context, target: &Ref) -> Option<Plan> {
    let target = target.clone();
    let click = move |cx: Context| Ok(vec![activate(cx, &cx.require(&target, Want::Click, "click")?)?]);
    cx.page.partly_drawn_list().map(|_| Ok(scroll_until(cx, 0, click)))
}

pub fn scroll_to(cx: Context, target: &Ref) -> Plan {
    let (page, target) = (cx.page, target.clone());
    let look = move |cx: Context| -> Plan {
        let page = cx.page;
        let area = target.0.iter().find_map(|own| match own.kind {
            Some(Kind::Area(area)) if own.name.is_none() && own.noun.is_none() && own.is_bare() => {
                page.areas(area).last().copied()
            }
            _ => None,
        });
        let first_text = area.and_then(|area| page.runs_in(area).find(|run| page.subtree(run.node).len() == 1));
        let by_name = target.map(|own| Description { kind: own.kind.filter(|kind| *kind != Kind::Section), ..own });
        let query = Query::new(&by_name, Want::Point);
        let heading = || cx.find_where(query, |found| page.heading_of(found.node).is_some() && found.is_whole());
        let found = first_text.map_or_else(|| heading().or_else(|_| cx.find(query)), |run| Ok(Found::at(run.node)));
        let found = found.map_err(|miss: Miss| cx.stop(query, miss, &|words| format!("scroll to {words}")))?;
        Ok(vec![Action::ScrollTo { target: found.target(page) }.into()])
    };
    let may_load_more = page.nodes().any(|node| page[node].scrolls) || page.snapshot.height > page.snapshot.viewport.3;
    match look(cx) {
        Err(stop) if stop.is_absent() && may_load_more => Ok(scroll_until(cx, 0, look)),
        plan => plan,
    }
}
