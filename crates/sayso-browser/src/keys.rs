//! Keys, as a US keyboard reports them.

use crate::{BrowserError, Result};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Key {
    /// The DOM's `key`, `code` and `keyCode`.
    pub name: String,
    pub code: String,
    pub number: u32,
    /// What it types, if anything.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Modifier {
    Alt,
    Control,
    Meta,
    Shift,
}

/// One key, pressed and released while the modifiers are held.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chord {
    pub modifiers: Vec<Modifier>,
    pub key: Key,
}

const NAMED: &[(&str, u32)] = &[
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Shift", 16),
    ("Control", 17),
    ("Alt", 18),
    ("Pause", 19),
    ("CapsLock", 20),
    ("Escape", 27),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Insert", 45),
    ("Delete", 46),
    ("Meta", 91),
    ("ContextMenu", 93),
];

/// What each key types without and with Shift.
const PUNCTUATION: &[(char, char, &str, u32)] = &[
    (' ', ' ', "Space", 32),
    (';', ':', "Semicolon", 186),
    ('=', '+', "Equal", 187),
    (',', '<', "Comma", 188),
    ('-', '_', "Minus", 189),
    ('.', '>', "Period", 190),
    ('/', '?', "Slash", 191),
    ('`', '~', "Backquote", 192),
    ('[', '{', "BracketLeft", 219),
    ('\\', '|', "Backslash", 220),
    (']', '}', "BracketRight", 221),
    ('\'', '"', "Quote", 222),
];
const SHIFTED_DIGITS: &str = ")!@#$%^&*(";

impl Key {
    fn named(name: &str) -> Option<Self> {
        let mut characters = name.chars();
        if let (Some(character), None) = (characters.next(), characters.next()) {
            return Some(Self::typing(character));
        }
        if name.eq_ignore_ascii_case("Space") {
            return Some(Self::typing(' '));
        }
        let function =
            name.strip_prefix(['F', 'f']).and_then(|n| n.parse::<u32>().ok()).filter(|n| (1..=12).contains(n));
        let (name, number) = match function {
            Some(n) => (format!("F{n}"), 111 + n),
            None => {
                NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(n, k)| (n.to_owned(), k))?
            }
        };
        let code = if Modifier::named(&name).is_some() { format!("{name}Left") } else { name.clone() };
        Some(Self { text: if name == "Enter" { "\r".into() } else { String::new() }, name, code, number })
    }

    fn typing(character: char) -> Self {
        let digit = character.to_digit(10).or_else(|| SHIFTED_DIGITS.find(character).and_then(|n| n.try_into().ok()));
        let mark = PUNCTUATION.iter().find(|&&(plain, shifted, ..)| character == plain || character == shifted);
        let capital = character.to_ascii_uppercase();
        let (code, number) = match (digit, mark) {
            (Some(digit), _) => (format!("Digit{digit}"), 48 + digit),
            (_, Some(&(.., code, number))) => (code.to_owned(), number),
            _ if capital.is_ascii_uppercase() => (format!("Key{capital}"), capital.into()),
            _ => (String::new(), 0),
        };
        Self { name: character.into(), code, number, text: character.into() }
    }
}

impl Modifier {
    fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "alt" => Some(Self::Alt),
            "control" | "ctrl" => Some(Self::Control),
            "meta" => Some(Self::Meta),
            "shift" => Some(Self::Shift),
            _ => None,
        }
    }

    pub fn key(self) -> Key {
        let (name, number) = match self {
            Self::Alt => ("Alt", 18),
            Self::Control => ("Control", 17),
            Self::Meta => ("Meta", 91),
            Self::Shift => ("Shift", 16),
        };
        Key { name: name.into(), code: format!("{name}Left"), number, text: String::new() }
    }
}

impl Chord {
    pub fn parse(keys: &str) -> Result<Self> {
        let unknown =
            || BrowserError::BadInput(format!("\"{keys}\" is not a key; try Enter, Escape, ArrowDown or Control+a"));
        let mut modifiers = Vec::new();
        let mut rest = keys;
        while let Some((modifier, key)) = rest.split_once('+').filter(|_| rest != "+") {
            modifiers.push(Modifier::named(modifier).ok_or_else(unknown)?);
            rest = key;
        }
        let mut key = Key::named(rest).ok_or_else(unknown)?;
        if key.code.starts_with("Key") && !modifiers.is_empty() {
            let shifted = modifiers.contains(&Modifier::Shift);
            key.name = if shifted { key.name.to_uppercase() } else { key.name.to_lowercase() };
            key.text.clone_from(&key.name);
        }
        if modifiers.iter().any(|&modifier| modifier != Modifier::Shift) {
            key.text.clear();
        }
        Ok(Self { modifiers, key })
    }

    pub fn typing(character: char) -> Self {
        Self { modifiers: Vec::new(), key: Key::typing(character) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortcut_types_nothing() {
        let chord = Chord::parse("Control+A").unwrap();
        assert_eq!((chord.modifiers, &*chord.key.name, &*chord.key.text), (vec![Modifier::Control], "a", ""));
    }

    #[test]
    fn plus_is_a_key_too() {
        assert_eq!(Chord::parse("Control++").unwrap().key.code, "Equal");
    }

    #[test]
    fn unknown_names_are_bad_input() {
        for keys in ["", "Entr", "Hyper+a", "Control+", "F13"] {
            assert!(matches!(Chord::parse(keys), Err(BrowserError::BadInput(_))), "{keys}");
        }
    }
}
