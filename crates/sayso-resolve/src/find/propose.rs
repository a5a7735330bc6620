//! The elements that each reading of a description fits in full.

use super::costs::{LEAST, MARGIN, NAMELESS, OUTSIDE_NAME, THROUGH_ROW};
use super::found::{Found, Query};
use super::naming::Naming;
use super::scopes::scopes_of;
use super::want::{Want, kind_cost};
use crate::task::Context;
use sayso_page::{Area, Handle, NameSource, Role, Scope, ordinal};
use sayso_step::{Description, Hint, Kind, Quantity, Relation};
use sayso_view::{Fit, Node, View, WordList, pick};

pub fn candidates(cx: Context, query: Query, test: &dyn Fn(&Found) -> bool) -> Vec<Found> {
    let page = cx.page;
    let on_show =
        |node: &Node| page.reachable(*node) != query.hidden && !(query.hidden && page[*node].role == Role::Text);
    let affording: Vec<(Node, i32)> =
        page.nodes().filter(on_show).filter_map(|node| Some((node, query.want.cost(page, node)?))).collect();
    let mut all = Vec::new();
    for own in &query.thing.0 {
        let mut found = match own {
            Description { element: Some(element), .. } => pointed(cx, own, *element, &affording),
            Description { selector: Some(selector), .. } => {
                let selected = page.selected(selector).into_iter().filter(|node| page.reachable(*node));
                selected.map(|node| Found { selector: Some(selector.clone()), ..Found::at(node) }).collect()
            }
            Description { is_earlier: true, name: None, kind, .. } if *kind != Some(Kind::Row) => {
                earlier(cx, query.want, own, &affording)
            }
            Description { name: None, kind: Some(Kind::Heading), .. } if own.is_bare() => {
                main_heading(page, own, &affording)
            }
            _ => described(cx, own, &affording),
        };
        found.retain(test);
        all.extend(counted(page, own, found));
        all.extend(through_row(cx, query.want, own, &affording).into_iter().filter(test));
    }
    all.retain(|found| found.score >= LEAST);
    all.sort_by_key(|found| (found.node, std::cmp::Reverse(found.score)));
    all.dedup_by_key(|found| found.node);
    all
}

/// The one at the description's place among those that fit best.
fn counted(page: &View, own: &Description, mut found: Vec<Found>) -> Vec<Found> {
    let Some(nth) = own.nth else { return found };
    // "First name" is not the first "Name".
    let is_term = |name: &sayso_step::Phrase| {
        let concepts = |text: &str| page.vocabulary.wording(text).concepts().len();
        concepts(&format!("{} {}", ordinal(nth), name.text)) == concepts(&name.text)
    };
    let best = found.iter().filter(|own| !page[own.node].covered).map(|own| own.score).max().unwrap_or(0);
    found.retain(|other| {
        best - other.score < MARGIN && !page[other.node].covered && !own.name.as_ref().is_some_and(is_term)
    });
    let found = page.distinct(found, |own| own.node, |old, new| page.holds(old.node, new.node));
    let with_place = |own: &Found| Found { scope: [own.scope.clone(), vec![Scope::Nth(nth)]].concat(), ..own.clone() };
    Vec::from_iter(pick(&found, nth).map(with_place))
}

/// The element itself, or else the control that it is part of, stands for, or holds alone.
fn pointed(cx: Context, own: &Description, element: Handle, affording: &[(Node, i32)]) -> Vec<Found> {
    let (page, Some(node)) = (cx.page, cx.page.node(element)) else { return Vec::new() };
    let affords = |node: &Node| affording.binary_search_by_key(node, |(own, _)| *own).is_ok();
    let is_control = |node: &Node| page.is_control(*node) && affords(node);
    let labelled = page.enclosing(node, Role::Label).and_then(|label| page[label].controls).filter(is_control);
    let held = || {
        let mut inner = page.subtree(node).filter(is_control);
        inner
            .next()
            .filter(|_| inner.next().is_none())
            .or_else(|| page.subtree(node).find(|own| affords(own) && !page.is_control(*own)))
    };
    let meant = page.upward(node).take(4).find(is_control).or(labelled).or(Some(node).filter(affords)).or_else(held);
    let found = meant
        .map(|node| Found { name: page.main_name(node).cloned().map(|name| (name, Fit::Exact)), ..Found::at(node) });
    in_scopes(cx, own, Vec::from_iter(found))
}

