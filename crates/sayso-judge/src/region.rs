//! A part of a page, with its text.

use sayso_view::{Node, View};
use std::ops::Range;

#[derive(Debug, Clone, Default)]
pub struct Region {
    pub text: String,
    pub nodes: Vec<Range<Node>>,
    /// The element that holds it, unless that is the whole page.
    pub node: Option<Node>,
    /// The last action brought it up, and it may have gone again.
    pub gone: bool,
    /// A message that was there before the last action, and so is not its outcome.
    pub is_stale: bool,
}

impl Region {
    pub(crate) fn of(page: &View, node: Node) -> Self {
        let text = if page[node].role.is_field() { page.shown_value(node) } else { page.text_of(node).into() };
        Self { text, nodes: vec![page.subtree(node)], node: Some(node), ..Self::default() }
    }

    pub(crate) fn spanning(page: &View, nodes: Range<Node>) -> Self {
        let node = page.common_ancestor(nodes.start, nodes.end.saturating_sub(1).max(nodes.start));
        Self { text: page.text_in(&nodes).into(), nodes: vec![nodes], node: Some(node), ..Self::default() }
    }

    /// The page but for the elements that `left_out` picks.
    pub(crate) fn page_without(page: &View, left_out: impl Fn(Node) -> bool) -> Self {
        let (mut nodes, mut start, mut node) = (Vec::new(), 0, 0);
        while node < page.nodes().end {
            if page.visible(node) && left_out(node) {
                nodes.push(start..node);
                start = page.subtree(node).end;
            }
            node = start.max(node + 1);
        }
        nodes.push(start..page.nodes().end);
        Self {
            text: nodes.iter().map(|nodes| page.text_in(nodes)).collect::<Vec<_>>().join("\n|\n"),
            nodes,
            ..Self::default()
        }
    }
}
