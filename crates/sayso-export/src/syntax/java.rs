use super::{Layout, Syntax, escaped, sum};
use crate::model::{Argument, Call};
use crate::names::{camel, capitals};

/// For JUnit 5 with Selenium.
pub struct Java;

impl Syntax for Java {
    fn suite_path(&self, id: &str) -> String {
        let prefix = if id.starts_with(|c: char| c.is_ascii_digit()) { "Case" } else { "" };
        format!("src/test/java/e2e/{prefix}{}Test.java", capitals(id, ""))
    }

    fn quote(&self, text: &str) -> String {
        format!("\"{}\"", escaped(text, '"'))
    }

    fn statement(&self, call: &Call, _: bool) -> Vec<String> {
        let argument = |argument: &Argument| match argument {
            Argument::Text(text) => sum(text, self, camel),
            Argument::Number(number) => number.to_string(),
            Argument::Element(element) => sum(&element.selenium(), self, camel),
        };
        let assignment = call.assigns.as_ref().map(|name| format!("String {} = ", camel(name))).unwrap_or_default();
        let layout = Layout {
            head: format!("{assignment}app.{}", camel(call.method)),
            arguments: call.arguments.iter().map(argument).collect(),
            end: ";",
            indents: (8, 8),
        };
        // Java takes no comma after the last argument.
        let lines = layout.lines().map_or_else(|| layout.flat(), |lines| lines.join("\n").replace(",\n);", ");"));
        lines.lines().map(String::from).collect()
    }

    /// Java reads `\u` even in a comment.
    fn comment(&self, text: &str) -> String {
        format!("// {}", if text.contains(r"\u") { text.replace('\\', r"\\") } else { text.into() })
    }

    fn tag(&self, tag: &str) -> String {
        tag.replace([',', '(', ')', '&', '|', '!'], "-")
    }
}
