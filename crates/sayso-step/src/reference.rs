//! How a step points at something on a page.

use crate::phrase::Phrase;
use sayso_page::{Area, Bound, Handle, Look, Selector, Side, Tone, is_default};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Each way in which some words describe one thing, likeliest first. The page chooses by what exists.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Ref(pub Vec<Description>);

/// All of it must hold of the thing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Description {
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<Phrase>,
    /// The name is said to be only part of the thing's: "containing", "about".
    #[serde(skip_serializing_if = "is_default")]
    pub is_partial: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Option<Kind>,
    /// The app's own word for its kind, such as "order" in "order 1042". The page must use that word.
    #[serde(skip_serializing_if = "is_default")]
    pub noun: Option<Phrase>,
    /// 1 is the first, -1 the last.
    #[serde(skip_serializing_if = "is_default")]
    pub nth: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub quantity: Option<Quantity>,
    #[serde(skip_serializing_if = "is_default")]
    pub hints: Vec<Hint>,
    #[serde(skip_serializing_if = "is_default")]
    pub within: Vec<Within>,
    #[serde(skip_serializing_if = "is_default")]
    pub selector: Option<Selector>,
    /// This very element, as a model, an agent or the tester has pointed it out.
    #[serde(rename = "ref", skip_serializing_if = "is_default")]
    pub element: Option<Handle>,
    /// It points back to an earlier step: "it", "that row", "the same box".
    #[serde(skip_serializing_if = "is_default")]
    pub is_earlier: bool,
}

/// The kinds of thing that any web page has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Button,
    Link,
    Field,
    Editor,
    /// A field, a checkbox or a frame around something.
    Box,
    Checkbox,
    Radio,
    Dropdown,
    Slider,
    Tab,
    Option,
    Icon,
    Image,
    Heading,
    Text,
    Message(Tone),
    /// A message that stands out from the page.
    Toast(Tone),
    Badge,
    /// A row, a card or an item of a list.
    Row,
    Column,
    List,
    Section,
    Area(Area),
    Page,
    Home,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Quantity {
    /// "Both" is all, where there are two.
    All {
        of: Option<usize>,
    },
    /// It has no other beside it.
    Only,
    Count(Bound, usize),
}

/// How a thing looks, or where it stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Hint {
    Look(Look),
    /// What its picture shows.
    Picture(Phrase),
}

/// Another thing that says which one is meant.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Within {
    pub relation: Relation,
    pub place: Description,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    /// In that part of the page, or in the row whose key that is.
    In,
    /// In a row that has it in any cell.
    With,
    /// In a row that has it in this column.
    Cell(Phrase),
    Beside(Side),
    /// On that side, with nothing in between.
    Adjoining(Side),
    Except,
    /// It is a second name of the same thing.
    Alias,
}

impl Kind {
    /// It is worked, and holds nothing else.
    pub fn is_control(self) -> bool {
        use Kind::*;
        matches!(self, Button | Link | Tab | Option | Icon | Checkbox | Radio) || self.is_field()
    }

    pub fn is_field(self) -> bool {
        matches!(self, Self::Field | Self::Editor | Self::Box | Self::Dropdown | Self::Slider)
    }
}

impl Description {
    pub fn named(name: Phrase) -> Self {
        Self { name: Some(name), ..Self::default() }
    }

    pub fn of_kind(kind: Kind) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    pub fn at(element: Handle) -> Self {
        Self { element: Some(element), ..Self::default() }
    }

    pub fn earlier() -> Self {
        Self { is_earlier: true, ..Self::default() }
    }

    /// Adds a scope, and that scope's own scopes.
    pub fn related(mut self, relation: Relation, mut place: Self) -> Self {
        // What tells which thing it stands beside is no scope of its own.
        let is_nested = matches!(relation, Relation::Beside(_) | Relation::Adjoining(_))
            && place.kind.is_some_and(Kind::is_control)
            || relation == Relation::Alias;
        let outer = if is_nested { Vec::new() } else { std::mem::take(&mut place.within) };
        self.within.push(Within { relation, place });
        self.within.extend(outer);
        self
    }

    /// It says nothing but its name, its kind and its noun.
    pub fn is_bare(&self) -> bool {
        self.nth.is_none()
            && self.quantity.is_none()
            && self.hints.is_empty()
            && self.within.is_empty()
            && self.selector.is_none()
            && self.element.is_none()
    }

    pub fn is_kind_of_list(&self) -> bool {
        matches!(self.kind, Some(Kind::List | Kind::Area(Area::Table)))
    }

    /// Its name, or one of its scopes', is in quotes.
    pub fn is_quoted(&self) -> bool {
        self.name.as_ref().is_some_and(Phrase::is_quoted) || self.within.iter().any(|own| own.place.is_quoted())
    }
}

impl From<Description> for Ref {
    fn from(description: Description) -> Self {
        Self(vec![description])
    }
}

impl Ref {
    /// More readings than this are not kept.
    pub const MOST_READINGS: usize = 64;

    pub fn map(&self, change: impl Fn(Description) -> Description) -> Self {
        Self(self.0.iter().cloned().map(change).collect())
    }

    /// Each of its readings with each of the place's.
    pub fn related(&self, relation: &Relation, place: &Self) -> Self {
        let with = |own: &'_ Description| {
            place.0.iter().map(|place| own.clone().related(relation.clone(), place.clone())).collect::<Vec<_>>()
        };
        Self(self.0.iter().flat_map(with).take(Self::MOST_READINGS).collect())
    }

    pub fn is_kind(&self, test: impl Fn(Kind) -> bool) -> bool {
        self.0.iter().any(|own| own.kind.is_some_and(&test))
    }
}
