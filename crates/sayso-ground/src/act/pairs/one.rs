//! The readings of some words as one field and its value.

use super::{Pair, Parser, Slot};
use crate::act::assign::Value;
use crate::act::split_list;
use crate::find::ROLE_WORDS;
use crate::words::{Class, Fit, Token, Verb, text_of};

impl Parser<'_, '_> {
    /// The best reading of the words as one pair. If they are `alone` in the step, they may be just a value.
    pub(super) fn one(&self, words: &[Token], alone: bool) -> Option<Pair> {
        let language = self.act.language;
        words.first()?;
        let words =
            if words.len() > 2 && language.has(&words[0], Class::It) && language.has(&words[1], Class::Indefinite) {
                &words[1..]
            } else {
                words
            };
        let mut readings: Vec<Pair> = Vec::new();
        let mut add = |pair: Option<Pair>, bonus: i32| {
            readings.extend(pair.map(|pair| Pair { score: pair.score + bonus, ..pair }))
        };
        for at in (1..words.len()).filter(|at| !words[*at].aside) {
            let (before, after) = words.split_at(at);
            let into = language.starts(after, Class::Into);
            if let Some(len) = into.filter(|_| self.act.verb != Verb::Set || !self.act.base.starts_with("change")) {
                add(self.with_value(&after[len..], before), if self.act.verb == Verb::Set { -8 } else { 4 });
            }
            let with = language.starts(after, Class::With).or((after[0].is(":") || after[0].is("=")).then_some(1));
            if let Some(len) =
                with.filter(|_| into.is_none() || self.field_first() || !before.iter().any(Token::is_proper))
            {
                add(self.with_scoped_value(before, &after[len..]), 4);
            }
            let field = language.skip(before, &[Class::As]);
            let plainly_a_value = language.is_name(&after[0])
                || language.find(after, &[Class::Into, Class::With]).is_none()
                    && language.starts_any(after, &ROLE_WORDS).is_none()
                    && !after[0].is_mark();
            // After "the password in the" comes a place.
            let is_place = matches!(before, [_, .., near, the] if language.has(near, Class::Near) && language.has(the, Class::Determiner));
            if plainly_a_value
                && !is_place
                && with.is_none()
                && (after[0].is_proper() || self.act.verb != Verb::Choose || !before.iter().any(Token::is_proper))
                && (after[0].quoted || !before.iter().any(|token| token.quoted))
            {
                let pair = self.with_scoped_value(field, after).filter(|pair| !matches!(&pair.slot, Slot::Field(found) if self.scene.page[found[0].node].role.is_tickable()));
                add(
                    pair.filter(|pair| pair.score >= 70 || after[0].quoted),
                    if language.is_name(&after[0]) { -4 } else { -24 },
                );
            }
        }
        // "High priority": a name, then the field that it is for.
        let named = language.skip(words, &[Class::It, Class::Determiner]);
        let label_at = named
            .iter()
            .position(|token| !token.is_proper())
            .filter(|at| *at > 0 && language.find(&named[*at..], &[Class::Into, Class::With]).is_none());
        add(
            label_at.and_then(|at| self.with_value(&named[at..], &named[..at])).filter(|pair| {
                pair.score > 85
                    && self.without_value(words).is_none()
                    && language.starts_any(&named[label_at.unwrap_or(0)..], &ROLE_WORDS).is_none()
            }),
            -12,
        );
        add(self.option_then_label(named), -2);
        add(self.without_value(words), -2);
        let bare_value = || {
            let quoted = words.last().filter(|last| {
                last.quoted
                    && language.only(&words[..words.len() - 1], &[Class::Determiner, Class::Text, Class::Following])
            });
            let known_field = !words.iter().any(Token::is_proper)
                && (language.has(&words[0], Class::Determiner)
                    || self
                        .scene
                        .page
                        .vocabulary
                        .wording(&text_of(words))
                        .concepts()
                        .iter()
                        .any(|concept| ["email", "password", "username", "name"].contains(&concept.as_str())));
            let plain = !known_field
                && !words.iter().any(|token| token.quoted)
                && language.find(words, &[Class::Into, Class::With, Class::And]).is_none()
                && !words.iter().any(Token::is_mark)
                && (words.len() == 1 || self.slot(&words[..1]).is_none());
            let value = quoted
                .map(std::slice::from_ref)
                .or(plain.then_some(words))
                .filter(|_| alone && self.act.verb != Verb::Choose && self.act.verb != Verb::Set)?;
            Some(Pair {
                slot: Slot::Field(vec![self.obvious_field()?]),
                field_words: Vec::new(),
                value: Value::Given(value.to_vec()),
                score: 50,
            })
        };
        readings.into_iter().rev().max_by_key(|pair| pair.score).or_else(bare_value)
    }

