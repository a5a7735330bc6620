//! The dialect whose keywords open most lines.

use crate::gherkin::{DIALECTS, Dialect};
use crate::piece::Piece;

/// The dialect with the most keywords in these trimmed lines. And and But don't count: they are everyday words.
pub fn likeliest_dialect(lines: &[Piece]) -> Option<&'static Dialect> {
    const ENOUGH_LINES: usize = 200;
    DIALECTS.iter().rev().max_by_key(|dialect| {
        let is_keyword = |line: &&Piece| dialect.header(**line).is_some() || is_main_step(**line, dialect);
        lines.iter().filter(|line| !line.text.starts_with('#')).take(ENOUGH_LINES).filter(is_keyword).count()
    })
}

pub(crate) fn is_main_step(line: Piece, dialect: &Dialect) -> bool {
    dialect.step(line).is_some_and(|step| step.intent.is_some())
}
