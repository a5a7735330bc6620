//! The mode `always`: a model is also asked about what the built-in engine is sure of. It can stop a step, and no more.

use super::ballot::Choice;
use super::counsel::ModelMode;
use super::outline::controls;
use super::reading::{Kind, read};
use super::wish::Wish;
use super::{Counsel, guard, pick};
use crate::Stop;
use crate::find::{Scene, Want, same_outcome};
use crate::read::{Clause, Sentence};
use crate::words::Verb;
use crate::words::text::same;
use sayso_page::{Action, Check, Operation, Target, Test};

pub fn second_opinion(scene: Scene, step: &Sentence, clause: &Clause, operation: &Operation) -> Result<(), Stop> {
    let Some(counsel) = scene.memory.counsel.as_ref().filter(|counsel| counsel.mode == ModelMode::Always) else {
        return Ok(());
    };
    let wish = Wish::of_step(counsel, &step.source, true);
    use Verb::*;
    let names_its_control = step.clauses.len() == 1
        && matches!(clause, Clause::Act(act) if matches!(act.verb, Click | Press | Tick | Untick | Hover | Fill | Set));
    let dissent = match operation {
        Operation::Act(action) if names_its_control && action.target().is_some() => {
            on_element(scene, counsel, &wish, action)
        }
        _ => on_reading(scene, counsel, &wish, operation),
    };
    match dissent {
        Ok(Some(why)) => Err(Stop::unread(why).help("reword the step, or set model_mode to assist")),
        Err(stop) if stop.question.is_some() => Err(stop),
        // An answer that does not pass the guards is no opinion.
        _ => Ok(()),
    }
}

fn on_reading(scene: Scene, counsel: &Counsel, wish: &Wish, operation: &Operation) -> Result<Option<String>, Stop> {
    let parts = read(scene, wish, None)?;
    let differs = match operation {
        Operation::Check(Check { test: Test::Text { text, .. }, negated }) => {
            let opposite = if *negated { Kind::See } else { Kind::NotSee };
            let about_it = || parts.iter().filter(|part| same(&counsel.unveil(&part.value), text));
            about_it().count() > 0 && about_it().all(|part| part.act == opposite)
        }
        Operation::Act(Action::Click { .. }) => parts.iter().all(|part| part.act.is_check()),
        _ => false,
    };
    Ok(differs.then(|| format!("the built-in engine would {operation}, and the model reads the step otherwise")))
}

fn on_element(scene: Scene, counsel: &Counsel, wish: &Wish, action: &Action<Target>) -> Result<Option<String>, Stop> {
    let page = scene.page;
    let Some(node) = action.target().and_then(|target| page.node(target.handle?)) else { return Ok(None) };
    let (want, named) = match action {
        Action::Fill { value, .. } => (Want::Fill, wish.part(&format!("the field for {value}"))),
        Action::Click { .. } | Action::Hover { .. } if scene.memory.this_step().is_empty() => {
            (Want::Click, wish.clone())
        }
        Action::Tick { .. } if scene.memory.this_step().is_empty() => (Want::Tick, wish.clone()),
        _ => return Ok(None),
    };
    let listed = controls(scene, counsel, wish, &[want], pick::ROOM);
    let ballot = pick::ballot(&named, wish, &listed);
    let is_listed = listed.iter().any(|own| same_outcome(page, own.node, node));
    let Choice::Option(pick, _) = ballot.vote(counsel)? else { return Ok(None) };
    let other = &listed[pick];
    if !is_listed || same_outcome(page, other.node, node) || guard::clash(page, wish, &other.name).is_some() {
        return Ok(None);
    }
    ballot.confirm(counsel, pick)?;
    ballot.declines_foil(counsel)?;
    Ok(Some(format!("the built-in engine would {action}, and the model picks the {}", other.line)))
}
