//! A model's part in one step: the whole question in one call, and more calls only for a goal.

use crate::acts::has_committed;
use crate::answer::{Answer, Question, Status};
use crate::consultant::Consultant;
use crate::moves::Moves;
use crate::words::{StepWords, with_values_quoted};
use sayso_model::{Prompt, Role};
use sayso_page::{Cause, Operation, Stop};
use sayso_parse::StepText;
use sayso_resolve::{Agenda, Context};
use sayso_scenario::Intent;
use sayso_step::{Claim, Clause, Goal, Predicate, Quantity, Reason, Step};
use sayso_view::{Outline, Scene, node_of};
use serde_json::Value;
use std::sync::{Arc, Mutex};

/// How often a model may look at the page for one step.
const MOST_LOOKS: usize = 12;
const MOST_MOVES: usize = 25;
/// In bytes: about 1,100 tokens.
const OUTLINE_ROOM: usize = 4400;
const EARLIER_STEPS: usize = 4;

pub struct Assistant {
    consultant: Consultant,
    text: StepText,
    is_native: bool,
    /// The steps before it, and the one after.
    context: String,
    /// What was left of the step when the model took over.
    left: Option<StepWords>,
    /// The values, names and places that its moves have used.
    used: Arc<Mutex<String>>,
    looks: usize,
}

impl Assistant {
    pub fn new(consultant: Consultant, text: &StepText, step: &Step, earlier: &[String], next: Option<&str>) -> Self {
        let is_native = step.doubt.as_ref().is_none_or(|own| own.reason != Reason::ForeignLanguage);
        let line = |lead: &str, step: &str| format!("{lead}: {}\n", with_values_quoted(&consultant.veil(step)));
        let earlier =
            earlier[earlier.len().saturating_sub(EARLIER_STEPS)..].iter().map(|own| line("Earlier step", own));
        let context = earlier.chain(next.map(|own| line("Later step, not yours", own))).collect();
        Self { consultant, text: text.clone(), is_native, context, left: None, used: Arc::default(), looks: 0 }
    }

    pub fn consultant(&self) -> &Consultant {
        &self.consultant
    }

    /// The model has taken the step over.
    pub fn leads(&self) -> bool {
        self.left.is_some()
    }

    /// The step speaks of how something looks, or where it stands.
    pub fn is_about_looks(&self) -> bool {
        let signs = sayso_parse::Signs::of(&self.text.text);
        !self.is_native
            || !signs.looks.is_empty()
            || !signs.sides.is_empty()
            || signs.kinds.iter().any(|own| matches!(own, sayso_step::Kind::Icon | sayso_step::Kind::Image))
    }

    /// Whether the model may be asked as soon as the page has settled.
    pub fn may_help(&self, step: &Step, stop: &Stop) -> bool {
        let is_of_wording = step.doubt.as_ref().is_none_or(|own| own.reason.is_of_wording());
        let is_open = if self.leads() { stop.is_absent() } else { self.looks == 0 };
        !stop.failed && is_of_wording && is_open && self.looks < MOST_LOOKS
    }

    /// Whether a failure to find or work something may come of a misreading. It cannot where the step has all its names
    /// in quotes, or has changed data.
    pub fn may_reread(&self, scene: Scene, stop: &Stop) -> bool {
        let is_loose = !sayso_parse::Signs::of(&self.text.text).content.is_empty();
        let has_sent = !scene.history.this_step().is_empty() && has_committed(Context::of(scene));
        stop.failed && stop.cause != Cause::Final && self.looks == 0 && is_loose && !has_sent
    }

    /// `done` is what has been done for the step so far, and `stop` what has ended the model's last moves.
    pub fn question(&self, scene: Scene, done: &[String], stop: &Stop) -> Prompt {
        let words = StepWords::new(&self.consultant, &self.text, self.is_native).whole();
        let veil = |text: &str| self.consultant.veil(text);
        let outline = Outline {
            scene,
            about: &words,
            room: OUTLINE_ROOM,
            shows_values: false,
            veil: &veil,
            ref_of: &sayso_view::ref_of,
        }
        .write();
        let done = done.iter().map(|own| format!("Done for this step: {}\n", veil(own)));
        let setback = (self.leads() && !stop.message.is_empty()).then(|| format!("Stopped: {}\n", veil(&stop.message)));
        let kind = if self.text.intent == Intent::Outcome { " (an expected result)" } else { "" };
        let news: String = done.chain(setback).collect();
        Question(format!("{}Step{kind}: {words}\n{news}Page:\n{outline}", self.context)).prompt()
    }

