//! Checks of what a place shows.

use crate::count::require_scopes;
use crate::finding::Finding;
use crate::place::parts;
use crate::region::Region;
use sayso_page::{Check, Look, Place, Scope, Stop, Tone};
use sayso_view::text::{collapse, contains, fold, nearest, occurrences};
use sayso_view::{Scene, TextRun, View, WordList, quantity};

/// Without what came and went, where that is not enough, and without what was there before, where that is no proof.
fn counting(scene: Scene, check: &Check, place: &Place, for_text: bool) -> Result<Vec<Region>, Stop> {
    let mut regions = parts(scene, place, for_text)?;
    let is_lasting = check.negated || check.still;
    regions.retain(|region| if is_lasting { !region.gone } else { !region.is_stale });
    Ok(regions)
}

/// What a place lacks can be judged only where the place is. Messages and headings are looked for on the whole page.
fn require(page: &View, place: &Place, is_found: bool) -> Result<(), Stop> {
    match place {
        Place::Where { of, scope } => require_scopes(page, scope).and_then(|()| match **of {
            Place::Rows if !is_found => Err(Stop::failed(format!("{place} is not on the page"))),
            _ => require(page, of, is_found),
        }),
        Place::Page | Place::Content | Place::Rows | Place::Heading | Place::Message(_) | Place::Toast(_) => Ok(()),
        _ if is_found => Ok(()),
        _ => Err(Stop::failed(format!("{place} is not on the page"))),
    }
}

pub fn shown(scene: Scene, check: &Check, place: &Place) -> Result<Finding, Stop> {
    if let Place::Where { of, scope } = place {
        // A row that is to be gone is named by scopes that have gone with it.
        let is_outer = |own: &&Scope| **of != Place::Rows || matches!(own, Scope::Section(_) | Scope::In(_));
        require_scopes(scene.page, &scope.iter().filter(is_outer).cloned().collect::<Vec<_>>())?;
    }
    let regions = match counting(scene, check, place, false) {
        Err(stop) if stop.is_absent() => Vec::new(),
        regions => regions?,
    };
    Ok(match regions.into_iter().find(|region| !region.text.is_empty()) {
        Some(region) => Finding { node: region.node, ..Finding::of_text(true, &region.text) },
        None => Finding::new(false, stale_message(scene, place, false).unwrap_or_default()),
    })
}

fn stale_message(scene: Scene, place: &Place, for_text: bool) -> Option<String> {
    let stale = parts(scene, place, for_text).ok()?.into_iter().find(|region| region.is_stale)?;
    Some(format!("\"{}\" was there before the last action", collapse(&stale.text)))
}

/// "Not paid" does not show "Paid".
fn affirms(page: &View, shown: &str, text: &str) -> bool {
    let denials = |line: &str| {
        let folded: Vec<char> = fold(line).chars().collect();
        let is_denied = |at: &usize| {
            let before: String = folded[at.saturating_sub(8)..*at].iter().collect();
            let word = before.strip_suffix(' ').and_then(|before| before.rsplit(' ').next());
            word.is_some_and(|word| word.chars().all(char::is_alphabetic) && page.vocabulary.is(word, WordList::Not))
        };
        occurrences(line, text).into_iter().filter(is_denied).count()
    };
    let found = occurrences(shown, text).len();
    found > 0 && found > shown.lines().map(denials).sum()
}

