//! Which elements afford an act, and which answer to a word such as "button".

use super::costs::{PLAIN_TEXT, RELATED, UNUSUAL};
use sayso_page::{Area, Role};
use sayso_step::Kind;
use sayso_view::{Markup, Node, View};

/// What is to be done with the element.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Click,
    /// A click that must be on a control, not on plain text or a field.
    Command,
    Fill,
    /// Be given a value in any way.
    Value,
    Tick,
    Upload,
    /// Anything that can be pointed at, plain text too.
    Point,
}

impl Want {
    /// `None` if the element does not afford it; else how unlikely it is to be meant.
    pub fn cost(self, page: &View, node: Node) -> Option<i32> {
        let element = &page[node];
        let role = element.role;
        let presses = role.is_pressable() || element.clickable && role != Role::Navigation;
        let plain_text = || {
            role == Role::Text
                && !element.text.trim().is_empty()
                && !page
                    .upward(node)
                    .take(4)
                    .any(|outer| page[outer].role.is_pressable() || page[outer].controls.is_some())
        };
        let ticks = role.is_tickable() || element.checked.is_some();
        match self {
            // The list of a dropdown is worked through the dropdown.
            _ if role == Role::Listbox
                && page.upward(node).take(4).any(|outer| page[outer].floating && page[outer].role != Role::Dialog)
                && element.tag != "select" =>
            {
                None
            }
            _ if role == Role::Textbox
                && element.tag == "span"
                && page.parent(node).is_some_and(|parent| page[parent].role == Role::Combobox) =>
            {
                None
            }
            Self::Click | Self::Point | Self::Command if presses => Some(0),
            Self::Click | Self::Point if ticks => Some(RELATED),
            Self::Command if role == Role::Combobox && element.tag != "select" => Some(UNUSUAL),
            Self::Click | Self::Point if role.is_input() => Some(UNUSUAL),
            Self::Click if role == Role::Img || plain_text() => Some(PLAIN_TEXT),
            Self::Point if element.draggable => Some(0),
            Self::Point if role == Role::Img || plain_text() => Some(RELATED),
            Self::Fill if role == Role::Textbox || (role == Role::Combobox && element.tag == "input") => Some(0),
            Self::Fill if role.is_field() || page.is_scripted_select(node) => Some(RELATED),
            Self::Value if role.is_field() || page.is_scripted_select(node) => Some(0),
            Self::Value if ticks || role == Role::File => Some(RELATED),
            Self::Tick if ticks => Some(0),
            Self::Upload if role == Role::File => Some(0),
            Self::Upload if presses && !element.submits => Some(UNUSUAL),
            _ => None,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Click | Self::Command => "button or link",
            Self::Fill | Self::Value => "field",
            Self::Tick => "checkbox",
            Self::Upload => "file field",
            Self::Point => "element",
        }
    }
}

/// `None` if nobody would call the element by this word.
pub fn kind_cost(page: &View, node: Node, word: Kind) -> Option<i32> {
    let element = &page[node];
    let role = element.role;
    let presses = role.is_pressable() || element.clickable;
    let ticks = role.is_tickable() || element.checked.is_some();
    let opens = element.has_popup || element.expanded.is_some() || page.marked(node, Markup::Dropdown);
    let in_tabs =
        || page.upward(node).take(4).any(|outer| page[outer].role == Role::Tablist || page.marked(outer, Markup::Tab));
    let has = |wanted: Role| page.subtree(node).any(|inner| page[inner].role == wanted);
    let (is, related) = match word {
        Kind::Button => (role == Role::Button, presses || ticks || role == Role::File),
        Kind::Link => (role == Role::Link, presses),
        Kind::Checkbox => (ticks && role != Role::Radio, ticks || (presses && opens)),
        Kind::Radio => (role == Role::Radio, ticks),
        Kind::Dropdown => {
            (matches!(role, Role::Combobox | Role::Listbox) || (presses && opens), presses || role.is_field())
        }
        Kind::Field => (
            role.is_field() && element.tag != "select" || role == Role::File,
            role.is_input() || page.is_scripted_select(node),
        ),
        Kind::Editor => (role == Role::Textbox && element.tag != "input", role == Role::Textbox),
        Kind::Box => (role.is_input(), element.clickable),
        Kind::Slider => (role == Role::Slider, false),
        Kind::Tab => (role == Role::Tab || (presses && in_tabs()), presses || role == Role::Radio),
        Kind::Option => (presses || role.is_input(), role == Role::Text),
        Kind::Icon => (
            (presses || role == Role::Img)
                && (!element.icon.is_empty() || !page.text_of(node).chars().any(char::is_alphabetic)),
            presses || ticks,
        ),
        Kind::Image => (has(Role::Img), presses && !element.icon.is_empty()),
        Kind::Heading => (
            [Role::Heading, Role::Columnheader].iter().any(|role| page.enclosing(node, *role).is_some())
                || has(Role::Heading),
            false,
        ),
        Kind::Area(Area::Menu) => {
            ((presses && opens) || role == Role::Combobox, presses || page.area_of(node, Area::Menu).is_some())
        }
        Kind::Text => (role == Role::Text || role == Role::Textbox && element.tag != "input", presses),
        Kind::Row => (false, presses && page.item_of(node).is_some()),
        _ => (false, false),
    };
    is.then_some(0).or(related.then_some(RELATED))
}
