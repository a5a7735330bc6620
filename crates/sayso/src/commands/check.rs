//! `sayso check`.

use crate::args::CheckArgs;
use crate::console::{Console, DIM, GREEN, YELLOW, count, paint};
use crate::diagnostic::Diagnostic;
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
    let suite = match Suite::load(&args.selection) {
        Ok(suite) => suite,
        Err(errors) => {
            console.errors(&errors);
            return Exit::BadInput;
        }
    };

    let mut steps = 0;
    let mut unclear: Vec<Diagnostic> = Vec::new();
    for (_, document, scenario) in suite.scenarios() {
        let mut explanations = sayso_run::explain(document, scenario, &settings.options);
        for explanation in explanations.iter_mut().filter(|own| own.is_for_model && settings.model.name.is_some()) {
            (explanation.clauses, explanation.problem) = (vec!["left to the model".into()], None);
        }
        console.print(&listing(document, scenario, &explanations, &console));
        steps += explanations.len();
        for (step, explanation) in scenario.steps.iter().zip(&explanations) {
            let problem = explanation.problem.as_ref().map(|problem| Diagnostic::of_step(document, step, problem));
            // A Background or an Outline repeats its steps, and once is enough to say it.
            let is_new =
                |new: &Diagnostic| !unclear.iter().any(|old| old.place() == new.place() && old.message == new.message);
            unclear.extend(problem.filter(is_new));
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
    };
    let place = console.safe(&format!("{}:{}, {format}", document.path.display(), scenario.line));
    let mut text = format!("{}  {}\n", console.safe(&scenario.name), paint(DIM, place));
    for explanation in explanations {
        text += &format!("{}  {}\n", paint(DIM, format!("{:>5}", explanation.line)), console.safe(&explanation.text));
        for clause in &explanation.clauses {
            text += &format!("         {}\n", paint(DIM, format!("→ {}", console.safe(clause))));
        }
        if explanation.problem.is_some() {
            text += &format!("         {}\n", paint(YELLOW, "? unclear"));
        }
    }
    text + "\n"
}
