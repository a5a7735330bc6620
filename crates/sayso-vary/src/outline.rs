//! Rows as Gherkin that people can read, edit, run and export.

use crate::classes::can_hold;
use crate::parameter::Parameter;
use crate::subject::{Subject, replace_words};
use crate::table::{Flaw, Row, Table};
use crate::{finding, fresh};
use sayso_lock::{Part, Source};
use sayso_page::{Action, Operation};
use sayso_scenario::{Example, Intent, Scenario, Step, table_lines};
use sayso_view::FieldKind;

pub struct Writer<'w> {
    pub scenario: &'w Scenario,
    pub subject: &'w Subject,
    pub table: &'w Table,
}

/// A step's words with the lines under them.
struct Line {
    intent: Intent,
    text: String,
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Writer<'_> {
    /// An Outline of the rows, and a scenario of its own for each that a table cannot hold.
    pub fn scenarios(&self, name: &str, rows: &[&Row], last_step: Option<&str>) -> String {
        let (listed, apart): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| self.fits_a_table(row));
        let outline = (!listed.is_empty()).then(|| self.outline(name, &listed, last_step));
        let own = apart.iter().map(|row| self.outline(&format!("{name}, {}", self.why(row)), &[row], last_step));
        outline.into_iter().chain(own).collect()
    }

    /// Why a row can be played here, but not in a file that runs by itself.
    pub fn obstacle(&self, row: &Row) -> Option<String> {
        let is_unheld =
            |(at, own): &(usize, &Parameter)| own.is_typed() && !can_hold(&own.field, &self.table.value(row, *at));
        let unheld = self
            .table
            .parameters
            .iter()
            .enumerate()
            .find(is_unheld)
            .map(|_| "the browser would not hold the value".into());
        unheld
            .or(matches!(row.flaw, Some(Flaw::Taken(_))).then(|| "it needs the original scenario to run first".into()))
    }

    pub fn comment(&self, row: &Row, obstacle: &str) -> String {
        format!("\n  # Not here, as {}: {}.\n", one_line(obstacle), one_line(&self.why(row)))
    }

    pub fn why(&self, row: &Row) -> String {
        let class = |at: usize| format!("{}: {}", self.table.parameters[at].column, row.classes[at].name);
        match row.flaw {
            Some(Flaw::Value(at) | Flaw::Taken(at)) => class(at),
            Some(Flaw::Constraint(at)) => format!("not {}", self.table.constraints[at].text),
            None => {
                let odd = (0..row.classes.len()).filter(|at| !self.fits_a_cell(row, *at));
                odd.map(|at| format!("{} = {}", self.table.parameters[at].column, finding::shown(&self.cell(row, at))))
                    .collect::<Vec<_>>()
                    .join(", ")
            }
        }
    }

    fn fits_a_table(&self, row: &Row) -> bool {
        (0..row.classes.len()).all(|at| self.fits_a_cell(row, at))
    }

    /// A cell loses the spaces at its ends, and cannot say that a step is to be left out.
    fn fits_a_cell(&self, row: &Row, at: usize) -> bool {
        let cell = self.cell(row, at);
        cell.trim() == cell && (!cell.is_empty() || self.table.parameters[at].is_typed())
    }

    fn cell(&self, row: &Row, at: usize) -> String {
        let (source, class) = self.table.source(row, at);
        let parameter = &self.table.parameters[source];
        let blank = parameter.field.options.iter().find(|option| option.value.is_empty() && !option.disabled);
        match (&self.subject.moves[parameter.at].entry.operation, parameter.field.kind) {
            (Operation::Act(Action::Fill { value, .. }), _)
                if parameter.is_secret && *class == parameter.classes[0] =>
            {
                self.as_written(value)
            }
            (_, FieldKind::Select) if class.value.is_empty() => {
                blank.map(|option| option.label.clone()).unwrap_or_default()
            }
            _ => fresh::written(&class.value, row.serial),
        }
    }

    /// A lock's template as a step would have it.
    fn as_written(&self, template: &str) -> String {
        let part = |part: Part| match part {
            Part::Literal(text) => text,
            Part::From(Source::Column, name) => {
                self.scenario.example.as_ref().and_then(|own| own.value(&name)).unwrap_or_default().into()
            }
            Part::From(_, name) => format!("{{{{{name}}}}}"),
        };
        sayso_lock::parse(template).into_iter().map(part).collect()
    }

    fn outline(&self, name: &str, rows: &[&Row], last_step: Option<&str>) -> String {
        let in_table: Vec<usize> =
            (0..self.table.parameters.len()).filter(|at| self.fits_a_cell(rows[0], *at)).collect();
        let mut lines = self.steps_to_submit(rows[0]);
        if rows[0].flaw.is_some() {
            lines.push(Line { intent: Intent::Outcome, text: "the form should be rejected".into() });
        } else {
            lines.extend(self.steps_after_submit());
        }
        lines.extend(last_step.map(|text| Line { intent: Intent::Outcome, text: text.into() }));
        let mut text =
            format!("\n  Scenario{}: {}\n", if in_table.is_empty() { "" } else { " Outline" }, one_line(name));
        for (at, line) in lines.iter().enumerate() {
            let keyword = match line.intent {
                intent if at > 0 && lines[at - 1].intent == intent => "And",
                Intent::Context => "Given",
                Intent::Outcome => "Then",
                Intent::Action | Intent::Unknown => "When",
            };
            text += &format!("    {keyword} {}\n", line.text);
        }
        let why = |row: &Row| row.flaw.map(|_| self.why(row));
        let header = why(rows[0])
            .map(|_| "why".into())
            .into_iter()
            .chain(in_table.iter().map(|at| self.table.parameters[*at].column.clone()));
        let cells =
            rows.iter().map(|row| why(row).into_iter().chain(in_table.iter().map(|at| self.cell(row, *at))).collect());
        let examples = table_lines(&[header.collect()].into_iter().chain(cells).collect::<Vec<_>>());
        if in_table.is_empty() { text } else { format!("{text}\n    Examples:{examples}\n") }
    }

    /// The tester's own steps, up to the first that gives a value. From there on, one step for each move.
    fn steps_to_submit(&self, row: &Row) -> Vec<Line> {
        let (moves, submit) = (&self.subject.moves, self.subject.submission.at);
        let step_of =
            |at: usize| moves.get(at).map(|own| own.step).or(self.subject.submission.step).unwrap_or_default();
        let first = step_of(self.table.parameters.iter().map(|own| own.at).min().unwrap_or(submit));
        let mut lines: Vec<Line> = self.scenario.steps[..first].iter().map(|step| self.own_step(step, &[])).collect();
        let is_own = |at: usize| {
            at <= submit
                || step_of(at) == step_of(submit) && matches!(moves[at].done, Operation::Act(Action::Answer { .. }))
        };
        for (index, own) in moves.iter().enumerate().filter(|(at, own)| own.step >= first && is_own(*at)) {
            let mut operation = own.entry.operation.clone();
            operation.visit_texts(&mut |text| *text = self.as_written(text));
            let text = match (self.table.parameters.iter().position(|parameter| parameter.at == index), operation) {
                (Some(at), Operation::Act(action)) => self.giving(row, at, &action),
                (None, Operation::Act(Action::Open { url })) => (!url.is_empty()).then(|| format!("I open \"{url}\"")),
                (None, Operation::Act(Action::Upload { target, files }))
                    if files.iter().any(|file| file.starts_with("{{")) =>
                {
                    Some(format!("I upload a file to {target}"))
                }
                (None, Operation::Act(action)) => Some(format!("I {action}")),
                _ => None,
            };
            lines.extend(text.map(|text| Line { intent: Intent::Action, text }));
        }
        lines
    }

    fn giving(&self, row: &Row, at: usize, action: &Action<sayso_page::Target>) -> Option<String> {
        let (parameter, target) = (&self.table.parameters[at], action.target()?);
        let value = if self.fits_a_cell(row, at) { format!("<{}>", parameter.column) } else { self.cell(row, at) };
        Some(match parameter.field.kind {
            _ if value.is_empty() => return None,
            FieldKind::Checkbox => format!("I set {target} to \"{value}\""),
            FieldKind::Radio => format!("I choose the \"{value}\" radio button"),
            FieldKind::Select => format!("I select \"{value}\" from {target}"),
            _ => format!("I enter \"{value}\" into {target}"),
        })
    }

    /// The scenario's own outcome, with a column in the place of each value.
    fn steps_after_submit(&self) -> Vec<Line> {
        let mut columns = Vec::new();
        for own in
            self.table.parameters.iter().filter(|own| own.twin_of.is_none() && own.field.kind != FieldKind::Checkbox)
        {
            let written = match &self.subject.moves[own.at].entry.operation {
                Operation::Act(Action::Fill { value, .. }) => self.as_written(value),
                _ => String::new(),
            };
            let by_label =
                [own.field.label.clone(), own.field.label.to_lowercase()].map(|name| format!("{{{{{name}}}}}"));
            columns.extend(
                [own.field.value.clone(), written]
                    .into_iter()
                    .chain(by_label)
                    .map(|old| (old, format!("<{}>", own.column))),
            );
        }
        let later = self.scenario.steps.iter().skip(self.subject.submission.step.unwrap_or_default() + 1);
        let lines: Vec<Line> = later.map(|step| self.own_step(step, &columns)).collect();
        if lines.is_empty() {
            vec![Line { intent: Intent::Outcome, text: "the form should be accepted".into() }]
        } else {
            lines
        }
    }

    fn own_step(&self, step: &Step, columns: &[(String, String)]) -> Line {
        let example: Option<&Example> = self.scenario.example.as_ref();
        let text = step.as_gherkin(example, &|text| replace_words(text, columns));
        let reading = sayso_parse::parse(&sayso_parse::StepText::of(&step.text(example)));
        let by_words = if reading.has_check() && !reading.statements.iter().any(|own| own.clause.gives_values()) {
            Intent::Outcome
        } else {
            Intent::Action
        };
        Line { intent: if step.intent == Intent::Unknown { by_words } else { step.intent }, text }
    }
}
