//! A live page on which steps are tried one at a time.

use crate::halt::Halt;
use crate::player::Player;
use crate::rehearsal::Setback;
use crate::script::{Endless, units};
use crate::{Plan, Problem, ScenarioId, Status, StepResult};
use sayso_browser::Browser;
use sayso_page::Role;
use sayso_resolve::Purpose;
use sayso_resolve::Survey;
use sayso_scenario::{Scenario, Step};
use sayso_view::View;

pub struct Desk<'p>(Player<'p>);

impl Plan {
    /// The scenario gives the base URL, and is not played.
    pub async fn desk(&self, id: ScenarioId, browser: &dyn Browser) -> Result<Desk<'_>, Setback> {
        let session = self.open(browser).await.map_err(|error| self.setback(error.into()))?;
        Ok(Desk(Player::new(self, id, session)))
    }
}

impl Desk<'_> {
    pub async fn try_step(&mut self, step: &Step) -> StepResult {
        let (plan, mut result) = (self.0.plan, self.0.plan.unplayed(self.0.id));
        let mut outcome = StepResult::skipped(step.line, step.template.clone());
        match units(&Scenario { steps: vec![step.clone()], ..Scenario::default() }, &plan.options) {
            Ok(units) => outcome = self.0.play_units(step, 0, &units, &mut Vec::new()).await,
            Err(Endless(_)) => {
                (outcome.status, outcome.problem) =
                    (Status::Error, Some(Problem { message: Endless::MESSAGE.into(), ..Problem::default() }))
            }
        }
        result.steps = vec![outcome];
        plan.conclude(&mut result);
        result.steps.remove(0)
    }

    /// The page's address, and a step for each control whose name holds `words`, up to `most`.
    pub async fn offers(&mut self, words: &str, most: usize) -> Result<(String, Vec<String>), Setback> {
        let plan = self.0.plan;
        let (snapshot, selections) = self.0.look(&[]).await.map_err(|halt: Halt| plan.setback(halt))?;
        let page = View::new(&snapshot, &plan.vocabulary, &selections);
        let survey = Survey::new(&page);
        let offer = |node: usize| {
            let (purpose, verb) = match snapshot.elements[node].role {
                Role::File => (Purpose::Upload, "upload \"…\" to"),
                role if role.is_tickable() => (Purpose::Tick, "tick"),
                Role::Combobox | Role::Listbox => (Purpose::Choose, "select \"…\" from"),
                role if role.is_input() => (Purpose::Fill, "type \"…\" into"),
                role if role.is_pressable() || snapshot.elements[node].clickable => (Purpose::Click, "click"),
                _ => return None,
            };
            let fits = survey.is_usable(node) && survey.name(node).to_lowercase().contains(&words.to_lowercase());
            Some(format!("{verb} {}", fits.then(|| survey.words_for(node, purpose))??))
        };
        let answers =
            snapshot.dialog.iter().flat_map(|_| ["accept the dialog".to_string(), "dismiss the dialog".into()]);
        let offers = answers.chain((0..snapshot.elements.len()).filter_map(offer)).take(most);
        Ok((plan.mask.apply(&snapshot.url), offers.map(|offer| plan.mask.apply(&offer)).collect()))
    }
}
