//! Hands each kind of clause to its skill.

use crate::task::{Context, Plan, Task, first_that_exists};
use crate::{act, claim, goal};
use sayso_judge::judge;
use sayso_page::{Action, Check, Dialog, Operation, Stop, Test};
use sayso_step::{Act, Clause, Goal};

fn note(text: &str) -> Vec<Task> {
    vec![Operation::Note { note: text.into() }.into()]
}

/// The plan for a reading's first clause that asks for something, with the others before and after it.
fn reading<E>(clauses: &[Clause], plan: impl Fn(&Clause) -> Result<Vec<Task>, E>) -> Result<Vec<Task>, E> {
    let at = clauses.iter().position(|own| !matches!(own, Clause::Note(_))).unwrap_or(0);
    let as_tasks = |clauses: &[Clause]| clauses.iter().cloned().map(Task::from).collect::<Vec<_>>();
    let Some(first) = clauses.get(at) else { return Ok(Vec::new()) };
    Ok([as_tasks(&clauses[..at]), plan(first)?, as_tasks(&clauses[at + 1..])].concat())
}

pub fn plan(cx: Context, clause: &Clause) -> Plan {
    match clause {
        Clause::Do(own) => plan_act(cx, own),
        Clause::Reach(own) => plan_goal(cx, own),
        Clause::Expect(own) => claim::plan(cx, own),
        Clause::Remember { what, name } => {
            Ok(vec![Operation::Remember { remember: name.text.clone(), from: claim::value_of(cx, what)? }.into()])
        }
        Clause::Note(own) => Ok(note(&own.text)),
        Clause::If { condition, then } => {
            let (whole, condition, then) = (clause.to_string(), condition.clone(), then.clone());
            let decide = move |cx: Context| Ok(branch(cx, &condition, &then)?.unwrap_or_else(|| note(&whole)));
            // What is yet to appear must have its time.
            Ok(vec![
                Operation::Check(Check { still: true, ..Check::new(Test::Loaded, false) }).into(),
                Task::later(decide),
            ])
        }
        Clause::OneOf(readings) => first_that_exists(
            claim::uncut_first(cx, readings).into_iter().map(|own| reading(own, |first| plan(cx, first))),
        ),
    }
}

/// `None` if the condition does not hold.
fn branch(cx: Context, condition: &[Clause], then: &[Clause]) -> Result<Option<Vec<Task>>, Stop> {
    let unless_absent = |plan: Plan| plan.map(Some).or_else(|stop| if stop.is_absent() { Ok(None) } else { Err(stop) });
    let holds = |task: &Task| matches!(task, Task::Do(own) if matches!(&own.operation, Operation::Check(check) if judge(cx.scene(), check).is_ok()));
    for clause in condition {
        if !unless_absent(plan(cx, clause))?.is_some_and(|checks| checks.iter().all(holds)) {
            return Ok(None);
        }
    }
    let acts = reading(then, |first| plan(cx, first));
    if condition.is_empty() { unless_absent(acts) } else { acts.map(Some) }
}

fn plan_act(cx: Context, own: &Act) -> Plan {
    let only = |action: Action<_>| Ok(vec![action.into()]);
    match own {
        Act::Open { address } => only(Action::Open { url: address.text.clone() }),
        Act::Back => only(Action::Back),
        Act::Forward => only(Action::Forward),
        Act::Reload => only(Action::Reload),
        Act::Wait { millis } => only(Action::Pause { millis: *millis }),
        Act::Scroll { to } => only(Action::Scroll { target: None, to: *to }),
        Act::CloseTab => only(Action::CloseTab),
        Act::SwitchTab { to } => act::switch_tab(cx, *to),
        Act::Click { target, button, times } => act::click(cx, target, *button, *times),
        Act::Hover { target } => act::hover(cx, target),
        Act::Fill { inputs, manner } => act::fill(cx, inputs, *manner, None),
        Act::Choose { option } => act::choose(cx, option),
        Act::Tick { target, checked } => act::tick(cx, target, *checked),
        Act::Press { keys, target, times } => act::press(cx, keys, target.as_ref(), *times),
        Act::Upload { files, target } => act::upload(cx, files, target.as_ref()),
        Act::Drag { target, onto, landing } => act::drag(cx, target, onto, *landing),
        Act::ScrollTo { target } => act::scroll_to(cx, target),
        Act::Unfold { target, open } => act::unfold(cx, target, *open),
        Act::Answer { accept, text, about } => act::answer(cx, *accept, text.as_ref(), about.as_ref()),
        Act::Close { target } => act::close(cx, target),
        Act::Repeat { row } => act::repeat(cx, row),
    }
}

fn plan_goal(cx: Context, own: &Goal) -> Plan {
    match own {
        Goal::GoTo { place } => goal::go_to(cx, place),
        Goal::LogIn { user, password, inputs } => goal::log_in(cx, user.as_ref(), password.as_ref(), inputs),
        Goal::LogOut => goal::log_out(cx, 0),
        Goal::Search { term, field } => goal::search(cx, term, field),
        Goal::Submit { form, inputs } => goal::submit(cx, form, inputs),
        Goal::Create { verb, noun, name, inputs } => {
            goal::create(cx, verb.as_ref(), noun.as_ref(), name.as_ref(), inputs)
        }
        Goal::Edit { record, input } => goal::edit(cx, record, input),
        Goal::Rename { record, name } => goal::rename(cx, record, name),
        Goal::Delete { record, control } => goal::delete(cx, record, control),
        Goal::Sort { noun, by, descending: Some(descending) } => goal::sort_column(cx, noun.as_ref(), by, *descending),
        Goal::Sort { noun, by, .. } => goal::arrange(cx, "sort", noun.as_ref(), by, &[]),
        Goal::Filter { noun, by, inputs } => goal::arrange(cx, "filter", noun.as_ref(), by, inputs),
        Goal::Other { verb, control } => goal::other(cx, verb, control),
    }
}

/// What a clause does to the native dialog that is up; `None` if it is about something else.
pub fn answer_native(cx: Context, clause: &Clause, dialog: &Dialog) -> Option<Vec<Task>> {
    match clause {
        Clause::Do(own) => act::answer_native(cx, own, dialog),
        Clause::Expect(own) => claim::of_native_dialog(own, dialog),
        Clause::Note(own) => Some(note(&own.text)),
        Clause::If { condition, then } if condition.is_empty() => {
            reading(then, |first| answer_native(cx, first, dialog).ok_or(())).ok()
        }
        Clause::OneOf(readings) => {
            readings.iter().find_map(|own| reading(own, |first| answer_native(cx, first, dialog).ok_or(())).ok())
        }
        _ => None,
    }
}
