//! Puts an unclear step to the tester.

use super::pointing::Pointed;
use super::resolve::Reading;
use crate::event::NoteKind;
use crate::halt::Halt;
use crate::player::Player;
use crate::{Answer, Problem, Question, Tester};
use sayso_page::{Gesture, Handle, Stop};
use sayso_parse::parse;
use sayso_resolve::Agenda;
use sayso_step::{Act, Clause};
use sayso_view::text::contains;
use sayso_view::{Outline, Scene, View, node_of, ref_of};

/// In bytes.
const OUTLINE_ROOM: usize = 12_000;

impl Player<'_> {
    /// What is left to do once the tester has answered, or `None` if they will not.
    pub(super) async fn ask_tester(
        &mut self,
        reading: &Reading<'_>,
        agenda: &Agenda,
        page: &View<'_>,
        stop: &Stop,
    ) -> Result<Option<Agenda>, Halt> {
        let plan = self.plan;
        let Some(tester) = plan.options.tester.as_deref() else { return Ok(None) };
        let stuck = agenda.stuck(Scene { page, history: &self.history });
        let candidates: Vec<usize> = stop.candidates.iter().filter_map(|own| page.node(*own)).collect();
        let (veil, history) = (|text: &str| plan.mask.apply(text), self.history.clone());
        let (scene, about) = (Scene { page, history: &history }, reading.filled.shown());
        let outline =
            Outline { scene, about: &about, room: OUTLINE_ROOM, shows_values: true, veil: &veil, ref_of: &ref_of };
        let boxes: Vec<_> =
            (1..).zip(&candidates).map(|(number, node): (u8, _)| (number.to_string(), page[*node].rect)).collect();
        self.tab.session.outline_boxes(&boxes).await?;
        self.tab.session.set_pointing(true).await?;
        tester.ask(&Question {
            place: format!("{}:{}", self.document().path.display(), reading.unit.step.line),
            step: veil(&about),
            problem: Problem::from(stop.clone()).masked(&plan.mask),
            candidates: candidates.iter().map(|node| outline.line_of(*node)).collect(),
            takes_element: stuck.first_clause().is_some(),
            is_check: stuck.first_clause().is_some_and(|(own, _)| own.is_check()),
        });
        let is_drag = |own: &&Clause| matches!(own, Clause::Do(Act::Drag { .. }));
        let needed = 1 + usize::from(stuck.first_clause().is_some_and(|(own, _)| own.leaves().iter().any(is_drag)));
        let element = |word: &String| {
            let by_number =
                word.parse::<usize>().ok().and_then(|number| candidates.get(number.checked_sub(1)?).copied());
            Some(page.snapshot.elements.get(by_number.or_else(|| node_of(word))?)?.handle)
        };
        let settled = loop {
            let tried = match self.hear(tester, page, needed).await? {
                Err(Answer::None) => break None,
                Err(Answer::Outline) => {
                    tester.tell(&outline.write());
                    continue;
                }
                Err(Answer::Rewording(text)) => self.reworded(reading, &text),
                Err(Answer::Elements(words)) => match words.iter().map(element).collect() {
                    Some(elements) => self.settle_as_told(reading, &stuck, page, stop, elements),
                    None => Err(Stop::unread("there is no such number or ref")),
                },
                Ok(elements) => self.settle_as_told(reading, &stuck, page, stop, elements),
            };
            match tried {
                Ok(agenda) => break Some(agenda),
                Err(refusal) => tester.tell(&veil(&refusal.message)),
            }
        };
        self.tab.session.set_pointing(false).await?;
        self.tab.session.outline_boxes(&[]).await?;
        Ok(settled)
    }

    /// The elements that the tester clicks, or else what they answer.
    async fn hear(
        &mut self,
        tester: &dyn Tester,
        page: &View<'_>,
        needed: usize,
    ) -> Result<Result<Vec<Handle>, Answer>, Halt> {
        let mut elements = Vec::new();
        while elements.len() < needed {
            tokio::select! {
                answer = tester.answer() => return Ok(Err(answer)),
                gesture = self.tab.session.next_gesture() => if let Gesture::Point { on } = gesture? {
                    elements.extend(on.iter().find(|own| page.node(**own).is_some()));
                },
            }
        }
        Ok(Ok(elements))
    }

    fn settle_as_told(
        &mut self,
        reading: &Reading,
        stuck: &Agenda,
        page: &View,
        stop: &Stop,
        elements: Vec<Handle>,
    ) -> Result<Agenda, Stop> {
        let pointed = Pointed { elements, is_agents: false };
        let agenda = self.settle_by(reading, stuck, page, &pointed)?;
        self.note(NoteKind::Pointed, "the tester has shown what the step means".into());
        if let ([element], true) = (&pointed.elements[..], stop.is_absent()) {
            self.teach(stuck, page, *element);
        }
        Ok(agenda)
    }

    /// Other words may name a check's subject otherwise, but must expect the same.
    fn reworded(&mut self, reading: &Reading, text: &str) -> Result<Agenda, Stop> {
        let written = sayso_scenario::Step { template: text.into(), ..reading.unit.step.clone() };
        let filled = self.values.fill(&written, self.document().language.as_ref());
        let (step, old) = (parse(&filled.text), reading.filled.shown());
        if let Some(doubt) = step.doubt.as_ref().filter(|_| step.statements.is_empty()) {
            return Err(Stop::unread(doubt.reason.explain(&doubt.words.text).0));
        }
        let is_check = reading.step.has_check()
            || reading.unit.step.intent == sayso_scenario::Intent::Outcome && reading.step.doubt.is_some();
        let quotations = sayso_scenario::quotations(&old).into_iter().map(|own| sayso_scenario::inside(&old[own]));
        let numbers = old
            .split(' ')
            .filter(|own| own.contains(char::is_numeric))
            .map(|own| own.trim_matches(|c: char| !c.is_alphanumeric()));
        let dropped = quotations.chain(numbers).find(|own| is_check && !contains(&filled.shown(), own));
        let objection = match dropped {
            _ if !filled.undefined.is_empty() => Some("that names a value which is not defined".into()),
            _ if step.is_idle() || is_check && !step.has_check() => {
                Some("that would check or do less than the step says".into())
            }
            dropped => {
                dropped.map(|own| format!("that leaves out \"{own}\"; to expect something else, edit the scenario"))
            }
        };
        objection.map_or(Ok(()), |why| Err(Stop::unread(why)))?;
        self.log.is_pointed = true;
        self.note(NoteKind::Pointed, format!("the tester has said what the step means: {text}"));
        Ok(Agenda::new(&step, reading.following.as_ref().map(parse).as_ref(), 0))
    }
}
