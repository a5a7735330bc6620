use crate::task::Task;
use sayso_page::{Check, Operation, Test};
use sayso_step::Claim;

/// The claim's check, denied and lasting as the claim is.
pub fn check(claim: &Claim, test: Test, is_sure: bool) -> Vec<Task> {
    let check = Check { test, negated: claim.negated, still: claim.still };
    vec![Task::from(Operation::Check(check)).with(|own| own.is_sure = is_sure)]
}

/// The same claim, without its "not", or with one.
pub fn opposite(claim: &Claim) -> Claim {
    Claim { negated: !claim.negated, ..claim.clone() }
}
