//! Dialogs, native and in the page, and banners in the way.

use super::click::{activate, enabled};
use super::command;
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Scene, Want};
use crate::page::{Node, Page};
use crate::read::{Act, Claim, Clause, Predicate};
use crate::words::text::contains;
use crate::words::{Class, Token, Verb, text_of};
use sayso_page::{Action, Area, Button, Dialog, DialogKind, Role, Target, Test};

const YES: [&str; 5] = ["ok", "yes", "confirm", "accept", "continue"];
const NO: [&str; 5] = ["cancel", "no", "close", "reject", "back"];

fn answer(accept: bool, text: Option<String>) -> Option<Vec<Task>> {
    Some(vec![Action::Answer { accept, text }.into()])
}

/// What a clause does to the native dialog that is up; `None` if it is about something else.
pub fn answer_native(clause: &Clause, dialog: &Dialog) -> Option<Vec<Task>> {
    let act = match clause {
        Clause::Act(act) if act.verb == Verb::Check => {
            return act.claims.first().and_then(|claim| check_native(claim, dialog));
        }
        Clause::Act(act) => act,
        Clause::Claim(claim) => return check_native(claim, dialog),
    };
    let words = [&act.rest[..], &act.lead].concat();
    let says = |choices: &[&str]| words.iter().any(|token| choices.contains(&token.text.to_lowercase().as_str()));
    let about_it = act.language.find(&words, &[Class::Dialog]).is_some();
    let (yes, no) =
        (says(&["ok", "okay", "yes", "ja", "sim"]), says(&["cancel", "no", "abbrechen", "nein", "cancelar", "não"]));
    let text = words
        .iter()
        .find(|token| token.quoted)
        .map(|token| token.text.clone())
        .filter(|_| dialog.kind == DialogKind::Prompt && !yes && !no);
    let only_the_button = words.iter().filter(|token| token.is_proper()).count() <= 1;
    match act.verb {
        Verb::Accept => answer(!no, text),
        Verb::Dismiss => answer(dialog.kind == DialogKind::Alert, None),
        Verb::Answer | Verb::Click | Verb::Press | Verb::Choose if (yes || no) && (only_the_button || about_it) => {
            answer(yes, None)
        }
        Verb::Answer | Verb::Fill if text.is_some() && (about_it || words.len() == 1 || act.verb == Verb::Answer) => {
            // Where the next clause or step says OK or Cancel, the text waits for it.
            let next = act.next_clause().and_then(|clause| {
                answer_native(&clause, &Dialog { kind: DialogKind::Confirm, message: String::new() })
            });
            match next {
                Some(_) => Some(vec![sayso_page::Operation::Prompt { prompt: text.unwrap_or_default() }.into()]),
                None => answer(true, text),
            }
        }
        _ => None,
    }
}

fn check_native(claim: &Claim, dialog: &Dialog) -> Option<Vec<Task>> {
    let words = [&claim.subject[..], &claim.object].concat();
    let about_it = claim.language.find(&words, &[Class::Dialog]).is_some();
    let unquoted = (claim.predicate == Predicate::Shows && !claim.object.is_empty())
        .then(|| text_of(claim.language.skip(&claim.object, &[Class::That])));
    let text = words.iter().find(|token| token.quoted).map(|token| token.text.clone()).or(unquoted).unwrap_or_default();
    (about_it || contains(&dialog.message, &text)).then(|| vec![Task::check(Test::Dialog { text }, claim.negated)])
}

/// The dialog or confirming popup that is open in the page.
pub fn open_dialog(scene: Scene) -> Option<Node> {
    let page = scene.page;
    let has_buttons = |outer: &Node| {
        page.subtree(*outer).any(|node| page[node].role.is_pressable() && page.visible(node) && !page[node].covered)
    };
    let fresh_popup = || {
        page.nodes()
            .filter(|node| {
                page.is_area(*node, Area::Popup)
                    && scene.memory.is_fresh(page, *node)
                    && page.text_of(*node).contains('?')
            })
            .find(has_buttons)
    };
    page.areas(Area::Dialog).into_iter().rfind(has_buttons).or_else(fresh_popup)
}

