//! What can be said of a step before there is a page.

use crate::agenda::{Agenda, unknown_language};
use crate::find::selector;
use crate::read::{Claim, Clause, Predicate, Sentence, StepText, address, read};
use crate::words::text::fold;
use crate::words::{Class, Token, Verb, Vocabulary, source_of};
use crate::{Stop, act};
use sayso_page::Selector;
use sayso_scenario::Intent;
use std::sync::Arc;
use std::time::Duration;

/// A step as it reads with no page at hand.
#[derive(Clone)]
pub struct Reading(Arc<Sentence>);

impl Reading {
    pub fn new(step: &StepText) -> Self {
        Self(Arc::new(read(step)))
    }

    /// All that there is to do from the clause with this index on.
    pub fn agenda(&self, from_clause: usize) -> Agenda {
        Agenda::new(self.0.clone(), from_clause)
    }

    /// The step's own limit, from "within 60 seconds".
    pub fn timeout(&self) -> Option<Duration> {
        self.0.timeout
    }

    pub fn explain(&self) -> Vec<String> {
        self.0.clauses.iter().map(Clause::to_string).collect()
    }

    /// What makes the step unclear on any page.
    pub fn fault(&self) -> Option<Stop> {
        use Verb::*;
        if self.0.clauses.is_empty() {
            return Some(Stop::unread("the step says nothing"));
        }
        let ignores = |act: &&crate::read::Act| {
            let takes_table = matches!(act.verb, Fill | Set | Submit | Create | LogIn | Command);
            (!act.table.is_empty() && !takes_table) || (act.doc_string.is_some() && !matches!(act.verb, Fill | Set))
        };
        self.acts().find(ignores).map(|act| {
            Stop::unread("the step has no use for the values under it")
                .about(&act.spoken)
                .help("say where they go: fill in the form with…")
        })
    }

    /// It is in a language that only a model can read.
    pub fn is_foreign(&self) -> bool {
        self.0.is_foreign
    }

    /// What makes the step unclear on most pages.
    pub fn doubt(&self) -> Option<Stop> {
        if self.0.is_foreign && self.addresses().is_empty() {
            return Some(unknown_language());
        }
        let unknown = self.acts().find(|act| act.verb == Verb::Command && act.base.is_empty())?;
        let message = format!("\"{}\" is no verb that sayso knows", source_of(&unknown.spoken));
        Some(
            Stop::unread(message)
                .about(&unknown.spoken)
                .help("it will work only if a button or link has just these words as its name"),
        )
    }

    fn acts(&self) -> impl Iterator<Item = &crate::read::Act> {
        self.0.clauses.iter().filter_map(|clause| match clause {
            Clause::Act(act) => Some(act),
            Clause::Claim(_) => None,
        })
    }

    /// It does nothing in the browser, as "Launch browser" does.
    pub fn is_idle(&self) -> bool {
        self.acts().filter(|act| act.verb == Verb::Start).count() == self.0.clauses.len()
    }

    /// Whether a clause from this index on may give a field a value.
    pub fn gives_values(&self, from_clause: usize) -> bool {
        use Verb::*;
        let gives = |clause: &Clause| match clause {
            Clause::Act(act) if matches!(act.verb, Submit | Command) => {
                act.base.is_empty() || !act.table.is_empty() || act.language.find(&act.rest, &[Class::Using]).is_some()
            }
            Clause::Act(act) => {
                matches!(act.verb, Fill | Set | Choose | Create | LogIn | Upload | Tick | Name | Rename)
            }
            Clause::Claim(_) => false,
        };
        self.0.clauses.iter().skip(from_clause).any(gives)
    }

    fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.0.clauses.iter().flat_map(|clause| match clause {
            Clause::Act(act) => &act.claims[..],
            Clause::Claim(claim) => std::slice::from_ref(claim),
        })
    }

    pub fn has_check(&self) -> bool {
        self.claims().next().is_some() || self.0.source.intent == Intent::Outcome
    }

    /// It checks that what was sent has been turned down.
    pub fn expects_refusal(&self, vocabulary: &Vocabulary) -> bool {
        self.claims().any(|claim| {
            let is_outcome = matches!(claim.predicate, Predicate::Succeeds | Predicate::SignedIn);
            let names_error = vocabulary.mentions(&source_of(&claim.words), Class::ErrorWords)
                || claim.language.find(&claim.words, &[Class::Error]).is_some();
            let stays = claim.language.find(&claim.words, &[Class::Still]).is_some();
            if is_outcome {
                claim.negated
            } else {
                !claim.negated && (names_error || stays && claim.predicate == Predicate::Arrives)
            }
        })
    }

    /// The addresses that it opens.
    pub fn addresses(&self) -> Vec<String> {
        self.acts()
            .filter(|act| matches!(act.verb, Verb::Open | Verb::Start))
            .filter_map(|act| Some(address(&act.rest)?.text.clone()))
            .collect()
    }

    /// Its first act is to open an address, so that it needs no page to start from.
    pub fn opens_first(&self) -> bool {
        let mut clauses =
            self.0.clauses.iter().skip_while(
                |clause| matches!(clause, Clause::Act(act) if act.verb == Verb::Start && act.rest.is_empty()),
            );
        matches!(clauses.next(), Some(Clause::Act(act)) if matches!(act.verb, Verb::Open | Verb::Start) && address(&act.rest).is_some())
    }

    /// The files that it uploads.
    pub fn files(&self) -> Vec<String> {
        self.acts().filter(|act| act.verb == Verb::Upload).flat_map(|act| act::file_names(&act.rest)).collect()
    }

    /// The selectors that the browser must look up before it can be grounded.
    pub fn selectors(&self) -> Vec<Selector> {
        let all = |words: &[Token], language| {
            (0..words.len()).filter_map(|at| Some(selector(&words[at..], language)?.1)).collect::<Vec<_>>()
        };
        let mut selectors: Vec<Selector> = self
            .0
            .clauses
            .iter()
            .flat_map(|clause| match clause {
                Clause::Act(act) => all(
                    &[
                        &act.rest[..],
                        &act.table.iter().flatten().flat_map(|cell| crate::words::tokenize(cell)).collect::<Vec<_>>(),
                    ]
                    .concat(),
                    act.language,
                ),
                Clause::Claim(claim) => all(&[&claim.subject[..], &claim.object].concat(), claim.language),
            })
            .collect();
        selectors.dedup();
        selectors
    }

    /// Whether it remembers a value under this name.
    pub fn remembers(&self, name: &str) -> bool {
        let plain = |name: &str| fold(&name.replace(['_', '-'], " "));
        let names = self.acts().filter(|act| act.verb == Verb::Remember).filter_map(act::remembered_name);
        names.map(|(own, _)| plain(&own)).any(|own| own == plain(name))
    }

    /// Whether a later step may use `{{name}}`: this one remembers it, or may make up a value for such a field.
    pub fn may_define(&self, name: &str) -> bool {
        let mut filling = self.acts().filter(|act| matches!(act.verb, Verb::Fill | Verb::Create | Verb::Submit));
        let field = name.replace(['_', '-'], " ");
        self.remembers(name) || filling.any(|act| crate::words::text::contains(&source_of(&act.rest), &field))
    }
}
