//! Giving a value to a control of any kind.

use super::control::enabled;
use super::dates::{day, range};
use super::notation::{is_picker, typed_form};
use super::picker::{open_and_pick, pick_several};
use super::select::options;
use crate::find::Found;
use crate::task::{Context, MadeUp, Plan, Task};
use sayso_page::{Action, Choice, Role, Stop, Test};
use sayso_step::{Description, Invented, Manner, Phrase, Value};
use sayso_view::quantity::{self, DateError};
use sayso_view::{Node, Recipe, View, WordList, days_from_today};

pub fn assign(cx: Context, found: &Found, value: &Value, manner: Manner) -> Plan {
    let (page, element) = (cx.page, &cx.page[found.node]);
    let value = match value {
        Value::Given(value) if let Some(each) = listed(value).filter(|_| takes_several(page, found.node, manner)) => {
            return choose_several(cx, found, &each, Some(value));
        }
        Value::Given(value) => value,
        Value::Invented(how) => return make_up(cx, found, *how),
        Value::Range { from, to } => return range(cx, found, from, to),
        Value::Several { each, together } => return choose_several(cx, found, each, together.as_ref()),
    };
    let (target, text) = (enabled(cx, found)?, value.text.clone());
    let pick_from = |opener: &Found| open_and_pick(cx, opener, Some(&Description::named(value.clone()).into()), manner);
    let is_date = quantity::date(&text, cx.decimal_comma) != Err(DateError::NoDate);
    let is_typed_in = element.tag == "input"
        && !element.readonly
        && (is_date || !element.choices.is_empty() || element.input_type == "search" || manner == Manner::Type);
    let action = match element.role {
        // A choice cannot be taken back, so leaving one empty checks that none is made.
        _ if text.is_empty() && (element.tag == "select" || element.role == Role::Combobox && !is_typed_in) => {
            return Ok(vec![Task::check(Test::Value { target, value: text, whole: true }, false)]);
        }
        _ if element.tag == "select" => match (options(page, found.node, value), face_of(page, found.node)) {
            (Err(_), Some(face)) => return pick_from(&Found::at(face)),
            (options, _) => Action::Select { options: options?, target },
        },
        Role::File => Action::Upload { target, files: vec![text] },
        _ if element.role.is_tickable() || element.checked.is_some() => {
            let said = |list| page.vocabulary.is(&text, list);
            if !said(WordList::Yes) && !said(WordList::No) && !text.is_empty() {
                return Err(Stop::absent(format!("{target} takes yes or no, not {value}")).about(&text));
            }
            Action::Tick { target, checked: said(WordList::Yes) }
        }
        _ if element.tag == "input" && !element.choices.is_empty() && manner == Manner::Choose => {
            let labels = options(page, found.node, value)?;
            let chosen = element.choices.iter().find(|choice| labels.contains(&choice.label));
            Action::Fill { target, value: chosen.map_or(text, |choice| choice.value.clone()) }
        }
        Role::Listbox => return pick_from(found),
        // The browser picks it from the calendar.
        _ if is_date
            && (element.readonly || element.tag != "input" && element.role != Role::Textbox)
            && (is_picker(page, found.node) || element.role != Role::Combobox) =>
        {
            Action::Fill { target, value: day(cx, value)? }
        }
        _ if page.is_scripted_select(found.node) && !is_typed_in || !element.role.is_field() => {
            return pick_from(found);
        }
        Role::Textbox if !is_date && element.input_type == "text" && (element.readonly || manner == Manner::Choose) => {
            return pick_from(found);
        }
        _ if element.input_type == "date"
            && let Some(days) = days_from_today(&text) =>
        {
            return Ok(vec![Task::made_up(
                Action::Fill { target, value: text },
                MadeUp::Value(Recipe::parse(&format!("today{days:+}"))),
            )]);
        }
        _ if manner == Manner::Append => Action::Type { target, value: text },
        _ => Action::Fill {
            value: typed_form(page, found.node, &text, cx.decimal_comma).map_err(|stop| stop.about(&text))?,
            target,
        },
    };
    Ok(vec![action.into()])
}

/// "Hotel and Taxi", unquoted, may be two options.
fn listed(value: &Phrase) -> Option<Vec<Phrase>> {
    let parts = value.text.split(" and ").flat_map(|own| own.split(", "));
    let each: Vec<Phrase> = parts.map(|text| Phrase { text: text.into(), ..value.clone() }).collect();
    (value.text.contains(" and ") && !value.is_quoted()).then_some(each)
}

fn takes_several(page: &View, field: Node, manner: Manner) -> bool {
    page[field].multiple && page[field].role != Role::File || page.is_scripted_select(field) && manner == Manner::Choose
}

fn choose_several(cx: Context, found: &Found, each: &[Phrase], together: Option<&Phrase>) -> Plan {
    let (page, target) = (cx.page, enabled(cx, found)?);
    if page[found.node].tag != "select" {
        return pick_several(cx, found, each, together);
    }
    let labels = match together.and_then(|own| options(page, found.node, own).ok()) {
        Some(labels) => labels,
        None if !page[found.node].multiple => return Err(Stop::absent(format!("{target} takes only one option"))),
        None => each.iter().map(|own| options(page, found.node, own)).collect::<Result<Vec<_>, _>>()?.concat(),
    };
    Ok(vec![Action::Select { target, options: labels }.into()])
}

/// The scripted list that is drawn in the place of a select, and may fetch options that the select lacks.
fn face_of(page: &View, select: Node) -> Option<Node> {
    let is_shrunk = page[select].rect.2 <= 2 || page[select].rect.3 <= 2 || !page.visible(select);
    let next =
        page.children(page.parent(select)?).find(|sibling| *sibling > select && page[*sibling].role != Role::Text);
    page.subtree(next.filter(|_| is_shrunk)?).find(|node| page.is_scripted_select(*node) && page.visible(*node))
}

fn make_up(cx: Context, found: &Found, how: Invented) -> Plan {
    let (page, element) = (cx.page, &cx.page[found.node]);
    if (element.disabled || element.readonly) && !element.value.is_empty() {
        return Ok(vec![Task::check(
            Test::Value { target: found.target(page), value: String::new(), whole: true },
            true,
        )]);
    }
    let target = enabled(cx, found)?;
    let prefix = match how {
        Invented::Valid => "",
        Invented::Wrong => "other-",
        Invented::Malformed => "invalid-",
    };
    let (action, how) = match element.role {
        _ if element.tag == "select" => {
            let is_real = |choice: &&Choice| !choice.disabled && !choice.value.is_empty() && !choice.label.is_empty();
            let choice = element.choices.iter().filter(is_real).min_by_key(|choice| choice.selected);
            let choice = choice.ok_or_else(|| Stop::failed(format!("{target} offers nothing")))?;
            (Action::Select { target, options: vec![choice.label.clone()] }, MadeUp::Choice)
        }
        Role::File => {
            (Action::Upload { target, files: Vec::new() }, MadeUp::Value(Recipe::for_upload(page, found.node)))
        }
        role if role.is_tickable() => (Action::Tick { target, checked: true }, MadeUp::Choice),
        _ if page.is_scripted_select(found.node) => return open_and_pick(cx, found, None, Manner::Choose),
        _ => {
            (Action::Fill { target, value: String::new() }, MadeUp::Value(Recipe::for_field(page, found.node, prefix)))
        }
    };
    Ok(vec![Task::made_up(action, how)])
}
