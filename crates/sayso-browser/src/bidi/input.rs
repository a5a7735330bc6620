//! Mouse and key events as WebDriver's actions.

use crate::driver::{Mouse, Point};
use crate::keys::{Chord, Key};
use serde_json::{Value, json};

/// WebDriver names these by characters of the private use area.
const NAMED: [(&str, u32); 20] = [
    ("Backspace", 0xE003),
    ("Tab", 0xE004),
    ("Enter", 0xE006),
    ("Shift", 0xE008),
    ("Control", 0xE009),
    ("Alt", 0xE00A),
    ("Pause", 0xE00B),
    ("Escape", 0xE00C),
    ("PageUp", 0xE00E),
    ("PageDown", 0xE00F),
    ("End", 0xE010),
    ("Home", 0xE011),
    ("ArrowLeft", 0xE012),
    ("ArrowUp", 0xE013),
    ("ArrowRight", 0xE014),
    ("ArrowDown", 0xE015),
    ("Insert", 0xE016),
    ("Delete", 0xE017),
    ("Meta", 0xE03D),
    ("F1", 0xE031),
];

/// A button goes down where the mouse last moved to.
pub fn mouse_actions(Point { x, y }: Point, events: &[Mouse]) -> Value {
    let button = |right: &bool| if *right { 2 } else { 0 };
    let action = |event: &Mouse| match event {
        Mouse::Move | Mouse::Drag => json!({ "type": "pointerMove", "x": x, "y": y }),
        Mouse::Down { right, .. } => json!({ "type": "pointerDown", "button": button(right) }),
        Mouse::Up { right, .. } => json!({ "type": "pointerUp", "button": button(right) }),
    };
    json!({ "type": "pointer", "id": "mouse", "actions": events.iter().map(action).collect::<Value>() })
}

/// `None` if WebDriver has no such key.
pub fn key_actions(chords: &[Chord]) -> Option<Value> {
    let mut actions = Vec::new();
    for chord in chords {
        let keys = chord.modifiers.iter().map(|modifier| character(&modifier.key())).chain([character(&chord.key)]);
        let keys: Vec<char> = keys.collect::<Option<_>>()?;
        actions.extend(keys.iter().map(|key| json!({ "type": "keyDown", "value": key })));
        actions.extend(keys.iter().rev().map(|key| json!({ "type": "keyUp", "value": key })));
    }
    Some(json!({ "type": "key", "id": "keyboard", "actions": actions }))
}

fn character(key: &Key) -> Option<char> {
    let function = key.name.strip_prefix('F').and_then(|number| number.parse::<u32>().ok());
    let (name, offset) = function.map_or((key.name.as_str(), 0), |number| ("F1", number - 1));
    match NAMED.iter().find(|(known, _)| *known == name) {
        Some((_, code)) => char::from_u32(code + offset),
        None => name.parse().ok(),
    }
}
