//! Days that are picked from a calendar, and ranges of them.

use super::control::enabled;
use super::notation::{is_picker, typed_form};
use crate::find::Found;
use crate::task::{Context, Plan};
use sayso_page::{Action, Role, Stop};
use sayso_step::Phrase;
use sayso_view::Node;
use sayso_view::quantity::{self, DateError};

/// In ISO form.
pub fn day(cx: Context, value: &Phrase) -> Result<String, Stop> {
    let text = &value.text;
    quantity::date(text, cx.decimal_comma).map(|date| date.to_string()).map_err(|error| {
        let why = if error == DateError::DayOrMonth { "either number could be the month" } else { "there is no date" };
        Stop::unread(format!("in {text}, {why}")).help("write the date as 2031-04-05 or as 5 April 2031").about(text)
    })
}

/// Into one calendar, or into the field and the one beside it.
pub fn range(cx: Context, found: &Found, from: &Phrase, to: &Phrase) -> Plan {
    let (page, element, target) = (cx.page, &cx.page[found.node], enabled(cx, found)?);
    let pairs = page.upward(found.node).take(4).map(|outer| page.fields_in(outer).collect::<Vec<_>>());
    let pair = pairs.into_iter().find(|own| own.len() > 1).filter(|own| own.len() == 2 && own[0] == found.node);
    let end =
        pair.map(|own| own[1]).filter(|end| page[*end].label.is_empty() && page[*end].input_type == element.input_type);
    let says_range =
        page.upward(found.node).take(4).any(|outer| page.markup(outer).iter().any(|word| word.contains("range")));
    let is_typed_in = element.role == Role::Textbox && !element.readonly;
    let has_calendar = element.input_type != "date" && (!is_typed_in || is_picker(page, found.node));
    let fill = |node: Node, value: &Phrase| {
        let value = typed_form(page, node, &value.text, cx.decimal_comma)?;
        Ok(Action::Fill { target: enabled(cx, &Found::at(node))?, value }.into())
    };
    // A field that holds one day is told to go from that day to another.
    let holds_one_day =
        end.is_none() && !says_range && quantity::date(&page.shown_value(found.node), false) != Err(DateError::NoDate);
    match end {
        _ if has_calendar && !holds_one_day && (says_range || end.is_none()) => {
            Ok(vec![Action::Fill { target, value: format!("{}/{}", day(cx, from)?, day(cx, to)?) }.into()])
        }
        Some(end) => [fill(found.node, from), fill(end, to)].into_iter().collect(),
        None => Err(Stop::absent(format!("{target} takes no range of days"))),
    }
}
