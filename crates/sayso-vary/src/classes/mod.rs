//! The valid and invalid classes of one field, from the knowledge base, the page, the built-in kinds and a model.

mod boundary;
mod hints;
mod kinds;
mod rule;
mod samples;
mod scale;

pub use kinds::Kind;
pub use rule::{Limit, can_hold};
pub use samples::Samples;
pub use scale::Scale;

use crate::knowledge::FieldKnowledge;
use crate::{Basis, fresh};
use rule::Rule;
use sayso_view::Field;
use sayso_view::FieldKind;
use sayso_view::Form;

/// Of a longer list of options, both ends are tried.
const MOST_OPTIONS: usize = 12;
/// More values than this that break one limit would find nothing new.
const MOST_BREAKERS: usize = 4;
/// Stands in for a password, whose own letters must not show in the values made from it.
const PASSWORD: &str = "Qx7!vbnm-Tr4k";

#[derive(Debug, Clone, PartialEq)]
pub struct Class {
    pub name: String,
    /// It may have [`fresh`] markers.
    pub value: String,
    pub is_valid: bool,
    pub basis: Basis,
    /// What a limit that it breaks demands.
    pub breaks: Option<String>,
}

pub struct Partition<'p> {
    pub form: &'p Form,
    pub field: &'p Field,
    pub knowledge: &'p FieldKnowledge,
    pub kind: Option<&'static Kind>,
    pub is_unique: bool,
    pub is_secret: bool,
    /// A model's valid and invalid examples.
    pub examples: &'p [(bool, String, String)],
}

impl Class {
    pub fn new(name: &str, value: &str, is_valid: bool, basis: Basis) -> Self {
        Self { name: name.into(), value: value.into(), is_valid, basis, breaks: None }
    }
}

