//! Blocks to cases.

mod figure;

use super::block::{Block, Item};
use super::case::{Case, TITLE_LEVEL};
use super::inline;
use super::line::{Label, is_case_title};
use super::list::{Nested, nested};
use super::sentence::{Passage, sentences};
use crate::error::SyntaxError;
use crate::piece::Piece;
use crate::{Document, Format, Intent, Step, words};
use std::ops::Range;

pub fn cases(blocks: &[Block], document: &mut Document) -> Result<Vec<Case>, SyntaxError> {
    let mut gatherer = Gatherer {
        document,
        done: Vec::new(),
        case: Case::default(),
        section: None,
        section_level: None,
        in_cleanup: false,
        last_number: None,
        waiting_tags: Vec::new(),
        has_titles: blocks.iter().any(|block| matches!(block, Block::Title(_))),
    };
    let mut rest = blocks;
    while let Some((block, following)) = rest.split_first() {
        let taken = gatherer.block(block, following)?;
        rest = following.get(taken..).unwrap_or_default();
    }
    gatherer.case.tags.append(&mut gatherer.waiting_tags);
    gatherer.done.push(gatherer.case);
    Ok(gatherer.done)
}

struct Gatherer<'d> {
    document: &'d mut Document,
    done: Vec<Case>,
    case: Case,
    section: Option<Label>,
    /// The level of the heading that opened the section, if one did.
    section_level: Option<usize>,
    /// The last heading or label was one of cleanup steps.
    in_cleanup: bool,
    /// The number of the last numbered item, and its section.
    last_number: Option<(Option<Label>, usize)>,
    waiting_tags: Vec<String>,
    /// Cases have titles of their own, so `#` among steps starts a comment.
    has_titles: bool,
}

fn next_filled<'b, 'a>(following: &'b [Block<'a>]) -> Option<&'b Block<'a>> {
    following.iter().find(|block| !matches!(block, Block::Blank))
}

fn intent(label: Option<Label>) -> Intent {
    match label {
        Some(Label::Context) => Intent::Context,
        Some(Label::Outcome) => Intent::Outcome,
        _ => Intent::Unknown,
    }
}

fn tags(text: &str) -> impl Iterator<Item = String> {
    text.split([' ', ',', '@', '[', ']', '"', '`']).filter(|tag| !tag.is_empty()).map(str::to_owned)
}

