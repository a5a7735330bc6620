//! Puts pictures into the page, each once.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use minijinja::{Value, context};
use sayso_run::Picture;
use sha2::{Digest, Sha256};
use std::collections::HashMap;

/// A much larger page is slow to open and hard to send. Failures come first, and so keep theirs.
const MOST_BYTES: usize = 48 << 20;

#[derive(Default)]
pub struct Album {
    numbers: HashMap<[u8; 32], usize>,
    bytes: usize,
    pub left_out: usize,
}

impl Album {
    /// A picture that has been added before gets no `source`, only that one's number.
    pub fn add(&mut self, picture: Option<&Picture>) -> Value {
        let Some((picture, image)) = picture.and_then(|own| Some((own, std::fs::read(&own.file).ok()?))) else {
            return Value::UNDEFINED;
        };
        let (digest, next) = (Sha256::digest(&image).into(), self.numbers.len());
        let is_new = !self.numbers.contains_key(&digest);
        if is_new && self.bytes + image.len() > MOST_BYTES {
            self.left_out += 1;
            return Value::UNDEFINED;
        }
        self.bytes += if is_new { image.len() } else { 0 };
        let kind = if image.starts_with(b"RIFF") { "webp" } else { "png" };
        let source =
            is_new.then(|| Value::from_safe_string(format!("data:image/{kind};base64,{}", STANDARD.encode(&image))));
        let is_on_screen = |[left, top, width, height]: &[f64; 4]| {
            *left < 1.0 && *top < 1.0 && left + width > 0.0 && top + height > 0.0
        };
        let outline =
            picture.outline.filter(is_on_screen).map(|shares| shares.map(|share| format!("{:.2}%", 100.0 * share)));
        let is_off_screen = picture.outline.is_some() && outline.is_none();
        context! { number => *self.numbers.entry(digest).or_insert(next), source, outline, is_off_screen }
    }
}
