//! Puts names in the place of values in a lock's texts, and tells where that cannot be done safely.

use crate::values::{Binding, Filled, UNIQUE, Values};
use sayso_lock::{Entry, Part, Source};
use sayso_view::text::contains;

const SHORTEST_RARE_WORD: usize = 4;

/// The letters and digits that run on into a value, before it and after it.
type Affixes<'t> = (&'t str, &'t str);

fn affixes<'t>(before: &'t str, after: &'t str) -> Affixes<'t> {
    let start = before.trim_end_matches(char::is_alphanumeric).len();
    (&before[start..], &after[..after.len() - after.trim_start_matches(char::is_alphanumeric).len()])
}

impl Binding {
    /// Each place where a step, as written, names it.
    fn mentions<'t>(&self, step: &'t str) -> Vec<Affixes<'t>> {
        let (open, close) = if self.source == Source::Column { ("<", ">") } else { ("{{", "}}") };
        let mention = |(at, _)| {
            let (name, after) = step[at + open.len()..].split_once(close)?;
            (name.trim() == self.name).then(|| affixes(&step[..at], after))
        };
        step.match_indices(open).filter_map(mention).collect()
    }

    /// The step has the same value for another reason too, so a text that holds it may mean either.
    fn is_ambiguous(&self, used: &[Binding], step: &str) -> bool {
        let has_twin = used.contains(self) && used.iter().any(|other| other != self && other.value == self.value);
        self.source != Source::Secret && (has_twin || contains(step, &self.value))
    }

    /// Where the text has this value, and not just the same characters.
    fn places(&self, text: &str, step: &str) -> Vec<usize> {
        let all: Vec<usize> = text.match_indices(&self.value).map(|(at, _)| at).collect();
        let around = |at: usize| affixes(&text[..at], &text[at + self.value.len()..]);
        // A number in brackets is a position in an XPath.
        let stands_as = |at: usize, own: Affixes| around(at) == own && !text[..at].ends_with('[');
        let mentions = self.mentions(step);
        match self.source {
            Source::Secret => all,
            Source::Remembered if self.name == UNIQUE => all,
            _ if !mentions.is_empty() => {
                let is_word = |(before, after): &&Affixes| contains(text, &[before, &self.value[..], after].concat());
                let words: Vec<&Affixes> = mentions.iter().filter(is_word).collect();
                all.into_iter().filter(|at| words.iter().any(|own| stands_as(*at, **own))).collect()
            }
            _ if contains(text, &self.value) && all.iter().all(|at| stands_as(*at, ("", ""))) => all,
            _ => Vec::new(),
        }
    }

    /// Whether the texts of each operation name it just where the step does.
    fn is_named_throughout(&self, operations: &[String], step: &str) -> bool {
        let (name, mentions) = (sayso_lock::render(&[Part::From(self.source, self.name.clone())]), self.mentions(step));
        let counts = || operations.iter().map(|own| own.matches(&name).count());
        let is_there =
            |(before, after): &Affixes| operations.iter().any(|own| own.contains(&[before, &name[..], after].concat()));
        // A number or a short word may be in a label by chance, as in "Room 1".
        let is_common = self.value.len() < SHORTEST_RARE_WORD || !self.value.contains(char::is_alphabetic);
        let has_strayed = is_common && counts().any(|own| own > mentions.len().max(1));
        counts().sum::<usize>() >= mentions.len().max(1) && mentions.iter().all(is_there) && !has_strayed
    }
}

/// The texts that a replay goes by.
fn texts_of(entry: &Entry) -> String {
    let (mut operation, mut texts) = (entry.operation.clone(), Vec::new());
    operation.targets_mut().into_iter().for_each(|own| (own.address, own.passed_over) = Default::default());
    operation.visit_texts(&mut |text| texts.push(text.clone()));
    texts.join("\n")
}

impl Filled {
    /// Whether the entries do what the step says for any other values from these sources too.
    pub fn is_generalised_by(&self, entries: &[Entry], step: &str, sources: &[Source]) -> bool {
        // What a column's cell brings along is a part of that column's value.
        let is_own = |own: &&Binding| own.source == Source::Column || !own.mentions(step).is_empty();
        let mut bindings = self.used.iter().filter(|own| sources.contains(&own.source)).filter(is_own);
        bindings.all(|own| own.is_named_throughout(&entries.iter().map(texts_of).collect::<Vec<_>>(), step))
    }
}

impl Values<'_> {
    /// Makes a template of a text, naming the values in it. `step` is as written.
    pub fn template(&self, text: &str, used: &[Binding], step: &str) -> String {
        let mut bindings: Vec<Binding> = used.iter().cloned().chain(self.unlockable()).collect();
        bindings.retain(|own| !own.value.is_empty() && !own.is_ambiguous(used, step));
        bindings.sort_by_key(|own| (own.source != Source::Secret, std::cmp::Reverse(own.value.len())));
        let mut parts = vec![Part::Literal(text.into())];
        for binding in &bindings {
            let split = |part: Part| {
                let Part::Literal(text) = part else { return vec![part] };
                let (mut pieces, mut done) = (Vec::new(), 0);
                for at in binding.places(&text, step) {
                    pieces.push(Part::Literal(text[done..at].into()));
                    pieces.push(Part::From(binding.source, binding.name.clone()));
                    done = at + binding.value.len();
                }
                pieces.push(Part::Literal(text[done..].into()));
                pieces
            };
            parts = parts.into_iter().flat_map(split).collect();
        }
        sayso_lock::render(&parts)
    }
}
