//! Turns a miss into a stop that helps. Each wording that it offers is tried on the page first.

use super::costs::UNUSUAL;
use super::found::{Found, Miss, Query};
use super::scopes::scopes_of;
use super::want::Want;
use crate::task::Context;
use sayso_page::{Area, NameSource, Role, Stop, lower, ordinal};
use sayso_scenario::quoted;
use sayso_step::{Description, Form, Kind, Phrase, Ref, Relation};
use sayso_view::Node;
use sayso_view::text::nearest;

const OFFERED: usize = 3;
const MOST_CANDIDATES: usize = 9;

fn kind_of(role: Role) -> Option<Kind> {
    Some(match role {
        Role::Button => Kind::Button,
        Role::Link => Kind::Link,
        Role::Textbox | Role::File => Kind::Field,
        Role::Combobox | Role::Listbox => Kind::Dropdown,
        Role::Checkbox | Role::Switch => Kind::Checkbox,
        Role::Radio => Kind::Radio,
        Role::Slider => Kind::Slider,
        Role::Tab => Kind::Tab,
        Role::Menuitem | Role::Option => Kind::Option,
        Role::Img => Kind::Image,
        _ => return None,
    })
}

impl Context<'_> {
    /// The one element that is meant. `verb` is how a step that would work begins.
    pub fn require(self, thing: &Ref, want: Want, verb: &str) -> Result<Found, Stop> {
        let query = Query::new(thing, want);
        self.find(query).map_err(|miss| self.stop(query, miss, &|words| format!("{verb} {words}")))
    }

    /// `step` makes a whole step of a description: `"Save"` into `click "Save"`.
    pub fn stop(self, query: Query, miss: Miss, step: &dyn Fn(&str) -> String) -> Stop {
        let (page, own) = (self.page, query.thing.0.first().cloned().unwrap_or_default());
        let offer = |nodes: Vec<Node>| -> Vec<String> {
            nodes
                .into_iter()
                .take(2 * OFFERED)
                .filter_map(|node| self.wording_for(node, query.want))
                .take(OFFERED)
                .map(|words| step(&words))
                .collect()
        };
        let name_of = |found: &Found| {
            let name = page.main_name(found.node).map(|name| name.text.clone()).unwrap_or_default();
            format!("the \"{name}\" {}", page[found.node].role.noun())
        };
        let handles =
            |nodes: &mut dyn Iterator<Item = Node>| nodes.take(MOST_CANDIDATES).map(|node| page[node].handle).collect();
        let wanted = own.name.as_ref().map_or("", |name| &name.text);
        let stop = match miss {
            Miss::Covered(found) => Stop::failed(format!("{} is covered by a dialog", name_of(&found)))
                .help("answer or close the dialog in a step before this one"),
            Miss::Tie(rivals) => {
                let role = rivals
                    .first()
                    .map(|found| page[found.node].role)
                    .filter(|role| rivals.iter().all(|found| page[found.node].role == *role));
                let (noun, suggestions) =
                    (role.unwrap_or_default().noun(), offer(rivals.iter().map(|found| found.node).collect()));
                let help = if suggestions.is_empty() {
                    "say which, by its row, its section or a CSS selector"
                } else {
                    "say which"
                };
                let stop = Stop::tie(format!(
                    "{} {noun}{} fit",
                    rivals.len(),
                    if noun.ends_with(['x', 'h']) { "es" } else { "s" }
                ));
                Stop { suggestions, candidates: handles(&mut rivals.iter().map(|found| found.node)), ..stop.help(help) }
            }
            Miss::Absent => {
                // Only what the step quotes is sure to be the page's own word.
                let is_sure = own.noun.is_none()
                    && own.name.iter().chain(own.within.iter().flat_map(|own| &own.place.name)).all(Phrase::is_quoted)
                    && own.is_quoted();
                let stop = Stop::absent(format!("no {} fits {}", query.want.noun(), query.thing)).failed_if(is_sure);
                // The same control in another row is no advice.
                if let Err(missing) = scopes_of(self, &own) {
                    return stop.help(missing.message).about(missing.words.as_deref().unwrap_or(wanted));
                }
                let usable = page.nodes().filter(|node| {
                    page.is_open_to_use(*node) && query.want.cost(page, *node).is_some_and(|cost| cost <= UNUSUAL)
                });
                let ways = scopes_of(self, &own).unwrap_or_default();
                let is_wordless = |node: &Node| {
                    page.main_name(*node).is_none_or(|name| !name.is_shown())
                        && ways.iter().any(|way| page.is_within(*node, way))
                };
                let wordless: Vec<Node> = usable.clone().filter(is_wordless).collect();
                let named = usable.filter(|node| {
                    let is_key = |row: Node| page.key_of(row).is_some_and(|key| page.holds(*node, key.node));
                    page.data_row_of(*node).is_none_or(|row| own.within.is_empty() && !is_key(row))
                });
                let near = nearest(
                    wanted,
                    named.filter_map(|node| {
                        Some((node, page.main_name(node).filter(|name| name.is_shown())?.text.clone()))
                    }),
                );
                match self.find(query.among_hidden()).ok().filter(Found::is_whole) {
                    Some(found) => stop.help(format!(
                        "{} is there but not on show; open the menu or section that holds it first",
                        name_of(&found)
                    )),
                    None => {
                        let candidates = handles(&mut near.iter().map(|(node, _)| *node).chain(wordless));
                        let suggestions = offer(near.into_iter().map(|(node, _)| node).collect());
                        let none = || format!("the page ({}) shows no such {}", page.snapshot.url, query.want.noun());
                        Stop {
                            help: Some(if suggestions.is_empty() { none() } else { "the nearest on this page".into() }),
                            suggestions,
                            candidates,
                            ..stop
                        }
                    }
                }
            }
        };
        stop.about(wanted)
    }

    /// Words that mean this element and no other.
    pub fn wording_for(self, node: Node, want: Want) -> Option<String> {
        let page = self.page;
        let own_text = || page.text_of(node).lines().next().filter(|_| !page.is_control(node));
        let name = page
            .main_name(node)
            .filter(|name| name.source <= NameSource::Icon)
            .map(|name| name.text.as_str())
            .or_else(own_text);
        let (kind, as_quoted) =
            (kind_of(page[node].role), |text: &str| Description::named(Phrase::new(text, Form::Quoted)));
        let (bare, noun) =
            (name.map(as_quoted).unwrap_or_default(), kind.map(|kind| kind.to_string()).unwrap_or_default());
        let with_kind = (
            Description { kind, ..bare.clone() },
            name.map_or(format!("the {noun}"), |name| format!("the {} {noun}", quoted(name))),
        );
        let (head, words) = name.map_or(with_kind.clone(), |name| (bare, quoted(name)));
        let key = page
            .row_of(node)
            .and_then(|row| page.key_of(row))
            .filter(|key| key.node != node || !page[node].role.is_field())
            .map(|key| key.text.clone());
        let texts = key.into_iter().chain(page.distinguishing_texts(node));
        let scoped = texts.map(|text| {
            (head.clone().related(Relation::In, as_quoted(&text)), format!("{words} for {}", quoted(&text)))
        });
        let placed = [Area::Dialog, Area::Header, Area::Footer, Area::Sidebar, Area::Form].map(|area| {
            (
                head.clone().related(Relation::In, Description::of_kind(Kind::Area(area))),
                format!("{words} in the {}", lower(area)),
            )
        });
        let counted = [1, 2, 3, 4, 5, -1].map(|nth| {
            (
                Description { nth: Some(nth), ..head.clone() },
                format!("the {} {}", ordinal(nth), words.trim_start_matches("the ")),
            )
        });
        let means_it = |(own, _): &(Description, String)| {
            let found = self.find(Query::new(&own.clone().into(), want));
            found.is_ok_and(|found| {
                found.node == node || page[found.node].role == Role::Text && page.holds(node, found.node)
            })
        };
        [(head.clone(), words.clone()), with_kind]
            .into_iter()
            .chain(scoped)
            .chain(placed)
            .chain(counted)
            .find(means_it)
            .map(|(_, words)| words.trim().into())
    }
}
