//! The rows: valid values in combination, then each flaw with all else valid.

use crate::classes::{Class, Scale};
use crate::constraint::Constraint;
use crate::covering::Space;
use crate::covering::TooMany;
use crate::parameter::Parameter;
use crate::{Basis, fresh};

pub struct Table {
    pub parameters: Vec<Parameter>,
    pub constraints: Vec<Constraint>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// One for each parameter.
    pub classes: Vec<Class>,
    /// Why the app should refuse it.
    pub flaw: Option<Flaw>,
    /// Decides the letters that are fresh in it.
    pub serial: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    /// This parameter's class is invalid.
    Value(usize),
    /// The value of this parameter is the one that the scenario itself has used up.
    Taken(usize),
    Constraint(usize),
}

impl Table {
    pub fn baseline(&self) -> Row {
        Row { classes: self.parameters.iter().map(|own| own.classes[0].clone()).collect(), flaw: None, serial: 0 }
    }

    /// The class that fills a parameter: a twin's is that of its leader, unless the twin is the flaw.
    pub fn source<'r>(&self, row: &'r Row, at: usize) -> (usize, &'r Class) {
        let leader = self.parameters[at].twin_of.filter(|_| row.flaw != Some(Flaw::Value(at))).unwrap_or(at);
        (leader, &row.classes[leader])
    }

    pub fn value(&self, row: &Row, at: usize) -> String {
        fresh::resolve(&self.source(row, at).1.value, row.serial)
    }

    /// The constraints that the row breaks.
    pub fn broken(&self, row: &Row) -> Vec<usize> {
        let values: Vec<String> = (0..self.parameters.len()).map(|at| self.value(row, at)).collect();
        (0..self.constraints.len()).filter(|at| self.constraints[*at].is_broken(&|own| Some(&values[own]))).collect()
    }

    pub fn rows(&self, strength: usize, seed: u64) -> Result<Vec<Row>, TooMany> {
        // A value that cannot be made fresh can stand in only one row of a unique field.
        let is_single = |own: &Parameter, at: usize, class: &Class| {
            own.is_unique && at > 0 && !class.value.is_empty() && !fresh::has_markers(&class.value)
        };
        let combined = |own: &'_ Parameter| {
            let valid =
                own.classes.iter().enumerate().filter(|(at, class)| class.is_valid && !is_single(own, *at, class));
            valid.map(|(_, class)| class.clone()).collect::<Vec<_>>()
        };
        let valid: Vec<Vec<Class>> = self.parameters.iter().map(combined).collect();
        let mut rows = self.combinations(&valid, strength, seed)?;
        for (at, own) in self.parameters.iter().enumerate() {
            let singles =
                own.classes.iter().enumerate().filter(|(index, class)| class.is_valid && is_single(own, *index, class));
            rows.extend(
                singles
                    .map(|(_, class)| self.with(at, class.clone(), None, &valid))
                    .filter(|row| self.broken(row).is_empty()),
            );
        }
        for (at, own) in self.parameters.iter().enumerate() {
            let invalid = own.classes.iter().filter(|class| !class.is_valid).cloned().chain(self.mismatch(own));
            rows.extend(invalid.map(|class| self.with(at, class, Some(Flaw::Value(at)), &valid)));
            rows.extend(self.taken(own).map(|class| self.with(at, class, Some(Flaw::Taken(at)), &valid)));
        }
        rows.extend((0..self.constraints.len()).filter_map(|at| self.breaking(at, &valid)));
        let mut serials = fastrand::Rng::with_seed(seed);
        rows.iter_mut().for_each(|row| row.serial = serials.u64(..));
        Ok(rows)
    }

    fn combinations(&self, valid: &[Vec<Class>], strength: usize, seed: u64) -> Result<Vec<Row>, TooMany> {
        let sizes: Vec<usize> = valid.iter().map(Vec::len).collect();
        let bound: Vec<usize> =
            (0..sizes.len()).filter(|at| self.constraints.iter().any(|own| own.fields().contains(at))).collect();
        let allowed = |picks: &[Option<usize>]| {
            !self.constraints.iter().any(|own| own.is_broken(&|at| Some(valid[at][picks[at]?].value.as_str())))
        };
        let row = |picks: Vec<usize>| Row {
            classes: picks.iter().zip(valid).map(|(pick, classes)| classes[*pick].clone()).collect(),
            ..self.baseline()
        };
        Ok(Space { sizes: &sizes, bound: &bound, allowed: &allowed }
            .cover(strength, seed)?
            .into_iter()
            .map(row)
            .collect())
    }

    /// The scenario's values but for one. Where that breaks a constraint, one other value moves to mend it, if one can.
    fn with(&self, at: usize, class: Class, flaw: Option<Flaw>, valid: &[Vec<Class>]) -> Row {
        let mut row = Row { flaw, ..self.baseline() };
        row.classes[at] = class;
        let partners: Vec<usize> = self
            .broken(&row)
            .into_iter()
            .flat_map(|own| self.constraints[own].fields())
            .filter(|other| *other != at)
            .collect();
        let mut mended = partners
            .into_iter()
            .flat_map(|other| valid[other].iter().map(move |class| (other, class)))
            .map(|(other, class)| {
                let mut mended = row.clone();
                mended.classes[other] = class.clone();
                mended
            });
        mended.find(|own| self.broken(own).is_empty()).unwrap_or(row.clone())
    }

    fn mismatch(&self, twin: &Parameter) -> Option<Class> {
        let leader = &self.parameters[twin.twin_of?].field;
        let other = if leader.value.contains('@') && leader.input_type != "password" {
            "other@example.com"
        } else {
            "Other-7value!q"
        };
        Some(Class {
            breaks: Some(format!("the same as {}", leader.label)),
            ..Class::new("differs from its twin", other, false, Basis::Declared)
        })
    }

    /// An account's name or address can be had only once.
    fn taken(&self, own: &Parameter) -> Option<Class> {
        let makes_account = self.parameters.iter().any(|other| other.field.input_type == "password");
        let basis = if own.knowledge.unique == Some(true) { Basis::KnowledgeBase } else { Basis::Convention };
        let is_due =
            own.is_unique && own.twin_of.is_none() && !own.is_secret && own.classes[0].value != own.field.value;
        (is_due && (basis == Basis::KnowledgeBase || makes_account && !own.knowledge.ignores("taken")))
            .then(|| Class::new("taken", &own.field.value, false, basis))
    }

    /// Valid values that break this constraint and no other. Two values of one span are tried the other way round.
    fn breaking(&self, at: usize, valid: &[Vec<Class>]) -> Option<Row> {
        let (fields, baseline) =
            (self.constraints[at].fields(), Row { flaw: Some(Flaw::Constraint(at)), ..self.baseline() });
        let mut swapped = baseline.clone();
        if let [one, other] = fields[..]
            && Scale::of_value(&swapped.classes[one].value).is_some()
        {
            swapped.classes.swap(one, other);
        }
        let vary = |rows: Vec<Row>, field: &usize| {
            let changed = |row: &Row, class: &Class| {
                let mut row = row.clone();
                row.classes[*field] = class.clone();
                row
            };
            rows.iter().flat_map(|row| valid[*field].iter().map(|class| changed(row, class))).collect()
        };
        [swapped].into_iter().chain(fields.iter().fold(vec![baseline], vary)).find(|row| self.broken(row) == [at])
    }
}
