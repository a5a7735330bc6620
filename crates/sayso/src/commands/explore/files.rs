//! Writes the scenarios and their locks, the map and the policy.

use super::report::Explored;
use crate::args::ExploreArgs;
use crate::commands::frame::Failure;
use crate::commands::stamped::{Stamp, free_finding_paths, unwritten};
use crate::console::Console;
use crate::writing::write_atomically;
use sayso_lock::Lock;
use std::path::{Path, PathBuf};

const STAMP: Stamp = Stamp("explore");
const LONGEST_STEM: usize = 60;

/// Finds out before a long run that its results can be kept.
pub fn check(folder: &Path, args: &ExploreArgs) -> Result<(), Failure> {
    let others = args
        .policy_file
        .iter()
        .filter(|_| !args.frozen)
        .chain(&args.json)
        .chain(&args.hunt.html)
        .filter(|file| !file.exists());
    for folder in others
        .filter_map(|file| file.parent())
        .filter(|own| !own.as_os_str().is_empty())
        .chain(args.suite.as_deref())
        .chain([folder])
    {
        let tried = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        tried.map_err(|error| unwritten(folder, error))?;
    }
    Ok(())
}

pub fn write(folder: &Path, args: &ExploreArgs, explored: &mut Explored, console: &Console) -> Result<(), Failure> {
    STAMP.clear_findings(folder);
    let proofs = explored.report.findings.iter().filter_map(|finding| finding.proof.as_ref());
    for (proof, path) in proofs.zip(free_finding_paths(folder)) {
        write_scenario(&path, &proof.scenario, &proof.lock)?;
        explored.scenarios.push(path);
    }
    for (test, folder) in explored.report.suite.iter().zip(args.suite.iter().cycle()) {
        let stem = stem_of(&console.masked(&test.name));
        let paths = (1..).map(|number| {
            folder.join(format!("{stem}{}.feature", if number == 1 { String::new() } else { format!("-{number}") }))
        });
        let is_free = |path: &PathBuf| !explored.suite.contains(path) && STAMP.may_replace(path);
        let Some(path) = paths.into_iter().find(is_free) else { continue };
        write_scenario(&path, &test.scenario, &test.lock)?;
        explored.suite.push(path);
    }
    let write = |path: &Path, text: &str| write_atomically(path, text).map_err(|error| unwritten(path, error));
    let map = folder.join("map.svg");
    write(&map, &sayso_explore::map_svg(&explored.report, &|text| console.masked(text)))?;
    (explored.map, explored.report_file) = (Some(map), Some(folder.join("report.json")));
    for (path, graph) in args.graph.iter().zip(&explored.report.graph) {
        write(path, &console.masked(&serde_json::to_string(graph).map_err(|error| unwritten(path, error))?))?;
    }
    args.policy_file.iter().zip(&explored.report.policy).try_for_each(|(path, policy)| write(path, &policy.to_json()))
}

fn write_scenario(path: &Path, scenario: &str, lock: &Lock) -> Result<(), Failure> {
    STAMP.write(path, scenario)?;
    let lock_path = sayso_lock::lock_path(path);
    sayso_lock::update(&lock_path, |own| own.clone_from(lock)).map(drop).map_err(|error| unwritten(&lock_path, error))
}

fn stem_of(name: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase().chars().take(LONGEST_STEM).collect()
}
