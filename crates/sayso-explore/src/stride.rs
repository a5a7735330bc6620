//! Does what an offer says in the browser, and words it as steps.

use crate::Key;
use crate::expedition::Expedition;
use crate::form::Input;
use crate::view::Deed;
use sayso_browser::{BrowserError, Session};
use sayso_page::{Action, Button, DialogKind, Handle};
use sayso_resolve::Purpose;
use sayso_resolve::Survey;
use sayso_scenario::quoted;
use std::path::Path;
use std::time::Duration;

/// One step of a scenario.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Line {
    /// An absolute address.
    Open(String),
    Step(String),
    Check(String),
}

impl Line {
    pub fn reload() -> Self {
        Self::Step("I reload the page".into())
    }

    pub fn no_errors() -> Self {
        Self::Check("the page should have no errors".into())
    }

    pub fn sees(text: &str) -> Self {
        Self::Check(format!("I should see {}", quoted(text)))
    }

    pub fn sees_no(text: &str) -> Self {
        Self::Check(format!("I should not see {}", quoted(text)))
    }

    /// `field` is the words for one.
    pub fn has_value(field: &str, value: &str) -> Self {
        Self::Check(format!("the value of {field} should be {}", quoted(value)))
    }

    pub fn is_check(&self) -> bool {
        matches!(self, Self::Check(_))
    }

    pub fn types(&self) -> bool {
        matches!(self, Self::Step(step) if step.starts_with("I enter"))
    }

    pub fn text(&self) -> &str {
        let (Self::Open(text) | Self::Step(text) | Self::Check(text)) = self;
        text
    }

    pub fn replace(&self, old: &str, new: &str) -> Self {
        let mut line = self.clone();
        let (Self::Open(text) | Self::Step(text) | Self::Check(text)) = &mut line;
        *text = text.replace(old, new);
        line
    }
}

/// What one decision came to.
#[derive(Debug, Clone, Default)]
pub struct Stride {
    pub lines: Vec<Line>,
    /// The offer that was taken.
    pub offer: Key,
    /// The place that it started from.
    pub from: Option<usize>,
    /// It started on a page that had just been loaded from this address.
    pub entrance: Option<String>,
    /// The letters that make its values unique.
    pub tag: Option<String>,
    /// The fields that got a plain text with those letters.
    pub texts: Vec<(usize, String)>,
}

pub struct Hand<'h> {
    session: &'h mut dyn Session,
    survey: &'h Survey<'h>,
    timeout: Duration,
    /// Holds made-up files.
    scratch: &'h Path,
    /// Takes one step from the budget, if one is left.
    spend: &'h dyn Fn() -> bool,
    pub lines: Vec<Line>,
    pub typed: Vec<String>,
}

impl<'h> Hand<'h> {
    pub fn new(
        expedition: &'h Expedition,
        session: &'h mut dyn Session,
        survey: &'h Survey<'h>,
        spend: &'h dyn Fn() -> bool,
    ) -> Self {
        let (timeout, scratch) = (expedition.options.timeout, expedition.scratch.path());
        Self { session, survey, timeout, scratch, spend, lines: Vec::new(), typed: Vec::new() }
    }

