//! Jira's export of Xray tests, which holds all of a test's steps as JSON in one cell.

use super::table::{Flaw, Row, Table, plain};
use crate::error::Cause;
use serde_json::Value;

const LOWEST_HEADER: usize = 40;
/// The columns that the cell is unpacked into, each with the keys that Xray's versions give it.
const PARTS: [(&str, &[&str]); 3] =
    [("Step action", &["action", "step"]), ("Test data", &["data"]), ("Step expected", &["expected result", "result"])];

/// The header's index, and the column that holds the steps.
pub fn column(table: &Table) -> Option<(usize, usize)> {
    let is_it = |(_, name): &&(usize, String)| {
        name.len() < 60 && plain(name).trim_start_matches("custom field ") == "manual test steps"
    };
    table.rows.iter().take(LOWEST_HEADER).enumerate().find_map(|(at, row)| Some((at, row.cells.iter().find(is_it)?.0)))
}

/// The same table with numbered lists in the place of the JSON. `None` if it is no such export.
pub fn unpacked(table: &Table) -> Result<Option<Table>, Flaw> {
    let Some((header, column)) = column(table) else { return Ok(None) };
    let first = table.rows.iter().filter_map(|row| row.cells.last()).map(|(own, _)| own + 1).max().unwrap_or(0);
    let unpack = |(at, row): (usize, &Row)| {
        let cells = match row.cell(column).trim() {
            _ if at == 0 => PARTS.map(|(name, _)| name.to_owned()),
            "" => Default::default(),
            json => lists(json).map_err(|why| table.flaw(row.number, Cause::BadXraySteps(why)))?,
        };
        let kept = row.cells.iter().filter(|(own, _)| *own != column).cloned();
        let added = (first..).zip(cells).filter(|(_, text)| !text.is_empty());
        Ok(Row { cells: kept.chain(added).collect(), ..row.clone() })
    };
    let rows = table.rows[header..].iter().enumerate().map(unpack).collect::<Result<_, Flaw>>()?;
    Ok(Some(Table { name: table.name.clone(), is_hidden: table.is_hidden, rows }))
}

fn lists(json: &str) -> Result<[String; 3], String> {
    let mut steps: Vec<Value> = serde_json::from_str(json).map_err(|error| error.to_string())?;
    steps.sort_by_key(|step| step["index"].as_u64());
    let text = |step: &Value, keys: &[&str]| {
        let fields = step.get("fields").unwrap_or(step).as_object().into_iter().flatten();
        let value = fields.filter(|(key, _)| keys.contains(&plain(key).as_str())).map(|(_, value)| value).next();
        value.and_then(|own| own.as_str().or(own["raw"].as_str())).unwrap_or_default().trim().to_owned()
    };
    if let Some(at) = steps.iter().position(|step| PARTS.iter().all(|(_, keys)| text(step, keys).is_empty())) {
        return Err(format!("step {} has no action; it may call another test", at + 1));
    }
    Ok(PARTS.map(|(_, keys)| {
        let item = |(number, step): (usize, &Value)| {
            let lines: Vec<String> = text(step, keys)
                .lines()
                .map(|line| format!("{number}. {}\n", super::cell::without_marker(line)))
                .collect();
            if lines.is_empty() { format!("{number}. -\n") } else { lines.concat() }
        };
        (1..).zip(&steps).map(item).collect()
    }))
}
