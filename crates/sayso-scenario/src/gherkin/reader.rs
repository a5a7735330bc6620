//! Walks the lines of a Gherkin file.

use super::argument;
use super::dialect::{Dialect, Header, StepLine};
use super::outline::{Examples, Outline, same_width};
use crate::error::{Cause, SyntaxError};
use crate::limits::Count;
use crate::piece::Piece;
use crate::{Document, Intent, Step, plain, words};

/// Adds the scenarios in `lines` to `document`.
pub fn read(lines: &[Piece], dialect: &Dialect, document: &mut Document) -> Result<(), SyntaxError> {
    if dialect.code != "en" {
        document.language.get_or_insert_with(|| dialect.code.into());
    }
    let mut reader = Reader {
        dialect,
        count: Count::default(),
        document,
        header: None,
        outline: Outline::default(),
        description: Vec::new(),
        waiting_tags: None,
        feature: Scope::default(),
        rule: None,
    };
    let mut lines = lines.iter().copied();
    while let Some(line) = lines.next() {
        reader.line(line, &mut lines)?;
    }
    reader.no_waiting_tags()?;
    reader.close(None)
}

/// What a Feature or a Rule hands down to its scenarios.
#[derive(Default)]
struct Scope {
    tags: Vec<String>,
    background: Vec<Step>,
    has_scenarios: bool,
}

struct Reader<'a, 'd> {
    dialect: &'d Dialect,
    count: Count,
    document: &'d mut Document,
    /// The last header but for Examples, which go on with their scenario.
    header: Option<Header>,
    /// What stands under that header.
    outline: Outline,
    description: Vec<Piece<'a>>,
    waiting_tags: Option<(Piece<'a>, Vec<String>)>,
    feature: Scope,
    rule: Option<Scope>,
}

fn misplaced(line: Piece, what: &'static str, rule: &'static str) -> SyntaxError {
    SyntaxError::at(line, Cause::Misplaced { what, rule })
}

fn misspelt((found, nearest): (Piece, String)) -> SyntaxError {
    SyntaxError::at(found, Cause::MisspeltKeyword { found: found.text.into(), nearest })
}

impl<'a> Reader<'a, '_> {
    fn line(&mut self, whole: Piece<'a>, rest: &mut impl Iterator<Item = Piece<'a>>) -> Result<(), SyntaxError> {
        let line = whole.trim();
        if line.is_empty() || line.text.starts_with('#') {
            return Ok(());
        }
        if line.text.starts_with('@') {
            self.waiting_tags.get_or_insert((line, Vec::new())).1.extend(argument::tags(line)?);
            return Ok(());
        }
        if let Some((header, title)) = self.dialect.header(line) {
            return self.open(header, line, title);
        }
        if self.waiting_tags.is_some() {
            return self
                .dialect
                .nearest_header(line)
                .map_or_else(|| self.no_waiting_tags(), |near| Err(misspelt(near)));
        }
        if let Some(delimiter) = argument::doc_string_delimiter(line) {
            let content = argument::doc_string(whole, delimiter, rest)?;
            return self.doc_string(line, content);
        }
        if line.text.starts_with('|') {
            return self.row(line);
        }
        if let Some(urls) = plain::urls(line).filter(|_| self.outline.steps.is_empty()) {
            self.document.urls.extend(urls?);
            return Ok(());
        }
        match self.dialect.step(line).filter(|step| !self.continues_description(step)) {
            Some(step) => self.step(line, step),
            None => self.other(line),
        }
    }

    fn no_waiting_tags(&self) -> Result<(), SyntaxError> {
        self.waiting_tags.as_ref().map_or(Ok(()), |(line, _)| Err(SyntaxError::at(*line, Cause::DanglingTags)))
    }

    /// A description that wraps may start a line with "and".
    fn continues_description(&self, step: &StepLine) -> bool {
        let joining = step.intent.is_none() && step.keyword.text.starts_with(char::is_lowercase);
        joining && self.outline.steps.is_empty() && !self.description.is_empty()
    }

    fn open(&mut self, header: Header, line: Piece, title: Piece) -> Result<(), SyntaxError> {
        if header == Header::Background {
            self.no_waiting_tags()?;
        }
        let tags = self.waiting_tags.take().map(|(_, tags)| tags).unwrap_or_default();
        if header == Header::Examples {
            if self.header == Some(Header::Background) {
                return Err(misplaced(line, "Examples", "Examples follow the steps of a Scenario"));
            }
            self.outline.examples.push(Examples { tags, ..Examples::default() });
            return Ok(());
        }
        self.close(Some(header))?;
        self.header = Some(header);
        self.outline = Outline { name: title.text.into(), line: line.line, ..Outline::default() };
        match header {
            Header::Feature => {
                (self.feature, self.rule) = (Scope { tags, ..Scope::default() }, None);
                if self.document.name.is_empty() {
                    self.document.name = title.text.into();
                }
            }
            Header::Rule => self.rule = Some(Scope { tags, ..Scope::default() }),
            Header::Background if self.scope().has_scenarios || !self.scope().background.is_empty() => {
                return Err(misplaced(
                    line,
                    "a Background",
                    "a Feature or Rule has one Background, above its scenarios",
                ));
            }
            _ => self.outline.tags = tags,
        }
        Ok(())
    }

    fn scope(&mut self) -> &mut Scope {
        self.rule.as_mut().unwrap_or(&mut self.feature)
    }

