//! Numbered steps, Markdown and prose. People mix the three freely, so one reader takes them all: lines become
//! blocks, blocks are gathered into cases, and cases become scenarios.
//!
//! A CommonMark parser would not do: it rewrites backslashes, entities, tags and spaces, which here are test data.

mod block;
mod case;
mod gather;
mod inline;
mod line;
mod list;
mod sentence;
mod table;

pub use case::take_gherkin_keywords;
pub use line::{Label, item, labelled, urls};
pub use list::field;
pub use sentence::sentences;
pub use table::{cell_lines, is_table_rule};

use crate::error::SyntaxError;
use crate::piece::Piece;
use crate::{Document, Format};
use block::Block;

pub fn read(lines: &[Piece], document: &mut Document) -> Result<(), SyntaxError> {
    let blocks = block::blocks(lines)?;
    document.format = format(&blocks, lines);
    let cases = gather::cases(&blocks, document)?;
    case::add_scenarios(cases, document)
}

fn format(blocks: &[Block], lines: &[Piece]) -> Format {
    let has = |test: fn(&Block) -> bool| blocks.iter().any(test);
    let has_titles = has(|block| matches!(block, Block::Title(_)));
    let has_markup = lines.iter().any(|line| inline::has_bold_or_code(line.text))
        || has(|block| matches!(block, Block::Table(_) | Block::Fence(_)))
        || has(|block| matches!(block, Block::Item(item) if item.is_task));
    if has_markup || !has_titles && has(|block| matches!(block, Block::Heading { .. })) {
        Format::Markdown
    } else if has(|block| matches!(block, Block::Item(_))) {
        Format::Numbered
    } else {
        Format::Prose
    }
}

/// If `marker` is all that stands before a list item's words: its number, if it has one.
pub fn list_number(marker: &str) -> Option<Option<usize>> {
    let sample = format!("{}Click it", marker.trim_start());
    let item = line::item(*crate::piece::lines(&sample).first()?)?;
    (item.words.text.trim() == "Click it").then_some(item.number)
}
