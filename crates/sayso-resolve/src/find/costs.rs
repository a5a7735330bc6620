//! The one table of evidence. A candidate starts at its name's score, and loses the costs.

use sayso_page::NameSource;
use sayso_view::Fit;

pub const EXACT: i32 = 100;
/// A description with no name, as in "the checkbox next to Milk".
pub const NAMELESS: i32 = 66;
/// A control that is meant through its row: "tick Milk".
pub const THROUGH_ROW: i32 = 55;
/// No candidate below this is acted on.
pub const LEAST: i32 = 36;
/// A candidate this far behind the best is out of the running.
pub const MARGIN: i32 = 7;

/// The step's word is for a related kind: a "button" may be a link. Also a name that had to be trimmed.
pub const RELATED: i32 = 7;
/// The element affords the act, but is seldom what is meant: a click on a field.
pub const UNUSUAL: i32 = 12;
pub const PLAIN_TEXT: i32 = 40;
/// Words are placed by a noun or a scope, where another reading has them in the name.
pub const OUTSIDE_NAME: i32 = 7;

pub fn score(fit: Fit) -> i32 {
    match fit {
        Fit::Exact => EXACT,
        Fit::Stem => 91,
        Fit::Synonym => 82,
        Fit::Part => 66,
        Fit::Scattered => 58,
    }
}

pub fn weakness(source: NameSource) -> i32 {
    match source {
        NameSource::Name => 0,
        NameSource::Line | NameSource::Caption => 7,
        NameSource::Placeholder | NameSource::Title => 8,
        NameSource::Column => 12,
        NameSource::Icon => 14,
        NameSource::Shown | NameSource::TestId | NameSource::Attribute => 22,
        NameSource::Class => 30,
    }
}
