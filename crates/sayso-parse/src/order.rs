//! Puts a sentence into the order that the grammar reads: a scope, then acts as they are done, then checks.

use crate::class::Class::*;
use crate::class::Verb;
use crate::context::Context;
use crate::token::Token;

impl Context<'_> {
    pub fn in_plain_order(&self, words: Vec<Token>) -> Vec<Token> {
        let words = self.with_omission_said(self.with_article(self.with_finite_verb(words)));
        self.with_preparation_first(self.with_result_apart(self.without_colon(words)))
    }

    /// "Expect the list to contain X" is "expect the list should contain X".
    fn with_finite_verb(&self, mut words: Vec<Token>) -> Vec<Token> {
        let language = self.language;
        let start = words.iter().take(3).position(|own| own.key.starts_with("expect") && !own.quoted);
        let is_infinitive = |at: &usize| {
            let verb = language.skip(&words[at + 1..], &[Not]);
            words[*at].is("to")
                && verb.first().is_some_and(|own| !own.is_proper() && !own.key.ends_with('s'))
                && language.grammar(verb, &[Is, Shows, Equals, Offers, Starts, Ends]).is_some()
                && language.finite_verbs(language.skip_end(&words[..*at], &[Not])).is_empty()
        };
        if let Some(at) = start.and_then(|start| (start + 2..words.len()).find(is_infinitive)) {
            words[at] = words[at].respelt("should");
            if words[at - 1].is("not") {
                (words[at - 1], words[at]) = (words[at - 1].respelt("should"), words[at].respelt("not"));
            }
        }
        words
    }

    /// In "Next delivery is due" and "First name is empty", the first word does not just open the sentence.
    fn with_article(&self, mut words: Vec<Token>) -> Vec<Token> {
        let language = self.language;
        let [first, rest @ ..] = &words[..] else { return words };
        let is_adjective = language.has(first, Opener)
            && (language.ordinal(first).is_some() || language.has(first, Newest) || first.is("back"));
        let opens_clause = rest.first().is_some_and(|own| own.is_mark() || own.quoted)
            || language
                .grammar(rest, &[Determiner, Pronoun, Actor, It, There, Expect, Check, Filler, In, Of, Not])
                .is_some()
            || self.command(rest, false).is_some();
        if is_adjective && !opens_clause && !language.finite_verbs(&words).is_empty() && !language.decimal_comma() {
            let span = sayso_step::Span { end: first.span.start, ..first.span };
            words.insert(0, Token::word("the").placed_at(span));
        }
        words
    }

    /// "I do not enter a name" is "I leave the name empty".
    fn with_omission_said(&self, words: Vec<Token>) -> Vec<Token> {
        let language = self.language;
        let rest = language.skip(language.after_person(&words).unwrap_or(&words), &[Auxiliary]);
        let denied = language
            .after(rest, &[Not])
            .filter(|_| self.step.intent != sayso_scenario::Intent::Outcome && !language.has(&rest[0], Able));
        let field = denied.and_then(|own| {
            let verb = language.verb(own).filter(|verb| verb.verb == Verb::Fill && verb.base != "use")?;
            Some(&own[verb.len..]).filter(|own| {
                !own.is_empty() && language.list(own).len() == 1 && language.cuts(own, &[Into, With]).is_empty()
            })
        });
        match field {
            Some(field) => {
                [&[rest[0].respelt("leave")], language.skip(field, &[Indefinite]), &[rest[0].respelt("empty")]].concat()
            }
            None => words,
        }
    }

    /// "Country: select Peru" is "in Country, select Peru", and "Error: X" is "error says X".
    fn without_colon(&self, mut words: Vec<Token>) -> Vec<Token> {
        let language = self.language;
        // "Using the sidebar, go to Posts".
        if words.len() > 4
            && ["using", "via"].contains(&words[0].key.as_str())
            && language.has(&words[1], Determiner)
            && language.list(&words).first().is_some_and(|own| {
                language.ends_any(own, &[Sidebar, Menu, Header, Footer, Dialog, Form, Section]).is_some()
            })
        {
            words[0] = words[0].respelt("in");
        }
        let Some(at) = words.iter().take(6).position(|own| own.is(":")).filter(|at| *at > 0 && at + 1 < words.len())
        else {
            return words;
        };
        let (label, rest) = (&words[..at], &words[at + 1..]);
        let is_act = !rest[0].is_proper()
            && self.command(rest, false).is_some_and(|own| own.verb.is_strong() && !own.rest.is_empty());
        match label {
            [step, number] if language.has(step, Narration) && language.number(number).is_some() => {
                drop(words.drain(..=at))
            }
            _ if language.is(label, Error)
                || language.is(label, Toast)
                || label.len() > 1 && language.is(label, Title) =>
            {
                words[at] = words[at].respelt("says")
            }
            _ if is_act
                && language.verb(label).is_none()
                && language.grammar(label, &[In, Of, Opener, Expect]).is_none() =>
            {
                words[0].opens_sentence = false;
                words.insert(0, words[at].respelt("in"));
            }
            _ => {}
        }
        words
    }

    /// "Press Add, leaving the URL empty" leaves it empty first.
    fn with_preparation_first(&self, mut words: Vec<Token>) -> Vec<Token> {
        let language = self.language;
        let leaves = |at: &usize| {
            words[*at].key.ends_with("ing") && language.verb(&words[*at..]).is_some_and(|own| own.verb == Verb::Leave)
        };
        let is_last = |at: &usize| {
            language.list(&words[*at..]).len() == 1 && language.ends_any(&words, &[Blank, Checked, Unchecked]).is_some()
        };
        if let Some(at) = (2..words.len()).filter(leaves).find(is_last) {
            words.push(words[at].respelt("then"));
            words.rotate_left(at);
        }
        words
    }

    /// "Clicking Save shows X" is "click Save, the page shows X".
    fn with_result_apart(&self, mut words: Vec<Token>) -> Vec<Token> {
        let language = self.language;
        let is_gerund = words.first().is_some_and(|own| own.key.ends_with("ing"))
            && language.verb(&words).is_some_and(|own| own.verb.is_strong());
        let says = |at: &usize| {
            language.grammar(&words[*at..], &[Shows, Modal]).is_some()
                && (words[*at].key.ends_with('s') || language.has(&words[*at], Modal))
        };
        if let Some(at) = (2..words.len()).find(says).filter(|_| is_gerund) {
            let joint = [",", "verify", "the", "page"].map(|word| words[at].respelt(word));
            words.splice(at..at, joint);
        }
        words
    }

    /// The scope that opens the sentence, and the rest.
    pub fn lead_of<'t>(&self, words: &'t [Token]) -> (&'t [Token], &'t [Token]) {
        let language = self.language;
        let all = language.skip(words, &[Opener, Filler]);
        let is_lead =
            language.grammar(all, &[In, Of, From, Below, Above, Next]).is_some() && self.command(all, false).is_none();
        let starts_clause = |at: &usize| {
            let (before, own) = all.split_at(*at);
            let is_act =
                language.after(own, &[Pronoun]).is_some() || language.verb(own).is_some_and(|own| own.verb.is_strong());
            let has_subject =
                language.grammar(own, &[Determiner, It, Pronoun]).is_some() && !language.finite_verbs(own).is_empty();
            let is_claim = (has_subject || language.grammar(own, &[There, Is, Modal, Shown]).is_some())
                && language.finite_verbs(before).is_empty()
                && !all.iter().any(|own| own.is(","));
            let is_whole = language
                .ends_any(before, &[Determiner, In, Of, From, Below, Above, Next, Having])
                .is_none_or(|(_, len)| language.is_name(&before[before.len() - len]));
            own[0].is(",")
                || own[0].is(":")
                || !own[0].is_proper()
                    && is_whole
                    && (is_act && self.command(own, false).is_some() || is_claim && !language.decimal_comma())
        };
        match (2..all.len()).find(starts_clause).filter(|_| is_lead) {
            Some(at) => (&all[..at], language.skip(&all[at..], &[])),
            None => (&[], words),
        }
    }
}
