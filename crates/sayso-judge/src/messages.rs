//! The messages that a check can be about.

use crate::region::Region;
use sayso_page::{Role, Tone};
use sayso_view::{Message, Node, Scene};

const LONGEST_LINE: usize = 300;

fn marked(scene: Scene, message: &Message) -> Region {
    let Scene { page, history } = scene;
    // A field may complain as it is filled, before the click.
    let old = if message.tone == Tone::Error { &history.standing } else { &history.before.messages };
    let was_there = old.iter().any(|(handle, text)| *handle == page[message.node].handle && *text == message.text);
    let came_again = history.activity.appeared.contains(&message.text);
    Region { is_stale: was_there && !came_again && history.before.could_submit, ..Region::of(page, message.node) }
}

/// Lines that nothing marks as messages. What a row or a control says is none.
fn unmarked<'s>(scene: Scene<'s>, lines: Vec<&'s str>) -> impl Iterator<Item = Region> {
    let page = scene.page;
    let is_own = move |line: &&str| {
        line.len() < LONGEST_LINE && !page.messages().iter().any(|message| message.text.contains(line.trim()))
    };
    let nodes: std::collections::HashMap<&str, Node> =
        page.nodes().filter(|node| page.visible(*node)).map(|node| (page.text_of(node), node)).collect();
    lines.into_iter().filter(is_own).filter_map(move |line| {
        let node = nodes.get(line.trim()).copied();
        let is_content = |node: Node| {
            page.upward(node)
                .any(|own| page[own].role.is_pressable() || matches!(page[own].role, Role::Row | Role::Listitem))
                && !page.upward(node).any(|own| page[own].floating && page[own].role != Role::Dialog)
        };
        let region = Region { text: line.into(), gone: !page.text().contains(line), node, ..Region::default() };
        (!node.is_some_and(is_content)).then_some(region)
    })
}

/// What the browser itself says at the first bad field, once it has refused to send a form.
fn bubble(scene: Scene, tone: Tone) -> Option<Region> {
    let page = scene.page;
    let field = page.nodes().find(|own| page[*own].focused && !page[*own].validation.is_empty())?;
    (scene.history.activity.blocked_submit && tone != Tone::Success).then(|| Region {
        text: page[field].validation.clone(),
        node: Some(field),
        ..Region::default()
    })
}

/// Those that have this tone, by their markup or their words.
pub fn of_tone(scene: Scene, tone: Tone) -> Vec<Region> {
    let Scene { page, history } = scene;
    let fits = |own: Tone| tone == Tone::Any || own == tone;
    let reads_so = |line: &&str| {
        let own = page.vocabulary.tone(line);
        history.before.could_submit && fits(own) && (own != Tone::Any || !history.activity.navigated)
    };
    let marked = page.messages().iter().filter(|own| fits(own.tone)).map(|own| marked(scene, own));
    marked
        .chain(bubble(scene, tone))
        .chain(unmarked(scene, scene.new_lines().into_iter().filter(reads_so).collect()))
        .collect()
}

/// Where the step gives the text, that says which message is meant, and the page need only not mark it otherwise.
pub fn not_against(scene: Scene, tone: Tone) -> Vec<Region> {
    let Scene { page, history } = scene;
    let fits = |own: Tone| tone == Tone::Any || own == Tone::Any || own == tone;
    let marked = page.messages().iter().filter(|own| fits(own.tone)).map(|own| {
        let region = marked(scene, own);
        Region { is_stale: region.is_stale && own.tone != Tone::Error, ..region }
    });
    let mut lines = scene.new_lines();
    if !history.before.could_submit || history.activity.navigated || tone == Tone::Error {
        lines.extend(page.text().lines());
    }
    marked.chain(bubble(scene, tone)).chain(unmarked(scene, lines)).collect()
}

/// Keeps those that stand out: by their markup, by floating, or by having come and gone.
pub fn toasts(scene: Scene, mut messages: Vec<Region>) -> Vec<Region> {
    let page = scene.page;
    let stands_out = |node: Node| {
        page.message_at(node).is_some()
            || page
                .upward(node)
                .take(4)
                .any(|own| page[own].floating || page.markup(own).iter().any(|word| word == "banner"))
    };
    messages.retain(|own| own.gone || own.node.is_some_and(stands_out));
    messages
}
