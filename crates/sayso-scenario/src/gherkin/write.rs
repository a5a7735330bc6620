//! Steps and tables as Gherkin.

use crate::{Example, Step};

/// A longer cell does not widen its column.
const WIDEST_COLUMN: usize = 32;

/// Each row starts a new line.
pub fn table_lines(rows: &[Vec<String>]) -> String {
    let escaped = |cell: &String| cell.replace('\\', "\\\\").replace('|', "\\|").replace('\n', "\\n");
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(escaped).collect()).collect();
    let width = |at: usize| {
        rows.iter()
            .filter_map(|row| row.get(at))
            .map(|cell| cell.chars().count())
            .filter(|width| *width <= WIDEST_COLUMN)
            .max()
    };
    let line = |row: &Vec<String>| {
        row.iter().enumerate().map(|(at, cell)| format!(" {cell:0$} |", width(at).unwrap_or(0))).collect::<String>()
    };
    rows.iter().map(|row| format!("\n      |{}", line(row))).collect()
}

impl Step {
    /// All that follows the keyword, with the row filled in and then `change` applied to each text.
    pub fn as_gherkin(&self, example: Option<&Example>, change: &dyn Fn(&str) -> String) -> String {
        let table: Vec<Vec<String>> =
            self.filled_table(example).iter().map(|row| row.iter().map(|cell| change(cell)).collect()).collect();
        let doc_string = self.filled_doc_string(example).map(|text| {
            let lines =
                ["\"\"\"".into(), change(&text).replace("\"\"\"", "\\\"\\\"\\\""), "\"\"\"".to_string()].join("\n");
            lines.lines().map(|line| format!("\n      {line}")).collect::<String>()
        });
        change(&self.text(example)).replace('\n', " ") + &table_lines(&table) + &doc_string.unwrap_or_default()
    }
}
