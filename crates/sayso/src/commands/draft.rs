//! The steps that have worked, and the scenario file and lock that they become.

use super::frame::{self, Failure};
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::settings::Settings;
use crate::writing::write_atomically;
use sayso_run::{Kept, Mask, Options, Plan, ScenarioId, Setback, with_secrets_named};
use sayso_scenario::{Document, Intent, Step, quoted};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use url::Url;

/// The only scenario of an [`empty_plan`].
pub const SCENARIO: ScenarioId = ScenarioId { document: 0, scenario: 0 };

pub struct Draft<'d> {
    plan: &'d Plan,
    pub steps: Vec<Kept>,
    /// Those that the plan does not know.
    pub secrets: BTreeMap<String, String>,
    /// The scenario's. By default it is the file's.
    pub name: Option<String>,
    /// Where it was last saved, or is meant to go.
    file: Option<PathBuf>,
    /// What was written there, and for which steps.
    saved: Option<(String, Vec<Step>)>,
}

/// Uploads are looked for beside `file`.
pub fn empty_plan(file: Option<&Path>, options: Options) -> Result<Plan, Failure> {
    let document =
        sayso_scenario::parse("draft", "Scenario: draft").map_err(|error| Failure::new(Exit::BadInput, error))?;
    let document = Document { path: file.map_or(document.path.clone(), PathBuf::from), ..document };
    let plan = sayso_run::prepare(vec![document], Vec::new(), options);
    plan.map_err(|errors| Failure(Exit::BadInput, errors.into_iter().map(Diagnostic::from).collect()))
}

pub fn opening(address: &Url, base: Option<&Url>) -> String {
    format!("open {}", quoted(&sayso_run::address_in_step(address.as_str(), base).unwrap_or_default()))
}

/// The step that opens an address from the command line, and the options for the app that is there.
pub fn start_at(address: &str, settings: &Settings) -> Result<(String, Options), Failure> {
    let start = frame::start_url(address, settings)?;
    let base_url = frame::base_for(&start, settings);
    Ok((opening(&start, base_url.as_ref()), Options { base_url, ..settings.options.clone() }))
}

pub fn lost(setback: Setback) -> Failure {
    Failure::new(Exit::Environment, Diagnostic::new(setback.problem.message))
}

fn exists(path: &Path) -> Box<Diagnostic> {
    Diagnostic::new("this file exists, and is left as it is").at(path, None).with_help("name another").into()
}

pub fn with_extension(file: &Path) -> PathBuf {
    if file.extension().is_none() { file.with_extension("feature") } else { file.into() }
}

impl<'d> Draft<'d> {
    pub fn new(file: Option<&Path>, plan: &'d Plan) -> Result<Self, Box<Diagnostic>> {
        match file.map(with_extension) {
            Some(path) if path.exists() => Err(exists(&path)),
            file => Ok(Self { plan, steps: Vec::new(), secrets: BTreeMap::new(), name: None, file, saved: None }),
        }
    }

    fn written(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().map(|own| &own.step)
    }

    pub fn undo(&mut self) -> String {
        let is_first = self.steps.len() < 2;
        let Some(kept) = self.steps.pop_if(|_| !is_first) else { return "there is no step to forget".into() };
        format!("'{}' is forgotten; the page stays as it is", kept.step.template)
    }

    /// The first step only opens the page.
    pub fn has_unsaved_steps(&self) -> bool {
        self.saved.as_ref().map_or(self.steps.len() > 1, |(_, steps)| !self.written().eq(steps))
    }

    pub fn listing(&self, console: &Console) -> String {
        (1..)
            .zip(self.written())
            .map(|(number, step)| format!("{number:>3}. {}\n", console.safe(&step.template)))
            .collect()
    }