/// The one button in `outer` that says yes: by such a word, by repeating `verb`, or as the only one that does not say no.
pub(super) fn yes_button(page: &Page, outer: Node, verb: &str) -> Option<Node> {
    let buttons: Vec<Node> = page
        .subtree(outer)
        .filter(|node| {
            (page[*node].role == Role::Button || page[*node].role == Role::Link && page[*node].href.is_empty())
                && page.visible(*node)
                && !page[*node].covered
        })
        .collect();
    let opens_with = |node: Node, concepts: &[&str]| {
        page.main_name(node)
            .is_some_and(|name| name.wording.concepts().first().is_some_and(|first| concepts.contains(&first.as_str())))
    };
    let willing: Vec<Node> = buttons
        .into_iter()
        .filter(|node| {
            (!opens_with(*node, &NO)
                || opens_with(*node, &[verb]) && page.main_name(*node).is_some_and(|name| name.wording.len() > 1))
                && !page.text_of(*node).is_empty()
                && !page.vocabulary.mentions(page.text_of(*node), Class::Not)
        })
        .collect();
    let saying_yes: Vec<Node> =
        willing.iter().copied().filter(|node| opens_with(*node, &YES) || opens_with(*node, &[verb])).collect();
    [saying_yes, willing]
        .into_iter()
        .find(|nodes| !nodes.is_empty())
        .filter(|nodes| nodes.len() == 1)
        .map(|nodes| nodes[0])
}

/// The form on a page that does nothing but ask whether the user is sure.
pub(super) fn confirming_form(page: &Page) -> Option<Node> {
    let asks = |form: &Node| {
        page.fields_in(*form).next().is_none()
            && page
                .upward(*form)
                .take(3)
                .any(|outer| page.text_of(outer).contains('?') && page.text_of(outer).len() < 1500)
    };
    let forms: Vec<Node> = page
        .nodes()
        .filter(|node| {
            page[*node].role == Role::Form
                && page.visible(*node)
                && page.item_of(*node).is_none()
                && page.area_of(*node, Area::Header).is_none()
        })
        .filter(asks)
        .collect();
    (forms.len() == 1).then(|| forms[0])
}

/// The button just pressed, or one that has come in its place, if it now asks whether the user is sure.
pub(super) fn asking_button(scene: Scene) -> Option<Node> {
    let page = scene.page;
    let asks = |node: &Node| {
        page[*node].role.is_pressable()
            && page.visible(*node)
            && !page[*node].covered
            && page.text_of(*node).ends_with('?')
            && page.vocabulary.mentions(page.text_of(*node), Class::Sure)
    };
    let mut asking = page.nodes().filter(asks);
    let is_new = |node: &Node| scene.memory.last_on(page) == Some(*node) || scene.memory.is_fresh(page, *node);
    asking.next().filter(|node| is_new(node) && !scene.memory.activity.navigated && asking.next().is_none())
}

pub(super) fn accept(scene: Scene, act: &Act) -> Plan {
    let (page, language) = (scene.page, act.language);
    let says_yes = act.verb == Verb::Answer
        && act.rest.first().is_some_and(|first| language.has(first, Class::Yes) || first.is("ok"));
    if let Some(button) = open_dialog(scene)
        .or_else(|| confirming_form(page))
        .and_then(|outer| yes_button(page, outer, "yes"))
        .filter(|_| says_yes)
    {
        return Ok(vec![activate(scene, &Found::at(button))?]);
    }
    if let Some(len) = language.starts(&act.rest, Class::Using).or((act.verb == Verb::Answer).then_some(0)) {
        let verb = if language.find(&act.rest, &[Class::Button]).is_some() { Verb::Click } else { Verb::Press };
        return Ok(vec![act.then(verb, &act.rest[len..]).into()]);
    }
    let general = !act.rest.iter().any(Token::is_proper);
    let what = page.vocabulary.wording(&text_of(language.skip(&act.rest, &[Class::Determiner])));
    let verb = what.concepts().first().map_or("", String::as_str);
    let asking = open_dialog(scene).or_else(|| confirming_form(page)).filter(|_| general);
    if let Some(plan) = command::by_name(scene, act).filter(|_| asking.is_none() || !act.rest.is_empty()) {
        return plan;
    }
    let in_place = || asking_button(scene).filter(|_| general);
    if let Some(button) = asking.and_then(|outer| yes_button(page, outer, verb)).or_else(in_place) {
        return Ok(vec![activate(scene, &Found::at(button))?]);
    }
    if let Ok(found) = scene.find_where(act.query(&act.rest, Want::Tick), |found| found.name.is_some()) {
        return Ok(vec![Action::Tick { target: enabled(scene, &found)?, checked: true }.into()]);
    }
    if language.find(&act.rest, &[Class::Dialog]).is_some() && asking.is_none() {
        return Err(Stop::failed("no dialog is open").about(&act.rest));
    }
    // "Confirm the password x" fills its twin.
    let twin = act.then(Verb::Fill, &act.as_name());
    super::fill::fill(scene, &twin).or_else(|_| command::command(scene, act))
}

