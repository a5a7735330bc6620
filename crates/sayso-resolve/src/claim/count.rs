//! Claims about how many: a number, all, only, none.

use super::check::check;
use super::subject::{absent, field, scope_of};
use crate::find::{Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Area, Bound, ControlKind, Controls, Countable, Place, Scope, Stop, Test};
use sayso_step::{Claim, Description, Kind, Phrase, Relation};
use sayso_view::Fit;

fn counting(of: Countable, bound: Bound, number: usize) -> Test {
    Test::Count { of, bound, number: number.to_string() }
}

fn rows(of: String, scope: Vec<Scope>) -> Countable {
    if scope.is_empty() { Countable::Rows(of) } else { Countable::RowsWhere { of, scope } }
}

/// The list's name, and the scopes of the rows that a description means.
fn rows_like(cx: Context, own: &Description) -> Result<(String, Vec<Scope>), Stop> {
    // What the rows are said to have need not be on the page: then there are none.
    let (traits, within): (Vec<_>, Vec<_>) = own.within.iter().cloned().partition(|own| {
        own.relation == Relation::With && own.place.is_bare() && own.place.kind.is_none() && own.place.noun.is_none()
    });
    let is_any_list = |own: &sayso_step::Within| {
        own.place.kind == Some(Kind::List) && own.place.name.is_none() && own.place.noun.is_none()
    };
    let mut scope = scope_of(
        cx,
        &Description { within: within.into_iter().filter(|own| !is_any_list(own)).collect(), ..own.clone() },
    )?;
    for name in traits.iter().flat_map(|own| &own.place.name) {
        if name.is_plain() && !cx.scene().has_seen(&name.text) {
            return Err(absent(own));
        }
        scope.push(Scope::With(name.text.clone()));
    }
    let is_called_so = own.noun.as_ref().is_none_or(|noun| {
        cx.page.uses_noun(&noun.text, None)
            || cx
                .page
                .lists()
                .iter()
                .any(|list| list.first().is_some_and(|row| cx.page.uses_noun(&noun.text, Some(*row))))
    });
    let is_rows = own.name.is_none()
        && own.nth.is_none()
        && is_called_so
        && (own.kind == Some(Kind::Row) || own.kind.is_none() && own.noun.is_some());
    is_rows
        .then(|| (own.noun.as_ref().map(|noun| noun.text.clone()).unwrap_or_default(), scope))
        .ok_or_else(|| absent(own))
}

/// All the controls of a description's kind and name, by the page's own name for them if it has any.
pub fn controls_like(cx: Context, own: &Description) -> Result<Controls, Stop> {
    let (kind, want) = match own.kind {
        Some(Kind::Checkbox | Kind::Radio) => (ControlKind::Checkbox, Want::Tick),
        Some(Kind::Image) => (ControlKind::Image, Want::Point),
        Some(kind) if kind.is_field() => (ControlKind::Field, Want::Value),
        Some(kind) if kind.is_control() => (ControlKind::Clickable, Want::Command),
        _ => return Err(absent(own).failed_if(false)),
    };
    let scope = scope_of(cx, own)?;
    let anywhere = Description { quantity: None, within: Vec::new(), hints: Vec::new(), ..own.clone() };
    let found = cx.find_all(Query::new(&anywhere.into(), want), |_| true).ok().and_then(|all| all.into_iter().next());
    let shown = found.and_then(|found| found.name).map(|(name, _)| name.text);
    let is_plain = own.nth.is_none()
        && (own.noun.is_none() || shown.is_some())
        && (own.name.is_some() || kind != ControlKind::Clickable);
    let name = shown.or(own.name.as_ref().map(|name| name.text.clone())).unwrap_or_default();
    is_plain.then_some(Controls { kind, name, scope }).ok_or_else(|| absent(own).failed_if(false))
}

