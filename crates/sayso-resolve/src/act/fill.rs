//! Finding the field for each value. The page's labels say where a field's name ends and its value begins.

use super::assign::assign;
use super::control::activate;
use super::group::{assign_group, group, stars};
use super::select::options;
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Cause, Handle, Role, Stop};
use sayso_scenario::quoted;
use sayso_step::{Assignment, Description, Input, Kind, Manner, Proviso, Quantity, Ref, Relation, Value};
use sayso_view::{Node, WordList};

/// What takes one value.
#[expect(clippy::large_enum_variant, reason = "most slots are the large one, a field")]
pub enum Slot {
    Field(Found),
    /// Each takes the same value: "both fields".
    Each(Vec<Found>),
    /// Radio buttons, checkboxes, stars or the parts of a date under one caption.
    Group(Vec<Node>),
}

impl Slot {
    pub fn node(&self) -> Option<Node> {
        match self {
            Self::Field(found) => Some(found.node),
            Self::Each(all) => all.first().map(|found| found.node),
            Self::Group(nodes) => nodes.first().copied(),
        }
    }
}

/// Each input looks for its field anew, since one value may bring up the next field. `form` holds them all.
pub fn fill(cx: Context, inputs: &[Input], manner: Manner, form: Option<Handle>) -> Plan {
    let Some((first, rest)) = inputs.split_first() else { return Ok(Vec::new()) };
    let found = field_for(cx, first, manner, form.and_then(|form| cx.page.node(form)));
    if let Some(button) = segment(cx, first)
        .filter(|_| found.as_ref().is_err_and(Stop::is_absent) && rest.is_empty() && manner != Manner::Type)
    {
        return Ok(vec![activate(cx, &button)?]);
    }
    let (slot, own) = found.or_else(|stop| {
        let only = only_form_with(cx, inputs, manner).filter(|_| stop.cause == Cause::Tie && form.is_none());
        only.map_or(Err(stop), |form| field_for(cx, first, manner, Some(form)))
    })?;
    let mut tasks = match slot {
        Slot::Field(found) => assign(cx, &found, &own.value, manner)?,
        Slot::Each(all) => {
            all.iter().map(|found| assign(cx, found, &own.value, manner)).collect::<Result<Vec<_>, _>>()?.concat()
        }
        Slot::Group(nodes) => assign_group(cx, &nodes, &own.value)?,
    };
    // Where a table may run either way, its first pair has shown which.
    let way = first
        .0
        .iter()
        .position(|other| other == own)
        .filter(|_| matches!(own.only_if, Some(Proviso::Field(_))) && first.0.len() == 2);
    let that_way = |input: &Input| {
        way.and_then(|way| input.0.get(way).filter(|_| input.0.len() == 2))
            .map_or(input.clone(), |own| Input(vec![own.clone()]))
    };
    let rest: Vec<Input> = rest.iter().map(that_way).collect();
    tasks.extend((!rest.is_empty()).then(|| Task::later(move |cx| fill(cx, &rest, manner, form))));
    Ok(tasks)
}

/// The one of a few buttons or links after a caption that is the value: "Size: S M L".
fn segment(cx: Context, input: &Input) -> Option<Found> {
    let page = cx.page;
    let is_one_of_several = |found: &Found| {
        let is_like = |other: Node| {
            other != found.node
                && page[other].role == page[found.node].role
                && page[other].rect.1.abs_diff(page[found.node].rect.1) < 5
        };
        let is_harmless = found.name.iter().all(|(name, _)| !page.vocabulary.mentions(&name.text, WordList::Commits));
        found.is_whole() && is_harmless && page.upward(found.node).take(3).any(|outer| page.subtree(outer).any(is_like))
    };
    input.0.iter().filter(|own| own.only_if.is_none()).find_map(|own| {
        let Value::Given(value) = &own.value else { return None };
        let captions = own.field.0.iter().filter(|own| own.name.is_some() && own.noun.is_none() && own.is_bare());
        let captions = Ref(captions.map(|own| Description { kind: Some(Kind::Section), ..own.clone() }).collect());
        let button = Ref::from(Description::named(value.clone())).related(&Relation::In, &captions);
        cx.find_where(Query::new(&button, Want::Command), is_one_of_several).ok()
    })
}

