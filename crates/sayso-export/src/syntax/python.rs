use super::playwright::Spelling;
use super::{Syntax, Writer, in_either_quotes, sum};
use crate::model::{Element, Text};
use crate::names::Names;

/// Marks that would change what pytest does with a test.
const BUILT_IN_MARKS: [&str; 6] = ["skip", "skipif", "xfail", "parametrize", "usefixtures", "filterwarnings"];

/// For pytest-playwright.
pub struct Python;

impl Syntax for Python {
    fn suite_path(&self, id: &str) -> String {
        format!("tests/test_{id}.py")
    }

    fn quote(&self, text: &str) -> String {
        in_either_quotes(text)
    }

    fn statements(&self) -> &'static str {
        include_str!("../../templates/pytest/statements.toml")
    }

    fn text(&self, text: &Text) -> String {
        sum(text, self, str::to_owned)
    }

    fn element(&self, element: &Element, writer: &mut Writer) -> String {
        Spelling { syntax: self, is_python: true }.element(element, writer)
    }

    fn name(&self, snake: &str, _: bool) -> String {
        snake.into()
    }

    fn long_line(&self, line: String) -> Vec<String> {
        vec![line + "  # fmt: skip"]
    }

    fn comment(&self, text: &str) -> String {
        format!("# {text}")
    }

    fn tag(&self, tag: &str) -> String {
        let mark = Names::default().identifier(tag, "tag");
        if BUILT_IN_MARKS.contains(&mark.as_str()) { format!("{mark}_tag") } else { mark }
    }
}
