//! What each tool does.

use super::paths::require_inside;
use super::server::{Call, Reply};
use crate::args::Selection;
use crate::commands::draft::{self, Draft, SCENARIO, lost};
use crate::commands::frame;
use crate::console::{Console, count};
use crate::diagnostic::Diagnostic;
use crate::load::Suite;
use crate::report::Record;
use crate::settings::Settings;
use sayso_browser::Browser;
use sayso_run::{Desk, Options, Plan, Setback, Status, read_step};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// In bytes.
const OUTLINE_ROOM: usize = 5000;

type Answer = Result<Reply, Vec<Diagnostic>>;

pub struct Tools<'t> {
    plan: &'t Plan,
    settings: &'t Settings,
    browser: &'t dyn Browser,
    console: &'t Console,
    test: Option<Test<'t>>,
}

/// The one that is being written.
struct Test<'t> {
    desk: Desk<'t>,
    draft: Draft<'t>,
    /// The outline that the agent knows.
    shown: String,
}

fn refused(message: &str) -> Vec<Diagnostic> {
    vec![Diagnostic::new(message)]
}

fn gone(setback: Setback) -> Vec<Diagnostic> {
    lost(setback).1
}

impl<'t> Tools<'t> {
    pub fn new(plan: &'t Plan, settings: &'t Settings, browser: &'t dyn Browser, console: &'t Console) -> Self {
        Self { plan, settings, browser, console, test: None }
    }

    pub async fn answer(&mut self, call: Call) -> Reply {
        let answer = async {
            match call {
                Call::Open { url } => self.open(&url).await,
                Call::Look { about } => self.test()?.look(&about).await,
                Call::Step { text, refs } => self.test()?.step(&text, &refs).await,
                Call::Save { path, name, overwrite } => self.save(&path, name, overwrite),
                Call::Run { paths, frozen } => self.run(paths, frozen).await,
            }
        };
        answer.await.unwrap_or_else(|errors| Reply::refusal(&errors, self.console))
    }

    fn test(&mut self) -> Result<&mut Test<'t>, Vec<Diagnostic>> {
        self.test.as_mut().ok_or_else(|| refused("no page is open; call open first"))
    }

    async fn open(&mut self, url: &str) -> Answer {
        let start = frame::start_url(url, self.settings).map_err(|failure| failure.1)?;
        let desk = self.plan.desk(SCENARIO, self.browser, false).await.map_err(gone)?;
        let mut test =
            Test { desk, draft: Draft::new(None, self.plan).map_err(|error| vec![*error])?, shown: String::new() };
        let mut reply = test.step(&draft::opening(&start, self.settings.options.base_url.as_ref()), &[]).await?;
        reply.is_error = test.draft.steps.is_empty();
        if let Some(old) = if reply.is_error { Some(test) } else { self.test.replace(test) } {
            reply
                .text
                .extend(old.draft.has_unsaved_steps().then_some("\nThe unsaved steps of the test before are dropped."));
            old.desk.close().await;
        }
        Ok(Reply { structured: None, ..reply })
    }

    fn save(&mut self, path: &Path, name: Option<String>, overwrites: bool) -> Answer {
        let path = draft::with_extension(path);
        [&path, &sayso_lock::lock_path(&path)].into_iter().try_for_each(|own| require_inside(own, self.settings))?;
        if !crate::extensions::ends_in(&path, &["feature", "txt", "md"]) {
            return Err(refused("a scenario is saved as .feature, .txt or .md"));
        }
        let draft = &mut self.test()?.draft;
        draft.name = name;
        draft.save(Some(&path), overwrites).map_err(|error| vec![*error])?;
        Ok(Reply::of(format!("wrote {} and its lock: {}", path.display(), count(draft.steps.len(), "step"))))
    }

    async fn run(&self, paths: Vec<PathBuf>, frozen: bool) -> Answer {
        let selection = self.settings.selection(&Selection { paths, tags: None });
        let files = crate::load::watched_files(&selection.paths);
        selection.paths.iter().chain(&files).try_for_each(|own| require_inside(own, self.settings))?;
        let suite = Suite::load(&selection)?;
        let plan = sayso_run::prepare(
            suite.documents.clone(),
            suite.selected.clone(),
            Options { frozen, ..self.settings.options.clone() },
        );
        let plan = plan.map_err(|errors| frame::explain(errors, &suite, self.settings))?;
        let record = Mutex::new(Record { suite, ..Record::default() });
        plan.run(self.browser, &|event| record.lock().unwrap_or_else(PoisonError::into_inner).hear(event)).await;
        let record = record.into_inner().unwrap_or_else(PoisonError::into_inner);
        let summary = record.summary();
        let scenario = |own: Value| {
            let stop = own["steps"].as_array().into_iter().flatten().find(|step| step["problem"].is_object());
            let stop = stop.map(|step| json!({ "line": step["line"], "step": step["text"], "message": step["problem"]["message"], "help": step["problem"]["help"] }));
            json!({ "file": own["file"], "name": own["name"], "status": own["status"], "stop": stop })
        };
        let scenarios: Value = record.json_scenarios(self.console).map(scenario).collect();
        let status =
            ["error", "failed", "unclear"].into_iter().find(|own| summary[own].as_u64() > Some(0)).unwrap_or("passed");
        let structured = json!({ "status": status, "scenarios": scenarios });
        Ok(Reply { text: structured.to_string(), structured: Some(structured), is_error: false })
    }
}