fn only_form_with(cx: Context, inputs: &[Input], manner: Manner) -> Option<Node> {
    let page = cx.page;
    let has_all = |form: &Node| inputs.iter().all(|own| field_for(cx, own, manner, Some(*form)).is_ok());
    let mut forms = page.nodes().filter(|node| inputs.len() > 1 && page[*node].role == Role::Form).filter(has_all);
    forms.next().filter(|_| forms.next().is_none())
}

/// The cut whose field is named best; of equals, the one with the longer name.
pub fn field_for<'i>(
    cx: Context,
    input: &'i Input,
    manner: Manner,
    form: Option<Node>,
) -> Result<(Slot, &'i Assignment), Stop> {
    let want = if manner == Manner::Type || manner == Manner::Append { Want::Fill } else { Want::Value };
    let words =
        |own: &Assignment| own.field.0.iter().filter_map(|own| Some(own.name.as_ref()?.text.len())).max().unwrap_or(0);
    let rank = |own: &Assignment, found: &Found| {
        // Where all the words are one field's name, none of them is a value: "email address".
        (matches!(own.value, Value::Invented(_)) && found.is_whole(), found.name.is_some(), found.score, words(own))
    };
    let (mut best, mut blocked): (Option<(_, _, _)>, _) = (None, None);
    for own in &input.0 {
        let (rank, found) = match slot_for(cx, own, want, form) {
            Ok(Slot::Field(found)) => (rank(own, &found), Ok(Slot::Field(found))),
            Ok(slot) => (
                rank(own, &Found::at(0)).max((
                    matches!(own.value, Value::Invented(_)),
                    true,
                    Found::at(0).score,
                    words(own),
                )),
                Ok(slot),
            ),
            Err(Miss::Tie(rivals)) => {
                (rivals.first().map_or((false, false, 0, 0), |first| rank(own, first)), Err(Miss::Tie(rivals)))
            }
            Err(miss @ Miss::Covered(_)) => {
                blocked = blocked.or(Some((own, miss)));
                continue;
            }
            Err(Miss::Absent) => continue,
        };
        if best.as_ref().is_none_or(|(known, ..)| rank > *known) {
            best = Some((rank, own, found));
        }
    }
    let (own, miss) = match (best, blocked, input.0.first()) {
        (Some((_, own, Ok(slot))), ..) => return Ok((slot, own)),
        (Some((_, own, Err(miss))), ..) | (None, Some((own, miss)), _) => (own, miss),
        (None, None, Some(own)) => (own, Miss::Absent),
        (None, None, None) => return Err(Stop::unread("the step gives no value")),
    };
    let step = |field: &str| match &own.value {
        Value::Given(value) if manner == Manner::Choose => format!("select {} from {field}", quoted(&value.text)),
        Value::Given(value) => format!("type {} into {field}", quoted(&value.text)),
        _ => format!("fill in {field}"),
    };
    Err(cx.stop(Query::new(&own.field, want), miss, &step))
}

/// The first box of the page's one code, where the step speaks of a code as the page does.
fn only_code(cx: Context, field: &Ref) -> Option<Node> {
    let page = cx.page;
    let is_code = |name: &sayso_step::Phrase| {
        let words = page.vocabulary.wording(&name.text);
        ["code", "otp", "pin"].iter().any(|own| words.has(own))
            && (words.len() == 1 || page.uses_noun(&name.text, None))
    };
    let mut firsts = page.nodes().filter(|node| page.is_open_to_use(*node) && !page.code_boxes(*node).is_empty());
    let is_meant =
        field.0.iter().filter(|own| own.is_bare() && own.noun.is_none()).flat_map(|own| &own.name).any(is_code);
    is_meant.then(|| firsts.next().filter(|_| firsts.next().is_none())).flatten()
}

