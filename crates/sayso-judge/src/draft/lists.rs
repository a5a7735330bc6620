//! How many rows and controls there are, and in what order.

use super::bearings::{element_at, inquiry_for, part};
use super::{Draft, Drafts, Narrowing, absence, seeking, states, xpath_literal};
use crate::count::{controls, rows};
use crate::labelled::labelled;
use sayso_page::{By, ControlKind, Controls, Countable, Fact, Inquiry, Locator, Role, Scope, Sought};
use sayso_view::text::{contains, occurrences, same};
use sayso_view::{Node, Scene, View};

const MOST_PINNED: usize = 20;
const NO_LIST: &str = "a list that is no one element";

fn is_place(scope: &&Scope) -> bool {
    matches!(scope, Scope::Section(_) | Scope::In(_) | Scope::Key(_))
}

fn set(page: &View, nodes: Vec<Node>, scopes: &[Scope]) -> Option<Inquiry<Node>> {
    let mut inquiry = inquiry_for(page, *nodes.first()?, scopes);
    inquiry.bearings.retain(|own| nodes.iter().all(|node| page.holds(own.container, *node) && own.container != *node));
    Some(Inquiry { sought: Sought::Set, elements: nodes, ..inquiry })
}

/// It is to read just as it does now.
fn pinned(inquiry: Inquiry<Node>) -> Draft {
    Draft::new(inquiry, Fact::Texts { texts: Vec::new() })
}

/// `None` if a scope is about more than a text that the row has.
fn filter(page: &View, scopes: &[Scope]) -> Option<Narrowing> {
    let spelt = |text: &String| {
        page.runs().iter().find(|run| same(&run.text, text)).map_or(text.clone(), |run| run.text.clone())
    };
    let has = |text: &str| format!(".//*[normalize-space()={}]", xpath_literal(text));
    let mut own = Narrowing::default();
    for scope in scopes {
        let (list, text, test) = match scope {
            Scope::With(text) => (&mut own.locator.having, spelt(text), has(&spelt(text))),
            Scope::Mentioning(text) if page.text().contains(text.as_str()) => {
                (&mut own.locator.mentioning, text.clone(), format!("contains(., {})", xpath_literal(text)))
            }
            Scope::Not(inner) if let Scope::With(text) = &**inner => {
                (&mut own.locator.lacking, spelt(text), format!("not({})", has(&spelt(text))))
            }
            _ => return None,
        };
        list.push(text);
        own.xpath += &format!("[{test}]");
    }
    Some(own)
}

/// A list with no rows shows nothing of what a row would be, so what holds it is to read as it does.
fn empty_list(page: &View, places: &[Scope]) -> Option<Draft> {
    let is_empty = |node: &Node| {
        matches!(page[*node].role, Role::Table | Role::List)
            && !page.in_chrome(*node)
            && page.subtree(*node).all(|own| page.data_row_of(own) != Some(own) || own == *node)
    };
    let list = page
        .nodes()
        .filter(is_empty)
        .filter_map(|own| page.upward(own).find(|outer| page.visible(*outer) && page[*outer].rect.3 > 0))
        .find(|own| page.is_within(*own, places) || places.iter().all(|own| matches!(own, Scope::In(_))));
    let named = || {
        page.nodes()
            .find(|own| page.visible(*own) && page.is_within(*own, places))
            .and_then(|own| part(page, own, places).bearings.pop())
            .map(|own| own.container)
    };
    let node = list.or_else(named).unwrap_or(0);
    Some(pinned(Inquiry { sought: Sought::Holder, ..inquiry_for(page, node, places) }))
        .filter(|_| page.text_of(node).len() < 600)
}

