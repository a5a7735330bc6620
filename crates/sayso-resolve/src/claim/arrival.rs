//! Whether the browser is on a named page.

use super::check::check;
use super::subject::absent;
use crate::task::{Context, Plan, Task};
use sayso_page::{Place, Test, Tone, UrlPart};
use sayso_step::{Claim, Description, Kind};
use sayso_view::text::path_of;
use sayso_view::{Fit, WordList, markup_words};

/// The check by which the page says that it is that one. A text that merely holds the words says no such thing.
fn evidence(cx: Context, own: &Description) -> Option<Test> {
    let (page, vocabulary) = (cx.page, cx.page.vocabulary);
    if own.kind == Some(Kind::Home) && own.name.is_none() && own.is_bare() {
        let start = cx.history.start.as_deref().map_or("/", path_of);
        return cx.scene().is_home().then(|| Test::Url {
            text: if path_of(&page.snapshot.url) == start { start } else { path_of(&page.snapshot.url) }.into(),
            part: UrlPart::Is,
        });
    }
    let is_page = own.kind.is_none_or(|kind| matches!(kind, Kind::Page | Kind::List | Kind::Section))
        && own.hints.is_empty()
        && own.nth.is_none()
        && own.quantity.is_none();
    // "The details page for Sunrise" is headed Sunrise.
    let (name, sort) = match &own.within[..] {
        [] => (own.name.as_ref()?, None),
        [only] if only.place.is_bare() && only.relation == sayso_step::Relation::In => {
            (only.place.name.as_ref()?, own.name.as_ref().or(own.noun.as_ref()))
        }
        _ => return None,
    };
    let is_details =
        sort.is_none_or(|sort| vocabulary.wording(&sort.text).has("details") || page.uses_noun(&sort.text, Some(0)));
    let is_called_so = own.within.len() == 1
        || own
            .noun
            .as_ref()
            .is_none_or(|noun| vocabulary.wording(&noun.text).has("details") || page.uses_noun(&noun.text, Some(0)));
    let words = vocabulary.wording(&Some(name).filter(|_| is_page && is_details && is_called_so)?.text);
    let is_it = |text: &str| {
        // "Enter payment details" is the payment details page; "Recent orders" is not the orders page.
        let (first, rest) = text.trim().split_once(' ').unwrap_or_default();
        let is_prompt = vocabulary.is(first, WordList::Prompts);
        [text, if is_prompt { rest } else { text }]
            .iter()
            .any(|own| words.fit(&vocabulary.wording(own)) >= Some(Fit::Synonym))
    };
    let headings = page.main_headings();
    if let Some(run) = headings.iter().flat_map(|own| page.runs_in(*own)).find(|run| !run.is_detail && is_it(&run.text))
    {
        return Some(Test::Text {
            text: run.text.clone(),
            place: Place::MainHeading,
            whole: headings.iter().any(|own| page.content(*own) == run.text),
        });
    }
    // A title or an address may run ahead of the page. So its heading must not be an error, the old one, or another link's.
    let is_against = |heading: &usize| {
        let text = page.content(*heading);
        let is_link = |node: usize| {
            page[node].role.is_pressable()
                && !page.holds(*heading, node)
                && !page.holds(node, *heading)
                && page.in_chrome(node)
                && page.content(node) == text
        };
        vocabulary.tone(&text) == Tone::Error
            || text == cx.history.before.heading
                && cx.history.before.could_submit
                && cx.history.before.url != page.snapshot.url
            || page.nodes().any(is_link)
    };
    if headings.first().is_some_and(is_against) {
        return None;
    }
    let title = page
        .snapshot
        .title
        .split(['|', '·', '–', '—', ':'])
        .flat_map(|own| own.split(" - "))
        .map(str::trim)
        .find(|own| is_it(own));
    let path = path_of(&page.snapshot.url).split('?').next().unwrap_or_default();
    let last = path
        .rsplit(['/', '#'])
        .find(|own| !own.is_empty())
        .filter(|own| is_it(&markup_words(own.split('.').next().unwrap_or_default()).join(" ")));
    let by_title = title.map(|own| Test::Title { text: own.into(), whole: own == page.snapshot.title });
    last.map(|own| Test::Url { text: own.into(), part: UrlPart::Ends }).or(by_title)
}

pub fn is_at(cx: Context, own: &Description) -> bool {
    evidence(cx, own).is_some()
}

pub fn arrival(cx: Context, claim: &Claim, own: &Description) -> Plan {
    let page = cx.page;
    let here = || page.main_headings().first().map_or(page.snapshot.title.clone(), |own| page.content(*own));
    match evidence(cx, own) {
        Some(test) if claim.negated => Ok(check(claim, test, true)),
        Some(test) => Ok([check(claim, test, true), vec![Task::check(Test::Loaded, false)]].concat()),
        // Leaving a page shows in that its heading, which was there, is gone.
        None if claim.negated
            && let Some(name) = own.name.as_ref().filter(|name| {
                own.is_bare() && page.vocabulary.means_the_same(&name.text, &cx.history.before.heading)
            }) =>
        {
            Ok(check(
                claim,
                Test::Text { text: cx.history.before.heading.clone(), place: Place::MainHeading, whole: true },
                !name.is_plain(),
            ))
        }
        None => Err(absent(own).failed_if(false).help(format!(
            "this page is headed \"{}\", at {}",
            here(),
            path_of(&page.snapshot.url)
        ))),
    }
}
