//! The keywords of one language, and the lines that they start.

use crate::piece::Piece;
use crate::{Intent, words};
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Header {
    Feature,
    Rule,
    Background,
    Scenario,
    Examples,
}

#[derive(Debug, Default)]
pub struct Dialect {
    pub code: &'static str,
    headers: Vec<(&'static str, Header)>,
    /// And and But have no intent of their own.
    steps: Vec<(&'static str, Option<Intent>)>,
}

#[derive(Debug, Clone, Copy)]
pub struct StepLine<'a> {
    pub keyword: Piece<'a>,
    /// `None` takes that of the step before.
    pub intent: Option<Intent>,
    pub words: Piece<'a>,
}

pub static DIALECTS: LazyLock<Vec<Dialect>> = LazyLock::new(|| {
    let mut dialects: Vec<Dialect> = Vec::new();
    for (name, keywords) in words::entries(include_str!("../../data/gherkin-languages.txt")) {
        for keyword in keywords {
            match (name, dialects.last_mut()) {
                ("language", _) => dialects.push(Dialect { code: keyword, ..Dialect::default() }),
                (_, Some(dialect)) => dialect.add(name, keyword),
                (_, None) => {}
            }
        }
    }
    dialects
});

impl Dialect {
    /// `pt-BR` falls back on `pt`.
    pub fn named(code: &str) -> Option<&'static Self> {
        let find = |code: &str| DIALECTS.iter().find(|dialect| dialect.code.eq_ignore_ascii_case(code));
        find(code).or_else(|| {
            code.split_once(['-', '_']).filter(|(_, region)| region.len() == 2).and_then(|(base, _)| find(base))
        })
    }

    fn add(&mut self, kind: &str, keyword: &'static str) {
        match kind {
            "feature" => self.headers.push((keyword, Header::Feature)),
            "rule" => self.headers.push((keyword, Header::Rule)),
            "background" => self.headers.push((keyword, Header::Background)),
            "scenario" => self.headers.push((keyword, Header::Scenario)),
            "examples" => self.headers.push((keyword, Header::Examples)),
            "given" => self.steps.push((keyword, Some(Intent::Context))),
            "when" => self.steps.push((keyword, Some(Intent::Action))),
            "then" => self.steps.push((keyword, Some(Intent::Outcome))),
            _ => self.steps.push((keyword, None)),
        }
    }

    /// The first keyword for an intent; for `None`, the word for "And".
    pub fn keyword(&self, intent: Option<Intent>) -> Option<&'static str> {
        self.steps.iter().find(|(_, own)| *own == intent).map(|(keyword, _)| keyword.trim_end_matches('~'))
    }

    /// The kind of header that a trimmed line is, and its title.
    pub fn header<'a>(&self, line: Piece<'a>) -> Option<(Header, Piece<'a>)> {
        self.headers.iter().find_map(|(keyword, header)| Some((*header, line.after(keyword)?.after_colon()?)))
    }

    /// The longest keyword wins, since one may begin another.
    pub fn step<'a>(&self, line: Piece<'a>) -> Option<StepLine<'a>> {
        let matches = self.steps.iter().chain(&[("*", None)]).filter_map(|(keyword, intent)| {
            let rest = line.after(keyword.trim_end_matches('~'))?;
            let apart = keyword.ends_with(['~', '\'']) || rest.is_empty() || rest.indent() > 0;
            let words = if apart { rest } else { rest.after(": ").or_else(|| rest.after(", "))? };
            Some(StepLine { keyword: line.until(rest.start - line.start), intent: *intent, words: words.trim() })
        });
        matches.max_by_key(|step| step.keyword.text.len())
    }

    /// The header keyword that this line nearly starts with, and the words that stand in its place.
    pub fn nearest_header<'a>(&self, line: Piece<'a>) -> Option<(Piece<'a>, String)> {
        let found = line.until(line.text.find(':')?).trim();
        let close = |keyword: &str| distance(found.text, keyword) <= keyword.chars().count().min(8) / 4;
        let keywords = self.headers.iter().map(|(keyword, _)| *keyword).filter(|keyword| keyword.chars().count() > 4);
        let nearest = keywords.filter(|keyword| close(keyword)).min_by_key(|keyword| distance(found.text, keyword))?;
        Some((found, format!("{nearest}:")))
    }

    /// The header keyword that this line starts with, but for the colon.
    pub fn header_without_colon<'a>(&self, line: Piece<'a>) -> Option<(Piece<'a>, String)> {
        let found = line.first_word();
        let (keyword, _) = self.headers.iter().find(|(keyword, _)| *keyword == found.text)?;
        Some((found, format!("{keyword}:")))
    }

    /// The step keyword that this line's first word is one slip away from, or has lost its space after.
    pub fn nearest_step<'a>(&self, line: Piece<'a>) -> Option<(Piece<'a>, String)> {
        let found = line.first_word();
        let keywords = self.steps.iter().filter_map(|(keyword, _)| keyword.split(' ').next());
        let nearest =
            keywords.filter(|keyword| keyword.chars().count() > 2 && !keyword.ends_with('~')).find(|keyword| {
                let glued =
                    found.after(keyword).is_some_and(|rest| rest.text == "I" || rest.text.starts_with(['"', ':']));
                glued || distance(found.text, keyword) == 1
            })?;
        Some((found, nearest.to_owned()))
    }

    /// As [`Self::nearest_step`], for where prose may stand: "The" is a slip only before "I".
    pub fn misspelt_step<'a>(&self, line: Piece<'a>) -> Option<(Piece<'a>, String)> {
        self.nearest_step(line).filter(|(word, _)| {
            !words::has("ordinary", word.text) || line.from(word.text.len()).trim().first_word().text == "I"
        })
    }

    /// `Given, When, Then, And`.
    pub fn step_keywords(&self) -> String {
        let kinds = [Some(Intent::Context), Some(Intent::Action), Some(Intent::Outcome), None];
        let firsts = kinds.iter().filter_map(|kind| self.steps.iter().find(|(_, intent)| intent == kind));
        firsts.map(|(keyword, _)| keyword.trim_end_matches('~')).collect::<Vec<_>>().join(", ")
    }
}

fn distance(found: &str, keyword: &str) -> usize {
    strsim::osa_distance(&found.to_lowercase(), &keyword.to_lowercase())
}
