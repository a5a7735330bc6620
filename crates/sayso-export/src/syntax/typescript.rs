use super::{Layout, Syntax, escaped, in_either_quotes, playwright_scope};
use crate::model::{Argument, Call, Element, Fragment, Text};
use crate::names::camel;
use sayso_page::LocatorKind;

/// For Playwright Test.
pub struct TypeScript;

impl Syntax for TypeScript {
    fn suite_path(&self, id: &str) -> String {
        format!("tests/{}.spec.ts", id.replace('_', "-"))
    }

    fn quote(&self, text: &str) -> String {
        in_either_quotes(text)
    }

    fn statement(&self, call: &Call, in_outline: bool) -> Vec<String> {
        let argument = |argument: &Argument| match argument {
            Argument::Text(own) => text(own),
            Argument::Number(number) => number.to_string(),
            Argument::Element(element) => locator(element),
        };
        let assignment = call.assigns.as_ref().map(|name| format!("{} = ", camel(name))).unwrap_or_default();
        let wait = if matches!(call.method, "made_up" | "days_from_today" | "on_dialog") { "" } else { "await " };
        let layout = Layout {
            head: format!("{assignment}{wait}app.{}", camel(call.method)),
            arguments: call.arguments.iter().map(argument).collect(),
            end: ";",
            indents: (if in_outline { 6 } else { 4 }, 2),
        };
        layout.lines().unwrap_or_else(|| vec!["// prettier-ignore".into(), layout.flat()])
    }

    fn comment(&self, text: &str) -> String {
        format!("// {text}")
    }

    fn formatter_files(&self) -> &'static [(&'static str, &'static str)] {
        &[
            (".prettierrc", "{ \"printWidth\": 120 }\n"),
            (".prettierignore", "sayso.js\nsayso.json\nfiles/\ntest-results/\n"),
        ]
    }
}

fn text(text: &Text) -> String {
    let expression = |piece: &Fragment| match piece {
        Fragment::Literal(text) => in_either_quotes(text),
        Fragment::Secret(variable) => format!("app.secret({})", in_either_quotes(variable)),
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

fn locator(element: &Element) -> String {
    let start = playwright_scope(element, "frameLocator", text);
    let Some(named) = &element.named else { return format!("{start}.locator({})", text(&element.path)) };
    let words = text(&named.text);
    match named.by {
        LocatorKind::Role => format!("{start}.getByRole(\"{}\", {{ name: {words}, exact: true }})", named.role),
        LocatorKind::Label => format!("{start}.getByLabel({words}, {{ exact: true }})"),
        LocatorKind::Placeholder => format!("{start}.getByPlaceholder({words}, {{ exact: true }})"),
        LocatorKind::Text => format!("{start}.getByText({words}, {{ exact: true }})"),
        LocatorKind::TestId => format!("{start}.getByTestId({words})"),
    }
}
