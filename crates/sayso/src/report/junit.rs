//! The JUnit report: a suite for each file, a case for each scenario. It is made from the JSON report.

use super::read::{Cause, Report, Scenario};
use crate::console::Console;
use quick_junit::{NonSuccessKind, Property, SerializeError, TestCase, TestCaseStatus, TestRerun, TestSuite};
use std::collections::HashMap;
use std::time::Duration;

pub fn render(report: &Report) -> Result<String, SerializeError> {
    let (mut suites, mut taken) = (Vec::<TestSuite>::new(), HashMap::<_, usize>::new());
    for scenario in &report.scenarios {
        let file = safe(&scenario.file);
        let mut status = match scenario.status.as_str() {
            "passed" => TestCaseStatus::success(),
            "skipped" => TestCaseStatus::skipped(),
            other => non_success(other, &scenario.stop().cloned().unwrap_or_default()),
        };
        if scenario.manual {
            status.set_message("@manual");
        }
        for earlier in scenario.earlier_tries.iter().filter(|own| !own.lost) {
            let mut rerun = TestRerun::new(kind(&earlier.status));
            rerun.set_type(&earlier.status).set_message(safe(&earlier.message));
            status.add_rerun(rerun);
        }
        // Viewers take a dot in a class's name for the end of a package's, and show one case of each name.
        let (class, title) = (file.replace('.', "_"), safe(&scenario.title()));
        let repeats = *taken.entry((class.clone(), title.clone())).and_modify(|count| *count += 1).or_insert(1);
        let mut case = TestCase::new(if repeats == 1 { title } else { format!("{title} (#{repeats})") }, status);
        case.extra.insert("file".into(), file.as_str().into());
        case.set_classname(class).set_time(time(scenario.duration_ms)).set_system_out(transcript(scenario));
        case.add_properties(scenario.id.iter().map(|id| Property::new("test_id", safe(id))));
        if suites.last().is_none_or(|suite| suite.name.as_str() != file) {
            suites.push(TestSuite::new(file));
        }
        if let Some(suite) = suites.last_mut() {
            suite.add_test_case(case);
        }
    }
    // A report of nothing but skipped cases would look green.
    let unfinished = report.exit_code.is_none().then(|| Cause::new("the run did not finish"));
    let errors = report.errors.iter().chain(&unfinished);
    let mut own = TestSuite::new("sayso");
    own.add_test_cases(errors.map(|error| TestCase::new(safe(&error.place()), non_success("error", error))));
    suites.extend(Some(own).filter(|suite| suite.tests > 0));
    quick_junit::Report::new("sayso").set_time(time(report.duration_ms)).add_test_suites(suites).to_string()
}

/// The report's texts are masked already.
fn safe(text: &str) -> String {
    Console::default().safe(text)
}

fn time(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

fn kind(status: &str) -> NonSuccessKind {
    if status == "error" { NonSuccessKind::Error } else { NonSuccessKind::Failure }
}

fn non_success(label: &str, cause: &Cause) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind(label));
    status.set_type(label).set_message(safe(&cause.message)).set_description(cause.shown());
    status
}

fn transcript(scenario: &Scenario) -> String {
    let mut lines = Vec::new();
    for step in &scenario.steps {
        lines.push(format!("{:<7} {:>4}  {}", step.status, step.line, step.text));
        lines.extend(step.notes.iter().map(|note| format!("note          {}", note.message)));
    }
    lines.extend(scenario.notes.iter().map(|note| format!("note          {}", note.message)));
    lines.iter().map(|line| safe(line) + "\n").collect()
}
