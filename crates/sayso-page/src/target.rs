use crate::{Address, Handle, Look, Role, Selector, Side, State, is_default};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An element that a step acts on or checks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    #[serde(flatten)]
    pub identity: Identity,

    #[serde(flatten)]
    pub address: Address,
    /// The names of other elements that the step's words fitted less well. A heal never takes one of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passed_over: Vec<String>,
    /// The live element, while a run has one.
    #[serde(skip)]
    pub handle: Option<Handle>,
    /// The step's words were only part of its name, or of its row's.
    #[serde(skip)]
    pub loose: bool,
}

/// What makes an element the same one on another day. Replay acts only if exactly one element has it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Identity {
    pub role: Role,
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub named_by: NameSource,
    #[serde(skip_serializing_if = "is_default")]
    pub scope: Vec<Scope>,
    /// Set where the step gave a selector; that is then the whole identity.
    #[serde(skip_serializing_if = "is_default")]
    pub selector: Option<Selector>,
}

/// Where an element's name comes from, strongest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NameSource {
    /// The accessible name, label or own text.
    #[default]
    Name,
    /// One line of a longer name, or the name without its nested links.
    Line,
    /// Text beside or above it.
    Caption,
    Placeholder,
    Title,
    Column,
    Icon,
    /// What a scripted select shows now.
    Shown,
    TestId,
    Attribute,
    Class,
}

/// Narrows elements of one role and name down.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    /// In the row or card whose key this is, or in the section that it heads.
    Key(String),
    /// In the part of the page that a heading, a name or its markup calls so.
    Section(String),
    /// In a row that has the text in that column.
    Cell {
        column: String,
        text: String,
    },
    /// In the column with this header.
    Column(String),
    Beside {
        side: Side,
        of: Box<Identity>,
    },
    /// It belongs to that field, as its hint or its error does.
    Of(Box<Identity>),
    Looks(Look),
    Is(State),
    Not(Box<Scope>),
    /// In the row, card or section that has this as one of its texts.
    With(String),
    /// The same, where the words are part of a longer text.
    Mentioning(String),
    /// Inside an element that carries this word in its name or markup.
    Inside(String),
    In(Area),
    /// In the row or card at this place in its list: 1 is the first, -1 the last.
    Row(i32),
    /// At this place among the elements that fit all else, counted as for rows.
    Nth(i32),
    /// One of so many that only their order tells apart; it is void once their number changes.
    Among {
        nth: usize,
        of: usize,
    },
    Submits,
    /// The `name` attribute.
    Field(String),
    /// A link's path and query.
    LeadsTo(String),
}

/// A part of the page that people name by its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Area {
    Dialog,
    /// An open dropdown, menu or other layer above the page.
    Popup,
    Header,
    Footer,
    Sidebar,
    Menu,
    Form,
    Main,
    Frame,
    Table,
}

impl Target {
    pub(crate) fn texts_mut(&mut self) -> Vec<&mut String> {
        let mut texts = vec![&mut self.identity.name];
        texts.extend(self.address.texts_mut());
        texts.extend(self.identity.scope.iter_mut().flat_map(Scope::texts_mut));
        if let Some(Selector::Css(text) | Selector::XPath(text)) = &mut self.identity.selector {
            texts.push(text);
        }
        texts.extend(&mut self.passed_over);

        texts
    }
}

impl Scope {
    pub(crate) fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Key(text)
            | Self::Section(text)
            | Self::Column(text)
            | Self::With(text)
            | Self::Mentioning(text)
            | Self::Inside(text)
            | Self::LeadsTo(text) => vec![text],
            Self::Cell { column, text } => vec![column, text],
            Self::Beside { of, .. } | Self::Of(of) => {
                of.scope.iter_mut().flat_map(Self::texts_mut).chain([&mut of.name]).collect()
            }
            Self::Not(scope) => scope.texts_mut(),
            _ => Vec::new(),
        }
    }

    /// The content by which a row or section is named.
    pub fn anchor(&self) -> Option<&str> {
        match self {
            Self::Key(text)
            | Self::Section(text)
            | Self::With(text)
            | Self::Mentioning(text)
            | Self::Cell { text, .. } => Some(text),
            _ => None,
        }
    }
}
