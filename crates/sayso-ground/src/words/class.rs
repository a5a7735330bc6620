//! The names of the lists in a language's data file.

use serde::Deserialize;

/// The kind of act that a verb asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verb {
    /// Start the browser, which a run has done already.
    Start,
    Open,
    Click,
    /// Press a key, or else click.
    Press,
    DoubleClick,
    RightClick,
    Hover,
    /// Put a value in a field.
    Fill,
    /// Give a control of any kind a value.
    Set,
    /// Give what is being made its name.
    Name,
    Append,
    Clear,
    /// Leave a field empty or a box as said.
    Leave,
    Choose,
    Tick,
    /// "Check", which ticks a box if its words name one, and is a claim otherwise.
    Check,
    Untick,
    Toggle,
    Mark,
    Expand,
    Collapse,
    Upload,
    Drag,
    /// Bring into view, so that what follows can call it "it".
    Find,
    Scroll,
    Wait,
    Back,
    Forward,
    Reload,
    Accept,
    Dismiss,
    Answer,
    Remember,
    /// Do the last act again for something else.
    Same,
    LogIn,
    LogOut,
    Search,
    Submit,
    Create,
    Delete,
    Rename,
    Sort,
    Filter,
    /// A verb that is itself the name of a control: "save", "publish".
    Command,
}

/// The part that a word or phrase can play in a step. Many have several.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    /// Joins clauses, values or claims.
    And,
    /// Joins the stations of a path.
    Then,
    But,
    Or,
    Determiner,
    Indefinite,
    /// Says that a thing belongs to what the page is about.
    Own,
    /// A subject.
    Pronoun,
    /// A pronoun that may follow its verb.
    Reflexive,
    /// A subject that is a noun.
    Actor,
    Auxiliary,
    Modal,
    /// Adds nothing to what is done or checked.
    Filler,
    /// May open a sentence, and means nothing there.
    Opener,
    /// Part of a verb that may stand at the end of its clause.
    Particle,
    Not,
    That,
    Relative,
    It,
    /// Points back to the last row or field.
    Same,
    /// Leads from a value to its field.
    Into,
    /// Leads from a field to its value.
    With,
    /// Leads a field that comes before its value.
    As,
    Using,
    /// Leads a scope by place.
    Near,
    Beside,
    /// Leads a scope by belonging.
    Of,
    /// Leads a name.
    Naming,
    /// Leads part of a name.
    Containing,
    Purpose,
    /// Opens a comment on why a step is done.
    Reason,
    /// Says little: "the box to *get* a copy".
    Light,
    Each,
    /// Points at a table or a list of values.
    Following,
    /// From here to `Menu`: words for kinds of control.
    Button,
    Link,
    Field,
    Editor,
    /// A field or a checkbox.
    AnyBox,
    Checkbox,
    Radio,
    Dropdown,
    Slider,
    Tab,
    Choice,
    Icon,
    Image,
    Heading,
    Menu,
    /// From here to `Page`: words for what holds controls.
    Row,
    Column,
    Section,
    Form,
    Dialog,
    Header,
    Footer,
    Sidebar,
    Frame,
    List,
    Page,
    Home,
    BrowserTab,
    Newest,
    Earlier,
    /// From here to `Yellow`: hints of place and looks.
    Top,
    Bottom,
    Left,
    Right,
    Up,
    Down,
    Look,
    /// Names a picture.
    Shape,
    Large,
    Red,
    Green,
    Blue,
    Yellow,
    Last,
    Key,
    File,
    Text,
    /// From here to `Blank`: words that describe a value without giving it.
    MadeUp,
    Wrong,
    Malformed,
    Blank,
    Yes,
    No,
    Done,
    Undone,
    Within,
    Seconds,
    Minutes,
    Millis,
    Until,
    Css,
    Xpath,
    TestId,
    Element,
    /// Opens a check.
    Expect,
    /// Opens a check, or ticks a box.
    Check,
    See,
    There,
    /// From here to `Comes`: predicates.
    Is,
    Equals,
    Shows,
    Costs,
    Starts,
    Ends,
    Shown,
    Listed,
    Gone,
    Checked,
    Unchecked,
    Enabled,
    Disabled,
    Focused,
    Expanded,
    Collapsed,
    Required,
    ReadOnly,
    Invalid,
    Empty,
    Succeeds,
    Removed,
    Fails,
    SignedIn,
    SignedOut,
    Arrives,
    Downloaded,
    Scrolled,
    Sorted,
    Descending,
    Before,
    After,
    Comes,
    AtLeast,
    AtMost,
    MoreThan,
    FewerThan,
    Exactly,
    Times,
    Url,
    Title,
    Message,
    Error,
    Success,
    PageErrors,
    /// Names a part of a page that need have no heading.
    Display,
    /// Says what kind of thing a name names, and need not be in the name.
    Kind,
    /// "The row below Ann" is not Ann's.
    Neighbouring,
    /// Tells a field from its like: "the current password" is not "New password".
    Contrasts,
    /// Alone it changes nothing, as "Close account" does.
    BacksOut,
    /// What can be backed out of at no loss.
    Passing,
    /// Ends the description of a value: "more than 50 characters".
    Characters,
    Only,
    Still,
    Condition,
    /// A condition that holds if the act can be done at all: "if asked".
    Possible,
    /// A name that has one of these is not meant by a step that lacks it.
    ChangesAct,
    /// Names an act that changes data.
    Commits,
    /// Names an act that takes something away.
    Destroys,
    /// Marks a field that may stay empty.
    Optional,
    /// Mark a message as an error.
    ErrorWords,
    SuccessWords,
    /// Mark a question as one that asks to confirm an act.
    Sure,
    /// Mark a banner as one about cookies.
    ConsentWords,
    /// What a page offers to someone whose form it has turned down.
    WayBack,
    /// Mark a checkbox as one that has to be ticked.
    Agreement,
}
