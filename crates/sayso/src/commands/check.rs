//! `sayso check`.

use crate::args::CheckArgs;
use crate::console::{Console, DIM, GREEN, YELLOW, count, paint};
use crate::diagnostic::{Diagnostic, place};
use crate::exit::Exit;
use crate::load::Suite;
use crate::settings::Settings;
use sayso_run::Explanation;
use sayso_scenario::{Document, Format, Scenario};

pub fn check(args: &CheckArgs) -> Exit {
    let settings = match Settings::load(&args.settings) {
        Ok(settings) => settings,
        Err(error) => {
            Console::default().errors(&[*error]);
            return Exit::BadInput;
        }
    };
    let console = Console::new(&settings.options.secrets);
    let suite = match Suite::load(&settings.selection(&args.selection)) {
        Ok(suite) => suite,
        Err(errors) => {
            console.errors(&errors);
            return Exit::BadInput;
        }
    };

    let mut steps = 0;
    let (mut unclear, mut said) = (Vec::new(), std::collections::HashSet::new());
    for (_, document, scenario) in suite.scenarios() {
        let mut explanations = sayso_run::explain(document, scenario, &settings.options);
        for explanation in explanations.iter_mut().filter(|own| own.is_for_model && settings.model.name.is_some()) {
            (explanation.clauses, explanation.problem) = (vec!["left to the model".into()], None);
        }
        console.print(&listing(document, scenario, &explanations, &console));
        steps += explanations.len();
        for (step, explanation) in scenario.steps.iter().zip(&explanations) {
            let problem =
                explanation.problem.as_ref().map(|problem| Diagnostic::of_step(document, scenario, step, problem));
            // A Background or an Outline repeats its steps, and once is enough to say it.
            unclear.extend(problem.filter(|new| said.insert((new.place(), new.message.clone()))));
        }
    }
    unclear.iter().for_each(|problem| console.print(&(problem.render("unclear", YELLOW, &console) + "\n")));
    suite.skips().iter().for_each(|skip| console.note(skip));
    let verdict = match unclear.len() {
        0 => paint(GREEN, "all understood"),
        number => paint(YELLOW, format!("{number} unclear")),
    };
    console.print(&format!("{}, {}: {verdict}\n", count(suite.selected.len(), "scenario"), count(steps, "step")));
    if unclear.is_empty() { Exit::Passed } else { Exit::Unclear }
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
