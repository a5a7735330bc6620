//! Where a context's tabs may go.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use url::{Origin, Position, Url};

#[derive(Debug, Clone)]
pub struct Fence {
    origin: Origin,
    /// In lower case.
    avoided: Vec<String>,
    refusals: Arc<AtomicUsize>,
}

impl Fence {
    pub fn new<'t>(start: &Url, avoided: impl Iterator<Item = &'t str>) -> Self {
        Self { origin: start.origin(), avoided: avoided.map(str::to_lowercase).collect(), refusals: Arc::default() }
    }

    /// How many loads it and its copies have called off.
    pub fn refusals(&self) -> usize {
        self.refusals.load(Ordering::Relaxed)
    }

    pub fn avoids(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.avoided.iter().any(|own| text.contains(own))
    }

    pub fn admits(&self, address: &str) -> bool {
        let is_avoided = |url: &Url| {
            let path = percent_encoding::percent_decode_str(&url[Position::BeforePath..]).decode_utf8_lossy();
            let names_whole = |own: &String| own.contains("://") && url.as_str().to_lowercase().starts_with(own);
            self.avoids(&path) || self.avoided.iter().any(names_whole)
        };
        Url::parse(address).is_ok_and(|url| url.origin() == self.origin && !is_avoided(&url))
    }

    /// A frame may show another origin's page, as long as it sends it nothing.
    pub(crate) fn lets_load(&self, address: &str, method: &str, is_top: bool) -> bool {
        let is_foreign = Url::parse(address).is_ok_and(|url| url.origin() != self.origin);
        let lets_load = self.admits(address) || !is_top && is_foreign && method == "GET";
        self.refusals.fetch_add(usize::from(!lets_load), Ordering::Relaxed);
        lets_load
    }
}
