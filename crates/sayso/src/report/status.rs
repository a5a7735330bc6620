//! A status's word in its colour.

use crate::console::{Console, DIM, GREEN, RED, YELLOW, paint};
use anstyle::Style;

pub(crate) fn style(word: &str) -> Style {
    match word {
        "passed" => GREEN,
        "unclear" | "flaky" => YELLOW,
        "skipped" => DIM,
        _ => RED,
    }
}

/// A status at the start of its scenario's line.
pub fn painted(word: &str) -> String {
    paint(style(word), format!("{:<7}", Console::default().safe(word)))
}
