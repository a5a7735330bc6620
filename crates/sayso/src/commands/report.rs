//! `sayso report`: one report from those of several runs, such as a suite's shards.

use crate::args::ReportArgs;
use crate::console::{Console, DIM, count, paint};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::report::read::Report;
use crate::report::{FORMAT, ReportFiles, json_errors, painted, stops, tally};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};

const LISTS: [&str; 6] = ["errors", "warnings", "skipped_files", "skipped_lines", "locks_written", "scenarios"];

struct Part<'p> {
    path: &'p Path,
    json: Value,
    report: Report,
}

pub fn report(args: &ReportArgs) -> Exit {
    let (console, mut parts, mut faults) = (Console::default(), Vec::new(), Vec::new());
    let outputs = [&args.json, &args.junit, &args.html, &args.messages]
        .into_iter()
        .flatten()
        .filter_map(|path| path.canonicalize().ok());
    let outputs: Vec<PathBuf> = outputs.collect();
    if let Some(path) = args.reports.iter().find(|path| path.canonicalize().is_ok_and(|own| outputs.contains(&own))) {
        console.errors(&[Diagnostic::new("this report would be both read and overwritten").at(path, None)]);
        return Exit::BadInput;
    }
    for path in &args.reports {
        match Report::read(path) {
            Ok((report, json)) => parts.push(Part { path, report, json }),
            Err(why) => faults.push(Diagnostic::new(why).at(path, None)),
        }
    }
    faults.extend(gaps(&parts));
    let worst = parts.iter().filter_map(|part| part.report.exit_code.map(Exit::from_code));
    let exit = worst.chain(faults.first().map(|_| Exit::BadInput)).max().unwrap_or(Exit::BadInput);
    let merged = merge(&parts, json_errors(&faults, &console), exit);
    if let Ok(report) = Report::deserialize(&merged) {
        console.print(&overview(&report, &merged, parts.len(), &console));
    }
    let unwritten = ReportFiles {
        json: args.json.clone(),
        junit: args.junit.clone(),
        html: args.html.clone(),
        messages: args.messages.clone(),
    }
    .write(&merged, &[]);
    console.errors(&unwritten);
    if unwritten.is_empty() { exit } else { exit.max(Exit::BadInput) }
}

/// A suite of which a part is missing has not passed.
fn gaps(parts: &[Part]) -> Vec<Diagnostic> {
    let unfinished = parts.iter().filter(|part| part.report.exit_code.is_none());
    let mut faults: Vec<_> =
        unfinished.map(|part| Diagnostic::new("this run did not finish").at(part.path, None)).collect();
    let shards: Vec<_> = parts.iter().filter_map(|part| Some((part.report.shard.as_ref()?, part.path))).collect();
    for (at, part) in parts.iter().enumerate().filter(|(_, part)| part.report.shard.is_none()) {
        let twin = parts[..at].iter().find(|other| other.json == part.json);
        let why = twin.map(|twin| format!("this is the same run as {}", twin.path.display()));
        let why = why.or(shards.first().map(|_| "this is no shard, and would be counted beside them".into()));
        faults.extend(why.map(|why| Diagnostic::new(why).at(part.path, None)));
    }
    let Some((first, first_path)) = shards.first() else { return faults };
    for (at, (shard, path)) in shards.iter().enumerate() {
        let why = match shards[..at].iter().find(|(other, _)| other == shard) {
            Some((_, other)) => format!("shard {}/{} is also in {}", shard.index, shard.total, other.display()),
            None if (shard.total, &shard.suite) != (first.total, &first.suite) => {
                format!("this is a shard of another suite or split than {}", first_path.display())
            }
            None => continue,
        };
        faults.push(Diagnostic::new(why).at(path, None));
    }
    let missing = (1..=first.total).filter(|index| shards.iter().all(|(shard, _)| shard.index != *index));
    faults.extend(missing.take(20).map(|index| Diagnostic::new(format!("shard {index}/{} is missing", first.total))));
    faults
}

fn merge(parts: &[Part], faults: Value, exit: Exit) -> Value {
    let each = |key: &'static str| parts.iter().map(move |part| &part.json[key]);
    let mut merged = json!({
        "format": FORMAT,
        "exit_code": exit.code(),
        "browser": each("browser").find(|own| !own.is_null()),
        "duration_ms": parts.iter().map(|part| part.report.duration_ms).fold(0.0, f64::max),
        "started_ms": each("started_ms").filter_map(Value::as_u64).min(),
        "shard": null,
        "summary": sum(each("summary")),
        "flaky": parts.iter().flat_map(|part| &part.report.scenarios).filter(|own| own.flaky).count(),
        "model": Some(sum(each("model"))).filter(|own| !own.is_empty()),
    });
    for key in LISTS {
        let mut items: Vec<&Value> = Vec::new();
        for item in each(key).chain((key == "errors").then_some(&faults)).filter_map(Value::as_array).flatten() {
            // Every shard reads the whole suite, and so tells of the same skipped files.
            items.extend((key == "scenarios" || !items.contains(&item)).then_some(item));
        }
        if key == "scenarios" {
            items.sort_by_key(|own| {
                (own["file"].as_str(), own["sheet"].as_str(), own["line"].as_u64(), own["example"]["row"].as_u64())
            });
        }
        merged[key] = json!(items);
    }
    merged["stops"] = json!(stops::groups(merged["scenarios"].as_array().into_iter().flatten()));
    merged
}

/// Numbers add up, and of other values the first stands.
fn sum<'v>(objects: impl Iterator<Item = &'v Value>) -> Map<String, Value> {
    let mut total = Map::new();
    for (key, value) in objects.filter_map(Value::as_object).flatten() {
        let add = |old: &mut Value| match (old.as_u64().zip(value.as_u64()), old.as_f64().zip(value.as_f64())) {
            (Some((one, other)), _) => *old = one.saturating_add(other).into(),
            (_, Some((one, other))) => *old = (one + other).into(),
            _ => {}
        };
        total.entry(key).and_modify(add).or_insert_with(|| value.clone());
    }
    total
}

fn overview(report: &Report, json: &Value, parts: usize, console: &Console) -> String {
    let mut text = String::new();
    for scenario in report.scenarios.iter().filter(|own| own.status != "passed" || own.flaky) {
        let word = painted(if scenario.flaky { "flaky" } else { &scenario.status });
        text += &format!("{word}  {}  {}\n", console.safe(&scenario.title()), paint(DIM, console.safe(&scenario.file)));
        text.extend(scenario.stop().map(|stop| format!("\n{}\n", stop.shown())));
    }
    text.extend(report.errors.iter().map(|error| error.shown()));
    format!(
        "{text}\n{}{} in {}: {}\n",
        stops::summary(&stops::groups(json["scenarios"].as_array().into_iter().flatten()), console),
        count(report.scenarios.len(), "scenario"),
        count(parts, "report"),
        tally(&json["summary"], report.scenarios.iter().filter(|own| own.flaky).count())
    )
}
