//! Which words are fields and which are values. Every cut is tried, and the page's labels decide.

mod one;

use super::assign::Value;
use super::split_list;
use crate::Stop;
use crate::act::group;
use crate::find::{Found, Miss, Scene, Want};
use crate::page::Node;
use crate::read::Act;
use crate::words::{Class, Token, Verb, source_of, text_of};
use std::cell::RefCell;
use std::collections::HashMap;

const MOST_WORDS: usize = 120;
const LONGEST_PAIR: usize = 40;
/// Verbs whose object is the field: "fill X with Y".
const FIELD_FIRST: [&str; 10] =
    ["fill", "populate", "complete", "replace", "overwrite", "preencher", "substituir", "füll", "ersetz", "update"];

/// What a value goes into.
#[derive(Debug, Clone)]
pub(super) enum Slot {
    /// Several where they tie; the other fields of the step may settle it.
    Field(Vec<Found>),
    /// Radio buttons, or the parts of a date, under one caption.
    Group(Vec<Node>),
}

#[derive(Debug, Clone)]
pub(super) struct Pair {
    pub slot: Slot,
    pub field_words: Vec<Token>,
    pub value: Value,
    score: i32,
}

impl Pair {
    /// For a field that no words name.
    pub fn of(field: Node, value: &[Token]) -> Self {
        let slot = Slot::Field(vec![Found::at(field)]);
        Self { slot, field_words: Vec::new(), value: Value::Given(value.to_vec()), score: 0 }
    }

    /// Its field, if it has just one.
    pub fn field(&self) -> Option<Node> {
        match &self.slot {
            Slot::Field(found) if found.len() == 1 => Some(found[0].node),
            _ => None,
        }
    }
}

pub(super) struct Parser<'s, 'a> {
    scene: Scene<'s>,
    act: &'a Act,
    want: Want,
    slots: RefCell<HashMap<String, Option<(Slot, i32)>>>,
    parses: RefCell<HashMap<usize, Option<Vec<Pair>>>>,
}

impl<'s, 'a> Parser<'s, 'a> {
    pub fn new(scene: Scene<'s>, act: &'a Act) -> Self {
        let want = if act.verb == Verb::Append { Want::Fill } else { Want::Value };
        Self { scene, act, want, slots: RefCell::default(), parses: RefCell::default() }
    }

    /// The pairs that account for all the words.
    pub fn parse(&self, words: &[Token]) -> Result<Vec<Pair>, Stop> {
        self.parses.borrow_mut().clear();
        let parsed =
            (words.len() <= MOST_WORDS).then(|| self.in_parallel(words).or_else(|| self.from(words))).flatten();
        self.settle(parsed.ok_or_else(|| self.why_not(words))?)
    }

    /// A field and value that a table or a goal has told apart already.
    pub fn pair(&self, field_words: &[Token], value: Value) -> Option<Pair> {
        let (slot, score) = self.slot(field_words)?;
        Some(Pair { slot, field_words: field_words.to_vec(), value, score })
    }

    /// Where fields tie, takes those in the one form that has them all.
    pub fn settle(&self, mut pairs: Vec<Pair>) -> Result<Vec<Pair>, Stop> {
        let page = self.scene.page;
        let forms = |pair: &Pair| match &pair.slot {
            Slot::Field(rivals) => rivals.iter().map(|found| page.form_of(found.node)).collect(),
            Slot::Group(nodes) => vec![page.form_of(nodes[0])],
        };
        let all: Vec<Vec<Option<Node>>> = pairs.iter().map(forms).collect();
        for pair in &mut pairs {
            let Slot::Field(rivals) = &mut pair.slot else { continue };
            // Of fields with one name, a dropdown that lacks the value is not the one.
            if let Value::Given(words) = &pair.value {
                let takes_it = |found: &Found| match page[found.node].tag.as_str() {
                    "select" => super::select::options(page, found.node, words, self.act.language).is_ok(),
                    "input" | "textarea" => {
                        self.act.verb != Verb::Choose || page[found.node].role != sayso_page::Role::Textbox
                    }
                    _ => self.act.verb == Verb::Choose || page[found.node].role == sayso_page::Role::Textbox,
                };
                if rivals.iter().any(takes_it) {
                    rivals.retain(takes_it);
                }
            }
            let shared = |found: &Found| all.iter().all(|forms| forms.contains(&page.form_of(found.node)));
            if rivals.iter().filter(|found| shared(found)).count() == 1 {
                rivals.retain(shared);
            }
            if rivals.len() > 1 {
                return Err(self.stop(&pair.field_words, Miss::Tie(rivals.clone()), &pair.value));
            }
        }
        Ok(pairs)
    }

