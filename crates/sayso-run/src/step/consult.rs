//! Puts the engine's questions to the model.

use crate::event::NoteKind;
use crate::halt::Halt;
use crate::player::Player;
use sayso_assist::{Assistant, Consultant};
use sayso_model::Prompt;
use sayso_page::Stop;
use sayso_parse::StepText;
use sayso_resolve::{Agenda, Next};
use sayso_step::Step;
use sayso_view::{Scene, View};
use serde_json::Value;
use std::time::Instant;

/// A page that keeps changing would keep a step asking.
const MOST_QUESTIONS: usize = 80;

impl Player<'_> {
    /// `None` if no model is set.
    pub(super) fn assistant(&self, text: &StepText, step: &Step, following: &str) -> Option<Assistant> {
        let (options, mask) = (&self.plan.options, self.plan.mask.clone());
        let consultant = Consultant::new(options.model_mode, &options.secrets, move |text| mask.apply(text));
        options.model.is_some().then(|| Assistant::new(&consultant, text, step, following))
    }

    /// What comes next on this page, however many questions that takes, and the assistant as it will be once that is done.
    pub(super) async fn next(
        &mut self,
        agenda: &Agenda,
        page: &View<'_>,
        assistant: Option<&Assistant>,
        may_lead: bool,
    ) -> Result<(Result<Next, Stop>, Option<Assistant>), Halt> {
        loop {
            let (started, scene, mut after) =
                (Instant::now(), Scene { page, history: &self.history }, assistant.cloned());
            let next = after.as_mut().map_or_else(|| agenda.next(scene), |own| own.next(agenda, scene, may_lead));
            self.log.step.resolving += started.elapsed();
            match assistant.map(Assistant::consultant).and_then(|own| Some((own, own.take_question()?))) {
                Some((consultant, prompt)) => self.ask(consultant, prompt).await?,
                None => return Ok((next, after)),
            }
        }
    }

    async fn ask(&mut self, consultant: &Consultant, prompt: Prompt) -> Result<(), Halt> {
        let asked = consultant.asked();
        let Some(model) = self.plan.options.model.as_ref().filter(|_| asked < MOST_QUESTIONS) else {
            return Err(Stop::unread(format!("the step is not settled after {asked} questions to the model")).into());
        };
        // The engine has veiled each text; this is for any that it has missed.
        let masked = Prompt { question: self.plan.mask.apply(&prompt.question), ..prompt.clone() };
        let reply = match model.ask(&masked).await {
            Ok(reply) => reply,
            Err(error) if error.is_no_answer() => {
                self.note(NoteKind::Model, error.to_string());
                Value::Null
            }
            Err(error) => return Err(Halt::Model(error)),
        };
        consultant.learn(&prompt, reply);
        Ok(())
    }
}
