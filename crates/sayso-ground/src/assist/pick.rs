//! The role that picks one element from a shortlist, or none.

use super::ballot::{Ballot, Choice, Election};
use super::outline::{Listed, controls};
use super::wish::Wish;
use super::{Counsel, guard};
use crate::Stop;
use crate::find::{Found, Scene, Want};
use crate::page::Node;
use sayso_page::Scope;

pub const ROOM: usize = 900;
const MOST_OPTIONS: usize = 40;

pub struct Pick;

impl Election for Pick {
    const NAME: &'static str = "pick";
    const INSTRUCTIONS: &'static str = include_str!("../../prompts/pick.txt");
    const SUBJECT: &'static str = "Control";
    const HAS_VALUE: bool = false;
}

pub fn counsel<'s>(scene: Scene<'s>) -> Result<&'s Counsel, Stop> {
    scene.memory.counsel.as_ref().ok_or_else(|| Stop::unread("no model is set"))
}

pub fn ballot(named: &Wish, step: &Wish, listed: &[Listed]) -> Ballot<Pick> {
    let context = format!("Step: {}\n", serde_json::Value::from(step.text.as_str()));
    Ballot::new(&named.text, context, listed.iter().map(|own| own.line.clone()).collect())
}

/// The control that `named` means, which is a part of `step`.
pub fn control(scene: Scene, named: &Wish, step: &Wish, wants: &[Want]) -> Result<Found, Stop> {
    let listed = controls(scene, counsel(scene)?, named, wants, ROOM);
    Ok(found(named, &listed[elect(scene, named, step, &listed)?]))
}

/// The label of the option of a native select that `named` means.
pub fn option(scene: Scene, named: &Wish, step: &Wish, select: Node) -> Result<String, Stop> {
    let (counsel, choices) = (counsel(scene)?, &scene.page[select].choices);
    let list = |choice: &sayso_page::Choice| Listed {
        node: select,
        name: choice.label.clone(),
        line: format!("option {}", counsel.quote(&choice.label, 60)),
        ..Listed::default()
    };
    let real = choices.iter().filter(|choice| !choice.value.is_empty());
    let mut listed: Vec<Listed> = real.take(MOST_OPTIONS).map(list).collect();
    Ok(listed.remove(elect(scene, named, step, &listed)?).name)
}

/// The row that the step names becomes part of the element's identity.
pub fn found(wish: &Wish, own: &Listed) -> Found {
    let row = guard::named_row(wish, &own.context).filter(|_| own.is_in_row || !own.twins.is_empty());
    let mut found = Found::at(own.node);
    found.scope.extend(row.cloned().map(Scope::With));
    found
}

fn elect(scene: Scene, named: &Wish, step: &Wish, listed: &[Listed]) -> Result<usize, Stop> {
    let counsel = counsel(scene)?;
    let objection = |own: &Listed| guard::to_pick(scene.page, named, own);
    if listed.iter().all(|own| objection(own).is_some()) {
        return Err(Stop::unclear(format!("nothing on the page could be {}", named.text)));
    }
    let ballot = ballot(named, step, listed);
    let Choice::Option(pick, _) = ballot.vote(counsel)? else {
        return Err(Stop::unclear(format!("the model finds nothing that is {}", named.text)));
    };
    if let Some(why) = objection(&listed[pick]) {
        return Err(Stop::unclear(format!("the model picked the {}, but {why}", listed[pick].line)));
    }
    ballot.confirm(counsel, pick)?;
    ballot.has_no_rival(counsel, pick)?;
    ballot.declines_foil(counsel)?;
    Ok(pick)
}
