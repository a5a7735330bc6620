//! Picking from a list or menu that a click opens.

use super::click::{activate, enabled};
use super::split_list;
use crate::Stop;
use crate::agenda::{Decision, MadeUp, Plan, Task};
use crate::find::{Found, Miss, Query, Scene, Want, identity};
use crate::page::Node;
use crate::read::Act;
use crate::words::text::contains;
use crate::words::{Class, Token, Verb, text_of};
use sayso_page::{Action, Area, Button, NameSource, Operation, Role, Target, Test};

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
