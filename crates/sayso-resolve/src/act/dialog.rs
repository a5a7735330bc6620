//! Dialogs, native and in the page, and banners in the way.

use super::control::activate;
use crate::find::{Found, Query, Want, scopes_of};
use crate::task::{Context, Plan, Task, first_that_exists};
use sayso_page::{Action, Area, Button, Dialog, DialogKind, Operation, Place, Role, Stop, Target, Test, Tone};
use sayso_step::{Act, Clause, Description, Kind, Phrase, Ref, Value};
use sayso_view::{Node, View, WordList};

const YES: [&str; 5] = ["ok", "yes", "confirm", "accept", "continue"];
const NO: [&str; 5] = ["cancel", "no", "close", "reject", "back"];

/// Whether an act says yes or no to a native dialog.
fn native_answer(page: &View, act: &Act) -> Option<bool> {
    let says = |own: &Description, concepts: &[&str]| {
        let is_in_dialog = own.within.iter().all(|own| {
            own.place.name.is_none()
                && matches!(own.place.kind, Some(Kind::Area(Area::Dialog) | Kind::Toast(_) | Kind::Message(_)))
        });
        is_in_dialog
            && own
                .name
                .as_ref()
                .is_some_and(|name| concepts.iter().any(|own| page.vocabulary.wording(&name.text).means(own)))
    };
    match act {
        Act::Answer { accept, .. } => Some(*accept),
        Act::Close { target } if target.is_kind(|kind| matches!(kind, Kind::Area(Area::Dialog) | Kind::Toast(_))) => {
            Some(false)
        }
        Act::Click { target, .. } | Act::Choose { option: target } => target.0.iter().find_map(|own| {
            says(own, &["ok", "yes"]).then_some(true).or(says(own, &["cancel", "no"]).then_some(false))
        }),
        _ => None,
    }
}

pub fn answer_native(cx: Context, act: &Act, dialog: &Dialog) -> Option<Vec<Task>> {
    let is_prompt = |own: &Description| own.name.is_none() && own.noun.is_none();
    let text = match act {
        Act::Answer { about: Some(about), .. } if !is_about(cx.page, &dialog.message, about) => return None,
        Act::Answer { text, .. } => text.as_ref(),
        Act::Fill { inputs, .. } => inputs.iter().flat_map(|input| &input.0).find_map(|own| match &own.value {
            Value::Given(text) if inputs.len() == 1 && own.field.0.iter().any(is_prompt) => Some(text),
            _ => None,
        }),
        _ => None,
    };
    let Some(text) = text.map(|own| own.text.clone()) else {
        return native_answer(cx.page, act).map(|accept| {
            vec![Action::Answer { accept: accept || dialog.kind == DialogKind::Alert, text: None }.into()]
        });
    };
    // Where the next clause says OK or Cancel, the text waits for it.
    let answers = |own: &&Clause| matches!(own, Clause::Do(act) if native_answer(cx.page, act).is_some());
    let task = match cx.next.is_some_and(|next| next.leaves().iter().any(answers)) {
        true => Operation::Prompt { prompt: text }.into(),
        false => Action::Answer { accept: true, text: Some(text) }.into(),
    };
    (dialog.kind == DialogKind::Prompt).then(|| vec![task])
}

fn is_about(page: &View, text: &str, about: &Phrase) -> bool {
    let words = page.vocabulary.wording(text);
    page.vocabulary.wording(&about.text).concepts().iter().all(|concept| words.has_form_of(concept))
}

/// Says yes or no to a dialog in the page, or to a page that only asks.
pub fn answer(cx: Context, accept: bool, text: Option<&Phrase>, about: Option<&Phrase>) -> Plan {
    let page = cx.page;
    let is_meant = |outer: &Node| {
        about.is_none_or(|about| page.upward(*outer).take(3).any(|own| is_about(page, page.text_of(own), about)))
    };
    let asking = open_dialog(cx).or_else(|| confirming_form(page)).filter(is_meant).filter(|_| text.is_none());
    let verb = about.and_then(|own| page.vocabulary.wording(&own.text).concepts().first().cloned()).unwrap_or_default();
    let button = match asking {
        Some(outer) if accept => yes_button(page, outer, &verb).ok_or_else(|| {
            Stop::tie("it is not plain which button says yes").help("name it: click \"Delete\" in the dialog")
        })?,
        Some(outer) => return leave(cx, outer, &NO),
        None => asking_button(cx)
            .filter(|_| accept && about.is_none())
            .ok_or_else(|| Stop::absent("no dialog is open").failed_if(about.is_none()))?,
    };
    Ok(vec![activate(cx, &Found::at(button))?])
}

/// By the button that means just that, or else by Escape. Either way it must go.
fn leave(cx: Context, outer: Node, concepts: &[&str]) -> Plan {
    let button = no_button(cx.page, outer, concepts).map(|button| activate(cx, &Found::at(button))).transpose()?;
    let is_dialog = cx.page.areas(Area::Dialog) == [outer];
    let gone =
        (is_dialog || button.is_none()).then(|| Task::check(Test::Shown { place: Place::Area(Area::Dialog) }, true));
    Ok([button.unwrap_or_else(|| Task::press("Escape"))].into_iter().chain(gone).collect())
}

