//! The JSON report. Keys may be added within a format, but never changed or removed.

use crate::console::{Console, PLAIN};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::report::record::{Record, status_word, stop_of};
use sayso_model::Model;
use sayso_run::{Note, ScenarioResult, StepResult};
use sayso_scenario::{Document, Scenario, Step};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::path::Path;
use std::time::Duration;

pub const FORMAT: u64 = 1;

#[derive(Serialize)]
struct Report<'r> {
    #[serde(flatten)]
    head: Value,
    scenarios: Scenarios<'r>,
}

/// They are made one at a time, since all of a large suite's would take many times the room of their text.
struct Scenarios<'r>(&'r Record, &'r Console);

impl Serialize for Scenarios<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.json_scenarios(self.1))
    }
}

fn head(record: &Record, exit: Option<Exit>, console: &Console) -> Value {
    let writer = Writer(console);
    let skipped_files =
        record.suite.skipped_files.iter().map(|(file, reason)| json!({ "file": writer.path(file), "reason": reason }));
    let skipped_lines = record.suite.documents.iter().filter(|document| !document.skipped_lines.is_empty());
    let skipped_lines =
        skipped_lines.map(|document| json!({ "file": writer.path(&document.path), "lines": document.skipped_lines }));
    let warnings: Vec<String> = record.warnings.iter().cloned().chain(record.suite.sheet_notes()).collect();
    json!({
        "format": FORMAT,
        "exit_code": exit.map(Exit::code),
        "browser": record.browser,
        "duration_ms": milliseconds(record.duration),
        "started_ms": (jiff::Timestamp::now() - record.duration).as_millisecond(),
        "shard": record.shard,
        "summary": record.summary(),
        "flaky": record.flaky(),
        "model": record.model.as_deref().map(|model| writer.model(model)),
        "errors": json_errors(&record.errors, console),
        "warnings": writer.texts(&warnings),
        "skipped_files": skipped_files.collect::<Value>(),
        "skipped_lines": skipped_lines.collect::<Value>(),
        "locks_written": record.locks_written.iter().map(|lock| writer.path(lock)).collect::<Value>(),
        "stops": super::stops::groups(record.json_scenarios(console)),
    })
}

pub fn json_errors(errors: &[Diagnostic], console: &Console) -> Value {
    let writer = Writer(console);
    let one = |error: &Diagnostic| {
        json!({
            "message": writer.text(&error.message),
            "file": error.file.as_deref().map(|file| writer.path(file)),
            "line": error.line,
            "sheet": error.sheet.as_deref().map(|sheet| writer.text(sheet)),
            "help": error.help.as_deref().map(|help| writer.text(help)),
            "excerpt": writer.excerpt(error, "error"),
        })
    };
    errors.iter().map(one).collect()
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

/// Masks each text by itself, so that no secret can touch the report's keys or statuses.
struct Writer<'a>(&'a Console);

impl Writer<'_> {
    fn text(&self, text: &str) -> Value {
        self.0.masked(text).into()
    }

    fn texts(&self, texts: &[String]) -> Value {
        texts.iter().map(|text| self.text(text)).collect()
    }

    fn path(&self, path: &Path) -> Value {
        self.text(&path.to_string_lossy())
    }

    /// As the terminal shows it.
    fn excerpt(&self, cause: &Diagnostic, label: &str) -> String {
        anstream::adapter::strip_str(&cause.render(label, PLAIN, self.0)).to_string()
    }

    fn earlier_try(&self, result: &ScenarioResult) -> Value {
        json!({
            "status": result.status,
            "lost": result.was_lost,
            "line": result.stop().map(|(step, _)| step.line),
            "message": self.text(result.stop().map_or("", |(_, problem)| &problem.message)),
            "duration_ms": milliseconds(result.duration),
        })
    }

    fn notes(&self, notes: &[Note]) -> Value {
        notes.iter().map(|note| json!({ "kind": note.kind, "message": self.text(&note.message) })).collect()
    }

    fn model(&self, model: &Model) -> Value {
        let usage = model.usage();
        json!({
            "name": self.text(&model.name().to_string()),
            "calls": usage.calls,
            "recalled": usage.recalled,
            "prompt_tokens": usage.prompt_tokens,
            "reply_tokens": usage.reply_tokens,
            "duration_ms": milliseconds(usage.time),
        })
    }

    fn scenario(&self, document: &Document, scenario: &Scenario, result: &ScenarioResult) -> Value {
        let excerpt = stop_of(document, scenario, result).map(|stop| self.excerpt(&stop, status_word(result.status)));
        json!({
            "file": self.path(&document.path),
            "name": self.text(&result.name),
            "line": scenario.line,
            "id": scenario.id.as_deref().map(|id| self.text(id)),
            "sheet": scenario.sheet.as_deref().map(|sheet| self.text(sheet)),
            "manual": scenario.has_tag("manual"),
            "example": scenario.example.as_ref().map(|example| json!({ "row": example.row, "line": example.line })),
            "tags": self.texts(&scenario.tags),
            "status": result.status,
            "flaky": result.is_flaky(),
            "earlier_tries": result.earlier_tries.iter().map(|own| self.earlier_try(own)).collect::<Value>(),
            "duration_ms": milliseconds(result.duration),
            "notes": self.notes(&result.notes),
            "cleanup": scenario.steps.iter().filter(|own| own.cleanup).zip(&result.cleanup).map(|(written, step)| self.step(written, step, None)).collect::<Value>(),
            "steps": scenario.steps.iter().zip(&result.steps).map(|(written, step)| self.step(written, step, excerpt.as_deref())).collect::<Value>(),
        })
    }

    fn step(&self, written: &Step, step: &StepResult, excerpt: Option<&str>) -> Value {
        let problem = step.problem.as_ref().map(|problem| {
            json!({
                "message": self.text(&problem.message),
                "words": problem.words.as_deref().map(|words| self.text(words)),
                "is_tie": problem.is_tie,
                "written": self.text(&written.template),
                "has_values": !written.table.is_empty() || written.doc_string.is_some() || written.doubt.is_some(),
                "help": problem.help.as_deref().map(|help| self.text(help)),
                "suggestions": self.texts(&problem.suggestions),
                "screenshot": problem.screenshot.as_deref().map(|path| self.path(path)),
                "excerpt": excerpt,
            })
        });
        json!({
            "line": step.line,
            "keyword": self.text(&written.keyword),
            "text": self.text(&step.text),
            "status": step.status,
            "replayed": step.replayed,
            "healed": step.healed,
            "engine": if step.by_model { "model" } else { "built-in" },
            "model_calls": step.model_usage.calls,
            "model_tokens": step.model_usage.prompt_tokens + step.model_usage.reply_tokens,
            "rewording": step.rewording.as_deref().map(|words| self.text(words)),
            "did": self.texts(&step.did),
            "reasons": self.texts(&step.reasons),
            "failed_requests": self.texts(&step.failed_requests),
            "notes": self.notes(&step.notes),
            "problem": problem,
            "duration_ms": milliseconds(step.duration),
            "grounding_ms": milliseconds(step.resolving),
        })
    }
}

impl Record {
    pub fn json<'r>(&'r self, exit: Option<Exit>, console: &'r Console) -> impl Serialize + 'r {
        Report { head: head(self, exit, console), scenarios: Scenarios(self, console) }
    }

    pub fn json_scenarios(&self, console: &Console) -> impl Iterator<Item = Value> {
        self.outcomes().map(|(document, scenario, result)| Writer(console).scenario(document, scenario, &result))
    }
}
