//! What a person watches. Each scenario is printed whole when it ends, so that parallel ones don't interleave.

use super::stops;
use crate::console::{CYAN, Console, DIM, YELLOW, count, paint};
use crate::diagnostic::Diagnostic;
use crate::load::Suite;
use crate::report::record::{Record, STATUSES, status_word, stop_of, title};
use crate::report::status::painted;
use crate::report::status::style;
use indicatif::{ProgressBar, ProgressStyle};
use sayso_model::Model;
use sayso_run::{Event, Note, NoteKind, ScenarioResult, Status, StepResult};
use serde_json::Value;
use std::time::Duration;

pub struct Terminal<'a> {
    console: &'a Console,
    verbose: bool,
    /// It draws itself only on a terminal.
    progress: ProgressBar,
}

/// `3 passed, 1 failed`, from a report's summary.
pub fn tally(summary: &Value, flaky: usize) -> String {
    let numbers = STATUSES.map(status_word).map(|word| (word, summary[word].as_u64().unwrap_or_default()));
    let counts = numbers.into_iter().filter(|(_, number)| *number > 0);
    let counts = counts.map(|(word, number)| paint(style(word), format!("{number} {word}")));
    let flaky = (flaky > 0).then(|| paint(YELLOW, format!("{flaky} of the passed flaky")));
    counts.chain(flaky).collect::<Vec<_>>().join(", ")
}

impl<'a> Terminal<'a> {
    pub fn start(console: &'a Console, suite: &Suite, verbose: bool, asks: bool) -> Self {
        suite.skips().iter().for_each(|skip| console.note(skip));
        let progress = ProgressBar::new(suite.selected.len() as u64).with_message("starting the browser");
        if asks {
            progress.set_draw_target(indicatif::ProgressDrawTarget::hidden());
        }
        if let Ok(style) = ProgressStyle::with_template("{spinner} {pos}/{len}  {wide_msg}") {
            progress.set_style(style);
        }
        progress.enable_steady_tick(Duration::from_millis(100));
        Self { console, verbose, progress }
    }

    pub fn hear(&self, event: &Event, suite: &Suite) {
        match event {
            Event::StepStarted { id, step } => {
                if let Some(text) = suite.get(*id).and_then(|(_, scenario)| scenario.texts().nth(*step)) {
                    self.progress.set_message(self.console.safe(&text));
                }
            }
            Event::ScenarioFinished(result) => {
                self.progress.inc(1);
                self.progress.suspend(|| self.console.print(&self.scenario(result, suite)));
            }
            Event::ScenarioStarted(_) | Event::LockWritten(_) | Event::LockNotWritten { .. } => {}
        }
    }

    fn scenario(&self, result: &ScenarioResult, suite: &Suite) -> String {
        let Some((document, scenario)) = suite.get(result.id) else { return String::new() };
        let word = if result.is_flaky() { "flaky" } else { status_word(result.status) };
        let details = format!("{}, {:.1}s", document.path.display(), result.duration.as_secs_f64());
        let title = self.console.safe(&title(&result.name, scenario.example.as_ref().map(|example| example.row)));
        let mut text = format!("{}  {title}  {}\n", painted(word), paint(DIM, self.console.safe(&details)));
        for (number, earlier) in (1..).zip(&result.earlier_tries) {
            let Some((step, problem)) = earlier.stop() else { continue };
            let label = paint(YELLOW, format!("try {number}, {}", status_word(earlier.status)));
            text += &format!("         {label} (line {}): {}\n", step.line, self.console.safe(&problem.message));
        }
        for step in &result.steps {
            if self.verbose {
                text += &step_done(step, &paint(DIM, format!("{:>4}", step.line)), self.console);
            }
            text.extend(step.notes.iter().map(|note| note_line(note, Some(step.line), self.console)));
        }
        text.extend(result.notes.iter().map(|note| note_line(note, None, self.console)));
        if let Some(stop) = stop_of(document, scenario, result) {
            text += &format!("\n{}\n", stop.render(word, style(word), self.console));
        }
        text
    }

