//! Asks what comes next until a step is done, and makes its lock entries.

use crate::NoteKind;
use crate::address::{addressed_for, anchors};
use crate::perform::{Attempt, Patience};
use crate::player::{Halt, Player};
use crate::script::Unit;
use crate::values::Filled;
use sayso_ground::{Decision, MadeUp, Next, Page, Reading, Stop};
use sayso_lock::{Entry, Part, Source};
use sayso_page::{Action, Address, Operation, Target};
use std::time::{Duration, Instant};

impl Player<'_> {
    pub(super) async fn ground_command(
        &mut self,
        operation: Operation,
        filled: &Filled,
        unit: &Unit,
    ) -> Result<Entry, Halt> {
        let (snapshot, selections) = Default::default();
        let (page, decision) =
            (Page::new(&snapshot, &self.plan.vocabulary, &selections), Decision { operation, made_up: None });
        self.attempt(&page, decision.clone(), &mut Patience::new(self.timeout)).await?;
        let entry = self.entry(decision.clone(), None, &page, filled, unit);
        self.trail.push(&entry, decision.operation);
        Ok(entry)
    }

    /// `known` is given in a heal, which does not wait again, and takes no part of a name that it has not met.
    pub(super) async fn ground(
        &mut self,
        reading: &Reading,
        from_clause: usize,
        filled: &Filled,
        unit: &Unit,
        timeout: Duration,
        known: Option<&[Target]>,
    ) -> Result<Vec<Entry>, Halt> {
        let (mut agenda, mut entries, selectors) = (reading.agenda(from_clause), Vec::new(), reading.selectors());
        let mut patience = if known.is_some() { Patience::spent(timeout) } else { Patience::new(timeout) };
        let has_model = self.plan.options.model.is_some();
        // The built-in engine's stop, once a model has been let in. In another language there is none to wait for.
        let mut own_stop: Option<Stop> = None;
        let done_before = self.step.did.len();
        while !agenda.is_done() {
            let (snapshot, selections) = self.look(&selectors).await?;
            let started = Instant::now();
            let page = Page::new(&snapshot, &self.plan.vocabulary, &selections);
            self.step.grounding += started.elapsed();
            let lets_model_in = has_model && (reading.is_foreign() || own_stop.is_some());
            let stop = match self.next(&agenda, &page, lets_model_in).await? {
                Ok(Next::Done) => break,
                Ok(Next::DismissDialog) => {
                    self.dismiss_dialog(&page, &mut patience).await?;
                    continue;
                }
                Err(stop) => stop,
                Ok(Next::Do(mut decision, rest)) => {
                    let is_new = |target: &Target| {
                        known.is_some_and(|known| {
                            !known
                                .iter()
                                .any(|old| old.identity.name == target.identity.name && anchors(old) == anchors(target))
                        })
                    };
                    if let Some(target) =
                        decision.operation.targets_mut().into_iter().find(|target| target.loose && is_new(target))
                    {
                        return Err(Stop::failed("the locked target is gone")
                            .help(format!("{target} is only like it; if that is meant, quote its name in the step"))
                            .into());
                    }
                    self.address(&mut decision.operation, &page).await?;
                    self.trail.clause = rest.clause();
                    match self.attempt(&page, (*decision).clone(), &mut patience).await? {
                        Attempt::Done(read) => {
                            let read = match read {
                                Some(element) => self.address_read(element, &decision.operation, &snapshot).await,
                                None => None,
                            };
                            let (done, banner) = (decision.operation.clone(), self.banner.take());
                            let entry = Entry {
                                banner,
                                clause: rest.clause(),
                                ..self.entry(*decision, read, &page, filled, unit)
                            };
                            self.trail.push(&entry, done);
                            entries.push(entry);
                            (agenda, patience, own_stop) = (rest, Patience::new(timeout), None);
                            continue;
                        }
                        Attempt::Again => continue,
                        Attempt::Not(stop) => stop,
                    }
                }
            };
            match (self.wait_out(&page, stop, &mut patience).await, &own_stop) {
                (Err(Halt::Stop(stop)), None) if has_model && !lets_model_in && stop.is_open && !agenda.is_models() => {
                    own_stop = Some(stop)
                }
                (Err(Halt::Stop(stop)), Some(own)) if stop.message != own.message && !stop.failed => {
                    self.note(NoteKind::Model, stop.message);
                    return Err(own.clone().into());
                }
                (waited, _) => waited?,
            }
        }
        if agenda.by_model() {
            self.unit_by_model = true;
            self.note(NoteKind::Model, format!("for review: {}", self.step.did[done_before..].join(", ")));
        }
        Ok(entries)
    }

    fn entry(&self, decision: Decision, read: Option<Address>, page: &Page, filled: &Filled, unit: &Unit) -> Entry {
        let Decision { mut operation, made_up } = decision;
        let own_words = [&unit.key.step].into_iter().chain(&unit.key.with).cloned().collect::<Vec<_>>().join("\n");
        let template = |text: &str| self.values.template(text, &filled.used, &own_words);
        operation.visit_texts(&mut |text| *text = template(text));
        operation.targets_mut().into_iter().for_each(|target| (target.handle, target.loose) = (None, false));
        if let Some(MadeUp::Value(recipe)) = &made_up {
            let recipe = sayso_lock::render(&[Part::From(Source::Recipe, recipe.to_string())]);
            match &mut operation {
                Operation::Act(Action::Fill { value, .. }) => *value = recipe,
                Operation::Act(Action::Upload { files, .. }) => *files = vec![recipe],
                _ => {}
            }
        }
        let mut entry = Entry {
            page: self.plan.mask.apply(&template(&crate::files::page_path(&page.snapshot.url))),
            tab: page.snapshot.tab,
            read: read.map(|read| Address { xpath: template(&read.xpath), css: template(&read.css), ..read }),
            made_up: matches!(made_up, Some(MadeUp::Choice)),
            ..Entry::of(operation)
        };
        entry.addressed_for = addressed_for(&entry, filled);
        entry
    }
}
