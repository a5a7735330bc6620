//! Addresses, tabs, scrolling, waiting and remembering.

use super::{create, reach};
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Scene, Want};
use crate::read::{Act, Clause, address, duration};
use crate::words::{Class, Token, Verb, source_of};
use sayso_page::{Action, Bound, Countable, Operation, Scroll, Test};

const MOST_SCROLLS: usize = 400;

pub(super) fn open(scene: Scene, act: &Act) -> Plan {
    use Class::*;
    let (language, words) = (act.language, act.rest.as_slice());
    let new_tab = language.find(words, &[Newest]).is_some() && language.ends_any(words, &[BrowserTab]).is_some();
    if let Some(address) = address(words) {
        if new_tab {
            return Err(Stop::unread("sayso opens an address only in the current tab").about(words));
        }
        let after = words.split(|token| std::ptr::eq(token, address)).nth(1).unwrap_or_default();
        let after = language.skip_end(after, &[Page]);
        if language.verb(after).is_some_and(|verb| verb.len < after.len()) {
            let stop = Stop::unread(format!("{} follows the address, and would not be done", source_of(after)));
            return Err(stop.about(after).help("make it a step of its own, or put \"and\" before it"));
        }
        return Ok(vec![Action::Open { url: address.text.clone() }.into()]);
    }
    if act.base.contains("look") && language.find(words, &[Row, Column, Section, List]).is_some() {
        return find(scene, act);
    }
    if let Some(plan) = switch_tab(scene, act) {
        return plan;
    }
    if let [item @ .., purpose, editing] = words
        && purpose.is("for")
        && editing.is("editing")
    {
        return super::command::command(scene, &Act { base: "edit".into(), ..act.then(Verb::Command, item) });
    }
    let is_front = !words.is_empty()
        && !words.iter().any(|token| token.quoted)
        && language.only(words, &[Determiner, Page, Home, Url, Of, Look]);
    if is_front && !words.iter().any(|token| language.has(token, Same)) {
        return Ok(vec![Action::Open { url: String::new() }.into()]);
    }
    if words.len() > 2
        && language.has(&words[0], Indefinite)
        && scene.page.vocabulary.wording(&words[1].text).means("add")
    {
        return create::create(scene, act);
    }
    reach::reach(scene, act)
}

/// A click that is said to open "in a new tab" must do so.
pub(super) fn expecting_a_tab(scene: Scene, act: &Act, mut tasks: Vec<Task>) -> Vec<Task> {
    use Class::*;
    let language = act.language;
    let says_so = language.ends_any(&act.rest, &[BrowserTab]).is_some_and(|(_, len)| {
        matches!(&act.rest[..act.rest.len() - len], [_, .., near, article, new]
            if language.has(near, Near) && language.has(article, Indefinite) && language.has(new, Newest))
    });
    let clicks =
        |task: &Task| matches!(task, Task::Do(own) if matches!(own.operation, Operation::Act(Action::Click { .. })));
    if says_so && tasks.iter().any(clicks) {
        let number = (scene.page.snapshot.tabs.len() + 1).to_string();
        tasks.push(Task::check(Test::Count { of: Countable::Tabs, bound: Bound::AtLeast, number }, false));
    }
    tasks
}