pub fn close(cx: Context, target: &Ref) -> Plan {
    let page = cx.page;
    let one = |own: &Description| {
        let ways = scopes_of(cx, own)?;
        let is_it = |node: &Node| {
            own.name
                .iter()
                .chain(&own.noun)
                .all(|words| is_about(page, &format!("{} {}", page[*node].name, page.text_of(*node)), words))
                && ways.iter().any(|way| page.is_within(*node, way))
        };
        let about_consent =
            own.name.iter().chain(&own.noun).any(|words| page.vocabulary.mentions(&words.text, WordList::ConsentWords));
        let absent = || Stop::absent(format!("{own} is not open"));
        match own.kind {
            _ if about_consent => Ok(vec![close_banner(page).ok_or_else(absent)?.into()]),
            Some(Kind::Area(Area::Dialog)) => {
                let dialog = page.areas(Area::Dialog).into_iter().rfind(is_it).or(open_dialog(cx).filter(is_it));
                leave(cx, dialog.ok_or_else(|| absent().failed_if(own.name.is_none()))?, &["close", "cancel"])
            }
            Some(Kind::Message(tone) | Kind::Toast(tone)) => {
                let messages = page
                    .messages()
                    .iter()
                    .filter(|message| is_it(&message.node) && (tone == Tone::Any || message.tone == tone));
                let closable: Vec<_> = messages
                    .filter_map(|message| Some((message, no_button(page, message.node, &["close"])?)))
                    .collect();
                if closable.is_empty()
                    && own.name.is_none()
                    && own.is_bare()
                    && tone == Tone::Any
                    && let Some(click) = close_banner(page).or_else(|| close_strip(page))
                {
                    return Ok(vec![click.into()]);
                }
                let [(message, button)] = closable[..] else {
                    return Err(if closable.is_empty() {
                        absent()
                    } else {
                        Stop::tie(format!("{} messages can be closed", closable.len()))
                    });
                };
                let gone = Test::Text { text: message.text.clone(), place: Place::Page, whole: false };
                Ok(vec![activate(cx, &Found::at(button))?, Task::check(gone, true)])
            }
            Some(Kind::Area(Area::Menu) | Kind::Dropdown) => {
                let is_named = own.name.is_none() || cx.find(Query::new(&own.clone().into(), Want::Click)).is_ok();
                (is_named && !page.areas(Area::Popup).is_empty())
                    .then(|| vec![Task::press("Escape")])
                    .ok_or_else(absent)
            }
            _ => Err(absent()),
        }
    };
    first_that_exists(target.0.iter().map(one))
}

/// A banner that nothing marks as a message is known by its class, or by floating over the page.
fn close_strip(page: &View) -> Option<Action<Target>> {
    let is_banner = |node: &Node| {
        let is_named =
            page.markup(*node).iter().any(|word| word == "banner" || word == "promo" || word == "announcement");
        page.visible(*node) && page.text_of(*node).len() < 600 && (is_named || page[*node].floating)
    };
    let mut buttons: Vec<Node> =
        page.nodes().filter(is_banner).filter_map(|own| no_button(page, own, &["close"])).collect();
    buttons.dedup();
    let [button] = buttons[..] else { return None };
    Some(Action::Click { target: page.target(button), button: Button::Left })
}

/// The first button in `outer` whose own name means just one of `concepts`, in their order.
fn no_button(page: &View, outer: Node, concepts: &[&str]) -> Option<Node> {
    // "Remove tag" may be drawn as a cross too.
    let means = |node: Node, concept: &str| {
        let worded = page
            .names(node)
            .iter()
            .find(|name| name.is_shown() && name.text.chars().filter(|c| c.is_alphabetic()).count() > 1);
        worded.map_or_else(
            || page.means(node, &[concept]),
            |name| {
                let mut own = name.wording.concepts().iter();
                own.next().is_some_and(|first| first == concept)
                    && own.all(|word| page.vocabulary.is(word, WordList::Passing))
            },
        )
    };
    concepts.iter().find_map(|concept| {
        page.subtree(outer)
            .find(|node| page.is_control(*node) && page.visible(*node) && !page[*node].covered && means(*node, concept))
    })
}

/// The dialog or confirming popup that is open in the page.
pub fn open_dialog(cx: Context) -> Option<Node> {
    let page = cx.page;
    let has_buttons = |outer: &Node| {
        page.subtree(*outer).any(|node| page[node].role.is_pressable() && page.visible(node) && !page[node].covered)
    };
    let fresh_popup = || {
        page.nodes()
            .filter(|node| {
                page.is_area(*node, Area::Popup)
                    && cx.history.is_fresh(page, *node)
                    && page.text_of(*node).contains('?')
            })
            .find(has_buttons)
    };
    page.areas(Area::Dialog).into_iter().rfind(has_buttons).or_else(fresh_popup)
}

/// The one button in `outer` that says yes: by such a word, by repeating `verb`, or as the only one that does not say no.
pub fn yes_button(page: &View, outer: Node, verb: &str) -> Option<Node> {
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
                && !page.vocabulary.mentions(page.text_of(*node), WordList::Not)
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
pub fn confirming_form(page: &View) -> Option<Node> {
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
pub fn asking_button(cx: Context) -> Option<Node> {
    let page = cx.page;
    let asks = |node: &Node| {
        page[*node].role.is_pressable()
            && page.visible(*node)
            && !page[*node].covered
            && page.text_of(*node).ends_with('?')
            && page.vocabulary.mentions(page.text_of(*node), WordList::Sure)
    };
    let mut asking = page.nodes().filter(asks);
    let is_new = |node: &Node| cx.history.last_on(page) == Some(*node) || cx.history.is_fresh(page, *node);
    asking.next().filter(|node| is_new(node) && !cx.history.activity.navigated && asking.next().is_none())
}

/// The click that refuses or closes a cookie banner. It never accepts one.
pub fn close_banner(page: &View) -> Option<Action<Target>> {
    let about_consent = |node: &Node| {
        page[*node].floating
            && page.visible(*node)
            && page.text_of(*node).len() < 3000
            && page.vocabulary.mentions(page.text_of(*node), WordList::ConsentWords)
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
    Some(Action::Click { target: page.target(button), button: Button::Left })
}
