//! Puts the engine's questions to the model.

use crate::NoteKind;
use crate::player::{Halt, Player};
use sayso_ground::{Agenda, Next, Page, Stop};
use sayso_model::Prompt;
use serde_json::Value;
use std::time::Instant;

/// A page that keeps changing would keep a step asking.
const MOST_QUESTIONS: usize = 80;

impl Player<'_> {
    /// What comes next on this page, however many questions that takes. `lets_model_in` hands it what would stop.
    pub async fn next(
        &mut self,
        agenda: &Agenda,
        page: &Page<'_>,
        lets_model_in: bool,
    ) -> Result<Result<Next, Stop>, Halt> {
        loop {
            let started = Instant::now();
            let next = if lets_model_in {
                agenda.next_with_model(page, &self.memory)
            } else {
                agenda.next(page, &self.memory)
            };
            self.step.grounding += started.elapsed();
            match next {
                Err(Stop { question: Some(prompt), .. }) => self.ask(*prompt).await?,
                next => return Ok(next),
            }
        }
    }

    async fn ask(&mut self, prompt: Prompt) -> Result<(), Halt> {
        let asked = self.memory.counsel.as_ref().map_or(0, |counsel| counsel.asked());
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
        self.memory.counsel.iter_mut().for_each(|counsel| counsel.learn(&prompt, reply.clone()));
        Ok(())
    }
}
