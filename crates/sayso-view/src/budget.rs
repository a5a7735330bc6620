//! Stops a computation on a view that takes too long, or that nobody waits for any more.
//!
//! It unwinds, as rust-analyzer's cancellation does, so that no answer is ever made from half a search.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const READS_PER_CHECK: u32 = 2048;
/// A longer gap between two checks was spent waiting for the browser.
const LONGEST_GAP: Duration = Duration::from_millis(250);

static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

/// What the unwinding carries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interrupt {
    Cancelled,
    OutOfTime,
}

/// From now on, every computation on a view stops.
pub fn cancel_all() {
    IS_CANCELLED.store(true, Ordering::Relaxed);
}

pub(crate) struct Budget {
    left: Cell<Duration>,
    checked: Cell<Instant>,
    reads: Cell<u32>,
}

impl Budget {
    pub fn new(limit: Duration) -> Self {
        Self { left: Cell::new(limit), checked: Cell::new(Instant::now()), reads: Cell::new(0) }
    }

    pub fn count_read(&self) {
        self.reads.set(self.reads.get().wrapping_add(1));
        if self.reads.get().is_multiple_of(READS_PER_CHECK) {
            self.check();
        }
    }

    pub fn reads(&self) -> u32 {
        self.reads.get()
    }

    #[cold]
    fn check(&self) {
        let spent = self.checked.replace(Instant::now()).elapsed().min(LONGEST_GAP);
        self.left.set(self.left.get().saturating_sub(spent));
        if IS_CANCELLED.load(Ordering::Relaxed) {
            std::panic::resume_unwind(Box::new(Interrupt::Cancelled));
        }
        if self.left.get().is_zero() {
            std::panic::resume_unwind(Box::new(Interrupt::OutOfTime));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_computation_with_no_end_runs_out_of_time() {
        let compute = || {
            let budget = Budget::new(Duration::from_millis(5));
            (0..u64::MAX).for_each(|_| budget.count_read());
        };
        let payload = std::panic::catch_unwind(compute).err();
        assert!(payload.is_some_and(|own| own.downcast_ref() == Some(&Interrupt::OutOfTime)));
    }
}
