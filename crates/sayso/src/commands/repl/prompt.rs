//! Lines from the terminal, with editing and history.

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

pub struct Prompt(Option<DefaultEditor>);

impl Prompt {
    pub fn start() -> Self {
        Self(DefaultEditor::new().ok())
    }

    /// `None` at the end of the input. Ctrl-C only drops the line.
    pub async fn line(&mut self) -> Option<String> {
        let mut editor = self.0.take()?;
        // Meanwhile the browser's events and signals have to be heard.
        let (line, mut editor) =
            tokio::task::spawn_blocking(move || (editor.readline("sayso> "), editor)).await.ok()?;
        let line = if matches!(line, Err(ReadlineError::Interrupted)) { String::new() } else { line.ok()? };
        let _ = editor.add_history_entry(&line);
        self.0 = Some(editor);
        Some(line)
    }
}
