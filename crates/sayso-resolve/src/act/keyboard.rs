//! Keys, and the browser's tabs.

use super::control::{activate, plain};
use crate::find::{Found, Query, Want};
use crate::task::{Context, Plan};
use sayso_page::{Action, Stop};
use sayso_step::{Phrase, Ref, Tab};
use sayso_view::pick;

/// With no cursor in a field, "press Enter" is for a button of that name if there is one.
pub fn press(cx: Context, keys: &Phrase, target: Option<&Ref>, times: usize) -> Plan {
    let page = cx.page;
    let is_typing = page.nodes().any(|node| page[node].focused && page[node].role.is_field());
    if target.is_none()
        && !is_typing
        && let Ok(button) = cx.find_where(Query::new(&plain(&keys.text).into(), Want::Command), Found::is_whole)
    {
        return Ok(vec![activate(cx, &button)?; times]);
    }
    let found = target.map(|own| cx.require(own, Want::Click, &format!("press {} in", keys.text))).transpose()?;
    Ok(vec![Action::Press { target: found.map(|found| found.target(page)), keys: keys.text.clone() }.into(); times])
}

pub fn switch_tab(cx: Context, to: Tab) -> Plan {
    let snapshot = cx.page.snapshot;
    let all: Vec<usize> = (0..snapshot.tabs.len()).collect();
    let index = match to {
        // The tab that was opened may have closed itself.
        Tab::Nth(1) if cx.history.before.tabs > 1 => Some(0),
        _ if all.len() < 2 => None,
        Tab::Nth(nth) => pick(&all, nth).copied(),
        Tab::Other => (all.len() == 2).then(|| 1 - snapshot.tab.min(1)),
    };
    let index = index
        .ok_or_else(|| Stop::absent(format!("the browser has no such tab; it has {}", all.len())).failed_if(true))?;
    Ok(vec![Action::SwitchTab { index }.into()])
}
