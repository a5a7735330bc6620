use crate::class::Class;
use crate::language::Language;
use crate::token::Token;

const NAMES: [(&str, &str); 19] = [
    ("Enter", "enter return eingabetaste entertaste"),
    ("Escape", "escape esc"),
    ("Tab", "tab tabulator"),
    ("Space", "space spacebar leertaste espaço"),
    ("Backspace", "backspace"),
    ("Delete", "delete del entf"),
    ("Insert", "insert"),
    ("Home", "home"),
    ("End", "end"),
    ("PageUp", "pageup"),
    ("PageDown", "pagedown"),
    ("ArrowUp", "up arrowup uparrow"),
    ("ArrowDown", "down arrowdown downarrow"),
    ("ArrowLeft", "left arrowleft leftarrow"),
    ("ArrowRight", "right arrowright rightarrow"),
    ("Control", "control ctrl strg"),
    ("Shift", "shift umschalt"),
    ("Alt", "alt option"),
    ("Meta", "meta cmd command"),
];

/// A key or chord that some words name.
#[derive(Debug, PartialEq, Eq)]
pub struct Keys {
    /// As the browser takes them: `Control+a`.
    pub chord: String,
    /// The words might as well name a button: "Delete", "Home", "5".
    pub doubtful: bool,
}

pub fn keys(tokens: &[Token], language: &Language) -> Option<Keys> {
    let said_key = tokens.iter().any(|token| language.has(token, Class::Key));
    let words =
        language.skip_end(language.skip(tokens, &[Class::Determiner, Class::Key]), &[Class::Key, Class::Filler]);
    let words = if words.is_empty() { tokens } else { words };
    let text: String = words
        .iter()
        .filter(|token| !language.has(token, Class::Key))
        .map(|token| token.text.to_lowercase().replace(' ', ""))
        .collect();
    let name = |part: &str| {
        let known = NAMES.iter().find(|(_, spellings)| spellings.split(' ').any(|spelling| spelling == part));
        let function = part
            .strip_prefix('f')
            .is_some_and(|number| number.parse::<u8>().is_ok_and(|number| (1..=12).contains(&number)));
        let plain = (part.chars().count() == 1).then(|| part.to_string());
        known.map(|(name, _)| name.to_string()).or(function.then(|| part.to_uppercase())).or(plain)
    };
    let parts: Vec<String> =
        if text.len() == 1 { vec![text] } else { text.split(['+', '-']).map(name).collect::<Option<_>>()? };
    let (key, modifiers) = parts.split_last()?;
    if !modifiers.iter().all(|modifier| ["Control", "Shift", "Alt", "Meta"].contains(&modifier.as_str())) {
        return None;
    }
    let sure =
        said_key || !modifiers.is_empty() || ["Enter", "Escape", "Tab", "Space", "Backspace"].contains(&key.as_str());
    Some(Keys { chord: parts.join("+"), doubtful: !sure })
}
