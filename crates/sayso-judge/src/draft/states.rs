//! An element's value, state, looks and neighbours.

use super::bearings::{element_at, inquiry_for};
use super::{Draft, Drafts, Narrowing, is_native_field, xpath_literal};
use sayso_page::{Bound, By, Element, Fact, Inquiry, Locator, Look, Role, Scope, Side, Sought, State, Surface};
use sayso_view::text::{collapse, contains};
use sayso_view::{Markup, Node, View, markup_words};

/// How much further apart two things may stand than they do, in pixels.
const LEEWAY: i64 = 40;
const SELECTED: &str =
    ":is(.active, .selected, .current, .checked, .completed, .done, [aria-selected=true], [aria-current])";
const INVALID: &str = ":is([aria-invalid=true], :user-invalid, [class*=error], [class*=invalid])";

fn first(inquiry: &Inquiry<Node>) -> Node {
    inquiry.elements.first().copied().unwrap_or_default()
}

/// For another element in the same place.
fn beside_it(inquiry: &Inquiry<Node>, page: &View, node: Node) -> Inquiry<Node> {
    let bearings = inquiry.bearings.iter().filter(|own| page.holds(own.container, node)).cloned().collect();
    let names_it = inquiry.sought == Sought::Element && page.text_of(node) == page.text_of(first(inquiry))
        || page.text_of(node).len() < 80;
    Inquiry {
        sought: if names_it { Sought::Element } else { Sought::Holder },
        elements: vec![node],
        bearings,
        ..Inquiry::default()
    }
}

pub(super) fn value(page: &View, inquiry: Inquiry<Node>, text: &str, whole: bool, negated: bool) -> Drafts {
    let (node, shown) = (first(&inquiry), page.shown_value(first(&inquiry)));
    let element = &page[node];
    // The step may write it another way.
    let own = if whole && !negated && collapse(&shown) != collapse(text) { shown.clone() } else { text.into() };
    let (inquiry, fact) = match element.tag.as_str() {
        "select" if text.is_empty() => (inquiry, Fact::Value { text: String::new(), whole }),
        "select" if !element.multiple => (inquiry, Fact::Chosen { text: own, whole }),
        "select" => (inquiry, Fact::Chosen { text: own, whole: false }),
        _ if element.role == Role::File => (inquiry, Fact::Value { text: own, whole: text.is_empty() }),
        _ if is_native_field(page, node) && element.value == shown => (inquiry, Fact::Value { text: own, whole }),
        _ if element.role == Role::Slider => (inquiry, Fact::Attribute { name: "aria-valuenow".into(), value: own }),
        _ => {
            let shows_it = |outer: &Node| {
                !is_native_field(page, *outer) && (shown.is_empty() || contains(page.text_of(*outer), &shown))
            };
            let outer = page.upward(node).take(5).find(shows_it).ok_or("the value of this kind of field")?;
            let is_named = outer == node && !element.label.is_empty();
            let inquiry =
                if is_named { inquiry } else { Inquiry { sought: Sought::Holder, ..beside_it(&inquiry, page, outer) } };
            let is_all =
                whole && !negated && page.content(outer) == shown && !page.text_of(outer).trim().contains('\n');
            match () {
                _ if text.is_empty() => {
                    return Ok(vec![Draft::new(
                        Inquiry { sought: Sought::Holder, ..inquiry },
                        Fact::Texts { texts: Vec::new() },
                    )]);
                }
                _ if is_all => (inquiry, Fact::Reads { text: own }),
                _ => (inquiry, Fact::Contains { text: own }),
            }
        }
    };
    Ok(vec![Draft::new(inquiry, fact).denied(negated)])
}

pub(super) fn option(page: &View, inquiry: Inquiry<Node>, label: &str, negated: bool) -> Draft {
    let choices = &page[first(&inquiry)].choices;
    let label =
        choices.iter().map(|own| own.label.as_str()).find(|own| own.eq_ignore_ascii_case(label)).unwrap_or(label);
    let locator = Locator { by: By::Text, text: label.into(), ..Locator::default() };
    let narrowing = Narrowing { locator, xpath: format!("//option[normalize-space()={}]", xpath_literal(label)) };
    Draft { narrowing, ..Draft::new(inquiry, Fact::Present).denied(negated) }
}

