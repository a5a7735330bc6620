//! What must hold between fields: `End date > Start date`, `if Country = "US" then State != ""`.

use crate::Basis;
use crate::classes::Scale;
use std::cmp::Ordering::{self, Equal, Greater, Less};

const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

#[derive(Debug, Clone)]
enum Term {
    Field(usize),
    Literal(String),
}

#[derive(Debug, Clone)]
struct Comparison {
    left: Term,
    allows: &'static [Ordering],
    right: Term,
}

#[derive(Debug, Clone)]
pub struct Constraint {
    pub text: String,
    pub basis: Basis,
    condition: Option<Comparison>,
    demand: Comparison,
}

impl Constraint {
    /// `field` finds a parameter by its label.
    pub fn parse(text: &str, basis: Basis, field: &dyn Fn(&str) -> Option<usize>) -> Result<Self, String> {
        let parts = text.trim().strip_prefix("if ").and_then(|rest| rest.split_once(" then "));
        let condition = parts.map(|(condition, _)| Comparison::parse(condition, field)).transpose()?;
        let demand = Comparison::parse(parts.map_or(text, |(_, demand)| demand), field)?;
        Ok(Self { text: text.into(), basis, condition, demand })
    }

    pub fn fields(&self) -> Vec<usize> {
        let terms = self.condition.iter().chain([&self.demand]).flat_map(|own| [&own.left, &own.right]);
        terms.filter_map(|term| if let Term::Field(at) = term { Some(*at) } else { None }).collect()
    }

    /// It is not broken while a value that it needs is unknown.
    pub fn is_broken<'v>(&'v self, value: &dyn Fn(usize) -> Option<&'v str>) -> bool {
        self.condition.as_ref().is_none_or(|condition| condition.holds(value) == Some(true))
            && self.demand.holds(value) == Some(false)
    }
}

impl Comparison {
    fn parse(text: &str, field: &dyn Fn(&str) -> Option<usize>) -> Result<Self, String> {
        let found = OPERATORS
            .into_iter()
            .filter_map(|(sign, allows)| Some((text.find(sign)?, sign, allows)))
            .min_by_key(|(at, ..)| *at);
        let (at, sign, allows) = found.ok_or("it has none of = != < <= > >=")?;
        let term = |words: &str| match words.trim() {
            words if let Some(inner) = words.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) => {
                Ok(Term::Literal(inner.into()))
            }
            words if let Some(at) = field(words) => Ok(Term::Field(at)),
            words if Scale::of_value(words).is_some() => Ok(Term::Literal(words.into())),
            words => Err(format!("the scenario fills no field \"{words}\"")),
        };
        Ok(Self { left: term(&text[..at])?, allows, right: term(&text[at + sign.len()..])? })
    }

    fn holds<'v>(&'v self, value: &dyn Fn(usize) -> Option<&'v str>) -> Option<bool> {
        let of = |term: &'v Term| match term {
            Term::Field(at) => value(*at),
            Term::Literal(text) => Some(text.as_str()),
        };
        let (left, right) = (of(&self.left)?, of(&self.right)?);
        let amounts = Scale::of_value(left).and_then(|scale| scale.parse(left)?.partial_cmp(&scale.parse(right)?));
        let is_by_order = self.allows.contains(&Less) != self.allows.contains(&Greater);
        // An empty field is neither before nor after another.
        if is_by_order && (left.is_empty() || right.is_empty()) {
            return None;
        }
        Some(self.allows.contains(&amounts.unwrap_or_else(|| left.cmp(right))))
    }
}
