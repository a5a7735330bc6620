//! Table rows, doc strings and tag lines.

use crate::error::{Cause, SyntaxError};
use crate::piece::Piece;

/// The cells of a trimmed line that starts with `|`, and whether text follows the last `|`.
pub fn cells(line: Piece) -> (Vec<String>, bool) {
    let mut cells = Vec::new();
    let mut cell = line.from(1);
    let mut escaped = false;
    for (offset, c) in line.text.char_indices().skip(1) {
        if c == '|' && !escaped {
            cells.push(unescape(cell.until(line.start + offset - cell.start).trim().text));
            cell = line.from(offset + 1);
        }
        escaped = c == '\\' && !escaped;
    }
    let rest = cell.trim();
    (cells, !rest.is_empty() && !rest.text.starts_with('#'))
}

fn unescape(cell: &str) -> String {
    let parts: Vec<_> = cell.split(r"\\").map(|part| part.replace(r"\|", "|").replace(r"\n", "\n")).collect();
    parts.join("\\")
}

pub fn doc_string_delimiter(line: Piece) -> Option<&'static str> {
    ["\"\"\"", "```"].into_iter().find(|delimiter| line.text.starts_with(delimiter))
}

/// Takes the lines that follow `opener`, up to and with the closing delimiter.
pub fn doc_string<'a>(
    opener: Piece,
    delimiter: &str,
    lines: &mut impl Iterator<Item = Piece<'a>>,
) -> Result<String, SyntaxError> {
    let escaped: String = delimiter.chars().flat_map(|c| ['\\', c]).collect();
    let mut content = Vec::new();
    for line in lines {
        if line.trim().text == delimiter {
            return Ok(content.join("\n"));
        }
        content.push(dedent(line, opener).replace(&escaped, delimiter));
    }
    Err(SyntaxError::at(opener.trim(), Cause::UnclosedBlock { delimiter: delimiter.into() }))
}

/// `line` without as much of its indentation as `opener` has.
pub fn dedent<'a>(line: Piece<'a>, opener: Piece) -> &'a str {
    let depth = opener.text.chars().take_while(|c| c.is_whitespace()).count();
    line.from(line.text.chars().take(depth).take_while(|c| c.is_whitespace()).map(char::len_utf8).sum()).text
}

/// The tags of a trimmed line that starts with `@`.
pub fn tags(line: Piece) -> Result<Vec<String>, SyntaxError> {
    let mut tags = Vec::new();
    for word in line.text.split_whitespace().take_while(|word| !word.starts_with('#')) {
        if !word.starts_with('@') {
            return Err(SyntaxError::at(line, Cause::SpaceInTag));
        }
        tags.extend(word.split('@').filter(|tag| !tag.is_empty()).map(str::to_owned));
    }
    Ok(tags)
}
