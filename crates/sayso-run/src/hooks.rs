//! The project's commands: around each scenario, and as steps.

use crate::halt::Halt;
use crate::player::Player;
use crate::playing::stop_with;
use crate::{Note, NoteKind, Plan, ScenarioId, ScenarioResult, Status};
use sayso_page::Stop;

impl Plan {
    /// What a command is told of the scenario.
    pub(crate) fn variables_of(&self, id: ScenarioId) -> Vec<(&'static str, String)> {
        let (document, scenario) = self.scenario(id);
        vec![
            ("BASE_URL", self.base_url(document).map(String::from).unwrap_or_default()),
            ("SCENARIO_FILE", document.path.to_string_lossy().into()),
            ("SCENARIO_NAME", scenario.name.clone()),
            ("SCENARIO_ID", scenario.id.clone().unwrap_or_default()),
            ("SCENARIO_TAGS", scenario.tags.join(" ")),
        ]
    }

    /// The scenario's result, if it cannot start.
    pub(crate) async fn before_scenario(&self, id: ScenarioId) -> Option<ScenarioResult> {
        let hook = self.options.before_scenario.as_ref()?;
        let error = hook.run(&[], &self.variables_of(id), self.options.command_timeout).await.err()?;
        let mut result = self.unplayed(id);
        stop_with(result.steps.first_mut(), Halt::Script(error).report());
        self.conclude(&mut result);
        Some(result)
    }

    /// Data that was not cleaned up spoils later scenarios, so it turns a pass into an error.
    pub(crate) async fn after_scenario(&self, result: &mut ScenarioResult) {
        let Some(hook) = &self.options.after_scenario else { return };
        let mut variables = self.variables_of(result.id);
        variables.push(("SCENARIO_STATUS", format!("{:?}", result.status).to_lowercase()));
        match hook.run(&[], &variables, self.options.command_timeout).await {
            Ok(_) => {}
            Err(error) if result.status == Status::Passed => {
                stop_with(result.steps.last_mut(), Halt::Script(error).report());
                self.conclude(result);
            }
            Err(error) => {
                result.notes.push(Note { kind: NoteKind::Warning, message: self.mask.apply(&error.to_string()) })
            }
        }
    }
}

impl Player<'_> {
    pub async fn run_command(&mut self, name: &str, arguments: &[String], remember: Option<&str>) -> Result<(), Halt> {
        let options = &self.plan.options;
        let script = options
            .commands
            .get(name)
            .ok_or_else(|| Halt::BadInput(format!("sayso.toml has no command \"{name}\"")))?;
        let output = script.run(arguments, &self.plan.variables_of(self.id), options.command_timeout).await;
        match (output.map_err(Halt::Script)?, remember) {
            (output, Some(_)) if output.is_empty() => {
                return Err(Stop::failed(format!("{} printed nothing", script.name)).into());
            }
            (output, Some(remember)) => self.values.remember(remember, output),
            _ => {}
        }
        Ok(())
    }
}
