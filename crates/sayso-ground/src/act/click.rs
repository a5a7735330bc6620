//! The mouse and the keyboard.

use super::reach;
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Miss, Scene, Want};
use crate::read::{Act, keys};
use crate::words::{Class, Token, Verb};
use sayso_page::{Action, Button, Role, Target};

/// The target, unless the page has switched it off.
pub fn enabled(scene: Scene, found: &Found) -> Result<Target, Stop> {
    let target = found.target(scene.page);
    if scene.page.is_disabled(found.node) { Err(Stop::failed(format!("{target} is disabled"))) } else { Ok(target) }
}

/// A click; on a checkbox, one whose effect is read back.
pub fn activate(scene: Scene, found: &Found) -> Result<Task, Stop> {
    let (target, element) = (enabled(scene, found)?, &scene.page[found.node]);
    Ok(match element.checked.filter(|_| element.role.is_tickable()) {
        Some(checked) => Action::Tick { target, checked: !checked || element.role == Role::Radio }.into(),
        None => Action::Click { target, button: Button::Left }.into(),
    })
}

pub(super) fn click(scene: Scene, act: &Act, button: Button) -> Plan {
    let (want, verb) = match button {
        Button::Left => (Want::Click, "click"),
        Button::Double => (Want::Point, "double-click"),
        Button::Right => (Want::Point, "right-click"),
    };
    let (words, times) = repeats(act);
    let found = act.find(scene, words, want, verb);
    if found.is_err() && button == Button::Left {
        let language = act.language;
        if keys(words, language)
            .is_some_and(|keys| !keys.doubtful && words.iter().any(|token| language.has(token, Class::Key)))
        {
            return press(scene, act);
        }
        if let Some(action) = browser_button(act) {
            return Ok(vec![action.into()]);
        }
        let absent = matches!(scene.find(act.query(words, want)), Err(Miss::Absent));
        if let Some(plan) = reach::through_named_menu(scene, act)
            .or_else(|| super::browse::through_long_list(scene, act))
            .filter(|_| absent)
        {
            return plan;
        }
    }
    let found = found?;
    let task = if button == Button::Left {
        activate(scene, &found)?
    } else {
        Action::Click { target: enabled(scene, &found)?, button }.into()
    };
    Ok(vec![task; times])
}

/// The words without a closing "twice" or "3 times", and that number.
fn repeats(act: &Act) -> (&[Token], usize) {
    match act.rest.as_slice() {
        [words @ .., last] if last.is("twice") => (words, 2),
        [words @ .., number, times] if act.language.has(times, Class::Times) => {
            act.language.number(number).map_or((&act.rest, 1), |number| (words, number.min(100)))
        }
        words => (words, 1),
    }
}

/// "The browser's back button".
fn browser_button(act: &Act) -> Option<Action<Target>> {
    let says = |word: &str| act.rest.iter().any(|token| token.key.starts_with(word));
    let actions =
        [("back", Action::Back), ("forward", Action::Forward), ("refresh", Action::Reload), ("reload", Action::Reload)];
    actions.into_iter().find(|(word, _)| says("browser") && says(word)).map(|(_, action)| action)
}

/// "Press" is for keys and for buttons; the page settles a word that could be either.
pub(super) fn press(scene: Scene, act: &Act) -> Plan {
    let language = act.language;
    let (words, times) = repeats(act);
    let cut = language.find(words, &[Class::Near, Class::Purpose]).map_or(words.len(), |(at, _)| at.max(1));
    let Some(keys) = keys(&words[..cut], language) else { return click(scene, act, Button::Left) };
    let named = scene.find(act.query(words, Want::Command)).is_ok_and(|found| found.is_whole());
    let typing = scene.page.nodes().any(|node| scene.page[node].focused && scene.page[node].role.is_field());
    let sure = words.iter().any(|token| language.has(token, Class::Key));
    // "Press Delete" with no such button must not pass by pressing a key.
    if (named && !sure && (keys.doubtful || !typing))
        || (keys.doubtful
            && !keys.chord.starts_with("Arrow")
            && !keys.chord.starts_with("Page")
            && keys.chord.len() != 2)
    {
        return click(scene, act, Button::Left);
    }
    let place = language
        .starts(&words[cut..], Class::Near)
        .map(|len| &words[cut + len..])
        .filter(|place| !language.only(place, &[Class::Determiner, Class::Key, Class::Page]));
    let target =
        place.map(|place| act.find(scene, place, Want::Click, &format!("press {} in", keys.chord))).transpose()?;
    Ok(vec![Action::Press { target: target.map(|found| found.target(scene.page)), keys: keys.chord }.into(); times])
}

