//! Finds the element that some words mean: propose readings, score them against the page, decide.

mod advice;
mod decide;
mod hint;
pub mod identity;
mod propose;
mod remainder;
mod want;

pub use advice::nearest;
pub use decide::same_outcome;
pub use hint::{COLOURS, PLACES};
pub use want::{ROLE_WORDS, Want};

use crate::memory::Memory;
use crate::page::{Name, Node, Page};
use crate::words::{Class, Fit, Language, Token};
use sayso_page::{Scope, Selector, Target};
use std::ops::Range;

/// The page now, and what came before.
#[derive(Clone, Copy)]
pub struct Scene<'s> {
    pub page: &'s Page<'s>,
    pub memory: &'s Memory,
}

/// Words that describe one element.
#[derive(Clone, Copy)]
pub struct Query<'t> {
    pub language: &'static Language,
    pub words: &'t [Token],
    /// A scope given apart from the words.
    pub lead: &'t [Token],
    pub want: Want,
    /// Look among the elements that are not on show.
    pub hidden: bool,
}

/// One way in which the words mean one element.
#[derive(Debug, Clone)]
pub struct Found {
    pub node: Node,
    pub score: i32,
    /// The name that the words fit, if they name it at all.
    pub name: Option<(Name, Fit)>,
    pub scope: Vec<Scope>,
    /// The places that its scope names.
    places: Vec<Range<Node>>,
    /// The step counts it among those that fit.
    nth: Option<i32>,
    hints: Vec<Class>,
    /// A row is named by only part of its text.
    loose: bool,
    /// Its row only mentions the text by which another row is named.
    is_second_hand: bool,
    /// The text that the step says it is next to.
    beside: Option<Node>,
    /// How many common words its name leaves over.
    spare: usize,
    selector: Option<Selector>,
}

#[derive(Debug)]
pub enum Miss {
    Absent,
    Tie(Vec<Found>),
    /// It is there, but behind a modal.
    Covered(Box<Found>),
}

impl Found {
    pub fn at(node: Node) -> Self {
        Self {
            node,
            score: 100,
            name: None,
            scope: Vec::new(),
            places: Vec::new(),
            nth: None,
            hints: Vec::new(),
            loose: false,
            is_second_hand: false,
            beside: None,
            spare: 0,
            selector: None,
        }
    }

    pub fn scored(self, score: i32) -> Self {
        Self { score, ..self }
    }

    /// The words are its name, or a synonym of it, and not just part of it.
    pub fn is_whole(&self) -> bool {
        self.name.as_ref().is_some_and(|(_, fit)| *fit >= Fit::Synonym)
    }

    pub fn target(&self, page: &Page) -> Target {
        identity::describe(page, self)
    }
}

impl<'t> Query<'t> {
    pub fn new(language: &'static Language, words: &'t [Token], want: Want) -> Self {
        Self { language, words, lead: &[], want, hidden: false }
    }

    pub fn within(self, lead: &'t [Token]) -> Self {
        Self { lead, ..self }
    }

    pub fn among_hidden(self) -> Self {
        Self { hidden: true, ..self }
    }
}

