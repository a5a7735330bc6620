//! Turns a miss into a stop that helps. Each wording that it offers is tried on the page first.

use super::identity::distinguishing_texts;
use super::{Found, Miss, Query, Scene, Want};
use crate::Stop;
use crate::page::{Name, Node};
use crate::words::text::{fold, shorten};
use crate::words::{Class, languages, source_of, text_of, tokenize};
use sayso_page::Role;
use sayso_scenario::quoted;

const OFFERED: usize = 3;

/// The candidates most like `wanted`, best first.
pub fn nearest<T>(wanted: &str, candidates: impl Iterator<Item = (T, String)>) -> Vec<(T, String)> {
    let wanted = fold(wanted);
    let likeness = |text: &str| {
        let text = fold(text);
        strsim::sorensen_dice(&wanted, &text)
            + if text.contains(&wanted) || (text.len() > 2 && wanted.contains(&text)) { 0.3 } else { 0.0 }
    };
    let mut scored: Vec<(f64, T, String)> = candidates.map(|(item, text)| (likeness(&text), item, text)).collect();
    scored.sort_by(|left, right| right.0.total_cmp(&left.0));
    let mut kept: Vec<(T, String)> = Vec::new();
    for (_, item, text) in scored {
        if kept.len() < OFFERED && kept.iter().all(|(_, other)| *other != text) {
            kept.push((item, text));
        }
    }
    kept
}

impl Scene<'_> {
    /// `step` makes a whole step of a description: `"Save"` into `click "Save"`.
    pub fn stop(&self, query: Query, miss: Miss, step: &dyn Fn(&str) -> String) -> Stop {
        let page = self.page;
        let offer = |nodes: &mut dyn Iterator<Item = Node>| -> Vec<String> {
            nodes
                .filter_map(|node| self.wording_for(node, query.want))
                .take(OFFERED)
                .map(|words| step(&words))
                .collect()
        };
        let stop = match miss {
            Miss::Covered(found) => Stop::failed(format!("{} is covered by a dialog", name_of(*self, &found)))
                .help("answer or close the dialog in a step before this one"),
            Miss::Tie(rivals) => {
                let role = page[rivals[0].node].role;
                let noun = if rivals.iter().all(|found| page[found.node].role == role) {
                    role.noun()
                } else {
                    "element".into()
                };
                let suggestions = offer(&mut rivals.iter().map(|found| found.node));
                let help = if suggestions.is_empty() {
                    "say which, by its row, its section or a CSS selector"
                } else {
                    "say which"
                };
                Stop {
                    suggestions,
                    ..Stop::tie(format!("{} {noun}{} fit", rivals.len(), if noun.ends_with('x') { "es" } else { "s" }))
                        .help(help)
                }
            }
            Miss::Absent => {
                let is_quoted = query.words.iter().any(|token| token.quoted);
                let message = format!(
                    "no {} fits {}",
                    query.want.noun(),
                    [source_of(query.words), source_of(query.lead)].join(" ").trim()
                );
                let stop = Stop { failed: is_quoted, ..Stop::unclear(message) };
                let unscoped = query
                    .language
                    .find(query.words, &[Class::Near, Class::Of])
                    .map_or(query.words, |(at, _)| &query.words[..at.max(1)]);
                let wanted = query
                    .words
                    .iter()
                    .find(|token| token.quoted)
                    .map_or_else(|| text_of(unscoped), |token| token.text.clone());
                let usable = page.nodes().filter(|node| {
                    page.reachable(*node)
                        && !page[*node].covered
                        && query.want.cost(page, *node).is_some_and(|cost| cost < 20)
                });
                let near = nearest(
                    &wanted,
                    usable.filter_map(|node| {
                        Some((node, page.main_name(node).filter(|name| name.is_shown())?.text.clone()))
                    }),
                );
                let hidden = self.find(query.among_hidden()).ok().filter(Found::is_whole);
                let suggestions = offer(&mut near.iter().map(|(node, _)| *node).filter(|_| hidden.is_none()));
                let help = match hidden {
                    Some(found) => format!(
                        "{} is there but not on show; open the menu or section that holds it first",
                        name_of(*self, &found)
                    ),
                    None if suggestions.is_empty() => {
                        format!("the page ({}) shows no {}", page.snapshot.url, query.want.noun())
                    }
                    None => "the nearest on this page".into(),
                };
                Stop { suggestions, ..stop.help(help) }
            }
        };
        stop.about(query.words)
    }

    /// Words that mean this element and no other.
    pub fn wording_for(&self, node: Node, want: Want) -> Option<String> {
        let page = self.page;
        let name = page
            .main_name(node)
            .filter(|name| name.source <= sayso_page::NameSource::Icon)
            .map(|name: &Name| quoted(&name.text))
            .or_else(|| page.text_of(node).lines().next().filter(|_| !page.is_control(node)).map(quoted));
        let noun = if page[node].role == Role::Generic { String::new() } else { page[node].role.noun() };
        let head = name.clone().unwrap_or_else(|| format!("the {noun}"));
        let plain = [head.clone(), format!("the {} {noun}", name.clone().unwrap_or_default())];
        let scoped = distinguishing_texts(page, node).into_iter().map(|text| format!("{head} for {}", quoted(&text)));
        let placed = ["dialog", "header", "footer", "sidebar", "form"].map(|area| format!("{head} in the {area}"));
        let counted = ["1st", "2nd", "3rd", "4th", "5th", "last"]
            .map(|nth| format!("the {nth} {}", name.as_ref().unwrap_or(&noun)));
        let means_it = |words: &String| {
            self.find(Query::new(&languages()[0], &tokenize(words), want)).is_ok_and(|found| {
                found.node == node || page[found.node].role == Role::Text && page.holds(node, found.node)
            })
        };
        plain.into_iter().chain(scoped).chain(placed).chain(counted).find(means_it)
    }
}

fn name_of(scene: Scene, found: &Found) -> String {
    let name = scene.page.main_name(found.node).map(|name| shorten(&name.text, 60)).unwrap_or_default();
    format!("the \"{name}\" {}", scene.page[found.node].role.noun())
}
