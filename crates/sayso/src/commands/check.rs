//! `sayso check`.

use crate::args::CheckArgs;
use crate::console::{Console, DIM, GREEN, YELLOW, count, paint};
use crate::diagnostic::{Diagnostic, place};
use crate::exit::Exit;
use crate::load::Suite;
use crate::report::{json_errors, write_report};
use crate::settings::Settings;
use sayso_run::Explanation;
use sayso_scenario::{Document, Format, Scenario};
use serde_json::{Value, json};

const FORMAT: u64 = 1;

pub fn check(args: &CheckArgs) -> Exit {
    let settings = Settings::load(&args.settings).map_err(|error| vec![*error]);
    let console = settings.as_ref().map_or_else(|_| Console::default(), |own| Console::new(&own.options.secrets));
    let read = settings
        .and_then(|own| Ok(read(&Suite::load(&own.selection(&args.selection))?, &own, args.json.is_some(), &console)));
    let errors = read.as_ref().err().cloned().unwrap_or_default();
    console.errors(&errors);
    let (exit, scenarios) = read.unwrap_or((Exit::BadInput, Vec::new()));
    let report = json!({ "format": FORMAT, "exit_code": exit.code(), "errors": json_errors(&errors, &console), "scenarios": scenarios });
    match args.json.iter().try_for_each(|path| write_report(path, &format!("{report:#}\n"))) {
        Ok(()) => exit,
        Err(error) => {
            console.errors(&[*error]);
            Exit::BadInput
        }
    }
}

fn as_json(own: &Explanation) -> Value {
    let problem =
        own.problem.as_ref().map(|own| json!({ "message": own.message, "words": own.words, "help": own.help }));
    json!({ "line": own.line, "text": own.text, "sure": problem.is_none() && !own.is_for_model, "english": own.clauses, "typed": own.typed, "problem": problem })
}

/// Prints how each step reads, and returns that as JSON if it is wanted.
fn read(suite: &Suite, settings: &Settings, wants_json: bool, console: &Console) -> (Exit, Vec<Value>) {
    let (mut steps, mut scenarios) = (0, Vec::new());
    let (mut unclear, mut said) = (Vec::new(), std::collections::HashSet::new());
    for (_, document, scenario) in suite.scenarios() {
        let mut explanations = sayso_run::explain(document, scenario, &settings.options);
        for explanation in explanations.iter_mut().filter(|own| own.is_for_model && settings.model.name.is_some()) {
            (explanation.clauses, explanation.problem) = (vec!["left to the model".into()], None);
        }
        console.print(&listing(document, scenario, &explanations, console));
        steps += explanations.len();
        scenarios.extend(wants_json.then(|| json!({ "file": console.safe(&document.path.to_string_lossy()), "name": console.safe(&scenario.name), "steps": explanations.iter().map(as_json).collect::<Value>() })));
        for (step, explanation) in scenario.steps.iter().zip(&explanations) {
            let problem =
                explanation.problem.as_ref().map(|problem| Diagnostic::of_step(document, scenario, step, problem));
            // A Background or an Outline repeats its steps, and once is enough to say it.
            unclear.extend(problem.filter(|new| said.insert((new.place(), new.message.clone()))));
        }
    }
    unclear.iter().for_each(|problem| console.print(&(problem.render("unclear", YELLOW, console) + "\n")));
    suite.skips().iter().for_each(|skip| console.note(skip));
    let verdict = match unclear.len() {
        0 => paint(GREEN, "all understood"),
        number => paint(YELLOW, format!("{number} unclear")),
    };
    console.print(&format!("{}, {}: {verdict}\n", count(suite.selected.len(), "scenario"), count(steps, "step")));
    (if unclear.is_empty() { Exit::Passed } else { Exit::Unclear }, scenarios)
}

fn listing(document: &Document, scenario: &Scenario, explanations: &[Explanation], console: &Console) -> String {
    let format = match document.format {
        Format::Gherkin => "Gherkin",
        Format::Numbered => "numbered steps",
        Format::Markdown => "Markdown",
        Format::Prose => "prose",
        Format::GeniaJson => "GenIA JSON",
        Format::Sheet => "spreadsheet",
    };
    let place = console.safe(&format!("{}, {format}", place(&document.path, scenario.sheet.as_deref(), scenario.line)));
    let mut text = format!("{}  {}\n", console.safe(&scenario.name), paint(DIM, place));
    for (step, explanation) in scenario.steps.iter().zip(explanations) {
        text += &format!("{}  {}\n", paint(DIM, format!("{:>5}", explanation.line)), console.safe(&explanation.text));
        for row in step.table.iter().filter(|_| document.format == Format::Sheet) {
            text += &format!("         | {} |\n", console.safe(&row.join(" | ")));
        }
        for clause in &explanation.clauses {
            text += &format!("         {}\n", paint(DIM, format!("→ {}", console.safe(clause))));
        }
        if explanation.problem.is_some() {
            text += &format!("         {}\n", paint(YELLOW, "? unclear"));
        }
    }
    text + "\n"
}
