//! The role that picks one element from a shortlist, or none.

use crate::choice::{Choice, MultipleChoice, Topic};
use crate::guard;
use crate::outline::{Listed, controls};
use crate::words::StepWords;
use sayso_page::Scope;
use sayso_page::{Role, Stop};
use sayso_resolve::{Context, Found, Plan, Want, assign};
use sayso_step::{Form, Invented, Manner, Phrase, Value};
use sayso_view::{Node, Scene};

pub const ROOM: usize = 900;
const MOST_OPTIONS: usize = 40;

pub struct Pick;

impl Topic for Pick {
    const NAME: &'static str = "pick";
    const INSTRUCTIONS: &'static str = include_str!("../prompts/pick.txt");
    const SUBJECT: &'static str = "Control";
    const HAS_VALUE: bool = false;
}

pub fn question(named: &StepWords, step: &StepWords, listed: &[Listed]) -> MultipleChoice<Pick> {
    let context = format!("Step: {}\n", serde_json::Value::from(step.text.as_str()));
    MultipleChoice::new(&named.text, context, listed.iter().map(|own| own.line.clone()).collect())
}

/// The control that `named` means, which is a part of `step`.
pub fn control(scene: Scene, named: &StepWords, step: &StepWords, wants: &[Want]) -> Result<Found, Stop> {
    let listed = controls(scene, &step.consultant, named, wants, ROOM);
    Ok(found(named, &listed[elect(scene, named, step, &listed)?]))
}

/// The label of the option of a native select that `named` means.
pub fn option(scene: Scene, named: &StepWords, step: &StepWords, select: Node) -> Result<String, Stop> {
    let (consultant, choices) = (&step.consultant, &scene.page[select].choices);
    let list = |choice: &sayso_page::Choice| Listed {
        node: select,
        name: choice.label.clone(),
        line: format!("option {}", consultant.quote(&choice.label, 60)),
        ..Listed::default()
    };
    let real = choices.iter().filter(|choice| !choice.value.is_empty());
    let mut listed: Vec<Listed> = real.take(MOST_OPTIONS).map(list).collect();
    Ok(listed.remove(elect(scene, named, step, &listed)?).name)
}

/// The row that the step names becomes part of the element's identity.
pub fn found(said: &StepWords, own: &Listed) -> Found {
    let row = guard::named_row(said, &own.context).filter(|_| own.is_in_row || !own.twins.is_empty());
    let mut found = Found::at(own.node);
    found.scope.extend(row.cloned().map(Scope::With));
    found
}

fn elect(scene: Scene, named: &StepWords, step: &StepWords, listed: &[Listed]) -> Result<usize, Stop> {
    let consultant = &step.consultant;
    let objection = |own: &Listed| guard::to_pick(scene.page, named, own);
    if listed.iter().all(|own| objection(own).is_some()) {
        return Err(Stop::absent(format!("nothing on the page could be {}", named.text)));
    }
    let question = question(named, step, listed);
    let Choice::Option(pick, _) = question.ask(consultant)? else {
        return Err(Stop::absent(format!("the model finds nothing that is {}", named.text)));
    };
    if let Some(why) = objection(&listed[pick]) {
        return Err(Stop::absent(format!("the model picked the {}, but {why}", listed[pick].line)));
    }
    question.confirm(consultant, pick)?;
    question.has_no_rival(consultant, pick)?;
    question.declines_foil(consultant)?;
    Ok(pick)
}

/// With no value, one is made up.
pub fn give(scene: Scene, field: &Found, value: Option<&str>) -> Plan {
    let manner = if scene.page[field.node].role == Role::Textbox { Manner::Type } else { Manner::Choose };
    let value = value.map_or(Value::Invented(Invented::Valid), |text| Value::Given(Phrase::new(text, Form::Plain)));
    assign(Context::of(scene), field, &value, manner)
}

/// Gives a field the tester's value. An option that they did not quote may be in their own words.
pub fn set(scene: Scene, step: &StepWords, field: &Found, value: &str) -> Plan {
    let own = Some(step.consultant.unveil(value)).filter(|value| !value.is_empty());
    let is_loose = scene.page[field.node].tag == "select" && !step.quotations().iter().any(|quoted| quoted == value);
    match give(scene, field, own.as_deref()) {
        Err(stop) if is_loose && stop.is_open() => {
            give(scene, field, Some(&option(scene, &step.naming(value, ""), step, field.node)?))
        }
        plan => plan,
    }
}