    /// Unless it `overwrites`, it replaces only what it has written itself.
    pub fn save(&mut self, file: Option<&Path>, overwrites: bool) -> Result<PathBuf, Box<Diagnostic>> {
        let is_ours = |path: &PathBuf| {
            !path.exists()
                || self
                    .saved
                    .as_ref()
                    .is_some_and(|(text, _)| std::fs::read_to_string(path).is_ok_and(|own| own == *text))
        };
        let unnamed = (1..).map(|number| PathBuf::from(format!("scenario-{number}.feature")));
        let path = file.map_or_else(
            || self.file.clone().into_iter().chain(unnamed).find(is_ours).unwrap_or_default(),
            with_extension,
        );
        if !overwrites && !is_ours(&path) {
            return Err(exists(&path));
        }
        // The first wording that reads back as these very steps.
        let is_feature = path.extension().is_some_and(|own| own == "feature");
        let mut texts = (!is_feature).then(|| self.write(None)).into_iter().chain([self.write(Some(&path))]);
        let fault = |why: &str| Box::new(Diagnostic::new(why).at(&path, None));
        let text = texts.find(|text| self.reads_back(&path, text));
        let text = text.ok_or_else(|| fault("these steps cannot be saved in such a file; name a .feature"))?;
        let secrets = self.plan.options().secrets.clone().into_iter().chain(self.secrets.clone()).collect();
        // A password may be a word of the steps' own, which only a quotation must not have.
        let text = with_secrets_named(&text, &self.plan.options().secrets);
        let text = sayso_scenario::quotations(&text).into_iter().rev().fold(text.clone(), |mut all, own| {
            all.replace_range(own.clone(), &with_secrets_named(&text[own], &secrets));
            all
        });
        if spells_a_secret(&text, &self.plan.options().secrets) {
            return Err(fault("a step holds a secret in an escaped form; undo it, and write {{its name}}"));
        }
        let document = sayso_scenario::parse(&path, &text).map_err(Diagnostic::from)?;
        let (lock, lock_path) =
            (self.plan.lock_for(&document, &self.steps, &self.secrets), sayso_lock::lock_path(&path));
        write_atomically(&path, &text).map_err(|error| Diagnostic::unwritten(&path, error))?;
        (self.file, self.saved) = (Some(path.clone()), Some((text, self.written().cloned().collect())));
        sayso_lock::update(&lock_path, |own| *own = lock).map_err(|error| Diagnostic::unwritten(&lock_path, error))?;
        Ok(path)
    }

    fn reads_back(&self, path: &Path, text: &str) -> bool {
        let words = |step: &Step| {
            (step.template.clone(), step.intent == Intent::Outcome, step.table.clone(), step.doc_string.clone())
        };
        sayso_scenario::parse(path, text).is_ok_and(|document| matches!(&document.scenarios[..], [only] if only.steps.iter().map(words).eq(self.written().map(words))))
    }

    /// As Gherkin for that file, or else as numbered steps.
    fn write(&self, feature: Option<&Path>) -> String {
        // With it, the file runs with no flag. An address cannot name a secret.
        let Options { base_url, secrets, .. } = self.plan.options();
        let is_plain = |own: &&Url| with_secrets_named(own.as_str(), secrets) == own.as_str();
        let urls: String = base_url.iter().filter(is_plain).map(|base| format!("urls = [\"{base}\"]\n")).collect();
        let Some(path) = feature else {
            let steps = (1..).zip(self.written()).map(|(number, step)| format!("{number}. {}\n", step.template));
            return format!("{urls}\n{}", steps.collect::<String>());
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
        let name = self.name.as_ref().unwrap_or(&stem).replace(['\n', '\r'], " ");
        let mut text =
            format!("Feature: {name}\n{}{urls}\n  Scenario: {name}\n", if urls.is_empty() { "" } else { "  " });
        let mut last = Intent::Unknown;
        for step in self.written() {
            // A `*` goes on from the step before it, and after a "Then" would turn an action into a check.
            let keyword = match step.intent {
                Intent::Unknown if last == Intent::Outcome => "When",
                Intent::Unknown => "*",
                _ => &step.keyword,
            };
            let lines = step.as_gherkin(None, &str::to_owned);
            text += &format!("    {keyword} {}\n", step.template);
            text.extend(lines.lines().skip(1).map(|line| format!("{line}\n")));
            last = step.intent;
        }
        text
    }
}

/// In any encoding, or in other letter case. But the secret "admin" is not given away by a link called "Admin".
fn spells_a_secret(text: &str, secrets: &BTreeMap<String, String>) -> bool {
    let mut no_words = secrets.clone();
    no_words.retain(|_, value| !value.chars().all(char::is_alphabetic));
    Mask::new(&no_words).apply(&Mask::new(secrets).apply_to_encoded(text)) != text
}
