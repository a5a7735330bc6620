//! What a step means, as plain data, with a JSON schema and a canonical English form.
//!
//! It knows no grammar and no page. `sayso-parse` makes a [`Step`], and `sayso-resolve` carries it out.

mod act;
mod claim;
mod english;
mod goal;
mod phrase;
mod reference;
mod step;
mod walk;

pub use act::{Act, Assignment, Input, Invented, Manner, Proviso, Tab, Value};
pub use claim::{Claim, Comparison, Predicate, Subject};
pub use goal::Goal;
pub use phrase::{Form, Phrase, Span};
pub use reference::{Description, Hint, Kind, Quantity, Ref, Relation, Within};
pub use step::{Clause, Doubt, Reason, Statement, Step};
