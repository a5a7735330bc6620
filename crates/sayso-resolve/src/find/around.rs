//! Says in the page's own words where an element is that was only pointed at, so that a lock can find it again.

use sayso_judge::regions;
use sayso_page::{Area, Place, Role, Scope};
use sayso_view::{Node, Scene, View};

const AREAS: [Area; 7] =
    [Area::Dialog, Area::Popup, Area::Table, Area::Sidebar, Area::Header, Area::Footer, Area::Form];

/// The nearest heading above it whose section it is in.
fn heading_over(page: &View, node: Node) -> Option<String> {
    let is_over =
        |own: &Node| page.visible(*own) && page.heading_of(*own) == Some(*own) && page.section_of(*own).contains(&node);
    let inner = page.subtree(node).take(4).find(|own| page[*own].level > 0 && page.visible(*own));
    inner.or_else(|| (0..node).rev().find(is_over)).map(|heading| page.content(heading)).filter(|own| !own.is_empty())
}

fn row_scope(page: &View, row: Node) -> Option<Scope> {
    page.key_of(row).map(|key| Scope::Key(key.text.clone()))
}

/// The scopes that what is in this row, section or part of the page is in.
pub fn scopes_around(page: &View, node: Node) -> Vec<Scope> {
    let row = page.data_row_of(node).filter(|row| page.text_of(*row).len() == page.text_of(node).len());
    let area = AREAS.into_iter().find(|area| page.is_area(node, *area));
    let is_alone = area.is_some_and(|area| page.areas(area).len() == 1);
    let section = heading_over(page, node).filter(|_| !is_alone).map(Scope::Section);
    row.and_then(|row| row_scope(page, row))
        .map_or_else(|| section.into_iter().chain(area.map(Scope::In)).collect(), |row| vec![row])
}

/// The place that is this element. It goes by a label, a row or a heading, and by its own text only as a last resort.
pub fn place_at(scene: Scene, node: Node) -> Place {
    let page = scene.page;
    let row = page.data_row_of(node);
    let item = row.and_then(|row| row_scope(page, row));
    let text = page.text_of(node);
    let header = page.column_header(node).map(|header| page.content(header));
    let before = page.runs().iter().rev().filter(|run| run.node <= node && run.text != text && !run.is_detail).take(3);
    let labels = header.into_iter().chain(before.map(|run| run.text.trim_end_matches(':').to_string()));
    let labelled =
        labels.flat_map(|label| [item.clone(), None].map(|item| Place::Labelled { label: label.clone(), item }));
    let whole_row = row.and_then(|row| page.key_of(row)).map(|key| Place::Item(key.text.clone()));
    let message = page.message_at(node).map(|message| Place::Message(message.tone));
    let heading = page.enclosing(node, Role::Heading).map(|_| Place::MainHeading);
    let wider = AREAS.map(Place::Area).into_iter().chain(heading_over(page, node).map(Place::Section));
    let is_it = |place: &Place| match &regions(scene, place).unwrap_or_default()[..] {
        [only] => {
            let is_here = only.node.is_some_and(|own| page.holds(own, node) || page.holds(node, own));
            is_here && (only.text == text || matches!(place, Place::Labelled { .. }) && text.ends_with(&only.text))
        }
        _ => false,
    };
    let mut places = labelled.chain(whole_row).chain(message).chain(heading).chain(wider);
    places.find(is_it).unwrap_or_else(|| {
        let scope = item
            .clone()
            .or(heading_over(page, node).map(Scope::Section))
            .filter(|own| page.satisfies(node, own).is_some());
        let lone_text = page.subtree(node).find(|own| page[*own].role == Role::Text && page.text_of(*own) == text);
        let own = lone_text.filter(|_| !page.is_control(node)).unwrap_or(node);
        Place::Element(Box::new(page.target_as(own, None, Vec::from_iter(scope), None)))
    })
}
