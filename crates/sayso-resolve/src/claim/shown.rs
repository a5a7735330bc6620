//! That a thing is there as described: in its place, in its number, with its looks.

use super::arrival::{arrival, is_at};
use super::check::{check, opposite};
use super::count::{controls_like, count, only};
use super::subject::{absent, holder, placed, scope_of};
use super::value::matches;
use crate::find::key_texts;
use crate::task::{Context, Plan, first_that_exists};
use sayso_judge::{controls, holds};
use sayso_page::{Area, Bound, Countable, Place, Scope, Side, Stop, Test};
use sayso_step::{Claim, Comparison, Description, Form, Kind, Phrase, Quantity, Ref, Relation};
use sayso_view::text::contains;
use sayso_view::{Anchor, Fit};

/// A name in a list is a whole cell. More words than this are a sentence, which may be part of one.
const LONGEST_NAME: usize = 4;

/// First the readings whose words the page has as they stand, wherever that is. Then the others, likeliest first.
pub fn shown(cx: Context, claim: &Claim, thing: &Ref) -> Plan {
    let page = cx.page;
    let name_is_there = |own: &&Description| {
        own.name.as_ref().is_some_and(|name| contains(page.text(), &name.text) || is_counter(cx, name))
    };
    let words = |own: &Description| own.name.as_ref().map_or(0, |name| name.text.split(' ').count());
    // In "an error message", the words say what kind of thing, though the page may have them as a text too.
    let is_only_kind = thing
        .0
        .iter()
        .any(|own| own.name.is_none() && own.noun.is_none() && own.kind.is_some() && own.quantity.is_none());
    // "3 tickets are listed" counts rows, though a text may give a number of tickets too.
    let counts_rows = thing.0.iter().any(|own| {
        matches!(own.quantity, Some(Quantity::Count(..)))
            && own.name.is_none()
            && own.within.iter().any(|own| own.place.is_kind_of_list())
    });
    let readings = thing.0.iter().filter(|own| !counts_rows || own.quantity.is_some());
    let (mut literal, mut others): (Vec<&Description>, Vec<&Description>) =
        readings.partition(|own| !is_only_kind && name_is_there(own));
    literal.sort_by_key(|own| (std::cmp::Reverse(words(own)), own.kind.is_none()));
    // A longer name that is nowhere would prove nothing by its absence.
    others.retain(|own| {
        !claim.negated
            || !thing.0.iter().any(|other| {
                other.name.is_some() && words(other) < words(own) && other.within.len() >= own.within.len()
            })
            || cx.scene().has_seen(&own.name.as_ref().map(|own| own.text.clone()).unwrap_or_default())
    });
    others.retain(|own| !is_only_kind || own.name.is_none() || own.name.as_ref().is_some_and(Phrase::is_quoted));
    first_that_exists(literal.into_iter().chain(others).map(|own| one(cx, claim, own)))
}

/// The page has these words with some number: "2 items left" for "3 items left".
fn is_counter(cx: Context, name: &Phrase) -> bool {
    let (page, is_number) = (cx.page, |word: &str| word.parse::<u32>().is_ok());
    let rest =
        name.text.split_once(' ').filter(|(first, _)| is_number(first)).map(|(_, rest)| page.vocabulary.wording(rest));
    let counts = |anchor: &Anchor, rest: &sayso_view::Wording| {
        let concepts = anchor.run.wording.concepts();
        concepts.windows(rest.concepts().len() + 1).any(|own| is_number(&own[0]) && own[1..] == *rest.concepts())
    };
    rest.is_some_and(|rest| page.anchors(&rest).iter().any(|own| counts(own, &rest)))
}

