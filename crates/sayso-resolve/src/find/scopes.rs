//! Turns what a step says of a place into scopes in the page's own words. A place that is missing stops the step.

use super::around::scopes_around;
use super::naming::Naming;
use super::want::{Want, kind_cost};
use crate::task::Context;
use sayso_page::{Area, Role, Scope, Side, Stop};
use sayso_step::{Description, Hint, Kind, Phrase, Quantity, Relation, Within};
use sayso_view::{Anchor, Fit, Node, View, WordList, pick};

/// Where a step says whose a row is, and names no column.
const OWNERS: [&str; 7] = ["owner", "assignee", "author", "reporter", "payer", "customer", "from"];
const MOST_WAYS: usize = 12;
/// A key with more words than this is a title, and may be told by a few of them.
const LONGEST_NAME: usize = 3;

/// Each way in which the page has the place. A way with no scopes is the whole page.
type Ways = Vec<Vec<Scope>>;

/// The ways to be in all the description's scopes, with its looks.
pub fn scopes_of(cx: Context, own: &Description) -> Result<Ways, Stop> {
    let looks =
        own.hints.iter().filter_map(|hint| if let Hint::Look(look) = hint { Some(Scope::Looks(*look)) } else { None });
    let mut ways: Ways = vec![looks.collect()];
    for (at, within) in own.within.iter().enumerate() {
        // "The row" says something only beside what tells which.
        let is_told = at + 1 < own.within.len();
        let found = related(cx, within, is_told);
        if found.is_empty() {
            let words = within.place.name.as_ref().map_or("", |name| &name.text);
            let stop = Stop::absent(format!("the page has nothing that is {}", within.place));
            return Err(stop.failed_if(within.place.is_quoted()).about(words));
        }
        ways = ways
            .iter()
            .flat_map(|way| found.iter().map(move |more| [&way[..], more].concat()))
            .take(MOST_WAYS)
            .collect();
    }
    Ok(ways)
}

fn single(scopes: impl IntoIterator<Item = Scope>) -> Ways {
    scopes.into_iter().map(|scope| vec![scope]).collect()
}

fn related(cx: Context, within: &Within, is_told: bool) -> Ways {
    let (page, place) = (cx.page, &within.place);
    if matches!(place.quantity, Some(Quantity::All { .. } | Quantity::Count(..))) || place.selector.is_some() {
        return Vec::new();
    }
    let cells = || {
        let is_cell = |anchor: &Anchor| anchor.fit >= Fit::Stem && page.item_of(anchor.run.node).is_some();
        let name = place
            .name
            .as_ref()
            .filter(|_| place.kind.is_none_or(|kind| kind == Kind::Text) && place.is_bare() && place.noun.is_none());
        name.into_iter()
            .flat_map(|name| page.anchors(&page.vocabulary.wording(&name.text)))
            .filter(move |own| is_cell(own))
    };
    let mut ways = match &within.relation {
        Relation::In => inside(cx, place, is_told),
        Relation::With => single(cells().map(|own| Scope::With(own.run.text.clone()))),
        Relation::Cell(column) => {
            let columns = if column.text == "owner" { OWNERS.to_vec() } else { vec![column.text.as_str()] };
            let scope = |own: Anchor| {
                let column = columns.iter().find(|column| page.is_under(own.run.node, column))?;
                Some(Scope::Cell { column: column.to_string(), text: own.run.text.clone() })
            };
            let ways = single(cells().filter_map(scope));
            // A card has no columns, and is known by whose it is. A first name will do.
            let by_key = || {
                let name = place.name.as_ref().filter(|own| {
                    column.text == "owner"
                        && !own.is_plain()
                        && place.is_bare()
                        && place.noun.is_none()
                        && place.kind.is_none()
                });
                let anchors = name.into_iter().flat_map(|name| {
                    page.anchors(&page.vocabulary.wording(&name.text))
                        .into_iter()
                        .filter(|own| own.run.text.starts_with(&name.text))
                });
                single(
                    anchors
                        .filter(|own| {
                            page.column_header(own.run.node).is_none()
                                && own.run.wording.len() <= LONGEST_NAME
                                && page.row_keyed_by(own).is_some()
                        })
                        .map(|own| Scope::Key(own.run.text.clone())),
                )
            };
            if ways.is_empty() { by_key() } else { ways }
        }
        Relation::Beside(side) => beside(cx, *side, place, is_told),
        Relation::Except => {
            let named = place.name.iter().flat_map(|name| page.anchors(&page.vocabulary.wording(&name.text)));
            single(
                named
                    .filter(Anchor::is_whole)
                    .take(1)
                    .map(|own| Scope::Not(Box::new(Scope::With(own.run.text.clone())))),
            )
        }
        Relation::Alias => vec![Vec::new()],
        Relation::Adjoining(_) => Vec::new(),
    };
    ways.dedup();
    ways
}

