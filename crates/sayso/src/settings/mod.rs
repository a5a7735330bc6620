//! Settings: flags over `SAYSO_*` variables over `sayso.toml`.

mod all;
pub mod app;
mod file;
mod model;
mod network;
pub mod value;

use crate::args::{Selection, SettingFlags};
use crate::diagnostic::Diagnostic;
use crate::process::prefixed;
use crate::settings::all::SIMPLE;
pub use crate::settings::all::Settings;
use crate::settings::all::nearest;
use sayso_browser::{BrowserKind, LaunchOptions, Launcher};
use sayso_run::Options;
use std::path::{Path, PathBuf};

impl Settings {
    pub fn load(flags: &SettingFlags) -> Result<Self, Box<Diagnostic>> {
        let mut settings = Self::default();
        let profile = flags.profile.clone().or(std::env::var("SAYSO_PROFILE").ok()).filter(|name| !name.is_empty());
        settings.file = file::find();
        match (settings.file.clone(), profile) {
            (Some(path), profile) => file::apply(&path, profile.as_deref(), &mut settings)?,
            (None, Some(name)) => {
                return Err(Diagnostic::new(format!("the profile \"{name}\" needs a sayso.toml")).into());
            }
            (None, None) => {}
        }
        settings.apply_environment()?;
        settings.apply_flags(flags)?;
        settings.options.names = Some(settings.beside_file("sayso-names.json"));
        settings.header_fault = settings.settle_headers().err().map(|fault| *fault);
        Ok(settings)
    }

    pub fn selection(&self, given: &Selection) -> Selection {
        let paths = if given.paths.is_empty() { &self.paths } else { &given.paths };
        Selection { paths: paths.clone(), tags: given.tags.clone() }
    }

    /// By default it lies beside `sayso.toml`, and need not exist.
    pub fn knowledge_path(&self) -> PathBuf {
        self.knowledge.clone().unwrap_or_else(|| self.beside_file("sayso-knowledge.toml"))
    }

    fn beside_file(&self, name: &str) -> PathBuf {
        self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(name)
    }

    /// Unless `jobs` is set, one for each core and some `spare`. An app under test often shares the machine, so there
    /// is a limit.
    pub fn jobs_for_cores(&self, spare: usize) -> usize {
        const MOST: usize = 4;
        let cores = std::thread::available_parallelism().map_or(1, |cores| (cores.get() + spare).min(MOST));
        if self.sources.contains_key("jobs") { self.options.jobs } else { cores }
    }

    /// A standing path to one browser does not keep `--browser` from choosing the other.
    pub fn launcher(&self, headed: bool) -> Launcher {
        let is_flag = |name: &str| self.sources.get(name).is_some_and(|source| source.starts_with("--"));
        let fits = |path: &PathBuf| {
            let is_firefox = path.to_string_lossy().to_lowercase().contains("firefox");
            !is_flag("browser") || is_flag("browser_path") || is_firefox == (self.browser == BrowserKind::Firefox)
        };
        let trusted = self
            .options
            .base_url
            .clone()
            .filter(|_| self.trusts_certificate)
            .map(|url| (url, self.options.network.clone()));
        let options = LaunchOptions {
            path: self.browser_path.clone().filter(fits),
            headed,
            flags: self.browser_flags.clone(),
            trusted,
        };
        Launcher { kind: self.browser, grid: self.grid.clone(), options }
    }

    fn apply_environment(&mut self) -> Result<(), Box<Diagnostic>> {
        for (suffix, text) in prefixed("SAYSO_") {
            let (variable, name) = (format!("SAYSO_{suffix}"), suffix.to_lowercase());
            let value = [("VAR_", false), ("SECRET_", true)]
                .into_iter()
                .find_map(|(prefix, is_secret)| Some((suffix.strip_prefix(prefix)?, is_secret)));
            if SIMPLE.contains(&name.as_str()) {
                // CI systems set a variable to nothing where they mean not to set it.
                if !text.is_empty() {
                    self.set_from(&variable, &name, &text)?;
                }
            } else if let Some((name, is_secret)) = value {
                // Environment variables are in capitals by custom, and the names in steps are not.
                let name = if name.contains(char::is_lowercase) { name.to_owned() } else { name.to_lowercase() };
                if !(is_secret && text.is_empty()) {
                    self.define(&name, &text, is_secret);
                }
            } else if let Some(nearest) = nearest(&name, &SIMPLE) {
                let help = format!("did you mean SAYSO_{}?", nearest.to_uppercase());
                return Err(Diagnostic::new(format!("unknown setting {variable}")).with_help(help).into());
            } else if name != "profile" {
                self.ignored_variables.push(variable);
            }
        }
        Ok(())
    }

