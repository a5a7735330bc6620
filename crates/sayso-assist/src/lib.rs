//! Where the built-in engine stops, a language model proposes and this code decides.
//!
//! Nothing here waits. A question that has no reply yet stops the plan, and is left with the [`Consultant`]; the runner
//! puts the reply there, and asks for the plan again.

mod assistant;
mod check;
mod choice;
mod consultant;
mod exam;
mod goal;
mod guard;
mod opinion;
mod outline;
mod parts;
mod phrases;
mod pick;
mod reading;
mod value;
mod words;

pub use assistant::Assistant;
pub use consultant::{Consultant, ModelMode};
pub use exam::{ExamQuestion, exam};
