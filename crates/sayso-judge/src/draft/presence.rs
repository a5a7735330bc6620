//! That a text or a part of the page is there.

use super::bearings::{around, element_at, holder, inquiry_for, part, scopes_of, subject, within};
use super::{Draft, Drafts, is_native_field, seeking, states};
use crate::place::parts;
use crate::region::Region;
use sayso_page::{Bearing, Fact, Inquiry, Place, Role, Sought, Tone};
use sayso_view::text::{collapse, contains, same};
use sayso_view::{Markup, Node, Scene, View, markup_words, quantity};

const NOT_DRAWN: &str = "a row that has to be scrolled to";

pub(super) fn on_page(node: Node, text: &str) -> Draft {
    Draft::new(seeking(Sought::Place, node), Fact::Contains { text: text.into() })
}

/// The innermost element of the region that has all of the text, one that has nothing else first.
fn bearer(page: &View, region: &Region, text: &str) -> Option<Node> {
    let inside = || region.nodes.iter().cloned().flatten().filter(|own| page.visible(*own));
    let is_short = |own: &Node| page.text_of(*own).len() < 2000;
    let whole =
        inside().filter(is_short).find(|own| page[*own].role == Role::Text && is_text(page.text_of(*own), text));
    let part = || {
        inside()
            .filter(is_short)
            .filter(|own| contains(page.text_of(*own), text))
            .min_by_key(|own| page.subtree(*own).len())
    };
    whole.or_else(part).or(region.node)
}

fn is_text(shown: &str, text: &str) -> bool {
    same(shown, text) || quantity::equal(shown, text)
}

/// A message goes by the class that gives it its tone.
pub(super) fn message_box(page: &View, node: Node) -> Bearing<Node> {
    let has = |name: &&str, kinds: &[Markup]| {
        markup_words(name).iter().any(|word| Markup::of(word).iter().any(|own| kinds.contains(own)))
    };
    let classes = || page[node].class.split(' ').filter(|name| !name.contains(char::is_numeric));
    let class = classes().find(|name| has(name, &[Markup::Error, Markup::Success]));
    let plain = || {
        classes().find(|name| has(name, &[Markup::Message]) && !matches!(page[node].role, Role::Alert | Role::Status))
    };
    Bearing { class: class.or_else(plain).unwrap_or_default().into(), ..around(node) }
}

pub(super) fn text(scene: Scene, text: &str, place: &Place, whole: bool) -> Drafts {
    let page = scene.page;
    let mut all = parts(scene, place, true).unwrap_or_default();
    all.retain(|own| {
        contains(&own.text, text)
            || own.text.lines().any(|line| is_text(line, text))
            || whole && page_has(page, own, text)
    });
    let region = all.iter().min_by_key(|own| (own.gone, own.is_stale)).ok_or(NOT_DRAWN)?;
    let (before, is_error) =
        (&scene.history.before, |own| page.message_at(own).is_some_and(|own| own.tone == Tone::Error));
    let is_news = matches!(subject(place), Place::Message(_) | Place::Toast(_)) && !region.node.is_some_and(is_error);
    if is_news && before.could_submit && before.messages.iter().any(|(_, old)| contains(old, text)) {
        return Err("a message that has come again while the last one was on show");
    }
    let Some(node) = bearer(page, region, text).filter(|_| !region.gone) else { return Ok(vec![on_page(0, text)]) };
    let (scopes, element) = (scopes_of(place), element_at(page, node));
    let mut drafts = match subject(place) {
        Place::Message(_) | Place::Toast(_) if page[node].role.is_field() && page[node].validation == region.text => {
            return Ok(vec![states::refused_by_browser(page, node)]);
        }
        _ if is_native_field(page, node) => states::value(page, holder(page, place, node), text, whole, false)?,
        Place::Labelled { .. } | Place::Badge(_) | Place::Element(_) | Place::MainHeading => {
            let node = element_at(page, region.node.unwrap_or(node));
            vec![Draft::new(holder(page, place, node), reading(page, node, text, whole))]
        }
        _ if page[element].tag == "input" => vec![Draft::new(inquiry_for(page, element, &scopes), Fact::Visible)],
        own => {
            let container = match own {
                Place::Message(_) | Place::Toast(_) => page.message_at(node).map(|own| message_box(page, own.node)),
                Place::Rows if own == place => page
                    .item_of(node)
                    .and_then(|row| page.parent(row))
                    .map(|list| around(page.enclosing(list, Role::Table).unwrap_or(list))),
                Place::Heading | Place::ColumnHeader => {
                    region.node.filter(|own| !same(&page.content(*own), text)).map(around)
                }
                _ => None,
            };
            let place = container.into_iter().fold(part(page, node, &scopes), within);
            let in_place = Draft::new(place.clone(), Fact::Contains { text: text.into() });
            let titled = region.node.filter(|_| matches!(own, Place::Heading | Place::ColumnHeader)).unwrap_or(element);
            let shown = page.content(titled);
            // A value of a row or a variable must be in the address as the step spells it.
            if shown == text || whole && is_text(&shown, text) {
                let inquiry = Inquiry { sought: Sought::Text, elements: vec![titled], ..place };
                let otherwise =
                    Draft { otherwise: Some(Box::new(on_page(0, text))).filter(|_| scopes.is_empty()), ..in_place };
                vec![Draft { otherwise: Some(Box::new(otherwise)), ..Draft::new(inquiry, Fact::Visible) }]
            } else {
                vec![Draft { otherwise: Some(Box::new(on_page(0, text))).filter(|_| scopes.is_empty()), ..in_place }]
            }
        }
    };
    // A price that is struck out is no longer the price.
    if text.contains(['$', '£', '€', '¥']) && !page[node].struck && drafts.iter().all(|own| own.fact == Fact::Visible)
    {
        let property = "text-decoration-line";
        let unstruck = |own: &Draft| Draft {
            inquiry: Inquiry { style: Some(property), ..own.inquiry.clone() },
            fact: Fact::Style { property: property.into(), value: String::new() },
            ..own.clone()
        };
        drafts.extend(drafts.first().map(unstruck));
    }
    drafts.extend(states::traits(page, node, &scopes)?);
    Ok(drafts)
}

