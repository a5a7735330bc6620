//! Where the built-in engine is not sure, a language model proposes and this code decides.
//!
//! Nothing here waits. The runner puts the [`Assistant`]'s question and hands it the reply. A plan that needs a second
//! answer stops and leaves that question with the [`Consultant`], and the runner asks for the plan again.

mod acts;
mod answer;
mod assistant;
mod checks;
mod consultant;
mod evidence;
mod exam;
mod moves;
mod pointed;
mod value;
mod words;

pub use assistant::Assistant;
pub use consultant::{Consultant, ModelMode};
pub use exam::{ExamQuestion, exam};
pub use pointed::settle_by_refs;
pub use value::better_value;