fn one(cx: Context, claim: &Claim, own: &Description) -> Plan {
    match own.quantity {
        Some(Quantity::Count(bound, number)) => return count(cx, claim, own, bound, number),
        Some(Quantity::Only) => return only(cx, claim, own),
        Some(Quantity::All { of: Some(number) }) => return count(cx, claim, own, Bound::Exactly, number),
        Some(Quantity::All { of: None }) => return Err(absent(own).help("sayso cannot know how many there should be")),
        None => {}
    }
    if let Some(plan) = in_order(cx, claim, own).or_else(|| in_holder(cx, claim, own)) {
        return plan;
    }
    let is_sure = own.name.as_ref().is_none_or(|name| !name.is_plain());
    let test = match (own.kind, &own.name) {
        _ if own.element.is_some() => Test::Shown { place: holder(cx, own)? },
        _ if let Some(selector) = &own.selector => {
            Test::Count { of: Countable::Matches(selector.clone()), bound: Bound::AtLeast, number: "1".into() }
        }
        (Some(Kind::Page | Kind::Home), _)
            if own.name.is_some() || own.kind == Some(Kind::Home) || !own.within.is_empty() =>
        {
            return arrival(cx, claim, own);
        }
        (Some(kind), _) if kind.is_control() && kind != Kind::Box || kind == Kind::Image => {
            let control = controls_like(cx, own)?;
            // A control that is nowhere may have been another kind of thing, or called something else.
            let is_known = own.name.as_ref().is_none_or(|name| !name.is_plain() || cx.scene().has_seen(&name.text));
            if controls(cx.page, &sayso_page::Controls { scope: Vec::new(), ..control.clone() })?.is_empty()
                && (!is_known || !claim.negated)
            {
                return Err(absent(own));
            }
            Test::Control { control }
        }
        (Some(Kind::Row), _) | (None, None) => return row(cx, claim, own),
        (None, Some(_))
            if own.noun.is_some()
                && (own.within.iter().any(|own| own.place.is_kind_of_list())
                    || !key_texts(cx.page, own).is_empty()) =>
        {
            return row(cx, claim, own);
        }
        (None | Some(Kind::Text), Some(name)) => return text(cx, claim, own, name),
        (
            Some(Kind::Heading | Kind::Message(_) | Kind::Toast(_) | Kind::Badge | Kind::Area(Area::Dialog)),
            Some(name),
        ) => {
            let place = match holder(cx, &Description { name: None, ..own.clone() })? {
                Place::MainHeading => Place::Heading,
                place => place,
            };
            // "The welcome message" is one that says welcome.
            let is_described = name.is_plain() && !contains(cx.page.text(), &name.text);
            if is_described && claim.negated && !cx.scene().has_seen(&name.text) {
                return Err(absent(own));
            }
            let whole = matches!(own.kind, Some(Kind::Badge));
            if is_described {
                Test::Says { words: name.text.clone(), place }
            } else {
                Test::Text { text: name.text.clone(), place, whole }
            }
        }
        (Some(Kind::Column), Some(name))
            if own.nth.is_none()
                && own.hints.is_empty()
                && own.within.iter().all(|own| own.place.is_kind_of_list() && own.place.name.is_none()) =>
        {
            let test = Test::Text { text: name.text.clone(), place: Place::ColumnHeader, whole: true };
            // Unquoted words that head no column may be a list of several names.
            if !name.is_quoted() && !claim.negated && !holds(cx.scene(), &test) {
                return Err(absent(own));
            }
            test
        }
        (Some(Kind::Section | Kind::List | Kind::Area(_) | Kind::Box), Some(name))
            if own.is_bare() && own.noun.is_none() =>
        {
            let place = Place::Section(name.text.clone());
            if !holds(cx.scene(), &Test::Shown { place: place.clone() })
                && !(claim.negated && (!name.is_plain() || cx.scene().has_seen(&name.text)))
            {
                return if is_at(cx, own) { arrival(cx, claim, own) } else { Err(absent(own)) };
            }
            Test::Shown { place }
        }
        (Some(Kind::List), None) => {
            return count(cx, claim, &Description { kind: Some(Kind::Row), ..own.clone() }, Bound::AtLeast, 1);
        }
        (Some(Kind::Area(area)), None) if own.is_bare() && own.noun.is_none() => {
            Test::Shown { place: Place::Area(area) }
        }
        (Some(Kind::Area(area)), None) if own.within.is_empty() && own.nth.is_none() && own.noun.is_none() => {
            Test::Shown { place: Place::Where { of: Box::new(Place::Area(area)), scope: scope_of(cx, own)? } }
        }
        (Some(Kind::Heading | Kind::Message(_) | Kind::Toast(_) | Kind::Badge), None) => {
            Test::Shown { place: holder(cx, own)? }
        }
        _ => return Err(absent(own)),
    };
    Ok(check(claim, test, is_sure))
}

