//! Columns, secrets, remembered and made-up values, and files.

use super::scenario::Lowering;
use crate::error::Gap;
use crate::model::{Argument, Call, Fragment, Text};
use sayso_lock::{Part, Source};
use sayso_run::{LockedScenario, UNIQUE, after_today, remembered_key, sample, upload_path};
use sayso_view::Recipe;
use std::path::Path;

/// Seeds this far apart give the same names and numbers, and other random letters.
const SEED_STRIDE: u64 = 64 * 25 * 49 * 1_000_003;

impl Lowering<'_> {
    pub fn text(&mut self, template: &str) -> Result<Argument, Gap> {
        self.pieces(template).map(Argument::Text)
    }

    pub fn pieces(&mut self, template: &str) -> Result<Text, Gap> {
        let mut text = Text::default();
        for part in sayso_lock::parse(template) {
            text.push(match part {
                Part::Literal(text) => Fragment::Literal(text),
                Part::From(Source::Column, name) => self.parameter(name)?,
                Part::From(Source::Secret, name) => Fragment::Secret(secret_variable(&name)),
                Part::From(Source::Remembered, name) if name == UNIQUE && !self.remembered.contains_key(UNIQUE) => {
                    let value = self.assign(UNIQUE, Call::new("made_up", [pattern(&Recipe::parse(UNIQUE))[..].into()]));
                    self.remember(UNIQUE, value.clone());
                    value
                }
                Part::From(Source::Remembered, name) => {
                    self.remembered.get(&remembered_key(&name)).cloned().ok_or(Gap::Undefined(name))?
                }
                Part::From(Source::Variable, ref name) if let Some(shift) = after_today(name) => {
                    let days = if shift.is_empty() { Ok(0) } else { shift.replace(' ', "").parse() };
                    let days = days.map_err(|_| Gap::of("a date with a unit or a format"))?;
                    self.assign("date", Call::new("days_from_today", [Argument::Number(days)]))
                }
                Part::From(Source::Variable | Source::Recipe, name) => return Err(Gap::Undefined(name)),
            });
        }
        Ok(text)
    }

    fn parameter(&mut self, column: String) -> Result<Fragment, Gap> {
        if self.locked.column(&column).is_none() {
            return Err(Gap::Undefined(column));
        }
        let known = self.parameters.iter().find(|(own, _)| *own == column).map(|(_, name)| name.clone());
        Ok(Fragment::Parameter(known.unwrap_or_else(|| {
            let name = self.names.identifier(&column, "value");
            self.parameters.push((column, name.clone()));
            name
        })))
    }

    /// Adds the call, and gives the variable that takes its result.
    pub fn assign(&mut self, name: &str, call: Call) -> Fragment {
        let name = self.names.identifier(name, "value");
        self.push(Call { assigns: Some(name.clone()), ..call });
        Fragment::Variable(name)
    }

    pub fn remember(&mut self, name: &str, value: Fragment) {
        self.remembered.insert(remembered_key(name), value);
    }

    /// What goes into `field`, which may be made up.
    pub fn value(&mut self, template: &str, field: &str) -> Result<Argument, Gap> {
        let Some(recipe) = recipe(template) else { return self.text(template) };
        let kind = recipe.kind();
        let days = kind.strip_prefix("today").and_then(|days| days.parse().ok());
        let value = match (self.made.get(kind), days, pattern(&recipe)) {
            (Some(value), ..) => value.clone(),
            (_, Some(days), _) => self.assign(field, Call::new("days_from_today", [Argument::Number(days)])),
            (.., pattern) if pattern.contains('?') => self.assign(kind, Call::new("made_up", [pattern[..].into()])),
            (.., fixed) => Fragment::Literal(fixed),
        };
        self.made.insert(kind.into(), value.clone());
        self.remembered.entry(remembered_key(kind)).or_insert(value.clone());
        self.remember(field, value.clone());
        Ok(Argument::Text(Text(vec![value])))
    }

    /// Copies the file into the project, and gives its path there.
    pub fn file(&mut self, template: &str, field: &str) -> Result<Text, Gap> {
        let (name, content) = upload(template, self.locked)?;
        let name = Path::new(&name).file_name().unwrap_or_default().to_string_lossy().into_owned();
        if recipe(template).is_some() {
            self.remember(field, Fragment::Literal(name.clone()));
        }
        let folders = std::iter::once(String::new()).chain((2..).map(|count| format!("-{count}")));
        let mut paths = folders.map(|suffix| format!("files/{}{suffix}/{name}", self.suite_id));
        let path = paths.find(|path| self.uploads.get(path).is_none_or(|taken| *taken == content)).unwrap_or_default();
        self.uploads.insert(path.clone(), content);
        Ok(path[..].into())
    }
}

/// The name and content of a file that a step uploads.
pub fn upload(template: &str, locked: &LockedScenario) -> Result<(String, Vec<u8>), Gap> {
    if let Some(name) = recipe(template).map(|recipe| recipe.make(0)) {
        return Ok((name.clone(), sample(&name).into()));
    }
    let known = |part: Part| match part {
        Part::Literal(text) => Ok(text),
        Part::From(Source::Column, name) => locked.column(&name).map(String::from).ok_or(Gap::Undefined(name)),
        Part::From(..) => Err(Gap::of("a file whose name is known only during a run")),
    };
    let name = sayso_lock::parse(template).into_iter().map(known).collect::<Result<String, Gap>>()?;
    let content = std::fs::read(upload_path(&name, &locked.file).map_err(Gap::File)?);
    Ok((name.clone(), content.map_err(|cause| Gap::File(format!("{name} cannot be read: {cause}")))?))
}

fn recipe(template: &str) -> Option<Recipe> {
    match sayso_lock::parse(template).as_slice() {
        [Part::From(Source::Recipe, recipe)] => Some(Recipe::parse(recipe)),
        _ => None,
    }
}

/// A value of the recipe, with `?` for each letter that is new in each run.
fn pattern(recipe: &Recipe) -> String {
    let others: Vec<String> = (1..10).map(|count| recipe.make(count * SEED_STRIDE)).collect();
    let is_fixed = |at: usize, own: char| others.iter().all(|other| other.chars().nth(at) == Some(own));
    recipe.make(0).chars().enumerate().map(|(at, own)| if is_fixed(at, own) { own } else { '?' }).collect()
}

/// The variable that gives sayso itself this secret.
fn secret_variable(name: &str) -> String {
    let name = if name == name.to_lowercase() { name.to_uppercase() } else { name.into() };
    format!("SAYSO_SECRET_{}", name.replace(|c: char| !c.is_alphanumeric(), "_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_marks_only_the_random_letters() {
        let of = |recipe| pattern(&Recipe::parse(recipe));
        assert_eq!(of("email"), "??????@example.com");
        assert_eq!(of("other-username:..8"), "user????");
        for fixed in ["phone", "full-name", "address", "other-phone", "number:5..9"] {
            assert!(!of(fixed).contains('?'), "{fixed}");
        }
    }
}
