//! Replies on disk, one file each. It only saves cost, so a fault in it is a miss and no error.

use crate::{Prompt, schema};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::path::PathBuf;

pub struct Cache {
    pub folder: PathBuf,
    pub model: String,
}

impl Cache {
    fn path(&self, prompt: &Prompt) -> PathBuf {
        let key = serde_json::json!([self.model, prompt.instructions, prompt.question, prompt.schema, prompt.picture]);
        self.folder.join(format!("{:x}.json", Sha256::digest(key.to_string())))
    }

    pub fn get(&self, prompt: &Prompt) -> Option<Value> {
        schema::parse(&prompt.schema, &std::fs::read_to_string(self.path(prompt)).ok()?)
    }

    pub fn put(&self, prompt: &Prompt, reply: &Value) {
        drop(sayso_disk::replace(&self.path(prompt), reply.to_string()));
    }
}
