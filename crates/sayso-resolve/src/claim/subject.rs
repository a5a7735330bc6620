//! The place on the page that a claim is about.

use crate::find::{Found, Miss, Query, Want, key_texts, place_at, scopes_of};
use crate::task::{Context, first_that_exists};
use sayso_judge::regions;
use sayso_page::{Area, Place, Role, Scope, Stop};
use sayso_step::{Claim, Clause, Description, Kind, Phrase, Predicate, Ref, Relation};
use sayso_view::Fit;
use sayso_view::text::contains;

/// Words that any form or list may be called by.
const ANY_FORM: [&str; 5] = ["change", "form", "submit", "data", "detail"];
/// What any form with a password is about.
const WITH_PASSWORD: [&str; 4] = ["account", "user", "register", "login"];

pub fn absent(own: &Description) -> Stop {
    let words = own.name.as_ref().map_or("", |name| &name.text);
    Stop::absent(format!("the page has nothing that is {own}"))
        .failed_if(own.noun.is_none() && own.name.as_ref().is_some_and(Phrase::is_quoted))
        .about(words)
}

/// Without the readings that cut up a name which the page has, or had, as one text.
pub fn undivided(cx: Context, thing: &Ref) -> Ref {
    let names = |own: &'_ Description| -> Vec<Phrase> {
        own.name.iter().chain(own.within.iter().flat_map(|own| &own.place.name)).cloned().collect()
    };
    let is_one_text = |name: &Phrase| {
        let lines = cx.history.seen.iter().flat_map(|own| own.lines()).chain(cx.page.text().lines());
        !name.is_plain() && name.text.contains(' ') && lines.into_iter().any(|line| line.trim() == name.text)
    };
    let mut whole: Vec<Phrase> = thing.0.iter().flat_map(names).collect();
    whole.sort_by_key(|own| (own.span.start, own.span.end));
    whole.dedup();
    whole.retain(is_one_text);
    let is_piece = |own: &Phrase| {
        whole.iter().any(|all| all.span.start <= own.span.start && own.span.end <= all.span.end && all.span != own.span)
    };
    let kept: Vec<Description> =
        thing.0.iter().filter(|own| !names(own).iter().any(is_piece)).map(|own| by_column(cx, own)).collect();
    if kept.is_empty() { thing.clone() } else { Ref(kept) }
}

/// The readings, with those last that take only a part of a value whose words the page has in a row.
pub fn uncut_first<'r>(cx: Context, readings: &'r [Vec<Clause>]) -> Vec<&'r Vec<Clause>> {
    let value = |own: &'r Vec<Clause>| match &own[..] {
        [Clause::Expect(Claim { predicate: Predicate::Matches { value, .. }, .. })] => Some(value),
        _ => None,
    };
    let whole: Vec<&Phrase> = readings
        .iter()
        .filter_map(value)
        .filter(|own| !own.is_plain() && contains(cx.page.text(), &own.text))
        .collect();
    let is_piece = |own: &Phrase| {
        whole.iter().any(|all| all.span.start <= own.span.start && own.span.end <= all.span.end && all.span != own.span)
    };
    let mut sorted: Vec<_> = readings.iter().collect();
    sorted.sort_by_key(|own| value(own).is_some_and(is_piece));
    sorted
}

/// "The status badge" is the one in the Status column, whatever it says.
fn by_column(cx: Context, own: &Description) -> Description {
    let (page, name) = (cx.page, own.name.as_ref().filter(|name| own.kind == Some(Kind::Badge) && name.is_plain()));
    let heads = |name: &&Phrase| {
        page.anchors(&page.vocabulary.wording(&name.text))
            .iter()
            .any(|own| own.is_whole() && page.enclosing(own.run.node, Role::Columnheader).is_some())
    };
    name.filter(heads).map_or(own.clone(), |name| {
        let column = Description { kind: Some(Kind::Column), ..Description::named(name.clone()) };
        Description { name: None, ..own.clone() }.related(Relation::In, column)
    })
}

/// The scopes of a description, which the page must have in just one way.
pub fn scope_of(cx: Context, own: &Description) -> Result<Vec<Scope>, Stop> {
    if own.within.iter().any(|own| own.relation == Relation::Alias)
        || own.hints.iter().any(|own| matches!(own, sayso_step::Hint::Picture(_)))
    {
        return Err(absent(own).failed_if(false));
    }
    let mut ways = scopes_of(cx, own)?;
    ways.pop().filter(|_| ways.is_empty()).ok_or_else(|| {
        Stop::tie(format!("several things fit {own}")).help("quote the whole name of its row or section")
    })
}

