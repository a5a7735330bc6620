//! What a person can say of an element at a glance.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Visible,
    /// Ticked, switched on, selected, active or done.
    Checked,
    Enabled,
    Focused,
    Expanded,
    Required,
    ReadOnly,
    Invalid,
    /// A password field that hides its text.
    Masked,
    /// A field that takes typing now.
    Editable,
    /// A field with no value.
    Empty,
    /// An image that has not loaded.
    Broken,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    /// Of its text, its background or its border.
    Colour(Colour),
    Painted(Surface, Colour),
    /// Near that edge of the page.
    Toward(Side),
    Small,
    Large,
    Struck,
    Bold,
    Italic,
    Underlined,
    /// With `Light`, of what is behind it.
    Dark,
    Light,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Surface {
    Text,
    Background,
    Border,
    /// Its background or its border.
    Box,
}

impl Look {
    /// It is about how the thing is drawn, and not where or how large.
    pub fn is_style(self) -> bool {
        !matches!(self, Self::Toward(_) | Self::Small | Self::Large)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Colour {
    Red,
    /// Orange and amber too.
    Yellow,
    Green,
    Blue,
    Purple,
    Grey,
    Black,
    White,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Above,
    Below,
    Left,
    Right,
    /// Any side.
    Next,
}
