//! Every setting, as plain data.

use crate::diagnostic::Diagnostic;
use crate::settings::app::AppSettings;
use sayso_browser::BrowserKind;
use sayso_model::{ModelName, ModelOptions};
use sayso_run::Options;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use url::Url;

/// The settings that are one value, and so can come from any source.
pub(crate) const SIMPLE: [&str; 25] = [
    "base_url",
    "timeout",
    "jobs",
    "retries",
    "browser",
    "grid",
    "viewport",
    "browser_path",
    "browser_flags",
    "trust_certificate",
    "secret_origins",
    "artifacts",
    "strict",
    "model",
    "model_mode",
    "model_budget",
    "model_timeout",
    "model_cache",
    "model_screenshots",
    "transcript",
    "knowledge",
    "locale",
    "proxy",
    "basic_auth",
    "command_timeout",
];

#[derive(Default)]
pub struct Settings {
    pub options: Options,
    pub browser: BrowserKind,
    pub browser_path: Option<PathBuf>,
    pub browser_flags: Vec<String>,
    /// That of the base URL, whoever signed it.
    pub trusts_certificate: bool,
    pub grid: Option<Url>,
    pub(crate) knowledge: Option<PathBuf>,
    pub model: ModelSettings,
    pub app: AppSettings,
    /// What is run when the command line names nothing.
    pub(crate) paths: Vec<PathBuf>,
    /// As written, with the names of variables and secrets.
    pub(crate) headers: BTreeMap<String, String>,
    pub(crate) basic_auth: Option<String>,
    /// What is wrong with those. Only a command that opens a browser minds.
    pub header_fault: Option<Diagnostic>,
    /// The `sayso.toml` that was read.
    pub file: Option<PathBuf>,
    /// Where each simple setting that is not at its default came from.
    pub sources: BTreeMap<String, String>,
    /// Secrets whose environment variable is not set, with its name. That is an error only if a step needs one.
    pub unset_secrets: BTreeMap<String, String>,
    /// `SAYSO_*` variables that mean nothing, and are too far from any setting to be a slip.
    pub ignored_variables: Vec<String>,
    pub(crate) secret_names: BTreeSet<String>,
}

/// The known name that `name` is probably a slip for.
pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let distance = |candidate: &&str| strsim::osa_distance(&name.to_lowercase(), candidate);
    known.iter().copied().min_by_key(distance).filter(|candidate| distance(candidate) <= candidate.len().div_ceil(4))
}

#[derive(Default)]
pub struct ModelSettings {
    pub name: Option<ModelName>,
    pub options: ModelOptions,
    pub has_no_cache: bool,
}
