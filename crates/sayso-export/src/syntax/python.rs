use super::{Layout, Syntax, in_either_quotes, playwright_scope, sum};
use crate::model::{Argument, Call, Element, Text};
use crate::names::Names;
use sayso_page::LocatorKind;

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

    fn statement(&self, call: &Call, _: bool) -> Vec<String> {
        let argument = |argument: &Argument| match argument {
            Argument::Text(own) => text(own),
            Argument::Number(number) => number.to_string(),
            Argument::Element(element) => locator(element),
        };
        let assignment = call.assigns.as_ref().map(|name| format!("{name} = ")).unwrap_or_default();
        let layout = Layout {
            head: format!("{assignment}app.{}", call.method),
            arguments: call.arguments.iter().map(argument).collect(),
            end: "",
            indents: (4, 4),
        };
        layout.lines().unwrap_or_else(|| vec![layout.flat() + "  # fmt: skip"])
    }

    fn comment(&self, text: &str) -> String {
        format!("# {text}")
    }

    fn tag(&self, tag: &str) -> String {
        let mark = Names::default().identifier(tag, "tag");
        if BUILT_IN_MARKS.contains(&mark.as_str()) { format!("{mark}_tag") } else { mark }
    }
}

fn text(text: &Text) -> String {
    sum(text, &Python, str::to_owned)
}

fn locator(element: &Element) -> String {
    let start = playwright_scope(element, "frame_locator", text);
    let Some(named) = &element.named else { return format!("{start}.locator({})", text(&element.path)) };
    let words = text(&named.text);
    match named.by {
        LocatorKind::Role => format!("{start}.get_by_role(\"{}\", name={words}, exact=True)", named.role),
        LocatorKind::Label => format!("{start}.get_by_label({words}, exact=True)"),
        LocatorKind::Placeholder => format!("{start}.get_by_placeholder({words}, exact=True)"),
        LocatorKind::Text => format!("{start}.get_by_text({words}, exact=True)"),
        LocatorKind::TestId => format!("{start}.get_by_test_id({words})"),
    }
}