    pub fn stop(&self, field_words: &[Token], miss: Miss, value: &Value) -> Stop {
        let step = |field: &str| match value {
            Value::Given(words) => format!("set {field} to \"{}\"", text_of(words)),
            Value::MadeUp(_) => format!("fill in {field}"),
        };
        self.scene.stop(self.act.query(field_words, self.want), miss, &step)
    }

    /// Blames the words that most likely were to be a field.
    fn why_not(&self, words: &[Token]) -> Stop {
        let language = self.act.language;
        let parts = split_list(words, language);
        let words =
            parts.iter().copied().find(|part| parts.len() > 1 && self.one(part, false).is_none()).unwrap_or(words);
        let glue = |class| (1..words.len()).find_map(|at| Some((at, language.starts(&words[at..], class)?)));
        let (field, value) = match (glue(Class::With).filter(|_| self.field_first()), glue(Class::Into)) {
            (Some((at, len)), _) => (&words[..at], &words[at + len..]),
            (None, Some((at, len))) => (&words[at + len..], &words[..at]),
            (None, None) => (words, &[][..]),
        };
        let miss = self.scene.find(self.act.query(field, self.want)).err();
        let value = if value.is_empty() { Value::MadeUp("") } else { Value::Given(value.to_vec()) };
        miss.map_or_else(
            || {
                Stop::unclear(format!("it is not plain which words of {} are the value", source_of(words)))
                    .about(words)
                    .help("put the value in quotes")
            },
            |miss| self.stop(field, miss, &value),
        )
    }

    fn field_first(&self) -> bool {
        self.act.verb != Verb::Fill && self.act.verb != Verb::Choose
            || FIELD_FIRST.iter().any(|verb| self.act.base.starts_with(verb))
    }

    fn slot(&self, words: &[Token]) -> Option<(Slot, i32)> {
        let language = self.act.language;
        let find = |_: &String| {
            let query = self.act.query(words, self.want);
            // "The text in the editor" is the editor.
            let inner = language.skip(language.skip(words, &[Class::Determiner, Class::Filler]), &[Class::Text]);
            let inner = (inner.len() + 1 < words.len()
                && language.starts_any(inner, &[Class::Near, Class::Of]).is_some())
            .then(|| language.skip(inner, &[Class::Near, Class::Of]));
            let only_text = || {
                language
                    .only(words, &[Class::Determiner, Class::Filler, Class::Text])
                    .then(|| self.obvious_field())
                    .flatten()
                    .ok_or(Miss::Absent)
            };
            // A "box" that is given a value is no checkbox.
            let holds_values = |found: &Found| found.name.is_some() || !self.scene.page[found.node].role.is_tickable();
            let found = self.scene.find_where(query, holds_values).or_else(|miss| match (&miss, inner) {
                (Miss::Absent, Some(inner)) => self.scene.find(self.act.query(inner, self.want)),
                (Miss::Absent, None) => only_text(),
                _ => Err(miss),
            });
            let grouped = group(self.scene, words, language).map(|nodes| (Slot::Group(nodes), 90));
            match found {
                Ok(found)
                    if found.is_whole()
                        && found.score > 85
                        && !matches!(&grouped, Some((Slot::Group(nodes), _)) if nodes.contains(&found.node))
                        || grouped.is_none() =>
                {
                    Some((Slot::Field(vec![found.clone()]), found.score))
                }
                Err(Miss::Tie(rivals)) if grouped.is_none() => Some((Slot::Field(rivals.clone()), rivals[0].score)),
                _ => grouped,
            }
        };
        if words.is_empty() {
            None
        } else {
            self.slots.borrow_mut().entry(source_of(words)).or_insert_with_key(find).clone()
        }
    }

