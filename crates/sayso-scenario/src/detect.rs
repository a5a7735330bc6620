//! Tells Gherkin from the plain formats by content.

use crate::error::{Cause, SyntaxError};
use crate::gherkin::likeliest::is_main_step;
use crate::gherkin::likeliest::likeliest_dialect;
use crate::gherkin::{self, Dialect, Header};
use crate::piece::Piece;
use crate::plain;

/// The language of the file's keywords, if it is Gherkin.
pub fn gherkin_dialect(lines: &[Piece]) -> Result<Option<&'static Dialect>, SyntaxError> {
    let content = outside_blocks(lines);
    let declared = gherkin::language_line(lines);
    let named = declared.and_then(|code| Dialect::named(code.text));
    let Some(dialect) = named.or_else(|| likeliest_dialect(&content)) else { return Ok(None) };
    let is_gherkin = is_gherkin(&content, dialect);
    match declared {
        Some(code) if named.is_none() && (is_gherkin || !content.iter().any(|line| plain::item(*line).is_some())) => {
            Err(SyntaxError::at(code, Cause::UnknownLanguage(code.text.into())))
        }
        _ => Ok(is_gherkin.then_some(dialect)),
    }
}

/// The trimmed lines that are not blank, nor in a doc string or a fenced block.
fn outside_blocks<'a>(lines: &[Piece<'a>]) -> Vec<Piece<'a>> {
    let mut open = None;
    let filled = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    filled
        .filter(|line| {
            let delimiter = ["\"\"\"", "```", "~~~"].into_iter().find(|mark| line.text.starts_with(mark));
            let outside = open.is_none() && delimiter.is_none();
            open = if open == delimiter { None } else { open.or(delimiter) };
            outside
        })
        .collect()
}

fn is_gherkin(content: &[Piece], dialect: &Dialect) -> bool {
    let text: Vec<_> = content.iter().copied().filter(|line| !line.text.starts_with(['#', '@', '|'])).collect();
    let count = |test: &dyn Fn(Piece) -> bool| text.iter().filter(|line| test(**line)).count();
    let has = |wanted| count(&|line| dialect.header(line).is_some_and(|(header, _)| header == wanted)) > 0;
    let steps = count(&|line| dialect.step(line).is_some());
    let main_steps = count(&|line| is_main_step(line, dialect));
    let items = count(&|line| plain::item(line).is_some() && dialect.step(line).is_none());
    let has_step_table = content.iter().any(|line| plain::is_table_rule(*line));
    let is_markdown = content.iter().any(|line| line.text.starts_with("## "));

    if has(Header::Feature) {
        // Test case templates have a "Feature:" line too.
        return (items == 0 && !has_step_table) || main_steps > 0 && (has(Header::Scenario) || steps > items);
    }
    if has(Header::Scenario) || has(Header::Background) && main_steps > 0 {
        let others = count(&|line| dialect.header(line).is_none());
        let near_misses = count(&|line| dialect.step(line).is_none() && dialect.misspelt_step(line).is_some());
        return !has_step_table && others == 0 || steps + near_misses > items && (steps + near_misses) * 2 >= others;
    }
    let starts_well = text
        .iter()
        .find(|line| plain::urls(**line).is_none())
        .is_some_and(|line| is_main_step(*line, dialect) || dialect.misspelt_step(*line).is_some());
    let is_prose = text.iter().any(|line| plain::sentences(line.text).len() > 1) && steps < text.len();
    starts_well && main_steps > 0 && steps * 2 >= text.len() && items == 0 && !is_prose && !is_markdown
}