/// "A is above B", of two rows of one list.
fn in_order(cx: Context, claim: &Claim, own: &Description) -> Option<Plan> {
    let page = cx.page;
    let (order, rest) = own.within.split_first().filter(|_| own.hints.is_empty() && own.nth.is_none())?;
    let (side, adjacent) = match order.relation {
        Relation::Beside(side @ (Side::Above | Side::Below)) => (side, false),
        Relation::Adjoining(side @ (Side::Above | Side::Below)) => (side, true),
        _ => return None,
    };
    let row = |own: &Description| {
        let key = key_texts(page, &Description { kind: Some(Kind::Row), ..own.clone() })
            .pop()
            .filter(|_| own.kind.is_none_or(|kind| kind == Kind::Row))?;
        let rows: Vec<usize> = page
            .anchors(&page.vocabulary.wording(&key))
            .iter()
            .filter(|own| own.is_whole())
            .filter_map(|own| page.row_keyed_by(own))
            .filter(|row| page.data_row_of(*row) == Some(*row))
            .collect();
        Some((key, rows))
    };
    let ((one, rows), (other, others)) = (row(own)?, row(&order.place)?);
    let is_one_list = rows.iter().any(|own| others.iter().any(|other| page.parent(*own) == page.parent(*other)));
    let texts = if side == Side::Above { vec![one, other] } else { vec![other, one] };
    let is_in_list = rest.iter().all(|own| own.place.is_kind_of_list() && own.place.name.is_none());
    (is_one_list && is_in_list).then(|| Ok(check(claim, Test::Order { texts, adjacent, scope: Vec::new() }, true)))
}

/// "X is shown in the toast" says what the toast says.
fn in_holder(cx: Context, claim: &Claim, own: &Description) -> Option<Plan> {
    let name = own
        .name
        .as_ref()
        .filter(|_| own.kind.is_none_or(|kind| kind == Kind::Text) && own.noun.is_none() && own.hints.is_empty())?;
    let (first, rest) = own.within.split_first().filter(|(first, _)| first.relation == Relation::In)?;
    let holds_text = |kind: Kind| {
        matches!(kind, Kind::Message(_) | Kind::Toast(_) | Kind::Badge | Kind::Heading)
            || kind.is_control() && kind != Kind::Box && kind != Kind::Tab
    };
    let holder = Description { within: rest.to_vec(), ..first.place.clone() };
    first.place.kind.is_some_and(holds_text).then(|| matches(cx, claim, &holder, Comparison::Contains, name))
}

fn text(cx: Context, claim: &Claim, own: &Description, name: &Phrase) -> Plan {
    let (page, scene) = (cx.page, cx.scene());
    // The list may have gone with its last row.
    let (lists, within): (Vec<_>, Vec<_>) = own.within.iter().cloned().partition(|own| {
        own.relation == Relation::In
            && own.place.kind == Some(Kind::List)
            && own.place.name.is_none()
            && own.place.noun.is_none()
    });
    let scope = scope_of(cx, &Description { within, ..own.clone() })?;
    let is_listed = own.within.iter().any(|own| own.place.is_kind_of_list() || own.place.nth.is_some());
    let is_there =
        contains(page.text(), &name.text) || cx.history.activity.appeared.iter().any(|own| contains(own, &name.text));
    let is_called_so = own.noun.as_ref().is_none_or(|noun| claim.negated || page.uses_noun(&noun.text, None));
    // Common words that were never on the page may only describe something.
    let is_known = name.is_quoted()
        || scene.has_seen(&name.text)
        || is_counter(cx, name)
        || !name.is_plain()
            && claim.negated
            && name.text.split(' ').all(|word| {
                !word.starts_with(char::is_lowercase)
                    || word.contains(char::is_numeric)
                    || word.contains(['-', '.', '@'])
            });
    if own.nth.is_some() || !is_called_so || !is_there && !is_known {
        return Err(absent(own).help(nearest_text(cx, &name.text)));
    }
    let is_whole_cell = |text: &str| text.lines().any(|line| line.trim() == name.text);
    let whole = is_listed
        && name.text.split(' ').count() <= LONGEST_NAME
        && !name.text.starts_with(char::is_numeric)
        && (!claim.negated || cx.history.seen.iter().any(|own| is_whole_cell(own)));
    let place =
        placed(cx, if scope.is_empty() && (is_listed || !lists.is_empty()) { Place::Rows } else { Place::Page }, scope);
    let is_partly_there =
        whole && is_there && !holds(scene, &Test::Text { text: name.text.clone(), place: place.clone(), whole });
    let is_part_of_cell =
        is_partly_there && holds(scene, &Test::Text { text: name.text.clone(), place: Place::Rows, whole: false });
    Ok(check(claim, Test::Text { text: name.text.clone(), place, whole }, !name.is_plain() && !is_part_of_cell))
}

