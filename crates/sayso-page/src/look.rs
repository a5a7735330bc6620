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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    /// Of its text, its background or its border.
    Colour(Colour),
    /// Near that edge of the page.
    Toward(Side),
    Small,
    Large,
    Struck,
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
