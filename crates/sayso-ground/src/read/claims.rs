//! Cuts a check into its claims, and gives each what it leaves unsaid: "A is listed but B is not".

use super::claim::statement;
use super::{Claim, Predicate};
use crate::words::Class::*;
use crate::words::{Language, Token};

struct Part<'t> {
    tokens: &'t [Token],
    /// It starts afresh: a denial before it does not carry over.
    turns: bool,
}

pub fn claims(tokens: &[Token], language: &'static Language) -> Vec<Claim> {
    let tokens = language.skip(tokens, &[That]);
    // "Expect X to appear" and "wait for X to appear" read as "X should appear".
    let infinitive = |at: &usize| {
        tokens[*at].is("to")
            && language.starts_any(&tokens[at + 1..], &[Is, Shown, Gone, Shows, Equals, Not, Ends, Starts]).is_some()
            && !tokens[at + 1].is_capitalised()
    };
    let to = (1..tokens.len()).find(infinitive).filter(|at| statement(&tokens[..*at], language).is_none());
    let tokens = &to
        .map_or_else(|| tokens.to_vec(), |at| [&tokens[..at], &[Token::word("should")], &tokens[at + 1..]].concat())[..];
    let tokens = if tokens.first().is_some_and(|first| first.is("to")) { &tokens[1..] } else { tokens };
    let parts = parts(tokens, language);
    let mut claims: Vec<Claim> = Vec::new();
    let mut waiting: Vec<&[Token]> = Vec::new();
    // Whether the last claim ended with its thing, as "I see A" does, so that more things may follow.
    let mut open_ended = false;
    for part in &parts {
        let denied = language.starts(language.skip(part.tokens, &[Filler]), Not);
        let thing = language.skip(part.tokens, &[Filler, Not]);
        match (statement(part.tokens, language), claims.last()) {
            (Some(mut claim), previous) => {
                if let Some(previous) = previous {
                    fill_gaps(&mut claim, previous);
                }
                // "Neither A nor B is listed".
                claim.negated ^= waiting.first().is_some_and(|first| first[0].is("neither"));
                claims.extend(waiting.drain(..).map(|subject| Claim {
                    words: Vec::new(),
                    subject: language.skip(subject, &[Not, Filler]).to_vec(),
                    ..claim.clone()
                }));
                open_ended = claim.predicate == Predicate::Shows
                    || (claim.predicate == Predicate::Present && claim.complement.is_empty());
                claims.push(claim);
            }
            (None, Some(previous)) if open_ended || denied.is_some() => {
                let negated = denied.is_some() || (previous.negated && !part.turns && thing.len() == part.tokens.len());
                let mut claim = Claim { negated, words: Vec::new(), ..previous.clone() };
                let slot = if claim.predicate == Predicate::Shows { &mut claim.object } else { &mut claim.subject };
                *slot = language.skip(thing, &[As]).to_vec();
                claims.push(claim);
            }
            (None, _) => waiting.push(part.tokens),
        }
    }
    for words in waiting {
        let thing = language.skip(words, &[Not]);
        let negated = language.starts(words, Not).is_some();
        let none = Vec::new;
        claims.push(Claim {
            language,
            words: none(),
            subject: thing.to_vec(),
            predicate: Predicate::Present,
            complement: none(),
            object: none(),
            negated,
            lead: none(),
            table: Vec::new(),
        });
    }
    claims
}

fn fill_gaps(claim: &mut Claim, previous: &Claim) {
    if claim.predicate == Predicate::Is && claim.object.is_empty() {
        // After "A is gone", "B is not" denies the word that was said, not the presence that it denied.
        let said_opposite =
            claim.language.starts_any(&previous.complement, &[Gone, Unchecked, Disabled, Collapsed, Fails]).is_some();
        let subject = std::mem::take(&mut claim.subject);
        *claim = Claim { subject, words: Vec::new(), negated: claim.negated ^ said_opposite, ..previous.clone() };
    } else if claim.subject.is_empty() && claim.predicate != Predicate::Present {
        claim.subject = previous.subject.clone();
    }
}

fn parts<'t>(tokens: &'t [Token], language: &'static Language) -> Vec<Part<'t>> {
    let (mut parts, mut start, mut turns, mut at) = (Vec::new(), 0, false, 1);
    while at < tokens.len() {
        let before = &tokens[start..at];
        let denies = || {
            language.find(before, &[Not]).is_some()
                || parts.last().is_some_and(|part: &Part| language.find(part.tokens, &[Not]).is_some())
        };
        let joins = matches!(tokens[at].key.as_str(), "," | ";" | "." | "+")
            || language.starts(&tokens[at..], And).is_some()
            || ((language.has(&tokens[at], Or) || tokens[at].is("nor")) && denies());
        let after = language.skip(&tokens[at + usize::from(tokens[at].is("+"))..], &[And, Or, That]);
        let after = if after.first().is_some_and(|token| token.is("nor")) { &after[1..] } else { after };
        if joins && !tokens[at].aside && !after.is_empty() && stands_apart(before, after, language) {
            parts.push(Part { tokens: before, turns });
            start = tokens.len() - after.len();
            turns = tokens[at..start].iter().any(|token| language.has(token, But));
            at = start;
        }
        at += 1;
    }
    parts.push(Part { tokens: &tokens[start..], turns });
    parts
}

/// Whether the words after an "and" are a claim or a thing of their own, and not more of an unquoted text.
fn stands_apart(before: &[Token], after: &[Token], language: &'static Language) -> bool {
    let end = (1..after.len())
        .find(|at| after[*at].is(",") || language.starts(&after[*at..], And).is_some())
        .unwrap_or(after.len());
    let (left, right) = (statement(before, language), statement(&after[..end], language));
    let is_thing = after[0].is_proper() || language.starts_any(after, &[Determiner, Not, Filler]).is_some();
    let lists = left.as_ref().is_some_and(|claim| {
        claim.predicate == Predicate::Listed || (claim.predicate == Predicate::Present && !claim.complement.is_empty())
    });
    match (left, right) {
        (Some(_), Some(_)) => true,
        (Some(left), None) => (is_thing && (left.predicate != Predicate::Is || after[0].quoted)) || lists,
        (None, _)
            if (after[0].quoted
                || after[0].is_proper()
                    && language.has(&before[0], Determiner)
                    && after.get(end).is_some_and(|next| next.is(",")))
                && !before.iter().any(Token::is_proper)
                || after.len() == end && statement(after, language).is_some_and(|claim| claim.subject.is_empty()) =>
        {
            false
        }
        (None, _) => {
            is_thing
                || before.len() == 1
                || before.last().is_some_and(|token| token.quoted)
                || after.iter().any(|token| token.is("are"))
        }
    }
}
