//! Picking from a list or menu that a click opens.

use super::control::{activate, enabled};
use super::select::is_lead;
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, MadeUp, Plan, Task};
use sayso_page::{Action, Area, Button, Handle, NameSource, Role, Scroll, Stop, Target, Test};
use sayso_step::{Description, Kind, Manner, Phrase, Ref, Relation};
use sayso_view::text::{contains, nearest};
use sayso_view::{Markup, Node, View, WordList};

/// What picking from a list needs to know of the control that opened it.
#[derive(Clone)]
struct Picker {
    opener: Target,
    shown_before: String,
    /// The opener is an input that is sent with its form, so it may keep a text that it does not offer.
    takes_any_text: bool,
    /// It is a menu, which holds no value.
    is_menu: bool,
    /// With none, any option will do.
    option: Option<Ref>,
    /// The last option of each screen that it has been scrolled to.
    scrolled: Option<Vec<String>>,
}

pub fn open_and_pick(cx: Context, opener: &Found, option: Option<&Ref>, manner: Manner) -> Plan {
    open(cx, opener, option, manner, false)
}

fn open(cx: Context, opener: &Found, option: Option<&Ref>, manner: Manner, is_menu: bool) -> Plan {
    let (page, target) = (cx.page, enabled(cx, opener)?);
    let element = &page[opener.node];
    let picker = Picker {
        opener: target.clone(),
        shown_before: page.shown_value(opener.node),
        takes_any_text: element.tag == "input" && !element.field_name.is_empty() && manner != Manner::Choose,
        is_menu,
        option: option.cloned(),
        scrolled: None,
    };
    let target = face_of(page, opener.node).map_or(target, |face| page.target(face));
    let is_open = element.expanded == Some(true) || element.role == Role::Listbox;
    let click = (!is_open).then(|| Action::Click { target, button: Button::Left }.into());
    Ok(click.into_iter().chain([Task::later(move |cx| picker.pick(cx, false))]).collect())
}

/// Some dropdowns show their name as a link that leads nowhere, which takes the click.
fn face_of(page: &View, opener: Node) -> Option<Node> {
    page.children(opener).find(|own| page[*own].role == Role::Link && page[*own].href.is_empty() && page.visible(*own))
}

/// The list that the option is on show in.
fn open_list(page: &View, option: Handle) -> Option<Node> {
    page.area_of(page.node(option).filter(|node| page.visible(*node))?, Area::Popup)
}

/// Picks each in turn, and sees that the later have not taken the place of the earlier.
pub fn pick_several(cx: Context, opener: &Found, each: &[Phrase], together: Option<&Phrase>) -> Plan {
    let (target, each, together) = (enabled(cx, opener)?, each.to_vec(), together.cloned());
    let is_open = cx.page[opener.node].expanded == Some(true) || cx.page[opener.node].role == Role::Listbox;
    let click = (!is_open).then(|| Action::Click { target: target.clone(), button: Button::Left }.into());
    let decide = move |cx: Context| {
        let picker = |value: &Phrase| Picker {
            opener: target.clone(),
            shown_before: String::new(),
            takes_any_text: false,
            is_menu: false,
            scrolled: None,
            option: Some(Description::named(value.clone()).into()),
        };
        let together = together.as_ref().filter(|own| contains(cx.page.text(), &own.text));
        let values = together.map_or(each.clone(), |own| vec![own.clone()]);
        let mut tasks = values.first().map_or(Ok(Vec::new()), |first| picker(first).pick(cx, false))?;
        for value in values.iter().skip(1) {
            let (target, option) = (target.clone(), Ref::from(Description::named(value.clone())));
            let pick = move |cx: Context| {
                open_and_pick(cx, &Found::at(cx.page.current(&target)?), Some(&option), Manner::Choose)
            };
            tasks.push(Task::later(pick));
        }
        let target = target.clone();
        tasks.push(Task::later(move |cx| {
            let (page, node) = (cx.page, cx.page.current(&target)?);
            let shows = |own: &Phrase| Test::Value { target: page.target(node), value: own.text.clone(), whole: false };
            // A list that shows only how many are chosen cannot be read back.
            let is_shown = values.last().is_some_and(|last| contains(&page.shown_value(node), &last.text));
            Ok(values.iter().filter(|_| is_shown).map(|own| Task::check(shows(own), false)).collect())
        }));
        Ok(tasks)
    };
    Ok(click.into_iter().chain([Task::later(decide)]).collect())
}

