//! What all skills do with a control that they have found.

use crate::find::Found;
use crate::task::{Context, Task};
use sayso_page::{Action, Button, Role, Stop, Target};
use sayso_step::{Description, Form, Phrase};
use sayso_view::Node;

/// The target, unless the page has switched it off.
pub fn enabled(cx: Context, found: &Found) -> Result<Target, Stop> {
    let target = found.target(cx.page);
    if cx.page.is_disabled(found.node) { Err(Stop::failed(format!("{target} is disabled"))) } else { Ok(target) }
}

/// A click; on a checkbox, one whose effect is read back.
pub fn activate(cx: Context, found: &Found) -> Result<Task, Stop> {
    let (target, element) = (enabled(cx, found)?, &cx.page[found.node]);
    Ok(match element.checked.filter(|_| element.role.is_tickable()) {
        Some(checked) => Action::Tick { target, checked: !checked || element.role == Role::Radio }.into(),
        None => Action::Click { target, button: Button::Left }.into(),
    })
}

/// Opens a menu, a tab or a fold that the step does not name. The report says so.
pub fn look_inside(cx: Context, node: Node) -> Result<Task, Stop> {
    Ok(activate(cx, &Found::at(node))?.with(|own| own.looks_inside = true))
}

/// What a skill looks for by a word of its own, such as "edit".
pub fn plain(name: &str) -> Description {
    Description::named(Phrase::new(name, Form::Plain))
}
