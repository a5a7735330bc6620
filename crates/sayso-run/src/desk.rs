//! A live page on which steps are tried one at a time.

use crate::halt::Halt;
use crate::merge::merge;
use crate::player::Player;
use crate::rehearsal::Setback;
use crate::script::{Endless, Resolved, units};
use crate::step::Pointed;
use crate::{Plan, Problem, ScenarioId, Status, StepResult};
use sayso_browser::Browser;
use sayso_lock::{Lock, Part, Source};
use sayso_page::{Handle, Role};
use sayso_resolve::{Purpose, Survey};
use sayso_scenario::{Document, ReadError, Scenario, Step};
use sayso_view::{Node, Outline, Scene, View, node_of};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// Longer than this, a clickable box is a part of the page and no control.
const LONGEST_OFFER: usize = 80;

pub struct Desk<'p> {
    pub(crate) player: Player<'p>,
    /// Each element that has had a ref, by its number. A ref never comes to mean another element.
    refs: RefCell<Vec<Handle>>,
}

/// A step that has passed, with what it came to.
#[derive(Clone)]
pub struct Kept {
    pub step: Step,
    pub(crate) resolved: Vec<Resolved>,
}

/// One step, which may start with a keyword and end in a table or a doc string. `None` if the text has not just one.
pub fn read_step(text: &str) -> Result<Option<Step>, ReadError> {
    let first = text.split_whitespace().next().unwrap_or_default().to_lowercase();
    let keyword = if ["given", "when", "then", "and", "but", "*"].contains(&first.as_str()) { "" } else { "* " };
    let document = sayso_scenario::parse("step", &format!("Feature: Step\nScenario: Step\n{keyword}{}", text.trim()))?;
    let mut steps = document.scenarios.into_iter().flat_map(|own| own.steps);
    Ok(steps.next().filter(|_| steps.next().is_none() && document.skipped_lines.is_empty()))
}

impl Plan {
    /// The scenario gives the base URL, and is not played.
    pub async fn desk(&self, id: ScenarioId, browser: &dyn Browser, records: bool) -> Result<Desk<'_>, Setback> {
        let options = sayso_browser::ContextOptions { records, ..self.options.context(self.options.base_url.as_ref()) };
        let session = browser.open(&options).await.map_err(|error| self.setback(error.into()))?;
        Ok(Desk { player: Player::new(self, id, session), refs: RefCell::default() })
    }

    /// The lock for a file whose one scenario has these steps. `secrets` are those that the plan does not know.
    pub fn lock_for(&self, document: &Document, kept: &[Kept], secrets: &BTreeMap<String, String>) -> Lock {
        let units = document.scenarios.first().map(|own| self.units(own)).unwrap_or_default();
        let mut steps: Vec<Resolved> = kept.iter().flat_map(|own| own.resolved.clone()).collect();
        let hide = |part: Part, (name, value): (&String, &String)| match part {
            Part::Literal(text) => text
                .split(value.as_str())
                .flat_map(|own| [Part::From(Source::Secret, name.clone()), Part::Literal(own.into())])
                .skip(1)
                .collect(),
            other => vec![other],
        };
        let named = |text: &str| {
            secrets.iter().fold(sayso_lock::parse(text), |parts, secret| {
                parts.into_iter().flat_map(|own| hide(own, secret)).collect()
            })
        };
        for (resolved, unit) in steps.iter_mut().zip(units) {
            resolved.step.key = unit.key;
            resolved
                .step
                .operations
                .iter_mut()
                .for_each(|own| own.visit_texts(&mut |text| *text = sayso_lock::render(&named(text))));
        }
        let mut lock = Lock::default();
        merge(&mut lock, self, document, vec![(0, steps)]);
        lock
    }
}

