//! Carries out the clauses that a model has read, with the built-in skills.

use crate::pick::set;
use crate::reading::{Kind, Part};
use crate::words::StepWords;
use crate::{check, goal, pick};
use sayso_page::Stop;
use sayso_page::{Action, Button, Place, Role, Test};
use sayso_resolve::{Context, Found, Miss, Plan, Query, Task, Want, activate, enabled};
use sayso_step::{Description, Form, Phrase, Ref, Relation};
use sayso_view::Scene;
use sayso_view::text::{contains, same};

pub fn plan(step: &StepWords, parts: Vec<Part>) -> Vec<Task> {
    let is_whole = parts.len() == 1;
    let task = |part: Part| {
        let (step, about_dialog) = (step.clone(), matches!(part.act, Kind::Accept | Kind::Dismiss | Kind::See));
        let decide = move |cx: Context| carry_out(cx.scene(), &step, &part, is_whole);
        if about_dialog { Task::answering(decide) } else { Task::later(decide) }
    };
    parts.into_iter().map(task).collect()
}

fn carry_out(scene: Scene, step: &StepWords, part: &Part, is_whole: bool) -> Plan {
    let consultant = &step.consultant;
    let value = consultant.unveil(&part.value);
    let act = |action: Action<_>| Ok(vec![action.into()]);
    let named = step.naming(&part.target, &part.within);
    // No word of a goal or a claim is the model's to drop; nor is a verb of ours, which may be the control's name.
    let all_words = if is_whole { step } else { &named };
    match part.act {
        Kind::Open if sayso_parse::is_address(&value) => act(Action::Open { url: value }),
        Kind::Open | Kind::Goal => goal::plan(scene, all_words, 0),
        Kind::Check => check::plan(scene, all_words),
        Kind::Back => act(Action::Back),
        Kind::Reload => act(Action::Reload),
        Kind::Accept | Kind::Dismiss if scene.page.snapshot.dialog.is_none() => {
            on_control(scene, Kind::Click, all_words, step)
        }
        Kind::Accept => act(Action::Answer { accept: true, text: Some(value).filter(|text| !text.is_empty()) }),
        Kind::Dismiss => act(Action::Answer { accept: false, text: None }),
        Kind::Press => match sayso_parse::chord(&value) {
            Some(keys) => act(Action::Press { target: None, keys }),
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
        Kind::Clear => pick::give(scene, &find(scene, &named, step, &[Want::Fill])?, Some("")),
        Kind::Fill | Kind::Upload => {
            let want = if part.act == Kind::Upload { Want::Upload } else { Want::Fill };
            let value = step.doc_string.as_deref().or(Some(value.as_str()).filter(|value| !value.is_empty()));
            let value = value.or(step.quotations().contains(&String::new()).then_some(""));
            pick::give(scene, &find(scene, &named, step, &[want])?, value)
        }
        Kind::Choose => choose(scene, step, part, &named),
        Kind::Click if step.is_native => on_control(scene, part.act, all_words, step),
        kind => on_control(scene, kind, &named, step),
    }
}

/// By its very name if the page has that, and else by the model's pick.
fn find(scene: Scene, named: &StepWords, step: &StepWords, wants: &[Want]) -> Result<Found, Stop> {
    let consultant = &step.consultant;
    let target = named.text.rsplit_once(" (").filter(|_| !named.within.is_empty()).map_or(&*named.text, |(own, _)| own);
    let quoted = named.saying(target.into()).quotations();
    let name = quoted.first().filter(|_| quoted.len() == 1).map_or(target, String::as_str);
    let as_quoted = |words: &str| Description::named(Phrase::new(consultant.unveil(words), Form::Quoted));
    let own = as_quoted(name);
    let thing =
        Ref::from(if named.within.is_empty() { own } else { own.related(Relation::In, as_quoted(&named.within)) });
    let (cx, query) = (Context::of(scene), Query::new(&thing, wants[0]));
    match cx.find_where(query, |found| scene.page.is_control(found.node) || wants[0] == Want::Point) {
        _ if step.is_native => pick::control(scene, named, step, wants),
        Ok(found) => Ok(found),
        Err(Miss::Absent) if quoted.is_empty() => pick::control(scene, named, step, wants),
        Err(miss) => Err(cx.stop(query, miss, &|words| format!("click {words}"))),
    }
}

/// An act that needs a control and no value.
pub fn on_control(scene: Scene, kind: Kind, named: &StepWords, step: &StepWords) -> Plan {
    let wants: &[Want] = match kind {
        Kind::Tick | Kind::Untick => &[Want::Tick],
        Kind::Click => &[Want::Click],
        _ => &[Want::Point],
    };
    let found = find(scene, named, step, wants)?;
    let target = enabled(Context::of(scene), &found)?;
    let action = match kind {
        Kind::Tick | Kind::Untick => Action::Tick { target, checked: kind == Kind::Tick },
        Kind::DoubleClick => Action::Click { target, button: Button::Double },
        Kind::RightClick => Action::Click { target, button: Button::Right },
        Kind::Hover => Action::Hover { target },
        _ => return Ok(vec![activate(Context::of(scene), &found)?]),
    };
    Ok(vec![action.into()])
}

fn choose(scene: Scene, step: &StepWords, part: &Part, named: &StepWords) -> Plan {
    let page = scene.page;
    let is_radio = |node: &usize| page[*node].role == Role::Radio && page.reachable(*node) && !page[*node].covered;
    let mut radios = page.nodes().filter(is_radio).peekable();
    let has_lists = page.nodes().any(|node| page[node].role == Role::Combobox && page.reachable(node));
    let only_radios = radios.peek().is_some() && !has_lists;
    let option = step.naming(&part.value, &part.within);
    if part.value.is_empty() && !has_lists {
        return on_control(scene, Kind::Click, named, step);
    }
    if part.target.is_empty() || only_radios || radios.any(|radio| same(&page[radio].name, &part.value)) {
        return on_control(scene, if only_radios { Kind::Tick } else { Kind::Click }, &option, step);
    }
    let field = find(scene, named, step, &[Want::Value])?;
    set(scene, step, &field, &part.value)
}

fn sees(scene: Scene, step: &StepWords, part: &Part, text: String) -> Plan {
    // Words that are not quoted may only describe the text, and their absence would prove nothing.
    let is_quoted = step.quotations().contains(&part.value);
    if text.is_empty() || !is_quoted && (part.act == Kind::NotSee || !contains(scene.page.text(), &text)) {
        return check::plan(scene, step);
    }
    let within = step.consultant.unveil(&part.within);
    let has_row = |text: &str| sayso_judge::holds(scene, &Test::Shown { place: Place::Item(text.into()) });
    let place = match within {
        _ if within.is_empty() => Place::Page,
        _ if has_row(&within) => Place::Item(within),
        _ => Place::Section(within),
    };
    Ok(vec![Task::check(Test::Text { text, place, whole: false }, part.act == Kind::NotSee)])
}
