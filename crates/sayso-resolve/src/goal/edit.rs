//! Changing a record: bring up its editor, change the value, send it, and see it there.

use super::confirm::{Keys, confirm};
use super::proof::{lasting, saved};
use super::record::{in_row, own_link, own_page, row};
use super::submit::{goes_on, send};
use crate::act::{activate, assign, enabled, field_for, fill};
use crate::find::{Found, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Action, Button, Place, Role, Scope, Stop, Test};
use sayso_step::{Act, Clause, Input, Manner, Phrase, Ref, Relation, Value};
use sayso_view::Node;

pub fn edit(cx: Context, record: &Ref, input: &Input) -> Plan {
    let mut in_its_row = input.clone();
    in_its_row.0.iter_mut().for_each(|own| own.field = own.field.related(&Relation::In, record));
    if own_page(cx, record).is_none() && field_for(cx, &in_its_row, Manner::Set, None).is_ok() {
        return fill(cx, &[in_its_row], Manner::Set, None);
    }
    let opener = in_row(cx, record, &["edit"]).or_else(|| own_link(cx, record));
    if let Some(plan) = in_cell(cx, record, input).filter(|_| opener.is_none()) {
        return plan;
    }
    let start = match (own_page(cx, record), opener) {
        (Some((_, check)), _) => check,
        (None, Some(opener)) => activate(cx, &opener)?,
        (None, None) => return Err(Stop::absent(format!("the page has no way to edit {record}"))),
    };
    let input = input.clone();
    let change = move |cx: Context| {
        let value = input
            .0
            .iter()
            .find_map(|own| if let Value::Given(value) = &own.value { Some(value.text.clone()) } else { None });
        let finish = move |cx: Context| {
            Ok(if goes_on(cx) {
                Vec::new()
            } else {
                vec![send(), confirm("save", Keys::default(), vec![saved(value.clone())])]
            })
        };
        Ok([fill(cx, std::slice::from_ref(&input), Manner::Set, None)?, vec![Task::later(finish)]].concat())
    };
    Ok(vec![start, Task::later(change)])
}

/// A grid's cell turns into a field at a double click, and takes its value at Enter.
fn in_cell(cx: Context, record: &Ref, input: &Input) -> Option<Plan> {
    let (page, (row, scopes)) = (cx.page, row(cx, record)?);
    let (cell, column, value) = input.0.iter().find_map(|own| {
        let Value::Given(value) = &own.value else { return None };
        let names = |header: &Node| {
            let mut names = own.field.0.iter().filter(|own| own.is_bare()).flat_map(|own| &own.name);
            names.any(|name| page.vocabulary.means_the_same(&name.text, &page.content(*header)))
        };
        page.cells(row)
            .find_map(|cell| Some((cell, page.content(page.column_header(cell).filter(names)?), value.clone())))
    })?;
    let place = Place::Labelled { label: column.clone(), item: scopes.first().cloned() };
    let target = page.target_as(cell, None, [scopes, vec![Scope::Column(column)]].concat(), None);
    let fill = move |cx: Context| {
        let page = cx.page;
        let is_editor =
            |node: &Node| page[*node].role.is_field() && page.visible(*node) && cx.history.is_fresh(page, *node);
        let field = page.nodes().find(is_editor).ok_or_else(|| Stop::absent("the cell does not turn into a field"))?;
        let is_ended_next =
            cx.next.is_some_and(|next| next.leaves().iter().any(|own| matches!(own, Clause::Do(Act::Press { .. }))));
        let shows_it = lasting(Test::Text { text: value.text.clone(), place: place.clone(), whole: true }, false);
        let end = Task::later(move |cx| {
            let is_open = cx.page.nodes().any(|own| cx.page[own].focused && cx.page[own].role.is_field());
            Ok(is_open.then(|| Task::press("Enter")).into_iter().chain([shows_it.clone()]).collect())
        });
        let typing = assign(cx, &Found::at(field), &Value::Given(value.clone()), Manner::Set)?;
        Ok(typing.into_iter().chain((!is_ended_next).then_some(end)).collect())
    };
    Some(Ok(vec![Action::Click { target, button: Button::Double }.into(), Task::later(fill)]))
}

/// Brings up the record's editor, by its button or a double click, and replaces the name there.
pub fn rename(cx: Context, record: &Ref, name: &Phrase) -> Plan {
    let page = cx.page;
    let shown = cx.require(record, Want::Point, "double-click")?;
    let old = shown.name.as_ref().map_or_else(|| page.content(shown.node), |(name, _)| name.text.clone());
    let start = match in_row(cx, record, &["rename", "edit"]) {
        Some(button) => activate(cx, &button)?,
        None if page.is_control(shown.node) && page[shown.node].role != Role::Generic => {
            return Err(Stop::absent(format!("{record} has no Rename or Edit button")));
        }
        None => Action::Click {
            target: cx
                .find(Query::new(record, Want::Point))
                .map_or_else(|_| page.target(shown.node), |own| own.target(page)),
            button: Button::Double,
        }
        .into(),
    };
    let name = name.text.clone();
    let replace = move |cx: Context| {
        let page = cx.page;
        let fields = || {
            page.nodes().filter(|node| page[*node].role == Role::Textbox && page.visible(*node) && !page[*node].covered)
        };
        let blank: Vec<Node> =
            fields().filter(|node| cx.history.is_fresh(page, *node) && page[*node].value.is_empty()).collect();
        let field = fields().find(|node| page[*node].value.trim() == old).or((blank.len() == 1).then(|| blank[0]));
        let field = field.ok_or_else(|| Stop::absent(format!("no field with the name \"{old}\" came up")))?;
        let is_in_place = page[field].form.is_none()
            && page.item_of(field).is_some_and(|row| page.submit_button(row, field).is_none());
        let fill = Action::Fill { target: enabled(cx, &Found::at(field))?, value: name.clone() };
        let gone = lasting(Test::Text { text: old.clone(), place: Place::Rows, whole: true }, true);
        let (new, send) = (name.clone(), if is_in_place { Task::press("Enter") } else { send() });
        let prove = Task::later(move |cx| match super::proof::refusal_is_expected(cx) {
            true => Ok(Vec::new()),
            false => Ok(vec![
                lasting(Test::Text { text: new.clone(), place: Place::Content, whole: true }, false),
                gone.clone(),
            ]),
        });
        Ok(vec![fill.into(), send, prove])
    };
    Ok(vec![start, Task::later(replace)])
}
