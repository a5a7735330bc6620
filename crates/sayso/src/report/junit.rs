//! The JUnit report: a suite for each file, a case for each scenario.

use super::{Record, status_word, stop_of, title};
use crate::console::{Console, PLAIN};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};
use sayso_run::{ScenarioResult, Status};

pub fn render(record: &Record, exit: Option<Exit>, console: &Console) -> Result<String, SerializeError> {
    let mut suites: Vec<TestSuite> = Vec::new();
    for (document, scenario, result) in record.outcomes() {
        let file = console.safe(&document.path.to_string_lossy());
        let stop = stop_of(document, scenario, &result).unwrap_or_default();
        let status = match result.status {
            Status::Passed => TestCaseStatus::success(),
            Status::Skipped => TestCaseStatus::skipped(),
            Status::Failed | Status::Unclear => {
                non_success(NonSuccessKind::Failure, status_word(result.status), &stop, console)
            }
            Status::Error => non_success(NonSuccessKind::Error, "error", &stop, console),
        };
        let mut case = TestCase::new(console.safe(&title(scenario, &result)), status);
        case.set_classname(&file).set_time(result.duration).set_system_out(transcript(&result, console));
        if suites.last().is_none_or(|suite| suite.name.as_str() != file) {
            suites.push(TestSuite::new(file));
        }
        if let Some(suite) = suites.last_mut() {
            suite.add_test_case(case);
        }
    }
    // A report of nothing but skipped cases would look green.
    let unfinished = exit.is_none().then(|| Diagnostic::new("the run did not finish"));
    let errors = record.errors.iter().chain(&unfinished).map(|error| {
        let name = console.safe(&error.place().unwrap_or_else(|| "run".into()));
        TestCase::new(name, non_success(NonSuccessKind::Error, "error", error, console))
    });
    let mut own = TestSuite::new("sayso");
    own.add_test_cases(errors);
    suites.extend(Some(own).filter(|suite| suite.tests > 0));
    Report::new("sayso").set_time(record.duration).add_test_suites(suites).to_string()
}

fn non_success(kind: NonSuccessKind, label: &str, cause: &Diagnostic, console: &Console) -> TestCaseStatus {
    let description = anstream::adapter::strip_str(&cause.render(label, PLAIN, console)).to_string();
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(label).set_message(console.safe(&cause.message)).set_description(description);
    status
}

fn transcript(result: &ScenarioResult, console: &Console) -> String {
    let mut lines = Vec::new();
    for step in &result.steps {
        lines.push(format!("{:<7} {:>4}  {}", status_word(step.status), step.line, step.text));
        lines.extend(step.notes.iter().map(|note| format!("note          {}", note.message)));
    }
    lines.extend(result.notes.iter().map(|note| format!("note          {}", note.message)));
    lines.iter().map(|line| console.safe(line) + "\n").collect()
}
