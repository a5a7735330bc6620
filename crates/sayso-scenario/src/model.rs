use std::ops::Range;
use std::path::{Path, PathBuf};

/// One scenario file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Document {
    pub path: PathBuf,
    /// The decoded text, which spans point into. Every line ends in `\n` alone.
    pub source: String,
    pub format: Format,
    /// The feature's name or the first title, if any.
    pub name: String,
    /// The code from a `# language:` line, or of the Gherkin keywords if they are not English.
    pub language: Option<String>,
    /// From a `urls = [...]` line.
    pub urls: Vec<String>,
    pub scenarios: Vec<Scenario>,
    /// Lines that were taken for notes and not for steps, where a tester might think otherwise. They are reported.
    pub skipped_lines: Vec<usize>,
    /// The same for a spreadsheet, in words.
    pub notes: Vec<String>,
}

impl Document {
    /// With no scenario yet.
    pub fn blank(path: &Path, source: String) -> Self {
        let (name, language, urls, scenarios, skipped_lines, notes) = Default::default();
        Self {
            path: path.into(),
            source,
            format: Format::Gherkin,
            name,
            language,
            urls,
            scenarios,
            skipped_lines,
            notes,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Gherkin,
    Numbered,
    Markdown,
    Prose,
    GeniaJson,
    /// CSV or XLSX. Each `line` is a row, and the source holds only the steps.
    Sheet,
}

/// One run: a plain scenario, or one row of an Outline.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Scenario {
    /// With an Outline row's values filled in.
    pub name: String,
    /// The name as written, made unique in its file. The rows of one Outline share it.
    pub key: String,
    pub line: usize,
    /// Without the `@`, inherited ones included.
    pub tags: Vec<String>,
    /// Background steps come first.
    pub steps: Vec<Step>,
    pub example: Option<Example>,
    /// From a spreadsheet's column of ids. The name starts with it.
    pub id: Option<String>,
    /// The worksheet that it is on.
    pub sheet: Option<String>,
    /// The line of a CSV file on which its row starts.
    pub file_line: Option<usize>,
}

impl Scenario {
    /// In any letter case.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own.eq_ignore_ascii_case(tag))
    }
}

/// A row of an Outline's examples.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Example {
    /// Counts from 1, through all of the Outline's tables.
    pub row: usize,
    pub line: usize,
    pub columns: Vec<(String, String)>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Step {
    /// Counts from 1.
    pub line: usize,
    /// The bytes of the source that hold the step's words, without keyword or number.
    pub span: Range<usize>,
    /// The Gherkin keyword as written, without its trailing space.
    pub keyword: String,
    /// The step's words. Here, in `table` and in `doc_string`, `<column>` and `{{variable}}` are still in place.
    /// Markdown's code spans, bold and italics become `` `backticks` ``, which quote their content.
    pub template: String,
    pub table: Vec<Vec<String>>,
    pub doc_string: Option<String>,
    pub intent: Intent,
    pub background: bool,
    /// It runs even after a step before it has stopped.
    pub cleanup: bool,
    /// Why the file leaves it unclear, whatever its words say.
    pub doubt: Option<String>,
}

/// What the file's layout says about a step.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Intent {
    #[default]
    Unknown,
    /// `Given`, or a precondition.
    Context,
    /// `When`.
    Action,
    /// `Then`, or an expected result.
    Outcome,
}
