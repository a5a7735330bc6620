//! Where the built-in engine stops, a model proposes and this code decides.
//!
//! Nothing here waits. A question that has no reply yet ends the plan with a [`Stop`] that holds it; the runner puts
//! the reply in the [`Counsel`], and asks for the plan again.

mod ballot;
mod check;
mod counsel;
mod exam;
mod goal;
mod guard;
mod opinion;
mod outline;
mod parts;
mod pick;
mod reading;
mod value;
mod wish;

pub use counsel::{Counsel, ModelMode};
pub use exam::{ExamQuestion, exam};
pub(crate) use opinion::second_opinion;
pub(crate) use value::better_value;

use crate::Stop;
use crate::agenda::Plan;
use crate::find::Scene;
use crate::read::{Clause, Sentence};
use crate::words::{Verb, source_of};
use reading::Kind;
use sayso_scenario::Intent;
use wish::Wish;

/// The plan for a clause that stopped, or for all of a step in another language. `has_acted` says that the built-in
/// engine has already pressed something for it. `None` if that stop must stand.
pub(crate) fn take_over(scene: Scene, step: &Sentence, clause: &Clause, stop: &Stop, has_acted: bool) -> Option<Plan> {
    let counsel = scene.memory.counsel.as_ref()?;
    if step.is_foreign {
        let wish = Wish::of_step(counsel, &step.source, false);
        return (!has_acted).then(|| reading::read(scene, &wish, None).map(|parts| parts::plan(&wish, parts)));
    }
    let act = match clause {
        _ if !stop.is_open => return None,
        Clause::Claim(claim) if stop.failed || !claim.table.is_empty() => return None,
        // What is to be done has been taken for a claim.
        Clause::Claim(_) if step.source.intent == Intent::Action && step.clauses.len() == 1 => {
            let wish = Wish::of_step(counsel, &step.source, true);
            return Some(reading::read(scene, &wish, None).map(|parts| parts::plan(&wish, parts)));
        }
        Clause::Claim(claim) => {
            return Some(check::plan(scene, &Wish::of_step(counsel, &step.source, true).part(&said(claim))));
        }
        Clause::Act(act) => act,
    };
    let words = source_of(&[&act.lead[..], &act.spoken, &act.rest].concat());
    let wish = Wish::of_step(counsel, &step.source, true).part(&words);
    let named = || wish.part(&source_of(&[&act.rest[..], &act.lead].concat()));
    let kind = match act.verb {
        Verb::Click | Verb::Press => Some(Kind::Click),
        Verb::DoubleClick => Some(Kind::DoubleClick),
        Verb::RightClick => Some(Kind::RightClick),
        Verb::Hover => Some(Kind::Hover),
        Verb::Tick => Some(Kind::Tick),
        Verb::Untick => Some(Kind::Untick),
        _ => None,
    };
    use Verb::*;
    let is_goal = matches!(act.verb, Open | LogIn | LogOut | Search | Create | Delete | Rename | Sort | Filter);
    match (kind, act.verb) {
        (Some(kind), _) => (!has_acted).then(|| parts::on_control(scene, kind, &named(), &wish)),
        (_, Check) if !act.claims.is_empty() => (!stop.failed).then(|| check::plan(scene, &wish)),
        _ if is_goal => Some(goal::plan(scene, &wish, 0)),
        (_, Submit | Command) if has_acted => Some(goal::plan(scene, &wish, 0)),
        (_, Fill | Set | Choose | Clear | Upload | Mark | Name | Submit | Command) if !has_acted => {
            Some(reading::read(scene, &wish, Some(act)).map(|parts| parts::plan(&wish, parts)))
        }
        _ => None,
    }
}

fn said(claim: &crate::read::Claim) -> String {
    source_of(&[&claim.lead[..], &claim.words].concat())
}