    /// The field with the cursor, the one just acted on, or the only one.
    pub fn obvious_field(&self) -> Option<Found> {
        let page = self.scene.page;
        let typed_in =
            |node: &Node| Want::Fill.cost(page, *node) == Some(0) && page.reachable(*node) && !page[*node].covered;
        let fields: Vec<Node> = page.nodes().filter(typed_in).collect();
        let focused = fields.iter().copied().find(|node| page[*node].focused);
        let editors: Vec<Node> = fields.iter().copied().filter(|node| page[*node].tag != "input").collect();
        let only = |nodes: &[Node]| {
            (nodes.len() == 1)
                .then(|| nodes[0])
                .filter(|node| self.act.verb == Verb::Fill || !super::submit::is_search_box(page, *node))
        };
        let for_text = self.act.rest.iter().any(|token| self.act.language.has(token, Class::Text));
        let last = self.scene.memory.last_on(page).filter(typed_in);
        let node = only(&editors).filter(|_| for_text && last.is_none()).or(focused).or(last).or(only(&fields))?;
        Some(Found::at(node).scored(60))
    }

    /// "Ann and secret for user name and password".
    fn in_parallel(&self, words: &[Token]) -> Option<Vec<Pair>> {
        let language = self.act.language;
        (1..words.len()).find_map(|at| {
            let len = language.starts_any(&words[at..], &[Class::Into, Class::With])?.1;
            let (left, right) = (split_list(&words[..at], language), split_list(&words[at + len..], language));
            let (fields, values) =
                if language.starts(&words[at..], Class::Into).is_some() { (right, left) } else { (left, right) };
            if fields.len() < 2
                || fields.len() != values.len()
                || values.iter().any(|value| value.len() > 1 && language.find(value, &[Class::Into]).is_some())
            {
                return None;
            }
            fields.into_iter().zip(values).map(|(field, value)| self.with_value(field, value)).collect()
        })
    }

    /// The best pairs for these words, which are a tail of those being parsed.
    fn from(&self, words: &[Token]) -> Option<Vec<Pair>> {
        let language = self.act.language;
        if let Some(known) = self.parses.borrow().get(&words.len()) {
            return known.clone();
        }
        let alone = self.parses.borrow().is_empty();
        self.parses.borrow_mut().insert(words.len(), None);
        let in_goal = matches!(self.act.verb, Verb::Create | Verb::Submit | Verb::LogIn | Verb::Open);
        let parts = |at: usize| {
            let rest = &words[at..];
            let leads_field = in_goal
                && language.starts_any(rest, &[Class::Using, Class::Near]).is_some_and(|(class, len)| {
                    class == Class::Using || language.starts(&rest[len..], Class::Determiner).is_some()
                });
            matches!(rest[0].key.as_str(), "," | ";") || language.starts(rest, Class::And).is_some() || leads_field
        };
        let whole = self.one(words, alone).map(|pair| vec![pair]);
        let split = (1..words.len().min(LONGEST_PAIR)).filter(|at| parts(*at)).filter_map(|at| {
            let first = self.one(&words[..at], false)?;
            let rest = language
                .skip(&words[at..], if in_goal { &[Class::And, Class::Using, Class::Near] } else { &[Class::And] });
            let rest = if rest.is_empty() { Vec::new() } else { self.from(rest)? };
            // A second value for a text field would replace the first, so those words mean something else.
            let typed_in = first.field().filter(|field| self.scene.page[*field].role == sayso_page::Role::Textbox);
            let is_replaced = typed_in.is_some() && rest.iter().any(|pair| pair.field() == typed_in);
            (!is_replaced).then(|| [vec![first], rest].concat())
        });
        let best = whole
            .into_iter()
            .chain(split)
            .max_by_key(|pairs| (pairs.len(), pairs.iter().map(|pair| pair.score).sum::<i32>()));
        self.parses.borrow_mut().insert(words.len(), best.clone());
        best
    }
}