fn inside(cx: Context, place: &Description, is_told: bool) -> Ways {
    let (page, whole_page) = (cx.page, || vec![Vec::new()]);
    let present = |scope: Scope| single(Some(scope).filter(|own| page.has_scope(own)));
    let mut ways = match (&place.name, place.kind) {
        _ if let Some(element) = place.element => {
            Vec::from_iter(page.node(element).map(|node| scopes_around(page, node)))
        }
        (None, Some(Kind::Row) | None) if place.is_earlier => {
            Vec::from_iter(Some(cx.history.last_scope.clone()).filter(|own| !own.is_empty()))
        }
        (None, Some(Kind::Row) | None) if place.nth.is_some() || place.quantity.is_some() => {
            let is_alone = place.quantity.is_none() || page.lists().iter().all(|list| list.len() == 1);
            let is_called_so = place.noun.as_ref().is_none_or(|noun| page.uses_noun(&noun.text, None));
            if is_alone && is_called_so { present(Scope::Row(place.nth.unwrap_or(1))) } else { Vec::new() }
        }
        (None, Some(Kind::Row)) if place.noun.is_none() => Vec::from_iter(is_told.then(Vec::new)),
        (None, Some(Kind::Row) | None) => match &place.noun {
            Some(noun) if is_told && page.uses_noun(&noun.text, None) => whole_page(),
            _ => Vec::new(),
        },
        (None, _) if place.noun.is_some() || place.nth.is_some() => Vec::new(),
        (None, Some(Kind::Page)) => whole_page(),
        (None, Some(Kind::Home)) => Vec::from_iter(cx.scene().is_home().then(Vec::new)),
        (None, Some(Kind::List)) => Vec::from_iter((!page.lists().is_empty()).then(Vec::new)),
        (None, Some(Kind::Area(Area::Menu) | Kind::Dropdown)) if place.is_earlier => {
            single([Scope::In(Area::Popup), Scope::In(Area::Menu)])
        }
        (None, Some(Kind::Area(area))) => present(Scope::In(area)),
        (None, Some(Kind::Box | Kind::Text)) if !place.hints.is_empty() => whole_page(),
        (None, _) => Vec::new(),
        (Some(name), kind) => named(cx, place, name, kind),
    };
    // A place's looks are seen on what is in it.
    let looks = place
        .hints
        .iter()
        .filter_map(|hint| if let Hint::Look(look) = hint { Some(Scope::Looks(*look)) } else { None });
    ways.iter_mut().for_each(|way| way.extend(looks.clone()));
    ways
}

