//! Checkboxes, radio buttons and switches.

use super::click::{activate, enabled};
use super::{command, split_list};
use crate::agenda::{Plan, Task};
use crate::find::{Found, Miss, Scene, Want};
use crate::read::{Act, Clause, Predicate};
use crate::words::{Class, Token, Verb};
use sayso_page::Action;

/// `None` flips it.
pub(super) fn tick(scene: Scene, act: &Act, state: Option<bool>) -> Plan {
    let (page, language) = (scene.page, act.language);
    let (words, state) = match language.ends_any(&act.rest, &[Class::Particle]).filter(|_| state.is_none()) {
        Some((_, len)) => {
            (&act.rest[..act.rest.len() - len], Some(language.ends_any(&act.rest, &[Class::Yes]).is_some()))
        }
        None => (&act.rest[..], state),
    };
    let set = |found: &Found| {
        Ok(Action::Tick {
            target: enabled(scene, found)?,
            checked: state.unwrap_or(page[found.node].checked != Some(true)),
        }
        .into())
    };
    let verb = if state == Some(false) { "untick" } else { "tick" };
    let stop = match act.find(scene, words, Want::Tick, verb) {
        Ok(found) => return Ok(vec![set(&found)?]),
        Err(stop) => stop,
    };
    let parts = split_list(words, language);
    if parts.len() > 1
        && let Ok(each) =
            parts.iter().map(|part| scene.find(act.query(part, Want::Tick))).collect::<Result<Vec<_>, _>>()
    {
        return each.iter().map(set).collect();
    }
    if !matches!(scene.find(act.query(words, Want::Tick)), Err(Miss::Absent)) {
        return Err(stop);
    }
    // "Enable notifications" may be the box's own label, or a button.
    if let Ok(found) = scene.find_where(act.query(&act.as_name(), Want::Tick), Found::is_whole) {
        return Ok(vec![Action::Tick { target: enabled(scene, &found)?, checked: true }.into()]);
    }
    // An open picker's items are ticked by a click, and show their state only by their markup.
    let in_picker = scene.find_where(act.query(words, Want::Command), |found| {
        found.is_whole()
            && page
                .area_of(found.node, sayso_page::Area::Popup)
                .is_some_and(|popup| page.area_of(found.node, sayso_page::Area::Menu) >= Some(popup))
    });
    match in_picker {
        Ok(found) if state.is_none_or(|state| state != crate::judge::is_checked(page, found.node)) => {
            Ok(vec![activate(scene, &found)?])
        }
        _ => command::by_name(scene, act).unwrap_or(Err(stop)),
    }
}

/// "Check X" ticks if X names a checkbox; else it is a claim, if it reads as one.
pub(super) fn check(scene: Scene, act: &Act) -> Plan {
    let (page, language) = (scene.page, act.language);
    let bare = act.claims.iter().all(|claim| claim.predicate == Predicate::Present && claim.complement.is_empty());
    let names_a_box = scene
        .readings(act.query(&act.rest, Want::Tick))
        .iter()
        .any(|found| bare || found.is_whole() && found.scope.is_empty());
    let says_box = language.find(&act.rest, &[Class::Checkbox, Class::AnyBox, Class::Radio, Class::Choice]).is_some();
    let says_text = language
        .find(&act.rest, &[Class::Text, Class::Message, Class::Error, Class::Success, Class::Heading, Class::Title])
        .is_some();
    // With boxes on the page, bare words that name none of them may be a box that is missing.
    let has_boxes = page.nodes().any(|node| page[node].role.is_tickable() && page.reachable(node));
    if names_a_box
        || (bare
            && (says_box
                || (has_boxes
                    && !says_text
                    && !crate::words::text::contains(page.text(), &crate::words::text_of(&act.rest)))))
    {
        return tick(scene, act, Some(true)).or_else(|stop| command::by_name(scene, act).unwrap_or(Err(stop)));
    }
    Ok(act
        .claims
        .iter()
        .map(|claim| {
            Task::Clause(Box::new(Clause::Claim(crate::read::Claim { lead: act.lead.clone(), ..claim.clone() })))
        })
        .collect())
}

/// "Mark X as done" ticks X's box or presses X's button; "mark it as urgent" ticks the box of that name.
pub(super) fn mark(scene: Scene, act: &Act) -> Plan {
    let language = act.language;
    if let Some(plan) = command::by_name(scene, act) {
        return plan;
    }
    let at = (0..act.rest.len())
        .rev()
        .find(|at| language.has(&act.rest[*at], Class::As))
        .or_else(|| language.ends_any(&act.rest, &[Class::Done]).map(|(_, len)| act.rest.len() - len));
    let Some(at) = at else { return tick(scene, act, Some(true)) };
    let (item, state) = (&act.rest[..at], language.skip(&act.rest[at..], &[Class::As]));
    let in_row = if language.only(item, &[Class::It, Class::Determiner, Class::Kind]) {
        Vec::new()
    } else {
        [&[Token::word("for")], item].concat()
    };
    for name in [[&[Token::word("mark"), Token::word("as")], state].concat(), state.to_vec()] {
        if let Ok(found) = scene.find_where(act.query(&[name, in_row.clone()].concat(), Want::Click), |found| {
            found.is_whole()
                && scene.page.is_control(found.node)
                && scene.page[found.node].role != sayso_page::Role::Link
        }) {
            let ticks = scene.page[found.node].role.is_tickable();
            return Ok(vec![if ticks {
                Action::Tick { target: enabled(scene, &found)?, checked: true }.into()
            } else {
                activate(scene, &found)?
            }]);
        }
    }
    match language.starts_any(state, &[Class::Undone, Class::Done]) {
        Some((class, len)) if len == state.len() => {
            tick(scene, &act.then(Verb::Tick, item), Some(class == Class::Done))
        }
        _ => tick(scene, &act.then(Verb::Tick, &[state, &in_row].concat()), Some(true)).or_else(|stop| {
            let status = [Token::word("status")];
            super::edit::set_for(scene, act, item, &status, state).filter(|_| !in_row.is_empty()).unwrap_or(Err(stop))
        }),
    }
}
