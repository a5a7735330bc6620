//! Compares the Gherkin reader with Cucumber's conformance files: `conformance DIR`, where DIR holds `good/` and `bad/`.

use sayso_scenario::{Intent, Scenario};
use serde_json::{Value, json};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Cucumber refuses this file, which we read as prose.
const ACCEPTED_ON_PURPOSE: &str = "not_gherkin.feature";

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<ExitCode> {
    let root = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder that holds good/ and bad/")?);
    let (good, bad) = (features(&root.join("good"))?, features(&root.join("bad"))?);
    let mut agreed = 0;
    for file in &good {
        match compare(file) {
            Ok(()) => agreed += 1,
            Err(difference) => println!("differs   {}: {difference}", file.display()),
        }
    }
    let accepted: Vec<_> = bad.iter().filter(|file| sayso_scenario::read(file).is_ok()).collect();
    accepted.iter().for_each(|file| println!("accepted  {}", file.display()));
    println!("good: {agreed}/{} give the expected steps", good.len());
    println!("bad: {}/{} refused", bad.len() - accepted.len(), bad.len());
    let conforms = agreed == good.len() && accepted.iter().all(|file| file.ends_with(ACCEPTED_ON_PURPOSE));
    Ok(if conforms { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn features(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "feature"));
    files.sort();
    Ok(files)
}

fn compare(file: &Path) -> Outcome<()> {
    let scenarios = sayso_scenario::read(file)?.scenarios;
    let pickles = std::fs::read_to_string(file.with_extension("feature.pickles.ndjson"))?;
    if pickles.lines().count() != scenarios.len() {
        return Err(format!("{} scenarios, not {}", scenarios.len(), pickles.lines().count()).into());
    }
    for (line, scenario) in pickles.lines().zip(&scenarios) {
        let pickle = &serde_json::from_str::<Value>(line)?["pickle"];
        // We give a nameless scenario a name.
        let same_name = pickle["name"] == "" || pickle["name"] == scenario.name;
        let (ours, theirs) = (summarise_scenario(scenario), summarise_pickle(pickle));
        if !same_name || ours != theirs {
            return Err(format!("{} is {ours}, not {theirs}", scenario.name).into());
        }
    }
    Ok(())
}

fn summarise_scenario(scenario: &Scenario) -> Value {
    let example = scenario.example.as_ref();
    let steps = scenario.steps.iter().map(|step| {
        let intent = match step.intent {
            Intent::Unknown => "Unknown",
            Intent::Context => "Context",
            Intent::Action => "Action",
            Intent::Outcome => "Outcome",
        };
        json!([step.text(example), intent, step.filled_table(example), step.filled_doc_string(example)])
    });
    let tags: Vec<_> = scenario.tags.iter().map(|tag| format!("@{tag}")).collect();
    json!([example.map_or(scenario.line, |example| example.line), tags, steps.collect::<Value>()])
}

fn summarise_pickle(pickle: &Value) -> Value {
    let steps = each(&pickle["steps"], |step| {
        let rows = &step["argument"]["dataTable"]["rows"];
        let table = each(rows, |row| each(&row["cells"], |cell| cell["value"].clone()));
        json!([step["text"], step["type"], table, step["argument"]["docString"]["content"]])
    });
    json!([pickle["location"]["line"], each(&pickle["tags"], |tag| tag["name"].clone()), steps])
}

fn each(list: &Value, summarise: impl Fn(&Value) -> Value) -> Value {
    list.as_array().into_iter().flatten().map(summarise).collect()
}
