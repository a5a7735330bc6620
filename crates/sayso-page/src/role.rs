use serde::{Deserialize, Serialize};

/// An element's ARIA role, explicit or implied by its tag, and a few kinds that ARIA has no word for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// A text node.
    Text,
    Button,
    /// Also an `<a>` with no `href`.
    Link,
    /// Anything that is typed into: every text-like, number, date and colour input, `<textarea>`, an editable region.
    Textbox,
    /// A native `<select>`, or `role=combobox`.
    Combobox,
    Listbox,
    Option,
    Checkbox,
    Radio,
    Switch,
    Slider,
    /// `<input type=file>`.
    File,
    Tab,
    /// Also `menuitemcheckbox` and `menuitemradio`, which then have `checked`.
    Menuitem,
    Treeitem,
    Label,
    Heading,
    Img,
    Table,
    Row,
    Cell,
    Columnheader,
    Rowheader,
    List,
    Listitem,
    Term,
    Definition,
    Article,
    Form,
    /// `<fieldset>`, `<details>`, `role=group`, `radiogroup`, `toolbar`.
    Group,
    /// `<section>`, `role=region`.
    Region,
    /// Also `alertdialog`.
    Dialog,
    /// Also `menubar`.
    Menu,
    Tablist,
    Tabpanel,
    Navigation,
    Banner,
    Main,
    Contentinfo,
    Complementary,
    Search,
    Alert,
    /// Also `log`, `<output>` and any live region.
    Status,
    Tooltip,
    Progressbar,
    /// An `<iframe>`; its document's elements are its descendants.
    Frame,
    #[default]
    #[serde(other)]
    Generic,
}

impl Role {
    /// It takes a typed or chosen value.
    pub fn is_field(self) -> bool {
        matches!(self, Self::Textbox | Self::Combobox | Self::Listbox | Self::Slider)
    }

    pub fn is_tickable(self) -> bool {
        matches!(self, Self::Checkbox | Self::Radio | Self::Switch)
    }

    /// A click is all that it is for.
    pub fn is_pressable(self) -> bool {
        matches!(self, Self::Button | Self::Link | Self::Tab | Self::Menuitem | Self::Option | Self::Treeitem)
    }

    /// It is part of what a form sends.
    pub fn is_input(self) -> bool {
        self.is_field() || self.is_tickable() || self == Self::File
    }
}