    /// `inputs` are for a form.
    pub async fn play(&mut self, deed: &Deed, inputs: &[Input]) -> Result<(), BrowserError> {
        match deed {
            Deed::Follow(node, _) | Deed::Click(node) => self.click(*node).await,
            Deed::Tick(node) => {
                let element = &self.survey.snapshot().elements[*node];
                let ticks = element.checked != Some(true) || element.role == sayso_page::Role::Radio;
                self.put(&Input::Tick(*node, ticks)).await
            }
            Deed::Choose(node, label) => self.put(&Input::Choose(*node, label.clone())).await,
            Deed::Send { field, button, .. } => {
                for input in inputs {
                    match self.put(input).await {
                        Ok(()) | Err(BrowserError::Obstacle(_) | BrowserError::Stale) => {}
                        Err(error) => return Err(error),
                    }
                }
                let Some(button) = button else {
                    let press = |target| Action::Press { target: Some(target), keys: "Enter".into() };
                    return self.on(*field, Purpose::Click, press, |words| format!("I press Enter in {words}")).await;
                };
                self.click(*button).await
            }
            Deed::Answer(true)
                if self.survey.snapshot().dialog.as_ref().is_some_and(|own| own.kind == DialogKind::Prompt) =>
            {
                let answer = Action::Answer { accept: true, text: Some("Sample".into()) };
                self.act(&answer, Line::Step("I answer the prompt with \"Sample\"".into())).await
            }
            Deed::Answer(accept) => {
                let line = format!("I {} the dialog", if *accept { "accept" } else { "dismiss" });
                self.act(&Action::Answer { accept: *accept, text: None }, Line::Step(line)).await
            }
            Deed::Back => self.act(&Action::Back, Line::Step("I go back".into())).await,
            Deed::Open(url) => self.act(&Action::Open { url: url.clone() }, Line::Open(url.clone())).await,
        }
    }

    async fn click(&mut self, node: usize) -> Result<(), BrowserError> {
        let click = |target| Action::Click { target, button: Button::Left };
        self.on(node, Purpose::Click, click, |words| format!("I click {words}")).await
    }

    async fn put(&mut self, input: &Input) -> Result<(), BrowserError> {
        match input {
            Input::Fill(node, value) => {
                self.typed.push(value.clone());
                let line = |words: &str| match value.is_empty() {
                    true => format!("I clear {words}"),
                    false => format!("I enter {} into {words}", quoted(value)),
                };
                self.on(*node, Purpose::Fill, |target| Action::Fill { target, value: value.clone() }, line).await
            }
            Input::Choose(node, label) => {
                let select = |target| Action::Select { target, options: vec![label.clone()] };
                self.on(*node, Purpose::Choose, select, |words| format!("I select {} from {words}", quoted(label)))
                    .await
            }
            Input::Tick(node, checked) => {
                let line = |words: &str| format!("I {} {words}", if *checked { "tick" } else { "untick" });
                self.on(*node, Purpose::Tick, |target| Action::Tick { target, checked: *checked }, line).await
            }
            Input::Upload(node, name) => {
                let path = self.scratch.join(name);
                std::fs::write(&path, sayso_run::sample(name))
                    .map_err(|error| BrowserError::BadInput(format!("cannot write {}: {error}", path.display())))?;
                let upload = |target| Action::Upload { target, files: vec![path.to_string_lossy().into()] };
                self.on(*node, Purpose::Upload, upload, |words| format!("I upload a file to {words}")).await
            }
        }
    }

    async fn on(
        &mut self,
        node: usize,
        purpose: Purpose,
        action: impl Fn(Handle) -> Action<Handle>,
        line: impl Fn(&str) -> String,
    ) -> Result<(), BrowserError> {
        let mut handle = self.survey.snapshot().elements[node].handle;
        let words = match self.survey.words_for(node, purpose) {
            Some(words) => words,
            None => match self.session.locate(&sayso_page::Inquiry::of(handle)).await?.address {
                address if address.xpath.is_empty() => format!("the element with CSS {}", quoted(&address.css)),
                address => format!("the element with XPath {}", quoted(&address.xpath)),
            },
        };
        let done = self.act(&action(handle), Line::Step(line(&words))).await;
        if done != Err(BrowserError::Stale) {
            return done;
        }
        // An earlier field may have had the form drawn anew.
        handle = self.survey.again(node, &self.session.snapshot().await?).ok_or(BrowserError::Stale)?;
        self.act(&action(handle), Line::Step(line(&words))).await
    }

    async fn act(&mut self, action: &Action<Handle>, line: Line) -> Result<(), BrowserError> {
        if !(self.spend)() {
            return Ok(());
        }
        let done = self.session.perform(action, self.timeout).await;
        if !matches!(done, Err(BrowserError::Obstacle(_) | BrowserError::Stale)) {
            self.lines.push(line);
        }
        done
    }
}
