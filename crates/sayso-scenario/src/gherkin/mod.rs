//! Gherkin, read so that no line that may be a step passes for description.

mod argument;
mod dialect;
mod outline;
mod reader;

pub use argument::dedent;
pub use dialect::{DIALECTS, Dialect, Header};
pub use reader::read;

use crate::piece::Piece;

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
