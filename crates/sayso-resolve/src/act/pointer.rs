//! The mouse.

use super::control::{activate, enabled};
use super::picker::through_named_menu;
use super::scroll::through_long_list;
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Action, Button, Scope, State, Stop, Test};
use sayso_step::{Act, Description, Form, Phrase, Ref, Relation};

pub fn click(cx: Context, target: &Ref, button: Button, times: usize) -> Plan {
    let (want, verb) = match button {
        Button::Left => (Want::Click, "click"),
        Button::Double => (Want::Point, "double-click"),
        Button::Right => (Want::Point, "right-click"),
    };
    let query = Query::new(target, want);
    let found = match cx.find(query) {
        Ok(found) => found,
        Err(miss) => {
            let may_be_hidden = matches!(miss, Miss::Absent) && button == Button::Left && times == 1;
            let hidden = may_be_hidden
                .then(|| through_named_menu(cx, target).or_else(|| through_long_list(cx, target)))
                .flatten();
            return hidden.unwrap_or_else(|| Err(cx.stop(query, miss, &|words| format!("{verb} {words}"))));
        }
    };
    let task = if button == Button::Left {
        activate(cx, &found)?
    } else {
        Action::Click { target: enabled(cx, &found)?, button }.into()
    };
    Ok(vec![task; times])
}

pub fn hover(cx: Context, target: &Ref) -> Plan {
    Ok(vec![Action::Hover { target: cx.require(target, Want::Point, "hover over")?.target(cx.page) }.into()])
}

pub fn unfold(cx: Context, target: &Ref, open: bool) -> Plan {
    let page = cx.page;
    let by_name =
        target.map(|own| Description { kind: own.kind.filter(|kind| *kind != sayso_step::Kind::Section), ..own });
    let folds = |found: &Found| {
        found.is_whole() && (page[found.node].expanded.is_some() || page.heading_of(found.node).is_some())
    };
    let found = cx.find_where(Query::new(&by_name, Want::Command), folds);
    let found = found.or_else(|_| cx.require(&by_name, Want::Click, if open { "expand" } else { "collapse" }))?;
    if page[found.node].expanded == Some(open) {
        return Ok(vec![Task::check(Test::State { target: found.target(page), state: State::Expanded }, !open)]);
    }
    Ok(vec![activate(cx, &found)?])
}

/// "Do the same for X": the last action again, in X's row.
pub fn repeat(cx: Context, row: &Ref) -> Plan {
    let [last] = &cx.history.last_step[..] else {
        return Err(Stop::unread("\"the same\" can repeat only a step that was one action").help("write the steps out"));
    };
    let identity = &last.target().ok_or_else(|| Stop::unread("the step before acted on no element"))?.identity;
    if let Action::Tick { checked, .. } = last {
        return Ok(vec![Act::Tick { target: row.clone(), checked: Some(*checked) }.into()]);
    }
    let by_name = Ref::from(Description::named(Phrase::new(&identity.name, Form::Quoted)));
    let thing = if identity.scope.iter().filter_map(Scope::anchor).next().is_some() {
        by_name.related(&Relation::In, row)
    } else {
        row.clone()
    };
    let query = Query::new(&thing, Want::Click);
    let found = cx.find_where(query, |found| cx.page[found.node].role == identity.role);
    let again = enabled(cx, &found.map_err(|miss| cx.stop(query, miss, &|words| format!("click {words}")))?)?;
    Ok(last.map(|_| Some(again.clone())).map(Task::from).into_iter().collect())
}
