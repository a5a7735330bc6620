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
    Untick,
    Toggle,
    Mark,
    Expand,
    Collapse,
    Upload,
    Drag,
    /// Drag, unless a control is named so.
    Move,
    /// Point at something, so that what follows can call it "it".
    Find,
    Scroll,
    Wait,
    Back,
    Forward,
    Reload,
    Accept,
    Dismiss,
    Close,
    Assign,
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
    /// Stands before the noun for an act: "do a search".
    Does,
    /// Stands before a gerund: "try deleting".
    Tries,
    /// Before a gerund, opens what is not done.
    Without,
    Browser,
    /// May open a sentence, and means nothing there.
    Opener,
    /// Part of a verb that may stand at the end of its clause.
    Particle,
    Not,
    /// Denies what follows, after something that holds.
    Instead,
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
    By,
    /// From here to `Except`: what leads a scope.
    In,
    Of,
    From,
    Having,
    Whose,
    Next,
    Above,
    Below,
    LeftOf,
    RightOf,
    Except,
    Directly,
    /// Joins a thing to its scope, and says nothing itself.
    Located,
    /// Leads a name.
    Naming,
    /// Leads part of a name.
    Containing,
    /// Leads what a click or a control is for.
    Purpose,
    /// Opens a comment on why a step is done.
    Comment,
    Condition,
    /// A condition that holds if the act can be done at all: "if asked".
    Possible,
    All,
    Both,
    Only,
    Still,
    /// Points at a table or a list of values.
    Following,
    /// With `Password`: what a log-in takes.
    User,
    Password,
    /// From here to `Home`: words for a `Kind`.
    Button,
    Link,
    Field,
    Editor,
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
    Text,
    Message,
    Toast,
    Error,
    Success,
    Badge,
    Row,
    Column,
    Table,
    List,
    Section,
    Form,
    Dialog,
    Header,
    Footer,
    Sidebar,
    Menu,
    Frame,
    Page,
    Home,
    BrowserTab,
    Newest,
    Earlier,
    /// From here to `Struck`: hints of place and looks.
    Top,
    Bottom,
    Left,
    Right,
    Up,
    Down,
    Corner,
    /// Names a picture.
    Shape,
    Small,
    Large,
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
    Grey,
    Black,
    White,
    Bold,
    Italic,
    Underlined,
    Dark,
    Light,
    Background,
    Border,
    /// The letters, where their colour is meant.
    Lettering,
    /// Stands before or after a look, and says only that it is one.
    Styled,
    Struck,
    Last,
    Key,
    File,
    /// What any form sends.
    Changes,
    New,
    /// From here to `Characters`: words that describe a value without giving it.
    MadeUp,
    Wrong,
    Malformed,
    Blank,
    Characters,
    Yes,
    No,
    Done,
    Undone,
    Within,
    Seconds,
    Minutes,
    Millis,
    /// A short time that is not measured.
    Moment,
    Roughly,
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
    Offers,
    Costs,
    Belongs,
    Copied,
    Broken,
    Starts,
    Ends,
    ChangesBy,
    Shown,
    Listed,
    Gone,
    Checked,
    Unchecked,
    Selected,
    Enabled,
    Disabled,
    Focused,
    Expanded,
    Collapsed,
    Required,
    ReadOnly,
    Editable,
    Masked,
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
    Comes,
    Ascending,
    Descending,
    Before,
    After,
    AtLeast,
    AtMost,
    MoreThan,
    FewerThan,
    Exactly,
    Times,
    Once,
    Twice,
    Url,
    Title,
    PageErrors,
    /// The whole claim that the last act had some effect.
    Reacts,
    Clipboard,
    Download,
    /// The word for a file's name.
    FileName,
    InOrder,
    /// With `Changed` and `Worked`: "can be edited", "cannot be clicked".
    Able,
    Changed,
    Worked,
    /// What a line is about that only tells how the test goes.
    Narration,
    /// Opens a line that is a remark.
    Remark,
    /// With `RangeEnd`: "from" one day "to" another.
    RangeStart,
    RangeEnd,
    /// All that a field holds.
    Everything,
    /// The unit of a rating.
    Stars,
    /// Leads the noun for the rows of a list.
    Among,
}
