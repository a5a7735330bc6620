//! Settles a step by elements that someone has pointed out, now or in an earlier run.

use super::resolve::Reading;
use crate::event::NoteKind;
use crate::files::page_path;
use crate::player::Player;
use sayso_assist::settle_by_refs;
use sayso_lock::TaughtName;
use sayso_page::{Button, Handle, Identity, Operation, Scope, Stop};
use sayso_resolve::{Agenda, Context, Query, Want};
use sayso_step::{Act, Clause, Description};
use sayso_view::{Node, Scene, View};
use std::sync::PoisonError;

pub struct Pointed {
    pub elements: Vec<Handle>,
    /// Then they are held to the step, as a model's are. A person's are the last word.
    pub is_agents: bool,
}

impl Pointed {
    /// The operation is an act on none of them.
    pub fn is_missed_by(&self, page: &View, operation: &Operation) -> bool {
        let Operation::Act(action) = operation else { return false };
        let is_it = |own: Node, other: Node| {
            page.same_outcome(own, other) || page.holds(other, own) && page.text_of(own) == page.text_of(other)
        };
        let target = action.target().and_then(|own| page.node(own.handle?));
        target.is_some_and(|own| {
            !self.elements.iter().filter_map(|other| page.node(*other)).any(|other| is_it(own, other))
        })
    }
}

/// The readings of the one thing that an act names.
fn named_by(clause: &Clause) -> Vec<&Description> {
    let leaves = clause.leaves();
    let Some(act) = leaves.iter().find(|own| matches!(own, Clause::Do(_))) else { return Vec::new() };
    match (&act.refs()[..], act.inputs()) {
        ([only], []) => only.0.iter().collect(),
        ([], [only]) => only.0.iter().take(1).flat_map(|own| &own.field.0).collect(),
        _ => Vec::new(),
    }
}

/// Without its row or section, which another step may name otherwise.
fn words_of(own: &Description) -> String {
    Description { within: Vec::new(), ..own.clone() }.to_string().to_lowercase()
}

/// The one element with that identity in the place that the description names.
fn bearer(scene: Scene, own: &Description, identity: &Identity) -> Option<Node> {
    let (page, cx) = (scene.page, Context::of(scene));
    if identity.scope.iter().any(|own| matches!(own, Scope::Among { .. })) {
        return page.locate(identity).ok().filter(|_| own.within.is_empty());
    }
    let is_in_place = |node: &Node| {
        let placed = Description { within: own.within.clone(), ..Description::at(page[*node].handle) };
        !page[*node].covered && cx.find(Query::new(&placed.into(), Want::Point)).is_ok()
    };
    let mut bearers = page.bearers(identity).into_iter().filter(is_in_place);
    bearers.next().filter(|_| bearers.next().is_none())
}

impl Player<'_> {
    /// `stuck` has the clause that they are for as its next.
    pub(super) fn settle_by(
        &mut self,
        reading: &Reading,
        stuck: &Agenda,
        page: &View,
        pointed: &Pointed,
    ) -> Result<Agenda, Stop> {
        let (clause, is_begun) = stuck
            .first_clause()
            .ok_or_else(|| Stop::unread("the step is not read, so only other words can settle it"))?;
        let control = |own: Handle| {
            page.upward(page.node(own)?).take(5).find(|own| page.is_control(*own)).map(|own| page[own].handle)
        };
        let is_read = clause.is_check() || matches!(clause, Clause::Remember { .. });
        let elements: Vec<Handle> =
            pointed.elements.iter().map(|own| control(*own).filter(|_| !is_read).unwrap_or(*own)).collect();
        let is_field = elements.iter().all(|own| page.element(*own).is_some_and(|own| own.role.is_input()));
        let leaves = clause.leaves();
        let clause = match leaves.first() {
            _ if !is_begun => clause.clone(),
            Some(Clause::Do(Act::Fill { .. })) if is_field => clause.clone(),
            // Its list is open.
            Some(own @ Clause::Do(Act::Fill { .. } | Act::Choose { .. })) if own.inputs().len() < 2 => {
                Clause::Do(Act::Click { target: Description::default().into(), button: Button::Left, times: 1 })
            }
            _ => return Err(Stop::unread("part of the step has been done, so only words for the rest can settle it")),
        };
        let (scene, consultant) = (Scene { page, history: &self.history }, self.consultant());
        let statement = stuck.step().statements.get(stuck.unfinished()).filter(|_| stuck.step().statements.len() > 1);
        let own_words = statement.map(|own| sayso_parse::StepText::of(&own.words.text));
        let held_to = pointed.is_agents.then(|| (own_words.as_ref().unwrap_or(&reading.filled.text), &consultant));
        let mut agenda = stuck.clone();
        agenda.replace_first(settle_by_refs(scene, &clause, &elements, held_to)?);
        agenda.next(scene)?;
        self.log.is_pointed = true;
        Ok(agenda)
    }

    /// Settles an act by a name that was taught for this page.
    pub(super) fn recall(&mut self, reading: &Reading, agenda: &Agenda, page: &View) -> Option<Agenda> {
        let path = page_path(&page.snapshot.url);
        let mut names = self.plan.names.lock().unwrap_or_else(PoisonError::into_inner).clone();
        names.retain(|own| own.page == path);
        let scene = Scene { page, history: &self.history };
        let stuck = (!names.is_empty()).then(|| agenda.stuck(scene))?;
        let (clause, _) = stuck.first_clause().filter(|(_, is_begun)| !is_begun)?;
        let (name, node) = named_by(clause).into_iter().find_map(|own| {
            let name = names.iter().find(|name| name.words == words_of(own))?;
            Some((name, bearer(scene, own, &name.means)?))
        })?;
        let agenda = self
            .settle_by(reading, &stuck, page, &Pointed { elements: vec![page[node].handle], is_agents: false })
            .ok()?;
        self.note(NoteKind::Pointed, format!("{} was taught to mean {}", name.words, name.means));
        Some(agenda)
    }

    /// Keeps the widest meaning that comes to this very element.
    pub(super) fn teach(&mut self, stuck: &Agenda, page: &View, element: Handle) {
        let (plan, scene) = (self.plan, Scene { page, history: &self.history });
        let node =
            page.node(element).map(|node| page.upward(node).take(5).find(|own| page.is_control(*own)).unwrap_or(node));
        let clause = stuck.first_clause().filter(|(_, is_begun)| !is_begun);
        let (Some(path), Some(node), Some((clause, _))) = (&plan.options.names, node, clause) else { return };
        let (mut readings, exact) = (named_by(clause), page.target(node).identity);
        readings.retain(|own| own.name.is_some() || own.noun.is_some() || !own.hints.is_empty());
        readings.sort_by_key(|own| std::cmp::Reverse(own.within.len()));
        let found = [Identity { scope: Vec::new(), ..exact.clone() }, exact].into_iter().find_map(|means| {
            let own = readings.iter().find(|own| bearer(scene, own, &means) == Some(node))?;
            Some(TaughtName { page: page_path(&page.snapshot.url), words: words_of(own), means })
        });
        let has_no_secret =
            |own: &TaughtName| Some(format!("{own:?}")).is_some_and(|text| plan.mask.apply(&text) == text);
        let Some(name) = found.filter(has_no_secret) else { return };
        match sayso_lock::teach(path, &name) {
            Ok(()) => self.note(NoteKind::Pointed, format!("{} is kept as a name in {}", name.words, path.display())),
            Err(error) => self.note(NoteKind::Warning, error.to_string()),
        }
        plan.names.lock().unwrap_or_else(PoisonError::into_inner).insert(0, name);
    }
}
