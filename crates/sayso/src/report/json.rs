//! The JSON report. Keys may be added within a format, but never changed or removed.

use super::{Record, STATUSES, status_word};
use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use sayso_model::Model;
use sayso_run::{Note, ScenarioResult, StepResult};
use sayso_scenario::{Document, Scenario};
use serde_json::{Map, Value, json};
use std::path::Path;
use std::time::Duration;

const FORMAT: u32 = 1;

pub fn render(record: &Record, exit: Option<Exit>, console: &Console) -> String {
    let writer = Writer(console);
    let summary: Map<_, _> =
        STATUSES.iter().map(|status| (status_word(*status).into(), record.count(*status).into())).collect();
    let skipped_files =
        record.suite.skipped_files.iter().map(|(file, reason)| json!({ "file": writer.path(file), "reason": reason }));
    let skipped_lines = record.suite.documents.iter().filter(|document| !document.skipped_lines.is_empty());
    let skipped_lines =
        skipped_lines.map(|document| json!({ "file": writer.path(&document.path), "lines": document.skipped_lines }));
    let report = json!({
        "format": FORMAT,
        "exit_code": exit.map(Exit::code),
        "browser": record.browser,
        "duration_ms": milliseconds(record.duration),
        "summary": summary,
        "model": record.model.as_deref().map(|model| writer.model(model)),
        "errors": json_errors(&record.errors, console),
        "warnings": writer.texts(&record.warnings),
        "skipped_files": skipped_files.collect::<Value>(),
        "skipped_lines": skipped_lines.collect::<Value>(),
        "locks_written": record.locks_written.iter().map(|lock| writer.path(lock)).collect::<Value>(),
        "scenarios": record.outcomes().map(|(document, scenario, result)| writer.scenario(document, scenario, &result)).collect::<Value>(),
    });
    format!("{report:#}\n")
}

pub fn json_errors(errors: &[Diagnostic], console: &Console) -> Value {
    let writer = Writer(console);
    let one = |error: &Diagnostic| {
        json!({
            "message": writer.text(&error.message),
            "file": error.file.as_deref().map(|file| writer.path(file)),
            "line": error.line,
            "help": error.help.as_deref().map(|help| writer.text(help)),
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
        json!({
            "file": self.path(&document.path),
            "name": self.text(&result.name),
            "line": scenario.line,
            "example": scenario.example.as_ref().map(|example| json!({ "row": example.row, "line": example.line })),
            "tags": self.texts(&scenario.tags),
            "status": result.status,
            "duration_ms": milliseconds(result.duration),
            "notes": self.notes(&result.notes),
            "steps": result.steps.iter().map(|step| self.step(step)).collect::<Value>(),
        })
    }

    fn step(&self, step: &StepResult) -> Value {
        let problem = step.problem.as_ref().map(|problem| {
            json!({
                "message": self.text(&problem.message),
                "help": problem.help.as_deref().map(|help| self.text(help)),
                "suggestions": self.texts(&problem.suggestions),
                "screenshot": problem.screenshot.as_deref().map(|path| self.path(path)),
            })
        });
        json!({
            "line": step.line,
            "text": self.text(&step.text),
            "status": step.status,
            "replayed": step.replayed,
            "healed": step.healed,
            "engine": if step.by_model { "model" } else { "built-in" },
            "did": self.texts(&step.did),
            "notes": self.notes(&step.notes),
            "problem": problem,
            "duration_ms": milliseconds(step.duration),
            "grounding_ms": milliseconds(step.grounding),
        })
    }
}
