//! Gives the verdict on a concrete check. The same code judges a first run and a replay.

mod count;
mod labelled;
mod outcome;
mod region;
mod sorted;

pub use count::{controls, rows};
pub use labelled::labelled;
pub use outcome::{Outcome, outcome};
pub use region::{new_lines, regions};

use crate::find::identity::current;
use crate::find::{Scene, nearest};
use crate::page::{Node, Page};
use crate::words::text::{collapse, contains, path_of, same, shorten};
use crate::words::{Markup, quantity};
use crate::{Memory, Stop};
use sayso_page::{Area, Check, Handle, Place, Role, Scroll, State, Test, UrlPart};

/// What a check that holds was judged on.
#[derive(Debug, Clone, Copy, Default)]
pub struct Evidence {
    /// The element that was read, where the check is about one part of the page.
    pub element: Option<Handle>,
}

/// Whether the test is true, and what was there instead.
struct Finding {
    is_true: bool,
    instead: String,
    node: Option<Node>,
}

impl Finding {
    fn new(is_true: bool, instead: impl Into<String>) -> Self {
        Self { is_true, instead: instead.into(), node: None }
    }

    fn of_text(is_true: bool, text: &str) -> Self {
        Self::new(is_true, format!("it is \"{}\"", shorten(text, 200)))
    }
}

pub fn judge(page: &Page, memory: &Memory, check: &Check) -> Result<Evidence, Stop> {
    let finding = examine(Scene { page, memory }, check)?;
    if finding.is_true != check.negated {
        return Ok(Evidence { element: finding.node.map(|node| page[node].handle) });
    }
    let stop = Stop::failed(format!("expected that {check}"));
    Err(if finding.instead.is_empty() { stop } else { stop.help(finding.instead) })
}

pub(crate) fn holds(scene: Scene, test: &Test) -> bool {
    examine(scene, &Check { test: test.clone(), negated: false }).is_ok_and(|finding| finding.is_true)
}

/// The one text or value at a place.
pub fn read_place(page: &Page, memory: &Memory, place: &Place) -> Result<(String, Evidence), Stop> {
    let mut regions = regions(Scene { page, memory }, place)?;
    regions.dedup_by(|one, other| one.text == other.text);
    match regions.as_slice() {
        [only] => Ok((collapse(&only.text), Evidence { element: only.node.map(|node| page[node].handle) })),
        [] => Err(Stop::failed(format!("{place} is not on the page"))),
        several => Err(Stop::tie(format!("{} values fit {place}", several.len()))),
    }
}

