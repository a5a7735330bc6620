//! That a text or a part of the page is not there. It has no address, so its surroundings get one.

use super::bearings::{around, element_at, holder, inquiry_for, part, scopes_of, subject, within};
use super::{Draft, Drafts, Narrowing, is_native_field, seeking, states, xpath_literal};
use crate::place::parts;
use sayso_page::{Area, By, Fact, Inquiry, Locator, Place, Role, Scope, Sought, Tone};
use sayso_view::text::{contains, same};
use sayso_view::{Node, Scene, View};

const MOST_PARTS: usize = 4;
const ELSEWHERE: &str = "the absence of a text from just that part of the page";
const ERROR_WORDS: [&str; 9] =
    ["error", "invalid", "failed", "required", "could not", "cannot", "must", "wrong", "incorrect"];

/// A sign in the markup, which is a role or else part of a class.
#[derive(Clone, Copy)]
enum Sign {
    Role(&'static str, Role),
    Class(&'static str),
    Tag(&'static str),
}

const ALERT: Sign = Sign::Role("alert", Role::Alert);
const ERRORS: [Sign; 4] = [ALERT, Sign::Class("error"), Sign::Class("danger"), Sign::Class("invalid")];
const MESSAGES: [Sign; 6] = [
    ALERT,
    Sign::Role("status", Role::Status),
    Sign::Class("toast"),
    Sign::Class("alert"),
    Sign::Class("flash"),
    Sign::Class("message"),
];

/// The page, and each frame on show.
fn documents(page: &View) -> impl Iterator<Item = Inquiry<Node>> {
    let frames = page.nodes().filter(|own| page[*own].role == Role::Frame && page.visible(*own));
    let roots = frames.filter_map(|own| page.children(own).next()).take(MOST_PARTS);
    [0].into_iter().chain(roots).map(|own| seeking(Sought::Place, own))
}

fn lacks(inquiry: Inquiry<Node>, text: &str) -> Draft {
    Draft::new(inquiry, Fact::Contains { text: text.into() }).denied(true)
}

/// Nothing has just this text.
pub(super) fn no_text(inquiry: Inquiry<Node>, text: &str) -> Draft {
    let locator = Locator { by: By::Text, text: text.into(), visible: true, ..Locator::default() };
    Draft::none(inquiry, Narrowing { locator, xpath: format!("//*[normalize-space()={}]", xpath_literal(text)) })
}

/// `None` if those nodes have the text after all.
fn in_nodes(page: &View, inquiry: Inquiry<Node>, shown: &str, node: Node, text: &str, whole: bool) -> Option<Draft> {
    let has_it_whole = || {
        page.subtree(node)
            .any(|own| page.visible(own) && page.text_of(own).len() < 400 && same(page.text_of(own), text))
    };
    match contains(shown, text) {
        false => Some(lacks(inquiry, text)),
        true => (whole && !has_it_whole()).then(|| no_text(inquiry, text)),
    }
}

fn in_part(page: &View, inquiry: Inquiry<Node>, text: &str, whole: bool) -> Option<Draft> {
    let last = inquiry.bearings.last();
    let node = last.map_or(0, |own| own.container);
    let shown = last.and_then(|own| own.heading).map_or(page.text_of(node), |own| page.text_in(&page.section_of(own)));
    in_nodes(page, inquiry, shown, node, text, whole)
}

fn anywhere(page: &View, text: &str, whole: bool) -> Option<Vec<Draft>> {
    documents(page).map(|own| in_nodes(page, own, page.text(), 0, text, whole)).collect()
}

/// Each list on the page.
fn in_lists(page: &View, text: &str, whole: bool) -> Option<Vec<Draft>> {
    let rows = page.lists().iter().filter_map(|list| list.first()).filter(|row| page.data_row_of(**row).is_some());
    let lists: Vec<Node> =
        rows.filter_map(|row| page.enclosing(*row, Role::Table).or(page.parent(*row))).take(MOST_PARTS).collect();
    let one = |list: &Node| in_part(page, within(seeking(Sought::Place, *list), around(*list)), text, whole);
    lists.iter().map(one).collect::<Option<Vec<_>>>().filter(|own| !own.is_empty())
}

/// A node of the part of the page that the scopes name, whatever else they say.
fn node_in(page: &View, scopes: &[Scope]) -> Option<Inquiry<Node>> {
    let places: Vec<Scope> = scopes
        .iter()
        .filter(|own| own.anchor().is_some() || matches!(own, Scope::In(_) | Scope::Row(_)))
        .cloned()
        .collect();
    let field = scopes.iter().find_map(|own| {
        if let Scope::Of(of) | Scope::Beside { of, .. } = own { page.landmarks(of).first().copied() } else { None }
    });
    if let Some(field) = field.filter(|own| page[*own].role.is_input()) {
        let is_own = |outer: &Node| {
            *outer > 0
                && page[*outer].role != Role::Form
                && page.fields_in(*outer).nth(1).is_none()
                && page[*outer].tag != "label"
        };
        let own_box = page.upward(field).skip(1).take(4).filter(is_own).last()?;
        let anchors = Vec::from_iter(page.runs_in(own_box).next().map(|run| run.text.clone()));
        return Some(within(part(page, field, &places), sayso_page::Bearing { anchors, ..around(own_box) }));
    }
    let texts = page.nodes().filter(|own| page[*own].role == Role::Text && page.visible(*own) && !places.is_empty());
    let inside: Vec<Node> = texts.filter(|own| page.is_within(*own, &places)).take(2).collect();
    inside.last().map(|node| part(page, *node, &places))
}

pub(super) fn text(scene: Scene, text: &str, place: &Place, whole: bool) -> Drafts {
    let (page, scopes) = (scene.page, scopes_of(place));
    let mut all = parts(scene, place, true).unwrap_or_default();
    all.retain(|own| !own.gone);
    let of_value = |node: Node| match holder(page, place, element_at(page, node)) {
        own if is_native_field(page, node) => states::value(page, own, text, whole, true).ok()?.pop(),
        own if contains(page.text_of(node), text) => Some(Draft::new(own, Fact::Texts { texts: Vec::new() })),
        own => Some(lacks(own, text)),
    };
    let each = || {
        all.iter()
            .take(MOST_PARTS + 1)
            .map(|own| of_value(own.node?))
            .collect::<Option<Vec<_>>>()
            .filter(|own| (1..=MOST_PARTS).contains(&own.len()))
    };
    let in_scopes = || Some(vec![in_part(page, node_in(page, &scopes)?, text, whole)?]);
    // The text is there, but not as the step says. So it is to stay as it is.
    let as_it_is = || {
        let node = page.runs().iter().find(|run| contains(&run.text, text))?.node;
        states::traits(page, node, &scopes)
            .ok()
            .filter(|own| !own.is_empty() && scopes.iter().all(|own| matches!(own, Scope::Looks(_))))
    };
    let drafts = match subject(place) {
        Place::Labelled { .. } | Place::Element(_) | Place::MainHeading | Place::Badge(_) => {
            each().or_else(|| anywhere(page, text, whole))
        }
        Place::Message(tone) | Place::Toast(tone) => anywhere(page, text, whole).or_else(|| {
            in_scopes().or_else(|| {
                self::place(scene, &Place::Message(*tone))
                    .ok()
                    .filter(|_| all.iter().all(|own| own.node.is_none_or(|node| page.message_at(node).is_none())))
            })
        }),
        _ => in_scopes()
            .or_else(|| anywhere(page, text, whole))
            .or_else(|| in_lists(page, text, whole).filter(|_| matches!(place, Place::Rows | Place::Content)))
            .or_else(|| each().filter(|_| matches!(place, Place::Heading | Place::ColumnHeader)))
            .or_else(as_it_is),
    };
    drafts.ok_or(ELSEWHERE)
}

/// Nothing in the place has one of those signs that nothing there has now.
fn no_signs(page: &View, inquiry: Inquiry<Node>, signs: &[Sign]) -> Option<Draft> {
    let container = inquiry.bearings.last().map_or(0, |own| own.container);
    let has = |sign: &Sign, node: Node| match sign {
        Sign::Role(_, role) => page[node].role == *role,
        Sign::Class(part) => page[node].class.contains(part),
        Sign::Tag(tag) => page[node].tag == *tag,
    };
    let is_drawn = |node: &Node| {
        page[*node].visibility != sayso_page::Visibility::Hidden
            && page[*node].rect.3 > 0
            && page.subtree(*node).any(|own| !page[own].text.trim().is_empty())
    };
    let is_unused =
        |sign: &&Sign| !page.subtree(container).skip(1).filter(|node| has(sign, *node)).any(|node| is_drawn(&node));
    let written = |sign: &Sign| match sign {
        Sign::Role(role, _) => (format!("[role={role}]"), format!("@role='{role}'")),
        Sign::Class(part) => (format!("[class*={part}]"), format!("contains(@class, '{part}')")),
        Sign::Tag(tag) => (tag.to_string(), format!("self::{tag}")),
    };
    let (css, tests): (Vec<String>, Vec<String>) = signs.iter().filter(is_unused).map(written).unzip();
    let locator =
        Locator { text: css.join(", "), mentioning: vec![String::new()], visible: true, ..Locator::default() };
    let xpath = format!("//*[{}][normalize-space()]", tests.join(" or "));
    (!css.is_empty()).then(|| Draft::none(inquiry, Narrowing { locator, xpath }))
}

/// No error shows by its markup.
pub(super) fn no_error(page: &View, inquiry: Inquiry<Node>) -> Option<Draft> {
    no_signs(page, inquiry, &ERRORS)
}

pub(super) fn place(scene: Scene, place: &Place) -> Drafts {
    let (page, scopes) = (scene.page, scopes_of(place));
    let outer = |scopes: &[Scope]| node_in(page, scopes).unwrap_or_else(|| seeking(Sought::Place, 0));
    let by_signs = |signs: &[Sign]| {
        no_signs(page, outer(if subject(place) == place { &[] } else { &scopes }), signs).map(|own| vec![own])
    };
    let by_name = |name: &str| {
        let others: Vec<Scope> = scopes.iter().filter(|own| own.anchor() != Some(name)).cloned().collect();
        let in_scopes = node_in(page, &others).and_then(|own| in_part(page, own, name, true)).map(|own| vec![own]);
        in_scopes.or_else(|| anywhere(page, name, true)).or_else(|| in_lists(page, name, true))
    };
    let drafts = match subject(place) {
        Place::Message(Tone::Error) | Place::Toast(Tone::Error) => {
            let own = outer(&scopes);
            let shown = page.text_of(own.bearings.last().map_or(0, |own| own.container)).to_lowercase();
            let words = ERROR_WORDS.into_iter().filter(|word| !shown.contains(word)).map(String::from).collect();
            no_error(page, own.clone())
                .map(|signs| vec![signs, Draft::new(own, Fact::ContainsAny { words }).denied(true)])
        }
        Place::Message(Tone::Success) | Place::Toast(Tone::Success) => {
            by_signs(&[&[Sign::Class("success")], &MESSAGES[..]].concat())
        }
        Place::Message(_) | Place::Toast(_) => {
            by_signs(&[&MESSAGES[..], &ERRORS[1..], &[Sign::Class("success")]].concat())
        }
        Place::Badge(_) => {
            by_signs(&[Sign::Class("badge"), Sign::Class("pill"), Sign::Class("chip"), Sign::Class("count")])
        }
        Place::Area(Area::Dialog) => by_signs(&[
            Sign::Tag("dialog"),
            Sign::Role("dialog", Role::Dialog),
            Sign::Role("alertdialog", Role::Dialog),
            Sign::Class("modal"),
        ]),
        Place::Area(Area::Popup | Area::Menu) => {
            by_signs(&[Sign::Role("menu", Role::Menu), Sign::Role("listbox", Role::Listbox)])
        }
        Place::Area(Area::Table) => by_signs(&[Sign::Tag("table")]),
        Place::Area(Area::Form) => by_signs(&[Sign::Tag("form")]),
        Place::Element(target) => page
            .current(target)
            .ok()
            .map(|node| vec![Draft::new(inquiry_for(page, node, &scopes), Fact::Visible).denied(true)]),
        Place::Item(name) | Place::Section(name) | Place::Labelled { label: name, .. } => by_name(name),
        Place::Rows => {
            scopes.iter().filter(|own| !matches!(own, Scope::Section(_))).filter_map(Scope::anchor).find_map(by_name)
        }
        _ => None,
    };
    drafts.ok_or("the absence of such a part of the page")
}