fn named(cx: Context, place: &Description, name: &Phrase, kind: Option<Kind>) -> Ways {
    let page = cx.page;
    let section = || single(Some(Scope::Section(name.text.clone())).filter(|own| page.has_scope(own)));
    let rows = || single(key_texts(page, place).into_iter().map(Scope::Key));
    let is_this_page = || {
        let words = page.vocabulary.wording(&name.text);
        let is_about = |line: &str| words.fit(&page.vocabulary.wording(line)).is_some_and(|fit| fit >= Fit::Part);
        Vec::from_iter((!name.is_quoted() && page.topic().lines().any(is_about)).then(Vec::new))
    };
    let or = |ways: Ways, other: &dyn Fn() -> Ways| if ways.is_empty() { other() } else { ways };
    let is_called_so = place.noun.as_ref().is_none_or(|noun| page.uses_noun(&noun.text, None));
    match kind {
        _ if place.nth.is_some() || place.quantity.is_some() => Vec::new(),
        Some(Kind::Row) => rows(),
        None | Some(Kind::Text) if place.noun.is_some() => {
            // In "the hire terms", a "hire" somewhere in a sentence names no part of the page.
            let anchors = page.anchors(&page.vocabulary.wording(&name.text));
            let is_title = anchors.is_empty()
                || anchors.iter().any(|own| own.is_whole() || page.heading_of(own.run.node).is_some());
            or(rows(), &|| if is_called_so && is_title { section() } else { Vec::new() })
        }
        None | Some(Kind::Text) => {
            or(or(rows(), &section), &|| if name.is_plain() { is_this_page() } else { Vec::new() })
        }
        _ if !is_called_so => Vec::new(),
        Some(Kind::Column) => {
            let headers = page.anchors(&page.vocabulary.wording(&name.text));
            let header =
                headers.iter().find(|own| own.is_whole() && page.enclosing(own.run.node, Role::Columnheader).is_some());
            or(single(header.map(|own| Scope::Column(own.run.text.clone()))), &section)
        }
        Some(Kind::Page) => or(section(), &is_this_page),
        Some(Kind::Tab) => {
            let is_in_front = |node: &Node| {
                page[*node].role.is_pressable()
                    && page.is_checked(*node)
                    && Naming::new(page, place, name).best(page, *node).is_some()
            };
            or(section(), &|| Vec::from_iter(page.nodes().find(is_in_front).map(|_| Vec::new())))
        }
        Some(Kind::Area(Area::Dialog)) => {
            section().into_iter().map(|way| [way, vec![Scope::In(Area::Dialog)]].concat()).collect()
        }
        // "The file list", on a page of files that has no part by that name.
        Some(Kind::List | Kind::Area(Area::Table | Area::Form)) if name.is_plain() => or(section(), &is_this_page),
        Some(kind) if kind.is_field() => {
            let fields = landmarks(cx, place).into_iter().filter(|own| page[*own].role.is_input());
            let own_boxes = single(fields.map(|own| Scope::Of(Box::new(page.target(own).identity))));
            if matches!(kind, Kind::Box | Kind::Dropdown) { or(section(), &|| own_boxes.clone()) } else { own_boxes }
        }
        Some(Kind::Section | Kind::List | Kind::Area(_)) => section(),
        _ => Vec::new(),
    }
}

/// The page's own texts for the rows, headings or captions that a description names.
pub fn key_texts(page: &View, place: &Description) -> Vec<String> {
    let Some(name) = &place.name else { return Vec::new() };
    let words = page.vocabulary.wording(&name.text);
    let is_key = |anchor: &&Anchor| {
        let is_called_so = place.noun.as_ref().is_none_or(|noun| page.uses_noun(&noun.text, Some(anchor.run.node)));
        let is_row = place.kind != Some(Kind::Row) || page.item_of(anchor.run.node).is_some();
        page.names_place_of(anchor, anchor.run.node)
            && is_row
            && is_called_so
            && page.message_at(anchor.run.node).is_none()
    };
    // A name is a whole key. Common words may be the end of one, or part of a title.
    let is_part = |anchor: &&Anchor| {
        let own = &anchor.run.wording;
        let is_title = own.len() > LONGEST_NAME
            && place.noun.is_some()
            && !name.is_quoted()
            && !name.text.contains(char::is_numeric);
        let is_its_sort =
            name.is_plain() && words.shares_head(own) && !words.lacks(own, WordList::Qualifiers, page.vocabulary);
        (place.is_partial || is_title || is_its_sort) && page.row_keyed_by(anchor).is_some()
    };
    let anchors = page.anchors(&words);
    let whole = |least: Fit| anchors.iter().filter(|own| own.fit >= least).filter(is_key).collect::<Vec<_>>();
    let tries = [
        whole(Fit::Exact),
        whole(if name.is_quoted() { Fit::Exact } else { Fit::Stem }),
        anchors.iter().filter(is_part).filter(is_key).collect(),
    ];
    let mut texts: Vec<String> =
        tries.into_iter().find(|own| !own.is_empty()).into_iter().flatten().map(|own| own.run.text.clone()).collect();
    texts.sort();
    texts.dedup();
    texts
}

