//! Fills an Outline's `<column>`s. `{{variables}}` stay in place.

use crate::{Example, Scenario, Step};

impl Example {
    pub fn value(&self, column: &str) -> Option<&str> {
        self.columns.iter().find(|(name, _)| name == column).map(|(_, value)| value.as_str())
    }

    /// Angle brackets that name no column stay, and a value is never filled in its turn.
    pub fn fill(&self, template: &str) -> String {
        let mut filled = String::new();
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('<') {
            filled.push_str(before);
            let column = after.split_once('>').and_then(|(name, tail)| Some((self.value(name)?, tail)));
            let (text, tail) = column.unwrap_or(("<", after));
            filled.push_str(text);
            rest = tail;
        }
        filled + rest
    }
}

impl Step {
    pub fn text(&self, example: Option<&Example>) -> String {
        self.fill(&self.template, example)
    }

    pub fn filled_table(&self, example: Option<&Example>) -> Vec<Vec<String>> {
        self.table.iter().map(|row| row.iter().map(|cell| self.fill(cell, example)).collect()).collect()
    }

    pub fn filled_doc_string(&self, example: Option<&Example>) -> Option<String> {
        self.doc_string.as_deref().map(|text| self.fill(text, example))
    }

    /// A Background is no part of the Outline, so its steps have no columns.
    fn fill(&self, template: &str, example: Option<&Example>) -> String {
        example.filter(|_| !self.background).map_or_else(|| template.to_owned(), |example| example.fill(template))
    }
}

impl Scenario {
    /// Each step's words, with this scenario's row filled in.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.steps.iter().map(|step| step.text(self.example.as_ref()))
    }
}