fn nearest_text(cx: Context, text: &str) -> String {
    let lines = cx.page.text().lines().map(|line| ((), sayso_view::text::collapse(line)));
    sayso_view::text::nearest(text, lines)
        .first()
        .map_or("the page shows no text".into(), |(_, line)| format!("the nearest text: \"{line}\""))
}

/// A row is there if a row has its key. A lone card is no row of any list, and is known by its link or heading.
fn row(cx: Context, claim: &Claim, own: &Description) -> Plan {
    let page = cx.page;
    // "A row for Bob" is Bob's row.
    let own = match (&own.name, own.within.split_first()) {
        (None, Some((first, rest)))
            if first.relation == Relation::In
                && first.place.kind.is_none()
                && first.place.name.is_some()
                && own.nth.is_none()
                && first.place.name.iter().all(|name| {
                    page.sections(&name.text).is_empty()
                        || !key_texts(page, &Description { kind: Some(Kind::Row), ..first.place.clone() }).is_empty()
                }) =>
        {
            Description { within: rest.to_vec(), kind: Some(Kind::Row), ..first.place.clone() }
        }
        (None, _) if own.is_earlier => {
            let key = cx.history.last_scope.iter().find_map(Scope::anchor).ok_or_else(|| absent(own))?;
            Description { name: Some(Phrase::new(key, Form::Quoted)), is_earlier: false, ..own.clone() }
        }
        _ => own.clone(),
    };
    let Some(name) = &own.name else {
        if own.nth.is_some() {
            let looks = scope_of(cx, &Description { within: Vec::new(), ..own.clone() })?;
            let row = holder(cx, &Description { hints: Vec::new(), ..own.clone() })?;
            let place = if looks.is_empty() {
                row
            } else {
                Place::Where {
                    of: Box::new(Place::Rows),
                    scope: scope_of(cx, &Description::default().related(Relation::In, own.clone()))?,
                }
            };
            return Ok(check(claim, Test::Shown { place }, true));
        }
        let any = Description { quantity: None, ..own.clone() };
        return if claim.negated {
            count(cx, &opposite(claim), &any, Bound::Exactly, 0)
        } else {
            count(cx, claim, &any, Bound::AtLeast, 1)
        };
    };
    let as_row = Description { kind: Some(Kind::Row), ..own.clone() };
    let mentions = page.anchors(&page.vocabulary.wording(&name.text));
    let is_mentioned = mentions.iter().any(|own| own.fit >= Fit::Stem && page.data_row_of(own.run.node).is_some());
    let in_lists = Description { kind: None, noun: own.noun.clone().filter(|_| !claim.negated), ..own.clone() }
        .related(Relation::In, Description::of_kind(Kind::List));
    let key = match &key_texts(page, &as_row)[..] {
        [key] => key.clone(),
        [] if is_mentioned && own.noun.as_ref().is_none_or(|noun| page.uses_noun(&noun.text, None)) => {
            name.text.clone()
        }
        [] if is_mentioned => return Err(absent(&own)),
        [] => return text(cx, claim, &in_lists, name),
        several => return Err(Stop::tie(format!("{} rows fit {name}", several.len()))),
    };
    let within = own
        .within
        .iter()
        .filter(|own| !(own.place.kind == Some(Kind::List) && own.place.name.is_none()))
        .cloned()
        .collect();
    let scope = [vec![Scope::Key(key)], scope_of(cx, &Description { within, ..own.clone() })?].concat();
    let place = if let [Scope::Key(key)] = &scope[..] {
        Place::Item(key.clone())
    } else {
        Place::Where { of: Box::new(Place::Rows), scope }
    };
    Ok(check(claim, Test::Shown { place }, !name.is_plain()))
}