/// A breadcrumb or a label elsewhere may have the same words, and is then not what they stand for.
fn heads_page(cx: Context, name: &str) -> bool {
    let page = cx.page;
    page.main_headings()
        .into_iter()
        .take(1)
        .any(|own| page.content(own).eq_ignore_ascii_case(name) && page.data_row_of(own).is_none())
}

/// The place in those scopes, in the simplest form that says so.
pub fn placed(cx: Context, place: Place, scope: Vec<Scope>) -> Place {
    let is_row = |key: &String| regions(cx.scene(), &Place::Item(key.clone())).is_ok_and(|rows| !rows.is_empty());
    match (place, &scope[..]) {
        (place, []) => place,
        (Place::Page, [Scope::Key(name)]) if heads_page(cx, name) => Place::Section(name.clone()),
        (Place::Page | Place::Rows, [Scope::Key(key)]) if is_row(key) => Place::Item(key.clone()),
        (Place::Page, [Scope::Key(name) | Scope::Section(name)]) if !cx.page.sections(name).is_empty() => {
            Place::Section(name.clone())
        }
        (Place::Page, [Scope::In(area)]) if !cx.page.areas(*area).is_empty() => Place::Area(*area),
        (Place::Page | Place::Rows, [Scope::Row(nth)]) => Place::Row { nth: *nth, of: String::new() },
        (Place::Page | Place::Rows, [Scope::Row(nth), rest @ ..])
            if rest.iter().all(|own| matches!(own, Scope::Section(_) | Scope::In(_))) =>
        {
            Place::Where { of: Box::new(Place::Row { nth: *nth, of: String::new() }), scope: rest.to_vec() }
        }
        (Place::Page | Place::Rows, [Scope::Column(label), item] | [item, Scope::Column(label)]) => {
            Place::Labelled { label: label.clone(), item: Some(item.clone()) }
        }
        (Place::Labelled { label, item: None }, [item]) => Place::Labelled { label, item: Some(item.clone()) },
        (place, _) => Place::Where { of: Box::new(place), scope },
    }
}

/// Whether the description is only a common word for what this page, or the one before, is about.
pub fn is_borne_out(cx: Context, own: &Description) -> bool {
    let page = cx.page;
    let is_used = |noun: &Phrase| {
        let words = page.vocabulary.wording(&noun.text);
        let said =
            page.messages().iter().fold(cx.history.before.topic.clone(), |text, own| format!("{text} {}", own.text));
        let is_account = |concept: &str| cx.history.before.had_password && WITH_PASSWORD.contains(&concept);
        words.concepts().iter().all(|own| {
            ANY_FORM.contains(&own.as_str()) || is_account(own) || page.vocabulary.wording(&said).has_form_of(own)
        }) || page.uses_noun(&noun.text, None)
    };
    own.name.is_none()
        && own.is_bare()
        && own.noun.as_ref().is_none_or(is_used)
        && own.kind.is_none_or(|kind| matches!(kind, Kind::List | Kind::Row | Kind::Area(Area::Table | Area::Form)))
}

/// The field that a description names.
pub fn field(cx: Context, own: &Description) -> Result<Found, Stop> {
    let thing = Ref::from(own.clone());
    let query = Query::new(&thing, Want::Value);
    let is_named = |found: &Found| {
        own.element.is_some_and(|own| cx.page.node(own) == Some(found.node))
            || own.kind.is_some()
            || own.selector.is_some()
            || own.is_earlier
            || found.is_whole() && found.name.as_ref().is_some_and(|(name, _)| name.is_shown())
    };
    match cx.find_where(query, is_named) {
        Ok(found) => Ok(found),
        Err(Miss::Covered(found)) => Ok(*found),
        Err(miss) => {
            Err(cx.stop(query, miss, &|words| words.into())).map_err(|stop| Stop { suggestions: Vec::new(), ..stop })
        }
    }
}

