//! The way out to the terminal. Colour is dropped where it is not wanted, and a closed pipe is no error.

use anstyle::{AnsiColor, Style};
use sayso_run::Mask;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const CYAN: Style = AnsiColor::Cyan.on_default();
pub const DIM: Style = Style::new().dimmed();
pub const PLAIN: Style = Style::new();

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `1 step`, `2 steps`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

static LOST_OUTPUT: OnceLock<std::io::Error> = OnceLock::new();

static IS_STDOUT_RESERVED: AtomicBool = AtomicBool::new(false);

/// From now on a protocol has the standard output, and all that is printed goes to the standard error.
pub fn reserve_stdout() {
    IS_STDOUT_RESERVED.store(true, Ordering::Relaxed);
}

/// Why some output could not be written.
pub fn lost_output() -> Option<&'static std::io::Error> {
    LOST_OUTPUT.get()
}

pub struct Console {
    mask: Mask,
}

/// Before the settings are read, it knows the secrets in the arguments and the environment.
impl Default for Console {
    fn default() -> Self {
        Self::new(&BTreeMap::new())
    }
}

impl Console {
    pub fn new(secrets: &BTreeMap<String, String>) -> Self {
        let mut secrets = secrets.clone();
        secrets.retain(|_, value| !value.is_empty());
        let from_arguments =
            crate::process::secrets_in_arguments().into_iter().map(|value| ("secret".to_owned(), value));
        for (name, value) in crate::process::prefixed("SAYSO_SECRET_").into_iter().chain(from_arguments) {
            if !value.is_empty() && !secrets.values().any(|known| *known == value) {
                let name = if secrets.contains_key(&name) { format!("{name}{}", secrets.len()) } else { name };
                secrets.insert(name, value);
            }
        }
        Self { mask: Mask::new(&secrets) }
    }

    pub fn masked(&self, text: &str) -> String {
        self.mask.apply(text)
    }

    /// Masked, on one line, and with nothing in it by which a page could steer the terminal.
    pub fn safe(&self, text: &str) -> String {
        let masked = self.masked(text).replace('\t', "    ");
        masked.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
    }

    pub fn safe_lines(&self, text: &str) -> String {
        self.masked(text).lines().map(|line| self.safe(line) + "\n").collect()
    }

    /// For text that is safe already.
    pub fn print(&self, text: &str) {
        if IS_STDOUT_RESERVED.load(Ordering::Relaxed) {
            return self.error_text(text);
        }
        let mut output = anstream::stdout().lock();
        let written = output.write_all(text.as_bytes()).and_then(|()| output.flush());
        if let Some(error) = written.err().filter(|error| error.kind() != std::io::ErrorKind::BrokenPipe) {
            let _ = LOST_OUTPUT.set(error);
        }
    }

    pub fn error_text(&self, text: &str) {
        let _ = anstream::stderr().lock().write_all(self.masked(text).as_bytes());
    }

    /// The line that tells of a file that was written.
    pub fn wrote(&self, path: &Path) -> String {
        format!("{}    {}\n", paint(CYAN, "wrote"), self.safe(&path.to_string_lossy()))
    }

    /// A note about the machine, which is no part of a command's output.
    pub fn aside(&self, message: &str) {
        self.error_text(&format!("{}     {}\n", paint(CYAN, "note"), self.safe(message)));
    }

    pub fn note(&self, message: &str) {
        self.print(&format!("{}     {}\n", paint(CYAN, "note"), self.safe(message)));
    }
}