pub fn text_at(scene: Scene, check: &Check, text: &str, place: &Place, whole: bool) -> Result<Finding, Stop> {
    let page = scene.page;
    if text.trim().is_empty() && !whole {
        return Err(Stop::unread("the text to look for is empty"));
    }
    let regions = counting(scene, check, place, true)?;
    require(page, place, !regions.is_empty())?;
    let subject = if let Place::Where { of, .. } = place { of } else { place };
    let is_struck_wanted = matches!(place, Place::Where { scope, .. } if scope.contains(&Scope::Looks(Look::Struck)));
    let has_run = |region: &Region, test: &dyn Fn(&TextRun) -> bool| {
        let runs = page.runs();
        region.nodes.iter().any(|nodes| {
            let inside = runs[runs.partition_point(|run| run.node < nodes.start)..].iter();
            inside.take_while(|run| run.node < nodes.end).any(test)
        })
    };
    // A price that is struck through is no longer the price.
    let is_it = |run: &TextRun| {
        quantity::equal(&run.text, text)
            && (is_struck_wanted || quantity::number(text).is_none() || !page.has_look(run.node, Look::Struck))
    };
    // A lone card is no row of any list, and is known by its link or heading.
    let is_listed = |run: &TextRun| {
        page.item_of(run.node).is_some()
            || page.heading_of(run.node).is_some()
            || page.enclosing(run.node, sayso_page::Role::Link).is_some()
    };
    let says_it = |region: &Region| match (whole, subject) {
        (false, _) if check.negated => contains(&region.text, text),
        // "No results for X" does not list X.
        (false, Place::Rows) if subject == place => has_run(region, &|run| {
            page.data_row_of(run.node).is_some() && contains(&run.text, text) || is_it(run) && is_listed(run)
        }),
        (true, Place::Rows) if subject == place && !check.negated => {
            has_run(region, &|run| is_it(run) && is_listed(run))
        }
        (false, _) => affirms(page, &region.text, text),
        (
            true,
            Place::Page
            | Place::Content
            | Place::Rows
            | Place::Item(_)
            | Place::Row { .. }
            | Place::Section(_)
            | Place::Area(_)
            | Place::ColumnHeader,
        ) => has_run(region, &is_it) || quantity::equal(&region.text, text),
        (true, _) => quantity::equal(&region.text, text) || quantity::equal(&without_controls(page, region), text),
    };
    let agreeing = regions.iter().filter(|region| says_it(region)).count();
    let is_one_thing = matches!(subject, Place::Labelled { .. } | Place::Item(_) | Place::Row { .. })
        || matches!(subject, Place::Badge(name) if !name.is_empty())
        || *subject == Place::Rows && subject != place;
    if is_one_thing && agreeing > 0 && agreeing < regions.len() {
        let stop = Stop::tie(format!("{} things fit {place}, and they differ", regions.len()));
        return Err(stop.help("say which, by its row or its full label"));
    }
    let node = regions.iter().find(|region| says_it(region)).or(regions.first()).and_then(|region| region.node);
    let is_true = agreeing > 0;
    let instead = if is_true == check.negated { instead(scene, check, text, place, &regions) } else { String::new() };
    Ok(Finding { is_true, instead, node })
}

/// A message's own words, without its button to close it.
fn without_controls(page: &View, region: &Region) -> String {
    let buttons = region.nodes.iter().cloned().flatten().filter(|node| page[*node].role == sayso_page::Role::Button);
    buttons.map(|node| page.text_of(node)).fold(region.text.clone(), |text, own| text.replacen(own, "", 1))
}

fn instead(scene: Scene, check: &Check, text: &str, place: &Place, regions: &[Region]) -> String {
    let lines = regions.iter().flat_map(|region| region.text.lines()).filter(|line| !line.trim().is_empty());
    let near = nearest(text, lines.map(|line| ((), collapse(line))));
    let near: Vec<String> = near.into_iter().take(2).map(|(_, line)| format!("\"{line}\"")).collect();
    match stale_message(scene, place, true).filter(|stale| contains(stale, text)) {
        Some(stale) if !check.negated => stale,
        _ if near.is_empty() => "there is none".into(),
        _ => format!("{} {}", if check.negated { "it shows" } else { "the nearest text:" }, near.join(", ")),
    }
}

pub fn says(scene: Scene, check: &Check, words: &str, place: &Place) -> Result<Finding, Stop> {
    let (vocabulary, regions) = (scene.page.vocabulary, counting(scene, check, place, true)?);
    require(scene.page, place, !regions.is_empty())?;
    let gist = vocabulary.wording(words);
    let denies = |text: &str| vocabulary.mentions(text, WordList::Not) || vocabulary.tone(text) == Tone::Error;
    let says_it = |sentence: &str| {
        let own = vocabulary.wording(sentence);
        gist.concepts().iter().all(|concept| own.has_form_of(concept)) && denies(sentence) == denies(words)
    };
    let found = regions.iter().find(|region| region.text.lines().flat_map(|line| line.split(". ")).any(says_it));
    let instead = instead(scene, check, words, place, &regions);
    Ok(Finding { node: found.and_then(|region| region.node), ..Finding::new(found.is_some(), instead) })
}