pub(super) fn count(scene: Scene, of: &Countable, fact: Fact, negated: bool) -> Drafts {
    let page = scene.page;
    let (name, scopes) = match of {
        Countable::Rows(name) => (name, &[][..]),
        Countable::RowsWhere { of, scope } => (of, &scope[..]),
        Countable::Controls(wanted) => return count_controls(page, wanted, fact, negated),
        Countable::Text(text) => {
            let all: Vec<Node> = page.runs().iter().filter(|run| same(&run.text, text)).map(|run| run.node).collect();
            let shown = all.first().map_or(text.clone(), |own| page.content(*own));
            let mut draft = absence::no_text(seeking(Sought::Place, 0), &shown);
            draft.narrowing.xpath += &format!("[not(*[normalize-space()={}])]", xpath_literal(&shown));
            let is_plain = all.len() == occurrences(page.text(), text).len()
                && all.iter().all(|own| page.content(element_at(page, *own)) == shown);
            return is_plain
                .then(|| vec![Draft { fact, negated, ..draft }])
                .ok_or("how often words stand inside other texts");
        }
        Countable::Matches(_) | Countable::Tabs => return Ok(Vec::new()),
    };
    let (places, traits): (Vec<Scope>, Vec<Scope>) = scopes.iter().cloned().partition(|own| is_place(&own));
    let all = rows(page, name, &places).map_err(|_| NO_LIST)?;
    let Some(inquiry) = set(page, all.clone(), &places) else {
        return empty_list(page, &places).map(|own| vec![own]).ok_or("that a list is empty, on a page of much else");
    };
    let is_of_text =
        |scope: &Scope| if let Scope::Not(inner) = scope { inner.anchor().is_some() } else { scope.anchor().is_some() };
    match filter(page, &traits) {
        Some(narrowing) => {
            // An empty table may have one row too, which says so in one cell.
            let is_lone = matches!(all[..], [row] if page[row].tag == "tr" && page.children(row).count() > 1);
            let locator = Locator { text: "td:only-child".into(), ..Locator::default() };
            let lone_cell =
                Narrowing { locator, xpath: "/td[not(preceding-sibling::* | following-sibling::*)]".into() };
            let no_placeholder = (is_lone && traits.is_empty()).then(|| Draft::none(inquiry.clone(), lone_cell));
            Ok([Draft { narrowing, ..Draft::new(inquiry, fact).denied(negated) }]
                .into_iter()
                .chain(no_placeholder)
                .collect())
        }
        None if traits.iter().all(is_of_text) => Ok(vec![pinned(inquiry)]),
        None if all.len() <= MOST_PINNED => {
            let each = all.iter().map(|row| {
                let key = Vec::from_iter(page.key_of(*row).map(|own| Scope::Key(own.text.clone())));
                let own = traits.iter().filter(|own| matches!(own, Scope::Looks(_))).cloned();
                states::traits(page, *row, &key.into_iter().chain(own).collect::<Vec<_>>())
                    .ok()
                    .filter(|own| !own.is_empty())
            });
            let each = each.collect::<Option<Vec<_>>>().ok_or("a count of rows by their state")?;
            Ok([vec![Draft::new(inquiry, states::exactly(all.len()))], each.concat()].concat())
        }
        None => Err("a count of so many rows by their looks"),
    }
}

fn state_of(scope: &Scope) -> Option<sayso_page::State> {
    match scope {
        Scope::Is(state) => Some(*state),
        Scope::Not(inner) => state_of(inner),
        _ => None,
    }
}

fn count_controls(page: &View, wanted: &Controls, fact: Fact, negated: bool) -> Drafts {
    let (stated, scope): (Vec<Scope>, Vec<Scope>) =
        wanted.scope.iter().cloned().partition(|own| state_of(own).is_some());
    let plain = Controls { scope: scope.clone(), ..wanted.clone() };
    let all = controls(page, &plain).map_err(|_| NO_LIST)?;
    let Some(inquiry) = set(page, all.clone(), &scope) else { return no_control(page, &plain) };
    if stated.is_empty() {
        return Ok(vec![Draft::new(inquiry, fact).denied(negated)]);
    }
    // Each is to be in the state that it is in.
    let each = all.iter().flat_map(|node| {
        let own = inquiry_for(page, *node, &page.target(*node).identity.scope);
        stated
            .iter()
            .filter_map(state_of)
            .map(move |state| states::state(page, own.clone(), state, !page.has_state(*node, state)))
    });
    let each = Some(each.take(MOST_PINNED + 1).collect::<Result<Vec<_>, _>>()?).filter(|own| own.len() <= MOST_PINNED);
    let count = (all.len() > 1).then(|| Draft::new(inquiry, states::exactly(all.len())));
    Ok(count.into_iter().chain(each.ok_or("the states of so many controls")?.concat()).collect())
}

