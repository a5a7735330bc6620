//! What a field demands of its value.

use super::scale::Scale;
use crate::Basis;
use sayso_view::Field;
use sayso_view::matches_pattern;
use std::fmt::{Display, Formatter};

/// What a browser takes for an email address.
fn is_email(value: &str) -> bool {
    let is_label = |label: &str| {
        (1..64).contains(&label.len())
            && label.trim_matches('-') == label
            && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    let is_local = |c: char| c.is_ascii_alphanumeric() || ".!#$%&'*+/=?^_`{|}~-".contains(c);
    value
        .split_once('@')
        .is_some_and(|(local, host)| !local.is_empty() && local.chars().all(is_local) && host.split('.').all(is_label))
}

#[derive(Debug, Clone, PartialEq)]
pub enum Limit {
    Required,
    MinLength(usize),
    MaxLength(usize),
    Min(Scale, f64),
    Max(Scale, f64),
    Step {
        size: f64,
        from: f64,
    },
    Email,
    Url,
    On(Scale),
    /// `words` say what it demands.
    Pattern {
        pattern: String,
        words: String,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    pub limit: Limit,
    pub basis: Basis,
}

impl Limit {
    pub fn pattern(pattern: &str) -> Self {
        Self::Pattern { pattern: pattern.into(), words: format!("the pattern {pattern}") }
    }

    /// As in a browser, an empty value breaks no limit but `Required`.
    pub fn admits(&self, value: &str) -> bool {
        let length = value.encode_utf16().count();
        match self {
            Self::Required => !value.is_empty(),
            _ if value.is_empty() => true,
            Self::MinLength(least) => length >= *least,
            Self::MaxLength(most) => length <= *most,
            Self::Min(scale, least) => scale.parse(value).is_none_or(|own| own >= least - 1e-9),
            Self::Max(scale, most) => scale.parse(value).is_none_or(|own| own <= most + 1e-9),
            Self::Step { size, from } => Scale::Number
                .parse(value)
                .map(|own| (own - from) / size)
                .is_none_or(|steps| (steps - steps.round()).abs() < 1e-6),
            Self::Email => is_email(value),
            Self::Url => url::Url::parse(value).is_ok(),
            Self::On(scale) => scale.parse(value).is_some(),
            Self::Pattern { pattern, .. } => matches_pattern(pattern, value),
        }
    }
}

impl Display for Limit {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        let show = |scale: &Scale, amount: &f64| scale.show(*amount).unwrap_or_default();
        match self {
            Self::Required => write!(f, "a value"),
            Self::MinLength(least) => write!(f, "at least {least} characters"),
            Self::MaxLength(most) => write!(f, "at most {most} characters"),
            Self::Min(scale @ Scale::Number, least) => write!(f, "at least {}", show(scale, least)),
            Self::Max(scale @ Scale::Number, most) => write!(f, "at most {}", show(scale, most)),
            Self::Min(scale, least) => write!(f, "{} or later", show(scale, least)),
            Self::Max(scale, most) => write!(f, "{} or earlier", show(scale, most)),
            Self::Step { size: 1.0, from } if from.fract() == 0.0 => write!(f, "a whole number"),
            Self::Step { size, .. } => write!(f, "steps of {size}"),
            Self::Email => write!(f, "an email address"),
            Self::Url => write!(f, "a URL"),
            Self::On(Scale::Number) => write!(f, "a number"),
            Self::On(_) => write!(f, "a date or time"),
            Self::Pattern { words, .. } => write!(f, "{words}"),
        }
    }
}

/// What the field's attributes declare.
pub fn of_attributes(field: &Field) -> Vec<Limit> {
    let (declared, scale) = (&field.constraints, Scale::of_input(&field.input_type));
    let bound = |text: &str| Some((scale?, scale?.parse(text)?));
    let least = bound(&declared.min);
    let size = if declared.step.is_empty() { Some(1.0) } else { Scale::Number.parse(&declared.step) };
    let step = size.filter(|size| *size > 0.0 && scale == Some(Scale::Number));
    let limits = [
        field.is_required.then_some(Limit::Required),
        scale.map(Limit::On),
        (field.input_type == "email").then_some(Limit::Email),
        (field.input_type == "url").then_some(Limit::Url),
        declared.min_length.filter(|least| *least > 0 && scale.is_none()).map(Limit::MinLength),
        declared.max_length.filter(|_| scale.is_none()).map(Limit::MaxLength),
        least.map(|(scale, least)| Limit::Min(scale, least)),
        bound(&declared.max).map(|(scale, most)| Limit::Max(scale, most)),
        step.map(|size| Limit::Step { size, from: least.map_or(0.0, |(_, least)| least) }),
        (!declared.pattern.is_empty() && scale.is_none()).then(|| Limit::pattern(&declared.pattern)),
    ];
    limits.into_iter().flatten().collect()
}

/// Whether a browser would let the value into the field at all.
pub fn can_hold(field: &Field, value: &str) -> bool {
    let stops_typing = |limit: &Limit| matches!(limit, Limit::MaxLength(_) | Limit::On(_));
    let is_trimmed = ["email", "url"].contains(&field.input_type.as_str()) && value.trim() != value;
    !is_trimmed && of_attributes(field).iter().filter(|limit| stops_typing(limit)).all(|limit| limit.admits(value))
}
