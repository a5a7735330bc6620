//! Made-up values. A lock keeps the recipe, so that each run gets a fresh value.

use crate::facts::Node;
use crate::view::View;
use std::fmt::{Display, Formatter};

/// Kinds of field, by the concept in their name; the first that fits counts.
const KINDS: [&str; 18] = [
    "email",
    "password",
    "username",
    "first-name",
    "last-name",
    "full-name",
    "phone",
    "mobile",
    "postcode",
    "city",
    "state",
    "country",
    "company",
    "address",
    "birth-date",
    "website",
    "age",
    "name",
];
const FIRST_NAMES: [&str; 8] = ["Alma", "Bruno", "Clara", "Dario", "Elin", "Farid", "Greta", "Hugo"];
const LAST_NAMES: [&str; 8] = ["Sample", "Tester", "Mockler", "Trial", "Proof", "Draftson", "Specimen", "Dummett"];

/// Written `kind` or `kind:least..most`. The bounds are on a number or date, and otherwise on the length.
/// A kind may start with `other-` for a second value, or `invalid-`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Recipe {
    kind: String,
    least: String,
    most: String,
}

impl Display for Recipe {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.kind)?;
        if self.least.is_empty() && self.most.is_empty() { Ok(()) } else { write!(f, ":{}..{}", self.least, self.most) }
    }
}

impl Recipe {
    pub fn parse(text: &str) -> Self {
        let (kind, bounds) = text.split_once(':').unwrap_or((text, ""));
        let (least, most) = bounds.split_once("..").unwrap_or_default();
        Self { kind: kind.into(), least: least.into(), most: most.into() }
    }

    /// Recipes of one kind give one value in a scenario, so that a field and its "confirm" twin agree.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    pub fn for_field(page: &View, field: Node, prefix: &str) -> Self {
        let element = &page[field];
        let declared = element.constraints.clone().unwrap_or_default();
        let named = || page.names(field).iter().find_map(|name| KINDS.into_iter().find(|kind| name.wording.has(kind)));
        let (kind, by_value) = match element.input_type.as_str() {
            "date" if named() == Some("birth-date") => ("birth-date", true),
            kind @ ("number" | "range" | "date" | "time" | "month" | "color" | "datetime-local") => (kind, true),
            kind @ ("email" | "password") => (kind, false),
            "tel" => ("phone", false),
            "url" => ("website", false),
            _ => (named().unwrap_or("text"), false),
        };
        let length = |length: Option<usize>| length.map(|length| length.to_string()).unwrap_or_default();
        let (least, most) = if by_value {
            (declared.min, declared.max)
        } else {
            (length(declared.min_length), length(declared.max_length))
        };
        Self { kind: format!("{prefix}{kind}"), least, most }
    }

    /// A file of a kind that the field accepts; the value is its name.
    pub fn for_upload(page: &View, field: Node) -> Self {
        let accept = page[field].constraints.as_ref().map_or("", |declared| &declared.accept);
        let kinds = [("image", "png"), ("png", "png"), ("pdf", "pdf"), ("csv", "csv")];
        Self::parse(&format!(
            "file-{}",
            kinds.iter().find(|(clue, _)| accept.contains(clue)).map_or("txt", |(_, kind)| kind)
        ))
    }

    /// The same seed gives the same value.
    pub fn make(&self, seed: u64) -> String {
        if let Some(kind) = self.kind.strip_prefix("invalid-") {
            return if kind == "password" { "x".into() } else { format!("not a valid {}", kind.replace('-', " ")) };
        }
        if let Some(extension) = self.kind.strip_prefix("file-") {
            return format!("sample.{extension}");
        }
        if let Some(days) = self.kind.strip_prefix("today").and_then(|days| days.parse::<i16>().ok()) {
            return jiff::Zoned::now().date().saturating_add(jiff::Span::new().days(days)).to_string();
        }
        let (kind, seed) = self.kind.strip_prefix("other-").map_or((self.kind.as_str(), seed), |kind| (kind, !seed));
        let tag: String = (0..6).map(|place| char::from(b'a' + (seed / 26u64.pow(place) % 26) as u8)).collect();
        let (first, last) = (FIRST_NAMES[(seed % 8) as usize], LAST_NAMES[(seed / 8 % 8) as usize]);
        let bounded = |usual: &str| match usual {
            _ if !self.least.is_empty() && (usual < self.least.as_str() || kind == "number" || kind == "range") => {
                self.least.clone()
            }
            _ if !self.most.is_empty() && usual > self.most.as_str() => self.most.clone(),
            usual => usual.into(),
        };
        let text = match kind {
            "number" | "range" => return bounded("1"),
            "date" => return bounded("2030-06-15"),
            "birth-date" => return bounded("1990-06-15"),
            "time" => return bounded("10:30"),
            "month" => return bounded("2030-06"),
            "datetime-local" => return bounded("2030-06-15T10:30"),
            "color" => "#336699".into(),
            "unique" => tag,
            "email" => format!("{tag}@example.com"),
            "password" => format!("Pw7!{tag}-Zq"),
            "username" => format!("user{tag}"),
            "first-name" => first.into(),
            "last-name" => last.into(),
            "name" | "full-name" => format!("{first} {last}"),
            "phone" | "mobile" => format!("20255501{:02}", seed % 100),
            "postcode" => "10001".into(),
            "city" => "Springfield".into(),
            "state" => "New York".into(),
            "country" => "United States".into(),
            "company" => format!("{last} Ltd"),
            "address" => format!("{} Sample Street", 1 + seed % 98),
            "website" => format!("https://example.com/{tag}"),
            "age" => "30".into(),
            _ => format!("Sample {tag}"),
        };
        let length =
            text.len().max(self.least.parse().unwrap_or(0)).min(self.most.parse().unwrap_or(usize::MAX)).min(10_000);
        std::iter::repeat_n('x', length.saturating_sub(text.len())).chain(text.chars()).take(length).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_keeps_to_its_bounds_and_differs_by_seed() {
        assert_eq!(Recipe::parse("text:..4").make(1).len(), 4);
        assert_eq!(Recipe::parse("password:20..").make(1).len(), 20);
        assert_eq!(Recipe::parse("number:5..9").make(1), "5");
        assert_ne!(Recipe::parse("email").make(1), Recipe::parse("email").make(2));
        assert_ne!(Recipe::parse("password").make(1), Recipe::parse("other-password").make(1));
    }
}
