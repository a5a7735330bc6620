//! Choosing: from a select, a scripted list, a menu, or among what is on show.

use super::assign::{assign_all, options};
use super::click::{activate, enabled};
use super::pairs::{Parser, Slot};
use super::{reach, split_list, upload};
use crate::Stop;
use crate::agenda::{Decision, MadeUp, Plan, Task};
use crate::find::{Found, Miss, Query, Scene, Want, identity};
use crate::page::Node;
use crate::read::Act;
use crate::words::text::contains;
use crate::words::{Class, Token, Verb, text_of};
use sayso_page::{Action, Area, Button, NameSource, Operation, Role, Target, Test};

pub(super) fn choose(scene: Scene, act: &Act) -> Plan {
    let (page, language) = (scene.page, act.language);
    if language.find(&act.rest, &[Class::File]).is_some() && !upload::file_names(&act.rest).is_empty() {
        return upload::upload(scene, act);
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
    let miss = match on_show {
        Ok(found) if page[found.node].role.is_tickable() => {
            return Ok(vec![Action::Tick { target: enabled(scene, &found)?, checked: true }.into()]);
        }
        Ok(found) if just_offered || is_control => return Ok(vec![activate(scene, &found)?]),
        Ok(found) => {
            return reach::through_named_menu(scene, act).unwrap_or_else(|| Ok(vec![activate(scene, &found)?]));
        }
        Err(miss) => miss,
    };
    if let Some(plan) = reach::through_named_menu(scene, act) {
        return plan;
    }
    // "Choose the MonoBook skin": the last word says which dropdown or group.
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
        several => Some(Err(Stop::unclear(format!("{} dropdowns offer {}", several.len(), text_of(words)))
            .about(words)
            .help("say which: choose \"…\" from \"its label\""))),
    }
}

/// What picking from a list needs to know of the control that opened it.
#[derive(Clone)]
struct Picker {
    act: Act,
    opener: Target,
    shown_before: String,
    /// The opener is an input that has its own name in a form, so that its text is what gets sent.
    was_plain_text: bool,
    /// None are given if any option will do.
    words: Vec<Token>,
}

pub(super) fn open_and_pick(scene: Scene, act: &Act, opener: &Found, words: &[Token]) -> Plan {
    let page = scene.page;
    let target = enabled(scene, opener)?;
    let is_open = page[opener.node].expanded == Some(true) || page[opener.node].role == Role::Listbox;
    let picker = Picker {
        act: act.clone(),
        opener: target.clone(),
        shown_before: page.shown_value(opener.node),
        was_plain_text: page[opener.node].tag == "input" && !page[opener.node].field_name.is_empty(),
        words: words.to_vec(),
    };
    // Some dropdowns show their name as a link that leads nowhere, which takes the click.
    let face = page
        .children(opener.node)
        .find(|child| page[*child].role == Role::Link && page[*child].href.is_empty() && page.visible(*child));
    let target = face.map_or(target, |face| Found::at(face).target(page));
    let open = (!is_open).then(|| Action::Click { target, button: Button::Left }.into());
    Ok(open.into_iter().chain([Task::later(move |scene| picker.pick(scene, false))]).collect())
}

impl Picker {
    fn is_offered(&self, scene: Scene, node: Node) -> bool {
        let page = scene.page;
        let opener = self.opener.handle.and_then(|handle| page.node(handle));
        let own_list = opener.and_then(|opener| page[opener].controls).filter(|list| page.nodes().contains(list));
        let in_list = page[node].role == Role::Option
            || own_list.is_some_and(|list| page.holds(list, node))
            || opener.is_some_and(|opener| page.holds(opener, node) && page.area_of(node, Area::Popup) > Some(opener));
        Some(node) != opener
            && !page[node].role.is_field()
            && (in_list || scene.memory.is_fresh(page, node) || self.in_open_popup(scene, node))
    }

    /// Typing narrows a list that was open already, so that its options are no longer new.
    fn in_open_popup(&self, scene: Scene, node: Node) -> bool {
        let page = scene.page;
        let first_page = scene.memory.seen.iter().rev().nth(1);
        page.area_of(node, Area::Popup).is_some_and(|popup| {
            page.marked(popup, crate::words::Markup::Dropdown)
                || page.marked(popup, crate::words::Markup::Menu)
                    && first_page.is_some_and(|text| !text.contains(page.text_of(popup)))
        })
    }

