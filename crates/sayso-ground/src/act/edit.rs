//! "Change Ann's city to Oslo" on a page that lists Ann: open her row's form, set the value, save.

use super::click::activate;
use super::{command, goal, reach, submit};
use crate::agenda::{Plan, Task};
use crate::find::{Found, Scene};
use crate::read::Act;
use crate::words::{Class, Token, Verb};

pub(super) fn edit_item(scene: Scene, act: &Act) -> Option<Plan> {
    let (language, words) = (act.language, &act.rest);
    let to = (1..words.len())
        .find(|at| words[*at].is("to") || language.decimal_comma() && language.has(&words[*at], Class::With))?;
    let (item, field) = match words[..to].iter().position(Token::is_possessive) {
        _ if language.has(&words[0], Class::Own) => (Vec::new(), &words[1..to]),
        Some(at) if language.find(&words[..at], &[Class::Of]).is_none() => {
            ([&words[..at], &[Token::word(words[at].text.rsplit_once(['\'', '’'])?.0)]].concat(), &words[at + 1..to])
        }
        _ => {
            let (at, len) = language.find(&words[..to], &[Class::Of])?;
            (words[at + len..to].to_vec(), &words[..at])
        }
    };
    set_for(scene, act, &item, field, &words[to + 1..])
}

/// Opens the item's form, by its Edit or else by its name, gives the field its value, and saves. With no item, the
/// form is that of what the page is about.
pub(super) fn set_for(scene: Scene, act: &Act, item: &[Token], field: &[Token], value: &[Token]) -> Option<Plan> {
    let edit = Act { base: "edit".into(), language: &crate::words::languages()[0], ..act.then(Verb::Command, item) };
    let is_its_own = |found: &Found| {
        !found.scope.is_empty()
            || item.is_empty() && found.is_whole() && scene.page.enclosing(found.node, sayso_page::Role::Row).is_none()
    };
    let by_name = || reach::own_link(scene, act, item).filter(|_| item.iter().any(Token::is_proper));
    let opener = command::control(scene, &edit, false).ok().filter(is_its_own).or_else(by_name)?;
    let set = Act { lead: Vec::new(), ..act.then(Verb::Set, &[field, &[Token::word(":")], value].concat()) };
    let rest: [Task; 3] = [set.into(), submit::send_unless_next(act), goal::not_refused(act)];
    Some(activate(scene, &opener).map(|open| [open].into_iter().chain(rest).collect()))
}

/// "Call the folder drafts" fills the field for its name.
pub(super) fn name_it(scene: Scene, act: &Act) -> Plan {
    let language = act.language;
    let words = language.skip(&act.rest, &[Class::Determiner, Class::It]);
    let kind = words
        .iter()
        .take(words.len().saturating_sub(1))
        .take_while(|token| {
            !token.is_proper()
                && (language.has(token, Class::Kind)
                    || words.len() < act.rest.len() && words.len() == 2 && !language.has(&act.rest[0], Class::It))
        })
        .count();
    let (kind, name) = (language.skip(&words[..kind], &[Class::MadeUp]), language.skip(&words[kind..], &[Class::As]));
    let set = |field: Vec<Token>| {
        let words = [&field[..], &[Token::word("to"), Token::quotation(&crate::words::text_of(name))]].concat();
        super::fill::fill(scene, &act.then(Verb::Set, &words))
    };
    let called = |word: &str| set([kind, &[Token::word(word)]].concat()).or_else(|_| set(vec![Token::word(word)]));
    if act.base == "describe" {
        called("description")
    } else if act.base == "title" {
        called("title")
    } else {
        called("name").or_else(|stop| called("title").map_err(|_| stop))
    }
}
