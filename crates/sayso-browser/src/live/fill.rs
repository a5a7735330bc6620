//! Putting text and numbers into fields.

use super::documents::unless_gone;
use super::kept::kept;
use super::reach::{Purpose, Tries};
use super::refused;
use crate::keys::Chord;
use crate::live::scope::Node;
use crate::live::session::LiveSession;
use crate::{BrowserError, Obstacle, Result};
use sayso_page::Button;
use serde::Deserialize;
use serde_json::json;

const SELECT_ALL: &str = if cfg!(target_os = "macos") { "Meta+a" } else { "Control+a" };
/// No mask is longer than this, so a longer value is not worth typing key by key.
const LONGEST_MASKED: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Line,
    Lines,
    Rich,
    Code,
    /// A date, time, colour or range input.
    Picked,
    Slider,
}

#[derive(Debug, Deserialize)]
pub struct Field {
    kind: Option<Kind>,
    value: String,
    pub checked: Option<bool>,
    pub radio: bool,
    pub multiple: bool,
    pub disabled: bool,
    secret: bool,
    /// `value` is only the part that is on screen.
    partial: bool,
    readonly: bool,
    /// Its `maxlength`.
    longest: Option<usize>,
}

impl Field {
    fn holds(&self, wanted: &str) -> bool {
        let shows_part = self.partial && self.value.lines().count() >= 5 && wanted.contains(self.value.trim());
        if self.secret { self.value == wanted } else { shows_part || kept(wanted, &self.value) }
    }

    fn not_kept(&self, wanted: &str) -> BrowserError {
        // Part of a password would not be recognised as a secret further on.
        let shown = |value: &str| if self.secret { "•".repeat(value.chars().count()) } else { value.to_owned() };
        BrowserError::Obstacle(Obstacle::NotKept { wanted: shown(wanted), held: shown(&self.value) })
    }
}

/// Ways to enter text, the quickest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum EntryMethod {
    /// All at once but for the last character, whose key wakes whatever listens for keys.
    Insert,
    Keys,
    Paste,
}

impl LiveSession {
    pub(super) async fn control_for(&self, node: &Node, usage: &str) -> Result<Option<Node>> {
        let number: Option<u32> = self.ask(node.document(), "controlFor", json!([node.number, usage])).await?;
        Ok(number.map(|number| node.beside(number)))
    }

    pub(super) async fn read_field(&self, node: &Node) -> Result<Field> {
        self.ask_about(node, "readField").await
    }

    /// Waits for the field to be usable, and gives it the focus.
    async fn enter_field(&self, target: &Node, value: &str, tries: &mut Tries) -> Result<(Node, Kind)> {
        let _preparing = self.preparing();
        let not_a_field = || refused("is not a field that can be filled");
        let node = self.control_for(target, "fill").await?.ok_or_else(not_a_field)?;
        let kind = self.read_field(&node).await?.kind.ok_or_else(not_a_field)?;
        if kind == Kind::Line && value.contains(['\n', '\r']) {
            // However it is entered, a line break there submits the form.
            return Err(refused("takes only one line"));
        }
        if kind == Kind::Code {
            self.click(&node, Button::Left, tries).await?;
        } else {
            self.reach(&node, Purpose::Use, tries).await?;
            self.begin().await?;
        }
        // Read again, since some fields are read-only until they have the focus.
        let ((), has_focus, mut field): (_, bool, Field) =
            self.ask_in_turn(&node, &["noteCalendars", "focus", "readField"]).await?;
        if !has_focus {
            self.focus(&node).await?;
        }
        while field.readonly {
            self.try_again(tries, Obstacle::ReadOnly).await?;
            field = self.read_field(&node).await?;
        }
        Ok((node, kind))
    }

    pub(super) async fn fill(&self, target: &Node, value: &str, tries: &mut Tries) -> Result<()> {
        if let Some(days) = super::calendar::days(value) {
            let field = self.read_field(target).await?;
            let is_typed_in = field.kind.is_some()
                && !field.readonly
                && (days.len() == 1 || !self.ask_about::<bool>(target, "looksLikePicker").await?);
            if is_typed_in {
                match self.type_value(target, value, tries).await {
                    // It has its own way to write a date.
                    Err(BrowserError::Obstacle(Obstacle::NotKept { .. }))
                        if self.ask_about::<bool>(target, "looksLikePicker").await? => {}
                    typed => return typed,
                }
            }
            return self.pick_days(target, &days, tries).await;
        }
        let characters: Vec<char> = value.chars().filter(|c| c.is_alphanumeric()).collect();
        let may_be_code = (4..=32).contains(&characters.len());
        let boxes: Vec<u32> = if may_be_code { self.ask_about(target, "codeBoxes").await? } else { Vec::new() };
        let most = if boxes.is_empty() { None } else { self.read_field(target).await?.longest };
        let is_code = !boxes.is_empty() && characters.len() == boxes.len() * most.unwrap_or(1);
        if !is_code {
            return self.type_value(target, value, tries).await;
        }
        for (number, part) in boxes.iter().zip(characters.chunks(characters.len() / boxes.len())) {
            self.type_value(&target.beside(*number), &String::from_iter(part), tries).await?;
        }
        Ok(())
    }

