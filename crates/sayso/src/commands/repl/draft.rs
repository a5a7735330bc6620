//! The steps that have worked, and the file that they become.

use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::writing::write_atomically;
use sayso_run::{Options, with_secrets_named};
use sayso_scenario::{Document, Intent, ReadError, Step};
use std::path::{Path, PathBuf};
use url::Url;

pub struct Draft<'d> {
    options: &'d Options,
    base: Option<Url>,
    steps: Vec<Step>,
    /// Where it was last saved, or is meant to go.
    file: Option<PathBuf>,
    /// What was written there.
    saved: Option<String>,
    has_changed: bool,
}

fn exists(path: &Path) -> Box<Diagnostic> {
    Diagnostic::new("this file exists, and is left as it is").at(path, None).with_help("name another").into()
}

impl<'d> Draft<'d> {
    pub fn new(base: Option<Url>, file: Option<PathBuf>, options: &'d Options) -> Result<Self, Box<Diagnostic>> {
        match file {
            Some(path) if path.exists() => Err(exists(&path)),
            file => Ok(Self { options, base, steps: Vec::new(), file, saved: None, has_changed: false }),
        }
    }

    /// A line as a scenario of one step. It may start with a keyword.
    pub fn read(line: &str) -> Result<Document, ReadError> {
        let first = line.split_whitespace().next().unwrap_or_default().to_lowercase();
        let keyword = if ["given", "when", "then", "and", "but", "*"].contains(&first.as_str()) { "" } else { "* " };
        sayso_scenario::parse("step", &format!("Feature: Step\nScenario: Step\n{keyword}{line}"))
    }

    pub fn keep(&mut self, step: Step) {
        self.steps.push(step);
        self.has_changed = true;
    }

    pub fn undo(&mut self) -> String {
        let is_first = self.steps.len() < 2;
        let Some(step) = self.steps.pop_if(|_| !is_first) else { return "there is no step to forget".into() };
        self.has_changed = true;
        format!("'{}' is forgotten; the page stays as it is", step.template)
    }

    /// The first step only opens the page.
    pub fn has_unsaved_steps(&self) -> bool {
        self.has_changed && (self.steps.len() > 1 || self.saved.is_some())
    }

    pub fn listing(&self, console: &Console) -> String {
        (1..)
            .zip(&self.steps)
            .map(|(number, step)| format!("{number:>3}. {}\n", console.safe(&step.template)))
            .collect()
    }

    pub fn save(&mut self, file: Option<&Path>) -> Result<PathBuf, Box<Diagnostic>> {
        let is_ours =
            |path: &PathBuf| !path.exists() || std::fs::read_to_string(path).ok() == self.saved && self.saved.is_some();
        let unnamed = (1..).map(|number| PathBuf::from(format!("scenario-{number}.feature")));
        let path = match file {
            Some(file) if file.extension().is_none() => file.with_extension("feature"),
            Some(file) => file.into(),
            None => self.file.clone().into_iter().chain(unnamed).find(is_ours).unwrap_or_default(),
        };
        if !is_ours(&path) {
            return Err(exists(&path));
        }
        // The first wording that reads back as these very steps.
        let is_feature = path.extension().is_some_and(|own| own == "feature");
        let texts = (!is_feature).then(|| self.numbered()).into_iter().chain([self.gherkin(&path)]);
        let fault = |why: String| Box::new(Diagnostic::new(why).at(&path, None));
        let text = texts.into_iter().find(|text| self.reads_back(&path, text));
        let text = text.ok_or_else(|| fault("these steps cannot be saved in such a file; name a .feature".into()))?;
        let text = with_secrets_named(&text, &self.options.secrets);
        if Console::new(&self.options.secrets).masked(&text) != text {
            return Err(fault("a step holds a secret in an escaped form; undo it, and write {{its name}}".into()));
        }
        write_atomically(&path, &text).map_err(|error| Diagnostic::unwritten(&path, error))?;
        (self.file, self.saved, self.has_changed) = (Some(path.clone()), Some(text), false);
        Ok(path)
    }

    fn reads_back(&self, path: &Path, text: &str) -> bool {
        let words = |step: &Step| (step.template.clone(), step.intent == Intent::Outcome);
        sayso_scenario::parse(path, text).is_ok_and(|document| {
            matches!(&document.scenarios[..], [only] if only.steps.iter().map(words).eq(self.steps.iter().map(words)))
        })
    }

    /// With it, the file runs with no flag.
    fn urls(&self) -> String {
        self.base.iter().map(|base| format!("urls = [\"{base}\"]\n")).collect()
    }

    fn numbered(&self) -> String {
        let steps = (1..).zip(&self.steps).map(|(number, step)| format!("{number}. {}\n", step.template));
        format!("{}\n{}", self.urls(), steps.collect::<String>())
    }

    fn gherkin(&self, path: &Path) -> String {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_', '\n'], " ");
        let mut text = format!("Feature: {name}\n  {}\n  Scenario: {name}\n", self.urls());
        let mut last = Intent::Unknown;
        for step in &self.steps {
            // A `*` goes on from the step before it, and after a "Then" would turn an action into a check.
            let keyword = match step.intent {
                Intent::Unknown if last == Intent::Outcome => "When",
                Intent::Unknown => "*",
                _ => &step.keyword,
            };
            text += &format!("    {keyword} {}\n", step.template);
            last = step.intent;
        }
        text
    }
}