/// The browser's tabs, unless the page has a tab of that name.
fn switch_tab(scene: Scene, act: &Act) -> Option<Plan> {
    use Class::*;
    let (language, snapshot) = (act.language, scene.page.snapshot);
    let (at, len) = language.find(&act.rest, &[BrowserTab])?;
    let which = [
        language.skip(&act.rest[..at], &[Determiner]),
        language.skip(&act.rest[at + len..], &[Naming, Of, Determiner, Title]),
    ]
    .concat();
    let on_page = || scene.find(act.query(&act.rest, Want::Command)).is_ok_and(|found| found.is_whole());
    let index = match which.first() {
        _ if on_page() => return None,
        Some(_) if language.only(&which, &[Newest]) => (0..snapshot.tabs.len())
            .rev()
            .find(|index| *index > 0 && (*index != snapshot.tab || !which[0].is("other")))
            .or((snapshot.tab > 0).then_some(0)),
        Some(_) if language.only(&which, &[Earlier]) => {
            Some(if which[0].is("previous") { snapshot.tab.saturating_sub(1) } else { 0 })
        }
        Some(first) if snapshot.tabs.len() > 1 || act.base.contains("back") && language.ordinal(first) == Some(1) => {
            let nth = language.ordinal(first).or_else(|| i32::try_from(language.number(first)?).ok());
            let indexes: Vec<usize> = (0..snapshot.tabs.len()).collect();
            let titled: Vec<usize> = indexes
                .iter()
                .copied()
                .filter(|index| {
                    crate::words::text::contains(&snapshot.tabs[*index].title, &crate::words::text_of(&which))
                })
                .collect();
            match nth {
                Some(nth) => crate::find::identity::pick(&indexes, nth).copied(),
                None if titled.len() == 1 => Some(titled[0]),
                None => return None,
            }
        }
        _ => return None,
    };
    Some(
        index
            .map(|index| vec![Action::SwitchTab { index }.into()])
            .ok_or_else(|| Stop::failed("no such tab is open").about(&act.rest)),
    )
}

pub(super) fn scroll(scene: Scene, act: &Act) -> Plan {
    use Class::*;
    let (language, page) = (act.language, scene.page);
    let says = |class| language.find(&act.rest, &[class]).is_some();
    let plain = [Up, Down, Top, Bottom, Page, Determiner, Into, Of, Look, Filler, Until, Footer];
    let way = match () {
        _ if says(Top) => Scroll::Top,
        _ if says(Bottom) || says(Footer) || act.rest.iter().any(|token| token.is("end")) => Scroll::Bottom,
        _ if says(Up) => Scroll::Up,
        _ => Scroll::Down,
    };
    let words: Vec<Token> =
        act.rest.iter().filter(|token| !["back", "way", "bit"].contains(&token.key.as_str())).cloned().collect();
    if language.only(&words, &plain)
        || (language.only(&words, &[&plain[..], &[List]].concat()) && !words.iter().any(Token::is_proper))
    {
        let list = page
            .nodes()
            .rfind(|node| says(List) && page[*node].scrolls && page.visible(*node) && page.main_name(*node).is_some());
        return Ok(vec![
            Action::Scroll { target: list.map(|node| crate::find::Found::at(node).target(page)), to: way }.into(),
        ]);
    }
    let words = language.skip(&words, &[Up, Down, Page, Into, Until]);
    let words = language.skip_end(words, &[Shown, Is]).to_vec();
    scroll_to(scene, act, words, if way == Scroll::Up { Scroll::Up } else { Scroll::Down }, 0)
}

/// "Find the row for Ann" makes that the row of the next act.
pub(super) fn find(scene: Scene, act: &Act) -> Plan {
    let language = act.language;
    let words = language.skip(&act.rest, &[Class::Determiner]);
    let item = language
        .starts(words, Class::Row)
        .map_or(words, |len| language.skip(&words[len..], &[Class::Of, Class::Naming]));
    let item = language.skip_end(item, &[Class::Row]);
    let in_row = scene.find_where(act.query(item, Want::Point), |found| {
        scene.page.item_of(found.node).is_some() && !scene.page[found.node].role.is_input()
    });
    let found = in_row.or_else(|_| act.find(scene, &act.rest, Want::Point, "find"))?;
    Ok(vec![Action::Hover { target: found.target(scene.page) }.into()])
}

/// A list that draws only the rows in view is scrolled through for `act`'s target.
pub(super) fn through_long_list(scene: Scene, act: &Act) -> Option<Plan> {
    let page = scene.page;
    let is_windowed = |list: &Vec<usize>| {
        let Some(window) = page.upward(list[0]).find(|outer| page[*outer].scrolls).filter(|_| list.len() > 4) else {
            return false;
        };
        let drawn: i64 = list.iter().map(|row| i64::from(page[*row].rect.3)).sum();
        page.subtree(window).any(|inner| i64::from(page[inner].rect.3) > drawn * 2)
    };
    page.lists().iter().any(is_windowed).then_some(())?;
    Some(Ok(scroll_until(scene, act, 0)))
}