/// The part of the page that a description stands for. It is not looked for where its kind says that it may be absent.
pub fn holder(cx: Context, own: &Description) -> Result<Place, Stop> {
    let (page, scope) = (cx.page, scope_of(cx, own)?);
    let name = own.name.as_ref().map(|name| name.text.clone());
    let exists = |place: &Place| regions(cx.scene(), place).is_ok_and(|own| !own.is_empty());
    let is_called_so = own.noun.as_ref().is_none_or(|noun| page.uses_noun(&noun.text, None));
    let within = |place: Place| Some(placed(cx, place, scope.clone()));
    let as_scope = || {
        let inner = Description::default().related(Relation::In, own.clone());
        let scope = scope_of(cx, &inner).ok()?;
        let is_row = matches!(own.kind, Some(Kind::Row) | None)
            && scope.iter().any(|own| !matches!(own, Scope::Section(_) | Scope::In(_) | Scope::Key(_)))
            || !own.is_kind_of_list()
                && !key_texts(page, own).is_empty()
                && exists(&placed(cx, Place::Rows, scope.clone()));
        let is_list = scope.is_empty() && own.is_kind_of_list();
        Some(placed(cx, if is_row || is_list { Place::Rows } else { Place::Page }, scope))
    };
    let labelled = || {
        let label = name.clone().filter(|_| {
            own.nth.is_none()
                && is_called_so
                && own.noun.as_ref().zip(own.name.as_ref()).is_none_or(|(noun, name)| noun.span.start < name.span.start)
        })?;
        within(Place::Labelled { label, item: None }).filter(exists)
    };
    let is_key = || {
        own.name.iter().flat_map(|name| page.anchors(&page.vocabulary.wording(&name.text))).any(|own| {
            own.fit >= Fit::Stem
                && page.row_keyed_by(&own).is_some_and(|row| {
                    page.data_row_of(row) == Some(row)
                        && (page[row].role != Role::Row
                            || page.cells(row).count() > 2
                            || page.column_header(own.run.node).is_some())
                })
        })
    };
    let place = match own.kind {
        _ if let Some(element) = own.element => page.node(element).map(|node| {
            let place = place_at(cx.scene(), node);
            if scope.is_empty() { place } else { Place::Where { of: Box::new(place), scope: scope.clone() } }
        }),
        _ if own.selector.is_some() || own.kind.is_some_and(|kind| kind.is_control() && kind != Kind::Box) => {
            let found = cx
                .require(&own.clone().into(), Want::Point, "")
                .map_err(|stop| Stop { suggestions: Vec::new(), ..stop })?;
            Some(Place::Element(Box::new(found.target(page))))
        }
        _ if own.quantity.is_some() => None,
        Some(Kind::Heading | Kind::Message(_) | Kind::Toast(_) | Kind::Badge) if own.nth.is_some() || !is_called_so => {
            None
        }
        Some(Kind::Badge) => {
            within(Place::Badge(name.clone().or(own.noun.as_ref().map(|own| own.text.clone())).unwrap_or_default()))
                .filter(|own| name.is_none() || exists(own))
        }
        Some(Kind::Heading) if name.is_none() => {
            within(if scope.is_empty() { Place::MainHeading } else { Place::Heading })
        }
        // "The dialog title".
        Some(Kind::Heading)
            if own.name.as_ref().is_some_and(|name| page.vocabulary.wording(&name.text).means("dialog")) =>
        {
            Some(placed(cx, Place::Heading, vec![Scope::In(Area::Dialog)]))
        }
        Some(Kind::Message(tone)) if name.is_none() => within(Place::Message(tone)),
        Some(Kind::Toast(tone)) if name.is_none() => within(Place::Toast(tone)),
        Some(Kind::Area(Area::Dialog)) if name.is_none() && own.noun.is_none() => within(Place::Area(Area::Dialog)),
        Some(Kind::Column) => labelled().or_else(as_scope),
        None if let Some(name) = own
            .name
            .as_ref()
            .filter(|name| name.is_plain() && own.is_bare() && own.noun.is_none() && heads_page(cx, &name.text)) =>
        {
            Some(Place::Section(name.text.clone()))
        }
        None | Some(Kind::Text) if is_key() && !scope.iter().any(|own| matches!(own, Scope::Row(_))) => {
            as_scope().or_else(labelled)
        }
        None | Some(Kind::Text) => labelled().or_else(as_scope),
        _ => as_scope(),
    };
    place.ok_or_else(|| absent(own))
}

/// Where the value is that a step remembers.
pub fn value_of(cx: Context, what: &Ref) -> Result<Place, Stop> {
    let in_field = what.0.iter().map(|own| Ok(Place::Element(Box::new(field(cx, own)?.target(cx.page)))));
    let is_value = |place: &Place| !matches!(place, Place::Page | Place::Rows);
    let shown = what
        .0
        .iter()
        .map(|own| holder(cx, own).and_then(|place| Some(place).filter(is_value).ok_or_else(|| absent(own))));
    first_that_exists(in_field.chain(shown))
}