pub(super) fn refused_by_browser(page: &View, field: Node) -> Draft {
    Draft::new(inquiry_for(page, field, &[]), Fact::Matches { css: ":user-invalid:focus".into() })
}

/// The nearest class on it or around it that has this meaning.
fn class_of(page: &View, node: Node, meaning: Markup) -> Option<(Node, String)> {
    let means = |name: &&str| markup_words(name).iter().any(|word| Markup::of(word).contains(&meaning));
    page.upward(node).take(3).find_map(|own| Some((own, page[own].class.split(' ').find(means)?.to_string())))
}

pub(super) fn state(page: &View, inquiry: Inquiry<Node>, state: State, negated: bool) -> Drafts {
    let node = first(&inquiry);
    let element = &page[node];
    let says = |name: &str| (Fact::Attribute { name: name.into(), value: (!negated).to_string() }, false);
    let matching = |css: &str| (Fact::Matches { css: css.into() }, negated);
    let by_class = |meaning| {
        class_of(page, node, meaning).map(|(own, name)| match own == node {
            true => Fact::Class { name },
            false => Fact::Matches { css: format!("[class~=\"{name}\"] *") },
        })
    };
    let (fact, negated) = match state {
        State::Visible => (Fact::Visible, negated),
        State::Checked if element.tag == "input" && element.role != Role::Switch => (Fact::Checked, negated),
        State::Checked if element.checked.is_some() && element.tag == "input" => (Fact::Checked, negated),
        State::Checked if element.checked.is_some() => {
            says(if element.role == Role::Button { "aria-pressed" } else { "aria-checked" })
        }
        State::Checked if element.selected && matches!(element.role, Role::Tab | Role::Option) => says("aria-selected"),
        State::Checked if let Some(fact) = by_class(Markup::Selected).filter(|_| !negated) => (fact, false),
        State::Checked if !negated && page.has_look(node, Look::Struck) => return look(page, node, Look::Struck, &[]),
        State::Checked => matching(&format!("{SELECTED}, {SELECTED} > *")),
        State::Enabled if let Some(fact) = by_class(Markup::Disabled).filter(|_| negated && !element.disabled) => {
            (fact, false)
        }
        // A link is switched off by a class, which the frameworks do not look at.
        State::Enabled if !negated && !["button", "input", "select", "textarea"].contains(&&element.tag[..]) => {
            let by_class = Fact::Matches { css: ".disabled, .disabled > *, [class$=-disabled]".into() };
            return Ok(vec![Draft::new(inquiry.clone(), Fact::Enabled), Draft::new(inquiry, by_class).denied(true)]);
        }
        State::Enabled => (Fact::Enabled, negated),
        State::Focused => (Fact::Focused, negated),
        State::Expanded if element.tag == "summary" => matching("[open] > summary"),
        State::Expanded if negated => (Fact::Attribute { name: "aria-expanded".into(), value: "true".into() }, true),
        State::Expanded => says("aria-expanded"),
        // The star is in the label that finds it.
        State::Required if !negated && !element.required => (Fact::Visible, false),
        State::Required => matching("[required], [aria-required=true]"),
        State::ReadOnly => matching("[readonly], [aria-readonly=true]"),
        State::Editable => (Fact::Editable, negated),
        State::Masked => (Fact::Attribute { name: "type".into(), value: "password".into() }, negated),
        State::Invalid if element.invalid => says("aria-invalid"),
        State::Invalid if let Some(fact) = by_class(Markup::Error).filter(|_| !negated) => (fact, false),
        State::Invalid => matching(&format!("{INVALID}, {INVALID} > *")),
        State::Empty => return value(page, inquiry, "", true, negated),
        State::Broken => (Fact::Broken, negated),
    };
    Ok(vec![Draft::new(inquiry, fact).denied(negated)])
}