fn scroll_until(scene: Scene, act: &Act, turns: usize) -> Vec<Task> {
    let (act, before) = (act.clone(), scene.page.text().to_string());
    let again = move |scene: Scene| match act.find(scene, &act.rest, Want::Click, "click") {
        Ok(found) => Ok(vec![super::click::activate(scene, &found)?]),
        Err(_) if turns < MOST_SCROLLS && scene.page.text() != before => Ok(scroll_until(scene, &act, turns + 1)),
        Err(stop) => Err(stop),
    };
    vec![Action::Scroll { target: None, to: Scroll::Down }.into(), Task::later(again)]
}

/// A long list may draw a row only once it is scrolled to.
fn scroll_to(scene: Scene, act: &Act, words: Vec<Token>, way: Scroll, turns: usize) -> Plan {
    let page = scene.page;
    let query = act.query(&words, Want::Point);
    let heading = scene.find_where(query, |found| page.heading_of(found.node).is_some() && found.is_whole());
    match heading.or_else(|_| scene.find(query)) {
        Ok(found) => Ok(vec![Action::ScrollTo { target: found.target(page) }.into()]),
        Err(crate::find::Miss::Absent)
            if turns < MOST_SCROLLS
                && (page.nodes().any(|node| page[node].scrolls) || page.snapshot.height > page.snapshot.viewport.3) =>
        {
            let (act, before) = (
                act.clone(),
                (page.text().to_string(), page.snapshot.viewport, page.nodes().last().map(|node| page[node].rect)),
            );
            let again = move |scene: Scene| {
                let page = scene.page;
                let moved = before
                    != (
                        page.text().to_string(),
                        page.snapshot.viewport,
                        page.nodes().last().map(|node| page[node].rect),
                    );
                scroll_to(scene, &act, words.clone(), way, if moved { turns + 1 } else { usize::MAX })
            };
            Ok(vec![Action::Scroll { target: None, to: way }.into(), Task::later(again)])
        }
        Err(miss) => Err(scene.stop(query, miss, &|words| format!("scroll to {words}"))),
    }
}

/// "Wait for X" is the check that X is there, which waits as every check does.
pub(super) fn wait(act: &Act) -> Plan {
    let language = act.language;
    let words = language.skip(&act.rest, &[Class::Until]);
    if let Some((pause, len)) = duration(words, language) {
        let millis = u64::try_from(pause.as_millis()).unwrap_or(u64::MAX);
        let after = language.skip(&words[len..], &[Class::Until]);
        let then = (!after.is_empty()).then(|| act.then(act.verb, after).into());
        return Ok([Some(Action::Pause { millis }.into()), then].into_iter().flatten().collect());
    }

    if words.is_empty()
        || (words.iter().any(|token| token.key.starts_with("load"))
            && language.starts(language.skip(words, &[Class::Determiner]), Class::Page).is_some())
    {
        return Ok(vec![Task::check(sayso_page::Test::Loaded, false)]);
    }
    Ok(crate::read::claims(words, language)
        .into_iter()
        .map(|claim| Task::Clause(Box::new(Clause::Claim(claim))))
        .collect())
}

/// The name to remember under, and the words for what to remember.
pub fn remembered_name(act: &Act) -> Option<(String, &[Token])> {
    let language = act.language;
    let bare = |words: &[Token]| {
        crate::words::text_of(language.skip(words, &[Class::Determiner])).trim_matches(['{', '}']).to_string()
    };
    match (1..act.rest.len()).rev().find(|at| matches!(act.rest[*at].key.as_str(), "as" | "als" | "como")) {
        Some(at) => Some((bare(&act.rest[at + 1..]), &act.rest[..at])),
        None => Some((bare(&act.rest), act.rest.as_slice())),
    }
    .filter(|(name, _)| !name.is_empty())
}

pub(super) fn remember(scene: Scene, act: &Act) -> Plan {
    let (name, words) = remembered_name(act).ok_or_else(|| Stop::unread("the step does not say what to remember"))?;
    let from = crate::claim::value_place(scene, words, act.language).ok_or_else(|| {
        Stop::unclear(format!("nothing on the page is labelled {}", source_of(words)))
            .about(words)
            .help("name it by its label, or by CSS: remember the element with CSS \".number\" as number")
    })?;
    Ok(vec![Operation::Remember { remember: name, from }.into()])
}