/// "Click Settings in the Account menu", where that menu is closed.
pub fn through_named_menu(cx: Context, thing: &Ref) -> Option<Plan> {
    let page = cx.page;
    let through = |own: &Description, at: usize| {
        let within = own
            .within
            .get(at)
            .filter(|own| matches!(own.relation, Relation::In | Relation::Beside(sayso_page::Side::Below)))?;
        let is_said = matches!(within.place.kind, Some(Kind::Area(Area::Menu) | Kind::Dropdown));
        let is_closed = |found: &Found| {
            let is_harmless = || {
                !page[found.node].submits
                    && page[found.node].href.is_empty()
                    && !found.name.iter().any(|(name, _)| page.vocabulary.mentions(&name.text, WordList::Commits))
            };
            (found.name.is_some() || own.within.len() > at + 1)
                && page[found.node].expanded != Some(true)
                && (page.discloses(found.node) || is_said && found.is_whole() && is_harmless())
        };
        let menu = Description { within: own.within[at + 1..].to_vec(), ..within.place.clone() };
        let opener = cx.find_where(Query::new(&menu.into(), Want::Command), is_closed).ok()?;
        let item = Description { within: own.within[..at].to_vec(), ..own.clone() };
        Some(open(cx, &opener, Some(&item.into()), Manner::Choose, true))
    };
    thing
        .0
        .iter()
        .filter(|own| own.name.is_some())
        .find_map(|own| (0..own.within.len()).find_map(|at| through(own, at)))
}

impl Picker {
    fn is_offered(&self, cx: Context, node: Node) -> bool {
        let page = cx.page;
        let opener = self.opener.handle.and_then(|handle| page.node(handle));
        let own_list = opener.and_then(|opener| page[opener].controls).filter(|list| page.nodes().contains(list));
        let in_list = page[node].role == Role::Option
            || own_list.is_some_and(|list| page.holds(list, node))
            || opener.is_some_and(|opener| page.holds(opener, node) && page.area_of(node, Area::Popup) > Some(opener));
        // Typing narrows a list that was open already, so that its options are no longer new.
        let in_open_popup = || {
            let is_new = |popup: Node| {
                cx.history.seen.iter().rev().nth(1).is_some_and(|text| !text.contains(page.text_of(popup)))
            };
            page.area_of(node, Area::Popup).is_some_and(|popup| {
                page.marked(popup, Markup::Dropdown) || page.marked(popup, Markup::Menu) && is_new(popup)
            })
        };
        Some(node) != opener
            && !page[node].role.is_field()
            && (in_list || cx.history.is_fresh(page, node) || in_open_popup())
    }

    fn pick(&self, cx: Context, has_typed: bool) -> Plan {
        let page = cx.page;
        let Some(option) = &self.option else {
            let is_option = |node: &Node| {
                page.is_control(*node)
                    && page.visible(*node)
                    && !page.is_disabled(*node)
                    && !page.text_of(*node).is_empty()
                    && self.is_offered(cx, *node)
            };
            let first =
                page.nodes().find(is_option).ok_or_else(|| Stop::failed(format!("{} offers nothing", self.opener)))?;
            return Ok(vec![Task::made_up(
                Action::Click { target: page.target(first), button: Button::Left },
                MadeUp::Choice,
            )]);
        };
        let in_part = Ref([
            option.0.clone(),
            option.map(|own| Description { is_partial: !own.is_quoted() && !self.is_menu, ..own }).0,
        ]
        .concat());
        let query = Query::new(&in_part, Want::Click); // A name is the whole of an option.
        let is_it = |found: &Found| {
            self.is_offered(cx, found.node)
                && found.name.is_some()
                && (found.is_whole()
                    || self.is_menu
                    || found.name.iter().any(|(name, _)| {
                        option.0.iter().flat_map(|own| &own.name).any(|own| is_lead(page, &own.text, &name.text))
                    })
                    || option.0.iter().any(|own| own.name.as_ref().is_some_and(|name| name.is_plain())))
        };
        match cx.find_where(query, is_it) {
            Ok(found) => return self.take(cx, &found),
            Err(Miss::Absent) => {}
            Err(other) => return Err(cx.stop(query, other, &|words| format!("click {words}"))),
        }
        let value = option.0.iter().find_map(|own| own.name.clone()).unwrap_or_default();
        let search_box = page.nodes().find(|node| {
            page[*node].focused && page[*node].tag == "input" && !page[*node].readonly && page[*node].role.is_field()
        });
        match search_box {
            Some(field) if !has_typed && !self.is_menu => {
                let picker = self.clone();
                return Ok(vec![
                    Action::Fill { target: page.target(field), value: value.text }.into(),
                    Task::later(move |cx| picker.pick(cx, true)),
                ]);
            }
            Some(field)
                if self.takes_any_text
                    && page[field].value == value.text
                    && self.opener.handle == Some(page[field].handle) =>
            {
                return Ok(Vec::new());
            }
            _ => {}
        }
        let offered = page.nodes().filter(|node| {
            page[*node].role == Role::Text && !page.text_of(*node).is_empty() && self.is_offered(cx, *node)
        });
        let offered: Vec<Node> = offered.collect();
        if let Some(tasks) = self.scroll_on(cx, &offered) {
            return Ok(tasks);
        }
        let near: Vec<String> =
            nearest(&value.text, offered.into_iter().map(|node| ((), page.text_of(node).to_string())))
                .iter()
                .map(|(_, text)| format!("\"{text}\""))
                .collect();
        let stop = Stop::absent(format!("{} has no option {value}", self.opener)).failed_if(!value.is_plain());
        Err(stop
            .help(format!("it offers {}", if near.is_empty() { "nothing".into() } else { near.join(", ") }))
            .about(&value.text))
    }

