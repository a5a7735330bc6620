//! The frames whose next document is on its way.

use crate::journal::limits::NAVIGATION_START;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// A frame is often an advertisement, and never worth the whole timeout.
const LOAD: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Frames {
    /// A frame in a process of its own asks to navigate well before the browser says that it is loading.
    requested: HashMap<String, Instant>,
    loading: HashMap<String, Instant>,
}

impl Frames {
    pub fn request(&mut self, frame: &str) {
        self.requested.insert(frame.to_owned(), Instant::now());
    }

    /// What the frame asked for has happened, or never will.
    pub fn settle_request(&mut self, frame: &str) {
        self.requested.remove(frame);
    }

    pub fn start_loading(&mut self, frame: &str) {
        self.settle_request(frame);
        self.loading.insert(frame.to_owned(), Instant::now());
    }

    /// A request stands, since a document that redirects stops loading just before the next one starts.
    pub(super) fn stop_loading(&mut self, frame: &str) {
        self.loading.remove(frame);
    }

    /// Whether any frame that set off after `began` is still worth waiting for.
    pub(super) fn pending(&self, began: Option<Instant>) -> bool {
        let any_within = |frames: &HashMap<String, Instant>, limit| {
            frames.values().any(|since| Some(*since) >= began && since.elapsed() < limit)
        };
        any_within(&self.requested, NAVIGATION_START) || any_within(&self.loading, LOAD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_outlives_the_end_of_the_load_before_it() {
        let mut frames = Frames::default();
        frames.start_loading("pay");
        frames.request("pay");
        frames.stop_loading("pay");
        assert!(frames.requested.contains_key("pay"));
        frames.start_loading("pay");
        frames.stop_loading("pay");
        assert!(!frames.pending(None));
    }
}
