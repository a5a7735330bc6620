//! Checks of a list of things: in a table under the step, or "in this order".

use crate::class::Class::*;
use crate::context::Context;
use crate::token::Token;
use sayso_step::{Claim, Clause, Comparison, Description, Form, Kind, Phrase, Predicate, Ref, Relation, Subject};

fn quoted(text: &str) -> Phrase {
    Phrase::new(text, Form::Quoted)
}

impl Context<'_> {
    /// What lists them, and the words after its verb: "the table shows", "I should see".
    fn lister<'t>(&self, words: &'t [Token]) -> Option<(Subject, &'t [Token])> {
        let language = self.language;
        let words = language.skip(words, &[Opener, Expect, Check, That]);
        let seen = language.after_person(words).map(|rest| language.skip(rest, &[Modal]));
        if let Some(rest) = seen.and_then(|rest| rest.get(language.sees(rest)?..)) {
            return Some((Subject::Page, rest));
        }
        let at = *language.finite_verbs(words).first()?;
        let rest = language.skip(&words[at..], &[Modal, Is, Shows, Shown, Listed, Filler]);
        let subject = language.skip(&words[..at], &[Determiner, Following]);
        Some((if subject.is_empty() { Subject::Page } else { self.subject(&words[..at])? }, rest))
    }

    /// "A, B and C are listed in this order", "the table shows A, B and C in that order".
    pub fn in_order(&self, words: &[Token]) -> Option<Clause> {
        let language = self.language;
        let (before, after) = *language.cuts(words, &[InOrder]).first()?;
        let words = [language.skip_end(before, &[]), language.skip(after, &[])].concat();
        let names = |words: &[Token]| {
            language.list(words).into_iter().map(|own| language.name(own)).collect::<Option<Vec<_>>>()
        };
        let listed = || {
            self.step.table.iter().map(|row| row.first().filter(|_| row.len() == 1).map(|own| quoted(own))).collect()
        };
        let by_lister = self.lister(&words).and_then(|(subject, rest)| {
            let rest = language.skip(rest, &[Determiner, Following, Row]);
            Some((subject, if rest.is_empty() { listed() } else { names(rest) }?))
        });
        let leading = || {
            let items =
                language.skip_end(language.skip(&words, &[Opener, Expect, Check, That]), &[Modal, Is, Shown, Listed]);
            Some((Subject::Page, names(items).filter(|_| language.finite_verbs(items).is_empty())?))
        };
        let (subject, items) = by_lister.filter(|(_, items)| items.len() > 1).or_else(leading)?;
        let is_plain = items.len() > 1 && language.find(&words, &[Not, Only]).is_none();
        is_plain.then(|| Clause::Expect(Claim::new(subject, Predicate::Order { items })))
    }

    /// One column lists texts. Several are rows under their headers, or two are labels with their values.
    pub fn table_claims(&self, words: &[Token]) -> Option<Vec<Clause>> {
        let (language, table) = (self.language, &self.step.table);
        let (subject, rest) = self.lister(words).filter(|_| language.find(words, &[Not, Only, Exactly]).is_none())?;
        let rest = language.skip(rest, &[Determiner, Following, Row, Text]);
        let scopes = language.scopes(rest);
        let within = |own: Description| {
            let own = match &subject {
                Subject::Thing(holder) => Ref::from(own).related(&Relation::In, holder),
                _ => own.into(),
            };
            Some(crate::thing::scoped(&own.0, &scopes))
                .filter(|own| !own.0.is_empty() && matches!(subject, Subject::Page | Subject::Thing(_)))
        };
        let shown = |own: Description| Some(Clause::Expect(Claim::shown(within(own)?)));
        let (headers, rows) = table.split_first()?;
        if headers.len() == 1 {
            return table.iter().flatten().map(|own| shown(Description::named(quoted(own)))).collect();
        }
        let row = |cells: &Vec<String>| {
            let filled = headers.iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
            let cell = |own: Description, (header, cell): (&String, &String)| {
                own.related(Relation::Cell(quoted(header)), Description::named(quoted(cell)))
            };
            shown(filled.fold(Description::of_kind(Kind::Row), cell))
        };
        let pair = |cells: &Vec<String>| {
            let [label, value] = &cells[..] else { return None };
            let predicate = Predicate::Matches { how: Comparison::Is, value: quoted(value) };
            Some(Clause::Expect(Claim::new(Subject::Thing(within(Description::named(quoted(label)))?), predicate)))
        };
        let readings = [rows.iter().map(row).collect::<Option<Vec<_>>>(), table.iter().map(pair).collect()];
        Some(vec![Clause::one_of(readings.into_iter().flatten())?])
    }
}
