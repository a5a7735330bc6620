use crate::{Area, Look, Scope, Scroll, Selector, State, Target, is_default};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something that code can find true or false of a page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Check {
    #[serde(flatten)]
    pub test: Test,
    #[serde(default, rename = "not", skip_serializing_if = "is_default")]
    pub negated: bool,
    /// It is judged once the page is at rest, and what came and went does not count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub still: bool,
}

impl Check {
    pub const fn new(test: Test, negated: bool) -> Self {
        Self { test, negated, still: false }
    }

    /// An unfinished page would pass it too easily.
    pub fn needs_rest(&self) -> bool {
        self.negated
            || self.still
            || matches!(self.test, Test::Count { .. } | Test::Accepted | Test::SignedIn { .. } | Test::Sorted { .. })
    }
}

/// Where a test has `whole`, the text must be all that is there; otherwise it must be there as whole words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "check", rename_all = "kebab-case")]
pub enum Test {
    Text {
        text: String,
        #[serde(default, rename = "in", skip_serializing_if = "is_default")]
        place: Place,
        #[serde(default, skip_serializing_if = "is_default")]
        whole: bool,
    },
    /// One line of the place has all these words, and denies them only if they do so themselves.
    Says {
        words: String,
        #[serde(default, rename = "in", skip_serializing_if = "is_default")]
        place: Place,
    },
    /// The place is on show, with some text in it.
    Shown {
        place: Place,
    },
    Title {
        text: String,
        #[serde(default, skip_serializing_if = "is_default")]
        whole: bool,
    },
    Url {
        text: String,
        part: UrlPart,
    },
    Value {
        target: Target,
        value: String,
        #[serde(default, skip_serializing_if = "is_default")]
        whole: bool,
    },
    /// A native select offers this option.
    Offers {
        target: Target,
        option: String,
    },
    State {
        target: Target,
        state: State,
    },
    /// At least one such control is visible.
    Control {
        control: Controls,
    },
    Count {
        of: Countable,
        #[serde(default, skip_serializing_if = "is_default")]
        bound: Bound,
        /// Text, because it may come from a column or variable.
        number: String,
    },
    /// The texts are listed in this order.
    Order {
        texts: Vec<String>,
        /// No other row stands between them.
        #[serde(default, skip_serializing_if = "is_default")]
        adjacent: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        scope: Vec<Scope>,
    },
    Sorted {
        by: String,
        #[serde(default, skip_serializing_if = "is_default")]
        descending: bool,
    },
    /// The last submit was accepted; negated, it was refused. A crash or an unknown outcome is neither.
    Accepted,
    SignedIn {
        #[serde(default, skip_serializing_if = "is_default")]
        user: String,
    },
    /// The page loaded without an error status and shows something.
    Loaded,
    /// The page has had errors.
    Errors,
    /// The last action changed something on the page, or sent a request.
    Reacted,
    /// A native dialog is up, and says this.
    Dialog {
        #[serde(default, skip_serializing_if = "is_default")]
        text: String,
    },
    /// The last action downloaded a file with this in its name.
    Downloaded {
        #[serde(default, skip_serializing_if = "is_default")]
        name: String,
        /// It must have this in it.
        #[serde(default, skip_serializing_if = "is_default")]
        text: String,
        /// Of the name.
        #[serde(default, skip_serializing_if = "is_default")]
        whole: bool,
    },
    Clipboard {
        text: String,
        #[serde(default, skip_serializing_if = "is_default")]
        whole: bool,
    },
    /// Of the page's own background.
    Looks {
        look: Look,
    },
    Scrolled {
        to: Scroll,
    },
}

