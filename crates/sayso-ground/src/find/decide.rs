//! Of the readings, takes the one that is clearly ahead of the next different outcome, or none.

use super::hint::{COLOURS, PLACES, contradicts, has_colour, size, toward};
use super::propose::weakness;
use super::{Found, Miss, Query, Scene, Want};
use crate::page::{Node, Page};
use crate::words::{Class, Fit};
use sayso_page::{NameSource, Role, Scope};

/// A reading this far behind the best is out of the running.
const MARGIN: i32 = 7;

pub(super) fn decide(scene: Scene, query: Query, readings: Vec<Found>) -> Result<Found, Miss> {
    let page = scene.page;
    let (covered, mut open): (Vec<_>, Vec<_>) =
        readings.into_iter().partition(|found| page[found.node].covered && !query.hidden);
    let best = open.iter().map(|found| found.score).max();
    let exact = |found: &Found| found.name.as_ref().is_some_and(|(_, fit)| *fit == Fit::Exact);
    let in_front = open.iter().any(|found| exact(found) && page[found.node].role != Role::Text);
    if let Some(behind) = covered.into_iter().max_by_key(|found| found.score)
        && best.is_none_or(|best| exact(&behind) && behind.score > best && !in_front)
    {
        return Err(Miss::Covered(Box::new(behind)));
    }
    level_across_tables(page, &mut open);
    // A name that takes in a word is better than one that leaves it over.
    let fewest = open
        .iter()
        .filter(|found| found.is_whole() && best.is_some_and(|best| best - found.score < 3 * MARGIN))
        .map(|found| found.spare)
        .min();
    open.retain(|found| fewest.is_none_or(|fewest| found.spare <= fewest));
    let best = open.iter().map(|found| found.score).max().ok_or(Miss::Absent)?;
    open.retain(|found| best - found.score < MARGIN);
    // A list that has just opened is what the step is about, though a link elsewhere may look the same.
    narrow(&mut open, |found| found.nth.is_none() && scene.memory.in_fresh_layer(page, found.node));
    let mut rivals = distinct(page, open);
    if let Some(nth) = rivals.iter().find_map(|found| found.nth) {
        let mut found = pick(&rivals, nth).ok_or(Miss::Absent)?.clone();
        found.scope.push(Scope::Nth(nth));
        return Ok(found);
    }
    keep_innermost(&mut rivals, |found| &found.places);
    keep_nearest(page, &mut rivals);
    follow_hints(page, &mut rivals);
    prefer_context(scene, query, &mut rivals);
    match rivals.len() {
        0 => Err(Miss::Absent),
        1 if rivals[0].is_second_hand => Err(Miss::Absent),
        1 => Ok(rivals.remove(0)),
        _ => Err(Miss::Tie(rivals)),
    }
}

/// That one table spells "Edit" out, and another has it as a tooltip, does not say which of them is meant.
fn level_across_tables(page: &Page, readings: &mut [Found]) {
    let place = |found: &Found| {
        let (name, _) = found.name.as_ref().filter(|(name, _)| found.is_whole() && name.source <= NameSource::Icon)?;
        Some((page.enclosing(found.node, Role::Table).filter(|_| page.is_control(found.node))?, weakness(name.source)))
    };
    let Some((table, least)) = readings.iter().max_by_key(|found| found.score).and_then(place) else { return };
    for found in readings {
        let apart = |(own, _): &(Node, i32)| !page.holds(*own, table) && !page.holds(table, *own);
        found.score += place(found).filter(apart).map_or(0, |(_, own)| (own - least).max(0));
    }
}

/// 1 is the first, -1 the last.
pub fn pick<T>(among: &[T], nth: i32) -> Option<&T> {
    let steps = usize::try_from(nth.unsigned_abs()).ok()?;
    among.get(if nth > 0 { steps - 1 } else { among.len().checked_sub(steps)? })
}

/// One reading for each outcome, in the order of the page.
fn distinct(page: &Page, readings: Vec<Found>) -> Vec<Found> {
    let mut kept: Vec<Found> = Vec::new();
    for found in readings {
        let worth = |found: &Found| {
            (
                page.visible(found.node),
                page[found.node].role.is_pressable() || page[found.node].role.is_input(),
                found.score,
            )
        };
        match kept.iter_mut().find(|other| {
            same_outcome(page, other.node, found.node) && (found.hints.is_empty() || page.holds(other.node, found.node))
        }) {
            Some(other)
                if worth(&found) > worth(other)
                    || (page.holds(other.node, found.node) && worth(&found) == worth(other)) =>
            {
                *other = found
            }
            Some(_) => {}
            None => kept.push(found),
        }
    }
    kept
}

pub fn same_outcome(page: &Page, one: Node, other: Node) -> bool {
    let (left, right) = (&page[one], &page[other]);
    let rows = page.records_of(one).next().zip(page.records_of(other).next());
    let other_rows = rows.is_some_and(|(one, other)| {
        one != other
            && page.parent(one) == page.parent(other)
            && page.alike(one, other)
            && (page[one].role != Role::Generic || page.has_own_words(one))
    });
    let same_link = !left.href.is_empty() && left.href == right.href;
    // A long form often has its submit button at both ends.
    let same_submit = left.submits
        && right.submits
        && left.form.is_some()
        && (left.form, &left.name, &left.field_name, &left.value)
            == (right.form, &right.name, &right.field_name, &right.value);
    let nested = page.holds(one, other) || page.holds(other, one);
    nested || (!other_rows && (same_link || same_submit && rows.is_none()))
}