pub fn count(cx: Context, claim: &Claim, own: &Description, bound: Bound, number: usize) -> Plan {
    let of = match (own.kind, &own.name, &own.selector) {
        (_, _, Some(selector)) => Countable::Matches(selector.clone()),
        (Some(Kind::Text), Some(name), _) if own.noun.is_none() => match scope_of(cx, own)? {
            scope if own.within.is_empty() && scope.is_empty() => Countable::Text(name.text.clone()),
            scope => rows(String::new(), [scope, vec![Scope::With(name.text.clone())]].concat()),
        },
        (Some(kind), ..) if kind.is_control() || kind == Kind::Image => Countable::Controls(controls_like(cx, own)?),
        _ => rows_like(cx, own).map(|(of, scope)| rows(of, scope))?,
    };
    Ok(check(claim, counting(of, bound, number), true))
}

/// There is a row, and none that lacks the value. Denied, it could mean none or not all.
pub fn every_row(cx: Context, claim: &Claim, own: &Description, value: &Phrase, whole: bool) -> Plan {
    if claim.negated {
        return Err(
            Stop::unread("\"all … not\" could mean none, or only some").help("check the number of rows that have it")
        );
    }
    let (of, scope) = rows_like(cx, own)?;
    let has_it =
        if whole || cx.page.anchors(&cx.page.vocabulary.wording(&value.text)).iter().any(|own| own.fit == Fit::Exact) {
            Scope::With(value.text.clone())
        } else {
            Scope::Mentioning(value.text.clone())
        };
    let lacking = rows(of.clone(), [scope.clone(), vec![Scope::Not(Box::new(has_it))]].concat());
    Ok([
        check(claim, counting(rows(of, scope), Bound::AtLeast, 1), true),
        check(claim, counting(lacking, Bound::Exactly, 0), !value.is_plain()),
    ]
    .concat())
}

/// So many of the rows have the value.
pub fn rows_with(
    cx: Context,
    claim: &Claim,
    own: &Description,
    value: &Phrase,
    whole: bool,
    bound: Bound,
    number: usize,
) -> Plan {
    let (of, mut scope) = rows_like(cx, own)?;
    // Common words may describe a state that the page shows in some other way.
    if whole && value.is_plain() && !cx.scene().has_seen(&value.text) {
        return Err(absent(own).failed_if(false).help("quote the text as the page shows it"));
    }
    scope.push(if whole { Scope::With } else { Scope::Mentioning }(value.text.clone()));
    Ok(check(claim, counting(rows(of, scope), bound, number), true))
}

/// The list has one row, and that is the one named.
pub fn only(cx: Context, claim: &Claim, own: &Description) -> Plan {
    let name = own.name.as_ref().filter(|_| !claim.negated).ok_or_else(|| absent(own))?;
    let (of, scope) = rows_like(cx, &Description { name: None, kind: own.kind.or(Some(Kind::Row)), ..own.clone() })?;
    let first = Place::Row { nth: 1, of: of.clone() };
    let place = if scope.is_empty() { first } else { Place::Where { of: Box::new(first), scope: scope.clone() } };
    let is_it = Test::Text { text: name.text.clone(), place, whole: true };
    Ok([vec![Task::check(counting(rows(of, scope), Bound::Exactly, 1), false)], check(claim, is_it, !name.is_plain())]
        .concat())
}

pub fn empty(cx: Context, claim: &Claim, own: &Description) -> Plan {
    match field(cx, own) {
        Ok(found) => {
            return Ok(check(
                claim,
                Test::Value { target: found.target(cx.page), value: String::new(), whole: true },
                true,
            ));
        }
        Err(stop) if !stop.is_absent() || own.kind.is_some_and(Kind::is_field) => return Err(stop),
        Err(_) => {}
    }
    let is_list = own.kind.is_none_or(|kind| matches!(kind, Kind::List | Kind::Section | Kind::Area(Area::Table)));
    let inside = Description::of_kind(Kind::Row)
        .related(Relation::In, Some(own.clone()).filter(|_| is_list).ok_or_else(|| absent(own))?);
    count(cx, claim, &inside, Bound::Exactly, 0)
}