/// Where on the page a text is looked for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    #[default]
    Page,
    /// The page without its messages, which often name what is no longer listed.
    Content,
    /// The rows of the page's tables and lists, menus aside.
    Rows,
    /// Any heading.
    Heading,
    /// The headings of the highest rank, which say what the page is.
    MainHeading,
    ColumnHeader,
    Message(Tone),
    /// A message that stands out from the page by its markup or its place.
    Toast(Tone),
    /// The badge that these words name; with none, any.
    Badge(String),
    Area(Area),
    /// The part of the page that a heading, a name or its markup calls so.
    Section(String),
    /// The row or card that has this as its key.
    Item(String),
    /// A row of the list: 1 is the first, -1 the last.
    Row {
        nth: i32,
        of: String,
    },
    /// The value beside a label or below a column header, in the row that has `item`.
    Labelled {
        label: String,
        #[serde(default, skip_serializing_if = "is_default")]
        item: Option<Scope>,
    },
    Element(Box<Target>),
    /// Those parts of a place that are in all the scopes: texts of the page, or single rows of its lists.
    Where {
        of: Box<Place>,
        scope: Vec<Scope>,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    #[default]
    Any,
    Error,
    Success,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UrlPart {
    Contains,
    Ends,
    Starts,
    Is,
}

/// All the controls of a kind with a name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    pub kind: ControlKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scope: Vec<Scope>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ControlKind {
    Clickable,
    Field,
    Checkbox,
    Image,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Countable {
    /// The rows of the list that these words name; with none, of the page's one list.
    Rows(String),
    /// Those of such a list's rows that are in all the scopes.
    RowsWhere {
        of: String,
        scope: Vec<Scope>,
    },
    Controls(Controls),
    /// How often the text is on the page.
    Text(String),
    Matches(Selector),
    Tabs,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Bound {
    #[default]
    Exactly,
    AtLeast,
    AtMost,
    MoreThan,
    FewerThan,
}

impl Bound {
    pub fn admits(self, found: usize, number: usize) -> bool {
        match self {
            Self::Exactly => found == number,
            Self::AtLeast => found >= number,
            Self::AtMost => found <= number,
            Self::MoreThan => found > number,
            Self::FewerThan => found < number,
        }
    }
}

impl Test {
    pub(crate) fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Value { target, .. } | Self::Offers { target, .. } | Self::State { target, .. } => Some(target),
            Self::Text { place, .. } | Self::Says { place, .. } | Self::Shown { place } => place.target_mut(),
            Self::Title { .. }
            | Self::Url { .. }
            | Self::Control { .. }
            | Self::Count { .. }
            | Self::Order { .. }
            | Self::Sorted { .. }
            | Self::Accepted
            | Self::SignedIn { .. }
            | Self::Loaded
            | Self::Errors
            | Self::Reacted
            | Self::Dialog { .. }
            | Self::Downloaded { .. }
            | Self::Clipboard { .. }
            | Self::Looks { .. }
            | Self::Scrolled { .. } => None,
        }
    }

    /// Every text but those of its target.
    pub(crate) fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Text { text, place, .. } | Self::Says { words: text, place } => {
                place.texts_mut().into_iter().chain([text]).collect()
            }
            Self::Shown { place } => place.texts_mut(),
            Self::Title { text, .. }
            | Self::Url { text, .. }
            | Self::Value { value: text, .. }
            | Self::Offers { option: text, .. }
            | Self::Sorted { by: text, .. }
            | Self::SignedIn { user: text }
            | Self::Dialog { text }
            | Self::Clipboard { text, .. } => vec![text],
            Self::Downloaded { name, text, .. } => vec![name, text],
            Self::Control { control } => control.texts_mut(),
            Self::Count { of, number, .. } => of.texts_mut().into_iter().chain([number]).collect(),
            Self::Order { texts, scope, .. } => scope.iter_mut().flat_map(Scope::texts_mut).chain(texts).collect(),
            Self::State { .. }
            | Self::Looks { .. }
            | Self::Accepted
            | Self::Loaded
            | Self::Errors
            | Self::Reacted
            | Self::Scrolled { .. } => Vec::new(),
        }
    }
}

impl Place {
    pub(crate) fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Element(target) => Some(target),
            Self::Where { of, .. } => of.target_mut(),
            _ => None,
        }
    }

    pub(crate) fn texts_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Section(text) | Self::Badge(text) | Self::Item(text) | Self::Row { of: text, .. } => vec![text],
            Self::Labelled { label, item } => item.iter_mut().flat_map(Scope::texts_mut).chain([label]).collect(),
            Self::Where { of, scope } => scope.iter_mut().flat_map(Scope::texts_mut).chain(of.texts_mut()).collect(),
            _ => Vec::new(),
        }
    }
}

impl Controls {
    fn texts_mut(&mut self) -> Vec<&mut String> {
        self.scope.iter_mut().flat_map(Scope::texts_mut).chain([&mut self.name]).collect()
    }
}

impl Countable {
    fn texts_mut(&mut self) -> Vec<&mut String> {
        use Selector::{Css, XPath};
        match self {
            Self::Rows(text) | Self::Text(text) | Self::Matches(Css(text) | XPath(text)) => vec![text],
            Self::RowsWhere { of, scope } => scope.iter_mut().flat_map(Scope::texts_mut).chain([of]).collect(),
            Self::Controls(controls) => controls.texts_mut(),
            Self::Tabs => Vec::new(),
        }
    }
}
