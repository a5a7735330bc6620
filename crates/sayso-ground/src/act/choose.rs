//! Choosing: from a select, a scripted list, a menu, or among what is on show.

use super::assign::assign_all;
use super::click::{activate, enabled};
use super::pairs::{Parser, Slot};
use super::select::options;
use super::{reach, split_list, upload};
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Miss, Scene, Want};
use crate::page::Node;
use crate::read::Act;
use crate::words::{Class, Verb, text_of};
use sayso_page::{Action, Role, Test};

pub(super) fn choose(scene: Scene, act: &Act) -> Plan {
    let (page, language) = (scene.page, act.language);
    if language.find(&act.rest, &[Class::File]).is_some() && !upload::file_names(&act.rest).is_empty() {
        return upload::upload(scene, act);
    }
    // "Select all" and "Choose a page" may be names themselves.
    if let Ok(found) = scene.find_where(act.query(&act.as_name(), Want::Command), |found| {
        found.score >= 100
            && found.scope.is_empty()
            && found.name.as_ref().is_some_and(|(name, _)| name.wording.len() > 1)
    }) {
        return Ok(vec![activate(scene, &found)?]);
    }
    // "From the Size dropdown, choose Large".
    let unled = Act { lead: Vec::new(), ..act.clone() };
    if let Ok(field) = scene.find(unled.query(language.skip(&act.lead, &[Class::Near, Class::Of]), Want::Value))
        && field.name.is_some()
        && page[field.node].role.is_field()
        && (field.is_whole() || language.ends_any(&act.lead, &[Class::Dropdown, Class::Field]).is_some())
        && page[field.node].expanded != Some(true)
    {
        return super::assign::assign(scene, &unled, &field, &super::assign::Value::Given(act.rest.clone()));
    }
    let query = act.query(&act.rest, Want::Click);
    let can_be_chosen = |found: &Found| found.name.is_some() || !page[found.node].role.is_field();
    let on_show = scene
        .find_where(query, |found| page[found.node].role == Role::Radio && found.is_whole())
        .or_else(|_| scene.find_where(query, can_be_chosen));
    // To select a row is to tick its box, not to follow its link.
    let selects_row = act.base == "select"
        && on_show.as_ref().is_ok_and(|found| {
            page.enclosing(found.node, Role::Row).is_some() && matches!(page[found.node].role, Role::Link | Role::Text)
        });
    if let Some(found) = scene.find(act.query(&act.rest, Want::Tick)).ok().filter(|_| selects_row) {
        return Ok(vec![Action::Tick { target: enabled(scene, &found)?, checked: true }.into()]);
    }
    let just_offered = on_show.as_ref().is_ok_and(|found| scene.memory.in_fresh_layer(page, found.node));
    let parsed = Parser::new(scene, act).parse(&act.rest);
    let chooses = |slot: &Slot| !matches!(slot, Slot::Field(found) if page[found[0].node].role.is_tickable());
    let given = |pair: &super::pairs::Pair| {
        matches!(pair.value, super::assign::Value::Given(_)) || language.has(&act.rest[0], Class::Indefinite)
    };
    if let Some(pairs) = parsed
        .as_ref()
        .ok()
        .filter(|pairs| !just_offered && pairs.iter().all(|pair| chooses(&pair.slot) && given(pair)))
    {
        return assign_all(scene, act, pairs.clone());
    }
    let is_control = on_show
        .as_ref()
        .is_ok_and(|found| found.is_whole() && page.is_control(found.node) && !page[found.node].role.is_field());
    if !just_offered && let Some(plan) = in_native_select(scene, act, is_control) {
        return plan;
    }
    if let Some(shows) = on_show.as_ref().ok().and_then(|found| already_picked(scene, found)) {
        return Ok(vec![Task::check(shows, false)]);
    }
    let miss = match on_show {
        Ok(found) if page[found.node].role.is_tickable() => {
            return Ok(vec![Action::Tick { target: enabled(scene, &found)?, checked: true }.into()]);
        }
        Ok(found) if just_offered || is_control && found.score > 85 => return Ok(vec![activate(scene, &found)?]),
        Ok(found) => {
            return reach::through_named_menu(scene, act).unwrap_or_else(|| Ok(vec![activate(scene, &found)?]));
        }
        Err(miss) => miss,
    };
    if let Some(plan) = reach::through_named_menu(scene, act) {
        return plan;
    }
    // "Choose the Ocean theme": the last word says which dropdown or group.
    let named = language.skip(&act.rest, &[Class::Determiner]);
    let by_kind = (1..named.len())
        .rev()
        .filter(|at| named[at - 1].is_proper() && !named[*at].is_proper())
        .find_map(|at| Parser::new(scene, act).pair(&named[at..], super::assign::Value::Given(named[..at].to_vec())));
    if let Some(pair) = by_kind.filter(|pair| chooses(&pair.slot)) {
        return assign_all(scene, act, Parser::new(scene, act).settle(vec![pair])?);
    }
    let parts = split_list(&act.rest, language);
    let each_on_show = parts.len() > 1 && parts.iter().all(|part| scene.find(act.query(part, Want::Tick)).is_ok());
    if each_on_show {
        return Ok(parts.into_iter().map(|part| act.then(Verb::Tick, part).into()).collect());
    }
    if let Ok(found) = scene.find(act.query(&act.rest, Want::Tick))
        && matches!(miss, Miss::Absent)
    {
        return Ok(vec![Action::Tick { target: enabled(scene, &found)?, checked: true }.into()]);
    }
    let names_a_field = language.find(&act.rest, &[Class::Into]).is_some() && matches!(miss, Miss::Absent);
    Err(parsed
        .err()
        .filter(|_| names_a_field)
        .unwrap_or_else(|| scene.stop(query, miss, &|words| format!("choose {words}"))))
}

