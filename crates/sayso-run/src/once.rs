//! A phrase that signs in is played once in a run. Later scenarios that open with it start from the state that it left.

use crate::files::page_path;
use crate::player::Player;
use crate::saved::{Look, Saved, Slot};
use crate::script::Resolved;
use crate::script::Unit;
use crate::{Note, NoteKind, Status, StepResult, phrase};

use sayso_lock::StepLock;
use sayso_page::Visibility;
use sayso_resolve::Survey;
use sayso_view::View;

use std::sync::Arc;
use tokio::sync::{Mutex, OwnedMutexGuard};

#[derive(Default)]
pub enum Start {
    #[default]
    Plain,
    Restored(Arc<Saved>),
    /// The saved state no longer holds, and has spoilt the context.
    Stale(Arc<Mutex<Slot>>),
    /// Other scenarios wait for the slot.
    Saves {
        slot: OwnedMutexGuard<Slot>,
        was_stale: bool,
    },
}

impl Player<'_> {
    pub async fn start_from_saved_state(&mut self) -> Start {
        let Some(key) = self.state_key() else { return Start::Plain };
        let slot = self.plan.states.0.lock().await.entry(key).or_default().clone();
        let held = slot.clone().lock_owned().await;
        let Some(saved) = held.clone() else { return Start::Saves { slot: held, was_stale: false } };
        drop(held);
        let is_restored = self.tab.session.restore_state(&saved.state, self.plan.options.timeout).await.is_ok();
        if is_restored && self.look_of_page().await.as_ref() == Some(&saved.look) {
            return Start::Restored(saved);
        }
        Start::Stale(slot)
    }

    /// A recording needs every move, so it shares nothing.
    fn state_key(&self) -> Option<String> {
        let (options, first) =
            (&self.plan.options, self.scenario().steps.first().filter(|_| self.trail.gate.is_none())?);
        let mut shared = options.phrases.iter().filter(|(pattern, _)| options.once.contains(pattern));
        shared.find_map(|own| phrase::expand(std::slice::from_ref(own), &first.template))?;
        let units = self.plan.units(self.scenario()).into_iter().filter(|unit| unit.index == 0);
        let steps: Vec<_> = units.map(|unit| (self.values.fill(&unit.step, None).text.text, unit.key)).collect();
        Some(format!("{:?} {steps:?}", self.tab.base))
    }

    async fn look_of_page(&mut self) -> Option<Look> {
        self.tab.session.settle(self.plan.options.timeout).await.ok()?;
        let (snapshot, selections) = (self.tab.session.snapshot().await.ok()?, Default::default());
        let page = View::new(&snapshot, &self.plan.vocabulary, &selections);
        Some(Look {
            path: page_path(&snapshot.url),
            status_is_error: snapshot.status.is_some_and(|status| status >= 400),
            is_signed_in: Survey::new(&page).is_signed_in(),
            asks_password: snapshot
                .elements
                .iter()
                .any(|own| own.input_type == "password" && own.visibility == Visibility::Visible),
        })
    }

    pub async fn play_first_or_later(
        &mut self,
        start: Start,
        result: &mut StepResult,
        index: usize,
        units: &[Unit],
        resolved: &mut Vec<Resolved>,
    ) {
        let note = |message: &str| Note { kind: NoteKind::SavedState, message: message.into() };
        if let Start::Restored(saved) = start {
            let is_lacking = |(unit, _): &(&Unit, &Resolved)| self.locked(unit).is_none();
            resolved.extend(units.iter().zip(&saved.steps).filter(is_lacking).map(|(_, step)| step.clone()));
            (self.tab.has_page, self.tab.is_blank, self.tab.base) = (true, false, saved.base.clone());
            self.history.earlier_errors.clone_from(&saved.errors);
            (result.status, result.replayed) = (Status::Passed, true);
            return result.notes.push(note("it starts from the state that an earlier scenario saved"));
        }
        *result = self.play_step(index, units, resolved).await;
        if let Start::Saves { mut slot, was_stale } = start {
            result.notes.extend(was_stale.then(|| note("the saved state no longer held, so the step was done again")));
            *slot = if result.status == Status::Passed { self.save(units, resolved).await } else { None };
        }
    }

    fn locked(&self, unit: &Unit) -> Option<Resolved> {
        let filled = self.fill(unit);
        let (step, row) = (self.plan.lock_of(self.id, unit, &filled)?, filled.row());
        Some(Resolved { general: step.row.is_empty(), step: StepLock { row, ..step.clone() } })
    }

    /// A value that the phrase made up or remembered would be lacking in the other scenarios, so then nothing is saved.
    async fn save(&mut self, units: &[Unit], resolved: &[Resolved]) -> Slot {
        if self.values.remembered().any(|(name, _)| name != crate::UNIQUE) {
            return None;
        }
        let step =
            |unit: &Unit| resolved.iter().find(|own| own.step.key == unit.key).cloned().or_else(|| self.locked(unit));
        let steps = units.iter().filter(|unit| unit.index == 0).map(step).collect::<Option<_>>()?;
        let look = self.look_of_page().await.filter(|look| look.is_signed_in != Some(false))?;
        Some(Arc::new(Saved {
            state: self.tab.session.save_state().await.ok()?,
            look,
            base: self.tab.base.clone(),
            steps,
            errors: self.history.errors().cloned().collect(),
        }))
    }
}
