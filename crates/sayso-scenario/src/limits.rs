//! How large a file may be. Each limit is far above real use, and keeps a slip from eating all time or memory.

use crate::{Cause, Scenario};

pub const MOST_BYTES: u64 = 16 << 20;
/// For reports and the like, which a program wrote.
pub const MOST_BYTES_OF_DATA: u64 = 512 << 20;
pub const MOST_UNPACKED_BYTES: u64 = 128 << 20;
pub const MOST_STEPS: usize = 1000;
pub const MOST_COLUMNS: usize = 1000;
pub const MOST_OUTLINE_ROWS: usize = 10_000;
/// With Backgrounds and Outlines written out.
pub const MOST_STEPS_IN_A_FILE: usize = 200_000;
pub const LONGEST_STEP: usize = 10_000;

pub fn hold(count: usize, most: usize, what: &'static str) -> Result<(), Cause> {
    if count > most { Err(Cause::TooLarge { what, most }) } else { Ok(()) }
}

pub fn hold_bytes(bytes: u64, most: u64, what: &'static str) -> Result<(), Cause> {
    if bytes > most { Err(Cause::TooLarge { what, most: (most >> 20) as usize }) } else { Ok(()) }
}

/// The steps of a file so far.
#[derive(Debug, Default)]
pub struct Count(usize);

impl Count {
    /// To be asked before the scenarios are made.
    pub fn add(&mut self, scenarios: usize, steps: usize) -> Result<(), Cause> {
        hold(steps, MOST_STEPS, "steps in a scenario")?;
        hold(scenarios, MOST_OUTLINE_ROWS, "rows in an Outline")?;
        self.0 += scenarios * steps;
        hold(self.0, MOST_STEPS_IN_A_FILE, "steps in a file")
    }
}

/// With the line that is at fault.
pub fn check(scenario: &Scenario) -> Result<(), (usize, Cause)> {
    hold(scenario.steps.len(), MOST_STEPS, "steps in a scenario").map_err(|cause| (scenario.line, cause))?;
    scenario.steps.iter().try_for_each(|step| {
        hold(step.template.chars().count(), LONGEST_STEP, "characters in a step").map_err(|cause| (step.line, cause))
    })
}