fn slot_for(cx: Context, own: &Assignment, want: Want, form: Option<Node>) -> Result<Slot, Miss> {
    let page = cx.page;
    let given = if let Value::Given(value) = &own.value { Some(value) } else { None };
    let offers = |node: Node| given.is_some_and(|value| options(page, node, value).is_ok());
    let is_in_form = |node: Node| form.is_none_or(|form| page.holds(form, node) || page[node].form == Some(form));
    let may_take = |found: &Found| {
        let element = &page[found.node];
        let is_yes_or_no = given.is_none_or(|value| {
            value.text.is_empty()
                || [WordList::Yes, WordList::No].iter().any(|list| page.vocabulary.is(&value.text, *list))
        });
        // Made-up values go only to a field that is named, and not just described.
        let is_named = !matches!(own.value, Value::Invented(_))
            || found.name.is_some() && (found.is_whole() || own.field.0.iter().any(|own| own.noun.is_none()));
        is_in_form(found.node)
            && is_named
            && (!element.role.is_tickable() || is_yes_or_no)
            && match &own.only_if {
                None => true,
                Some(Proviso::Offered) => {
                    offers(found.node)
                        || page.is_scripted_select(found.node)
                            && found.is_whole()
                            && given.is_some_and(|own| !own.is_plain())
                }
                Some(Proviso::Empty) => element.role == Role::Textbox && element.value.is_empty(),
                Some(Proviso::Field(other)) => !matches!(cx.find(Query::new(other, Want::Value)), Err(Miss::Absent)),
            }
    };
    let (several, single): (Vec<Description>, Vec<Description>) =
        own.field.0.iter().cloned().partition(|own| matches!(own.quantity, Some(Quantity::All { .. })));
    let single = Ref(single);
    let found = cx.find_where(Query::new(&single, want), may_take).or_else(|miss| match miss {
        Miss::Absent if want == Want::Fill => {
            cx.find_where(Query::new(&single, Want::Value), |found| may_take(found) && found.is_whole())
        }
        // The first of a code's boxes takes all of it, and the first of a pair a range.
        Miss::Tie(rivals)
            if rivals.first().is_some_and(|first| {
                let is_pair = rivals.len() == 2 && matches!(own.value, Value::Range { .. });
                is_pair || rivals.iter().all(|other| page.code_boxes(first.node).contains(&other.node))
            }) =>
        {
            Ok(rivals[0].clone())
        }
        // Of a row's fields, the value says which is meant.
        Miss::Tie(rivals)
            if rivals.iter().all(|found| {
                page.parent(found.node).and_then(|own| page.parent(own))
                    == page.parent(rivals[0].node).and_then(|own| page.parent(own))
            }) =>
        {
            let mut taking = rivals.iter().filter(|found| page[found.node].tag != "select" || offers(found.node));
            let only = taking.next().filter(|_| taking.next().is_none()).cloned();
            only.ok_or(Miss::Tie(rivals))
        }
        other => Err(other),
    });
    let as_group = || {
        single
            .0
            .iter()
            .find_map(|field| group(cx, field).or_else(|| stars(cx, field)))
            .filter(|nodes| is_in_form(nodes[0]))
    };
    let each = several.into_iter().find_map(|own| {
        let all = cx.find_all(Query::new(&own.clone().into(), want), may_take).ok()?;
        Some(all)
            .filter(|all| matches!(own.quantity, Some(Quantity::All { of }) if of.is_none_or(|of| of == all.len())))
    });
    match found {
        Ok(found)
            if found.is_whole()
                && found.name.as_ref().is_some_and(|(name, _)| name.source < sayso_page::NameSource::Caption) =>
        {
            Ok(Slot::Field(found))
        }
        _ if let Some(nodes) =
            as_group().filter(|_| own.only_if.is_none() || own.only_if == Some(Proviso::Offered)) =>
        {
            Ok(Slot::Group(nodes))
        }
        Err(Miss::Absent) if let Some(first) = only_code(cx, &single).filter(|own| is_in_form(*own)) => {
            Ok(Slot::Field(Found::at(first)))
        }
        Err(Miss::Absent) if let Some(all) = each => Ok(Slot::Each(all)),
        // A menu may stand for a dropdown: "set the milestone to v1".
        Err(Miss::Absent)
            if want == Want::Value && !matches!(own.value, Value::Invented(_)) && own.only_if.is_none() =>
        {
            cx.find_where(Query::new(&single, Want::Command), |found| {
                found.is_whole() && page[found.node].has_popup && is_in_form(found.node)
            })
            .map(Slot::Field)
        }
        other => other.map(Slot::Field),
    }
}
