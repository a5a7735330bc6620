//! As little as a form may take: each field costs a step, and may be a cause to refuse it.

use crate::form::{Filling, Input};
use fastrand::Rng;
use sayso_resolve::Survey;
use sayso_view::{Field, FieldKind, Recipe};

/// The kinds of field that take any word.
const FREE_KINDS: [&str; 5] = ["text", "name", "full-name", "username", "company"];
const LONGEST_WORD: usize = 10;

#[derive(Clone, Copy)]
pub enum Extent {
    /// What is required, and the form's first line and first text of several lines, if they are empty.
    Least,
    /// That, and every choice: a page may not say that one is required.
    WithChoices,
    /// What is required, and the first text of several lines.
    Note,
    All,
}

/// A value that the form came with is left alone, since it belongs to somebody's data. Each free text is one word,
/// which suits the most fields: its label's, and then `tag`.
pub fn inputs(survey: &Survey, form: usize, extent: Extent, seed: u64, keeps_passwords: bool) -> Vec<Input> {
    let (form, tag) = (&survey.form(form), Recipe::parse(sayso_run::UNIQUE).make(seed));
    let filling = Filling { survey, form, round: 0, at_edges: false, seed, keeps_passwords };
    let field_of = |input: &Input| {
        let is_own = |field: &&Field| {
            field.targets.iter().any(|own| own.handle.and_then(|own| survey.node(own)) == Some(input.node()))
        };
        form.fields.iter().find(is_own)
    };
    let (mut inputs, mut words) = (Vec::new(), Vec::new());
    for mut input in filling.inputs(&mut Rng::with_seed(seed)) {
        let Some(field) = field_of(&input) else { continue };
        let first = form.fields.iter().find(|own| own.kind == field.kind);
        let is_text = matches!(field.kind, FieldKind::Line | FieldKind::Lines);
        let is_first = is_text && first.is_some_and(|own| std::ptr::eq(own, field));
        if let Input::Fill(node, value) = &mut input {
            let recipe = survey.recipe(*node);
            let label = field
                .label
                .split(|c: char| !c.is_ascii_alphabetic())
                .find(|own| (3..=LONGEST_WORD).contains(&own.len()));
            let word = label.unwrap_or("text").to_lowercase();
            let own = format!("{word}{}{tag}", "x".repeat(words.iter().filter(|own| **own == word).count()));
            let fits = field.constraints.max_length.is_none_or(|most| own.len() <= most)
                && field.constraints.min_length.is_none_or(|least| own.len() >= least);
            if FREE_KINDS.contains(&recipe.kind()) && *value == recipe.make(seed) && fits {
                *value = own;
                words.push(word);
            }
        }
        let is_wanted = match extent {
            Extent::Least => is_first,
            Extent::WithChoices => is_first || matches!(field.kind, FieldKind::Select | FieldKind::Radio),
            Extent::Note => is_first && field.kind == FieldKind::Lines,
            Extent::All => true,
        };
        if is_wanted || field.is_required || field.agrees {
            inputs.push(input);
        }
    }
    inputs
}
