//! Which elements a click does something to.

mod builtin;
mod model;

pub use builtin::infer;
pub use model::Oracle;

use crate::ExploreError;
use sayso_browser::Session;
use sayso_page::{Element, Handle, Role, Snapshot, Visibility};
use std::collections::HashSet;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Clickability {
    #[default]
    Listeners,
    Builtin,
    Llm,
    /// Anything on show may be.
    None,
}

impl Clickability {
    pub const ALL: [(&str, Self); 4] =
        [("listeners", Self::Listeners), ("builtin", Self::Builtin), ("llm", Self::Llm), ("none", Self::None)];

    /// For each of the snapshot's elements, whether it takes clicks itself. `Listeners` needs a session that watches them.
    pub async fn judge(
        self,
        snapshot: &Snapshot,
        session: &mut dyn Session,
        oracle: &Oracle,
    ) -> Result<Vec<bool>, ExploreError> {
        Ok(match self {
            Self::Listeners => by_listeners(snapshot, &session.listeners().await?),
            Self::Builtin => infer(snapshot),
            Self::Llm => oracle.infer(snapshot).await?,
            Self::None => candidates(snapshot),
        })
    }
}

/// The controls, what looks like one, and the innermost boxes with something to see.
pub fn candidates(snapshot: &Snapshot) -> Vec<bool> {
    let elements = &snapshot.elements;
    let mut shows = vec![false; elements.len()];
    for text in elements.iter().filter(|own| !own.text.trim().is_empty()) {
        text.parent.into_iter().for_each(|parent| shows[parent] = true);
    }
    let inferred = infer(snapshot);
    let is_candidate = |(node, own): (usize, &Element)| {
        let is_bare = shows[node] || own.role == Role::Img;
        is_control(own) || inferred[node] || node > 0 && is_bare && own.visibility == Visibility::Visible
    };
    elements.iter().enumerate().map(is_candidate).collect()
}

/// Whether a click on the element reaches one that takes clicks.
pub fn reaches(snapshot: &Snapshot, takes_clicks: &[bool], node: usize) -> bool {
    upward(snapshot, node).any(|outer| takes_clicks[outer])
}

fn upward(snapshot: &Snapshot, node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |node| snapshot.elements[*node].parent.filter(|parent| parent < node))
}

fn is_control(element: &Element) -> bool {
    element.role.is_pressable() || element.role.is_input()
}

/// A listener on a large box is delegated: it tells that something inside may take clicks, but not what.
fn by_listeners(snapshot: &Snapshot, listening: &[Handle]) -> Vec<bool> {
    const LARGEST_TARGET: usize = 24;
    let (elements, listening) = (&snapshot.elements, listening.iter().collect::<HashSet<_>>());
    let mut sizes = vec![1; elements.len()];
    for (node, element) in elements.iter().enumerate().rev() {
        element.parent.into_iter().for_each(|parent| sizes[parent] += sizes[node]);
    }
    let listens = |node: usize| listening.contains(&elements[node].handle);
    let takes_clicks = |(node, is_inferred): (usize, bool)| {
        let own = &elements[node];
        let is_native = !own.href.is_empty() || own.submits || own.role.is_input() || own.tag == "summary";
        let is_target = node > 0 && listens(node) && sizes[node] <= LARGEST_TARGET && !own.disabled;
        is_target || is_inferred && (is_native || own.has_popup || upward(snapshot, node).any(listens))
    };
    infer(snapshot).into_iter().enumerate().map(takes_clicks).collect()
}
