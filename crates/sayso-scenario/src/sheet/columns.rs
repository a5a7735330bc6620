//! Finds a sheet's header, and what each of its columns holds.

use super::cell;
use crate::sheet::table::plain;
use crate::sheet::table::{Row, Table};
use crate::words;

/// Titles and legends may stand above the header.
const LOWEST_HEADER: usize = 40;
const LONGEST_NAME: usize = 60;
const STEP_LISTS: [&str; 3] = ["sheet-steps", "steps", "sheet-script"];

/// Of several columns that could serve, the likeliest comes first.
#[derive(Default)]
pub struct Columns {
    pub id: Option<usize>,
    pub title: Option<usize>,
    pub number: Option<usize>,
    pub context: Vec<usize>,
    pub steps: Vec<usize>,
    pub data: Vec<usize>,
    pub outcomes: Vec<usize>,
    pub cleanup: Vec<usize>,
    pub tags: Vec<usize>,
    /// With their names, by which a step can ask for their value.
    pub others: Vec<(usize, String)>,
    /// The tool puts quotes around each numbered step.
    pub quotes_steps: bool,
}

/// Spaces don't count, nor does a remark such as "(if any)".
fn is_listed(list: &str, name: &str) -> bool {
    let name = [" if any", " if applicable", " optional"].iter().fold(name, |name, end| name.trim_end_matches(end));
    let letters = |text| str::chars(text).filter(|c| c.is_alphanumeric());
    words::list(list).iter().any(|own| letters(own).eq(letters(name)))
}

pub fn is_bookkeeping(name: &str) -> bool {
    is_listed("sheet-bookkeeping", name) || is_listed("sheet-verdict", name)
}

impl Columns {
    /// With the header's index among the rows.
    pub fn find(table: &Table) -> Option<(usize, Self)> {
        let rows = table
            .rows
            .iter()
            .enumerate()
            .take(LOWEST_HEADER)
            .filter(|(_, row)| row.cells.len() <= crate::limits::MOST_COLUMNS);
        let headers = rows.map(|(at, row)| (at, Self::of(row, &table.rows[at + 1..])));
        headers.filter(|(_, columns)| !columns.steps.is_empty()).rev().max_by_key(|(_, columns)| columns.known())
    }

    /// The number of a row that heads a further table, whose cases would be lost or misread.
    pub fn rival(table: &Table, header: usize) -> Option<usize> {
        let names_steps = |(_, cell): &(usize, String)| {
            cell.len() < LONGEST_NAME && STEP_LISTS.iter().any(|list| is_listed(list, &plain(cell)))
        };
        let is_rival = |(at, row): &(usize, &Row)| {
            let is_part_of_it = at.abs_diff(header) < 2 || *at > header && row.repeats(&table.rows[header]);
            !is_part_of_it && row.cells.iter().any(names_steps) && Self::of(row, &[]).known() > 1
        };
        let (at, _) = table.rows.iter().enumerate().find(is_rival)?;
        Some(table.rows[at.max(header)].number)
    }

    /// What a tester should know of the columns that are passed over.
    pub fn notes(&self, header: &Row, body: &[Row]) -> Vec<String> {
        let names = |columns: &mut dyn Iterator<Item = usize>| -> Vec<String> {
            let filled = columns.filter(|column| body.iter().any(|row| !row.cell(*column).is_empty()));
            filled.map(|column| format!("\"{}\"", header.cell(column))).collect()
        };
        let (steps, mut notes) = (names(&mut self.steps.iter().copied()), Vec::new());
        if steps.len() > 1 {
            notes.push(format!("a case's steps come from the first of {} that has any", steps.join(", ")));
        }
        let others = names(&mut self.others.iter().filter(|(_, name)| !is_bookkeeping(name)).map(|(own, _)| *own));
        if !others.is_empty() {
            notes.push(format!("read only by steps that name them: the columns {}", others.join(", ")));
        }
        notes
    }