/// Drops each whose named place holds, and is larger than, another's.
pub fn keep_innermost<T>(rivals: &mut Vec<T>, places: impl Fn(&T) -> &[std::ops::Range<Node>]) {
    let all: Vec<Vec<_>> = rivals.iter().map(|rival| places(rival).to_vec()).collect();
    rivals.retain(|rival| {
        let own = places(rival);
        let inside = |other: &Vec<std::ops::Range<Node>>| {
            other.len() == own.len()
                && other.iter().zip(own).all(|(inner, outer)| outer.start <= inner.start && inner.end <= outer.end)
        };
        !all.iter().any(|other| other != own && inside(other))
    });
}

fn narrow(rivals: &mut Vec<Found>, test: impl Fn(&Found) -> bool) {
    if rivals.len() > 1 && rivals.iter().any(&test) {
        rivals.retain(test);
    }
}

/// Of several "next to" one text, the one that is much the nearest.
fn keep_nearest(page: &Page, rivals: &mut Vec<Found>) {
    let gap = |found: &Found| {
        let (own, text) = (page[found.node].rect, page[found.beside?].rect);
        let apart = |start: i32, len: i32, other: i32, other_len: i32| {
            (i64::from(start.max(other))
                - (i64::from(start) + i64::from(len)).min(i64::from(other) + i64::from(other_len)))
            .max(0)
        };
        Some(apart(own.0, own.2, text.0, text.2) + 5 * apart(own.1, own.3, text.1, text.3))
    };
    let one_text = rivals.windows(2).all(|pair| pair[0].beside == pair[1].beside);
    if let Some(nearest) = rivals.iter().filter_map(gap).min().filter(|_| one_text) {
        narrow(rivals, |found| gap(found).is_some_and(|gap| gap <= nearest * 2 + 10));
    }
}

fn follow_hints(page: &Page, rivals: &mut Vec<Found>) {
    let hints: Vec<Class> = rivals.first().map(|found| found.hints.clone()).unwrap_or_default();
    rivals.retain(|found| {
        !hints
            .iter()
            .any(|hint| (COLOURS.contains(hint) || PLACES.contains(hint)) && contradicts(page, found.node, *hint))
    });
    for colour in hints.iter().filter(|hint| COLOURS.contains(hint)) {
        narrow(rivals, |found| has_colour(page, found.node, *colour));
    }
    if let Some(largest) =
        rivals.iter().map(|found| size(page, found.node)).max().filter(|_| hints.contains(&Class::Large))
    {
        narrow(rivals, |found| size(page, found.node) * 2 > largest);
    }
    let reach = |found: &Found| {
        hints
            .iter()
            .filter(|hint| PLACES.contains(hint) || matches!(hint, Class::Up | Class::Down))
            .map(|side| toward(page, found.node, *side))
            .sum::<i64>()
    };
    if let Some(furthest) = rivals.iter().map(reach).max() {
        narrow(rivals, |found| furthest - reach(found) < 3);
    }
    if rivals.iter().all(|found| same_outcome(page, found.node, rivals[0].node)) {
        rivals.truncate(1);
    }
}

/// Between equals: the form that is being filled.
fn prefer_context(scene: Scene, query: Query, rivals: &mut Vec<Found>) {
    let Scene { page, memory } = scene;

    narrow(rivals, |found| {
        page.visible(found.node)
            || page[found.node].role.is_input()
            || page.area_of(found.node, sayso_page::Area::Menu).is_none()
            || page.enclosing(found.node, Role::Row).is_some()
    });
    if query.want == Want::Tick
        && rivals.iter().all(|found| found.name.is_none() && page.item_of(found.node) == page.item_of(rivals[0].node))
    {
        // Of a row's boxes, its own is the one that selects it.
        narrow(rivals, |found| {
            page.main_name(found.node).is_none_or(|name| !name.is_shown() || name.wording.plain.contains("select"))
        });
    }
    let pointed_row = memory.last_on(page).filter(|_| memory.pointed).and_then(|last| page.item_of(last));
    narrow(rivals, |found| pointed_row.is_some_and(|row| page.holds(row, found.node)));
    if matches!(query.want, Want::Fill | Want::Value) {
        narrow(rivals, |found| page[found.node].focused && memory.is_fresh(page, found.node));
        narrow(rivals, |found| !page[found.node].readonly && !page[found.node].disabled);
    }
    let Some(field) = memory.field_on(page) else { return };
    let form = page.form_of(field);
    let belongs = |node: Node| {
        form.is_some() && page.form_of(node) == form && (page[node].role.is_input() || page[node].role == Role::Button)
    };
    narrow(rivals, |found| belongs(found.node));
    if rivals.iter().all(|found| belongs(found.node)) {
        narrow(rivals, |found| page[found.node].submits);
        let row = page.records_of(field).next().filter(|_| rivals.iter().all(|found| page[found.node].submits));
        narrow(rivals, |found| row.is_some_and(|row| page.holds(row, found.node)));
    }
}
