//! Exchanges as JSON lines: a header with the format, then one line for each question.

use crate::{ModelError, Prompt, schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Exchange {
    role: String,
    /// Given with the role's first question only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    instructions: Option<String>,
    question: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reply: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

fn fault(path: &Path, cause: impl ToString) -> ModelError {
    ModelError::Transcript { path: path.into(), cause: cause.to_string() }
}

/// Replies by role and question. `None` is a question that got no answer.
pub struct Replay(HashMap<(String, String), Option<Value>>);

impl Replay {
    pub fn read(path: &Path) -> Result<Self, ModelError> {
        Self::parse(&std::fs::read(path).map_err(|error| fault(path, error))?).map_err(|cause| fault(path, cause))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8")?.trim_start_matches('\u{feff}');
        let mut lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        let header: Value = lines.next().and_then(|(_, line)| serde_json::from_str(line).ok()).unwrap_or_default();
        match header["format"].as_u64().filter(|_| header["model"].is_string()) {
            Some(..=FORMAT) => {}
            Some(newer) => return Err(format!("it has format {newer}, and this sayso reads up to {FORMAT}")),
            None => return Err("its first line is not that of a transcript".into()),
        }
        let mut replies = HashMap::new();
        for (index, line) in lines {
            let exchange: Exchange =
                serde_json::from_str(line).map_err(|error| format!("line {} is corrupt: {error}", index + 1))?;
            let known: &mut Option<Value> = replies.entry((exchange.role, exchange.question)).or_default();
            *known = exchange.reply.or(known.take());
        }
        Ok(Self(replies))
    }

    pub fn reply(&self, prompt: &Prompt) -> Result<Value, ModelError> {
        let known = self.0.get(&(prompt.role.into(), prompt.question.clone()));
        let reply = known.ok_or(ModelError::NotInTranscript(prompt.role))?;
        reply.clone().filter(|reply| schema::fits(&prompt.schema, reply)).ok_or(ModelError::Malformed)
    }
}

pub struct Recorder {
    path: PathBuf,
    file: std::fs::File,
    introduced: HashSet<&'static str>,
}

impl Recorder {
    /// It adds to a transcript that is there, and leaves any other file alone.
    pub fn open(path: &Path, model: &str) -> Result<Self, ModelError> {
        let old = std::fs::read(path).unwrap_or_default();
        if !old.is_empty() {
            Replay::parse(&old).map_err(|cause| fault(path, cause))?;
        }
        let file = std::fs::File::options().create(true).append(true).open(path).map_err(|error| fault(path, error))?;
        let mut recorder = Self { path: path.into(), file, introduced: HashSet::new() };
        match old.last() {
            None => recorder.write(&json!({ "format": FORMAT, "model": model }).to_string())?,
            Some(b'\n') => {}
            Some(_) => recorder.write("")?,
        }
        Ok(recorder)
    }

    pub fn record(&mut self, prompt: &Prompt, reply: &Result<Value, ModelError>) -> Result<(), ModelError> {
        let exchange = Exchange {
            role: prompt.role.into(),
            instructions: self.introduced.insert(prompt.role).then(|| prompt.instructions.into()),
            question: prompt.question.clone(),
            reply: reply.clone().ok(),
            error: reply.as_ref().err().map(ToString::to_string),
        };
        self.write(&json!(exchange).to_string())
    }

    fn write(&mut self, line: &str) -> Result<(), ModelError> {
        self.file.write_all(format!("{line}\n").as_bytes()).map_err(|error| fault(&self.path, error))
    }
}