    fn pick(&self, scene: Scene, typed: bool) -> Plan {
        let (page, language) = (scene.page, self.act.language);
        if self.words.is_empty() {
            let first = page.nodes().find(|node| {
                page.is_control(*node)
                    && page.visible(*node)
                    && !page.is_disabled(*node)
                    && !page.text_of(*node).is_empty()
                    && self.is_offered(scene, *node)
            });
            let target =
                Found::at(first.ok_or_else(|| Stop::failed(format!("{} offers nothing", self.opener)))?).target(page);
            return Ok(vec![Task::Do(Box::new(Decision {
                operation: Operation::Act(Action::Click { target, button: Button::Left }),
                made_up: Some(MadeUp::Choice),
            }))]);
        }
        let find = |words: &[Token]| {
            scene.find_where(Query::new(language, words, Want::Click), |found| {
                self.is_offered(scene, found.node) && found.name.is_some()
            })
        };
        let parts = split_list(&self.words, language);
        let miss = match find(&self.words) {
            Ok(found) => return self.take(scene, &found, Vec::new()),
            Err(Miss::Absent)
                if parts.len() > 1
                    && let Ok(found) = find(parts[0]) =>
            {
                return self.take(scene, &found, language.skip(&self.words[parts[0].len()..], &[Class::And]).to_vec());
            }
            Err(miss) => miss,
        };
        let search_box = page.nodes().find(|node| {
            page[*node].focused && page[*node].tag == "input" && !page[*node].readonly && page[*node].role.is_field()
        });
        if let Some(search_box) = search_box.filter(|_| !typed && matches!(miss, Miss::Absent)) {
            let picker = self.clone();
            let narrow = Action::Fill { target: Found::at(search_box).target(page), value: text_of(&self.words) };
            return Ok(vec![narrow.into(), Task::later(move |scene| picker.pick(scene, true))]);
        }
        // A text field with suggestions takes other values too, and keeps what was typed.
        let is_free = |field: &Node| {
            page[*field].value == text_of(&self.words)
                && self.opener.handle == Some(page[*field].handle)
                && self.was_plain_text
        };
        if typed
            && self.act.verb != Verb::Choose
            && matches!(miss, Miss::Absent)
            && search_box.as_ref().is_some_and(is_free)
        {
            return Ok(Vec::new());
        }
        let offered = page
            .nodes()
            .filter(|node| page[*node].role == Role::Text && page.visible(*node) && self.is_offered(scene, *node));
        let near = crate::find::nearest(
            &text_of(&self.words),
            offered.map(|node| ((), page.text_of(node).to_string())).filter(|(_, text)| !text.is_empty()),
        );
        let help = format!(
            "it offers {}",
            if near.is_empty() {
                "nothing".into()
            } else {
                near.iter().map(|(_, text)| format!("\"{text}\"")).collect::<Vec<_>>().join(", ")
            }
        );
        Err(match miss {
            Miss::Absent => Stop {
                failed: self.words.iter().any(Token::is_proper),
                ..Stop::unclear(format!("{} has no option \"{}\"", self.opener, text_of(&self.words)))
            }
            .help(help)
            .about(&self.words),
            other => {
                scene.stop(Query::new(language, &self.words, Want::Click), other, &|words| format!("click {words}"))
            }
        })
    }

    fn take(&self, scene: Scene, option: &Found, more: Vec<Token>) -> Plan {
        let page = scene.page;
        let (handle, name) =
            (page[option.node].handle, option.name.as_ref().map(|(name, _)| name.text.clone()).unwrap_or_default());
        let picker = self.clone();
        let then = move |scene: Scene| {
            let still_open = scene
                .page
                .node(handle)
                .is_some_and(|node| scene.page.visible(node) && scene.page.area_of(node, Area::Popup).is_some());
            if !more.is_empty() {
                let next = Picker { words: more.clone(), ..picker.clone() };
                let reopen =
                    (!still_open).then(|| Action::Click { target: picker.opener.clone(), button: Button::Left }.into());
                return Ok(reopen.into_iter().chain([Task::later(move |scene| next.pick(scene, false))]).collect());
            }
            Ok(picker.close(scene, still_open, name.clone()))
        };
        // In a list of several choices, a click on a chosen one would take it back.
        let chosen = page[option.node].checked == Some(true)
            || (page[option.node].selected
                && page.enclosing(option.node, Role::Listbox).is_some_and(|list| page[list].multiple));
        let click = if chosen { None } else { Some(activate(scene, option)?) };
        Ok(click.into_iter().chain([Task::later(then)]).collect())
    }

    /// Closes the list if it stayed open, and reads the choice back.
    fn close(&self, scene: Scene, still_open: bool, chosen: String) -> Vec<Task> {
        let page = scene.page;
        let Some(opener) = self.opener.handle.and_then(|handle| page.node(handle)) else { return Vec::new() };
        let opened_a_dialog =
            page.nodes().any(|node| page[node].role == Role::Dialog && scene.memory.is_fresh(page, node));
        // Escape might close a dialog around the list as well.
        let key = if page.area_of(opener, Area::Dialog).is_some() { "Tab" } else { "Escape" };
        let close = (still_open && !opened_a_dialog && self.act.verb != Verb::Click)
            .then(|| Action::Press { target: None, keys: key.into() }.into());
        let picker = self.clone();
        let read_back = move |scene: Scene| {
            let page = scene.page;
            let stable = picker.opener.identity.named_by != NameSource::Shown
                && !contains(&picker.shown_before, &picker.opener.identity.name);
            let Some(node) = identity::locate(page, &picker.opener.identity)
                .ok()
                .filter(|node| stable && page[*node].role == Role::Combobox)
            else {
                return Ok(Vec::new());
            };
            let shown = page.shown_value(node);
            let says_so = contains(&shown, &chosen) || (shown == picker.shown_before && page[node].tag != "div");
            Ok(says_so
                .then(|| {
                    Task::check(
                        Test::Value { target: picker.opener.clone(), value: chosen.clone(), whole: false },
                        false,
                    )
                })
                .into_iter()
                .collect())
        };
        close.into_iter().chain([Task::later(read_back)]).collect()
    }
}