pub(super) fn hover(scene: Scene, act: &Act) -> Plan {
    let found = act.find(scene, &act.rest, Want::Point, "hover over")?;
    Ok(vec![Action::Hover { target: found.target(scene.page) }.into()])
}

pub(super) fn drag(scene: Scene, act: &Act) -> Plan {
    let mut first_stop = None;
    for at in 1..act.rest.len() {
        let Some((_, len)) = act.language.starts_any(&act.rest[at..], &[Class::Into, Class::Near]) else { continue };
        let (from, to) = (&act.rest[..at], &act.rest[at + len..]);
        if let Ok(slider) =
            scene.find_where(act.query(from, Want::Value), |found| scene.page[found.node].role == Role::Slider)
        {
            return super::assign::assign(scene, act, &slider, &super::assign::Value::Given(to.to_vec()));
        }
        match (act.find(scene, from, Want::Point, "drag"), act.find(scene, to, Want::Point, "drag it onto")) {
            (Ok(from), Ok(to)) => {
                return Ok(vec![Action::Drag { target: from.target(scene.page), onto: to.target(scene.page) }.into()]);
            }
            (Err(stop), _) | (_, Err(stop)) => first_stop = first_stop.or(Some(stop)),
        }
    }
    Err(first_stop.unwrap_or_else(|| {
        Stop::unread("the step does not say where to drag it").help("write: drag \"Task\" onto \"Done\"")
    }))
}

pub(super) fn unfold(scene: Scene, act: &Act, open: bool) -> Plan {
    let folds =
        |found: &Found| scene.page[found.node].expanded.is_some() || scene.page.heading_of(found.node).is_some();
    let found = scene.find_where(act.query(&act.rest, Want::Command), |found| found.is_whole() && folds(found));
    let found = found.or_else(|_| act.find(scene, &act.rest, Want::Click, if open { "expand" } else { "collapse" }))?;
    if scene.page[found.node].expanded == Some(open) {
        return Ok(vec![Task::check(
            sayso_page::Test::State { target: found.target(scene.page), state: sayso_page::State::Expanded },
            !open,
        )]);
    }
    Ok(vec![activate(scene, &found)?])
}

/// "Do the same for X": the last action again, in X's row.
pub(super) fn same(scene: Scene, act: &Act) -> Plan {
    let Some(last) = scene.memory.last_step.as_slice().first().filter(|_| scene.memory.last_step.len() == 1) else {
        return Err(Stop::unread("\"the same\" can repeat only a step that was one action").help("write the steps out"));
    };
    let (Some(target), item) = (last.target(), act.language.skip(&act.rest, &[Class::Of, Class::Near])) else {
        return Err(Stop::unread("the step before acted on no element"));
    };
    let by_row = target.identity.scope.iter().any(|scope| scope.anchor().is_some());
    let in_row = |name: Token| [vec![name], act.rest.clone()].concat();
    let words = match last {
        Action::Tick { checked, .. } => {
            return Ok(vec![act.then(if *checked { Verb::Tick } else { Verb::Untick }, item).into()]);
        }
        _ if by_row => in_row(Token::quotation(&target.identity.name)),
        _ => item.to_vec(),
    };
    let query = act.query(&words, Want::Click);
    let found = scene
        .find_where(query, |found| scene.page[found.node].role == target.identity.role)
        .map_err(|miss: Miss| scene.stop(query, miss, &|words| format!("click {words}")))?;
    let again = enabled(scene, &found)?;
    Ok(last.map(|_| Some(again.clone())).map(Task::from).into_iter().collect())
}
