//! How calls and a tester's text are written in each language.

mod java;
mod python;
mod robot;
mod typescript;

pub use java::Java;
pub use python::Python;
pub use robot::Robot;
pub use typescript::TypeScript;

use crate::model::{Call, Element, Fragment, Text};
use sayso_page::Hop;
use unicode_width::UnicodeWidthStr;

const LINE_WIDTH: usize = 120;

pub trait Syntax: Sync {
    fn suite_path(&self, id: &str) -> String;

    /// A string that means exactly this text.
    fn quote(&self, text: &str) -> String;

    /// Its lines, without the indentation that the template adds.
    fn statement(&self, call: &Call, in_outline: bool) -> Vec<String>;

    /// `text` is one line.
    fn comment(&self, text: &str) -> String;

    fn tag(&self, tag: &str) -> String {
        tag.into()
    }

    /// Hidden files, which cargo would not package among the templates.
    fn formatter_files(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
}

/// The inside of a string between `quote`s, in a language with C's escapes.
fn escaped(text: &str, quote: char) -> String {
    let one = |c: char| match c {
        '\\' => r"\\".into(),
        '\n' => r"\n".into(),
        '\r' => r"\r".into(),
        '\t' => r"\t".into(),
        c if c == quote => format!("\\{c}"),
        c if is_unseen(c) => format!("\\u{:04x}", u32::from(c)),
        c => c.to_string(),
    };
    text.chars().map(one).collect()
}

fn is_unseen(c: char) -> bool {
    c.is_control()
        || c.is_whitespace() && c != ' '
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// In the quotes that need fewer escapes, as Prettier and ruff have it.
fn in_either_quotes(text: &str) -> String {
    let quote = if text.matches('"').count() > text.matches('\'').count() { '\'' } else { '"' };
    format!("{quote}{}{quote}", escaped(text, quote))
}

/// Where Playwright looks for an element: in its row, or in the page through frames and shadow roots.
fn playwright_scope(element: &Element, frame_locator: &str, text: fn(&Text) -> String) -> String {
    let hop = |hop: &Hop| match hop {
        Hop::Frame(css) => format!(".{frame_locator}({})", in_either_quotes(css)),
        Hop::Shadow(css) => format!(".locator({})", in_either_quotes(css)),
    };
    match element.named.as_ref().and_then(|named| named.row.as_ref()) {
        Some(row) => format!("app.row({})", text(row)),
        None => format!("app.page{}", element.through.iter().map(hop).collect::<String>()),
    }
}

/// The pieces, joined by `+`.
fn sum(text: &Text, syntax: &dyn Syntax, name: impl Fn(&str) -> String) -> String {
    let term = |piece: &Fragment| match piece {
        Fragment::Literal(text) => syntax.quote(text),
        Fragment::Secret(variable) => format!("app.secret({})", syntax.quote(variable)),
        Fragment::Parameter(own) | Fragment::Variable(own) => name(own),
    };
    text.literal().map_or_else(|| text.0.iter().map(term).collect::<Vec<_>>().join(" + "), |text| syntax.quote(text))
}

/// A call as a formatter lays it out: on one line if it fits, else with a line for each argument.
struct Layout {
    head: String,
    arguments: Vec<String>,
    end: &'static str,
    /// Of the template, and of the arguments beyond that.
    indents: (usize, usize),
}

impl Layout {
    fn flat(&self) -> String {
        format!("{}({}){}", self.head, self.arguments.join(", "), self.end)
    }

    /// `None` if a formatter would break an argument up as well.
    fn lines(&self) -> Option<Vec<String>> {
        let fits = |line: &str| self.indents.0 + line.width() <= LINE_WIDTH;
        if fits(&self.flat()) {
            return Some(vec![self.flat()]);
        }
        let own_line = |argument: &String| {
            let line = format!("{}{argument},", " ".repeat(self.indents.1));
            let is_one_string = argument.starts_with(['"', '\'']) && !argument.contains(" + ");
            (fits(&line) || is_one_string).then_some(line)
        };
        let inner = self.arguments.iter().map(own_line);
        [Some(format!("{}(", self.head))].into_iter().chain(inner).chain([Some(format!("){}", self.end))]).collect()
    }
}
