//! Writes the Outline, and a scenario for each finding.

use super::report::Varied;
use crate::args::VaryArgs;
use crate::commands::frame::Failure;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::report::write_atomically;
use crate::settings::Settings;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The first line ends in a digest of the rest, which tells a file that may be replaced from one that was edited.
const HEADER: &str = "# Written by sayso vary, which will not replace this file once it is edited. ";

pub struct Files {
    outline: PathBuf,
    findings: PathBuf,
}

fn stamped(text: &str) -> String {
    format!("{HEADER}{:.12}\n{text}", format!("{:x}", Sha256::digest(text)))
}

fn may_replace(path: &Path) -> bool {
    let is_ours = |text: String| {
        text.split_once('\n').is_none_or(|(_, rest)| stamped(rest) == text)
            && (text.is_empty() || text.starts_with(HEADER))
    };
    !path.is_file() || sayso_scenario::read_text(path).is_ok_and(is_ours)
}

fn write(path: &Path, text: &str, secrets: &BTreeMap<String, String>) -> Result<(), Failure> {
    let written = write_atomically(path, &stamped(&sayso_run::with_secrets_named(text, secrets)));
    written
        .map_err(|error| Failure::new(Exit::BadInput, Diagnostic::new(format!("cannot write: {error}")).at(path, None)))
}

impl Files {
    pub fn new(args: &VaryArgs, settings: &Settings) -> Result<Self, Failure> {
        let folder = settings.options.artifacts.join("vary").join(args.file.file_stem().unwrap_or_default());
        let outline = args.out.clone().unwrap_or_else(|| folder.join("variants.feature"));
        if !may_replace(&outline) {
            let error = Diagnostic::new("vary did not write this file, or it was edited since").at(&outline, None);
            return Err(Failure::new(Exit::BadInput, error.with_help("name another with --out, or delete it")));
        }
        Ok(Self { outline, findings: folder })
    }

    pub fn write(self, suite: &Suite, varied: &mut Varied, secrets: &BTreeMap<String, String>) -> Result<(), Failure> {
        let title = suite.documents.first().map(|own| own.name.clone()).filter(|name| !name.is_empty());
        let outlines = varied.variations.iter().map(|(_, own)| own);
        write(&self.outline, &sayso_vary::feature(title.as_deref().unwrap_or("Variants"), outlines), secrets)?;
        let names = (1..).map(|number| self.findings.join(format!("finding-{number}.feature")));
        if varied.ran {
            names
                .clone()
                .take_while(|path| path.is_file())
                .filter(|path| may_replace(path))
                .for_each(|path| drop(std::fs::remove_file(path)));
        }
        let mut paths = Vec::new();
        for ((_, finding), path) in varied.findings().zip(names.filter(|path| !path.exists())) {
            write(&path, &finding.scenario, secrets)?;
            paths.push(path);
        }
        (varied.outline, varied.finding_files) = (Some(self.outline), paths);
        Ok(())
    }
}
