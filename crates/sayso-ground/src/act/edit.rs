//! "Change Ann's city to Oslo" on a page that lists Ann: open her row's form, set the value, save.

use super::click::activate;
use super::{command, goal, submit};
use crate::agenda::{Plan, Task};
use crate::find::{Found, Scene};
use crate::read::Act;
use crate::words::{Class, Token, Verb};

pub(super) fn edit_item(scene: Scene, act: &Act) -> Option<Plan> {
    let (language, words) = (act.language, &act.rest);
    let to = (1..words.len())
        .find(|at| words[*at].is("to") || language.decimal_comma() && language.has(&words[*at], Class::With))?;
    let of_this_page = language.has(&words[0], Class::Own);
    let (item, field) = match words[..to].iter().position(Token::is_possessive) {
        _ if of_this_page => (Vec::new(), &words[1..to]),
        Some(at) => {
            ([&words[..at], &[Token::word(words[at].text.rsplit_once(['\'', '’'])?.0)]].concat(), &words[at + 1..to])
        }
        None => {
            let (at, len) = language.find(&words[..to], &[Class::Of])?;
            (words[at + len..to].to_vec(), &words[..at])
        }
    };
    let edit = Act { base: "edit".into(), language: &crate::words::languages()[0], ..act.then(Verb::Command, &item) };
    let button = command::control(scene, &edit, false).ok().filter(|found: &Found| {
        !found.scope.is_empty()
            || of_this_page && found.is_whole() && scene.page.enclosing(found.node, sayso_page::Role::Row).is_none()
    })?;
    let set = Act { lead: Vec::new(), ..act.then(Verb::Set, &[field, &words[to..]].concat()) };
    let rest: [Task; 3] = [set.into(), submit::send_unless_next(act), goal::not_refused(act)];
    Some(activate(scene, &button).map(|open| [open].into_iter().chain(rest).collect()))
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