pub(super) fn dismiss(scene: Scene, act: &Act) -> Plan {
    let (page, language) = (scene.page, act.language);
    if act.base == "close"
        && language.ends_any(&act.rest, &[Class::BrowserTab]).is_some()
        && language.only(&act.rest, &[Class::Determiner, Class::Same, Class::Newest, Class::BrowserTab])
        && page.snapshot.tabs.len() > 1
    {
        return Ok(vec![Action::CloseTab.into()]);
    }
    if page.vocabulary.mentions(&text_of(&act.rest), Class::ConsentWords)
        && let Some(action) = close_banner(page)
    {
        return Ok(vec![action.into()]);
    }
    let a_dialog = language.find(&act.rest, &[Class::Dialog]).is_some();
    let a_message = language
        .find(&act.rest, &[Class::Message, Class::Error])
        .and_then(|_| page.messages().iter().find(|message| no_button(page, message.node, &["close"]).is_some()));
    let outer = a_message
        .map(|message| message.node)
        .or_else(|| open_dialog(scene).filter(|_| a_dialog || language.only(&act.rest, &[Class::It])));
    let own = page.vocabulary.wording(&act.base);
    let words: Vec<&str> = own.concepts().iter().map(String::as_str).chain(NO).collect();
    match outer.map(|outer| no_button(page, outer, &words)) {
        Some(Some(button)) => Ok(vec![activate(scene, &Found::at(button))?]),
        Some(None) => Ok(vec![
            Action::Press { target: None, keys: "Escape".into() }.into(),
            Task::check(Test::Shown { place: sayso_page::Place::Area(Area::Dialog) }, true),
        ]),
        None if a_dialog => {
            command::by_name(scene, act).unwrap_or_else(|| Err(Stop::failed("no dialog is open").about(&act.rest)))
        }
        None if language.ends_any(&act.rest, &[Class::Dropdown, Class::Menu]).is_some() && act.base == "close" => {
            Ok(vec![Action::Press { target: None, keys: "Escape".into() }.into()])
        }
        None => command::command(scene, act),
    }
}

/// The first button in `outer` that means just one of `concepts`, in their order.
fn no_button(page: &Page, outer: Node, concepts: &[&str]) -> Option<Node> {
    concepts.iter().find_map(|concept| {
        page.subtree(outer).find(|node| {
            page.is_control(*node) && page.visible(*node) && !page[*node].covered && page.means(*node, &[concept])
        })
    })
}

/// The click that refuses or closes a cookie banner. It never accepts one.
pub fn close_banner(page: &Page) -> Option<Action<Target>> {
    let about_consent = |node: &Node| {
        page[*node].floating
            && page.visible(*node)
            && page.text_of(*node).len() < 3000
            && page.vocabulary.mentions(page.text_of(*node), Class::ConsentWords)
    };
    let button = page.nodes().filter(about_consent).find_map(|banner| {
        let refuses = |node: &Node| {
            page.is_control(*node)
                && page.visible(*node)
                && page[*node].href.is_empty()
                && !page[*node].role.is_input()
                && page.main_name(*node).is_some_and(|name| {
                    name.wording.has("reject")
                        || name.wording.has("necessary")
                        || name.wording.concepts().first().is_some_and(|first| first == "no")
                })
        };
        page.subtree(banner).find(refuses).or_else(|| no_button(page, banner, &["close"]))
    })?;
    Some(Action::Click { target: Found::at(button).target(page), button: Button::Left })
}