/// The very styles that give it the look, or that keep it from having it.
pub(super) fn look(page: &View, node: Node, look: Look, scopes: &[Scope]) -> Drafts {
    let inquiry = inquiry_for(page, element_at(page, node), scopes);
    let text = page
        .subtree(node)
        .filter(|own| page[*own].role == Role::Text && page.visible(*own))
        .max_by_key(|own| page.text_of(*own).len());
    let written = element_at(page, text.unwrap_or(node));
    let painted =
        |has: fn(&Element) -> bool, reach: usize| page.upward(written).take(reach).find(|own| has(&page[*own]));
    let (background, border) = (painted(|own| own.background.is_some(), 6), painted(|own| own.border.is_some(), 6));
    let is_so = |surface| matches!(look, Look::Colour(colour) | Look::Painted(_, colour) if page.has_look(node, Look::Painted(surface, colour)));
    let (own, property) = match look {
        Look::Toward(_) | Look::Small | Look::Large => return Err("where on the page a thing is, or how large"),
        Look::Bold => (written, "font-weight"),
        Look::Italic => (written, "font-style"),
        Look::Struck => (
            page.upward(written).take(5).take_while(|own| page[*own].struck).last().unwrap_or(written),
            "text-decoration-line",
        ),
        Look::Underlined => (written, "text-decoration-line"),
        Look::Dark | Look::Light => page
            .upward(element_at(page, node))
            .find(|own| page[*own].background.is_some())
            .map_or((0, "background-color"), |own| (own, "background-color")),
        Look::Painted(Surface::Text, _) => (written, "color"),
        Look::Colour(_) if is_so(Surface::Text) || !page.has_look(node, look) => (written, "color"),
        Look::Painted(Surface::Border, _) => (border.unwrap_or(written), "border-color"),
        _ if is_so(Surface::Border) && !is_so(Surface::Background) => (border.unwrap_or(written), "border-color"),
        _ => (background.unwrap_or(written), "background-color"),
    };
    let inquiry = if own == 0 { super::seeking(Sought::Place, 0) } else { beside_it(&inquiry, page, own) };
    Ok(vec![Draft::new(
        Inquiry { style: Some(property), ..inquiry },
        Fact::Style { property: property.into(), value: String::new() },
    )])
}

fn neighbour(page: &View, inquiry: Inquiry<Node>, other: Node, side: Option<Side>) -> Option<Draft> {
    let (own, rect) = (page[element_at(page, first(&inquiry))].rect, page[element_at(page, other)].rect);
    let gaps = [
        (Side::Below, own.1 - rect.1 - rect.3),
        (Side::Above, rect.1 - own.1 - own.3),
        (Side::Right, own.0 - rect.0 - rect.2),
        (Side::Left, rect.0 - own.0 - own.2),
    ];
    let is_said = |own: Side| side.is_none_or(|side| side == own || side == Side::Next);
    let (side, gap) = gaps.into_iter().find(|(own, gap)| *gap > -4 && is_said(*own))?;
    let fact = Fact::Beside { side, of: Box::default(), within: i64::from(gap) + LEEWAY };
    Some(Draft { landmark: Some(inquiry_for(page, other, &[])), ..Draft::new(inquiry, fact) })
}

/// What the scopes say of a node besides the part of the page that it is in.
pub(super) fn traits(page: &View, node: Node, scopes: &[Scope]) -> Drafts {
    let own = || {
        inquiry_for(
            page,
            element_at(page, node),
            &scopes.iter().filter(|own| own.anchor().is_some()).cloned().collect::<Vec<_>>(),
        )
    };
    let beside = |of: &sayso_page::Identity, side| {
        let nearest = page.landmarks(of).iter().copied().max_by_key(|other| page.common_ancestor(node, *other));
        nearest
            .and_then(|other| neighbour(page, own(), other, side))
            .map(|own| vec![own])
            .ok_or("that one thing overlaps another")
    };
    let one = |scope: &Scope| match scope {
        Scope::Looks(own) => look(page, node, *own, scopes),
        Scope::Is(is) => state(page, own(), *is, false),
        Scope::Not(inner) if let Scope::Is(is) = **inner => state(page, own(), is, true),
        Scope::Beside { side, of } => beside(of, Some(*side)),
        Scope::Of(of) => beside(of, None),
        Scope::Not(_) => Err("an exception"),
        _ => Ok(Vec::new()),
    };
    Ok(scopes.iter().map(one).collect::<Result<Vec<_>, _>>()?.concat())
}

pub(super) fn exactly(number: usize) -> Fact {
    Fact::Count { bound: Bound::Exactly, number: number.to_string() }
}
