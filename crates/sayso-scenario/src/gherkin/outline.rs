//! A scenario as written, and the runs that it stands for.

use crate::error::{Cause, SyntaxError};
use crate::piece::Piece;
use crate::{Example, Intent, Scenario, Step};

#[derive(Debug, Default)]
pub struct Outline {
    pub name: String,
    pub line: usize,
    pub tags: Vec<String>,
    pub steps: Vec<Step>,
    pub examples: Vec<Examples>,
}

#[derive(Debug, Default)]
pub struct Examples {
    pub tags: Vec<String>,
    pub columns: Option<Vec<String>>,
    pub rows: Vec<(usize, Vec<String>)>,
}

impl Examples {
    pub fn push(&mut self, line: Piece, cells: Vec<String>) -> Result<(), SyntaxError> {
        if let Some(columns) = &self.columns {
            same_width(line, columns, &cells)?;
            self.rows.push((line.line, cells));
            return Ok(());
        }
        let repeated = cells.iter().enumerate().find(|(at, name)| !name.is_empty() && cells[..*at].contains(name));
        if let Some((_, name)) = repeated {
            return Err(SyntaxError::at(line, Cause::RepeatedColumn(name.clone())));
        }
        self.columns = Some(cells);
        Ok(())
    }
}

pub fn same_width(line: Piece, first: &[String], row: &[String]) -> Result<(), SyntaxError> {
    if first.len() == row.len() {
        return Ok(());
    }
    Err(SyntaxError::at(line, Cause::UnevenTable { expected: first.len(), found: row.len() }))
}

impl Outline {
    /// A scenario with no steps of its own gets no Background either, so that it can never pass.
    pub fn scenarios(&self, background: &[Step]) -> Vec<Scenario> {
        let background = if self.steps.is_empty() { &[] } else { background };
        let mut steps = [background, &self.steps].concat();
        inherit_intents(&mut steps);
        let (name, tags) = (self.name.clone(), self.tags.clone());
        let plain = Scenario { key: name.clone(), name, line: self.line, tags, steps, ..Scenario::default() };
        if self.examples.is_empty() {
            return vec![plain];
        }
        let rows = self.examples.iter().flat_map(|examples| examples.rows.iter().map(move |row| (examples, row)));
        rows.zip(1..)
            .map(|((examples, (line, values)), row)| {
                let columns = examples.columns.iter().flatten().cloned().zip(values.iter().cloned()).collect();
                let example = Example { row, line: *line, columns };
                let tags = [self.tags.as_slice(), &examples.tags].concat();
                Scenario { name: example.fill(&self.name), tags, example: Some(example), ..plain.clone() }
            })
            .collect()
    }
}

fn inherit_intents(steps: &mut [Step]) {
    let mut last = Intent::Unknown;
    for step in steps {
        // After "Given", a bullet may as well be a check.
        if step.intent == Intent::Unknown && (step.keyword.trim() != "*" || last == Intent::Outcome) {
            step.intent = last;
        }
        last = step.intent;
    }
}
