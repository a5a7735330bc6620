//! Tests as calls to a helper that has the same methods in every framework.

use sayso_page::{Hop, LocatorKind};
use serde::Serialize;
use std::collections::BTreeMap;

pub struct Program {
    pub suites: Vec<Suite>,
    pub settings: Settings,
    /// What steps upload, by its path in the project.
    pub uploads: BTreeMap<String, Vec<u8>>,
}

/// The helper reads these from `sayso.json`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub base_url: String,
    pub timeout_ms: u128,
    pub viewport: Viewport,
    pub secret_origins: Vec<String>,
}

#[derive(Serialize)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
}

/// One scenario file.
pub struct Suite {
    /// In snake case, and unique in the project.
    pub id: String,
    pub title: String,
    pub source: String,
    pub background: Vec<Step>,
    pub tests: Vec<Test>,
}

/// A scenario, or those rows of an Outline that differ only in their values.
pub struct Test {
    pub id: String,
    pub name: String,
    pub tags: Vec<String>,
    /// Without any, there is one row.
    pub parameters: Vec<String>,
    pub rows: Vec<Row>,
    pub steps: Vec<Step>,
}

#[derive(Serialize)]
pub struct Row {
    /// Unique in its suite.
    pub name: String,
    pub values: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Step {
    pub sentence: String,
    pub line: usize,
    pub background: bool,
    pub page: String,
    pub calls: Vec<Call>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Call {
    /// In snake case.
    pub method: &'static str,
    pub arguments: Vec<Argument>,
    /// The variable that takes its result.
    pub assigns: Option<String>,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Argument {
    Text(Text),
    Number(i64),
    Element(Element),
}

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Text(pub Vec<Fragment>);

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fragment {
    Literal(String),
    /// By its environment variable.
    Secret(String),
    Parameter(String),
    Variable(String),
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Element {
    pub through: Vec<Hop>,
    /// An XPath, or CSS inside a shadow root.
    pub path: Text,
    pub is_css: bool,
    pub named: Option<Named>,
}

/// A locator by role, label or text, for the frameworks that have them.
#[derive(Clone, PartialEq, Serialize)]
pub struct Named {
    pub by: LocatorKind,
    pub role: String,
    pub text: Text,
    /// A text of the table row to look in.
    pub row: Option<Text>,
}

impl Text {
    pub fn push(&mut self, piece: Fragment) {
        match (self.0.last_mut(), piece) {
            (_, Fragment::Literal(more)) if more.is_empty() => {}
            (Some(Fragment::Literal(text)), Fragment::Literal(more)) => text.push_str(&more),
            (_, piece) => self.0.push(piece),
        }
    }

    pub fn after(&self, prefix: &str) -> Self {
        let mut text = Self::from(prefix);
        self.0.iter().for_each(|piece| text.push(piece.clone()));
        text
    }

    pub fn literal(&self) -> Option<&str> {
        match self.0.as_slice() {
            [] => Some(""),
            [Fragment::Literal(text)] => Some(text),
            _ => None,
        }
    }
}

impl From<&str> for Text {
    fn from(literal: &str) -> Self {
        let mut text = Self::default();
        text.push(Fragment::Literal(literal.into()));
        text
    }
}

impl From<&str> for Argument {
    fn from(literal: &str) -> Self {
        Self::Text(literal.into())
    }
}

impl Element {
    /// As the Selenium helpers take it: `frame:CSS >> shadow:CSS >> css:CSS`, or a bare XPath.
    pub fn selenium(&self) -> Text {
        let hop = |hop: &Hop| match hop {
            Hop::Frame(css) => format!("frame:{css} >> "),
            Hop::Shadow(css) => format!("shadow:{css} >> "),
        };
        let hops: String = self.through.iter().map(hop).collect();
        self.path.after(&(hops + if self.is_css { "css:" } else { "" }))
    }
}

impl Call {
    pub fn new(method: &'static str, arguments: impl IntoIterator<Item = Argument>) -> Self {
        Self { method, arguments: arguments.into_iter().collect(), assigns: None }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Fragment> {
        let texts = self.arguments.iter().flat_map(|argument| match argument {
            Argument::Text(text) => Some(text),
            Argument::Element(element) => Some(&element.path),
            Argument::Number(_) => None,
        });
        texts.flat_map(|text| &text.0)
    }
}
