//! Puts the engine's questions to the model.

use super::resolve::Reading;
use crate::event::NoteKind;
use crate::halt::Halt;
use crate::player::Player;
use base64::Engine;
use sayso_assist::{Assistant, Consultant, ModelMode, better_value};
use sayso_model::Prompt;
use sayso_page::{Operation, Stop};
use sayso_resolve::{Agenda, Next};
use sayso_view::{Scene, View, node_of};
use serde_json::Value;
use std::time::Instant;

/// Besides its looks at the page. One that keeps changing would keep a step asking.
const MOST_QUESTIONS: usize = 12;

impl Player<'_> {
    pub(crate) fn consultant(&self) -> Consultant {
        let (options, mask) = (&self.plan.options, self.plan.mask.clone());
        Consultant::new(options.model_mode, &options.secrets, move |text| mask.apply(text))
    }

    /// `None` if no model is set.
    pub(super) fn assistant(&self, reading: &Reading) -> Option<Assistant> {
        self.plan.options.model.as_ref().filter(|_| !self.plan.options.frozen)?;
        let earlier = self.scenario().steps.iter().take(reading.unit.index);
        let earlier: Vec<String> = earlier.map(|own| self.values.fill(own, None).text.text).collect();
        let next = reading.following.as_ref().map(|own| own.text.as_str());
        Some(Assistant::new(self.consultant(), &reading.filled.text, &reading.step, &earlier, next))
    }

    /// What comes next on this page, once the questions that its plan raises have been answered.
    pub(super) async fn next(
        &mut self,
        agenda: &Agenda,
        page: &View<'_>,
        assistant: Option<&Assistant>,
    ) -> Result<Result<Next, Stop>, Halt> {
        loop {
            let (started, scene) = (Instant::now(), Scene { page, history: &self.history });
            let mut next = agenda.next(scene);
            if let (Ok(Next::Do(decision, _)), Some(assistant)) = (&mut next, assistant) {
                self.log.by_model |= better_value(scene, assistant.consultant(), decision) == Ok(true);
            }
            self.log.step.resolving += started.elapsed();
            let consultant = assistant.map(Assistant::consultant).filter(|own| own.asked() < MOST_QUESTIONS);
            let Some((consultant, prompt)) = consultant.and_then(|own| Some((own, own.take_question()?))) else {
                return Ok(next);
            };
            consultant.learn(&prompt, self.ask(&prompt).await?);
        }
    }

    /// Lets the model look at the page, and take over what is left of the step.
    pub(super) async fn consult(
        &mut self,
        assistant: &mut Assistant,
        agenda: &mut Agenda,
        page: &View<'_>,
        done: usize,
        stop: &Stop,
    ) -> Result<Result<(), Stop>, Halt> {
        let mut prompt = assistant.question(Scene { page, history: &self.history }, &self.log.step.did[done..], stop);
        let mut reply = self.ask(&prompt).await?;
        if reply["status"] == "cannot" && self.plan.options.model_screenshots && assistant.is_about_looks() {
            prompt.picture = self.picture_with_refs(page, &prompt.question).await;
            prompt.question += "\nThe picture shows the page with its refs.";
            reply = self.ask(&prompt).await?;
        }
        Ok(assistant.take(Scene { page, history: &self.history }, reply, agenda))
    }

    /// In the mode `always`, a model can stop a step that the built-in engine is sure of, and no more.
    pub(super) async fn compare(
        &mut self,
        assistant: &Assistant,
        page: &View<'_>,
        operation: &Operation,
    ) -> Result<(), Halt> {
        if assistant.consultant().mode != ModelMode::Always || assistant.leads() || page.nodes().is_empty() {
            return Ok(());
        }
        let prompt = assistant.question(Scene { page, history: &self.history }, &[], &Stop::absent(""));
        let reply = self.ask(&prompt).await?;
        assistant
            .dissent(Scene { page, history: &self.history }, reply, operation)
            .map_or(Ok(()), |stop| Err(stop.into()))
    }

    async fn picture_with_refs(&mut self, page: &View<'_>, outline: &str) -> Option<String> {
        let nodes = outline
            .split([' ', ':', '\n'])
            .filter_map(|word| Some((word, node_of(word).filter(|own| page.nodes().contains(own))?)));
        let labels: Vec<_> = nodes.map(|(word, node)| (word.to_string(), page[node].rect)).collect();
        self.tab.session.outline_boxes(&labels).await.ok()?;
        let secrets: Vec<String> = self.plan.options.secrets.values().cloned().collect();
        let png = self.tab.session.screenshot(&secrets).await;
        self.tab.session.outline_boxes(&[]).await.ok()?;
        Some(base64::engine::general_purpose::STANDARD.encode(png.ok()?))
    }

    /// `Null` says that the question got no answer.
    async fn ask(&mut self, prompt: &Prompt) -> Result<Value, Halt> {
        let Some(model) = &self.plan.options.model else { return Ok(Value::Null) };
        // Each text has been veiled; this is for any that was missed.
        let masked = Prompt { question: self.plan.mask.apply(&prompt.question), ..prompt.clone() };
        match model.ask_counting(&masked, &mut self.log.step.model_usage).await {
            Err(error) if error.is_no_answer() => {
                self.note(NoteKind::Model, error.to_string());
                Ok(Value::Null)
            }
            reply => reply.map_err(Halt::Model),
        }
    }

    /// Says what the model's step came to, in words that need no model if there are such.
    pub(super) fn note_rewording(&mut self, done: usize) {
        let (did, usage) = (&self.log.step.did[done..], self.log.step.model_usage);
        let is_read = did.iter().all(|own| sayso_parse::parse(&sayso_parse::StepText::of(own)).doubt.is_none());
        let (words, tokens) = (did.join(", then "), usage.prompt_tokens + usage.reply_tokens);
        let advice = if is_read { "with no model, write" } else { "for review" };
        self.note(
            NoteKind::Model,
            format!(
                "{} to the model, {tokens} tokens; {advice}: {words}",
                if usage.calls == 1 { "1 call".into() } else { format!("{} calls", usage.calls) }
            ),
        );
        self.log.step.rewording = is_read.then(|| self.plan.mask.apply(&words));
    }
}
