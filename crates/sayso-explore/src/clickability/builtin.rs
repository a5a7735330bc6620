//! Clickability from markup and style alone.

use super::is_control;
use sayso_page::{Element, Role, Snapshot};

/// The last word of a class says what the element is: `nav-link` is a link, and `link-list` is not.
const CLASS_WORDS: [&str; 9] = ["btn", "button", "link", "toggle", "toggler", "clickable", "trigger", "close", "tab"];

/// For each of the snapshot's elements, whether it takes clicks itself.
pub fn infer(snapshot: &Snapshot) -> Vec<bool> {
    let elements = &snapshot.elements;
    let mut holds_control = vec![false; elements.len()];
    for (node, element) in elements.iter().enumerate().rev() {
        let passes_up = holds_control[node] || is_control(element);
        element.parent.into_iter().for_each(|parent| holds_control[parent] |= passes_up);
    }
    let takes_clicks = |(node, own): (usize, &Element)| match own.role {
        _ if own.disabled || has_class(own, &["disabled"]) && !own.role.is_input() => false,
        Role::Label if let Some(control) = own.controls => elements.get(control).is_some_and(|own| !own.disabled),
        _ if is_control(own) || own.clickable => true,
        _ => !holds_control[node] && (own.has_popup || own.expanded.is_some() || has_class(own, &CLASS_WORDS)),
    };
    elements.iter().enumerate().map(takes_clicks).collect()
}

fn has_class(element: &Element, words: &[&str]) -> bool {
    let last_words = element.class.split_whitespace().filter_map(|class| class.rsplit(['-', '_']).next());
    last_words.into_iter().any(|last| words.iter().any(|word| last.eq_ignore_ascii_case(word)))
}
