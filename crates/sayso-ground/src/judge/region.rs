//! The parts of the page that a place stands for.

use super::count::rows;
use super::labelled;
use crate::Stop;
use crate::find::Scene;
use crate::find::identity::{current, pick};
use crate::page::{Node, Page};
use crate::words::Fit;
use sayso_page::{Area, Place, Role, Tone};
use std::collections::HashSet;
use std::ops::Range;

#[derive(Debug, Clone, Default)]
pub struct Region {
    pub text: String,
    pub nodes: Vec<Range<Node>>,
    /// The element that holds it, unless that is the whole page.
    pub node: Option<Node>,
    /// The last action brought it up, and it may have gone again.
    pub gone: bool,
}

impl Region {
    pub(super) fn of(page: &Page, node: Node) -> Self {
        let text = if page[node].role.is_field() { page.shown_value(node) } else { page.text_of(node).into() };
        Self { text, nodes: vec![page.subtree(node)], node: Some(node), gone: false }
    }

    pub(super) fn spanning(page: &Page, nodes: Range<Node>) -> Self {
        let node = page.common_ancestor(nodes.start, nodes.end.saturating_sub(1).max(nodes.start));
        Self { text: page.text_in(&nodes).into(), nodes: vec![nodes], node: Some(node), gone: false }
    }

    /// The page but for the elements that `left_out` picks.
    fn page_without(page: &Page, left_out: impl Fn(Node) -> bool) -> Self {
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

/// The lines that the last action brought up, those that have gone again too.
pub fn new_lines<'s>(scene: Scene<'s>) -> Vec<&'s str> {
    let old: HashSet<&str> = scene.memory.before.text.lines().map(str::trim).collect();
    let shown = scene.page.text().lines().map(str::trim).filter(|line| !line.is_empty() && !old.contains(line));
    shown.chain(scene.memory.activity.appeared.iter().map(String::as_str)).collect()
}

pub fn regions(scene: Scene, place: &Place) -> Result<Vec<Region>, Stop> {
    let Scene { page, memory } = scene;
    let each = |nodes: Vec<Node>| nodes.into_iter().map(|node| Region::of(page, node)).collect::<Vec<_>>();
    let brief =
        || memory.activity.appeared.iter().map(|text| Region { text: text.clone(), gone: true, ..Region::default() });
    let is_message = |node: Node| page.messages().iter().any(|message| message.node == node);
    Ok(match place {
        Place::Page => std::iter::once(Region::page_without(page, |_| false)).chain(brief()).collect(),
        Place::Content => vec![Region::page_without(page, is_message)],
        Place::Rows => {
            let frames = |node: Node| {
                matches!(page[node].role, Role::Banner | Role::Navigation | Role::Contentinfo)
                    || page[node].level == 1
                    || page.is_area(node, Area::Header) && page[node].role != Role::Table
            };
            vec![Region::page_without(page, |node| is_message(node) || (frames(node) && page.item_of(node).is_none()))]
        }
        Place::Heading => {
            each(page.nodes().filter(|node| page.visible(*node) && page[*node].role == Role::Heading).collect())
        }
        Place::Message(tone) => {
            let fits = |own: Tone| *tone == Tone::Any || own == *tone;
            let marked = page
                .messages()
                .iter()
                .filter(|message| fits(message.tone))
                .map(|message| Region::of(page, message.node));
            // A message need not be marked as one: a new line that reads like one counts.
            let navigated = memory.activity.navigated;
            let unmarked = |line: &&str| {
                line.len() < 300
                    && !page.messages().iter().any(|message| message.text.contains(line.trim()))
                    && fits(page.vocabulary.tone(line))
                    && (page.vocabulary.tone(line) != Tone::Any || !navigated)
            };
            let lines = new_lines(scene).into_iter().filter(unmarked).filter(|_| memory.before.could_submit);
            marked
                .chain(lines.map(|line| Region {
                    text: line.into(),
                    gone: !page.text().contains(line),
                    node: page.nodes().rfind(|node| page.text_of(*node) == line),
                    nodes: Vec::new(),
                }))
                .collect()
        }
        Place::Area(area) => each(page.areas(*area)),
        Place::Section(name) => sections(page, name),
        Place::Item(text) => {
            let anchors = page.anchors(&page.vocabulary.wording(text));
            let listed = anchors.iter().filter(|anchor| {
                anchor.fit >= Fit::Part
                    && page.message_at(anchor.piece.node).is_none()
                    && page.area_of(anchor.piece.node, Area::Menu).is_none()
            });
            let items: Vec<_> =
                listed.filter_map(|anchor| Some((anchor.is_whole(), page.item_of(anchor.piece.node)?))).collect();
            let best = items.iter().any(|(whole, _)| *whole);
            let mut items: Vec<Node> =
                items.into_iter().filter(|(whole, _)| *whole == best).map(|(_, item)| item).collect();
            items.dedup();
            each(items)
        }
        Place::Row { nth, of } => each(pick(&rows(page, of)?, *nth).copied().into_iter().collect()),
        Place::Labelled { label, item } => labelled(page, label, item.as_ref()),
        Place::Element(target) => each(vec![current(page, target)?]),
    })
}

/// By a heading if one fits; else by a name; else by markup.
fn sections(page: &Page, name: &str) -> Vec<Region> {
    let wording = page.vocabulary.wording(name);
    let anchors = page.anchors(&wording);
    let headed = |whole: bool| {
        let headings = anchors
            .iter()
            .filter(|anchor| anchor.is_whole() == whole && anchor.fit >= Fit::Part)
            .filter_map(|anchor| page.heading_of(anchor.piece.node));
        headings.map(|heading| Region::spanning(page, page.section_of(heading))).collect::<Vec<_>>()
    };
    // A caption that is no heading opens the smallest box that says more than it does.
    let captioned = || {
        let captions = anchors
            .iter()
            .filter(|anchor| {
                anchor.is_whole()
                    && page.enclosing(anchor.piece.node, Role::Link).is_none_or(|link| page[link].href.is_empty())
            })
            .map(|anchor| anchor.piece.node);
        let boxes = captions.filter_map(|caption| {
            Some((
                caption,
                page.upward(caption).find(|outer| {
                    page.text_in(&(caption..page.subtree(*outer).end)).len() > page.text_of(caption).len()
                })?,
            ))
        });
        let bounded = |(caption, outer): (Node, Node)| {
            let branch = page.upward(caption).find(|inner| page.parent(*inner) == Some(outer)).unwrap_or(caption);
            let peer = page.children(outer).find(|other| {
                *other > branch
                    && page[*other].role != Role::Text
                    && (page[*other].tag == "hr"
                        || (&page[*other].tag, page[*other].class.split(' ').next_back())
                            == (&page[branch].tag, page[branch].class.split(' ').next_back())
                            && !page[branch].class.is_empty())
            });
            Region::spanning(page, caption..peer.unwrap_or(page.subtree(outer).end))
        };
        boxes.map(bounded).collect::<Vec<_>>()
    };
    let called = || {
        let boxes = page.nodes().skip(1).filter(|node| {
            page.visible(*node)
                && !page.is_control(*node)
                && page[*node].role != Role::Text
                && page.is_called(*node, &wording)
        });
        boxes.map(|node| Region::of(page, node)).collect::<Vec<_>>()
    };
    let ways: [&dyn Fn() -> Vec<Region>; 3] =
        [&|| headed(true), &|| [captioned(), called()].concat(), &|| headed(false)];
    ways.iter().map(|way| way()).find(|regions| !regions.is_empty()).unwrap_or_default()
}
