//! Words for what a person has done to an element, or wants checked about it.

use sayso_page::{Handle, Place, Role};
use sayso_resolve::{Purpose, Survey, place_at};
use sayso_scenario::quoted;
use sayso_view::text::{collapse, shorten};
use sayso_view::{History, Node, Scene, View};

const LONGEST_TEXT: usize = 100;
/// A clickable box with more text than this is named by the text under the mouse.
const LONGEST_NAME: usize = 60;

/// The innermost that the snapshot has.
pub fn node_among(page: &View, on: &[Handle]) -> Option<Node> {
    on.iter().find_map(|own| page.node(*own))
}

/// The control that a click on the element works, or else its text.
pub fn clicked(page: &View, node: Node) -> Node {
    let labelled =
        page.enclosing(node, Role::Label).and_then(|own| page[own].controls).filter(|own| page.nodes().contains(own));
    let is_named = |own: &Node| page[*own].role != Role::Generic || page.text_of(*own).len() < LONGEST_NAME;
    let select = page
        .upward(node)
        .take(4)
        .take_while(|own| !page[*own].role.is_pressable())
        .find(|own| page.is_scripted_select(*own));
    let control = page.upward(node).find(|own| page.is_control(*own)).filter(is_named);
    let is_own = control.is_some_and(|own| page[own].role.is_pressable() || page[own].role.is_input());
    let text = || {
        page.subtree(node)
            .find(|own| page[*own].role == Role::Text && page.visible(*own) && !page.text_of(*own).is_empty())
    };
    select
        .or(labelled.filter(|_| !is_own))
        .or(control)
        .or_else(|| text().filter(|_| page.text_of(node).len() < 3 * LONGEST_TEXT))
        .unwrap_or(node)
}

/// Words that mean this element and no other, if there are such; else the best that describe it.
pub fn words(page: &View, node: Node, purpose: Purpose) -> String {
    Survey::new(page).words_for(node, purpose).unwrap_or_else(|| {
        let name = page.main_name(node).map(|own| own.text.clone()).unwrap_or_else(|| collapse(page.text_of(node)));
        let name = Some(shorten(&name, LONGEST_NAME).replace("{{", ""))
            .filter(|own| !own.is_empty())
            .unwrap_or("unnamed".into());
        let row =
            page.data_row_of(node).and_then(|row| page.key_of(row)).map(|key| format!(" for {}", quoted(&key.text)));
        format!("{}{}", quoted(&name), row.unwrap_or_default())
    })
}

pub fn typing(value: &str, field: &str) -> String {
    match value {
        "" => format!("clear {field}"),
        _ if value.contains('\n') => {
            format!("type the following into {field}\n\"\"\"\n{}\n\"\"\"", value.replace("\"\"\"", "\\\"\\\"\\\""))
        }
        _ => format!("type {} into {field}", quoted(value)),
    }
}

/// Checks that hold of the element now, the most telling first.
pub fn checks(page: &View, pointed: Node) -> Vec<String> {
    let node = clicked(page, pointed);
    let (element, own) = (&page[node], |purpose| words(page, node, purpose));
    let of_control = match page.shown_value(node) {
        _ if element.role.is_tickable() => {
            Some(format!("{} is {}ticked", own(Purpose::Tick), if page.is_checked(node) { "" } else { "not " }))
        }
        _ if element.input_type == "password" => return Vec::new(),
        value if element.role.is_field() && value.is_empty() => Some(format!("{} is empty", own(Purpose::Choose))),
        value if element.role.is_field() => {
            Some(format!("{} has the value {}", own(Purpose::Choose), quoted(&collapse(&value))))
        }
        _ if page.is_control(node) && page.is_disabled(node) => Some(format!("{} is disabled", own(Purpose::Click))),
        _ => None,
    };
    let line = collapse(page.text_of(pointed).lines().next().unwrap_or_default());
    let cut = line.char_indices().filter(|(at, own)| *own == ' ' && *at < LONGEST_TEXT).map(|(at, _)| at).next_back();
    let text = cut.filter(|_| line.len() > LONGEST_TEXT).map_or(line.as_str(), |at| &line[..at]);
    let (verb, said) = (if text == page.text_of(pointed) { "is" } else { "contains" }, quoted(text));
    let key = page.data_row_of(pointed).and_then(|row| page.key_of(row)).filter(|key| key.text != text);
    let row = key.map(|key| format!(" for {}", quoted(&key.text))).unwrap_or_default();
    let in_place = match place_at(Scene { page, history: &History::default() }, pointed) {
        Place::Labelled { label, .. } if key.is_some() || page.data_row_of(pointed).is_none() => {
            Some(format!("{}{row} {verb} {said}", quoted(&label)))
        }
        Place::Message(_) => Some(format!("a message shows {said}")),
        Place::MainHeading => Some(format!("the heading {verb} {said}")),
        _ => None,
    };
    let shown = [format!("{said} is shown{row}"), format!("{said} is shown")];
    let of_text = in_place.into_iter().chain(shown).filter(|_| !text.is_empty());
    of_control
        .into_iter()
        .chain(of_text)
        .chain(page.is_control(node).then(|| format!("{} is shown", own(Purpose::Click))))
        .collect()
}
