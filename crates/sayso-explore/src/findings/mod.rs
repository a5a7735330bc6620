//! Faults as they are seen, merged, and proved.

mod fault;
mod ledger;
mod paths;
mod prover;
mod script;

pub use crate::findings::ledger::Finding;
pub use crate::findings::ledger::Findings;
pub use crate::findings::ledger::Proof;
pub use crate::findings::ledger::Sighting;
pub use fault::{Fault, FaultKind};
pub use prover::Prover;