/// "The title", or "the article's title".
fn main_heading(page: &View, own: &Description, affording: &[(Node, i32)]) -> Vec<Found> {
    let is_called_so = own.noun.as_ref().is_none_or(|noun| page.uses_noun(&noun.text, Some(0)));
    let first_text = |heading: Node| affording.iter().find(|(node, _)| page.holds(heading, *node));
    let texts = page.main_headings().into_iter().filter(|_| is_called_so).filter_map(first_text);
    texts.map(|(node, _)| Found { score: NAMELESS, ..Found::at(*node) }).collect()
}

fn described(cx: Context, own: &Description, affording: &[(Node, i32)]) -> Vec<Found> {
    let page = cx.page;
    let naming = own.name.as_ref().map(|name| Naming::new(page, own, name));
    let is_vague = own.kind.is_none() && own.hints.is_empty() && own.within.is_empty();
    if naming.is_none() && (is_vague || own.kind.is_none() && own.noun.is_some())
        || matches!(own.quantity, Some(Quantity::Count(..)))
    {
        return Vec::new();
    }
    let outside_name = OUTSIDE_NAME
        * i32::from(
            own.noun.is_some()
                || own
                    .within
                    .iter()
                    .any(|own| own.place.kind.is_none() && own.place.name.as_ref().is_none_or(|name| name.is_plain())),
        );
    let fitting = affording.iter().filter_map(|&(node, cost)| {
        let named = match &naming {
            Some(naming) => Some(naming.best(page, node)?),
            None if own.kind == Some(Kind::Row) => return None,
            None if own.kind == Some(Kind::Tab) && kind_cost(page, node, Kind::Tab) != Some(0) => return None,
            None if page.is_control(node) || own.kind.is_some_and(|kind| !kind.is_control()) => None,
            None => return None,
        };
        let cost = cost + own.kind.map_or(Some(0), |kind| kind_cost(page, node, kind))? + outside_name;
        let score = named.as_ref().map_or(NAMELESS, |(_, _, score)| *score) - cost;
        (bears_noun(page, own, node) && has_other_names(page, own, node)).then(|| Found {
            name: named.map(|(name, fit, _)| (name, fit)),
            score,
            ..Found::at(node)
        })
    });
    let fitting: Vec<Found> = fitting.collect();
    if fitting.is_empty() { fitting } else { in_scopes(cx, own, fitting) }
}

fn in_scopes(cx: Context, own: &Description, fitting: Vec<Found>) -> Vec<Found> {
    let page = cx.page;
    let mut found = Vec::new();
    for way in scopes_of(cx, own).unwrap_or_default() {
        // Only the best compete for being innermost or nearest.
        let inside: Vec<&Found> = fitting.iter().filter(|own| page.is_within(own.node, &way)).collect();
        let best = inside.iter().map(|own| own.score).max().unwrap_or(0);
        let kept =
            page.within(inside.iter().filter(|own| best - own.score < MARGIN).map(|own| own.node).collect(), &way);
        let is_kept = |own: &&Found| best - own.score >= MARGIN || kept.binary_search(&own.node).is_ok();
        found.extend(inside.into_iter().filter(is_kept).map(|own| Found { scope: way.clone(), ..own.clone() }));
        // A menu belongs where the button stands that opened it, though it may be drawn anywhere.
        let is_opened_there = !way.is_empty()
            && cx.history.last_on(page).is_some_and(|last| page.discloses(last) && page.is_within(last, &way));
        found
            .extend(fitting.iter().filter(|own| is_opened_there && cx.history.in_fresh_layer(page, own.node)).cloned());
    }
    found
}

fn bears_noun(page: &View, own: &Description, node: Node) -> bool {
    let Some(noun) = &own.noun else { return true };
    let words = page.vocabulary.wording(&noun.text);
    let is_its_own =
        page.names(node).iter().any(|name| name.source != NameSource::Shown && words.fit(&name.wording).is_some());
    let is_qualifier =
        [WordList::Qualifiers, WordList::ChangesAct].iter().any(|list| page.vocabulary.mentions(&noun.text, *list));
    match &own.name {
        // With no name, only a field's search for the noun can be told from the page.
        None => {
            own.kind.is_some_and(|kind| matches!(kind, Kind::Field | Kind::Box))
                && page.is_search_box(node)
                && (is_its_own || page.uses_noun(&noun.text, Some(node)))
        }
        _ if is_its_own => true,
        // A field that no form sends can only search or filter.
        _ if words.means("search") && page[node].role == Role::Textbox && page[node].form.is_none() => true,
        // In "Email subject", the last word is the one that names the field.
        Some(name)
            if page[node].role.is_input() && (1..=noun.span.start).contains(&name.span.end) && !name.is_quoted() =>
        {
            false
        }
        _ if is_qualifier => page.satisfies(node, &Scope::Section(noun.text.clone())).is_some(),
        _ => page.uses_noun(&noun.text, Some(node)),
    }
}