    pub fn finish(&self, record: &Record) {
        self.progress.finish_and_clear();
        if record.results.is_empty() {
            return;
        }
        let stops = stops::groups(record.json_scenarios(self.console));
        let mut text = format!("\n{}", stops::summary(&stops, self.console));
        for lock in &record.locks_written {
            text += &self.console.wrote(lock);
        }
        for warning in &record.warnings {
            text += &format!("{}  {}\n", paint(YELLOW, "warning"), self.console.safe(warning));
        }
        if let Some(model) = &record.model {
            text += &cost_line(model, self.console);
        }
        self.console.print(&(text + &summary(record)));
    }
}

fn step_done(step: &StepResult, line: &str, console: &Console) -> String {
    let mark = match step.status {
        Status::Passed => '✓',
        Status::Failed | Status::Error => '✗',
        Status::Unclear => '?',
        Status::Skipped => '-',
    };
    let mark = paint(style(status_word(step.status)), mark);
    let did = step.did.iter().map(|did| format!("           {}\n", paint(DIM, console.safe(did))));
    format!("  {mark}{line}  {}\n{}", console.safe(&step.text), did.collect::<String>())
}

fn note_line(note: &Note, line: Option<usize>, console: &Console) -> String {
    let (style, kind) = match note.kind {
        NoteKind::Skipped => (CYAN, "note"),
        NoteKind::LookedInside => (CYAN, "opened"),
        NoteKind::Cleanup => (YELLOW, "cleanup"),
        NoteKind::Pointed => (CYAN, "pointed"),
        NoteKind::Healed => (YELLOW, "healed"),
        NoteKind::MadeUp => (CYAN, "made up"),
        NoteKind::Dismissed => (CYAN, "dismissed"),
        NoteKind::PageError => (YELLOW, "page error"),
        NoteKind::Model => (CYAN, "model"),
        NoteKind::SavedState => (CYAN, "once"),
        NoteKind::Warning => (YELLOW, "warning"),
    };
    let place = line.map(|line| format!(" (line {line})")).unwrap_or_default();
    format!("         {}{place}: {}\n", paint(style, kind), console.safe(&note.message))
}

/// A step that belongs to no file, with its notes and its problem.
pub fn step_lines(step: &StepResult, console: &Console) -> String {
    let notes: String = step.notes.iter().map(|note| note_line(note, None, console)).collect();
    let (word, problem) = (status_word(step.status), step.problem.as_ref().map(Diagnostic::of_problem));
    step_done(step, "", console)
        + &notes
        + &problem.map(|own| own.render(word, style(word), console)).unwrap_or_default()
}

pub fn cost_line(model: &Model, console: &Console) -> String {
    format!("{}    {}\n", paint(CYAN, "model"), console.safe(&cost(model)))
}

pub fn cost(model: &Model) -> String {
    let usage = model.usage();
    let recalled =
        if usage.recalled > 0 { format!(", {} answered from a record", usage.recalled) } else { String::new() };
    let (calls, tokens) = (count(usage.calls as usize, "call"), usage.prompt_tokens + usage.reply_tokens);
    format!("{}: {calls}, {tokens} tokens, {:.1}s{recalled}", model.name(), usage.time.as_secs_f64())
}

fn summary(record: &Record) -> String {
    let steps =
        || record.results.values().flat_map(|result| &result.steps).filter(|step| step.status != Status::Skipped);
    let (replayed, healed) = (steps().filter(|step| step.replayed).count(), steps().filter(|step| step.healed).count());
    let by_model = steps().filter(|step| step.by_model).count();
    let details = [(replayed, "replayed"), (healed, "healed"), (by_model, "decided by a model")]
        .into_iter()
        .filter(|(number, _)| *number > 0);
    let details: String = details.map(|(number, what)| format!(", {number} {what}")).collect();
    let (scenarios, steps) =
        (count(record.suite.selected.len() + record.suite.manual.len(), "scenario"), count(steps().count(), "step"));
    format!(
        "{scenarios}: {} ({steps}{details}) in {:.1}s\n",
        tally(&record.summary(), record.flaky()),
        record.duration.as_secs_f64()
    )
}
