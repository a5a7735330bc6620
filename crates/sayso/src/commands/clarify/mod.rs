//! `sayso clarify`.

mod dialogue;

use super::frame::{self, Failure};
use crate::args::ClarifyArgs;
use crate::console::{Console, DIM, GREEN, PLAIN, RED, YELLOW, count, paint};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::settings::Settings;
use crate::signals;
use dialogue::Dialogue;
use sayso_browser::Browser;
use sayso_scenario::{Document, Format};
use sayso_vary::VaryError;
use sayso_vary::clarify::{Clarifier, Question, Summary};
use serde_json::{Value, json};

/// What has been found so far.
#[derive(Default)]
struct Findings {
    /// Each with its scenario's name.
    open: Vec<(String, Question)>,
    summaries: Vec<Summary>,
    is_written: bool,
}

pub async fn clarify(args: &ClarifyArgs) -> Exit {
    let stop = signals::stop_requested();
    let (settings, console) = frame::settings(&args.settings);
    let mut findings = Findings::default();
    let outcome = async {
        let (settings, suite) = (settings?, frame::one_file(&args.file, &args.tags)?);
        if suite.documents.iter().any(|document| document.format == Format::Sheet)
            && (args.write || !args.answers.is_empty())
        {
            let error = Diagnostic::new("sayso does not write into a spreadsheet").at(&args.file, None);
            return Err(Failure::new(
                Exit::BadInput,
                error.with_help("put the answers into its test data, as LABEL: VALUE"),
            ));
        }
        frame::with_browser(&settings, args.headed, stop, async |browser| {
            work(args, &settings, &suite, browser, &console, &mut findings).await
        })
        .await
    };
    let outcome = outcome.await;
    frame::finish(outcome, args.json.as_deref().as_slice(), None, report(&findings, &console), &console)
}

async fn work(
    args: &ClarifyArgs,
    settings: &Settings,
    suite: &Suite,
    browser: &dyn Browser,
    console: &Console,
    findings: &mut Findings,
) -> Result<Exit, Failure> {
    let Some(original) = suite.documents.first() else { return Ok(Exit::BadInput) };
    let fail = |error| Failure::of_vary(error, suite, settings);
    let (mut document, mut dialogue, mut stopped) = (original.clone(), Dialogue::new(&args.answers, console), None);
    for id in &suite.selected {
        let mut clarifier = Clarifier::new(document, id.scenario, &settings.options, browser).await.map_err(fail)?;
        if original.format != Format::Sheet {
            dialogue.settle(&mut clarifier, &settings.options).await.map_err(fail)?;
        }
        let name = &clarifier.scenario().name;
        findings.open.extend(clarifier.questions.iter().map(|question| (name.clone(), question.clone())));
        findings.summaries.push(clarifier.summary());
        if let Some(result) = clarifier.stop() {
            let now = Suite { documents: vec![clarifier.document.clone()], ..Suite::default() };
            stopped.get_or_insert(Failure::of_vary(VaryError::Stopped(Box::new(result.clone())), &now, settings));
        }
        document = clarifier.document;
    }
    if let Some(unused) = dialogue.unused().filter(|_| stopped.is_none()) {
        let fields: Vec<&str> = findings.open.iter().map(|(_, question)| question.field.as_str()).collect();
        let help = if fields.is_empty() {
            "no question is open".into()
        } else {
            format!("the open ones are about {}", fields.join(", "))
        };
        return Err(Failure::new(
            Exit::BadInput,
            Diagnostic::new(format!("the answer \"{unused}\" fits no question")).with_help(help),
        ));
    }
    if document.source != original.source {
        console.print(&diff(original, &document.source, console));
        if args.write || dialogue.agrees(&format!("Save {}?", original.path.display())).await {
            let saved = original.save(&document.source);
            saved.map_err(|error| {
                Failure::new(Exit::BadInput, Diagnostic::new(error.to_string()).at(&original.path, None))
            })?;
            findings.is_written = true;
            console.print(&console.wrote(&original.path));
        } else {
            console.note("nothing was saved; --write saves it");
        }
    }
    for (name, question) in &findings.open {
        let about =
            if suite.selected.len() > 1 { paint(DIM, format!("  ({})", console.safe(name))) } else { String::new() };
        console.print(&format!(
            "{} {}{about}\n{}",
            paint(YELLOW, "question"),
            console.safe(&question.text),
            dialogue::choices(question, console)
        ));
    }
    match (stopped, findings.open.first()) {
        (Some(failure), _) => return Err(failure),
        (_, Some((_, first))) => {
            let open = count(findings.open.len(), "open question");
            console.print(&format!(
                "\n{open}. Answer at a terminal, or with --answer \"{}=…\"\n",
                console.safe(&first.field)
            ));
        }
        _ => console.print(&format!("{}\n", paint(GREEN, "No question is open."))),
    }
    Ok(if findings.open.is_empty() { Exit::Passed } else { Exit::Unclear })
}

fn diff(old: &Document, new: &str, console: &Console) -> String {
    let name = old.path.to_string_lossy();
    let diff = similar::TextDiff::from_lines(old.source.as_str(), new)
        .unified_diff()
        .context_radius(2)
        .header(&name, &name)
        .to_string();
    let style = |line: &str| {
        [("+", GREEN), ("-", RED), ("@", DIM)]
            .into_iter()
            .find(|(mark, _)| line.starts_with(mark))
            .map_or(PLAIN, |(_, style)| style)
    };
    diff.lines().map(|line| paint(style(line), console.safe(line)) + "\n").collect()
}

fn report(findings: &Findings, console: &Console) -> Value {
    let masked = |texts: &[String]| texts.iter().map(|text| console.masked(text)).collect::<Vec<_>>();
    let question = |(scenario, own): &(String, Question)| {
        json!({
            "field": console.masked(&own.field),
            "question": console.masked(&own.text),
            "choices": masked(&own.choices),
            "scenario": console.masked(scenario),
        })
    };
    let summary = |own: &Summary| {
        json!({
            "scenario": console.masked(&own.scenario),
            "parameter_list": masked(&own.parameter_list),
            "is_effective": own.is_effective,
            "scenario_template": console.masked(&own.scenario_template),
        })
    };
    let mut report = findings.summaries.first().map_or(json!({}), summary);
    report["questions"] = findings.open.iter().map(question).collect();
    report["written"] = findings.is_written.into();
    report["scenarios"] = findings.summaries.iter().map(summary).collect();
    report
}