fn examine(scene: Scene, check: &Check) -> Result<Finding, Stop> {
    let Scene { page, memory } = scene;
    let snapshot = page.snapshot;
    let matches =
        |shown: &str, wanted: &str, whole: bool| if whole { same(shown, wanted) } else { contains(shown, wanted) };
    Ok(match &check.test {
        Test::Text { text, place, whole } => text_at(scene, text, place, *whole, check.negated)?,
        Test::Shown { place } => {
            let shown = regions(scene, place)
                .unwrap_or_default()
                .into_iter()
                .find(|region| !region.text.is_empty() && (region.node.is_some() || !check.negated));
            shown.map_or(Finding::new(false, ""), |region| Finding {
                node: region.node,
                ..Finding::of_text(true, &region.text)
            })
        }
        Test::Title { text, whole } => Finding::of_text(matches(&snapshot.title, text, *whole), &snapshot.title),
        Test::Url { text, part } => Finding::of_text(url_matches(&snapshot.url, text, *part), &snapshot.url),
        Test::Value { target, value, whole } => {
            let node = current(page, target)?;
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
            Finding::new(page[current(page, target)?].choices.iter().any(|choice| same(&choice.label, option)), "")
        }
        Test::State { target, state } => Finding::new(has_state(page, current(page, target)?, *state), ""),
        Test::Control { control } => {
            let found = controls(page, control);
            Finding { node: found.first().copied(), ..Finding::new(!found.is_empty(), "") }
        }
        Test::Count { of, bound, number } => {
            let number = number.trim().parse().map_err(|_| Stop::unread(format!("\"{number}\" is no number")))?;
            let (found, node) = count::count(scene, of)?;
            Finding { node, ..Finding::new(bound.admits(found, number), format!("there are {found}")) }
        }
        Test::Order { texts } => count::in_order(scene, texts)?,
        Test::Sorted { by, descending } => sorted::sorted(page, by, *descending)?,
        Test::Accepted => match outcome(scene) {
            Outcome::Accepted => Finding::new(true, "the app took it"),
            Outcome::Refused(why) => Finding::new(false, format!("the app refused it: {}", shorten(&why, 200))),
            Outcome::Crashed(why) => return Err(Stop::failed(format!("the app crashed: {why}"))),
            Outcome::Unknown => {
                return Err(Stop::unclear("the page shows neither success nor refusal")
                    .help("check for a text that only one of them brings"));
            }
        },
        Test::SignedIn { user } => outcome::signed_in(scene, user)?,
        Test::Loaded => {
            let failed = snapshot.status.filter(|status| *status >= 400);
            let shows_something =
                !page.text().trim().is_empty() || page.nodes().any(|node| page.is_control(node) && page.visible(node));
            Finding::new(
                failed.is_none() && shows_something,
                failed.map_or("it is blank".into(), |status| format!("its status is {status}")),
            )
        }
        Test::Errors => {
            let latest = memory.activity.errors.iter().map(|error| error.message.clone());
            let blank = snapshot.is_blank().then(|| sayso_page::blank_page_message(&snapshot.url));
            let errors: Vec<String> = memory.earlier_errors.iter().cloned().chain(latest).chain(blank).collect();
            Finding::new(!errors.is_empty(), errors.join("\n"))
        }
        Test::Dialog { text } => match &snapshot.dialog {
            Some(dialog) => Finding::of_text(text.is_empty() || contains(&dialog.message, text), &dialog.message),
            None => Finding::new(false, "no dialog is open"),
        },
        Test::Downloaded { name } => {
            let names: Vec<&str> = memory.activity.downloads.iter().map(|download| download.name.as_str()).collect();
            Finding::new(
                names.iter().any(|own| name.is_empty() || contains(own, name)),
                format!("downloaded: {}", if names.is_empty() { "nothing".into() } else { names.join(", ") }),
            )
        }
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

fn text_at(scene: Scene, text: &str, place: &Place, whole: bool, negated: bool) -> Result<Finding, Stop> {
    let page = scene.page;
    if text.trim().is_empty() && !whole {
        return Err(Stop::unread("the text to look for is empty"));
    }
    let mut regions = regions(scene, place)?;
    let may_be_absent = matches!(
        place,
        Place::Page | Place::Content | Place::Rows | Place::Heading | Place::Message(_) | Place::Area(Area::Dialog)
    );
    if regions.is_empty() && !may_be_absent {
        return Err(Stop::failed(format!("{place} is not on the page")));
    }
    // What came and went is no longer there.
    regions.retain(|region| !negated || !region.gone);
    let says_it = |region: &region::Region| match (whole, place) {
        (false, _) => contains(&region.text, text),
        (true, Place::Labelled { .. } | Place::Heading | Place::Element(_)) => quantity::equal(&region.text, text),
        (true, _) => page.pieces().iter().any(|piece| {
            region.nodes.iter().any(|nodes| nodes.contains(&piece.node)) && quantity::equal(&piece.text, text)
        }),
    };
    let agreeing = regions.iter().filter(|region| says_it(region)).count();
    let one_thing = matches!(place, Place::Labelled { .. } | Place::Item(_) | Place::Row { .. });
    if one_thing && agreeing > 0 && agreeing < regions.len() {
        return Err(Stop::tie(format!("{} things fit {place}, and they differ", regions.len()))
            .help("say which, by its row or its full label"));
    }
    let lines = regions
        .iter()
        .flat_map(|region| region.text.lines())
        .filter(|line| !line.trim().is_empty())
        .map(|line| ((), shorten(line, 120)));
    let near: Vec<String> = nearest(text, lines).into_iter().take(2).map(|(_, line)| format!("\"{line}\"")).collect();
    let instead = if near.is_empty() {
        "there is none".into()
    } else {
        format!("{} {}", if negated { "it shows" } else { "the nearest text:" }, near.join(", "))
    };
    Ok(Finding {
        is_true: agreeing > 0,
        instead,
        node: regions.iter().find(|region| says_it(region)).or(regions.first()).and_then(|region| region.node),
    })
}

/// A path is compared with the URL's path, and with its query and fragment only if it has them itself.
fn url_matches(url: &str, wanted: &str, part: UrlPart) -> bool {
    let decoded = |text: &str| {
        url::form_urlencoded::parse(format!("u={}", text.replace('&', "%26").replace('+', "%2B")).as_bytes())
            .map(|(_, value)| value.into_owned())
            .collect::<String>()
    };
    let (url, wanted) = (decoded(url), decoded(wanted));
    let own = if wanted.contains("://") { &url } else { path_of(&url) };
    let cut = |text: &'_ str| {
        ['#', '?']
            .into_iter()
            .filter(|mark| !wanted.contains(*mark) && (*mark == '#' || !wanted.contains('#')))
            .fold(text.to_string(), |text, mark| text.split(mark).next().unwrap_or_default().into())
    };
    let bare = |text: &str| text.trim_end_matches('/').to_string();
    // A link to a bare `#` goes nowhere, and least of all home.
    let route = own.rsplit_once('#').map(|(_, route)| route).filter(|route| !route.is_empty()).unwrap_or(own);
    match part {
        UrlPart::Contains => url.contains(&wanted),
        UrlPart::Starts => own.starts_with(&wanted),
        UrlPart::Ends => [url.clone(), cut(&url)]
            .iter()
            .any(|url| bare(url).ends_with(&bare(&wanted)) && !bare(&wanted).is_empty() || url.ends_with(&wanted)),
        UrlPart::Is => [own.to_string(), cut(own), route.into()]
            .iter()
            .any(|own| bare(own).trim_start_matches('/') == bare(&wanted).trim_start_matches('/')),
    }
}

pub(crate) fn is_checked(page: &Page, node: Node) -> bool {
    let element = &page[node];
    let own_boxes = page.upward(node).take(3).take_while(|outer| {
        page.text_of(*outer) == page.text_of(node) || page.is_record(*outer) && page.item_of(node) == Some(*outer)
    });
    let by_markup = own_boxes
        .into_iter()
        .any(|outer| page[outer].selected || page[outer].struck || page.marked(outer, Markup::Selected));
    element.checked.unwrap_or(by_markup)
}

fn has_state(page: &Page, node: Node, state: State) -> bool {
    let element = &page[node];
    match state {
        State::Visible => page.visible(node) || element.role.is_input() && page.reachable(node),
        State::Checked => is_checked(page, node),
        State::Enabled => !page.is_disabled(node),
        State::Focused => element.focused,
        State::Expanded => element.expanded == Some(true),
        State::Required => element.required,
        State::ReadOnly => element.readonly,
        State::Invalid => {
            element.invalid
                || !element.validation.is_empty()
                || page.upward(node).take(3).any(|outer| page.marked(outer, Markup::Error))
        }
    }
}
