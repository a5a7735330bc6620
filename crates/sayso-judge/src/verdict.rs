//! One arm for each kind of check.

use crate::address::url_matches;
use crate::count::{controls, count, in_order, is_whole_list};
use crate::download::downloaded;
use crate::finding::Finding;
use crate::outcome::{Outcome, outcome, signed_in};
use crate::place::regions;
use crate::sorted;
use crate::text::{says, shown, text_at};
use sayso_page::{Area, Bound, Cause, Check, Countable, Handle, Place, Role, Scroll, Stop, Test};
use sayso_view::text::{collapse, contains, same};
use sayso_view::{Node, Scene, quantity};

/// What a check that holds was judged on.
#[derive(Debug, Clone, Copy, Default)]
pub struct Evidence {
    /// The element that was read, where the check is about one part of the page.
    pub element: Option<Handle>,
    /// It speaks of all the rows of a list that has other pages too.
    pub is_of_one_page: bool,
}

pub fn judge(scene: Scene, check: &Check) -> Result<Evidence, Stop> {
    if let Some(request) = scene.history.activity.unanswered.first().filter(|_| check.needs_rest()) {
        let stop = Stop::failed(format!("the app has not answered {request}, so it is not known whether {check}"));
        return Err(Stop { cause: Cause::Final, ..stop.help("if it takes that long, raise the timeout") });
    }
    let verdict = judge_drawn(scene, check);
    let is_declared = |row: Node| {
        matches!(&check.test, Test::Count { of, .. } if is_whole_list(of)) && scene.page.declared_rows(row).is_some()
    };
    let is_about_all = speaks_of_all_rows(check) && (verdict.is_ok() || matches!(check.test, Test::Count { .. }));
    if is_about_all && scene.page.partly_drawn_list().is_some_and(|row| !is_declared(row)) {
        let stop = Stop::absent("the list draws only the rows that it is scrolled to, so the others cannot be judged");
        return Err(stop.help("search or filter it first"));
    }
    verdict
}

/// The window of a list that has to be scrolled through for this check, which must then hold on every screen if it is
/// negated, and otherwise on one.
pub fn list_to_scroll(scene: Scene, check: &Check) -> Option<Handle> {
    let is_by_screen = match &check.test {
        Test::Text { place, .. } | Test::Shown { place } => matches!(
            place,
            Place::Page
                | Place::Content
                | Place::Rows
                | Place::Area(Area::Table)
                | Place::Section(_)
                | Place::Item(_)
                | Place::Labelled { item: Some(_), .. }
        ),
        _ => false,
    };
    let is_open = is_by_screen && scene.history.activity.unanswered.is_empty();
    let row = is_open.then(|| scene.page.partly_drawn_list()).flatten()?;
    let window = scene.page.upward(row).find(|outer| scene.page[*outer].scrolls)?;
    (judge_drawn(scene, check).is_ok() == check.negated).then(|| scene.page[window].handle)
}

/// On the rows that are drawn now.
pub fn judge_drawn(scene: Scene, check: &Check) -> Result<Evidence, Stop> {
    let finding = examine(scene, check)?;
    if finding.is_true != check.negated {
        let is_of_one_page = speaks_of_all_rows(check) && scene.page.has_pager();
        return Ok(Evidence { element: finding.node.map(|node| scene.page[node].handle), is_of_one_page });
    }
    let stop = Stop::failed(format!("expected that {check}"));
    Err(if finding.instead.is_empty() { stop } else { stop.help(finding.instead) })
}

fn speaks_of_all_rows(check: &Check) -> bool {
    match &check.test {
        Test::Text { place, .. } | Test::Shown { place } => {
            let is_list =
                matches!(place, Place::Rows | Place::Area(Area::Table) | Place::Section(_) | Place::Where { .. });
            check.negated && (is_list || matches!((&check.test, place), (Test::Shown { .. }, Place::Item(_))))
        }
        Test::Count { of: Countable::Rows(_) | Countable::RowsWhere { .. }, bound, .. } => {
            check.negated || !matches!(bound, Bound::AtLeast | Bound::MoreThan)
        }
        test => matches!(test, Test::Sorted { .. }) && !check.negated,
    }
}

pub fn holds(scene: Scene, test: &Test) -> bool {
    examine(scene, &Check::new(test.clone(), false)).is_ok_and(|finding| finding.is_true)
}

/// The one text or value at a place.
pub fn read_place(scene: Scene, place: &Place) -> Result<(String, Evidence), Stop> {
    let (page, mut regions) = (scene.page, regions(scene, place)?);
    regions.dedup_by(|one, other| one.text == other.text);
    match regions.as_slice() {
        [only] => Ok((
            collapse(&only.text),
            Evidence { element: only.node.map(|node| page[node].handle), ..Evidence::default() },
        )),
        [] => Err(Stop::failed(format!("{place} is not on the page"))),
        several => Err(Stop::tie(format!("{} values fit {place}", several.len()))),
    }
}

