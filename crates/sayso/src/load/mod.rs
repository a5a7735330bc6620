//! From the paths and tags on the command line to the scenarios that they select.

mod discover;
mod pick;

pub use crate::extensions::is_sheet;
pub use discover::has_scenario_extension;

use crate::args::Selection;
use crate::diagnostic::Diagnostic;
use sayso_run::ScenarioId;
use sayso_scenario::{Cause, Document, Scenario, TagExpression};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Suite {
    pub documents: Vec<Document>,
    pub selected: Vec<ScenarioId>,
    /// Those that would be selected, but are tagged `@manual`.
    pub manual: Vec<ScenarioId>,
    /// Files in a searched folder that are not scenarios, each with the reason.
    pub skipped_files: Vec<(PathBuf, &'static str)>,
}

impl Suite {
    /// Reports every bad file, not just the first.
    pub fn load(selection: &Selection) -> Result<Self, Vec<Diagnostic>> {
        let tags = selection.tags.as_deref().map(str::parse::<TagExpression>).transpose();
        let tags = tags.map_err(|error| {
            vec![
                Diagnostic::new(format!("--tags: {error}"))
                    .with_help("write it as in \"@smoke and not (@slow or @wip)\""),
            ]
        })?;
        if selection.paths.is_empty() {
            return Err(vec![
                Diagnostic::new("no scenario is named")
                    .with_help("name a file or a folder, or start with `sayso init`"),
            ]);
        }
        // `tests/*` names each lock too.
        let all: BTreeSet<&PathBuf> = selection.paths.iter().collect();
        let is_lock_beside =
            |path: &Path| path.extension().is_some_and(|own| own == "lock") && all.contains(&path.with_extension(""));
        let paths = selection.paths.iter().filter(|path| !is_lock_beside(path));
        let (mut suite, named) = (Self::default(), paths.map(|path| pick::split(path)).collect::<Vec<_>>());
        let errors = suite.read(&named.iter().map(|(path, _)| path.clone()).collect::<Vec<_>>());
        if !errors.is_empty() {
            return Err(errors);
        }
        let picks: Vec<_> = named.iter().map(|(path, picks)| (identity(path), picks)).collect();
        for (document, file) in suite.documents.iter().enumerate() {
            let (own, mut picked) = (identity(&file.path), BTreeSet::new());
            let naming: Vec<_> =
                picks.iter().filter(|(path, _)| own.starts_with(path)).map(|(_, picks)| &picks[..]).collect();
            for picks in if naming.is_empty() { vec![&[][..]] } else { naming } {
                picked.extend(
                    pick::scenarios(file, picks).map_err(|why| vec![Diagnostic::new(why).at(&file.path, None)])?,
                );
            }
            let fits = |at: &usize| tags.as_ref().is_none_or(|tags| tags.matches(&file.scenarios[*at].tags));
            for scenario in picked.into_iter().filter(fits) {
                let list =
                    if file.scenarios[scenario].has_tag("manual") { &mut suite.manual } else { &mut suite.selected };
                list.push(ScenarioId { document, scenario });
            }
        }
        let mut errors: Vec<_> =
            suite.scenarios().filter_map(|(_, document, scenario)| without_steps(document, scenario)).collect();
        errors.dedup_by_key(|error| error.place());
        if suite.selected.is_empty() {
            errors.push(suite.nothing_selected());
        }
        if errors.is_empty() { Ok(suite) } else { Err(errors) }
    }

    pub fn scenarios(&self) -> impl Iterator<Item = (ScenarioId, &Document, &Scenario)> {
        self.selected.iter().filter_map(|id| self.get(*id).map(|(document, scenario)| (*id, document, scenario)))
    }

    pub fn get(&self, id: ScenarioId) -> Option<(&Document, &Scenario)> {
        let document = self.documents.get(id.document)?;
        Some((document, document.scenarios.get(id.scenario)?))
    }

    /// What was passed over, in words.
    pub fn skips(&self) -> Vec<String> {
        let files = self.skipped_files.iter().map(|(path, reason)| format!("{}: skipped, as {reason}", path.display()));
        let in_use =
            |(index, _): &(usize, &Document)| self.selected.binary_search_by_key(index, |id| id.document).is_ok();
        let documents = self.documents.iter().enumerate().filter(in_use).map(|(_, document)| document);
        let lines = documents.filter(|document| !document.skipped_lines.is_empty()).map(|document| {
            let (noun, verb) = if document.skipped_lines.len() == 1 { ("line", "is") } else { ("lines", "are") };
            format!(
                "{}: {noun} {} {verb} taken for notes, and not run",
                document.path.display(),
                ranges(&document.skipped_lines)
            )
        });
        let manual = self
            .manual
            .iter()
            .filter_map(|id| self.get(*id))
            .map(|(_, own)| format!("@manual, and not run: {}", own.name));
        files.chain(lines).chain(self.sheet_notes()).chain(manual).collect()
    }

    pub fn sheet_notes(&self) -> impl Iterator<Item = String> {
        self.documents.iter().flat_map(|own| own.notes.iter().map(|note| format!("{}: {note}", own.path.display())))
    }

    fn read(&mut self, paths: &[PathBuf]) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        let mut files = Vec::new();
        for path in paths {
            if path.to_string_lossy().contains("://") {
                // It is not quoted, as it may hold a password.
                let error = Diagnostic::new("an address stands where a scenario file should");
                errors.push(error.with_help("put --base-url or --grid before it"));
            } else if path.is_dir() {
                let mut search = discover::search(path);
                if search.files.is_empty() {
                    errors.push(
                        Diagnostic::new("this folder has no scenario files")
                            .at(path, None)
                            .with_help("they end in .feature, .txt, .md, .csv or .xlsx"),
                    );
                }
                files.append(&mut search.files);
                errors.append(&mut search.errors);
                self.skipped_files
                    .extend(search.readmes.into_iter().map(|path| (path, "its name says that it is no scenario")));
            } else {
                files.push(path.clone());
            }
        }
        let mut seen = HashSet::new();
        files.retain(|path| seen.insert(identity(path)));
        self.skipped_files.retain(|(path, _)| !seen.contains(&identity(path)));

        let read: Vec<_> = files.iter().map(|path| read_file(path, paths.contains(path))).collect();
        let uploads: HashSet<_> = read.iter().flatten().flatten().flat_map(discover::uploads).collect();
        for (path, result) in files.into_iter().zip(read) {
            match result {
                _ if uploads.contains(&identity(&path)) && !paths.contains(&path) => {
                    self.skipped_files.push((path, "a step uploads it"))
                }
                Ok(Some(document)) => self.documents.push(document),
                Ok(None) => self.skipped_files.push((path, "it has no column of steps")),
                Err(error) => errors.push(*error),
            }
        }
        errors
    }

    fn nothing_selected(&self) -> Diagnostic {
        if !self.manual.is_empty() {
            let names: Vec<&str> = self.manual.iter().filter_map(|id| Some(self.get(*id)?.1.name.as_str())).collect();
            return Diagnostic::new("each selected scenario is @manual, so none was run").with_help(names.join("; "));
        }
        let scenarios = self.documents.iter().flat_map(|document| &document.scenarios);
        let mut tags: Vec<_> = scenarios.flat_map(|scenario| &scenario.tags).map(|tag| format!("@{tag}")).collect();
        tags.sort();
        tags.dedup();
        let help = if tags.is_empty() {
            "these files have no tags".into()
        } else {
            format!("the tags are {}", tags.join(", "))
        };
        Diagnostic::new("no scenario was selected").with_help(help)
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// All that a change to may change what the paths select.
pub fn watched_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    let files = |path: &PathBuf| if path.is_dir() { discover::search(path).files } else { vec![pick::split(path).0] };
    paths.iter().flat_map(files).collect()
}

/// `None` for a spreadsheet of other data, which a folder may well hold.
fn read_file(path: &Path, is_named: bool) -> Result<Option<Document>, Box<Diagnostic>> {
    if let Some(scenario) = path.to_str().and_then(|path| path.strip_suffix(".lock")) {
        return Err(Diagnostic::new("this is a lock file")
            .at(path, None)
            .with_help(format!("name its scenario file, {scenario}"))
            .into());
    }
    let may_be_data = !is_named && is_sheet(path);
    let document = match sayso_scenario::read(path) {
        Err(error) if may_be_data && matches!(*error.cause, Cause::NoHeader | Cause::NotText) => return Ok(None),
        read => read.map_err(Diagnostic::from)?,
    };
    if !document.scenarios.is_empty() || may_be_data {
        return Ok(Some(document).filter(|document| !document.scenarios.is_empty()));
    }
    let message = if document.source.trim().is_empty() && !is_sheet(path) {
        "the file is empty"
    } else {
        "the file has no scenario to run"
    };
    let help = "write steps as Given/When/Then lines, a list, a table or sentences; an Outline needs a row of examples";
    Err(Diagnostic::new(message)
        .at(path, document.skipped_lines.first().copied())
        .quoting(&document)
        .with_help(help)
        .into())
}

fn without_steps(document: &Document, scenario: &Scenario) -> Option<Diagnostic> {
    let error =
        || Diagnostic::new("this scenario has no steps").at(&document.path, Some(scenario.line)).quoting(document);
    scenario.steps.is_empty().then(|| error().with_help("add steps, or leave it out with a tag and --tags"))
}

/// `2, 5-9`.
fn ranges(lines: &[usize]) -> String {
    let runs = lines.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(ToString::to_string).collect(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
