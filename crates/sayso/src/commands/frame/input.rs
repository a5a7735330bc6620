//! What a command starts from: settings, an address or a file.

use super::Failure;
use crate::args::{Selection, SettingFlags};
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::settings::Settings;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use url::Url;

/// An address from the command line, which will be written into scenarios.
pub fn start_url(address: &str, settings: &Settings) -> Result<Url, Failure> {
    let bad = |why: String, help| Failure::new(Exit::BadInput, Diagnostic::new(why).with_help(help));
    let start = sayso_run::resolve_url(address, settings.options.base_url.as_ref());
    let start = start.map_err(|why| bad(why, "write it as in http://localhost:3000"))?;
    let why = || "the address holds a password, which would be written into each scenario".into();
    if start.password().is_some() { Err(bad(why(), "set basic_auth in sayso.toml")) } else { Ok(start) }
}

/// The app at `start` is the one that is meant, wherever the project's other scenarios run.
pub fn base_for(start: &Url, settings: &Settings) -> Option<Url> {
    settings.options.base_url.clone().filter(|base| base.origin() == start.origin()).or(start.join("/").ok())
}

/// A new one is short enough to type again.
pub fn seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000)
}

/// As far as the settings could be read, it knows their secrets.
pub fn console_for<E>(settings: &Result<Settings, E>) -> Console {
    settings.as_ref().map_or_else(|_| Console::default(), |own| Console::new(&own.options.secrets))
}

/// The settings with their model, and a console that knows their secrets.
pub fn settings(flags: &SettingFlags) -> (Result<Settings, Failure>, Console) {
    let settings = Settings::load(flags);
    let console = console_for(&settings);
    (settings.and_then(Settings::with_model).map_err(|error| Failure::new(Exit::BadInput, *error)), console)
}

/// The file's scenarios; of an Outline, the first row.
pub fn one_file(file: &Path, tags: &Option<String>) -> Result<Suite, Failure> {
    if file.is_dir() {
        return Err(Failure::new(
            Exit::BadInput,
            Diagnostic::new("this is a folder; name one scenario file").at(file, None),
        ));
    }
    let mut suite = Suite::load(&Selection { paths: vec![file.into()], tags: tags.clone() })
        .map_err(|errors| Failure(Exit::BadInput, errors))?;
    let scenarios = suite.documents.first().map(|document| &document.scenarios[..]).unwrap_or_default();
    suite.selected.dedup_by_key(|id| scenarios.get(id.scenario).map(|scenario| &scenario.key));
    Ok(suite)
}
