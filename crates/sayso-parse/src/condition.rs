//! Acts that are done only if something holds.

use crate::class::Class::*;
use crate::context::{Context, Read, doubt};
use crate::token::Token;
use sayso_step::{Clause, Doubt, Reason};

impl Context<'_> {
    /// "If a banner appears, close it", "close the banner if it is shown". `None` if the words have no condition.
    pub fn conditional(&self, words: &[Token], read: impl Fn(&[Token]) -> Read) -> Option<Result<Clause, Doubt>> {
        let language = self.language;
        let words = language.skip(words, &[Opener]);
        let (condition, then) = match language.cuts(words, &[Condition]).first().copied()? {
            ([], rest) => {
                let opens_act = |at: &usize| self.command(language.skip(&rest[*at..], &[Then]), false).is_some();
                let is_marked = |at: &usize| rest[*at].is(",") || language.has(&rest[*at], Then);
                let has_mark = (1..rest.len()).any(|at| is_marked(&at));
                let may_end = |at: &usize| {
                    if has_mark { is_marked(at) } else { language.ends_any(&rest[..*at], &[Shown]).is_some() }
                };
                let Some(at) = (1..rest.len()).filter(may_end).find(opens_act) else {
                    return Some(Err(doubt(Reason::Condition, words)));
                };
                (&rest[..at], language.skip(&rest[at..], &[Then]))
            }
            (before, _) if self.command(before, false).is_none() || language.ends_any(before, &[Check]).is_some() => {
                return None;
            }
            (before, rest) => (rest, language.skip_end(before, &[])),
        };
        let is_reversed = words.iter().any(|own| own.is("unless"));
        let clause = self.if_clause(condition, then, &read).filter(|_| !is_reversed);
        Some(clause.ok_or_else(|| doubt(Reason::Condition, words)))
    }

    fn if_clause(&self, condition: &[Token], then: &[Token], read: &dyn Fn(&[Token]) -> Read) -> Option<Clause> {
        let language = self.language;
        let is_denied = language.find(condition, &[Not]).is_some();
        let subject = language.skip_end(language.skip(condition, &[There, Is]), &[Is, Shown, Expanded, Filler]);
        let is_presence = subject.len() < condition.len() && !is_denied && language.finite_verbs(subject).is_empty();
        let it = then.iter().position(|own| language.has(own, It)).filter(|_| is_presence && !language.is(subject, It));
        let then = it.map_or(then.to_vec(), |at| [&then[..at], subject, &then[at + 1..]].concat());
        let then = read(&then).ok()?;
        // Where the act is on the very thing that is asked about, finding that settles it.
        let is_settled =
            it.is_some() || !is_denied && language.only(condition, &[It, There, Is, Shown, Possible, Pronoun]);
        if !is_settled && language.grammar(condition, &[It]).is_some() {
            return None;
        }
        let condition = if is_settled { Vec::new() } else { self.claims(condition, true).ok()? };
        let checks = then.iter().flat_map(Clause::leaves).any(|own| matches!(own, Clause::Expect(_)));
        (!checks).then_some(Clause::If { condition, then })
    }
}
