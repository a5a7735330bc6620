//! Mouse and key events as the protocol spells them.

use crate::driver::{Mouse, Point};
use crate::keys::{Chord, Key, Modifier};
use serde_json::{Value, json};

pub fn mouse_event(Point { x, y }: Point, event: Mouse) -> Value {
    let button = |right| if right { "right" } else { "left" };
    let (kind, button, held, count) = match event {
        Mouse::Move => ("mouseMoved", "none", 0, 0),
        Mouse::Drag => ("mouseMoved", "left", 1, 0),
        Mouse::Down { right, count } => ("mousePressed", button(right), if right { 2 } else { 1 }, count),
        Mouse::Up { right, count } => ("mouseReleased", button(right), 0, count),
    };
    let force = if held == 0 { 0.0 } else { 0.5 };
    json!({ "type": kind, "x": x, "y": y, "button": button, "buttons": held, "clickCount": count, "force": force })
}

pub fn key_events(chord: &Chord) -> Vec<Value> {
    let mut events = Vec::new();
    let mut held = 0;
    for &modifier in &chord.modifiers {
        held |= bit(modifier);
        events.push(key_event("rawKeyDown", &modifier.key(), held));
    }
    let mut down = key_event(if chord.key.text.is_empty() { "rawKeyDown" } else { "keyDown" }, &chord.key, held);
    down["text"] = chord.key.text.as_str().into();
    down["commands"] = editing_command(chord).into_iter().collect();
    events.extend([down, key_event("keyUp", &chord.key, held)]);
    for &modifier in chord.modifiers.iter().rev() {
        held &= !bit(modifier);
        events.push(key_event("keyUp", &modifier.key(), held));
    }
    events
}

fn key_event(kind: &str, key: &Key, held: u8) -> Value {
    json!({ "type": kind, "key": key.name, "code": key.code, "windowsVirtualKeyCode": key.number, "modifiers": held })
}

fn bit(modifier: Modifier) -> u8 {
    match modifier {
        Modifier::Alt => 1,
        Modifier::Control => 2,
        Modifier::Meta => 4,
        Modifier::Shift => 8,
    }
}

/// On macOS these shortcuts belong to the menu bar, which injected keys never reach.
fn editing_command(chord: &Chord) -> Option<&'static str> {
    if !cfg!(target_os = "macos") {
        return None;
    }
    match (chord.modifiers.as_slice(), chord.key.name.as_str()) {
        ([Modifier::Meta], "a") => Some("selectAll"),
        ([Modifier::Meta], "c") => Some("copy"),
        ([Modifier::Meta], "x") => Some("cut"),
        ([Modifier::Meta], "v") => Some("paste"),
        ([Modifier::Meta], "z") => Some("undo"),
        _ => None,
    }
}
