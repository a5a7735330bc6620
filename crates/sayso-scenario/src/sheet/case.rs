//! Rows to cases, and a case's cells to steps.

use super::cell::{self, Item};
use super::columns::Columns;
use super::data::{self, Datum, Numbered};
use crate::error::Cause;
use crate::limits::{self, Count};
use crate::plain::take_gherkin_keywords;
use crate::sheet::table::{Flaw, Row, Table, plain};
use crate::{Document, Intent, Scenario, Step};

const FORMULA_ERRORS: [&str; 6] = ["#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#N/A"];

struct SheetCase<'t> {
    columns: &'t Columns,
    rows: Vec<&'t Row>,
}

fn one_line(cell: &str) -> String {
    cell.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn read(
    table: &Table,
    header: usize,
    columns: &Columns,
    count: &mut Count,
    document: &mut Document,
) -> Result<(), Flaw> {
    let is_read = |row: &Row| columns.read().any(|column| !row.cell(column).is_empty());
    let mut cases: Vec<SheetCase> = Vec::new();
    for row in table.rows[header..].iter().filter(|row| !row.repeats(&table.rows[header]) && is_read(row)) {
        match cases.last_mut().filter(|case| case.goes_on_in(row)) {
            Some(case) => case.rows.push(row),
            None => cases.push(SheetCase { columns, rows: vec![row] }),
        }
    }
    let hidden: Vec<String> = cases
        .iter()
        .flat_map(|case| &case.rows)
        .filter(|row| row.is_hidden)
        .map(|row| row.number.to_string())
        .collect();
    if !hidden.is_empty() {
        document.notes.push(table.note(&format!("hidden, and not run: row {}", hidden.join(", "))));
    }
    for mut case in cases {
        // A hidden row still says which case the rows below it belong to.
        let (id, title) = (case.name(columns.id), case.name(columns.title));
        case.rows.retain(|row| !row.is_hidden);
        let Some(&row) = case.rows.first() else { continue };
        case.check_cells().map_err(|(row, cause)| table.flaw(row, cause))?;
        let mut steps = case.steps().map_err(|(row, cause)| table.flaw(row, cause))?;
        let name = if title.starts_with(&id) { title } else { format!("{id} {title}").trim().into() };
        if steps.is_empty() && columns.read().filter(|own| !row.cell(*own).is_empty()).count() == 1 {
            let rows = case.rows.iter().map(|own| own.number.to_string()).collect::<Vec<_>>().join(", ");
            document.notes.push(table.note(&format!("row {rows} is taken for a heading, and not run")));
            continue;
        }
        if !columns.steps.iter().any(|column| case.has_text(*column))
            || steps.iter().all(|step| step.intent == Intent::Context)
        {
            let doubt = Some("this case has no steps".into());
            steps = vec![Step { line: row.number, template: name.clone(), doubt, ..Step::default() }];
        }
        count.add(1, steps.len()).map_err(|cause| table.flaw(row.number, cause))?;
        for step in &mut steps {
            step.span = document.source.len()..document.source.len() + step.template.len();
            document.source += &format!("{}\n", step.template.replace('\n', " "));
        }
        document.scenarios.push(Scenario {
            // By its id, a case keeps its lock when its title changes.
            key: if id.is_empty() { name.clone() } else { id.clone() },
            id: Some(id).filter(|id| !id.is_empty()),
            name,
            line: row.number,
            file_line: row.line,
            sheet: table.name.clone(),
            tags: case.tags(),
            steps,
            example: None,
        });
    }
    Ok(())
}

impl SheetCase<'_> {
    fn name(&self, column: Option<usize>) -> String {
        let mut cells = self.rows.iter().filter_map(|row| Some(row.cell(column?)));
        cells.find(|cell| !cell.is_empty()).map(one_line).unwrap_or_default()
    }

    fn has_text(&self, column: usize) -> bool {
        self.rows.iter().any(|row| !cell::is_blank(row.cell(column)))
    }

    /// A case's id and title stand on its first row alone, or on each of its rows.
    fn goes_on_in(&self, row: &Row) -> bool {
        let Columns { id, title, number, .. } = *self.columns;
        let own = |column: Option<usize>| Some(one_line(row.cell(column?))).filter(|text| !text.is_empty());
        let is_first = |row: &Row| number.is_some_and(|at| row.cell(at).trim_matches(|c: char| !c.is_numeric()) == "1");
        match (own(id), own(title)) {
            (Some(own), _) => own == self.name(id),
            (None, Some(own)) if own != self.name(title) => false,
            _ => !is_first(row) || !self.rows.iter().any(|row| is_first(row)),
        }
    }

    /// The first row's, and any later one that says something else.
    fn distinct<'c>(&'c self, columns: &'c [usize]) -> impl Iterator<Item = (&'c Row, &'c str)> {
        self.rows.iter().enumerate().flat_map(move |(at, row)| {
            let is_new = move |column: &&usize| at == 0 || self.rows[at - 1].cell(**column) != row.cell(**column);
            columns.iter().filter(is_new).map(|column| (*row, row.cell(*column)))
        })
    }

    fn tags(&self) -> Vec<String> {
        let tags =
            self.distinct(&self.columns.tags).flat_map(|(_, cell)| cell.split([' ', '\n', ',', ';', '@', '\u{a0}']));
        tags.filter(|tag| !tag.is_empty()).map(String::from).collect()
    }

    /// No cell that it reads may lack its value.
    fn check_cells(&self) -> Result<(), (usize, Cause)> {
        let said: String =
            self.rows.iter().flat_map(|row| self.columns.read().map(|column| plain(row.cell(column)) + " ")).collect();
        let named = self.columns.others.iter().filter(|(_, name)| said.contains(name) || name.contains("data"));
        let read: Vec<usize> = self.columns.read().chain(named.map(|(column, _)| *column)).collect();
        let fault = |row: &&Row| {
            let error = read.iter().map(|column| row.cell(*column)).find(|cell| FORMULA_ERRORS.contains(cell));
            let lacking = row.faults.iter().find(|(column, _)| read.contains(column)).map(|(_, cause)| cause.clone());
            Some((row.number, error.map(|own| Cause::FormulaError(own.into())).or(lacking)?))
        };
        self.rows.iter().find_map(fault).map_or(Ok(()), Err)
    }

    /// An error comes with its row.
    fn steps(&self) -> Result<Vec<Step>, (usize, Cause)> {
        let hold = |count: usize, most: usize, what| {
            limits::hold(count, most, what).map_err(|cause| (self.rows[0].number, cause))
        };
        hold(self.rows.len(), limits::MOST_STEPS, "steps in a scenario")?;
        let columns = self.columns;
        let items = |cell: &str| cell::steps(cell, columns.quotes_steps);
        // Tools export one case's steps twice, whole and row by row.
        let has_text = |column: &&usize| self.has_text(**column);
        let actions = columns.steps.iter().find(has_text);
        let checks = |row: &Row, column: &usize| -> Vec<Numbered> {
            items(row.cell(*column)).into_iter().map(|item| step(item, row, Intent::Outcome)).collect()
        };
        let outcomes: Vec<&usize> = columns.outcomes.iter().filter(has_text).collect();
        // What stands only on a case's first row is expected of the whole case. So is what stands on all its rows
        // alike, if the steps have a column of results too.
        let is_the_cases = |column: &&usize| {
            let later_are = |text: &str| self.rows[1..].iter().all(|row| row.cell(**column) == text);
            let is_the_steps = outcomes.len() > 1 && outcomes[0] == *column;
            let is_repeated = outcomes.len() > 1 && later_are(self.rows[0].cell(**column));
            self.rows.len() > 1 && (later_are("") || is_repeated) && !is_the_steps
        };
        let (of_case, of_rows): (Vec<&usize>, Vec<&usize>) = outcomes.iter().copied().partition(is_the_cases);
        let (mut steps, mut contexts) = (Vec::<Numbered>::new(), self.distinct(&columns.context).peekable());
        for row in &self.rows {
            while let Some((_, cell)) = contexts.next_if(|(own, _)| own.number == row.number) {
                steps.extend(items(cell).into_iter().map(|item| (None, step(item, row, Intent::Context).1)));
            }
            let own = actions.into_iter().flat_map(|column| items(row.cell(*column)));
            let mut own: Vec<Numbered> = own.map(|item| step(item, row, Intent::Action)).collect();
            hold(steps.len() + own.len(), limits::MOST_STEPS, "steps in a scenario")?;
            of_rows.iter().for_each(|column| weave(&mut own, checks(row, column)));
            steps.append(&mut own);
        }
        steps.extend(of_case.into_iter().flat_map(|column| checks(self.rows[0], column)));
        for (row, cell) in self.distinct(&columns.cleanup) {
            let own = items(cell).into_iter().map(|item| step(item, row, Intent::Action).1);
            steps.extend(own.map(|step| (None, Step { cleanup: true, ..step })));
        }
        let data = self.data();
        hold(steps.len(), limits::MOST_STEPS, "steps in a scenario")?;
        hold(data.len(), 10 * limits::MOST_STEPS, "values in a case")?;
        steps.retain(|(_, step)| !step.template.is_empty());
        let is_manual = self.tags().iter().any(|tag| tag.eq_ignore_ascii_case("manual"));
        let unfilled = steps.iter().find_map(|(_, step)| Some((step.line, data::unfilled(step, &data)?)));
        if let Some((row, name)) = unfilled.filter(|_| !is_manual) {
            return Err((row, Cause::UnknownPlaceholder(name)));
        }
        data::give(data, &mut steps);
        let mut steps: Vec<Step> = steps.into_iter().map(|(_, step)| step).collect();
        let first = steps.iter().position(|step| step.intent != Intent::Context).unwrap_or(0);
        take_gherkin_keywords(&mut steps[first..]);
        Ok(steps)
    }

    fn brackets(&self, name: &str) -> bool {
        let cells = self.rows.iter().flat_map(|row| self.columns.read().map(|column| row.cell(column)));
        cells
            .flat_map(|cell| cell.split('<').skip(1))
            .filter_map(|rest| rest.split_once('>'))
            .any(|(own, _)| plain(own) == name)
    }

    fn data(&self) -> Vec<Datum> {
        let listed = self.rows.iter().flat_map(|row| {
            let cells = self
                .columns
                .data
                .iter()
                .flat_map(|column| Datum::all_in(row.cell(*column), row.number, self.columns.quotes_steps));
            // A column that is empty for the whole case gives its placeholder an empty value.
            let named = self.columns.others.iter().filter(|(column, name)| {
                !row.cell(*column).is_empty()
                    || row.number == self.rows[0].number && !self.has_text(*column) && self.brackets(name)
            });
            cells.chain(named.map(|(column, name)| Datum::of_column(name, row.cell(*column), row.number)))
        });
        listed.collect()
    }
}

fn step(Item { number, text, table, is_outcome }: Item, row: &Row, intent: Intent) -> Numbered {
    let intent = if is_outcome { Intent::Outcome } else { intent };
    (number, Step { line: row.number, template: text, table, intent, ..Step::default() })
}

/// Numbered results follow the steps with their numbers. A plain list, from 1 to another length, is of the end result.
fn weave(steps: &mut Vec<Numbered>, checks: Vec<Numbered>) {
    let numbers = |list: &[Numbered]| {
        let mut numbers: Vec<Option<usize>> = list.iter().map(|(number, _)| *number).collect();
        numbers.dedup();
        numbers
    };
    let (own, theirs) = (numbers(steps), numbers(&checks));
    let is_plain_list = theirs.iter().zip(1..).all(|(number, count)| *number == Some(count)) && theirs != own;
    let are_paired = !is_plain_list && theirs.iter().all(|number| number.is_some() && own.contains(number));
    for check in checks {
        let after = steps.iter().rposition(|(number, _)| *number == check.0).filter(|_| are_paired);
        steps.insert(after.map_or(steps.len(), |at| at + 1), check);
    }
}