/// Typing earlier in the step may have picked the option. A click on the dropdown that shows it would only open it.
fn already_picked(scene: Scene, found: &Found) -> Option<Test> {
    let (page, (name, _)) = (scene.page, found.name.as_ref()?);
    if scene.memory.this_step().is_empty() || !matches!(page[found.node].role, Role::Text | Role::Combobox) {
        return None;
    }
    let select = page.upward(found.node).take(3).find(|node| page.is_scripted_select(*node))?;
    let is_offer = page[select].expanded == Some(true) || page.enclosing(found.node, Role::Option).is_some();
    (!is_offer && page.shown_value(select) == name.text).then(|| Test::Value {
        target: Found::at(select).target(page),
        value: name.text.clone(),
        whole: true,
    })
}

/// An option named without its dropdown: in the one just clicked, or the only one that has it.
fn in_native_select(scene: Scene, act: &Act, has_rival: bool) -> Option<Plan> {
    let (page, language) = (scene.page, act.language);
    let words = language.skip_end(
        &act.rest,
        &[
            Class::List,
            Class::Dropdown,
            Class::Menu,
            Class::Determiner,
            Class::Same,
            Class::Near,
            Class::Beside,
            Class::It,
            Class::Following,
        ],
    );
    let selects =
        page.nodes().filter(|node| page[*node].tag == "select" && page.reachable(*node) && !page[*node].covered);
    let mut offering: Vec<(Node, Vec<String>)> =
        selects.filter_map(|node| Some((node, options(page, node, words, language).ok()?))).collect();
    let clicked = scene.memory.last_on(page).filter(|last| offering.iter().any(|(node, _)| node == last));
    offering.retain(|(node, _)| clicked.map_or(!has_rival, |clicked| clicked == *node));
    match offering.as_slice() {
        [] => None,
        [(node, options)] => Some(
            enabled(scene, &Found::at(*node))
                .map(|target| vec![Action::Select { target, options: options.clone() }.into()]),
        ),
        several => Some(Err(Stop::tie(format!("{} dropdowns offer {}", several.len(), text_of(words)))
            .about(words)
            .help("say which: choose \"…\" from \"its label\""))),
    }
}