impl Gatherer<'_> {
    /// Returns how many of the following blocks it took along.
    fn block(&mut self, block: &Block, following: &[Block]) -> Result<usize, SyntaxError> {
        match block {
            Block::Heading { title, .. } | Block::Title(title) => {
                self.in_cleanup = words::has("sheet-cleanup", title.text)
            }
            Block::Labelled { passage, .. } => {
                let line = self.document.source.lines().nth(passage.line().saturating_sub(1)).unwrap_or_default();
                self.in_cleanup = words::has("sheet-cleanup", line.split(':').next().unwrap_or_default());
            }
            _ => {}
        }
        match block {
            Block::Heading { level, title } => self.heading(*level, *title),
            Block::Title(title) => self.title(*title),
            Block::Labelled { label, indent, passage } => self.labelled(*label, *indent, passage),
            Block::Item(item) => return Ok(self.item(item, following)),
            Block::Text(passage) => self.text(passage, following),
            Block::Table(table) => self.table(table),
            Block::Fence(fence) => self.fence(fence)?,
            Block::Tags(line) if matches!(next_filled(following), Some(Block::Title(_) | Block::Heading { .. })) => {
                self.waiting_tags.extend(tags(line.text));
            }
            Block::Tags(line) => self.case.tags.extend(tags(line.text)),
            Block::Urls(urls) => {
                let new: Vec<_> = urls.iter().filter(|url| !self.document.urls.contains(url)).cloned().collect();
                self.document.urls.extend(new);
            }
            Block::Aside(lines) => self.skip(lines.iter().copied()),
            Block::Blank => {}
        }
        Ok(0)
    }

    fn skip(&mut self, lines: impl IntoIterator<Item = usize>) {
        self.document.skipped_lines.extend(lines);
    }

    fn open(&mut self, title: &str, line: usize, level: usize) {
        let tags = std::mem::take(&mut self.waiting_tags);
        let case = Case { name: inline::to_title(title), line, level, tags, ..Case::default() };
        self.done.push(std::mem::replace(&mut self.case, case));
        (self.section, self.section_level, self.last_number) = (None, None, None);
    }

    fn heading(&mut self, level: usize, title: Piece) {
        let label = Label::named(title.text.trim_start_matches(|c: char| c.is_ascii_digit()));
        let inside_steps =
            self.section == Some(Label::Steps) && self.section_level.is_some_and(|section| level > section);
        let is_comment = self.has_titles && level == 1 && self.case.level == TITLE_LEVEL;
        match label {
            Some(label)
                if label != Label::Title && level > 1
                    || intent(Some(label)) != Intent::Unknown
                    || label == Label::Steps =>
            {
                (self.section, self.section_level) = (Some(label), Some(level));
            }
            _ if (inside_steps || is_comment) && !is_case_title(title) => self.skip([title.line]),
            _ => self.open(title.text, title.line, level),
        }
    }

    fn title(&mut self, title: Piece) {
        // "Test case ID: 7" and "Test case name: Sign in" are one title.
        let name = title.text.split(':').next().unwrap_or_default().split_whitespace().next_back().unwrap_or_default();
        if self.case.level == TITLE_LEVEL
            && self.case.is_empty()
            && (words::has("case-field", name) || words::has("case", name))
        {
            return self.extend_name(title.text.split_once(':').map_or(title.text, |(_, name)| name));
        }
        self.open(title.text, title.line, TITLE_LEVEL);
    }

    fn extend_name(&mut self, more: &str) {
        self.case.name = format!("{} {}", self.case.name, inline::to_title(more)).trim().to_owned();
    }

    fn labelled(&mut self, label: Label, indent: usize, passage: &Passage) {
        match label {
            Label::Tags if self.case.is_empty() => self.case.tags.extend(tags(&passage.text)),
            Label::Title if self.case.is_empty() => self.extend_name(&passage.text),
            Label::Title if indent == 0 && self.case.has_layout => {
                self.open(&passage.text, passage.line(), self.case.level.max(1))
            }
            Label::Metadata if self.case.is_empty() && passage.lines().count() == 1 => {}
            _ if passage.text.is_empty() => {
                self.case.has_layout |= label == Label::Steps;
                (self.section, self.section_level) = (Some(label), None);
            }
            Label::Steps | Label::Context | Label::Outcome => {
                let steps = self.sentence_steps(passage, intent(Some(label)));
                self.case.steps.extend(steps);
                self.section = self.section.filter(|section| *section != Label::Context || label == Label::Context);
            }
            _ => self.skip(passage.lines()),
        }
    }

    fn in_notes(&self) -> bool {
        self.section.is_some_and(|label| !matches!(label, Label::Steps | Label::Context | Label::Outcome))
    }

    fn item(&mut self, item: &Item, following: &[Block]) -> usize {
        self.end_section_before(item);
        let is_metadata = matches!(item.label, Some(Label::Metadata | Label::Tags))
            && item.number.is_none()
            && self.case.steps.is_empty();
        let is_note = item.passage.text.trim_start_matches('*').to_lowercase().starts_with("note")
            && item.label == Some(Label::Notes);
        if self.in_notes() || is_metadata || is_note {
            self.skip(item.passage.lines());
            return 0;
        }
        if item.passage.text.is_empty() {
            self.section = item.label.or(self.section);
            return 0;
        }
        let intent = intent(item.label.filter(|label| intent(Some(*label)) != Intent::Unknown).or(self.section));
        self.case.has_layout |= intent == Intent::Unknown;
        let step = self.step(&item.passage, 0..item.passage.text.len(), intent);
        match nested(item, following) {
            Nested::Steps => self.case.steps.push(step),
            Nested::Group => self.skip(item.passage.lines()),
            Nested::Data { table, blocks } => {
                self.case.steps.push(Step { table, ..step });
                return blocks;
            }
        }
        0
    }

    /// A label's section lasts while its list does. The numbered steps may go on after it without saying "Steps:".
    fn end_section_before(&mut self, item: &Item) {
        let Some(number) = item.number.filter(|_| self.section_level.is_none()) else { return };
        let (last_section, last_number) = self.last_number.unwrap_or((None, 0));
        let starts_afresh = number == 1 && self.case.steps.last().is_some_and(|step| step.intent == Intent::Context);
        let resumes = number > 1 && number == last_number + 1 && last_section != self.section;
        if self.in_notes() || resumes || starts_afresh && self.section == Some(Label::Context) {
            self.section = None;
        }
        self.last_number = Some((self.section, number));
    }

    fn text(&mut self, passage: &Passage, following: &[Block]) {
        let next = next_filled(following);
        let leads_list = matches!(next, Some(Block::Item(_))) && passage.text.ends_with(':') && !self.case.has_layout;
        // A label's notes end with their paragraph, where a heading's go on to the next heading.
        let is_note = self.in_notes();
        if is_note && self.section_level.is_none() && matches!(following.first(), Some(Block::Blank)) {
            self.section = None;
        }
        if is_note || leads_list {
            return self.skip(passage.lines());
        }
        if self.is_bare_title(passage, following) {
            self.skip(passage.lines().filter(|_| !passage.text.starts_with("**")));
            return self.open(&passage.text, passage.line(), TITLE_LEVEL - 1);
        }
        let steps = self.sentence_steps(passage, intent(self.section));
        if self.section.is_none() && self.case.steps.iter().all(|step| step.intent == Intent::Context) {
            self.case.introduction.extend(steps);
            self.case.introduction_lines.extend(passage.lines());
        } else {
            self.case.steps.extend(steps);
        }
    }

    /// A short line with no stop, above a list that starts at 1, or set apart above the prose that opens the file.
    fn is_bare_title(&self, passage: &Passage, following: &[Block]) -> bool {
        let is_first =
            self.case.line == 0 && self.case.name.is_empty() && self.case.is_empty() && self.section.is_none();
        let has_its_like = self.case.level == TITLE_LEVEL - 1 && self.case.has_layout;
        let looks_right = passage.lines().count() == 1 && !passage.text.ends_with(['.', '!', '?', ':', '"', '”']);
        looks_right
            && match next_filled(following) {
                Some(Block::Item(item)) => is_first || has_its_like && item.number == Some(1),
                Some(Block::Labelled { label: Label::Steps | Label::Context, .. }) => is_first || has_its_like,
                Some(Block::Text(_)) => {
                    is_first && matches!(following.first(), Some(Block::Blank)) && !words::opens_step(&passage.text)
                }
                _ => false,
            }
    }

    fn step(&self, passage: &Passage, part: Range<usize>, intent: Intent) -> Step {
        let (line, span) = passage.locate(&part);
        let text = passage.text.get(part).unwrap_or_default();
        let template =
            if self.document.format == Format::Markdown { inline::to_template(text) } else { text.to_owned() };
        Step { line, span, template, intent, cleanup: self.in_cleanup, ..Step::default() }
    }

    fn sentence_steps(&self, passage: &Passage, intent: Intent) -> Vec<Step> {
        sentences(&passage.text).into_iter().map(|part| self.step(passage, part, intent)).collect()
    }
}