impl Desk<'_> {
    /// `refs` are an agent's, from an outline or from the candidates of a step.
    pub async fn try_step(&mut self, step: &Step, refs: &[String]) -> (StepResult, Option<Kept>) {
        let element = |own: &String| self.refs.borrow().get(node_of(own)?.checked_sub(1)?).copied();
        match refs.iter().map(|own| element(own).ok_or(own)).collect::<Result<Vec<_>, _>>() {
            Ok(elements) => {
                self.try_pointed(step, (!refs.is_empty()).then_some(Pointed { elements, is_agents: true })).await
            }
            Err(unknown) => (self.concluded(refused(step, format!("no element has had the ref {unknown}"))), None),
        }
    }

    pub(crate) async fn try_pointed(&mut self, step: &Step, pointed: Option<Pointed>) -> (StepResult, Option<Kept>) {
        let mut resolved = Vec::new();
        self.player.pointed = pointed;
        let result =
            match units(&Scenario { steps: vec![step.clone()], ..Scenario::default() }, &self.player.plan.options) {
                Ok(units) => self.player.play_units(step, 0, &units, &mut resolved).await,
                Err(Endless(_)) => refused(step, Endless::MESSAGE.into()),
            };
        let kept = (result.status == Status::Passed).then(|| Kept { step: step.clone(), resolved });
        (self.concluded(result), kept)
    }

    fn concluded(&self, step: StepResult) -> StepResult {
        let mut result = self.player.plan.unplayed(self.player.id);
        result.steps = vec![step];
        self.player.plan.conclude(&mut result);
        result.steps.remove(0)
    }

    async fn describe<T>(&mut self, about: &str, room: usize, write: impl FnOnce(&Outline) -> T) -> Result<T, Setback> {
        let plan = self.player.plan;
        let (snapshot, selections) = self.player.look(&[]).await.map_err(|halt: Halt| plan.setback(halt))?;
        let page = View::new(&snapshot, &plan.vocabulary, &selections);
        let ref_of = |node: Node| {
            let mut refs = self.refs.borrow_mut();
            let at = refs.iter().rposition(|own| *own == page[node].handle).unwrap_or_else(|| {
                refs.push(page[node].handle);
                refs.len() - 1
            });
            sayso_view::ref_of(at + 1)
        };
        let (scene, veil) = (Scene { page: &page, history: &self.player.history }, |text: &str| plan.mask.apply(text));
        Ok(write(&Outline { scene, about, room, shows_values: true, veil: &veil, ref_of: &ref_of }))
    }

    /// In at most `room` bytes. Lines that share words with `about` are the last to be left out.
    pub async fn outline(&mut self, about: &str, room: usize) -> Result<String, Setback> {
        self.describe(about, room, |outline| outline.write()).await
    }

    /// A line with its ref for each of a problem's candidates.
    pub async fn candidates(&mut self, problem: &Problem) -> Result<Vec<String>, Setback> {
        self.describe("", 0, |own| {
            problem.candidates.iter().filter_map(|handle| Some(own.line_of(own.scene.page.node(*handle)?))).collect()
        })
        .await
    }

    /// The page's address, and a step for each control whose name holds `words`, up to `most`.
    pub async fn offers(&mut self, words: &str, most: usize) -> Result<(String, Vec<String>), Setback> {
        let offers = |outline: &Outline| {
            let (page, survey) = (outline.scene.page, Survey::new(outline.scene.page));
            let is_wrapper = |node: Node| {
                page.text_of(node).len() > LONGEST_OFFER || page.subtree(node).skip(1).any(|own| page.is_control(own))
            };
            let offer = |node: Node| {
                let (purpose, verb) = match page[node].role {
                    Role::File => (Purpose::Upload, "upload \"…\" to"),
                    role if role.is_tickable() => (Purpose::Tick, "tick"),
                    Role::Combobox | Role::Listbox => (Purpose::Choose, "select \"…\" from"),
                    role if role.is_input() => (Purpose::Fill, "type \"…\" into"),
                    role if role.is_pressable() || page[node].clickable && !is_wrapper(node) => {
                        (Purpose::Click, "click")
                    }
                    _ => return None,
                };
                let fits = survey.is_usable(node) && survey.name(node).to_lowercase().contains(&words.to_lowercase());
                Some(format!("{verb} {}", fits.then(|| survey.words_for(node, purpose))??))
            };
            let answers = page
                .snapshot
                .dialog
                .iter()
                .flat_map(|_| ["accept the dialog".to_string(), "dismiss the dialog".into()]);
            let offers = answers.chain(page.nodes().filter_map(offer)).take(most);
            ((outline.veil)(&page.snapshot.url), offers.map(|offer| (outline.veil)(&offer)).collect())
        };
        self.describe("", 0, offers).await
    }

    pub async fn close(mut self) {
        self.player.tab.session.close().await;
    }
}

fn refused(step: &Step, message: String) -> StepResult {
    let problem = Some(Problem { message, bad_input: true, ..Problem::default() });
    StepResult { status: Status::Error, problem, ..StepResult::skipped(step.line, step.template.clone()) }
}