    /// "Critical priority", where the dropdown of that name offers just that.
    fn option_then_label(&self, words: &[Token]) -> Option<Pair> {
        let page = self.scene.page;
        (1..words.len().min(5)).find_map(|at| {
            let pair = self.pair(&words[at..], Value::Given(words[..at].to_vec())).filter(|pair| pair.score > 85)?;
            let said = page.vocabulary.wording(&text_of(&words[..at]));
            let is_said = |label: &str| said.fit(&page.vocabulary.wording(label)) == Some(Fit::Exact);
            page[pair.field()?].choices.iter().any(|choice| is_said(&choice.label)).then_some(pair)
        })
    }

    /// `"X" in the Log In form`: the scope after a value belongs to its field.
    pub(super) fn with_scoped_value(&self, field: &[Token], value: &[Token]) -> Option<Pair> {
        let language = self.act.language;
        let scopes = |at: &usize| {
            language.starts_any(&value[*at..], &[Class::Near, Class::As]).is_some_and(|(_, len)| {
                value[at - 1].quoted || language.starts(&value[at + len..], Class::Determiner).is_some()
            })
        };
        let scoped = (1..value.len())
            .filter(scopes)
            .find_map(|at| self.with_value(&[field, &value[at..]].concat(), &value[..at]));
        scoped.or_else(|| self.with_value(field, value))
    }

    pub(super) fn with_value(&self, field: &[Token], value: &[Token]) -> Option<Pair> {
        let language = self.act.language;
        let value = if value.len() > 1 { language.skip_end(language.skip(value, &[]), &[]) } else { value };
        let lists = language.find(value, &[Class::And]).is_some() || value.iter().any(|token| token.is(","));
        let names_a_field = || {
            split_list(value, language).iter().skip(1).any(|part| {
                (1..=part.len().min(3)).any(|len| self.slot(&part[..len]).is_some_and(|(_, score)| score >= 70))
            })
        };
        // An unquoted value must not swallow the next field, found or not.
        let swallows = lists
            && !value[0].quoted
            && (language.find(value, &[Class::As, Class::With]).is_some()
                || names_a_field()
                || value.len() > 3
                    && field.first().is_some_and(|first| {
                        self.act.rest.iter().position(|token| token == first)
                            < self.act.rest.iter().position(|token| *token == value[0])
                    }));
        let names_a_place = language.find(value, &[Class::Into]).is_some_and(|(at, _)| {
            language
                .find(&value[at..], &[Class::Field, Class::AnyBox, Class::Dropdown, Class::Editor, Class::Form])
                .is_some()
        });
        if value.is_empty() || swallows || names_a_place {
            return None;
        }
        let generic = language.only(field, &[&ROLE_WORDS[..], &[Class::Determiner]].concat());
        if generic
            && !value.iter().any(Token::is_proper)
            && let Some(pair) = self.without_value(value).filter(|pair| pair.score >= 55)
        {
            return Some(Pair { score: pair.score + 20, ..pair });
        }
        let pair = self.pair(field, Value::MadeUp(""))?;
        let own_name = |words: &[Token]| matches!((self.slot(words), &pair.slot), (Some((Slot::Field(one), _)), Slot::Field(other)) if one.iter().any(|found| found.name.is_some() && other.iter().any(|own| own.node == found.node)));
        let quoted: Vec<Token> = value.iter().filter(|token| token.quoted).cloned().collect();
        let around: Vec<Token> = value.iter().filter(|token| !token.quoted).cloned().collect();
        let (quality, described) = quality(value, language);
        let value = match quoted.len() {
            0 if language.only(value, &[Class::Blank]) => Value::Given(vec![Token::quotation("")]),
            0 if described.len() < value.len()
                && !value.iter().any(Token::is_proper)
                && (own_name(described) || language.only(described, &[Class::Text, Class::Kind])) =>
            {
                Value::MadeUp(quality)
            }
            0 => {
                let told = (1..value.len()).rev().find(|at| {
                    !value[..*at].iter().any(Token::is_proper) && value[*at].is_proper() && own_name(&value[..*at])
                });
                Value::Given(value[told.unwrap_or(0)..].to_vec())
            }
            1 if language.only(
                &around,
                &[
                    Class::Determiner,
                    Class::Text,
                    Class::Kind,
                    Class::Choice,
                    Class::MadeUp,
                    Class::Wrong,
                    Class::Malformed,
                    Class::Naming,
                ],
            ) || own_name(&around) =>
            {
                Value::Given(quoted)
            }
            _ if self.act.verb == Verb::Choose && language.only(&around, &[Class::And]) => Value::Given(value.to_vec()),
            _ => return None,
        };
        Some(Pair { value, ..pair })
    }

