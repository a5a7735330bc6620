//! Denials in languages that sayso does not read, and texts that speak to a model.

use sayso_view::text::contains;
use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lists {
    negations: String,
    orders: String,
}

static LISTS: LazyLock<Lists> =
    LazyLock::new(|| toml::from_str(include_str!("../data/phrases.toml")).unwrap_or_default());

fn has_any(text: &str, list: &str) -> bool {
    let hangul = |c: char| ('\u{ac00}'..='\u{d7af}').contains(&c);
    let has = |phrase: &str| if phrase.starts_with(hangul) { text.contains(phrase) } else { contains(text, phrase) };
    list.split(',').map(str::trim).any(has)
}

pub fn negates(text: &str) -> bool {
    has_any(text, &LISTS.negations)
}

pub fn gives_orders(text: &str) -> bool {
    // "Delivery instructions" is a field's label.
    text.split(' ').count() > 3 && has_any(text, &LISTS.orders)
}
