//! Writes the Outline, and a scenario for each finding.

use super::report::Varied;
use crate::args::VaryArgs;
use crate::commands::frame::Failure;
use crate::commands::stamped::{Stamp, free_finding_paths};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::settings::Settings;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const STAMP: Stamp = Stamp("vary");

pub struct Files {
    outline: PathBuf,
    findings: PathBuf,
}

fn write(path: &Path, text: &str, secrets: &BTreeMap<String, String>) -> Result<(), Failure> {
    STAMP.write(path, &sayso_run::with_secrets_named(text, secrets))
}

impl Files {
    pub fn new(args: &VaryArgs, settings: &Settings) -> Result<Self, Failure> {
        let folder = settings.options.artifacts.join("vary").join(args.file.file_stem().unwrap_or_default());
        let outline = args.out.clone().unwrap_or_else(|| folder.join("variants.feature"));
        if !STAMP.may_replace(&outline) {
            let error = Diagnostic::new("vary did not write this file, or it was edited since").at(&outline, None);
            return Err(Failure::new(Exit::BadInput, error.with_help("name another with --out, or delete it")));
        }
        Ok(Self { outline, findings: folder })
    }

    pub fn write(self, suite: &Suite, varied: &mut Varied, secrets: &BTreeMap<String, String>) -> Result<(), Failure> {
        let title = suite.documents.first().map(|own| own.name.clone()).filter(|name| !name.is_empty());
        let outlines = varied.variations.iter().map(|(_, own)| own);
        write(&self.outline, &sayso_vary::feature(title.as_deref().unwrap_or("Variants"), outlines), secrets)?;
        if varied.ran {
            STAMP.clear_findings(&self.findings);
        }
        let mut paths = Vec::new();
        for ((_, finding), path) in varied.findings().zip(free_finding_paths(&self.findings)) {
            write(&path, &finding.scenario, secrets)?;
            paths.push(path);
        }
        (varied.outline, varied.finding_files) = (Some(self.outline), paths);
        Ok(())
    }
}