fn no_control(page: &View, wanted: &Controls) -> Drafts {
    let places: Vec<Scope> = wanted
        .scope
        .iter()
        .filter(|own| own.anchor().is_some() || matches!(own, Scope::In(_) | Scope::Row(_)))
        .cloned()
        .collect();
    let inside = page
        .nodes()
        .filter(|own| {
            !places.is_empty() && page[*own].role == Role::Text && page.visible(*own) && page.is_within(*own, &places)
        })
        .take(2)
        .last();
    let inquiry = inside.map_or(seeking(Sought::Place, 0), |own| part(page, own, &places));
    if places.len() < wanted.scope.len()
        && controls(page, &Controls { scope: places, ..wanted.clone() }).is_ok_and(|own| !own.is_empty())
    {
        return Err("the absence of a control by its looks or its neighbour");
    }
    let (roles, tags): (&[&str], _) = match wanted.kind {
        ControlKind::Clickable => (&["button", "link"], "self::button or self::a or self::input or @role"),
        ControlKind::Field if !wanted.name.is_empty() => {
            (&[""], "self::label or self::input or self::textarea or self::select")
        }
        ControlKind::Field => {
            (&["textbox", "combobox"], "self::input[not(@type='submit')] or self::textarea or self::select")
        }
        ControlKind::Checkbox if wanted.name.is_empty() => (&["checkbox"], "@type='checkbox' or @role='checkbox'"),
        ControlKind::Checkbox => (&["checkbox"], "self::label or @type='checkbox' or @role='checkbox'"),
        ControlKind::Image => (&["img"], "self::img"),
    };
    let name = xpath_literal(&wanted.name);
    let by_name = format!("[normalize-space()={name} or (@aria-label | @title | @value | @alt | @placeholder)={name}]");
    let xpath = format!("//*[{tags}]{}", if wanted.name.is_empty() { "" } else { &by_name });
    let container = inquiry.bearings.last().map_or(0, |own| own.container);
    // Where nothing has the words, any part of a name and any letter case will do.
    let is_unsaid = !wanted.name.is_empty()
        && page
            .subtree(container)
            .all(|own| !page.visible(own) || !page[own].name.to_lowercase().contains(&wanted.name.to_lowercase()));
    let one = |role: &&str| {
        let by = if role.is_empty() { By::Label } else { By::Role };
        let locator = Locator {
            by,
            role: role.to_string(),
            text: wanted.name.clone(),
            partial: is_unsaid,
            visible: role.is_empty(),
            ..Locator::default()
        };
        Draft::none(inquiry.clone(), Narrowing { locator, xpath: xpath.clone() })
    };
    let lacks_words = !wanted.name.is_empty() && !contains(page.text_of(container), &wanted.name);
    let unworded =
        lacks_words.then(|| Draft::new(inquiry.clone(), Fact::Contains { text: wanted.name.clone() }).denied(true));
    Ok(roles.iter().map(one).chain(unworded).collect())
}

pub(super) fn control(page: &View, wanted: &Controls, negated: bool) -> Drafts {
    let Some(node) = controls(page, wanted).unwrap_or_default().first().copied().filter(|_| !negated) else {
        return count_controls(page, wanted, states::exactly(0), false);
    };
    let inquiry = inquiry_for(page, node, &wanted.scope);
    let loaded = (wanted.kind == ControlKind::Image && page[node].tag == "img" && !page[node].broken)
        .then(|| Draft::new(inquiry.clone(), Fact::Broken).denied(true));
    let shown = Draft::new(inquiry, if page.visible(node) { Fact::Visible } else { Fact::Present });
    Ok([shown].into_iter().chain(loaded).chain(states::traits(page, node, &wanted.scope)?).collect())
}

/// `is_exact` asks for more than their order, so the whole list is pinned.
pub(super) fn order(page: &View, texts: &[String], is_exact: bool, scopes: &[Scope]) -> Drafts {
    let has = |row: &Node, text: &String| contains(page.text_of(*row), text);
    let tells_apart = |list: &[Node]| {
        texts.iter().all(|text| list.iter().any(|row| has(row, text)))
            && !list.iter().any(|row| texts.iter().all(|text| has(row, text)))
    };
    let lists = page
        .lists()
        .iter()
        .map(|list| list.to_vec())
        .filter(|list| list.iter().all(|row| page.is_within(*row, scopes)));
    let blocks = || {
        let nodes = texts.iter().map(|text| {
            page.runs()
                .iter()
                .find(|run| contains(&run.text, text) && page.is_within(run.node, scopes))
                .map(|run| run.node)
        });
        let common =
            nodes.collect::<Option<Vec<_>>>()?.into_iter().reduce(|one, other| page.common_ancestor(one, other))?;
        let first = page.children(common).find(|own| texts.iter().any(|text| has(own, text)))?;
        Some(
            page.children(common)
                .filter(|own| page.visible(*own) && page[*own].tag == page[first].tag)
                .collect::<Vec<_>>(),
        )
    };
    let list = lists.chain(blocks()).find(|list| tells_apart(list)).ok_or("the order of texts that are in no list")?;
    let is_plain = texts.iter().all(|text| list.iter().filter(|row| has(row, text)).count() == 1);
    let inquiry = set(page, list, scopes).ok_or(NO_LIST)?;
    Ok(vec![if is_exact || !is_plain {
        pinned(inquiry)
    } else {
        Draft::new(inquiry, Fact::Listed { texts: texts.to_vec() })
    }])
}

pub(super) fn column(page: &View, header: &str) -> Drafts {
    /// The export would spell out each, and finding an address for thousands takes long.
    const MOST_CELLS: usize = 60;
    let cells: Vec<Node> = labelled(page, header, &[]).iter().filter_map(|own| own.node).collect();
    if cells.len() > MOST_CELLS {
        return Err("the order of so long a column");
    }
    Ok(vec![pinned(set(page, cells, &[]).ok_or(NO_LIST)?)])
}
