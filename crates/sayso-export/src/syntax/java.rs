use super::{Syntax, Writer, escaped, sum};
use crate::model::{Element, Text};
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

    fn statements(&self) -> &'static str {
        include_str!("../../templates/junit/statements.toml")
    }

    fn text(&self, text: &Text) -> String {
        sum(text, self, camel)
    }

    fn element(&self, element: &Element, _: &mut Writer) -> String {
        let own = format!("By.{}({})", if element.is_css { "cssSelector" } else { "xpath" }, self.text(&element.path));
        let hosts: Vec<String> = element.hosts().map(|css| format!("By.cssSelector({})", self.quote(css))).collect();
        hosts.into_iter().chain([own]).collect::<Vec<_>>().join(", ")
    }

    /// Java reads `\u` even in a comment.
    fn comment(&self, text: &str) -> String {
        format!("// {}", if text.contains(r"\u") { text.replace('\\', r"\\") } else { text.into() })
    }

    fn tag(&self, tag: &str) -> String {
        tag.replace([',', '(', ')', '&', '|', '!'], "-")
    }
}