    fn step(&mut self, line: Piece, step: StepLine) -> Result<(), SyntaxError> {
        if !self.outline.examples.is_empty() {
            return Err(misplaced(line, "a step", "steps come above Examples; a new scenario needs a Scenario line"));
        }
        if step.words.is_empty() {
            return Err(SyntaxError::at(line, Cause::EmptyStep));
        }
        self.outline.steps.push(Step {
            line: line.line,
            span: step.words.span(),
            keyword: step.keyword.text.into(),
            template: step.words.text.into(),
            intent: step.intent.unwrap_or_default(),
            background: self.header == Some(Header::Background),
            ..Step::default()
        });
        Ok(())
    }

    fn doc_string(&mut self, line: Piece<'a>, content: String) -> Result<(), SyntaxError> {
        match self.outline.steps.last_mut().filter(|_| self.outline.examples.is_empty()) {
            Some(step) if step.doc_string.is_none() => step.doc_string = Some(content),
            Some(_) => return Err(misplaced(line, "a second doc string", "a step has one doc string")),
            None => self.document.skipped_lines.push(line.line),
        }
        Ok(())
    }

    fn row(&mut self, line: Piece<'a>) -> Result<(), SyntaxError> {
        let (cells, has_trailing_text) = argument::cells(line);
        if has_trailing_text {
            self.document.skipped_lines.push(line.line);
        }
        if let Some(examples) = self.outline.examples.last_mut() {
            return examples.push(line, cells);
        }
        let Some(step) = self.outline.steps.last_mut() else { return self.other(line) };
        step.table.first().map_or(Ok(()), |first| same_width(line, first, &cells))?;
        step.table.push(cells);
        Ok(())
    }

    /// A line with no keyword is description, where one may stand.
    fn other(&mut self, line: Piece<'a>) -> Result<(), SyntaxError> {
        if let Some(near) = self.dialect.nearest_header(line) {
            return Err(misspelt(near));
        }
        let may_describe = match (self.outline.examples.last(), self.header) {
            (Some(examples), _) => examples.columns.is_none(),
            (None, None) => false,
            (None, Some(Header::Feature | Header::Rule)) => !self.is_scenario_without_header(),
            (None, Some(_)) => self.outline.steps.is_empty(),
        };
        if may_describe {
            self.description.push(line);
            return Ok(());
        }
        Err(self.not_a_step(line))
    }

    fn not_a_step(&self, line: Piece) -> SyntaxError {
        let near = self.dialect.nearest_step(line).or_else(|| self.dialect.header_without_colon(line));
        near.map_or_else(|| SyntaxError::at(line, Cause::NotAStep { keywords: self.dialect.step_keywords() }), misspelt)
    }

    /// A Feature's description may well start a line with "When" or a bullet, but hardly goes on to "Then".
    fn is_scenario_without_header(&self) -> bool {
        !self.outline.examples.is_empty() || self.outline.steps.iter().any(|step| step.intent == Intent::Outcome)
    }

    /// Ends what stands under the last header. `next` is the header that ends it, if not the end of the file.
    fn close(&mut self, next: Option<Header>) -> Result<(), SyntaxError> {
        let is_scenario = match self.header {
            Some(Header::Feature | Header::Rule) if next.is_some_and(|next| Some(next) != self.header) => {
                self.is_scenario_without_header()
            }
            Some(Header::Scenario) => true,
            Some(Header::Background) => false,
            _ => !self.outline.steps.is_empty(),
        };
        self.check_description(is_scenario || self.header == Some(Header::Background))?;
        let mut outline = std::mem::take(&mut self.outline);
        if self.header == Some(Header::Background) {
            self.scope().background = outline.steps;
            return Ok(());
        }
        let mut scenarios = Vec::new();
        if is_scenario {
            let scopes = || std::iter::once(&self.feature).chain(&self.rule);
            let background: Vec<_> = scopes().flat_map(|scope| scope.background.clone()).collect();
            outline.tags = scopes().flat_map(|scope| scope.tags.clone()).chain(outline.tags).collect();
            if self.header.is_none() {
                outline.line = outline.steps.first().map_or(1, |step| step.line);
            }
            let rows = outline.examples.iter().map(|examples| examples.rows.len()).sum::<usize>().max(1);
            let counted = self.count.add(rows, background.len() + outline.steps.len());
            counted.map_err(|cause| SyntaxError::on(outline.line, cause))?;
            scenarios = outline.scenarios(&background);
            self.scope().has_scenarios = true;
        }
        if scenarios.is_empty() {
            self.document.skipped_lines.extend(outline.steps.iter().map(|step| step.line));
        }
        self.document.scenarios.extend(scenarios);
        Ok(())
    }

    /// Above steps, a description may be a first step gone wrong: a near miss is an error, and the rest is reported.
    fn check_description(&mut self, has_steps: bool) -> Result<(), SyntaxError> {
        let first_step = self.outline.steps.first().map_or(usize::MAX, |step| step.line);
        let under_feature = matches!(self.header, Some(Header::Feature | Header::Rule));
        for line in std::mem::take(&mut self.description) {
            let near = self.dialect.misspelt_step(line);
            let among_steps = line.line > first_step && self.outline.examples.is_empty();
            if has_steps && (near.is_some() || among_steps) {
                return Err(self.not_a_step(line));
            }
            let is_story =
                ["as a ", "as an ", "i want ", "so that ", "in order "].iter().any(|s| line.after(s).is_some());
            let is_steplike = near.is_some()
                || words::has("acting", line.first_word().text)
                || plain::item(line).is_some_and(|item| item.number.is_some());
            if (has_steps && !(under_feature && is_story)) || is_steplike {
                self.document.skipped_lines.push(line.line);
            }
        }
        Ok(())
    }
}
