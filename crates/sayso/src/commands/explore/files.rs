//! Writes the findings' scenarios and locks, the map and the policy.

use super::report::Explored;
use crate::args::ExploreArgs;
use crate::commands::frame::Failure;
use crate::commands::stamped::{Stamp, free_finding_paths, unwritten};
use crate::console::Console;
use crate::writing::write_atomically;
use std::path::Path;

const STAMP: Stamp = Stamp("explore");

/// Finds out before a long run that its results can be kept.
pub fn check(folder: &Path, args: &ExploreArgs) -> Result<(), Failure> {
    let others = args
        .policy_file
        .iter()
        .filter(|_| !args.frozen)
        .chain(&args.json)
        .chain(&args.hunt.html)
        .filter(|file| !file.exists());
    for folder in others.filter_map(|file| file.parent()).filter(|own| !own.as_os_str().is_empty()).chain([folder]) {
        let tried = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        tried.map_err(|error| unwritten(folder, error))?;
    }
    Ok(())
}

pub fn write(folder: &Path, args: &ExploreArgs, explored: &mut Explored, console: &Console) -> Result<(), Failure> {
    STAMP.clear_findings(folder);
    let proofs = explored.report.findings.iter().filter_map(|finding| finding.proof.as_ref());
    for (proof, path) in proofs.zip(free_finding_paths(folder)) {
        STAMP.write(&path, &proof.scenario)?;
        let lock_path = sayso_lock::lock_path(&path);
        let locked = sayso_lock::update(&lock_path, |lock| lock.clone_from(&proof.lock));
        locked.map_err(|error| unwritten(&lock_path, error))?;
        explored.scenarios.push(path);
    }
    let write = |path: &Path, text: &str| write_atomically(path, text).map_err(|error| unwritten(path, error));
    let map = folder.join("map.svg");
    write(&map, &sayso_explore::map_svg(&explored.report, &|text| console.masked(text)))?;
    (explored.map, explored.report_file) = (Some(map), Some(folder.join("report.json")));
    args.policy_file.iter().zip(&explored.report.policy).try_for_each(|(path, policy)| write(path, &policy.to_json()))
}
