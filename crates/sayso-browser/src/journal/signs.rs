//! Signs that a person has done something, oldest first.

use crate::driver::TabId;
use sayso_page::Gesture;
use std::collections::VecDeque;

pub enum Sign {
    /// One of the tab's documents keeps the gesture.
    InPage(TabId),
    InBrowser(Gesture),
}

#[derive(Default)]
pub struct Signs {
    queue: VecDeque<Sign>,
    pub is_recording: bool,
    /// The recorder is doing a step, so a navigation is that step's.
    pub is_acting: bool,
}

impl Signs {
    pub fn in_page(&mut self, tab: &TabId) {
        self.queue.push_back(Sign::InPage(tab.clone()));
    }

    pub fn in_browser(&mut self, gesture: Gesture) {
        if self.is_recording && !(self.is_acting && matches!(gesture, Gesture::Travel { .. })) {
            self.queue.push_back(Sign::InBrowser(gesture));
        }
    }

    pub fn first(&self) -> Option<&Sign> {
        self.queue.front()
    }

    pub fn take(&mut self) -> Option<Sign> {
        self.queue.pop_front()
    }
}
