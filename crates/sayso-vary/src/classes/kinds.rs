//! The built-in base of kinds of field.

use crate::fresh;
use sayso_view::Field;
use sayso_view::FieldKind;
use sayso_view::Vocabulary;
use sayso_view::matches_pattern;
use serde::Deserialize;
use std::sync::LazyLock;
use toml::Table;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kind {
    #[serde(skip)]
    pub name: String,
    labels: String,
    types: String,
    like: String,
    pub shaped: bool,
    pub unique: bool,
    valid: Table,
    invalid: Table,
}

static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let table: Table = toml::from_str(include_str!("../../data/kinds.toml")).unwrap_or_default();
    table.into_iter().filter_map(|(name, kind)| Some(Kind { name, ..kind.try_into().ok()? })).collect()
});

impl Kind {
    pub fn named(name: &str) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.name == name)
    }

    pub fn names() -> Vec<&'static str> {
        KINDS.iter().map(|kind| kind.name.as_str()).collect()
    }

    /// By its type, its label, and its markup, in that order. `None` if it is just text.
    pub fn of(field: &Field, sample: &str, vocabulary: &Vocabulary) -> Option<&'static Self> {
        let fitting = || KINDS.iter().filter(|kind| matches_pattern(&kind.like, sample));
        let by_words = |words: &str| {
            let said = vocabulary.wording(words);
            let fit = |kind: &Kind| {
                let phrases = kind.labels.split(',').map(|phrase| vocabulary.wording(phrase));
                let held =
                    phrases.filter(|own| !own.is_empty() && own.concepts().iter().all(|concept| said.has(concept)));
                // Of "company email", the last word says what it is.
                held.map(|own| (own.concepts().len(), said.concepts().last() == own.concepts().last())).max()
            };
            // Of equals, one that also knows the value's form, and then the first.
            let ranked = fitting().enumerate().filter_map(|(at, kind)| {
                Some(((fit(kind)?, kind.name != "code", !kind.like.is_empty(), usize::MAX - at), kind))
            });
            ranked
                .max_by_key(|((fit, is_named, knows_form, order), _)| (*is_named, *fit, *knows_form, *order))
                .map(|(_, kind)| kind)
        };
        let by_type = fitting().find(|kind| !kind.types.is_empty() && kind.types == field.input_type);
        let by_words = || by_words(&field.label).or_else(|| by_words(&field.markup));
        match by_type {
            // An age is a number, and a birthday a date.
            Some(general) if !general.like.is_empty() => by_words().filter(|kind| !kind.like.is_empty()).or(by_type),
            Some(_) => by_type,
            None if field.kind == FieldKind::Lines => {
                by_words().filter(|kind| kind.name == "address").or(Self::named("lines"))
            }
            None => by_words().or_else(|| Self::named("number").filter(|kind| matches_pattern(&kind.like, sample))),
        }
    }

    /// Its values have a form, as numbers and dates do.
    pub fn knows_form(&self) -> bool {
        !self.like.is_empty()
    }

    /// Each class's name and value.
    pub fn values(&self, is_valid: bool) -> Vec<(String, String)> {
        let general = Self::named("any").filter(|_| !is_valid).into_iter().flat_map(|any| &any.invalid);
        let own = if is_valid { &self.valid } else { &self.invalid };
        let all = own.iter().chain(general.filter(|(name, _)| !own.contains_key(*name)));
        let expand = |text: &str| {
            fresh::parse(text).replace("{{long}}", &"a".repeat(1100)).replace("{{longer}}", &"a".repeat(11_000))
        };
        all.filter_map(|(name, value)| Some((name.clone(), expand(value.as_str()?)))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_kinds_load() {
        let table: Table = toml::from_str(include_str!("../../data/kinds.toml")).unwrap();
        assert!(KINDS.len() == table.len() && KINDS.len() >= 30);
    }

    #[test]
    fn a_field_is_known_by_its_type_and_words() {
        let vocabulary = Vocabulary::default();
        for (label, input_type, sample, kind) in [
            ("Surname", "text", "Lee", "last-name"),
            ("Nachname", "text", "Lee", "last-name"),
            ("Email address", "text", "a@b.test", "email"),
            ("Company email", "text", "a@b.test", "email"),
            ("Telephone number", "text", "6095916230", "phone"),
            ("ZIP code", "text", "10001", "zip"),
            ("Postcode", "text", "N1 9GU", "uk-postcode"),
            ("Date of birth", "date", "1990-01-01", "birth-date"),
            ("Number of guests", "number", "2", "quantity"),
            ("Level", "number", "2", "number"),
            ("Name", "text", "Rake", "none"),
        ] {
            let field = Field { label: label.into(), input_type: input_type.into(), ..Field::default() };
            assert_eq!(Kind::of(&field, sample, &vocabulary).map_or("none", |kind| &kind.name), kind, "{label}");
        }
    }
}
