//! A message that points at the user's own line.

use crate::console::RED;
use crate::console::{CYAN, Console, DIM, paint};
use anstyle::Style;
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report};
use sayso_browser::BrowserError;
use sayso_run::{InputError, Problem};
use sayso_scenario::{Document, Format, ReadError, Scenario, Step};
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct Diagnostic {
    pub message: String,
    pub file: Option<PathBuf>,
    pub line: Option<usize>,
    /// In a workbook, the sheet of which `line` is a row.
    pub sheet: Option<Box<str>>,
    excerpt: Option<Excerpt>,
    pub help: Option<String>,
    suggestions: Vec<String>,
    screenshot: Option<PathBuf>,
}

#[derive(Clone)]
struct Excerpt {
    text: String,
    span: Range<usize>,
    /// Underlined in place of the whole span, if it holds them.
    words: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn unwritten(file: &Path, cause: impl std::fmt::Display) -> Self {
        Self::new(format!("cannot write: {cause}")).at(file, None)
    }

    pub fn at(self, file: &Path, line: Option<usize>) -> Self {
        Self { file: Some(file.to_owned()), line, ..self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Shows the line that it is at.
    pub fn quoting(self, document: &Document) -> Self {
        let line = self.line.filter(|_| document.format != Format::Sheet);
        let text = line.and_then(|line| document.source.lines().nth(line.checked_sub(1)?));
        let excerpt = text.map(|text| {
            let span = text.len() - text.trim_start().len()..text.trim_end().len();
            Excerpt { text: text.into(), span, words: None }
        });
        Self { excerpt, ..self }
    }

    pub fn of_step(document: &Document, scenario: &Scenario, step: &Step, problem: &Problem) -> Self {
        let mut diagnostic = Self::of_problem(problem).at(&document.path, Some(step.line)).quoting(document);
        diagnostic.sheet = scenario.sheet.as_deref().map(Box::from);
        if let Some(text) = document.source.get(step.span.clone()).filter(|_| document.format == Format::Sheet) {
            diagnostic.excerpt = Some(Excerpt { text: text.into(), span: 0..0, words: None });
        }
        let line_start =
            document.source.get(..step.span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
        if let Some(excerpt) = &mut diagnostic.excerpt {
            excerpt.span = step.span.start - line_start..(step.span.end - line_start).min(excerpt.text.len());
            excerpt.words.clone_from(&problem.words);
        }
        diagnostic
    }

    pub fn of_problem(problem: &Problem) -> Self {
        let Problem { message, help, suggestions, screenshot, .. } = problem.clone();
        Self { message, help, suggestions, screenshot, ..Self::default() }
    }

    /// `file:line`, or as much of it as is known.
    pub fn place(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(self.line.map_or_else(|| file.display().to_string(), |line| place(file, self.sheet.as_deref(), line)))
    }

    pub fn render(&self, label: &str, style: Style, console: &Console) -> String {
        let label = paint(style, format!("{label:<7}"));
        let place = self.place().map(|place| console.safe(&place));
        let message = console.safe(&self.message);
        let mut text = match (place, &self.excerpt, self.line) {
            (Some(place), Some(excerpt), Some(line)) => {
                format!("{label}  {place}\n{}", excerpt.render(line, &message, style, console))
            }
            (Some(place), ..) => format!("{label}  {place}: {message}\n"),
            (None, ..) => format!("{label}  {message}\n"),
        };
        if let Some(advice) = self.advice(console) {
            text += &format!("  {} {advice}\n", paint(CYAN, "help:"));
        }
        if let Some(screenshot) = &self.screenshot {
            text += &format!("  {} {}\n", paint(CYAN, "screenshot:"), console.safe(&screenshot.to_string_lossy()));
        }
        text
    }

    fn advice(&self, console: &Console) -> Option<String> {
        let help = self.help.as_deref().map(|help| console.safe(help));
        let is_new = |suggestion: &String| help.as_ref().is_none_or(|help| !help.contains(suggestion));
        let suggestions = self.suggestions.iter().map(|suggestion| console.safe(suggestion)).filter(is_new);
        let quoted: Vec<_> = suggestions.map(|suggestion| format!("'{suggestion}'")).collect();
        let lead = help.as_deref().unwrap_or("try").trim_end_matches(':');
        match quoted.len() {
            0 => help,
            1 | 2 => Some(format!("{lead}: {}", quoted.join(" or "))),
            _ => Some(format!("{lead}:\n        {}", quoted.join("\n        "))),
        }
    }
}

pub fn place(file: &Path, sheet: Option<&str>, line: usize) -> String {
    match sheet {
        Some(sheet) => format!("{}, sheet \"{sheet}\", row {line}", file.display()),
        None if crate::extensions::is_sheet(file) => format!("{}, row {line}", file.display()),
        None => format!("{}:{line}", file.display()),
    }
}

impl Excerpt {
    fn render(&self, line: usize, message: &str, style: Style, console: &Console) -> String {
        // The line is masked whole, since a secret may straddle the span's edge.
        let text = console.safe(&self.text);
        let part = |range| console.safe(self.text.get(range).unwrap_or_default());
        let (before, spanned) = (part(0..self.span.start), part(self.span.clone()));
        let words = self.words.as_deref().map(|words| console.safe(words)).filter(|words| !words.is_empty());
        let found = words.and_then(|words| {
            let at = spanned.find(&format!("\"{words}\"")).map(|at| at + 1).or_else(|| spanned.find(&words))?;
            Some((at, words.len()))
        });
        let (offset, len) = found.unwrap_or((0, spanned.len()));
        let source = "\n".repeat(line.saturating_sub(1)) + text.trim_end();
        let start = line.saturating_sub(1) + before.len() + offset;
        let span = source.floor_char_boundary(start)..source.floor_char_boundary(start + len);
        let label = MietteDiagnostic::new("").with_label(LabeledSpan::at(span, message));
        let mut theme = GraphicalTheme::unicode_nocolor();
        theme.characters.vbar_break = theme.characters.vbar;
        let mut drawn = String::new();
        let report = Report::new(label).with_source_code(source);
        let _ =
            GraphicalReportHandler::new_themed(theme).with_context_lines(1).render_report(&mut drawn, report.as_ref());
        // Our own first line says where it is, so miette's frame is left off.
        let lines = drawn.lines().filter_map(|line| line.split_once('│'));
        let lines = lines.skip_while(|(gutter, _)| gutter.trim() != line.max(1).to_string()).enumerate();
        let row = |(at, (gutter, rest)): (usize, (&str, &str))| {
            format!("{}{}\n", paint(DIM, format!(" {gutter}│")), if at == 0 { rest.into() } else { paint(style, rest) })
        };
        lines.map(row).collect()
    }
}

impl From<ReadError> for Diagnostic {
    fn from(error: ReadError) -> Self {
        let diagnostic = Self { help: error.help(), ..Self::new(error.cause.to_string()) }.at(&error.file, error.line);
        let excerpt = Some(Excerpt { text: error.source_line, span: error.span, words: None });
        Self { excerpt: excerpt.filter(|own| !own.text.is_empty()), sheet: error.sheet, ..diagnostic }
    }
}

impl From<InputError> for Diagnostic {
    fn from(error: InputError) -> Self {
        Self { help: error.help, sheet: error.sheet, ..Self::new(error.message) }.at(&error.file, error.line)
    }
}

impl From<BrowserError> for Diagnostic {
    fn from(error: BrowserError) -> Self {
        Self::new(error.to_string())
            .with_help(error.help().unwrap_or("--browser-path names a browser, and `sayso doctor` tries it"))
    }
}

impl From<sayso_model::ModelError> for Diagnostic {
    fn from(error: sayso_model::ModelError) -> Self {
        error.help().into_iter().fold(Self::new(error.to_string()), Self::with_help)
    }
}

impl Console {
    pub fn errors(&self, errors: &[Diagnostic]) {
        for error in errors {
            let _ = anstream::stderr().lock().write_all(error.render("error", RED, self).as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::console::PLAIN;

    #[test]
    fn a_failure_points_at_its_words() {
        let document =
            sayso_scenario::parse("basket.feature", "Scenario: S\n    When I click \"Add to basket\"").unwrap();
        let problem = Problem {
            message: "2 buttons fit".into(),
            words: Some("Add to basket".into()),
            help: Some("say which".into()),
            suggestions: vec!["click the first".into(), "click the last".into()],
            ..Problem::default()
        };
        let diagnostic =
            Diagnostic::of_step(&document, &document.scenarios[0], &document.scenarios[0].steps[0], &problem);
        let shown = anstream::adapter::strip_str(&diagnostic.render("unclear", PLAIN, &Console::default())).to_string();
        let expected = r#"unclear  basket.feature:2
  2 │     When I click "Add to basket"
    │                   ──────┬──────
    │                         ╰── 2 buttons fit
  help: say which: 'click the first' or 'click the last'
"#;
        assert_eq!(shown, expected);
    }
}