    /// Puts the model's moves in the place of what is left of the step.
    pub fn take(&mut self, scene: Scene, reply: Value, agenda: &mut Agenda) -> Result<(), Stop> {
        self.looks += 1;
        let answer: Answer = serde_json::from_value(reply).map_err(|_| Stop::unread("the model gave no answer"))?;
        if answer.status == Status::Cannot
            || answer.moves.len() > MOST_MOVES
            || answer.moves.is_empty() && !self.leads()
        {
            let why = self.consultant.quote(&answer.why, 200);
            return Err(Stop {
                cause: Cause::Final,
                ..Stop::absent(format!("the model cannot settle the step: {why}"))
            });
        }
        let (step, mut text) = (agenda.step(), self.text.clone());
        let rest = step.statements.get(agenda.unfinished()..).unwrap_or_default();
        if let Some(first) = rest.first().filter(|_| agenda.unfinished() > 0) {
            text.text = text.text.trim().chars().skip(first.words.span.start).collect();
        }
        let is_check = step.doubt.is_none()
            && rest.iter().all(|own| own.clause.is_check())
            && !rest.is_empty()
            && self.text.intent != Intent::Action;
        let needs_check = is_check || self.text.intent == Intent::Outcome && step.leaves().all(|own| own.is_check());
        let read = || rest.iter().flat_map(|own| own.clause.leaves()).filter(|_| step.doubt.is_none());
        let words = self.left.get_or_insert_with(|| {
            let mut words = StepWords::new(&self.consultant, &text, self.is_native);
            let places = step.descriptions().into_iter().filter(|_| is_check && step.statements.len() == 1);
            words.signs.nth = words.signs.nth.or(places.filter_map(|own| own.nth).next());
            words
        });
        let is_arrival = |own: &Clause| {
            matches!(
                own,
                Clause::Expect(Claim { predicate: Predicate::At { .. }, negated: false, .. })
                    | Clause::Reach(Goal::GoTo { .. })
            )
        };
        let is_deed = |own: &Clause| matches!(own, Clause::Do(_) | Clause::Reach(_)) && !is_arrival(own);
        let words = words.clone();
        let moves = Moves {
            only_looks: is_check || needs_check && self.is_native,
            needs_check: needs_check
                || self.text.intent != Intent::Action && rest.iter().any(|own| own.clause.is_check()),
            needs_act: self.text.intent != Intent::Outcome && read().any(is_deed) && !read().any(Clause::is_check),
            least_acts: step
                .descriptions()
                .iter()
                .filter_map(|own| match own.quantity {
                    Some(Quantity::All { of }) if read().any(is_deed) => of,
                    _ => None,
                })
                .min()
                .unwrap_or_default(),
            is_arrival: read().count() > 0 && read().all(is_arrival),
            handles: Arc::new(scene.page.snapshot.elements.iter().map(|own| own.handle).collect()),
            is_last: answer.status == Status::Done,
            all: answer.moves.clone(),
            left: answer.moves,
            used: self.used.clone(),
            words,
        };
        agenda.replace(vec![moves.task()]);
        Ok(())
    }

    /// Why the model's answer is not the built-in engine's first operation, if it is not.
    pub fn dissent(&self, scene: Scene, reply: Value, operation: &Operation) -> Option<Stop> {
        let (page, answer) = (scene.page, serde_json::from_value::<Answer>(reply).ok()?);
        let moves =
            || answer.moves.iter().filter_map(|own| node_of(&own.target)).filter(|own| page.nodes().contains(own));
        let differs = match operation {
            _ if answer.status == Status::Cannot => true,
            Operation::Act(action) => action.target().and_then(|own| page.node(own.handle?)).is_some_and(|node| {
                answer.moves.iter().all(|own| own.verb.is_check())
                    || moves().count() > 0 && !moves().any(|own| page.same_outcome(own, node))
            }),
            Operation::Check(_) => answer.moves.iter().all(|own| !own.verb.is_check()),
            _ => false,
        };
        let message = format!("the built-in engine would {operation}, and the model reads the step otherwise");
        differs.then(|| Stop::unread(message).help("reword the step, or set model_mode to assist"))
    }
}
