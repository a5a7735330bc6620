use super::costs::EXACT;
use super::want::Want;
use sayso_page::{Scope, Selector, Target};
use sayso_step::Ref;
use sayso_view::{Fit, Name, Node, View};

#[derive(Clone, Copy)]
pub struct Query<'q> {
    pub thing: &'q Ref,
    pub want: Want,
    /// Look among the elements that are not on show.
    pub hidden: bool,
}

impl<'q> Query<'q> {
    pub fn new(thing: &'q Ref, want: Want) -> Self {
        Self { thing, want, hidden: false }
    }

    pub fn among_hidden(self) -> Self {
        Self { hidden: true, ..self }
    }
}

/// An element that a description fits.
#[derive(Debug, Clone)]
pub struct Found {
    pub node: Node,
    pub score: i32,
    /// The name that the words fit, if they name it at all.
    pub name: Option<(Name, Fit)>,
    /// All that the description says of it besides its name, for the lock to hold.
    pub scope: Vec<Scope>,
    pub selector: Option<Selector>,
    /// The other names that the words fit in full, but less well.
    pub passed_over: Vec<String>,
}

#[derive(Debug)]
pub enum Miss {
    Absent,
    Tie(Vec<Found>),
    /// It is there, but behind a modal.
    Covered(Box<Found>),
}

impl Found {
    pub fn at(node: Node) -> Self {
        Self { node, score: EXACT, name: None, scope: Vec::new(), selector: None, passed_over: Vec::new() }
    }

    /// The words are its name, or a synonym of it, and not just part of it.
    pub fn is_whole(&self) -> bool {
        self.name.as_ref().is_some_and(|(_, fit)| *fit >= Fit::Synonym)
    }

    pub fn target(&self, page: &View) -> Target {
        // A count at the end of a name will change, unless the step gives it.
        let counts =
            |(name, fit): &&(Name, Fit)| name.text.ends_with(|c: char| c.is_numeric() || c == ')') && *fit < Fit::Exact;
        let name = self.name.as_ref().filter(|own| !counts(own)).map(|(name, _)| name);
        let target = page.target_as(self.node, name, self.scope.clone(), self.selector.clone());
        Target { loose: self.name.is_some() && !self.is_whole(), passed_over: self.passed_over.clone(), ..target }
    }
}
