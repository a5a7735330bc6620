use super::playwright::Spelling;
use super::{Syntax, Writer, escaped, in_either_quotes};
use crate::model::{Element, Fragment, Text};
use crate::names::camel;

/// For Playwright Test.
pub struct TypeScript;

impl Syntax for TypeScript {
    fn suite_path(&self, id: &str) -> String {
        format!("tests/{}.spec.ts", id.replace('_', "-"))
    }

    fn quote(&self, text: &str) -> String {
        in_either_quotes(text)
    }

    fn statements(&self) -> &'static str {
        include_str!("../../templates/playwright/statements.toml")
    }

    fn text(&self, own: &Text) -> String {
        text(own)
    }

    fn element(&self, element: &Element, writer: &mut Writer) -> String {
        Spelling { syntax: self, is_python: false }.element(element, writer)
    }

    fn long_line(&self, line: String) -> Vec<String> {
        vec!["// prettier-ignore".into(), line]
    }

    fn comment(&self, text: &str) -> String {
        format!("// {text}")
    }

    fn formatter_files(&self) -> &'static [(&'static str, &'static str)] {
        &[
            (".prettierrc", "{ \"printWidth\": 140 }\n"),
            (".prettierignore", ".sayso-export.json\nfiles/\ntest-results/\n"),
        ]
    }
}

fn text(text: &Text) -> String {
    let expression = |piece: &Fragment| match piece {
        Fragment::Literal(text) => in_either_quotes(text),
        Fragment::Secret(variable) => format!("secret({})", in_either_quotes(variable)),
        Fragment::Parameter(name) => format!("row.{}", camel(name)),
        Fragment::Variable(name) => camel(name),
    };
    let in_template = |piece: &Fragment| match piece {
        Fragment::Literal(text) => escaped(text, '`').replace("${", r"\${"),
        other => format!("${{{}}}", expression(other)),
    };
    match text.0.as_slice() {
        [] => in_either_quotes(""),
        [only] => expression(only),
        pieces => format!("`{}`", pieces.iter().map(in_template).collect::<String>()),
    }
}
