//! The role that chooses the next action toward a goal.

use crate::choice::{Choice, MultipleChoice, Topic};
use crate::consultant::Consultant;
use crate::outline::{Listed, controls, situation};
use crate::words::StepWords;
use crate::{check, guard, pick};
use sayso_judge::{Outcome, outcome};
use sayso_page::Stop;
use sayso_page::{Action, Role, Test};
use sayso_resolve::{Context, Plan, Task, Want, activate};
use sayso_view::text::{contains, shorten};
use sayso_view::{Scene, WordList};

const MOST_ACTIONS: usize = 15;
const ROOM: usize = 1100;

pub struct Goal;

impl Topic for Goal {
    const NAME: &'static str = "goal";
    const INSTRUCTIONS: &'static str = include_str!("../prompts/goal.txt");
    const SUBJECT: &'static str = "Goal";
    const OTHERS: &'static [&'static str] = &["done", "none"];
}

/// One action and then this again, or else the proof that the goal is reached. `taken` counts the model's actions.
pub fn plan(scene: Scene, goal: &StepWords, taken: usize) -> Plan {
    let (page, consultant) = (scene.page, &goal.consultant);
    let listed = match &page.snapshot.dialog {
        Some(dialog) => {
            vec![Listed {
                line: format!("OK in the dialog {}", consultant.quote(&dialog.message, 160)),
                ..Listed::default()
            }]
        }
        None => controls(scene, consultant, goal, &[Want::Command, Want::Value], ROOM),
    };
    let options = listed.iter().map(|own| own.line.clone()).collect();
    let question = MultipleChoice::<Goal>::new(&goal.whole(), context(scene, consultant, goal), options);
    let (pick, value) = match question.ask(consultant)? {
        Choice::Other(answer) if answer == "done" && !scene.history.this_step().is_empty() => {
            return proof(scene, goal);
        }
        Choice::Other(_) => return Err(Stop::absent("the model sees no way toward the goal from here")),
        Choice::Option(..) if taken >= MOST_ACTIONS => {
            return Err(Stop::unread(format!("the goal is not reached after {MOST_ACTIONS} actions")));
        }
        Choice::Option(pick, value) => (pick, value),
    };
    let (mut tasks, commits) = match page.snapshot.dialog {
        Some(_) => (
            vec![
                Action::Answer {
                    accept: true,
                    text: goal.own_value(&value).filter(|text| !text.is_empty()).map(|text| consultant.unveil(&text)),
                }
                .into(),
            ],
            true,
        ),
        None => use_control(scene, goal, &listed[pick], &value)?,
    };
    question.confirm(consultant, pick)?;
    if commits || taken == 0 {
        question.declines_foil(consultant)?;
    }
    let goal = goal.clone();
    tasks.push(Task::answering(move |cx| plan(cx.scene(), &goal, taken + 1)));
    Ok(tasks)
}

fn context(scene: Scene, consultant: &Consultant, goal: &StepWords) -> String {
    // A made-up value is new in each run, and would keep the question from being found in a cache or transcript.
    let told = |action: &Action<_>| match action {
        Action::Fill { target, .. } => format!("fill {target}"),
        other => other.to_string(),
    };
    let done = scene.history.this_step().iter().map(|action| format!("Done: {}\n", consultant.veil(&told(action))));
    let next = Some(&goal.following)
        .filter(|next| !next.is_empty())
        .map(|next| format!("Next step: {}\n", shorten(next, 120)));
    let situation = scene.page.snapshot.dialog.is_none().then(|| situation(scene, consultant));
    done.chain(situation).chain(next).collect()
}

/// The tasks, and whether they may change data.
fn use_control(scene: Scene, goal: &StepWords, own: &Listed, value: &str) -> Result<(Vec<Task>, bool), Stop> {
    let (page, element) = (scene.page, &scene.page[own.node]);
    let refuse = |why: &str| Stop::unread(format!("the model would use the {}, but {why}", own.line));
    if let Some(why) = guard::to_move(page, goal, own) {
        return Err(refuse(&why));
    }
    let found = pick::found(goal, own);
    let identity = found.target(page).identity;
    let is_same = |action: &&Action<sayso_page::Target>| action.target().is_some_and(|old| old.identity == identity);
    let before = scene.history.this_step().iter().filter(is_same).count();
    if element.role.is_field() || element.role == Role::File {
        let value = match goal.own_value(value) {
            _ if before > 0 => return Err(refuse("it has been given a value")),
            _ if value.is_empty() && !element.required => return Err(refuse("the step gives no value for it")),
            _ if value.is_empty() => String::new(),
            value => value.ok_or_else(|| refuse("with a value that the step does not give"))?,
        };
        return Ok((pick::set(scene, goal, &found, &value)?, false));
    }
    let names_an_act = page.vocabulary.mentions(&own.name, WordList::Commits);
    // "Next" may come up on several pages; a second "Pay" would pay twice.
    if before > 0 && (names_an_act || *page.text() == *scene.history.before.text) {
        return Err(refuse("that has been done"));
    }
    Ok((vec![activate(Context::of(scene), &found)?], element.role != Role::Link || names_an_act))
}

/// The model's word that the goal is reached counts for nothing. A check that code judges does.
fn proof(scene: Scene, goal: &StepWords) -> Plan {
    let consultant = &goal.consultant;
    let done: String = scene.history.this_step().iter().map(|action| consultant.veil(&format!("{action}\n"))).collect();
    let cells = goal.table.iter().skip(1).filter_map(|row| row.last().cloned());
    let mut values = goal.quotations().into_iter().chain(goal.numbers()).chain(cells);
    if let Some(unused) = values.find(|value| !contains(&done, value) && !contains(&scene.page.topic(), value)) {
        return Err(Stop::unread(format!("the model takes the goal for reached, but \"{unused}\" was never used")));
    }
    if let Some(dialog) = &scene.page.snapshot.dialog {
        let is_left_to_next = !goal.following.is_empty();
        let asks = Task::check(Test::Dialog { text: dialog.message.clone() }, false);
        return is_left_to_next.then(|| vec![asks]).ok_or_else(|| Stop::unread("the goal ends in an open dialog"));
    }
    match outcome(scene) {
        Outcome::Refused(_) | Outcome::Crashed(_) => Ok(vec![Task::check(Test::Accepted, false)]),
        _ => check::reached(scene, goal),
    }
}
