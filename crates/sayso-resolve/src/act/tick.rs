//! Checkboxes, switches and radio buttons.

use super::control::{activate, enabled};
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Action, Stop};
use sayso_step::{Description, Quantity, Ref, Relation};

pub fn tick(cx: Context, target: &Ref, checked: Option<bool>) -> Plan {
    let (page, verb) = (cx.page, if checked == Some(false) { "untick" } else { "tick" });
    let set = |found: &Found| -> Result<Task, Stop> {
        Ok(Action::Tick { target: enabled(cx, found)?, checked: checked.unwrap_or(!page.is_checked(found.node)) }
            .into())
    };
    let query = Query::new(target, Want::Tick);
    let is_one = |own: &&Description| !matches!(own.quantity, Some(Quantity::All { .. }));
    let miss = match cx.find(Query::new(&Ref(target.0.iter().filter(is_one).cloned().collect()), Want::Tick)) {
        Ok(found) => return Ok(vec![set(&found)?]),
        Err(miss) => miss,
    };
    if let Some(all) = target.0.iter().filter(|own| !is_one(own)).find_map(|own| all_of(cx, own)) {
        return all.iter().map(set).collect();
    }
    // An item of an open list is ticked by a click, and shows its state only by its looks.
    let in_list = cx.find_where(Query::new(target, Want::Command), |found| {
        found.is_whole() && cx.history.in_fresh_layer(page, found.node)
    });
    match in_list {
        Ok(item) if matches!(miss, Miss::Absent) && checked != Some(page.is_checked(item.node)) => {
            Ok(vec![activate(cx, &item)?])
        }
        _ => Err(cx.stop(query, miss, &|words| format!("{verb} {words}"))),
    }
}

/// Each box that the description fits, but for its exceptions, which must exist.
fn all_of(cx: Context, own: &Description) -> Option<Vec<Found>> {
    let (exceptions, within): (Vec<_>, Vec<_>) =
        own.within.iter().cloned().partition(|own| own.relation == Relation::Except);
    let excepted =
        exceptions.into_iter().map(|own| Some(cx.find(Query::new(&own.place.into(), Want::Tick)).ok()?.node));
    let excepted: Vec<usize> = excepted.collect::<Option<_>>()?;
    let all = Ref::from(Description { within, ..own.clone() });
    let found = cx.find_all(Query::new(&all, Want::Tick), |found| !excepted.contains(&found.node)).ok()?;
    Some(found).filter(|found| {
        own.quantity == Some(Quantity::All { of: None })
            || own.quantity == Some(Quantity::All { of: Some(found.len()) })
    })
}
