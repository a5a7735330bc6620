use crate::{Role, is_default};
use serde::{Deserialize, Serialize};

/// Names one DOM node for as long as it lives. A session never gives one handle to two nodes, across navigations too.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(transparent)]
pub struct Handle(pub u64);

/// `[x, y, width, height]` in CSS pixels from the top left of the top document, whatever its scroll position.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect(pub i32, pub i32, pub i32, pub i32);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Visibility {
    /// A person sees it, if need be after scrolling.
    #[default]
    Visible,
    /// Laid out but not to be seen: opacity 0, clipped to a pixel, or parked off screen. Styled checkboxes and
    /// text for screen readers are like this.
    Transparent,
    /// Hidden now, but a `:hover` rule shows it while the mouse is over one of its ancestors.
    OnHover,
    /// `display: none`, `visibility: hidden`, inside a closed `<details>` or a box collapsed to nothing.
    Hidden,
}

/// An option of a native `<select>` or of an input's `<datalist>`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choice {
    pub label: String,
    pub value: String,
    pub selected: bool,
    pub disabled: bool,
}

/// What a field declares about its value, as its attributes spell it. ARIA sliders give `aria-valuemin` and `-max`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Constraints {
    pub min: String,
    pub max: String,
    pub step: String,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    pub pattern: String,
    pub accept: String,
    pub autocomplete: String,
}

