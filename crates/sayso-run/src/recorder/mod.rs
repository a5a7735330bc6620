//! Turns what a person does into steps. Each is resolved as it is written, so that what is kept replays.

mod gestures;
mod passwords;
mod uploads;
mod wording;

pub use passwords::with_stand_ins;

use crate::desk::{Desk, Kept, read_step};
use crate::halt::Halt;
use crate::rehearsal::Setback;
use crate::script::Resolved;
use crate::step::Pointed;
use passwords::Passwords;
use sayso_lock::{Entry, StepKey, StepLock};
use sayso_page::{Action, Gesture, Handle, Operation, Target};
use sayso_view::View;
use std::collections::{BTreeMap, HashSet};

pub struct Recorder<'p> {
    desk: Desk<'p>,
    steps: Vec<Kept>,
    passwords: Passwords,
    /// What could not be written down, since it was last asked for.
    losses: Vec<String>,
    /// What could be reached after the last step.
    known: HashSet<Handle>,
    /// The addresses that "go back" leads through.
    visited: Vec<String>,
    /// The current tab's index and the number of tabs after the last step.
    tabs: (usize, usize),
    /// The field of the last step, if that typed into it.
    typing: Option<Handle>,
    opened: Option<Opened>,
}

/// A dropdown or a calendar that a click has opened.
struct Opened {
    field: Handle,
    /// As they were before it had a new value.
    words: String,
    value: String,
    /// The index of the step that opened it.
    step: usize,
}

impl<'p> Recorder<'p> {
    /// `opening` is the step that has opened the desk's page.
    pub async fn start(desk: Desk<'p>, opening: Kept) -> Result<Self, Setback> {
        let (passwords, losses, known, visited, tabs) = Default::default();
        let mut recorder =
            Self { desk, steps: vec![opening], passwords, losses, known, visited, tabs, typing: None, opened: None };
        recorder.take_stock().await.map_err(|halt| recorder.desk.player.plan.setback(halt))?;
        Ok(recorder)
    }

    pub fn steps(&self) -> &[Kept] {
        &self.steps
    }

    pub fn passwords(&self) -> BTreeMap<String, String> {
        self.passwords.by_name()
    }

    pub fn take_losses(&mut self) -> Vec<String> {
        std::mem::take(&mut self.losses)
    }

    /// Waits for one gesture, and records it. False once the person has finished, or has closed the window.
    pub async fn follow(&mut self) -> bool {
        let gesture = match self.desk.player.tab.session.next_gesture().await {
            Ok(Gesture::Finish) | Err(_) => return false,
            Ok(gesture) => gesture,
        };
        if let Err(halt) = self.record(gesture).await.and(self.take_stock().await) {
            self.losses.push(self.desk.player.plan.setback(halt).problem.message);
        }
        true
    }

    async fn take_stock(&mut self) -> Result<(), Halt> {
        let player = &mut self.desk.player;
        player.tab.session.stand_aside(false).await?;
        let (snapshot, selections) = player.look(&[]).await?;
        let page = View::new(&snapshot, &player.plan.vocabulary, &selections);
        self.known = page.nodes().filter(|own| page.reachable(*own)).map(|own| page[own].handle).collect();
        self.tabs = (snapshot.tab, snapshot.tabs.len());
        self.visited.extend(Some(snapshot.url.clone()).filter(|own| self.visited.last() != Some(own)));
        Ok(())
    }

    /// Does the step, on these elements if it names any, and keeps it. With `is_done`, the app has had it already.
    async fn enact(&mut self, text: &str, elements: &[Handle], is_done: bool) -> Result<(), String> {
        let step = read_step(text).ok().flatten().ok_or("it cannot be written as a step")?;
        let pointed = (!elements.is_empty()).then(|| Pointed { elements: elements.into(), is_agents: false });
        self.desk.player.is_dry = is_done;
        let (result, kept) = self.desk.try_pointed(&step, pointed).await;
        self.desk.player.is_dry = false;
        self.steps.push(kept.ok_or_else(|| result.problem.map(|own| own.message).unwrap_or_default())?);
        self.typing = None;
        Ok(())
    }

    async fn enact_or_tell(&mut self, text: &str, elements: &[Handle], is_done: bool) -> bool {
        let loss = self.enact(text, elements, is_done).await.err();
        self.losses
            .extend(loss.iter().map(|why| format!("'{}' is not kept: {why}", text.lines().next().unwrap_or_default())));
        loss.is_none()
    }

    /// A step that the browser itself has had, and that names nothing on the page.
    fn keep(&mut self, text: &str, mut action: Action<Target>) {
        let player = &self.desk.player;
        if let Action::Open { url: text } | Action::Answer { text: Some(text), .. } = &mut action {
            *text = player.plan.mask.apply_to_encoded(&player.values.template(text, &[], ""));
        }
        let step = StepLock::new(StepKey::default(), vec![Entry::of(Operation::Act(action))]);
        let resolved = vec![Resolved { step, general: true }];
        self.steps.extend(read_step(text).ok().flatten().map(|step| Kept { step, resolved }));
        (self.typing, self.opened) = (None, None);
    }
}