impl Test<'_> {
    async fn look(&mut self, about: &str) -> Answer {
        self.shown = self.desk.outline(about, OUTLINE_ROOM).await.map_err(gone)?;
        Ok(Reply::of(self.shown.clone()))
    }

    /// The lines of the outline that the agent has not seen. Refs come anew with each page, and don't count.
    async fn changes(&mut self) -> String {
        let Ok(outline) = self.desk.outline("", OUTLINE_ROOM).await else { return String::new() };
        let words = |line: &str| {
            line.split([' ', ':']).filter(|own| sayso_view::node_of(own).is_none() && *own != "new").collect::<String>()
        };
        let known: Vec<String> = std::mem::replace(&mut self.shown, outline).lines().map(words).collect();
        self.shown.lines().filter(|line| !known.contains(&words(line))).collect::<Vec<_>>().join("\n")
    }

    async fn step(&mut self, text: &str, refs: &[String]) -> Answer {
        let step = read_step(text).map_err(|error| refused(&error.cause.to_string()))?;
        let (result, kept) = self.desk.try_step(&step.ok_or_else(|| refused("give just one step"))?, refs).await;
        self.draft.steps.extend(kept);
        let mut fields = json!({ "status": result.status, "did": result.did, "notes": result.notes.iter().map(|own| own.message.clone()).collect::<Value>() });
        if let Some(problem) = &result.problem {
            let is_open = result.status == Status::Unclear;
            fields["message"] = problem.message.clone().into();
            fields["help"] = problem.advice().into();
            fields["candidates"] =
                if is_open { self.desk.candidates(problem).await.unwrap_or_default().into() } else { Value::Null };
            fields["warning"] =
                (!result.did.is_empty()).then_some("what it did is not kept; open again before you save").into();
        }
        fields["changed"] = self.changes().await.into();
        fields
            .as_object_mut()
            .into_iter()
            .for_each(|all| all.retain(|_, own| !own.is_null() && own != "" && *own != json!([])));
        let plain = |own: &Value| {
            own.as_str().map_or_else(
                || own.as_array().into_iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>().join("; "),
                String::from,
            )
        };
        let lines = fields.as_object().into_iter().flatten().map(|(key, own)| format!("{key}: {}", plain(own)));
        Ok(Reply { text: lines.collect::<Vec<_>>().join("\n"), structured: Some(fields), is_error: false })
    }
}
