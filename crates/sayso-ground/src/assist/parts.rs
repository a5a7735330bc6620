//! Carries out the clauses that a model has read, with the built-in skills.

use super::reading::{Kind, Part};
use super::wish::Wish;
use super::{check, goal, pick};
use crate::Stop;
use crate::act::{activate, enabled, give};
use crate::agenda::{Plan, Task};
use crate::find::{Found, Miss, Query, Scene, Want};
use crate::read::{address, keys};
use crate::words::text::same;
use crate::words::{Token, Verb, languages, tokenize};
use sayso_page::{Action, Button, Place, Role, Test};

pub fn plan(step: &Wish, parts: Vec<Part>) -> Vec<Task> {
    let is_whole = parts.len() == 1;
    let task = |part: Part| {
        let (step, about_dialog) = (step.clone(), matches!(part.act, Kind::Accept | Kind::Dismiss | Kind::See));
        let decide = move |scene: Scene| carry_out(scene, &step, &part, is_whole);
        if about_dialog { Task::answering(decide) } else { Task::later(decide) }
    };
    parts.into_iter().map(task).collect()
}

fn carry_out(scene: Scene, step: &Wish, part: &Part, is_whole: bool) -> Plan {
    let counsel = pick::counsel(scene)?;
    let (value, english) = (counsel.unveil(&part.value), &languages()[0]);
    let act = |action: Action<_>| Ok(vec![action.into()]);
    let named = naming(step, &part.target, &part.within);
    // No word of a goal or a claim is the model's to drop; nor is a verb of ours, which may be the control's name.
    let all_words = if is_whole { step } else { &named };
    match part.act {
        Kind::Open if let Some(url) = address(&tokenize(&value)) => act(Action::Open { url: url.text.clone() }),
        Kind::Open | Kind::Goal => goal::plan(scene, all_words, 0),
        Kind::Check => check::plan(scene, all_words),
        Kind::Back => act(Action::Back),
        Kind::Reload => act(Action::Reload),
        Kind::Accept | Kind::Dismiss if scene.page.snapshot.dialog.is_none() => {
            on_control(scene, Kind::Click, all_words, step)
        }
        Kind::Accept => act(Action::Answer { accept: true, text: Some(value).filter(|text| !text.is_empty()) }),
        Kind::Dismiss => act(Action::Answer { accept: false, text: None }),
        Kind::Press => match keys(&tokenize(&value), english) {
            Some(keys) => act(Action::Press { target: None, keys: keys.chord }),
            None => Err(Stop::unread(format!("\"{value}\" is no key"))),
        },
        Kind::See if scene.page.snapshot.dialog.is_some() => Ok(vec![Task::check(Test::Dialog { text: value }, false)]),
        // In our own languages, the built-in engine has found more in the step than a text to look for.
        Kind::See | Kind::NotSee if step.is_native => check::plan(scene, step),
        Kind::See | Kind::NotSee => sees(scene, step, part, value),
        Kind::Holds => {
            let target = find(scene, &named, step, &[Want::Value])?.target(scene.page);
            Ok(vec![Task::check(Test::Value { target, value, whole: true }, false)])
        }
        Kind::Clear => give(scene, &find(scene, &named, step, &[Want::Fill])?, Verb::Fill, Some("")),
        Kind::Fill | Kind::Upload => {
            let want = if part.act == Kind::Upload { Want::Upload } else { Want::Fill };
            let value = step.doc_string.as_deref().or(Some(value.as_str()).filter(|value| !value.is_empty()));
            let value = value.or(step.quotations().contains(&String::new()).then_some(""));
            give(scene, &find(scene, &named, step, &[want])?, Verb::Fill, value)
        }
        Kind::Choose => choose(scene, step, part, &named),
        Kind::Click if step.is_native => on_control(scene, part.act, all_words, step),
        kind => on_control(scene, kind, &named, step),
    }
}

/// A target and its row, each quoted again if the tester had quoted it.
fn naming(step: &Wish, target: &str, within: &str) -> Wish {
    let requoted = |words: &str| {
        let inside =
            step.quotations().into_iter().filter(|quoted| !quoted.is_empty() && words.contains(quoted.as_str()));
        let longest = inside.max_by_key(String::len).filter(|_| step.saying(words.into()).quotations().is_empty());
        longest.map_or(words.into(), |quoted| words.replacen(&quoted, &format!("\"{quoted}\""), 1))
    };
    let text =
        if within.is_empty() { requoted(target) } else { format!("{} ({})", requoted(target), requoted(within)) };
    let mut named = step.saying(text);
    (named.within, named.table) = (within.into(), Vec::new());
    named
}