/// "Next to Bob" is Bob's row, and "under Billing" that section. Otherwise it is a matter of where things stand.
fn beside(cx: Context, side: Side, place: &Description, is_told: bool) -> Ways {
    let page = cx.page;
    let is_control = place.kind.is_some_and(Kind::is_control);
    let as_place = match side {
        Side::Next | Side::Below
            if !is_control && place.element.is_none() && (side == Side::Next || place.kind != Some(Kind::Row)) =>
        {
            let heading = Description { kind: place.kind.filter(|kind| *kind != Kind::Heading), ..place.clone() };
            inside(cx, &heading, is_told)
        }
        _ => Vec::new(),
    };
    // The row below Ann is not Ann's, but a card has its button below its title.
    let is_plain_row = |scope: &Scope| {
        let anchors = scope.anchor().into_iter().flat_map(|text| page.anchors(&page.vocabulary.wording(text)));
        anchors.filter(Anchor::is_whole).all(|own| page.heading_of(own.run.node).is_none())
            && matches!(scope, Scope::Key(_))
    };
    let names_control =
        || landmarks(cx, place).iter().any(|node| page[*node].role == Role::Button || page[*node].role.is_field());
    // A form's heading often has the words of its button, and nothing of the form is under that.
    let is_heading = side == Side::Below
        && place
            .name
            .iter()
            .flat_map(|name| page.anchors(&page.vocabulary.wording(&name.text)))
            .any(|own| own.is_whole() && page.enclosing(own.run.node, Role::Heading).is_some());
    if !as_place.is_empty()
        && !as_place.iter().flatten().any(|own| side == Side::Below && is_plain_row(own))
        && (is_heading || !names_control())
    {
        return as_place;
    }
    let identity = |node: &Node| match page.data_row_of(*node) {
        // Each row has its own, and the other scopes tell which.
        Some(_) if page.is_control(*node) => {
            Some(sayso_page::Identity { scope: Vec::new(), ..page.target(*node).identity })
        }
        Some(_) if side == Side::Next => None,
        _ => Some(page.target(*node).identity),
    };
    single(
        landmarks(cx, place)
            .iter()
            .take(MOST_WAYS)
            .filter_map(identity)
            .map(|own| Scope::Beside { side, of: Box::new(own) }),
    )
}

/// The controls that a description names in full, or else the texts.
fn landmarks(cx: Context, place: &Description) -> Vec<Node> {
    let page = cx.page;
    let Ok(ways) = scopes_of(cx, place) else { return Vec::new() };
    if let Some(node) = place.element.and_then(|own| page.node(own)) {
        return Vec::from_iter(page.subtree(node).find(|own| Want::Point.cost(page, *own).is_some()));
    }
    if place.is_earlier && place.name.is_none() && place.kind.is_none() {
        return Vec::from_iter(cx.history.last_on(page));
    }
    let naming = place.name.as_ref().map(|name| Naming::new(page, place, name));
    let fits = |node: &Node| {
        page.is_open_to_use(*node)
            && Want::Point.cost(page, *node).is_some()
            && place
                .kind
                .is_none_or(|kind| kind_cost(page, *node, kind).is_some_and(|cost| cost == 0 || naming.is_some()))
            && naming.as_ref().map_or(place.kind.is_some(), |own| {
                own.best(page, *node).is_some_and(|(_, fit, _)| fit >= Fit::Synonym)
            })
            && ways.iter().any(|way| page.is_within(*node, way))
    };
    let (controls, texts): (Vec<Node>, Vec<Node>) =
        page.nodes().filter(fits).filter(|_| place.noun.is_none()).partition(|node| page.is_control(*node));
    let mut all = if controls.is_empty() { texts } else { controls };
    // Common words may be what one short text begins with: "the phone number", for "Phone ending in 42".
    if let Some(name) = place.name.as_ref().filter(|own| {
        all.is_empty() && own.is_plain() && place.is_bare() && place.kind.is_none() && place.noun.is_none()
    }) {
        let words = page.vocabulary.wording(&name.text);
        let opens = |own: &Anchor| {
            own.run.wording.concepts().starts_with(words.concepts())
                && own.run.wording.len() < 8
                && page[own.run.node].role == Role::Text
        };
        all = page.anchors(&words).into_iter().filter(opens).map(|own| own.run.node).collect();
        all.truncate(usize::from(all.len() == 1));
    }
    place.nth.map_or(all.clone(), |nth| Vec::from_iter(pick(&all, nth).copied()))
}
