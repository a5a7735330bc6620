//! How calls and a tester's text are written in each language.

mod java;
mod playwright;
mod python;
mod robot;
mod typescript;
mod writer;

pub use java::Java;
pub use python::Python;
pub use robot::Robot;
pub use typescript::TypeScript;
pub use writer::Writer;

use crate::model::{Element, Fragment, Text};

const LINE_WIDTH: usize = 140;

pub trait Syntax: Sync {
    fn suite_path(&self, id: &str) -> String;

    /// A string that means exactly this text.
    fn quote(&self, text: &str) -> String;

    /// The framework's `statements.toml`.
    fn statements(&self) -> &'static str;

    fn text(&self, text: &Text) -> String;

    /// It may name a part of the locator first, through the writer.
    fn element(&self, element: &Element, writer: &mut Writer) -> String;

    /// Of a variable, or with `is_function` of a function.
    fn name(&self, snake: &str, _is_function: bool) -> String {
        crate::names::camel(snake)
    }

    fn separator(&self) -> &'static str {
        ", "
    }

    /// A statement that is too long for its formatter's liking.
    fn long_line(&self, line: String) -> Vec<String> {
        vec![line]
    }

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

/// The pieces, joined by `+`.
fn sum(text: &Text, syntax: &dyn Syntax, name: impl Fn(&str) -> String) -> String {
    let term = |piece: &Fragment| match piece {
        Fragment::Literal(text) => syntax.quote(text),
        Fragment::Secret(variable) => format!("secret({})", syntax.quote(variable)),
        Fragment::Parameter(own) | Fragment::Variable(own) => name(own),
    };
    text.literal().map_or_else(|| text.0.iter().map(term).collect::<Vec<_>>().join(" + "), |text| syntax.quote(text))
}
