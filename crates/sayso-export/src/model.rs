//! Tests as calls, which each framework's `statements.toml` spells in its own way.

use sayso_page::{By, Hop};
use serde::Serialize;
use std::collections::BTreeMap;

pub struct Program {
    pub suites: Vec<Suite>,
    pub functions: Vec<Function>,
    pub gaps: Vec<crate::ExportError>,
    pub settings: Settings,
    /// What steps upload, by its path in the project.
    pub uploads: BTreeMap<String, Vec<u8>>,
}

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

/// Steps that tests share: a phrase, a log-in or a Background.
#[derive(Clone, PartialEq)]
pub struct Function {
    pub id: String,
    pub title: String,
    pub parameters: Vec<String>,
    pub steps: Vec<Step>,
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
    /// The function that it is a step of.
    pub part_of: Option<sayso_run::PhraseUse>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Call {
    /// In snake case.
    pub method: &'static str,
    pub arguments: Vec<Argument>,
    /// The variable that takes its result.
    pub assigns: Option<String>,
    pub negated: bool,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Argument {
    Text(Text),
    Number(i64),
    Element(Element),
    List(Vec<Text>),
    /// A function, in snake case.
    Function(String),
    /// The same in every language.
    Code(&'static str),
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
    /// For the frameworks that have them.
    pub locators: Vec<Locator>,
}

/// As in the lock.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Locator {
    pub by: By,
    pub role: String,
    pub text: Text,
    pub partial: bool,
    pub having: Vec<Text>,
    pub lacking: Vec<Text>,
    pub mentioning: Vec<Text>,
    pub visible: bool,
    pub nth: Option<i32>,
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

    pub fn holds_secret(&self) -> bool {
        self.0.iter().any(|own| matches!(own, Fragment::Secret(_)))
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
    /// The frames and shadow hosts that Selenium has to enter.
    pub fn hosts(&self) -> impl Iterator<Item = &str> {
        self.through.iter().map(|(Hop::Frame(css) | Hop::Shadow(css))| css.as_str())
    }
}

impl Call {
    pub fn new(method: &'static str, arguments: impl IntoIterator<Item = Argument>) -> Self {
        Self { method, arguments: arguments.into_iter().collect(), assigns: None, negated: false }
    }

    pub fn texts_mut(&mut self) -> Vec<&mut Text> {
        let mut texts = Vec::new();
        for argument in &mut self.arguments {
            match argument {
                Argument::Text(text) => texts.push(text),
                Argument::List(list) => texts.extend(list),
                Argument::Element(element) => {
                    texts.push(&mut element.path);
                    for own in &mut element.locators {
                        texts.extend(
                            [&mut own.text]
                                .into_iter()
                                .chain(&mut own.having)
                                .chain(&mut own.lacking)
                                .chain(&mut own.mentioning),
                        );
                    }
                }
                Argument::Number(_) | Argument::Function(_) | Argument::Code(_) => {}
            }
        }
        texts
    }

    pub fn pieces(&self) -> Vec<Fragment> {
        self.clone().texts_mut().into_iter().flat_map(|text| text.0.clone()).collect()
    }
}
