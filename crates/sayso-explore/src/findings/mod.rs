//! Faults as they are seen, merged, and proved.

mod dead;
mod fault;
mod ledger;
mod lost;
mod prover;
mod raw;

pub use dead::dead_control;
pub use fault::{Fault, FaultKind};
pub use ledger::{Finding, Findings, Proof, Sighting};
pub use lost::Saving;
pub use prover::Prover;

use crate::expedition::Expedition;
use crate::sight::Sight;

impl Expedition<'_> {
    /// Those that one look shows.
    pub(crate) fn faults_in(&self, sight: &Sight) -> Vec<Fault> {
        let mut faults = Fault::all_in(&sight.activity, sight.snapshot.is_blank(), &sight.snapshot.url);
        // A page that tells of a crash may quote any code.
        if sight.snapshot.status.is_none_or(|status| status < 500) {
            faults
                .extend(self.survey(&sight.snapshot, |own| raw::raw_value(own.page(), &self.findings.borrow().typed)));
        }
        faults
    }
}