    /// A field that is named with no value.
    pub(super) fn without_value(&self, words: &[Token]) -> Option<Pair> {
        let (quality, field) = quality(words, self.act.language);
        let may_be_value = |at: usize| {
            words[at].quoted && self.act.language.starts_any(&words[at + 1..], &[Class::Form, Class::Section]).is_none()
        };
        if self.act.verb == Verb::Set || ((0..words.len()).any(may_be_value) && !self.field_first()) {
            return None;
        }
        // Words after the name are a value that found no field, not a scope.
        let named = |pair: &Pair| !matches!(&pair.slot, Slot::Field(found) if found[0].name.is_none() || (!found[0].scope.is_empty() && self.act.lead.is_empty() && self.act.language.find(words, &[Class::Near]).is_none()));
        let as_written = self.pair(words, Value::MadeUp("")).filter(|pair| pair.score >= 91);
        let pair = as_written.or_else(|| self.pair(field, Value::MadeUp(quality)));
        pair.filter(|pair| named(pair) && !self.ends_in_a_value(pair))
    }

    /// In "username admin", the last word is the value, though the page is all about admins.
    fn ends_in_a_value(&self, pair: &Pair) -> bool {
        use Class::*;
        let words = &pair.field_words[..];
        let [label @ .., last] = words else { return false };
        let describes = [&ROLE_WORDS[..], &[Text, Kind, Following, Filler, Look, Section, Form, Page]].concat();
        let is_label = |own: &Pair| own.score > pair.score && own.field().is_some() && own.field() == pair.field();
        self.act.language.ends_any(words, &describes).is_none()
            && !last.aside
            && self.act.language.find(words, &[Near, Of]).is_none()
            && self.pair(label, Value::MadeUp("")).is_some_and(|own| is_label(&own))
    }
}

/// "An incorrect password": the recipe's prefix, and the words after the adjectives.
fn quality<'t>(words: &'t [Token], language: &crate::words::Language) -> (&'static str, &'t [Token]) {
    let adjectives = [Class::Determiner, Class::Indefinite, Class::MadeUp, Class::Wrong, Class::Malformed];
    let rest = language.skip_end(language.skip(words, &adjectives), &adjectives[2..]);
    let says = |class| language.find(words, &[class]).is_some();
    let other = says(Class::Wrong) || words.iter().any(|token| token.is("different") || token.is("another"));
    (
        if says(Class::Malformed) {
            "invalid-"
        } else if other {
            "other-"
        } else {
            ""
        },
        rest,
    )
}
