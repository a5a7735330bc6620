//! The mode `always`: a model is also asked about what the built-in engine is sure of. It can stop a step, and no more.

use crate::choice::Choice;
use crate::consultant::{Consultant, ModelMode};
use crate::outline::controls;
use crate::reading::{Allowed, Kind, read};
use crate::words::StepWords;
use crate::{guard, pick};
use sayso_page::Stop;
use sayso_page::{Action, Check, Operation, Target, Test};
use sayso_resolve::Want;
use sayso_step::{Act, Clause, Step};
use sayso_view::Scene;
use sayso_view::text::same;

pub fn second_opinion(scene: Scene, said: &StepWords, step: &Step, operation: &Operation) -> Result<(), Stop> {
    let consultant = &said.consultant;
    if consultant.mode != ModelMode::Always || matches!(operation, Operation::Note { .. }) {
        return Ok(());
    }
    let names_its_control = step.statements.len() == 1
        && matches!(
            step.leaves().next(),
            Some(Clause::Do(Act::Click { .. } | Act::Tick { .. } | Act::Hover { .. } | Act::Fill { .. }))
        );
    let dissent = match operation {
        Operation::Act(action) if names_its_control && action.target().is_some() => {
            on_element(scene, consultant, said, action)
        }
        _ => on_reading(scene, consultant, said, operation),
    };
    match dissent {
        Ok(Some(why)) => Err(Stop::unread(why).help("reword the step, or set model_mode to assist")),
        Err(stop) if consultant.is_waiting() => Err(stop),
        // An answer that does not pass the guards is no opinion.
        _ => Ok(()),
    }
}

fn on_reading(
    scene: Scene,
    consultant: &Consultant,
    said: &StepWords,
    operation: &Operation,
) -> Result<Option<String>, Stop> {
    let parts = read(scene, said, Allowed::Anything)?;
    let differs = match operation {
        Operation::Check(Check { test: Test::Text { text, .. }, negated, .. }) => {
            let opposite = if *negated { Kind::See } else { Kind::NotSee };
            let about_it = || parts.iter().filter(|part| same(&consultant.unveil(&part.value), text));
            about_it().count() > 0 && about_it().all(|part| part.act == opposite)
        }
        Operation::Act(Action::Click { .. }) => parts.iter().all(|part| part.act.is_check()),
        _ => false,
    };
    Ok(differs.then(|| format!("the built-in engine would {operation}, and the model reads the step otherwise")))
}

fn on_element(
    scene: Scene,
    consultant: &Consultant,
    said: &StepWords,
    action: &Action<Target>,
) -> Result<Option<String>, Stop> {
    let page = scene.page;
    let Some(node) = action.target().and_then(|target| page.node(target.handle?)) else { return Ok(None) };
    let (want, named) = match action {
        Action::Fill { value, .. } => (Want::Fill, said.part(&format!("the field for {value}"))),
        Action::Click { .. } | Action::Hover { .. } if scene.history.this_step().is_empty() => {
            (Want::Click, said.clone())
        }
        Action::Tick { .. } if scene.history.this_step().is_empty() => (Want::Tick, said.clone()),
        _ => return Ok(None),
    };
    let listed = controls(scene, consultant, said, &[want], pick::ROOM);
    let question = pick::question(&named, said, &listed);
    let is_listed = listed.iter().any(|own| page.same_outcome(own.node, node));
    let Choice::Option(pick, _) = question.ask(consultant)? else { return Ok(None) };
    let other = &listed[pick];
    if !is_listed || page.same_outcome(other.node, node) || guard::clash(page, said, &other.name).is_some() {
        return Ok(None);
    }
    question.confirm(consultant, pick)?;
    question.declines_foil(consultant)?;
    Ok(Some(format!("the built-in engine would {action}, and the model picks the {}", other.line)))
}