    /// A long list draws only the options that it is scrolled to.
    fn scroll_on(&self, cx: Context, offered: &[Node]) -> Option<Vec<Task>> {
        let (page, last) = (cx.page, *offered.iter().rfind(|own| cx.page.visible(**own))?);
        let boxes: Vec<Node> =
            page.upward(last).take_while(|own| page.upward(*own).any(|outer| page[outer].floating)).take(8).collect();
        let is_longer = boxes
            .windows(2)
            .any(|pair| page[pair[0]].rect.3 > page[pair[1]].rect.3.saturating_mul(2) && page[pair[1]].rect.3 > 60);
        let reached = page.text_of(last).to_string();
        let to = match &self.scrolled {
            _ if !is_longer => return None,
            None => Scroll::Top,
            Some(before) if before.iter().filter(|own| **own == reached).count() > 2 => return None,
            Some(_) => Scroll::Down,
        };
        let scrolled = Some(self.scrolled.iter().flatten().cloned().chain([reached]).collect());
        let picker = Self { scrolled, ..self.clone() };
        Some(vec![
            Action::Scroll { target: Some(page.target(last)), to }.into(),
            Task::later(move |cx| picker.pick(cx, true)),
        ])
    }

    fn take(&self, cx: Context, option: &Found) -> Plan {
        let (page, picker) = (cx.page, self.clone());
        let (element, name) =
            (&page[option.node], option.name.as_ref().map(|(name, _)| name.text.clone()).unwrap_or_default());
        // In a list of several choices, a click on a chosen one would take it back.
        let is_chosen = element.checked == Some(true)
            || element.selected && page.enclosing(option.node, Role::Listbox).is_some_and(|list| page[list].multiple);
        let click = if is_chosen { None } else { Some(activate(cx, option)?) };
        let handle = element.handle;
        let then = move |cx: Context| Ok(picker.close(cx, handle, name.clone()));
        Ok(click.into_iter().chain((!self.is_menu).then(|| Task::later(then))).collect())
    }

    /// Closes the list if it stayed open, and reads the choice back.
    fn close(&self, cx: Context, option: Handle, chosen: String) -> Vec<Task> {
        let page = cx.page;
        let Some(opener) = self.opener.handle.and_then(|handle| page.node(handle)) else { return Vec::new() };
        let has_opened_dialog =
            page.nodes().any(|node| page[node].role == Role::Dialog && cx.history.is_fresh(page, node));
        // Escape might close a dialog around the list as well.
        let key = if page.area_of(opener, Area::Dialog).is_some() { "Tab" } else { "Escape" };
        let picker = self.clone();
        let read_back = move |cx: Context| {
            let (page, identity) = (cx.page, &picker.opener.identity);
            let keeps_name = identity.named_by != NameSource::Shown && !contains(&picker.shown_before, &identity.name);
            let node = page.locate(identity).ok().filter(|node| keeps_name && page[*node].role == Role::Combobox);
            let shows_choice = |node: &Node| {
                let shown = page.shown_value(*node);
                contains(&shown, &chosen) || shown == picker.shown_before && page[*node].tag != "div"
            };
            let value = Test::Value { target: picker.opener.clone(), value: chosen.clone(), whole: false };
            Ok(Vec::from_iter(node.filter(shows_choice).map(|_| Task::check(value, false))))
        };
        let is_open = open_list(page, option).is_some() && !has_opened_dialog;
        let opener = page[opener].handle;
        let closing =
            [Task::press(key), Task::later(move |cx| Ok(Vec::from_iter(click_shut(cx.page, opener, option))))];
        closing.into_iter().filter(|_| is_open).chain([Task::later(read_back)]).collect()
    }
}

/// A list that takes no key would lie over what follows. Only a plain opener is clicked: the middle of another may
/// be a button that takes a choice back.
fn click_shut(page: &View, opener: Handle, option: Handle) -> Option<Task> {
    let opener = page.node(opener).filter(|own| page[*own].expanded != Some(false))?;
    open_list(page, option)?;
    let face =
        face_of(page, opener).or(Some(opener).filter(|own| page[*own].role == Role::Button && !page[*own].submits))?;
    let is_plain = !page.subtree(face).skip(1).any(|own| page.is_control(own));
    is_plain.then(|| Action::Click { target: page.target(face), button: Button::Left }.into())
}