/// Its picture, and what brackets also call it.
fn has_other_names(page: &View, own: &Description, node: Node) -> bool {
    let shows = |picture: &sayso_step::Phrase| {
        let (words, names) = (page.vocabulary.wording(&picture.text), page.names(node));
        let is_pictured = !page[node].icon.is_empty()
            || page.subtree(node).any(|inner| page[inner].tag == "svg" || page[inner].role == Role::Img)
            || !page.text_of(node).contains(char::is_alphabetic);
        names.iter().any(|name| words.fit(&name.wording) >= Some(Fit::Synonym))
            || is_pictured && names.iter().all(|name| name.source != NameSource::Icon)
    };
    let is_alias = |alias: &Description| {
        alias.is_bare()
            && alias.kind.is_none_or(|kind| kind_cost(page, node, kind).is_some())
            && alias.noun.is_none()
            && alias.name.as_ref().is_some_and(|name| Naming::new(page, alias, name).best(page, node).is_some())
    };
    own.hints.iter().all(|hint| if let Hint::Picture(picture) = hint { shows(picture) } else { true })
        && own.within.iter().filter(|own| own.relation == Relation::Alias).all(|own| is_alias(&own.place))
}

/// "It", "the same box", or the field that has the cursor.
fn earlier(cx: Context, want: Want, own: &Description, affording: &[(Node, i32)]) -> Vec<Found> {
    let Context { page, history, .. } = cx;
    let is_for_value = matches!(want, Want::Fill | Want::Value);
    let focused = page.nodes().find(|node| page[*node].focused && is_for_value);
    let all = in_scopes(cx, own, affording.iter().map(|(node, _)| Found::at(*node)).collect());
    let fits = |found: &&Found| {
        own.noun.is_none()
            && own.kind.is_none_or(|kind| kind == Kind::Text || kind_cost(page, found.node, kind).is_some())
    };
    let known = [focused, history.last_on(page)].into_iter().flatten();
    let known = known.filter_map(|node| all.iter().filter(fits).find(|found| found.node == node)).next();
    // With no cursor anywhere, a value can only be meant for the page's one field.
    let is_typed_in =
        |found: &&Found| is_for_value && page[found.node].role == Role::Textbox && own.kind == Some(Kind::Field);
    known.map_or_else(
        || all.iter().filter(is_typed_in).map(|own| Found { score: NAMELESS, ..own.clone() }).collect(),
        |found| vec![found.clone()],
    )
}

/// A row stands for its box where the step ticks it, and for its key where the step clicks or points at it.
fn through_row(cx: Context, want: Want, own: &Description, affording: &[(Node, i32)]) -> Vec<Found> {
    let page = cx.page;
    let is_row = own.kind == Some(Kind::Row)
        || own.kind.is_none() && (own.noun.is_some() || want == Want::Tick || own.is_partial);
    if !is_row
        || !matches!(want, Want::Tick | Want::Click | Want::Command | Want::Point)
        || own.selector.is_some()
        || own.element.is_some()
    {
        return Vec::new();
    }
    let is_its_own = |node: &Node| {
        let Some(row) = page.data_row_of(*node).or(page.item_of(*node)).filter(|row| {
            page.area_of(*node, Area::Menu).is_none()
                && (own.name.is_some() || page[*row].role == Role::Row || !page.in_chrome(*row))
        }) else {
            return false;
        };
        match want {
            Want::Tick => page.main_name(*node).is_none_or(|name| {
                page[*node].label.is_empty() && name.source != NameSource::Name
                    || ["select", "toggle", "complete"].iter().any(|own| name.wording.has(own))
            }),
            _ => page.key_of(row).is_some_and(|key| page.holds(*node, key.node)),
        }
    };
    let is_only = own.name.is_none() && own.nth.is_none() && own.within.is_empty() && !own.is_earlier;
    let row =
        Description { hints: Vec::new(), quantity: own.quantity.or(is_only.then_some(Quantity::Only)), ..own.clone() };
    let scoped = Description { hints: own.hints.clone(), ..Description::default() }.related(Relation::In, row);
    let fitting: Vec<Found> = affording
        .iter()
        .filter(|(node, _)| is_its_own(node))
        .map(|(node, _)| Found { score: THROUGH_ROW, ..Found::at(*node) })
        .collect();
    let mut found = if fitting.is_empty() { fitting } else { in_scopes(cx, &scoped, fitting) };
    // The scope must be the row itself, and not a section that holds it.
    found.retain(|own| {
        own.scope.iter().any(|scope| {
            page.satisfies(own.node, scope)
                .is_some_and(|place| page.is_record(place.start) || page.item_of(place.start) == page.item_of(own.node))
        })
    });
    found
}
