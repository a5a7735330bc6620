//! Addresses without their ids, so that one list's items are one route.

use crate::{Key, key};
use std::collections::HashSet;
use url::Url;

const ANY: &str = "*";
/// Their values say which item, or in what order, and not which kind of page.
const FREE_PARAMETERS: [&str; 10] = ["id", "q", "query", "search", "term", "next", "redirect", "name", "user", "ns"];
const LEAST_ITEMS: usize = 3;

#[derive(Default)]
pub struct Routes {
    /// The starts of routes whose next part has been seen to name an item of a list.
    lists: HashSet<String>,
    /// What exploring has typed, in lower case. The app may make names and addresses of it.
    typed: Vec<String>,
}

/// Each run of digits becomes `*`.
pub fn without_numbers(text: &str) -> String {
    let mut plain = String::new();
    for c in text.chars() {
        match c.is_numeric() {
            true if plain.ends_with(ANY) => {}
            true => plain.push_str(ANY),
            false => plain.push(c),
        }
    }
    plain
}

/// A route without its fragment.
pub fn site_of(route: &str) -> Key {
    key(route.split("/#").next())
}

/// The path's parts, then those of a fragment that is a path itself.
fn parts(url: &Url) -> Vec<&str> {
    let inner = url.fragment().filter(|own| own.contains('/')).and_then(|own| own.split('?').next());
    let inner = inner.into_iter().flat_map(|path| ["#"].into_iter().chain(path.split('/')));
    url.path().split('/').chain(inner).filter(|part| !part.is_empty()).collect()
}

impl Routes {
    pub fn note_typed(&mut self, value: &str) {
        let value: String = value.trim().to_lowercase().chars().take(20).collect();
        if value.len() > 4 && !self.typed.contains(&value) {
            self.typed.push(value);
        }
    }

    pub fn is_typed(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.typed.iter().any(|value| text.contains(value))
    }

    /// Links that look alike and differ in one part of their paths are items. A first part is too often a section.
    pub fn note_list(&mut self, links: &[&Url]) {
        let all: Vec<Vec<&str>> = links.iter().map(|url| parts(url)).collect();
        let Some(first) = all.first().filter(|first| all.iter().all(|own| own.len() == first.len())) else { return };
        let variety = |at: usize| all.iter().map(|own| own[at]).collect::<HashSet<_>>().len();
        if let [at] = (0..first.len()).filter(|at| variety(*at) > 1).collect::<Vec<_>>()[..]
            && at > 0
            && variety(at) >= LEAST_ITEMS
        {
            self.lists.insert(self.join(&first[..at]));
        }
    }

    pub fn of(&self, url: &Url) -> String {
        Some(self.join(&parts(url))).filter(|route| !route.is_empty()).unwrap_or("/".into())
    }

    fn join(&self, parts: &[&str]) -> String {
        parts.iter().fold(String::new(), |route, part| {
            let is_id = part.len() > 7 && part.contains(char::is_numeric) || self.is_typed(part);
            let part = if is_id || self.lists.contains(&route) { ANY.into() } else { without_numbers(part) };
            format!("{route}/{part}")
        })
    }

    /// The query's pairs, with the value only where it is a word that may choose a kind of page.
    pub fn query(&self, url: &Url) -> Vec<String> {
        let pair = |(name, value): (std::borrow::Cow<str>, std::borrow::Cow<str>)| {
            let is_word = value.len() < 24 && value.chars().all(|c| c.is_ascii_alphabetic() || "_-".contains(c));
            let chooses = is_word && !FREE_PARAMETERS.contains(&name.as_ref()) && !self.is_typed(&value);
            format!("{}={}", without_numbers(&name), if chooses { &value } else { ANY })
        };
        let mut pairs: Vec<String> = url.query_pairs().filter(|(_, value)| !value.is_empty()).map(pair).collect();
        pairs.sort();
        pairs.dedup();
        pairs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(path: &str) -> Url {
        Url::parse(&format!("http://app.test{path}")).unwrap()
    }

    #[test]
    fn ids_items_and_typed_words_are_left_out() {
        let mut routes = Routes::default();
        routes.note_typed("qwerty");
        routes.note_list(&[&url("/tea/green"), &url("/tea/black"), &url("/tea/white")]);
        routes.note_list(&[&url("/help"), &url("/shop"), &url("/blog")]);
        for (path, route) in [
            ("/orders/17/edit?x=1", "/orders/*/edit"),
            ("/files/3f2a9c1e-77", "/files/*"),
            ("/tea/oolong/reviews", "/tea/*/reviews"),
            ("/users/ann-qwerty", "/users/*"),
            ("/#/notes/4?open", "/#/notes/*"),
            ("/help#prices", "/help"),
            ("/", "/"),
        ] {
            assert_eq!(routes.of(&url(path)), route);
        }
        assert_eq!(routes.query(&url("/?view=edit&id=tea&page=3&sort=")), ["id=*", "page=*", "view=edit"]);
    }
}