/// An element or a text node. Names have their white space collapsed; an absent one is empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Element {
    /// A text node has a handle of its own; acting on it aims at the text itself.
    pub handle: Handle,
    /// An index into the snapshot's elements, always lower than this element's own.
    pub parent: Option<usize>,
    /// Lower case; empty for a text node.
    #[serde(skip_serializing_if = "is_default")]
    pub tag: String,
    #[serde(skip_serializing_if = "is_default")]
    pub role: Role,
    /// A text node's text. Runs of white space become one space, which is kept at either end.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// The accessible name. It comes from the content only for controls, clickables, headings and labels, and for
    /// a hidden element it is the name that it would have if shown.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The text of a control's `<label>`s or `aria-labelledby`, even where `aria-label` overrides it.
    #[serde(skip_serializing_if = "is_default")]
    pub label: String,
    /// Also `aria-placeholder` and `data-placeholder`.
    #[serde(skip_serializing_if = "is_default")]
    pub placeholder: String,
    /// `title`, or the attribute that a tooltip library keeps it in.
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// The `name` attribute.
    #[serde(skip_serializing_if = "is_default")]
    pub field_name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    /// `data-testid`, `data-test-id`, `data-test`, `data-cy` or `data-qa`.
    #[serde(skip_serializing_if = "is_default")]
    pub test_id: String,
    #[serde(skip_serializing_if = "is_default")]
    pub class: String,
    /// For controls, clickables and images: raw clues to the pictures on or in it, apart by spaces. Classes,
    /// `data-icon` and test ids of `<i>`, `<svg>` and empty `<span>`s, `<use>` ids, image file stems, and the
    /// characters that `::before` and `::after` draw.
    #[serde(skip_serializing_if = "is_default")]
    pub icon: String,
    /// A link's absolute address; empty if it has none that leads anywhere (``, `#`, `javascript:`).
    /// For the root of a frame's document, that document's address, unless it is an `about:` one.
    #[serde(skip_serializing_if = "is_default")]
    pub href: String,
    /// The `type` of an `<input>` or `<button>`.
    #[serde(skip_serializing_if = "is_default")]
    pub input_type: String,
    /// What a field holds, exactly. Selected labels for a `<select>` and file names for a file input, joined by
    /// ", "; `aria-valuenow` for a slider; the text of an editable region.
    #[serde(skip_serializing_if = "is_default")]
    pub value: String,
    #[serde(skip_serializing_if = "is_default")]
    pub choices: Vec<Choice>,
    #[serde(skip_serializing_if = "is_default")]
    pub constraints: Option<Box<Constraints>>,
    /// The browser's own validation message, if the field's value breaks its constraints.
    #[serde(skip_serializing_if = "is_default")]
    pub validation: String,
    /// `aria-invalid`.
    #[serde(skip_serializing_if = "is_default")]
    pub invalid: bool,
    /// `checked`, `aria-checked` or `aria-pressed`.
    #[serde(skip_serializing_if = "is_default")]
    pub checked: Option<bool>,
    /// `aria-expanded`, or for a `<summary>` whether its `<details>` is open.
    #[serde(skip_serializing_if = "is_default")]
    pub expanded: Option<bool>,
    /// `aria-selected` or `aria-current`.
    #[serde(skip_serializing_if = "is_default")]
    pub selected: bool,
    /// `:disabled`, or `aria-disabled` on it or an ancestor.
    #[serde(skip_serializing_if = "is_default")]
    pub disabled: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub readonly: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub required: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub multiple: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub focused: bool,
    /// `aria-haspopup`, or a `data-toggle`-like attribute that names a dropdown or collapse.
    #[serde(skip_serializing_if = "is_default")]
    pub has_popup: bool,
    /// It has no role that takes clicks, yet looks as if it does: the pointer cursor starts here, or it has a click
    /// handler attribute, or a `tabindex` of 0 or more.
    #[serde(skip_serializing_if = "is_default")]
    pub clickable: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub draggable: bool,
    /// A click on it submits its form.
    #[serde(skip_serializing_if = "is_default")]
    pub submits: bool,
    /// The index of a control's form.
    #[serde(skip_serializing_if = "is_default")]
    pub form: Option<usize>,
    /// The index of a label's control, or of what `aria-controls` or `aria-owns` names.
    #[serde(skip_serializing_if = "is_default")]
    pub controls: Option<usize>,
    /// A heading's level.
    #[serde(skip_serializing_if = "is_default")]
    pub level: u8,
    /// A cell's `colspan`, if above 1.
    #[serde(skip_serializing_if = "is_default")]
    pub span: u16,
    /// Inherited: the descendants of a hidden element say so themselves.
    #[serde(skip_serializing_if = "is_default")]
    pub visibility: Visibility,
    /// It lies behind an open modal, with or without a role, or is inert.
    #[serde(skip_serializing_if = "is_default")]
    pub covered: bool,
    /// `display: inline` or `contents`, so its text runs on with its neighbours'. False for `<br>`.
    #[serde(skip_serializing_if = "is_default")]
    pub inline: bool,
    /// `position: fixed` or `absolute`, or in the top layer.
    #[serde(skip_serializing_if = "is_default")]
    pub floating: bool,
    /// Its content overflows and scrolls vertically.
    #[serde(skip_serializing_if = "is_default")]
    pub scrolls: bool,
    /// Struck through.
    #[serde(skip_serializing_if = "is_default")]
    pub struck: bool,
    /// With `italic` and `underlined`, only of a text node.
    #[serde(skip_serializing_if = "is_default")]
    pub bold: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub italic: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub underlined: bool,
    /// The colour of its text as `0xRRGGBB`, where that is not its parent's.
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub background: Option<u32>,
    /// Of its border, or else of the outline or ring that stands in for one.
    #[serde(skip_serializing_if = "is_default")]
    pub border: Option<u32>,
    /// An image that has not loaded.
    #[serde(skip_serializing_if = "is_default")]
    pub broken: bool,
    /// The browser marks the field, as it does once a bad value has been typed or sent.
    #[serde(skip_serializing_if = "is_default")]
    pub user_invalid: bool,
    /// `aria-rowcount`: how many rows a table has, its headers and those that it has not drawn too.
    #[serde(skip_serializing_if = "is_default")]
    pub row_count: Option<usize>,
    /// A text node has its own box here, not its parent's.
    #[serde(skip_serializing_if = "is_default")]
    pub rect: Rect,
}