    async fn type_value(&self, target: &Node, value: &str, tries: &mut Tries) -> Result<()> {
        let (node, kind) = self.enter_field(target, value, tries).await?;
        let entries: &[EntryMethod] = match kind {
            Kind::Picked => return self.pick(&node, value, tries).await,
            Kind::Slider => return self.slide(&node, value, tries).await,
            Kind::Code => &[EntryMethod::Paste, EntryMethod::Insert],
            Kind::Rich => &[EntryMethod::Insert, EntryMethod::Paste, EntryMethod::Keys],
            // A date field that is drawn in parts takes a whole date only as a paste.
            Kind::Line => &[EntryMethod::Insert, EntryMethod::Keys, EntryMethod::Paste],
            Kind::Lines => &[EntryMethod::Insert, EntryMethod::Keys],
        };
        let mut outcome = Ok(());
        for &entry in entries.iter().filter(|&&entry| entry != EntryMethod::Keys || value.len() <= LONGEST_MASKED) {
            if outcome.is_err() {
                self.focus(&node).await?;
            }
            self.replace_text(&node, kind, value, entry).await?;
            outcome = self.read_back(&node, value, tries).await;
            if !matches!(outcome, Err(BrowserError::Obstacle(Obstacle::NotKept { .. }))) {
                break;
            }
        }
        outcome
    }

    async fn replace_text(&self, node: &Node, kind: Kind, value: &str, entry: EntryMethod) -> Result<()> {
        let document = node.document();
        if matches!(kind, Kind::Rich | Kind::Code) {
            self.press_key(document, SELECT_ALL).await?;
            // Editors learn of a new selection from an event that comes later.
            self.next_frame().await?;
        } else {
            self.ask_about::<()>(node, "selectAll").await?;
        }
        // In an empty field, the key would remove the tag or the choice before it.
        if (value.is_empty() || entry == EntryMethod::Keys) && !self.read_field(node).await?.value.is_empty() {
            self.press_key(document, "Backspace").await?;
        }
        self.note_input();
        let (inserted, typed) = match entry {
            EntryMethod::Paste if value.is_empty() || self.ask(document, "paste", json!([value])).await? => ("", ""),
            EntryMethod::Keys => ("", value),
            EntryMethod::Insert if value.ends_with(|last: char| last.is_ascii_graphic()) => {
                value.split_at(value.len() - 1)
            }
            EntryMethod::Insert | EntryMethod::Paste => (value, ""),
        };
        if !inserted.is_empty() {
            self.send_input(self.driver.insert_text(document, inserted)).await?;
            // Keys must not go astray if the page has drawn the field again, or moved the focus.
            if !typed.is_empty() && !self.ask_about::<bool>(node, "hasFocus").await? {
                return Ok(());
            }
        }
        self.type_keys(node, typed).await
    }

    async fn type_keys(&self, node: &Node, text: &str) -> Result<()> {
        for character in text.replace("\r\n", "\n").chars() {
            // As keys, a line break might send a message and a tab would leave the field.
            if character.is_control() || character.len_utf16() > 1 {
                self.send_input(self.driver.insert_text(node.document(), &character.to_string())).await?;
            } else {
                self.send_input(self.driver.press(node.document(), &Chord::typing(character))).await?;
            }
        }
        Ok(())
    }

    /// The page may take the field away once it has the value, but not before.
    async fn read_back(&self, node: &Node, value: &str, tries: &Tries) -> Result<()> {
        let at_once = unless_gone(self.read_field(node).await)?;
        self.wait_for_effects(tries.timeout).await?;
        let after: Option<(bool, Field)> = unless_gone(self.ask_in_turn(node, &["openedCalendar", "readField"]).await)?;
        let (has_calendar, mut field) = after.unzip();
        if has_calendar == Some(true) {
            self.close_calendar(node, tries).await?;
            field = unless_gone(self.read_field(node).await)?;
        }
        match field.or(at_once) {
            Some(field) if !field.holds(value) => Err(field.not_kept(value)),
            _ => Ok(()),
        }
    }

    async fn pick(&self, node: &Node, value: &str, tries: &Tries) -> Result<()> {
        self.note_input();
        match self.ask::<Option<String>>(node.document(), "pick", json!([node.number, value])).await? {
            Some(spelt) => self.read_back(node, &spelt, tries).await,
            None => Err(self.read_field(node).await?.not_kept(value)),
        }
    }

    /// Presses arrow keys until the slider has the value, passes it, or stops moving.
    async fn slide(&self, node: &Node, value: &str, tries: &Tries) -> Result<()> {
        let wanted: f64 = value.trim().parse().map_err(|_| refused(format!("takes a number, not \"{value}\"")))?;
        let gap =
            async || Ok::<_, BrowserError>(wanted - self.read_field(node).await?.value.parse().unwrap_or(f64::NAN));
        let mut left = gap().await?;
        // Upright and right-to-left sliders differ over the side arrows, and a few sliders know no others.
        for (more, less) in [("ArrowUp", "ArrowDown"), ("ArrowRight", "ArrowLeft")] {
            while left.abs() > 1e-9 {
                self.press_key(node.document(), if left > 0.0 { more } else { less }).await?;
                if gap().await? == left {
                    self.next_frame().await?;
                }
                let before = std::mem::replace(&mut left, gap().await?);
                if left.abs() >= before.abs() || tries.expired() {
                    break;
                }
            }
        }
        self.wait_for_effects(tries.timeout).await?;
        if gap().await?.abs() <= 1e-9 { Ok(()) } else { Err(self.read_field(node).await?.not_kept(value)) }
    }

    pub(super) async fn type_at_end(&self, target: &Node, value: &str, tries: &mut Tries) -> Result<()> {
        let node = match self.control_for(target, "fill").await? {
            Some(_) => self.enter_field(target, value, tries).await?.0,
            None => {
                // A scripted select or a canvas takes keys without being a field.
                self.reach(target, Purpose::Use, tries).await?;
                self.begin().await?;
                self.focus(target).await?;
                target.clone()
            }
        };
        self.ask_about::<()>(&node, "caretToEnd").await?;
        self.type_keys(&node, value).await
    }
}