fn page_has(page: &View, region: &Region, text: &str) -> bool {
    region.nodes.iter().cloned().flatten().any(|own| page[own].role == Role::Text && is_text(page.text_of(own), text))
}

/// Where the element has its label too, or writes the value another way, its own text is asserted.
fn reading(page: &View, node: Node, text: &str, whole: bool) -> Fact {
    let shown = page.content(node);
    let is_one_line = !page.text_of(node).trim().contains('\n');
    match () {
        _ if whole && is_one_line && same(&shown, text) && shown.eq_ignore_ascii_case(text) => {
            Fact::Reads { text: text.into() }
        }
        _ if whole && is_one_line && (shown.ends_with(text) || !contains(&shown, text)) => Fact::Reads { text: shown },
        _ => Fact::Contains { text: text.into() },
    }
}

/// The longest stretch of a text that will be the same in another run: it has no number, and nothing that was typed.
pub(super) fn steady(scene: Scene, text: &str) -> Option<String> {
    let typed = scene.history.values.iter().filter(|own| own.trim().len() > 1);
    let text = typed.fold(collapse(text), |text, own| text.replace(own.as_str(), " 0 "));
    let words: Vec<&str> = text.split(' ').collect();
    let stretches = words.split(|word| word.contains(char::is_numeric)).map(|own| own.join(" "));
    let longest =
        stretches.map(|own| own.trim_matches(|c: char| !c.is_alphanumeric()).to_string()).max_by_key(String::len);
    longest.filter(|own| own.len() > 1)
}

pub(super) fn gist(scene: Scene, words: &str, place: &Place) -> Drafts {
    let (vocabulary, all) = (scene.page.vocabulary, parts(scene, place, true).unwrap_or_default());
    let gist = vocabulary.wording(words);
    let says_it = |line: &&str| gist.concepts().iter().all(|own| vocabulary.wording(line).has_form_of(own));
    let line = all.iter().flat_map(|own| own.text.lines()).flat_map(|own| own.split(". ")).find(says_it);
    let own =
        line.map(|line| steady(scene, line).filter(|own| says_it(&own.as_str())).unwrap_or_else(|| collapse(line)));
    text(scene, &own.ok_or(NOT_DRAWN)?, place, false)
}

pub(super) fn place(scene: Scene, place: &Place) -> Drafts {
    let (page, all) = (scene.page, parts(scene, place, false).unwrap_or_default());
    let shown = all.iter().filter(|own| !own.text.is_empty());
    let region = shown.min_by_key(|own| (own.gone, own.is_stale)).ok_or(NOT_DRAWN)?;
    let (scopes, node) = (scopes_of(place), region.nodes.first().map(|own| own.start).or(region.node));
    let said = || {
        steady(scene, region.text.lines().find(|own| own.len() > 2).unwrap_or_default())
            .ok_or("a text that is new in each run")
    };
    let Some(node) = node.filter(|_| !region.gone) else { return Ok(vec![on_page(0, &said()?)]) };
    let inquiry = match subject(place) {
        // Its words may be all that gives a message its tone, or tells it from an old one.
        Place::Message(_) | Place::Toast(_) => {
            return text(scene, &if page[node].role.is_field() { region.text.clone() } else { said()? }, place, false);
        }
        Place::Item(key) => return text(scene, key, &Place::Rows, true).or_else(|_| text(scene, key, place, true)),
        Place::Section(name) if page.heading_of(node).is_some() && contains(page.text_of(node), name) => {
            seeking(Sought::Text, node)
        }
        Place::Element(_) | Place::Page => inquiry_for(page, node, &scopes),
        _ => holder(page, place, node),
    };
    Ok([vec![Draft::new(inquiry, Fact::Visible)], states::traits(page, node, &scopes)?].concat())
}
