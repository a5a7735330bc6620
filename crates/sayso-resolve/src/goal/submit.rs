//! Submitting a form, with values if the step gives any.

use crate::act::{activate, field_for, fill};
use crate::find::{Found, Query, Want, scopes_of};
use crate::task::{Context, Plan, Task, first_that_exists};
use sayso_page::{Action, Area, Role, Stop};
use sayso_step::{Act, Clause, Description, Goal, Input, Manner, Ref};
use sayso_view::Node;

/// The forms that have fields, searches and the page's header aside.
pub fn forms(cx: Context) -> Vec<Node> {
    let page = cx.page;
    let is_content = |field: &Node| {
        page[*field].role.is_input()
            && page.is_open_to_use(*field)
            && !page.is_search_box(*field)
            && page.area_of(*field, Area::Header).is_none()
    };
    let mut forms: Vec<Node> =
        page.nodes().filter(is_content).filter_map(|field| page.form_of(field).or(page.parent(field))).collect();
    forms.sort_unstable();
    forms.dedup();
    forms
}

pub fn form_being_filled(cx: Context) -> Option<Node> {
    cx.history.field_on(cx.page).and_then(|field| cx.page.form_of(field))
}

/// By its button, or by Enter if it has no button at all.
pub fn send_form(cx: Context, form: Option<Node>) -> Plan {
    let page = cx.page;
    let field = cx
        .history
        .field_on(page)
        .filter(|field| form.is_none_or(|form| page.form_of(*field).is_none_or(|own| own == form)));
    let is_button = |node: Node| {
        page[node].role == Role::Button
            && page.visible(node)
            && page.data_row_of(node) == field.and_then(|field| page.data_row_of(field))
    };
    let has_buttons =
        form.filter(|form| page[*form].role == Role::Form).is_some_and(|form| page.subtree(form).any(is_button));
    match (form.and_then(|form| page.submit_button(form, field.unwrap_or(form))), field) {
        (Some(button), _) => Ok(vec![activate(cx, &Found::at(button))?]),
        (None, Some(field)) if !has_buttons && page[field].tag == "input" => {
            Ok(vec![Action::Press { target: Some(page.target(field)), keys: "Enter".into() }.into()])
        }
        _ => Err(Stop::tie("it is not plain which button submits the form").help("name it: click \"Save\"")),
    }
}

/// Sends the form that is being filled.
pub fn send() -> Task {
    Task::later(|cx| send_form(cx, form_being_filled(cx)))
}

/// Whether the tester's next words go on with the form, or send it themselves.
pub fn goes_on(cx: Context) -> bool {
    let (page, form) = (cx.page, form_being_filled(cx));
    let is_in_form = |node: Node| form.is_some() && page[node].role != Role::Link && page.form_of(node) == form;
    cx.next.iter().flat_map(|next| next.leaves()).any(|own| match own {
        Clause::Reach(Goal::Submit { inputs, .. }) => inputs.is_empty(),
        Clause::Do(Act::Press { keys, .. }) => keys.text == "Enter",
        Clause::Do(Act::Fill { inputs, manner }) => {
            inputs.first().and_then(|own| field_for(cx, own, *manner, None).ok()?.0.node()).is_some_and(is_in_form)
        }
        Clause::Do(Act::Click { target, .. } | Act::Tick { target, .. } | Act::Choose { option: target })
        | Clause::Reach(Goal::Other { control: target, .. }) => {
            cx.find(Query::new(target, Want::Click)).is_ok_and(|found| is_in_form(found.node))
        }
        _ => false,
    })
}

/// Repeats each password or address just typed in its empty "confirm" twin.
pub fn fill_twins() -> Task {
    Task::later(|cx| {
        let page = cx.page;
        let fields: Vec<Node> = form_being_filled(cx).into_iter().flat_map(|form| page.fields_in(form)).collect();
        let twins = fields.windows(2).filter(|pair| {
            let (first, twin) = (&page[pair[0]], &page[pair[1]]);
            let confirms = page.names(pair[1]).iter().any(|name| name.wording.has("confirm"));
            confirms
                && first.input_type == twin.input_type
                && twin.value.is_empty()
                && !first.value.is_empty()
                && cx.history.values.contains(&first.value)
        });
        Ok(twins
            .map(|pair| Action::Fill { target: page.target(pair[1]), value: page[pair[0]].value.clone() }.into())
            .collect())
    })
}

/// The form that a description means. With nothing to tell which, it is the one being filled, or the only one.
fn named_form(cx: Context, own: &Description) -> Result<Option<Node>, Stop> {
    let (page, ways) = (cx.page, scopes_of(cx, own)?);
    let is_it = |form: &Node| {
        let inner = page.submit_button(*form, *form).or(page.fields_in(*form).next()).unwrap_or(*form);
        ways.iter().any(|way| page.is_within(inner, way))
            && own.noun.as_ref().is_none_or(|noun| page.uses_noun(&noun.text, Some(inner)))
    };
    let all: Vec<Node> = form_being_filled(cx)
        .filter(is_it)
        .map_or_else(|| forms(cx).into_iter().filter(is_it).collect(), |form| vec![form]);
    match all[..] {
        [only] => Ok(Some(only)),
        [] if own.is_bare() && own.noun.is_none() && cx.history.field_on(page).is_some() => Ok(None),
        [] => Err(Stop::absent(format!("the page has nothing that is {own}"))),
        _ => Err(Stop::tie(format!("the page has {} forms", all.len())).help("name the button: click \"Save\"")),
    }
}

pub fn submit(cx: Context, form: &Ref, inputs: &[Input]) -> Plan {
    let is_named = form.0.iter().any(|own| !own.is_bare() || own.noun.is_some());
    let found = (is_named || inputs.is_empty())
        .then(|| first_that_exists(form.0.iter().map(|own| named_form(cx, own))))
        .transpose()?
        .flatten();
    if inputs.is_empty() {
        return send_form(cx, found);
    }
    Ok([fill(cx, inputs, Manner::Set, found.map(|form| cx.page[form].handle))?, vec![fill_twins(), send()]].concat())
}
