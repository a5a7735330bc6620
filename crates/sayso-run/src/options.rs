use sayso_ground::ModelMode;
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
    /// Replay only: ground nothing, heal nothing, write no lock.
    pub frozen: bool,
    /// Page errors fail the step that caused them.
    pub strict: bool,
    pub jobs: usize,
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
    /// Without one, nothing is ever sent to a model.
    pub model: Option<Arc<Model>>,
    pub model_mode: ModelMode,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            base_url: None,
            frozen: false,
            strict: false,
            jobs: 1,
            retries: 0,
            viewport: sayso_browser::ContextOptions::default().viewport,
            once: Vec::new(),
            timeout: Duration::from_secs(5),
            variables: BTreeMap::new(),
            secrets: BTreeMap::new(),
            secret_origins: Vec::new(),
            phrases: Vec::new(),
            synonyms: Vec::new(),
            artifacts: PathBuf::from(".sayso"),
            model: None,
            model_mode: ModelMode::Assist,
        }
    }
}
