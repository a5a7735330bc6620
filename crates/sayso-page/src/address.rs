//! How other tools find an element.

use crate::{Handle, is_default};
use serde::{Deserialize, Serialize};

/// Each way was tried on the live page. None holds a generated id or class.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Address {
    /// The frames and shadow hosts to enter first, outermost first.
    #[serde(skip_serializing_if = "is_default")]
    pub through: Vec<Hop>,
    /// For Playwright, outermost first.
    #[serde(skip_serializing_if = "is_default")]
    pub locators: Vec<Locator>,
    /// Empty where there is `css`.
    #[serde(skip_serializing_if = "is_default")]
    pub xpath: String,
    /// Inside a shadow root, where XPath cannot go.
    #[serde(skip_serializing_if = "is_default")]
    pub css: String,
}

/// Each holds a CSS selector that is unique in the document or shadow root reached so far.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hop {
    Frame(String),
    Shadow(String),
}

/// One of Playwright's locators, with its filters.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Locator {
    pub by: By,
    #[serde(skip_serializing_if = "is_default")]
    pub role: String,
    /// The name, text or selector.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// The text is only part of the name.
    #[serde(skip_serializing_if = "is_default")]
    pub partial: bool,
    /// Whole texts that it has in it, and with `lacking` those that it has not.
    #[serde(skip_serializing_if = "is_default")]
    pub having: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub lacking: Vec<String>,
    /// Parts of its text. An empty one asks for any text.
    #[serde(skip_serializing_if = "is_default")]
    pub mentioning: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub visible: bool,
    /// From 0; -1 is the last.
    #[serde(skip_serializing_if = "is_default")]
    pub nth: Option<i32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum By {
    Role,
    Label,
    Placeholder,
    TestId,
    Text,
    Title,
    #[default]
    Css,
    Xpath,
}

/// What an address is wanted for. `T` says how elements are named.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Inquiry<T = Handle> {
    pub sought: Sought,
    /// At least one, and all of one document. A text node stands for its parent.
    pub elements: Vec<T>,
    /// The address goes through these, even where it would find the element without them.
    pub bearings: Vec<Bearing<T>>,
    /// Of a value, the label before it.
    pub label: Option<T>,
    /// The step counts to it, from the end if this is negative.
    pub nth: Option<i32>,
    /// A CSS property to read.
    pub style: Option<&'static str>,
    /// Texts that no address may hold.
    pub avoid: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sought {
    /// The element alone, by anything that it is called.
    #[default]
    Element,
    /// The same, to act on it.
    Target,
    /// The element alone, whatever text it holds.
    Holder,
    /// The first of those that have its text.
    Text,
    /// Just these elements.
    Set,
    /// What the bearings come to; with none, the element's document.
    Place,
}

/// A part of the page by which a step says where an element is.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Bearing<T = Handle> {
    pub container: T,
    /// The texts that name it.
    pub anchors: Vec<String>,
    /// A class that it must go by.
    pub class: String,
    /// Only that part of the container is meant which follows this heading.
    pub heading: Option<T>,
    /// The rows among which the step counts to it, from the end if `is_last`.
    pub among: Vec<T>,
    pub is_last: bool,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Located {
    pub address: Address,
    /// It finds more than one element.
    pub is_several: bool,
    /// What the elements read, as `innerText` gives it.
    pub texts: Vec<String>,
    /// Likewise, of the document that a place is in.
    pub document_text: String,
    pub style: String,
    pub handling: Handling,
}

/// What another tool has to do to work an element.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Handling {
    /// It shows only while the mouse is over this.
    #[serde(skip_serializing_if = "is_default")]
    pub hover: Option<Address>,
    /// This is drawn in its place, and takes the click.
    #[serde(skip_serializing_if = "is_default")]
    pub surface: Option<Address>,
    #[serde(skip_serializing_if = "is_default")]
    pub widget: Widget,
    /// For a scroll: how many pixels one screen of it is.
    #[serde(skip_serializing_if = "is_default")]
    pub screen: u32,
    /// For a box that is turned over: it was as the step wants it already.
    #[serde(skip_serializing_if = "is_default")]
    pub is_set: bool,
}

impl Handling {
    /// A tick is then a click or a key, which a framework cannot tell from an untick.
    pub fn turns_over(&self) -> bool {
        self.surface.is_some() || self.widget != Widget::Plain
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Widget {
    #[default]
    Plain,
    /// It takes its text key by key: a mask, or the boxes of a code. Or it is a tick box that only Space can work.
    Keyed,
    Editor,
    /// The browser's own, for a date, a colour or a range.
    Picked,
    /// It takes typing, and opens a calendar that has to be left.
    Dated,
    /// A slider or a box that a script draws.
    Scripted,
    /// Its value can only be picked from a calendar.
    Calendar,
    /// It opens the file chooser.
    Chooser,
}

impl<T> Inquiry<T> {
    /// The same with its elements named another way.
    pub fn map<U>(&self, name: impl Fn(&T) -> U) -> Inquiry<U> {
        let bearing = |own: &Bearing<T>| Bearing {
            container: name(&own.container),
            anchors: own.anchors.clone(),
            class: own.class.clone(),
            heading: own.heading.as_ref().map(&name),
            among: own.among.iter().map(&name).collect(),
            is_last: own.is_last,
        };
        Inquiry {
            sought: self.sought,
            elements: self.elements.iter().map(&name).collect(),
            bearings: self.bearings.iter().map(bearing).collect(),
            label: self.label.as_ref().map(&name),
            nth: self.nth,
            style: self.style,
            avoid: self.avoid.clone(),
        }
    }
}

impl Inquiry {
    pub fn of(element: Handle) -> Self {
        Self { elements: vec![element], ..Self::default() }
    }
}

impl Address {
    pub fn texts_mut(&mut self) -> Vec<&mut String> {
        let own = self.locators.iter_mut().flat_map(|own| {
            [&mut own.text].into_iter().chain(&mut own.having).chain(&mut own.lacking).chain(&mut own.mentioning)
        });
        own.chain([&mut self.xpath, &mut self.css]).collect()
    }
}
