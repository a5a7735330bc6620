//! Gherkin, read so that no line that may be a step passes for description.

mod argument;
mod dialect;
pub mod likeliest;
mod outline;
mod reader;
pub mod write;

pub use argument::dedent;
pub use dialect::{DIALECTS, Dialect, Header};
pub use reader::read;

use crate::piece::Piece;
use crate::quotes::Quotes;

/// The code in a `# language:` line among the comments that open the file.
pub fn language_line<'a>(lines: &[Piece<'a>]) -> Option<Piece<'a>> {
    let filled = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    filled.take_while(|line| line.text.starts_with('#')).find_map(language_code)
}

pub fn language_code(line: Piece) -> Option<Piece> {
    let code = line.after("#")?.trim().after("language")?.after_colon()?;
    (!code.is_empty() && code.first_word() == code).then_some(code)
}

pub fn language_codes() -> Vec<&'static str> {
    DIALECTS.iter().map(|dialect| dialect.code).collect()
}

/// The parts of a feature that is written on one line, as in running text: `Feature: A; Given b; When c; Then d`.
pub fn unfolded(line: Piece) -> Vec<Piece> {
    let opens_step = |at: &usize| {
        let is_keyword = |keyword: &&str| line.text[at + 2..].starts_with(keyword);
        ["Given ", "When ", "Then ", "And ", "But "].iter().any(is_keyword)
            && Quotes::of(line.text).around(*at).is_none()
    };
    let is_feature = line.text.trim_start().starts_with("Feature:");
    let ends: Vec<usize> =
        line.text.match_indices("; ").map(|(at, _)| at).filter(|at| is_feature && opens_step(at)).collect();
    let starts = [0].into_iter().chain(ends.iter().map(|at| at + 2));
    starts.zip(ends.iter().copied().chain([line.text.len()])).map(|(start, end)| line.until(end).from(start)).collect()
}
