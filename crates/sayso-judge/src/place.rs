//! The parts of the page that a place stands for.

use crate::labelled::labelled;
use crate::region::Region;
use crate::{count, messages};
use sayso_page::{Area, Place, Role, Scope, Stop};
use sayso_view::{Markup, Node, Scene, View, pick};

const LONGEST_BADGE: usize = 40;

/// `for_text` says that a given text is to be looked for in them.
pub(crate) fn parts(scene: Scene, place: &Place, for_text: bool) -> Result<Vec<Region>, Stop> {
    let Scene { page, history } = scene;
    let each = |nodes: Vec<Node>| nodes.into_iter().map(|node| Region::of(page, node)).collect::<Vec<_>>();
    let is_message = |node: Node| page.messages().binary_search_by_key(&node, |message| message.node).is_ok();
    let of_tone = |tone| if for_text { messages::not_against(scene, tone) } else { messages::of_tone(scene, tone) };
    Ok(match place {
        Place::Page => {
            let brief = |text: &String| Region { text: text.clone(), gone: true, ..Region::default() };
            [Region::page_without(page, |_| false)]
                .into_iter()
                .chain(history.activity.appeared.iter().map(brief))
                .collect()
        }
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
            each(page.nodes().filter(|own| page.visible(*own) && page[*own].role == Role::Heading).collect())
        }
        Place::MainHeading => each(page.main_headings()),
        Place::ColumnHeader => {
            each(page.nodes().filter(|own| page.visible(*own) && page[*own].role == Role::Columnheader).collect())
        }
        Place::Message(tone) => of_tone(*tone),
        Place::Toast(tone) => messages::toasts(scene, of_tone(*tone)),
        Place::Badge(name) => each(badges(page, name)),
        Place::Area(area) => each(page.areas(*area)),
        Place::Section(name) => page.sections(name).iter().map(|nodes| Region::spanning(page, nodes.clone())).collect(),
        Place::Item(key) => {
            let anchors = page.anchors(&page.vocabulary.wording(key));
            let whole = anchors.iter().filter(|anchor| anchor.is_whole());
            let mut rows: Vec<Node> = whole.filter_map(|anchor| page.row_keyed_by(anchor)).collect();
            rows.dedup();
            each(rows)
        }
        Place::Row { nth, of } => each(pick(&count::rows(page, of, &[])?, *nth).copied().into_iter().collect()),
        Place::Labelled { label, item } => labelled(page, label, item.as_slice()),
        Place::Element(target) => each(vec![page.current(target)?]),
        Place::Where { of, scope } => match &**of {
            Place::Rows => {
                each(page.within(page.lists().iter().flat_map(|list| list.iter().copied()).collect(), scope))
            }
            Place::Row { nth, of } => each(pick(&count::rows(page, of, scope)?, *nth).copied().into_iter().collect()),
            Place::Labelled { label, item } => labelled(page, label, &[item.as_slice(), scope].concat()),
            Place::Page => texts(page, scope),
            other => {
                let mut all = parts(scene, other, for_text)?;
                all.retain(|own| {
                    own.node.is_some_and(|node| {
                        page.is_within(node, scope) || texts_in(page, node).any(|text| page.is_within(text, scope))
                    })
                });
                all
            }
        },
    })
}

pub fn regions(scene: Scene, place: &Place) -> Result<Vec<Region>, Stop> {
    parts(scene, place, false)
}

fn texts_in(page: &View, node: Node) -> impl Iterator<Item = Node> {
    page.subtree(node).filter(|own| page[*own].role == Role::Text && !page.text_of(*own).is_empty())
}

/// Each stretch of text that is in all the scopes.
fn texts(page: &View, scope: &[Scope]) -> Vec<Region> {
    let speaks =
        |node: &Node| (page[*node].role == Role::Text || page[*node].tag == "input") && !page.text_of(*node).is_empty();
    let (mut stretches, mut goes_on) = (Vec::<std::ops::Range<Node>>::new(), false);
    for node in page.nodes().filter(speaks) {
        let is_in = page.is_within(node, scope);
        match stretches.last_mut() {
            Some(last) if is_in && goes_on => last.end = node + 1,
            _ if is_in => stretches.push(node..node + 1),
            _ => {}
        }
        goes_on = is_in;
    }
    stretches.into_iter().map(|nodes| Region::spanning(page, nodes)).collect()
}

/// Short texts in a box of their own, named by their markup, their column or what they stand in.
fn badges(page: &View, name: &str) -> Vec<Node> {
    let is_badge = |node: &Node| {
        let (element, length) = (&page[*node], page.text_of(*node).len());
        let is_drawn = (element.background.is_some() || element.border.is_some())
            && element.tag == "span"
            && !page.is_control(*node);
        let is_counter = page.markup(*node).iter().any(|word| word == "count" || word == "counter");
        (1..=LONGEST_BADGE).contains(&length)
            && element.role != Role::Label
            && (page.marked(*node, Markup::Badge) || is_drawn || is_counter)
    };
    let wording = page.vocabulary.wording(name);
    let is_named = |node: &Node| {
        let says = |own: Node| {
            let text = page.text_of(own).replace(page.text_of(*node), " ");
            page.is_called(own, &wording)
                || [&text, &page[own].name]
                    .iter()
                    .any(|text| text.len() < 60 && wording.fit(&page.vocabulary.wording(text)).is_some())
        };
        let holds_no_other = |own: &Node| page.subtree(*own).filter(is_badge).nth(1).is_none();
        wording.is_empty()
            || page.is_under(*node, name)
            || page.upward(*node).take(3).take_while(holds_no_other).any(says)
    };
    page.nodes().filter(is_badge).filter(is_named).collect()
}
