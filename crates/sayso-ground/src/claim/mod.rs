//! Turns a claim into checks that code can judge.

mod arrival;
mod control;
mod count;
mod described;
mod emphasis;
mod holder;
mod presence;
mod row;
mod shows;
mod state;
mod text;
mod value;

pub use value::value_place;

use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Query, Scene, Want};
use crate::judge::holds;
use crate::read::{Claim, Predicate};
use crate::words::text::contains;
use crate::words::{Class, Language, Token, source_of, text_of};
use sayso_page::{Place, Test};

/// A claim on a page.
#[derive(Clone, Copy)]
struct Case<'c> {
    scene: Scene<'c>,
    claim: &'c Claim,
    language: &'static Language,
}

pub fn plan(scene: Scene, claim: &Claim) -> Plan {
    let case = Case { scene, claim, language: claim.language };
    let words = [&claim.subject[..], &claim.object].concat();
    if let Some(at) = (1..words.len()).find(|at| claim.language.has(&words[*at], Class::Or) && words[at - 1].quoted) {
        return Err(Stop::unread("a check with \"or\" cannot say which was seen")
            .about(&words[at..=at])
            .help("check for the one that should be there"));
    }
    if !claim.table.is_empty() {
        return case.table();
    }
    // The claim may be the page's own words: "Name is required".
    let said = text_of(&claim.words);
    if claim.words.len() > 2
        && claim.lead.is_empty()
        && !claim.words.iter().any(|token| token.quoted)
        && claim.predicate != Predicate::Present
        && contains(scene.page.text(), &said)
    {
        return Ok(vec![Task::check(Test::Text { text: said, place: Place::Page, whole: false }, false)]);
    }
    match claim.predicate {
        Predicate::Present | Predicate::Listed => case.present(),
        Predicate::Shows | Predicate::Starts | Predicate::Ends => case.shows(),
        Predicate::Is => case.is(&claim.subject, &claim.object),
        Predicate::Costs => case.costs(),
        Predicate::State(state) => case.state(state),
        Predicate::Empty => case.empty(),
        Predicate::Succeeds | Predicate::Removed => case.outcome(),
        Predicate::SignedIn => case.signed_in(),
        Predicate::Arrives => case.arrives(&claim.object),
        Predicate::Downloaded => case.downloaded(),
        Predicate::Scrolled => case.scrolled(),
        Predicate::Sorted => case.sorted(),
        Predicate::Before | Predicate::After => case.ordered(),
        Predicate::Nth(nth) => case.at_place(nth),
    }
}

impl<'c> Case<'c> {
    fn check(&self, test: Test) -> Plan {
        Ok(vec![Task::check(test, self.claim.negated)])
    }

    fn text(&self, text: String, place: Place, whole: bool) -> Plan {
        let place = self.as_emphasised(&text, place)?;
        self.check(Test::Text { text, place, whole })
    }

    fn sees(&self, text: &str, place: &Place) -> bool {
        holds(self.scene, &Test::Text { text: text.into(), place: place.clone(), whole: false })
    }

    fn query(&self, words: &'c [Token], want: Want) -> Query<'c> {
        Query::new(self.language, words, want).within(&self.claim.lead)
    }

    /// Whether the words, articles and fillers aside, are all of these classes, and one is of the first.
    fn is_just(&self, words: &[Token], classes: &[Class]) -> bool {
        let all = [classes, &[Class::Determiner, Class::Filler, Class::Same]].concat();
        self.language.only(words, &all) && self.language.find(words, &classes[..1]).is_some()
    }

    fn lost(&self, words: &[Token]) -> Stop {
        let near = crate::find::nearest(
            &text_of(words),
            self.scene.page.pieces().iter().filter(|piece| piece.text.len() < 80).map(|piece| ((), piece.text.clone())),
        );
        let suggestions: Vec<String> = near.iter().map(|(_, text)| format!("I should see \"{text}\"")).collect();
        let help = if suggestions.is_empty() {
            "quote a text that should be there"
        } else {
            "quote a text that should be there; the nearest on this page"
        };
        Stop {
            suggestions,
            ..Stop::unclear(format!("nothing on the page is plainly {}", source_of(words))).about(words).help(help)
        }
    }

    /// A table under a check lists texts, or labels with their values, or rows under their headers.
    fn table(&self) -> Plan {
        let (table, page) = (&self.claim.table, self.scene.page);
        let check = |text: &String, place: Place, whole| {
            Task::check(Test::Text { text: text.clone(), place, whole }, self.claim.negated)
        };
        let is_header = |cell: &String| {
            page.anchors(&page.vocabulary.wording(cell)).iter().any(|anchor| {
                anchor.is_whole() && page.enclosing(anchor.piece.node, sayso_page::Role::Columnheader).is_some()
            })
        };
        let headed = table.len() > 1 && table[0].iter().all(is_header);
        let rows = &table[usize::from(headed)..];
        if table[0].len() == 1 {
            let named = if self.claim.predicate == Predicate::Shows { self.holder(&self.claim.subject) } else { None };
            let place = named.unwrap_or(Place::Page);
            let in_order =
                self.claim.words.iter().any(|token| token.is("order")).then(|| {
                    Task::check(Test::Order { texts: rows.iter().map(|row| row[0].clone()).collect() }, false)
                });
            return Ok(rows.iter().map(|row| check(&row[0], place.clone(), false)).chain(in_order).collect());
        }
        if self.claim.negated {
            return Err(Stop::unread("a table of several columns cannot be denied as a whole")
                .help("deny each text in a step of its own"));
        }
        if table[0].len() == 2 && !headed {
            let skips = usize::from(
                self.language
                    .only(&[Token::word(&table[0][0]), Token::word(&table[0][1])], &[Class::Field, Class::Text]),
            );
            let each = table[skips..].iter().map(|row| self.is(&[Token::loose(&row[0])], &[Token::quotation(&row[1])]));
            return Ok(each.collect::<Result<Vec<_>, _>>()?.concat());
        }
        let cell = |row: &Vec<String>, column: usize| match headed {
            true => check(
                &row[column],
                Place::Labelled {
                    label: table[0][column].clone(),
                    item: Some(sayso_page::Scope::With(row[0].clone())),
                },
                true,
            ),
            false => check(&row[column], Place::Item(row[0].clone()), true),
        };
        Ok(rows
            .iter()
            .flat_map(|row| (1..row.len().min(table[0].len())).map(move |column| cell(row, column)))
            .collect())
    }
}
