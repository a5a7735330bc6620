//! Questions about a whole step, over all its readings.

use crate::act::{Act, Input, Value};
use crate::claim::{Claim, Predicate, Subject};
use crate::goal::Goal;
use crate::phrase::Phrase;
use crate::reference::{Description, Ref};
use crate::step::{Clause, Reason, Step};
use sayso_page::Selector;

impl Clause {
    /// Itself, or every clause of every reading.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::OneOf(readings) => readings.iter().flatten().flat_map(Self::leaves).collect(),
            Self::If { then, .. } => then.iter().flat_map(Self::leaves).collect(),
            other => vec![other],
        }
    }

    pub fn inputs(&self) -> &[Input] {
        match self {
            Self::Do(Act::Fill { inputs, .. })
            | Self::Reach(
                Goal::LogIn { inputs, .. }
                | Goal::Submit { inputs, .. }
                | Goal::Create { inputs, .. }
                | Goal::Filter { inputs, .. },
            ) => inputs,
            Self::Reach(Goal::Edit { input, .. }) => std::slice::from_ref(input),
            _ => &[],
        }
    }

    /// The things that it points at, besides the fields of its inputs.
    pub fn refs(&self) -> Vec<&Ref> {
        use Act::*;
        match self {
            Self::Do(
                Click { target, .. }
                | Hover { target }
                | Choose { option: target }
                | Tick { target, .. }
                | ScrollTo { target }
                | Unfold { target, .. }
                | Close { target }
                | Repeat { row: target },
            )
            | Self::Reach(
                Goal::GoTo { place: target }
                | Goal::Search { field: target, .. }
                | Goal::Submit { form: target, .. }
                | Goal::Edit { record: target, .. }
                | Goal::Rename { record: target, .. }
                | Goal::Delete { record: target, .. }
                | Goal::Other { control: target, .. },
            )
            | Self::Expect(
                Claim { subject: Subject::Thing(target), .. }
                | Claim { predicate: Predicate::At { place: target }, .. },
            )
            | Self::Remember { what: target, .. } => vec![target],
            Self::Do(Press { target, .. } | Upload { target, .. }) => target.iter().collect(),
            Self::Do(Drag { target, onto, .. }) => vec![target, onto],
            _ => Vec::new(),
        }
    }

    pub fn is_check(&self) -> bool {
        self.leaves().iter().all(|own| matches!(own, Self::Expect(_)))
    }

    /// It may give a field a value.
    pub fn gives_values(&self) -> bool {
        self.leaves().iter().any(|own| {
            !own.inputs().is_empty()
                || matches!(
                    own,
                    Self::Do(Act::Choose { .. } | Act::Tick { .. } | Act::Upload { .. })
                        | Self::Reach(Goal::LogIn { .. } | Goal::Create { name: Some(_), .. } | Goal::Rename { .. })
                )
        })
    }
}

impl Step {
    pub fn leaves(&self) -> impl Iterator<Item = &Clause> {
        self.statements.iter().flat_map(|statement| statement.clause.leaves())
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.leaves().filter_map(|clause| if let Clause::Expect(claim) = clause { Some(claim) } else { None })
    }

    pub fn has_condition(&self) -> bool {
        self.statements.iter().any(|own| matches!(own.clause, Clause::If { .. }))
    }

    pub fn has_check(&self) -> bool {
        self.claims().next().is_some() || self.doubt.as_ref().is_some_and(|own| own.reason == Reason::UnreadClaim)
    }

    /// It may give a field a value. What was not read may.
    pub fn gives_values(&self) -> bool {
        self.doubt.is_some() || self.statements.iter().any(|own| own.clause.gives_values())
    }

    /// It does nothing in the browser, as "Launch browser" does.
    pub fn is_idle(&self) -> bool {
        self.doubt.is_none() && self.leaves().all(|clause| matches!(clause, Clause::Note(_)))
    }

    /// Its first act is to open an address, so that it needs no page to start from.
    pub fn opens_first(&self) -> bool {
        matches!(self.leaves().find(|clause| !matches!(clause, Clause::Note(_))), Some(Clause::Do(Act::Open { .. })))
    }

    pub fn descriptions(&self) -> Vec<&Description> {
        let fields = self.leaves().flat_map(Clause::inputs).flat_map(|input| &input.0).map(|own| &own.field);
        let mut all: Vec<&Description> =
            self.leaves().flat_map(Clause::refs).chain(fields).flat_map(|own| &own.0).collect();
        let mut done = 0;
        while let Some(next) = all.get(done) {
            all.extend(next.within.iter().map(|own| &own.place));
            done += 1;
        }
        all
    }

    /// The selectors that the browser must look up before it can be resolved.
    pub fn selectors(&self) -> Vec<Selector> {
        let mut selectors: Vec<_> = self.descriptions().into_iter().filter_map(|own| own.selector.clone()).collect();
        selectors.dedup();
        selectors
    }

    /// The words for the fields that it may make a value up for.
    pub fn invented_fields(&self) -> impl Iterator<Item = &Phrase> {
        let all = self.leaves().flat_map(Clause::inputs).flat_map(|input| &input.0);
        all.filter(|own| matches!(own.value, Value::Invented(_))).flat_map(|own| &own.field.0).flat_map(|own| &own.name)
    }
}
