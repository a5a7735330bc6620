//! Where a context's tabs may go.

use url::{Origin, Position, Url};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fence {
    origin: Origin,
    /// In lower case.
    avoided: Vec<String>,
}

impl Fence {
    pub fn new<'t>(start: &Url, avoided: impl Iterator<Item = &'t str>) -> Self {
        Self { origin: start.origin(), avoided: avoided.map(str::to_lowercase).collect() }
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
        self.admits(address) || !is_top && is_foreign && method == "GET"
    }
}