fn examine(scene: Scene, check: &Check) -> Result<Finding, Stop> {
    let Scene { page, history } = scene;
    let snapshot = page.snapshot;
    let matches =
        |shown: &str, wanted: &str, whole: bool| if whole { same(shown, wanted) } else { contains(shown, wanted) };
    // A page that has broken down lacks everything, and that proves nothing.
    let is_of_content =
        matches!(check.test, Test::Text { .. } | Test::Says { .. } | Test::Shown { .. } | Test::Control { .. });
    if let Some(status) = snapshot.status.filter(|status| *status >= 500 && check.negated && is_of_content) {
        return Err(Stop::failed(format!("the app crashed: it answered {status}")));
    }
    Ok(match &check.test {
        Test::Text { text, place, whole } => text_at(scene, check, text, place, *whole)?,
        Test::Says { words, place } => says(scene, check, words, place)?,
        Test::Shown { place } => shown(scene, check, place)?,
        Test::Title { text, whole } => Finding::of_text(matches(&snapshot.title, text, *whole), &snapshot.title),
        Test::Url { text, part } => Finding::of_text(url_matches(&snapshot.url, text, *part), &snapshot.url),
        Test::Value { target, value, whole } => {
            let node = page.current(target)?;
            let shown = page.shown_value(node);
            let secret = page[node].input_type == "password";
            let unchosen =
                value.is_empty() && page[node].choices.iter().any(|choice| choice.selected && choice.value.is_empty());
            let equal = if secret || value.is_empty() {
                shown == *value || unchosen
            } else {
                collapse(&shown) == collapse(value)
                    || (page[node].role != Role::Textbox
                        || page[node].input_type != "text"
                        || quantity::number(value).is_some())
                        && quantity::equal(&shown, value)
            };
            let is_true = if *whole { equal } else { contains(&shown, value) };
            if secret { Finding::new(is_true, "") } else { Finding::of_text(is_true, &shown) }
        }
        Test::Offers { target, option } => {
            Finding::new(page[page.current(target)?].choices.iter().any(|choice| same(&choice.label, option)), "")
        }
        Test::State { target, state } => Finding::new(page.has_state(page.current(target)?, *state), ""),
        Test::Control { control } => {
            let found = controls(page, control)?;
            Finding { node: found.first().copied(), ..Finding::new(!found.is_empty(), "") }
        }
        Test::Count { of, bound, number } => {
            let number = number.trim().parse().map_err(|_| Stop::unread(format!("\"{number}\" is no number")))?;
            let (found, node) = count(scene, of)?;
            Finding { node, ..Finding::new(bound.admits(found, number), format!("there are {found}")) }
        }
        Test::Order { texts, adjacent, scope } => in_order(scene, texts, *adjacent, scope)?,
        Test::Sorted { by, descending } => sorted::sorted(page, by, *descending)?,
        Test::Accepted => match outcome(scene) {
            Outcome::Accepted => Finding::new(true, "the app took it"),
            Outcome::Refused(why) => Finding::new(false, format!("the app refused it: {}", collapse(&why))),
            Outcome::Crashed(why) => return Err(Stop::failed(format!("the app crashed: {why}"))),
            Outcome::Unknown => {
                return Err(Stop::absent("the page shows neither success nor refusal")
                    .help("check for a text that only one of them brings"));
            }
        },
        Test::SignedIn { user } => signed_in(scene, user)?,
        Test::Loaded => {
            let failed = snapshot.status.filter(|status| *status >= 400);
            let shows_something =
                !page.text().trim().is_empty() || page.nodes().any(|node| page.is_control(node) && page.visible(node));
            Finding::new(
                failed.is_none() && shows_something,
                failed.map_or("it is blank".into(), |status| format!("its status is {status}")),
            )
        }
        Test::Reacted => match history.before.appearance {
            Some(before) => Finding::new(history.activity.is_reaction(before, snapshot), "nothing has changed"),
            None => return Err(Stop::absent("nothing has been done that the page could react to")),
        },
        Test::Errors => {
            let raised = history.errors().map(|own| own.message.clone());
            let blank = snapshot.is_blank().then(|| sayso_page::blank_page_message(&snapshot.url));
            let errors: Vec<String> = raised.chain(blank).collect();
            Finding::new(!errors.is_empty(), errors.join("\n"))
        }
        Test::Dialog { text } => match &snapshot.dialog {
            Some(dialog) => Finding::of_text(text.is_empty() || contains(&dialog.message, text), &dialog.message),
            None => Finding::new(false, "no dialog is open"),
        },
        Test::Downloaded { name, text, whole } => {
            downloaded(&history.activity.downloads, name, text, *whole, check.negated)?
        }
        Test::Clipboard { text, whole } => {
            let copied = &history.activity.clipboard;
            Finding::of_text(if *whole { copied.trim() == text.trim() } else { contains(copied, text) }, copied)
        }
        Test::Looks { look } => Finding::new(page.canvas().is_some_and(|own| page.has_look(own, *look)), ""),
        Test::Scrolled { to } => {
            let (top, below) = (
                snapshot.viewport.1,
                snapshot.height.saturating_sub(snapshot.viewport.1.saturating_add(snapshot.viewport.3)),
            );
            let is_true = match to {
                Scroll::Top | Scroll::Up => top <= 5,
                Scroll::Bottom => below <= 5,
                Scroll::Down => top > 5,
            };
            Finding::new(is_true, format!("it is {top} pixels down"))
        }
    })
}
