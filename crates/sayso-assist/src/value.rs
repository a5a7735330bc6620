//! The role that makes up a value where the built-in recipes have none that fits.

use crate::consultant::Consultant;
use sayso_model::Role;
use sayso_page::Stop;
use sayso_page::{Action, Constraints, Operation};
use sayso_resolve::{Decision, MadeUp};
use sayso_view::{Scene, matches_pattern};
use schemars::JsonSchema;
use serde::Deserialize;

const LONGEST: usize = 200;

pub struct MakeUp {
    /// Lines that describe the field.
    pub field: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Made {
    pub value: String,
}

impl Role for MakeUp {
    const NAME: &'static str = "value";
    const INSTRUCTIONS: &'static str = include_str!("../prompts/value.txt");
    type Reply = Made;

    fn question(&self) -> String {
        self.field.clone()
    }
}

fn admits(declared: &Constraints, value: &str) -> bool {
    let lengths = declared.min_length.unwrap_or(1)..=declared.max_length.unwrap_or(LONGEST).min(LONGEST);
    lengths.contains(&value.chars().count())
        && !value.contains(char::is_control)
        && matches_pattern(&declared.pattern, value)
}

/// Puts a model's value in the place of a recipe that knows nothing of the field, and says whether it did.
pub fn better_value(scene: Scene, consultant: &Consultant, decision: &mut Decision) -> Result<bool, Stop> {
    let (Some(MadeUp::Value(recipe)), Operation::Act(Action::Fill { target, value })) =
        (&decision.made_up, &mut decision.operation)
    else {
        return Ok(false);
    };
    let Some(element) = target.handle.and_then(|handle| scene.page.element(handle)) else { return Ok(false) };
    let declared = element.constraints.clone().unwrap_or_default();
    let is_unsure = !matches_pattern(&declared.pattern, &recipe.make(0));
    // The lock would keep the value, and a second or a wrong one is asked for on purpose.
    if !is_unsure
        || element.input_type == "password"
        || ["other-", "invalid-"].iter().any(|kind| recipe.kind().starts_with(kind))
    {
        return Ok(false);
    }
    let length = |length: Option<usize>| length.map(|length| length.to_string()).unwrap_or_default();
    let facts = [
        ("Field", target.identity.name.clone()),
        ("Example", element.placeholder.clone()),
        ("Hint", element.title.clone()),
        ("Pattern", declared.pattern.clone()),
        ("Least length", length(declared.min_length)),
        ("Greatest length", length(declared.max_length)),
    ];
    let lines = facts
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(name, text)| format!("{name}: {}", consultant.quote(text, 120)));
    match consultant.ask(&MakeUp { field: lines.collect::<Vec<_>>().join("\n") }) {
        Ok(made) if admits(&declared, &made.value) => {
            (*value, decision.made_up) = (made.value, Some(MadeUp::Choice));
            Ok(true)
        }
        Err(stop) if consultant.is_waiting() => Err(stop),
        _ => Ok(false),
    }
}
