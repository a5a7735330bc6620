//! Claims about a control's state.

use super::check::check;
use super::count::controls_like;
use super::subject::{absent, field, holder};
use crate::act::options;
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Area, Bound, Countable, Scope, State, Stop, Test};
use sayso_step::{Claim, Description, Kind, Phrase, Predicate, Quantity, Ref};

pub fn state(cx: Context, claim: &Claim, own: &Description, state: State) -> Plan {
    let (page, thing) = (cx.page, Ref::from(own.clone()));
    if own.kind == Some(Kind::Area(Area::Dialog)) && state == State::Expanded {
        return Ok(check(claim, Test::Shown { place: holder(cx, own)? }, true));
    }
    if let Some(Quantity::Count(bound, number)) = own.quantity {
        let mut control = controls_like(cx, own)?;
        let any = Task::check(Test::Control { control: control.clone() }, false);
        control.scope.push(if claim.negated { Scope::Not(Box::new(Scope::Is(state))) } else { Scope::Is(state) });
        return Ok(vec![
            any,
            Task::check(Test::Count { of: Countable::Controls(control), bound, number: number.to_string() }, false),
        ]);
    }
    if state == State::Broken {
        let control = controls_like(cx, own)?;
        let broken =
            sayso_page::Controls { scope: [&control.scope[..], &[Scope::Is(state)]].concat(), ..control.clone() };
        let is_there = claim.negated.then(|| Task::check(Test::Control { control }, false));
        return Ok(is_there.into_iter().chain(check(claim, Test::Control { control: broken }, true)).collect());
    }
    if let Some(Quantity::All { of }) = own.quantity {
        let control = controls_like(cx, own)?;
        let contrary = if claim.negated { Scope::Is(state) } else { Scope::Not(Box::new(Scope::Is(state))) };
        let others =
            sayso_page::Controls { scope: [control.scope.clone(), vec![contrary]].concat(), ..control.clone() };
        let (bound, number) = of.map_or((Bound::AtLeast, 1), |number| (Bound::Exactly, number));
        return Ok(vec![
            Task::check(Test::Count { of: Countable::Controls(control), bound, number: number.to_string() }, false),
            Task::check(Test::Control { control: others }, true),
        ]);
    }
    // "Bob is active" is about a cell, though Bob's row has a box and his name is a link.
    let is_selected = claim.predicate == Predicate::Selected;
    let can_be = |found: &Found| {
        let (element, is_said) = (
            &page[found.node],
            own.kind.is_some_and(Kind::is_control) || own.selector.is_some() || own.element.is_some(),
        );
        let is_key = page.data_row_of(found.node).is_some() && !element.role.is_input() && !is_said;
        !is_key
            && page.is_control(found.node)
            && match state {
                State::Checked if is_selected => found.name.is_some() || is_said,
                State::Checked => element.checked.is_some() || is_said,
                State::Expanded => element.expanded.is_some(),
                State::Enabled | State::Focused | State::Visible => true,
                _ => element.role.is_input(),
            }
    };
    let wants = if state == State::Checked { [Want::Tick, Want::Click] } else { [Want::Command, Want::Value] };
    let wants = if own.kind.is_some_and(Kind::is_field) { [Want::Value, Want::Click] } else { wants };
    let found = cx.find_where(Query::new(&thing, wants[0]), can_be).or_else(|miss| match miss {
        Miss::Absent => cx.find_where(Query::new(&thing, wants[1]), can_be),
        other => Err(other),
    });
    let found = match found {
        Ok(found) => found,
        Err(Miss::Covered(found)) => *found,
        Err(Miss::Absent) if is_selected && let Some(plan) = chosen_option(cx, claim, own) => return plan,
        Err(miss) => {
            return Err(Stop {
                suggestions: Vec::new(),
                ..cx.stop(Query::new(&thing, Want::Point), miss, &|words| words.into())
            });
        }
    };
    Ok(check(claim, Test::State { target: found.target(page), state }, true))
}

/// "Portugal is selected", of the one dropdown that offers it.
fn chosen_option(cx: Context, claim: &Claim, own: &Description) -> Option<Plan> {
    let (page, name) = (cx.page, own.name.as_ref().filter(|_| own.is_bare() && own.noun.is_none())?);
    let selects = page.nodes().filter(|node| page[*node].tag == "select" && page.reachable(*node));
    let mut offering = selects.filter_map(|node| Some((node, options(page, node, name).ok()?.pop()?)));
    let (select, value) = offering.next().filter(|_| offering.next().is_none())?;
    Some(Ok(check(claim, Test::Value { target: page.target(select), value, whole: true }, true)))
}

pub fn offers(cx: Context, claim: &Claim, own: &Description, option: &Phrase) -> Plan {
    let found = Some(field(cx, own)?)
        .filter(|found| !cx.page[found.node].choices.is_empty())
        .ok_or_else(|| absent(own).failed_if(false))?;
    Ok(check(claim, Test::Offers { target: found.target(cx.page), option: option.text.clone() }, !option.is_plain()))
}