    fn apply_flags(&mut self, flags: &SettingFlags) -> Result<(), Box<Diagnostic>> {
        let simple = [
            ("base_url", flags.base_url.as_deref()),
            ("timeout", flags.timeout.as_deref()),
            ("jobs", flags.jobs.as_deref()),
            ("retries", flags.retries.as_deref()),
            ("browser", flags.browser.as_deref()),
            ("grid", flags.grid.as_deref()),
            ("viewport", flags.viewport.as_deref()),
            ("browser_path", flags.browser_path.as_deref()),
            ("model", flags.model.as_deref()),
            ("model_mode", flags.model_mode.as_deref()),
            ("model_budget", flags.model_budget.as_deref()),
            ("transcript", flags.transcript.as_deref()),
            ("strict", flags.strict.then_some("true")),
        ];
        for (name, text) in simple.into_iter().filter_map(|(name, text)| Some((name, text?))) {
            self.set_from(&format!("--{}", name.replace('_', "-")), name, text)?;
        }
        for (flag, pairs, is_secret) in [("--var", &flags.variables, false), ("--secret", &flags.secrets, true)] {
            for pair in pairs {
                let Some((name, text)) = pair.split_once('=').filter(|(name, _)| !name.trim().is_empty()) else {
                    return Err(Diagnostic::new(format!("{flag} takes NAME=VALUE")).into());
                };
                self.define(name.trim(), text, is_secret);
            }
        }
        Ok(())
    }

    fn set_from(&mut self, source: &str, name: &str, text: &str) -> Result<(), Box<Diagnostic>> {
        self.sources.insert(name.into(), source.into());
        self.set(name, text, Path::new("")).map_err(|error| Diagnostic::new(format!("{source}: {error}")).into())
    }

    /// A relative path starts at `folder`.
    fn set(&mut self, name: &str, text: &str, folder: &Path) -> Result<(), value::ValueError> {
        match name {
            "base_url" => self.options.base_url = Some(value::url(text)?),
            "timeout" => self.options.timeout = value::duration(text)?,
            "jobs" => self.options.jobs = value::jobs(text)?,
            "retries" => self.options.retries = value::retries(text)?,
            "browser" => self.browser = value::browser(text)?,
            "browser_flags" => self.browser_flags = value::flags(text)?,
            "trust_certificate" => self.trusts_certificate = value::switch(text)?,
            "grid" => self.grid = value::grid(text)?,
            "viewport" => self.options.viewport = value::viewport(text)?,
            "strict" => self.options.strict = value::switch(text)?,
            "secret_origins" => self.options.secret_origins = value::urls(text)?,
            "artifacts" => self.options.artifacts = folder.join(text),
            "model" => self.model.name = value::model(text, folder)?,
            "model_mode" => self.options.model_mode = value::model_mode(text)?,
            "model_budget" => self.model.options.budget = value::tokens(text)?,
            "model_timeout" => self.model.options.timeout = value::duration(text)?,
            "model_screenshots" => self.options.model_screenshots = value::switch(text)?,
            "model_cache" => self.model.has_no_cache = !value::switch(text)?,
            "transcript" => self.model.options.transcript = Some(folder.join(text)),
            "knowledge" => self.knowledge = Some(value::file(text, folder)?),
            "locale" => self.options.network.locale = Some(value::locale(text)?),
            "proxy" => self.options.network.proxy = value::proxy(text)?,
            "basic_auth" => self.basic_auth = Some(text.into()),
            "command_timeout" => self.options.command_timeout = value::duration(text)?,
            // A bare name is looked for on PATH.
            _ if Path::new(text).components().count() == 1 => self.browser_path = Some(text.into()),
            _ => self.browser_path = Some(folder.join(text)),
        }
        Ok(())
    }

    /// A name that is a secret anywhere stays one, whoever gives its value.
    fn define(&mut self, name: &str, text: &str, is_secret: bool) {
        if is_secret {
            self.secret_names.insert(name.into());
        }
        self.unset_secrets.remove(name);
        self.options.variables.remove(name);
        let Options { variables, secrets, .. } = &mut self.options;
        if self.secret_names.contains(name) { secrets } else { variables }.insert(name.into(), text.into());
    }
}
