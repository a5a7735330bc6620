//! A project folder and a site, and runs of the one against the other.

use super::project::{Output, Project};
use super::site::Site;
use serde_json::Value;

pub const FEATURE: &str = "test.feature";
pub const LOCK: &str = "test.feature.lock";
/// For runs in which a step is to wait in vain.
pub const HURRY: &str = "--timeout=600ms";

pub struct Stage {
    pub project: Project,
    pub site: Site,
    /// Environment variables for its runs.
    pub variables: Vec<(&'static str, String)>,
}

pub struct Run {
    pub output: Output,
    pub played: Vec<Played>,
}

/// One scenario of a run.
pub struct Played {
    pub status: String,
    /// As the JSON report has them.
    pub steps: Vec<Value>,
    pub effects: Vec<String>,
}

impl Stage {
    pub fn new(page: &str, scenarios: &str) -> Self {
        let stage = Self { project: Project::with(&[]), site: Site::start(), variables: Vec::new() };
        stage.site.serve("/", page);
        stage.script(scenarios);
        stage
    }

    pub fn script(&self, scenarios: &str) {
        self.write(FEATURE, &format!("Feature: Test\n{scenarios}\n"));
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.project.path(name), text).unwrap();
    }

    pub fn lock(&self) -> String {
        std::fs::read_to_string(self.project.path(LOCK)).unwrap_or_default()
    }

    pub fn sayso(&self, flags: &str) -> Output {
        let arguments = format!("run {FEATURE} --base-url={} --json=report.json {flags}", self.site.url);
        Output::of(self.project.command(&arguments).envs(self.variables.clone()))
    }

    /// Scenarios run one at a time, which is how their effects are told apart.
    pub fn run(&self, flags: &str) -> Run {
        let output = self.sayso(&format!("--jobs=1 {flags}"));
        let mut visits = self.site.take_visits().into_iter();
        let played = |scenario: &Value| {
            let steps = scenario["steps"].as_array().unwrap().clone();
            let had_page = steps.iter().any(|step| !texts(&step["did"]).is_empty());
            let effects = if had_page { visits.next().unwrap_or_default() } else { Vec::new() };
            Played { status: scenario["status"].as_str().unwrap().into(), steps, effects }
        };
        let played = self.project.json("report.json")["scenarios"].as_array().unwrap().iter().map(played).collect();
        assert!(visits.all(|effects| effects.is_empty()), "effects that belong to no scenario:\n{}", output.text);
        Run { output, played }
    }
}

pub fn texts(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().map(|text| text.as_str().unwrap().into()).collect()
}

impl std::fmt::Display for Played {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        for step in &self.steps {
            writeln!(out, "  {:8}{}", step["status"].as_str().unwrap(), step["text"].as_str().unwrap())?;
            let notes = step["notes"].as_array().unwrap().iter().map(|note| &note["message"]);
            let said = notes.chain([&step["problem"]["message"], &step["problem"]["help"]]).filter_map(Value::as_str);
            let suggestions = texts(&step["problem"]["suggestions"]);
            for line in texts(&step["did"]).into_iter().chain(said.map(String::from)).chain(suggestions) {
                writeln!(out, "            {line}")?;
            }
        }
        write!(out, "  recorded: {:?}", self.effects)
    }
}