impl Scene<'_> {
    pub fn find(&self, query: Query) -> Result<Found, Miss> {
        decide::decide(*self, query, self.readings(query))
    }

    /// Decides among only those elements that pass `test`.
    pub fn find_where(&self, query: Query, test: impl Fn(&Found) -> bool) -> Result<Found, Miss> {
        decide::decide(*self, query, self.readings(query).into_iter().filter(test).collect())
    }

    /// Every element that the words could mean, each by its best reading.
    pub fn readings(&self, query: Query) -> Vec<Found> {
        let page = self.page;
        let Some((at, selector)) = selector(query.words, query.language) else {
            return self.referred_to(query).map_or_else(|| self.by_words(query), |found| vec![found]);
        };
        let nth = query.words[..at].iter().find_map(|token| query.language.ordinal(token));
        let found = |node| Found { selector: Some(selector.clone()), nth, ..Found::at(node) };
        identity::selected(page, &selector).into_iter().filter(|node| page.reachable(*node)).map(found).collect()
    }

    /// An aside may give the very name of what the other words only describe: "the other view (Raw text)".
    fn by_words(&self, query: Query) -> Vec<Found> {
        let readings = propose::readings(*self, query);
        let aside: Vec<Token> =
            query.words.iter().filter(|token| token.aside && !token.is_mark()).map(Token::outside).collect();
        if aside.is_empty()
            || query.words.iter().any(|token| !token.aside && token.is_proper())
            || readings.iter().any(|found| found.score > 91)
        {
            return readings;
        }
        let named = propose::readings(*self, Query { words: &aside, ..query })
            .into_iter()
            .filter(|found| found.score >= 92)
            .collect::<Vec<_>>();
        if named.is_empty() { readings } else { named }
    }

    /// "It", "the same box", or "the todo" that was just typed.
    fn referred_to(&self, query: Query) -> Option<Found> {
        use Class::*;
        let (page, language) = (self.page, query.language);
        let words = &query.words[..language.find(query.words, &[Purpose]).map_or(query.words.len(), |(at, _)| at)];
        let points_back = words.iter().any(|token| language.has(token, It) || language.has(token, Same));
        if query.hidden || words.is_empty() || words.iter().any(Token::is_proper) {
            return None;
        }
        // "The post title" is the page's main heading.
        if query.want == Want::Click
            && language.ends_any(words, &[Title, Heading]).is_some()
            && words.iter().all(|token| {
                token.is_possessive()
                    || language.only(std::slice::from_ref(token), &[Determiner, Kind, Title, Heading, Page, Dialog])
            })
            && !page.nodes().any(|node| page.is_control(node) && page.reachable(node) && page.means(node, &["title"]))
        {
            let heading = page
                .nodes()
                .filter(|node| page[*node].level > 0 && page.visible(*node) && !page[*node].covered)
                .min_by_key(|node| page[*node].level)?;
            return page
                .subtree(heading)
                .find(|node| page[*node].role == sayso_page::Role::Text && !page.text_of(*node).is_empty())
                .map(Found::at);
        }
        if points_back
            && language.only(
                words,
                &[It, Same, Determiner, Field, AnyBox, Editor, Text, Button, Link, Checkbox, Dropdown, Filler],
            )
        {
            let focused = page.nodes().find(|node| page[*node].focused && query.want == Want::Fill);
            let known = [focused, self.memory.last_on(page), self.memory.field_on(page)];
            let role = language.ends_any(words, &[Button, Link, Checkbox]);
            let fits = |node: &Node| {
                query.want.cost(page, *node).is_some()
                    && role.is_none_or(|(role, _)| want::role_cost(page, *node, role).is_some())
            };
            return known.into_iter().flatten().find(fits).map(Found::at);
        }
        let typed = self.memory.values.last().filter(|_| {
            query.want == Want::Point && words.len() <= 2 && language.only(words, &[Determiner, It, Kind, Row])
        })?;
        self.find(Query { words: &[Token::quotation(typed)], ..query }).ok()
    }
}

/// A selector that the words give as one, and where it stands among them.
pub fn selector(words: &[Token], language: &Language) -> Option<(usize, Selector)> {
    (0..words.len()).find_map(|at| {
        let (class, len) = language.starts_any(&words[at..], &[Class::Css, Class::Xpath, Class::TestId])?;
        let given = language.skip(&words[at + len..], &[]);
        let given = given.first().filter(|token| {
            token.quoted
                || (given.len() == 1 && (class == Class::TestId || token.text.starts_with(['#', '.', '/', '['])))
        })?;
        let text = given.text.clone();
        let by_test_id = || {
            let quoted = text.replace('\\', "\\\\").replace('"', "\\\"");
            ["testid", "test-id", "test", "cy", "qa"].map(|name| format!("[data-{name}=\"{quoted}\"]")).join(", ")
        };
        Some((
            at,
            match class {
                Class::Xpath => Selector::XPath(text),
                Class::TestId => Selector::Css(by_test_id()),
                _ => Selector::Css(text),
            },
        ))
    })
}
