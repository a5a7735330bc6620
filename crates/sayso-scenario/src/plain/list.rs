//! What the items nested under a list item are to it.

use super::block::{Block, Item};
use super::line::Label;
use super::table::value;
use crate::quotes::Quotes;
use crate::words;

pub enum Nested {
    /// The item is a step, and so is anything under it.
    Steps,
    /// `Log in:` only names the steps under it.
    Group,
    /// `Fill in:` has its data under it, in this many blocks.
    Data { table: Vec<Vec<String>>, blocks: usize },
}

pub fn nested(parent: &Item, following: &[Block]) -> Nested {
    let is_inside = |block: &&Block| match block {
        Block::Item(item) => {
            let is_deeper = item.indent > parent.indent
                || parent.number.is_some() && item.number.is_none() && item.indent == parent.indent;
            is_deeper && item.label != Some(Label::Outcome)
        }
        other => matches!(other, Block::Blank),
    };
    let inside: Vec<_> = following.iter().take_while(is_inside).collect();
    let texts: Vec<_> = inside
        .iter()
        .filter_map(|block| match block {
            Block::Item(item) => Some(item.passage.text.as_str()),
            _ => None,
        })
        .collect();
    if texts.is_empty() {
        return Nested::Steps;
    }
    if let Some(table) = texts.iter().map(|text| field(text)).collect() {
        return Nested::Data { table, blocks: inside.len() };
    }
    let lead_in = parent.passage.text.trim_end_matches('*');
    if !lead_in.ends_with(':') {
        return Nested::Steps;
    }
    // Under "Check that these are gone:", "Open issues" must not become something to do.
    let is_check = lead_in.split_whitespace().any(|word| words::has("checking", word));
    if !is_check && texts.iter().all(|text| words::opens_step(text) && text.contains(' ')) {
        return Nested::Group;
    }
    Nested::Data { table: texts.iter().map(|text| vec![unquoted(text)]).collect(), blocks: inside.len() }
}

/// `Name: Ada`.
pub fn field(text: &str) -> Option<Vec<String>> {
    const LONGEST_NAME: usize = 4;
    let text = text.replacen(":** ", "**: ", 1);
    let (name, content) = text.split_once(": ")?;
    let count = name.split_whitespace().count();
    let is_name = count <= LONGEST_NAME
        && Quotes::of(&text).around(name.len()).is_none()
        && !(count > 1 && words::opens_step(name));
    is_name.then(|| vec![unquoted(name), unquoted(content.trim())])
}

fn unquoted(text: &str) -> String {
    crate::quotes::unquoted(text).map_or_else(|| value(text), String::from)
}