    pub fn known(&self) -> usize {
        self.read().count()
    }

    /// The columns whose cells are read.
    pub fn read(&self) -> impl Iterator<Item = usize> {
        let lists = [&self.context, &self.steps, &self.data, &self.outcomes, &self.cleanup, &self.tags];
        [self.id, self.title, self.number].into_iter().flatten().chain(lists.into_iter().flatten().copied())
    }

    fn of(header: &Row, body: &[Row]) -> Self {
        let mut left: Vec<(usize, String)> = header.cells.iter().map(|(column, name)| (*column, plain(name))).collect();
        let is_numbering = |column: usize| {
            let is_number = |cell: &str| {
                let cell = cell.to_lowercase();
                let letters = cell.trim_matches(|c: char| !c.is_alphabetic());
                letters.is_empty() || words::has("step", letters) || cell == header.cell(column).to_lowercase()
            };
            let mut cells = body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).peekable();
            cells.peek().is_some() && cells.all(is_number)
        };
        let mut take = |lists: &[&str], most: usize, fits: &dyn Fn(usize) -> bool| -> Vec<usize> {
            let mut taken = Vec::new();
            for list in lists {
                let is_it = |(column, name): &mut (usize, String)| is_listed(list, name) && fits(*column);
                taken.extend(left.extract_if(.., is_it).take(most - taken.len()).map(|(column, _)| column));
            }
            taken
        };
        let (all, any) = (usize::MAX, &|_| true);
        let id = take(&["sheet-id"], 1, any).pop();
        let number = take(&["sheet-number", "number"], 1, &is_numbering).pop();
        // In a text, "Cleanup" heads steps like any others, so it is taken before those.
        let cleanup = take(&["sheet-cleanup"], all, any);
        let mut steps = take(&STEP_LISTS, all, any);
        let is_verdict = |column| is_listed("sheet-verdict", &plain(header.cell(column)));
        let mut outcomes = take(&["sheet-outcome", "outcome"], all, &|column| !is_verdict(column));
        if outcomes.is_empty() {
            let says_more = |cell: &str| !cell::is_blank(cell) && !words::has("verdict", cell);
            outcomes = take(&["sheet-verdict"], 1, &|column| body.iter().any(|row| says_more(row.cell(column))));
        }
        if steps.is_empty() && !outcomes.is_empty() && number.is_some() {
            steps = take(&["notes"], 1, &|column| plain(header.cell(column)).starts_with("descri"));
        }
        // A column that a step takes a value from is test data, whatever its name.
        let is_placeholder = |column: usize| {
            let mark = format!("<{}>", header.cell(column).trim().to_lowercase());
            body.iter()
                .any(|row| steps.iter().chain(&outcomes).any(|own| row.cell(*own).to_lowercase().contains(&mark)))
        };
        let title = take(&["sheet-title", "sheet-name", "sheet-summary"], 1, &|column| !is_placeholder(column)).pop();
        let (mut context, tags) = (take(&["context", "sheet-context"], all, any), take(&["tags"], all, any));
        let data = take(&["data", "sheet-data"], all, any);
        // Passing over an expectation or a precondition could make a false pass, so a clue in its name is enough.
        let is_expectation =
            |name: &str| (name.contains("expect") || name.starts_with("exp res")) && !name.contains("time");
        outcomes.extend(left.extract_if(.., |(_, name)| is_expectation(name)).map(|(column, _)| column));
        let is_context = |name: &str| ["precond", "prereq"].iter().any(|clue| name.replace(' ', "").contains(clue));
        context.extend(left.extract_if(.., |(_, name)| is_context(name)).map(|(column, _)| column));
        let quotes_steps = left.iter().any(|(_, name)| name == "steps type");
        Self { id, title, number, context, steps, data, outcomes, cleanup, tags, others: left, quotes_steps }
    }
}
