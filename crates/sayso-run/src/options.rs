use crate::{Script, Tester};
use sayso_assist::ModelMode;
use sayso_browser::{ContextOptions, Network};
use sayso_model::Model;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use url::Url;

/// How to run. It has no `Debug`, because it holds secrets.
#[derive(Clone)]
pub struct Options {
    pub base_url: Option<Url>,
    /// Replay only: resolve nothing, heal nothing, write no lock.
    pub frozen: bool,
    /// Page errors fail the step that caused them.
    pub strict: bool,
    pub jobs: usize,
    /// No scenario starts once one has not passed.
    pub fail_fast: bool,
    /// How often a scenario that does not pass is played again.
    pub retries: usize,
    /// Width and height.
    pub viewport: (u32, u32),
    /// How long a step waits for its element or its check.
    pub timeout: Duration,
    pub variables: BTreeMap<String, String>,
    pub secrets: BTreeMap<String, String>,
    /// Where secrets may be typed, besides the base URL's origin.
    pub secret_origins: Vec<Url>,
    /// The project's own phrases, each with its steps. `{name}` in a phrase stands for any words.
    pub phrases: Vec<(String, Vec<String>)>,
    /// Those of the phrases that are played once in a run, where they open a scenario.
    pub once: Vec<String>,
    /// The project's own groups of words that mean the same.
    pub synonyms: Vec<Vec<String>>,
    /// Where screenshots go.
    pub artifacts: PathBuf,
    /// With a folder, each step leaves a picture in it.
    pub pictures: Option<PathBuf>,
    /// Its headers go to the origins at which secrets may be typed.
    pub network: Network,
    /// Those that a step can run, by name.
    pub commands: BTreeMap<String, Script>,
    pub before_scenario: Option<Script>,
    pub after_scenario: Option<Script>,
    pub command_timeout: Duration,
    /// Without one, nothing is ever sent to a model.
    pub model: Option<Arc<Model>>,
    pub model_mode: ModelMode,
    /// A model may be sent a picture of the page.
    pub model_screenshots: bool,
    /// Is asked about each unclear step.
    pub tester: Option<Arc<dyn Tester>>,
    /// The file of the names that testers have taught.
    pub names: Option<PathBuf>,
}

impl Options {
    pub fn context(&self, base: Option<&Url>) -> ContextOptions {
        let origins = base.into_iter().chain(&self.secret_origins).map(Url::origin).collect();
        ContextOptions { viewport: self.viewport, network: Network { origins, ..self.network.clone() }, records: false }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            base_url: None,
            frozen: false,
            strict: false,
            jobs: 1,
            retries: 0,
            viewport: ContextOptions::default().viewport,
            once: Vec::new(),
            timeout: Duration::from_secs(5),
            variables: BTreeMap::new(),
            secrets: BTreeMap::new(),
            secret_origins: Vec::new(),
            phrases: Vec::new(),
            synonyms: Vec::new(),
            artifacts: PathBuf::from(".sayso"),
            fail_fast: false,
            pictures: None,
            network: Network::default(),
            commands: BTreeMap::new(),
            before_scenario: None,
            after_scenario: None,
            command_timeout: Duration::from_secs(60),
            model: None,
            model_mode: ModelMode::Assist,
            model_screenshots: false,
            tester: None,
            names: None,
        }
    }
}