impl Partition<'_> {
    /// The first is the scenario's own value.
    pub fn classes(&self) -> Vec<Class> {
        let field = self.field;
        let rules = self.rules();
        let value = if field.kind == FieldKind::Checkbox && field.value.is_empty() { "no" } else { &field.value };
        let own = Class::new("the scenario's value", value, true, Basis::Convention);
        let mut classes = vec![if self.is_secret { own } else { self.freshened(own, &rules, false) }];
        let known = self.knowledge.classes.iter().flat_map(|class| {
            let name = |value: &String| class.words.clone().unwrap_or_else(|| format!("\"{value}\""));
            class
                .values
                .iter()
                .map(move |value| Class::new(&name(value), &fresh::parse(value), class.is_valid, Basis::KnowledgeBase))
        });
        let derived = match field.kind {
            FieldKind::Checkbox => vec![self.other_state()],
            FieldKind::Select | FieldKind::Radio => self.options(&rules),
            _ => self.typed(&rules),
        };
        for class in known.chain(derived) {
            let breakers = classes.iter().filter(|old| old.breaks.is_some() && old.breaks == class.breaks).count();
            let is_new =
                classes.iter().all(|old| old.value != class.value) && (class.is_valid || class.value != field.value);
            if is_new
                && breakers < MOST_BREAKERS
                && !(class.basis == Basis::Convention && self.knowledge.ignores(&class.name))
            {
                classes.push(class);
            }
        }
        classes
    }

    fn sample(&self) -> &str {
        if self.is_secret || self.field.input_type == "password" { PASSWORD } else { &self.field.value }
    }

    /// The knowledge base's limit of a sort replaces the page's.
    fn rules(&self) -> Vec<Rule> {
        let (field, known) = (self.field, self.knowledge.limits());
        let attributes = rule::of_attributes(field);
        let stated = hints::limits(&field.hint, &field.input_type, &field.value)
            .into_iter()
            .filter(|limit| !attributes.contains(limit));
        let is_overruled = |limit: &Limit| {
            known.iter().any(|own| std::mem::discriminant(own) == std::mem::discriminant(limit))
                || *limit == Limit::Required && self.knowledge.required == Some(false)
        };
        let declared = attributes.iter().cloned().chain(stated).filter(|limit| !is_overruled(limit));
        let declared: Vec<Rule> = declared.map(|limit| Rule { limit, basis: Basis::Declared }).collect();
        known.into_iter().map(|limit| Rule { limit, basis: Basis::KnowledgeBase }).chain(declared).collect()
    }

    fn empty(&self, value: &str, rules: &[Rule]) -> Class {
        let (is_valid, basis) = match rules.iter().find(|rule| rule.limit == Limit::Required) {
            Some(rule) => (false, rule.basis),
            None if self.knowledge.required == Some(false) => (true, Basis::KnowledgeBase),
            None if self.field.is_optional => (true, Basis::Declared),
            None => (self.form.shows_optional(self.field), Basis::Convention),
        };
        let breaks = (!is_valid && basis != Basis::Convention).then(|| Limit::Required.to_string());
        Class { breaks, ..Class::new("empty", value, is_valid, basis) }
    }

    fn other_state(&self) -> Class {
        match (self.field.value.is_empty(), self.empty("", &self.rules())) {
            (true, _) => Class::new("ticked", "yes", true, Basis::Convention),
            (_, empty) => Class {
                name: "unticked".into(),
                value: "no".into(),
                is_valid: empty.is_valid && !(self.field.agrees && empty.basis == Basis::Convention),
                ..empty
            },
        }
    }

    fn options(&self, rules: &[Rule]) -> Vec<Class> {
        let (real, blank): (Vec<_>, Vec<_>) =
            self.field.options.iter().filter(|own| !own.disabled).partition(|own| !own.value.is_empty());
        let near_an_end = |at: usize| at < MOST_OPTIONS / 2 || at + MOST_OPTIONS / 2 >= real.len();
        let chosen = real.iter().enumerate().filter(|(at, _)| near_an_end(*at));
        let classes = chosen
            .map(|(_, own)| Class::new(&format!("the option \"{}\"", own.label), &own.label, true, Basis::Declared));
        let can_stay_empty = self.field.kind == FieldKind::Radio
            || !blank.is_empty()
            || self.field.options.first().is_some_and(|own| own.value.is_empty());
        classes.chain(can_stay_empty.then(|| self.empty("", rules))).collect()
    }

    fn typed(&self, rules: &[Rule]) -> Vec<Class> {
        let limits: Vec<Limit> = rules.iter().map(|rule| rule.limit.clone()).collect();
        let broken =
            |value: &str| rules.iter().filter(|rule| !rule.limit.admits(&fresh::resolve(value, 0))).collect::<Vec<_>>();
        let breaking = |name: &str, value: &str, rule: &Rule| Class {
            breaks: Some(rule.limit.to_string()),
            ..Class::new(name, value, false, rule.basis)
        };
        let is_shaped = self.kind.is_some_and(|kind| kind.shaped) || self.field.input_type == "password";
        let mut classes = vec![self.empty("", rules)];
        for rule in rules {
            let is_length = matches!(rule.limit, Limit::MinLength(_) | Limit::MaxLength(_));
            let mut breakers = Vec::new();
            for (name, value) in boundary::around(&rule.limit, &limits, self.sample()) {
                let broken = broken(&value);
                // The page says how long a phone number may be, but not that any digits will do.
                let basis = if is_length && is_shaped && rule.basis == Basis::Declared {
                    Basis::Convention
                } else {
                    rule.basis
                };
                match broken.len() {
                    0 => classes.push(self.freshened(Class::new(&name, &value, true, basis), rules, true)),
                    count if broken.contains(&rule) => {
                        breakers.push((count, self.freshened(breaking(&name, &value, rule), rules, true)))
                    }
                    _ => {}
                }
            }
            // A value that breaks two limits could be refused for either.
            let fewest = breakers.iter().map(|(count, _)| *count).min();
            classes.extend(breakers.into_iter().filter(|(count, _)| Some(*count) == fewest).map(|(_, class)| class));
        }
        let is_optional = classes[0].is_valid;
        for (is_valid, name, value) in self.conventions() {
            let speaks_to_it = |limit: &Limit| match limit {
                Limit::Pattern { words, .. } => words.starts_with("the pattern") && !value.trim().is_empty(),
                Limit::MaxLength(_) => name == "very long",
                Limit::Min(scale, _) => scale
                    .parse(&value)
                    .zip(scale.parse(self.sample()))
                    .is_some_and(|(own, good)| own < good && own.fract() == 0.0),
                Limit::Max(scale, _) => scale
                    .parse(&value)
                    .zip(scale.parse(self.sample()))
                    .is_some_and(|(own, good)| own > good && own.fract() == 0.0),
                Limit::Step { .. } => Scale::Number.parse(&value).is_some_and(|own| own.fract() != 0.0),
                _ => false,
            };
            let class = match (broken(&value).as_slice(), is_valid) {
                _ if !can_hold(self.field, &value) || value.trim().is_empty() && is_optional => continue,
                // Were it refused, the limit would be the likelier cause.
                ([], true) if limits.contains(&Limit::MaxLength(value.encode_utf16().count())) => continue,
                ([], true) => Class::new(&name, &value, true, Basis::Convention),
                ([], false) if !limits.iter().any(speaks_to_it) => Class::new(&name, &value, false, Basis::Convention),
                ([rule], false) => breaking(&name, &value, rule),
                _ => continue,
            };
            classes.push(self.freshened(class, rules, false));
        }
        classes
    }

    fn conventions(&self) -> Vec<(bool, String, String)> {
        // A password that exists is right or wrong, and of no class.
        if self.form.logs_in
            || self.field.input_type == "password"
                && ["current", "old"].iter().any(|word| self.field.label.to_lowercase().contains(word))
        {
            return Vec::new();
        }
        let kind = self.kind.or(Kind::named("text"));
        let of = |is_valid| {
            kind.into_iter()
                .flat_map(move |kind| kind.values(is_valid))
                .map(move |(name, value)| (is_valid, name, value))
        };
        let valid = of(true).filter(|_| self.examples.is_empty());
        valid.chain(of(false)).chain(self.examples.iter().cloned()).collect()
    }

    /// In a unique field, gives the value letters that change, and yet leave it in its class.
    fn freshened(&self, class: Class, rules: &[Rule], keeps_length: bool) -> Class {
        let verdicts =
            |value: &str| rules.iter().map(|rule| rule.limit.admits(&fresh::resolve(value, 0))).collect::<Vec<_>>();
        let needs_them = self.is_unique && !fresh::has_markers(&class.value);
        // A value that grew to the very limit would test the limit too.
        let is_short = |most: usize| class.value.chars().count() + fresh::TAG < most;
        let has_room = rules.iter().all(|rule| !matches!(rule.limit, Limit::MaxLength(most) if !is_short(most)));
        let variants = fresh::variants(&class.value, keeps_length || !has_room).into_iter().filter(|_| needs_them);
        let value = variants.into_iter().find(|value| verdicts(value) == verdicts(&class.value));
        Class { value: value.unwrap_or(class.value), ..class }
    }
}