/// By its very name if the page has that, and else by the model's pick.
fn find(scene: Scene, named: &Wish, step: &Wish, wants: &[Want]) -> Result<Found, Stop> {
    let counsel = pick::counsel(scene)?;
    let target = named.text.rsplit_once(" (").filter(|_| !named.within.is_empty()).map_or(&*named.text, |(own, _)| own);
    let quoted = named.saying(target.into()).quotations();
    let name = quoted.first().filter(|_| quoted.len() == 1).map_or(target, String::as_str);
    let mut words = vec![Token::quotation(&counsel.unveil(name))];
    if !named.within.is_empty() {
        words.extend([Token::word("for"), Token::quotation(&counsel.unveil(&named.within))]);
    }
    let query = Query::new(&languages()[0], &words, wants[0]);
    match scene.find_where(query, |found| scene.page.is_control(found.node) || wants[0] == Want::Point) {
        _ if step.is_native => pick::control(scene, named, step, wants),
        Ok(found) => Ok(found),
        Err(Miss::Absent) if quoted.is_empty() => pick::control(scene, named, step, wants),
        Err(miss) => Err(scene.stop(query, miss, &|words| format!("click {words}"))),
    }
}

/// An act that needs a control and no value.
pub fn on_control(scene: Scene, kind: Kind, named: &Wish, step: &Wish) -> Plan {
    let wants: &[Want] = match kind {
        Kind::Tick | Kind::Untick => &[Want::Tick],
        Kind::Click => &[Want::Click],
        _ => &[Want::Point],
    };
    let found = find(scene, named, step, wants)?;
    let target = enabled(scene, &found)?;
    let action = match kind {
        Kind::Tick | Kind::Untick => Action::Tick { target, checked: kind == Kind::Tick },
        Kind::DoubleClick => Action::Click { target, button: Button::Double },
        Kind::RightClick => Action::Click { target, button: Button::Right },
        Kind::Hover => Action::Hover { target },
        _ => return Ok(vec![activate(scene, &found)?]),
    };
    Ok(vec![action.into()])
}

fn choose(scene: Scene, step: &Wish, part: &Part, named: &Wish) -> Plan {
    let page = scene.page;
    let is_radio = |node: &usize| page[*node].role == Role::Radio && page.reachable(*node) && !page[*node].covered;
    let mut radios = page.nodes().filter(is_radio).peekable();
    let has_lists = page.nodes().any(|node| page[node].role == Role::Combobox && page.reachable(node));
    let only_radios = radios.peek().is_some() && !has_lists;
    let option = naming(step, &part.value, &part.within);
    if part.value.is_empty() && !has_lists {
        return on_control(scene, Kind::Click, named, step);
    }
    if part.target.is_empty() || only_radios || radios.any(|radio| same(&page[radio].name, &part.value)) {
        return on_control(scene, if only_radios { Kind::Tick } else { Kind::Click }, &option, step);
    }
    let field = find(scene, named, step, &[Want::Value])?;
    set(scene, step, &field, &part.value)
}

/// Gives a field the tester's value. An option that they did not quote may be in their own words.
pub fn set(scene: Scene, step: &Wish, field: &Found, value: &str) -> Plan {
    let own = Some(pick::counsel(scene)?.unveil(value)).filter(|value| !value.is_empty());
    let verb = if scene.page[field.node].role == Role::Textbox { Verb::Fill } else { Verb::Choose };
    let is_loose = scene.page[field.node].tag == "select" && !step.quotations().iter().any(|quoted| quoted == value);
    match give(scene, field, verb, own.as_deref()) {
        Err(stop) if is_loose && stop.is_open => {
            let label = pick::option(scene, &naming(step, value, ""), step, field.node)?;
            give(scene, field, verb, Some(&label))
        }
        plan => plan,
    }
}

fn sees(scene: Scene, step: &Wish, part: &Part, text: String) -> Plan {
    // Words that are not quoted may only describe the text, and their absence would prove nothing.
    let is_quoted = step.quotations().contains(&part.value);
    if text.is_empty() || !is_quoted && (part.act == Kind::NotSee || !crate::contains_words(scene.page.text(), &text)) {
        return check::plan(scene, step);
    }
    let within = pick::counsel(scene)?.unveil(&part.within);
    let has_row = |text: &str| crate::judge::holds(scene, &Test::Shown { place: Place::Item(text.into()) });
    let place = match within {
        _ if within.is_empty() => Place::Page,
        _ if has_row(&within) => Place::Item(within),
        _ => Place::Section(within),
    };
    Ok(vec![Task::check(Test::Text { text, place, whole: false }, part.act == Kind::NotSee)])
}
