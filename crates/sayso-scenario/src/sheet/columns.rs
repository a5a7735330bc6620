//! Finds a sheet's header, and what each of its columns holds.

use super::{Row, Table};
use crate::words;

/// Titles and legends may stand above the header.
const LOWEST_HEADER: usize = 40;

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
    pub tags: Vec<usize>,
    /// With their names, by which a step can ask for their value.
    pub others: Vec<(usize, String)>,
    /// The tool puts quotes around each numbered step.
    pub quotes_steps: bool,
}

/// Its letters and digits alone: `Steps (Step)` and `steps_step` are one name.
pub fn plain(name: &str) -> String {
    let name = name.to_lowercase().replace("(s)", "s");
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Columns {
    /// With the header's index among the rows.
    pub fn find(table: &Table) -> Option<(usize, Self)> {
        let rows = table.rows.iter().enumerate().take(LOWEST_HEADER);
        let headers = rows.map(|(at, row)| (at, Self::of(row, &table.rows[at + 1..])));
        headers.filter(|(_, columns)| !columns.steps.is_empty()).rev().max_by_key(|(_, columns)| columns.known())
    }

    pub fn known(&self) -> usize {
        self.read().count()
    }

    /// The columns whose cells are read.
    pub fn read(&self) -> impl Iterator<Item = usize> {
        let lists = [&self.context, &self.steps, &self.data, &self.outcomes, &self.tags];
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
                let is_listed = |(column, name): &mut (usize, String)| words::has(list, name) && fits(*column);
                taken.extend(left.extract_if(.., is_listed).take(most - taken.len()).map(|(column, _)| column));
            }
            taken
        };
        let (all, any) = (usize::MAX, &|_| true);
        let id = take(&["sheet-id"], 1, any).pop();
        let number = take(&["sheet-number", "number"], 1, &is_numbering).pop();
        let mut steps = take(&["sheet-steps", "steps", "sheet-script"], all, any);
        let is_verdict = |column| words::has("sheet-verdict", header.cell(column));
        let mut outcomes = take(&["sheet-outcome", "outcome"], all, &|column| !is_verdict(column));
        if outcomes.is_empty() {
            let says_more = |cell: &str| cell.trim().contains([' ', '"']);
            outcomes = take(&["sheet-verdict"], 1, &|column| body.iter().any(|row| says_more(row.cell(column))));
        }
        if steps.is_empty() && !outcomes.is_empty() && number.is_some() {
            steps = take(&["notes"], 1, &|column| plain(header.cell(column)).starts_with("descri"));
        }
        let title = take(&["sheet-title", "sheet-summary"], 1, any).pop();
        let (context, tags) = (take(&["context", "sheet-context"], all, any), take(&["tags"], all, any));
        let data = take(&["data", "sheet-data"], all, any);
        // An expectation that is passed over would make a false pass, so a clue in its name is enough.
        let is_expectation = |name: &str| name.starts_with("expected ") && !name.contains("time");
        outcomes.extend(left.extract_if(.., |(_, name)| is_expectation(name)).map(|(column, _)| column));
        let quotes_steps = left.iter().any(|(_, name)| name == "steps type");
        Self { id, title, number, context, steps, data, outcomes, tags, others: left, quotes_steps }
    }
}
