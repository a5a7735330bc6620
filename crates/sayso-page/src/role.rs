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
