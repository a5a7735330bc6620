use super::assign::{Value, assign};
use super::command;
use crate::Stop;
use crate::agenda::Plan;
use crate::find::{Found, Miss, Scene, Want};
use crate::read::Act;
use crate::words::{Class, Token};
use sayso_page::{Action, Role};

fn is_file_name(token: &Token) -> bool {
    token.text.rsplit_once('.').is_some_and(|(stem, extension)| {
        !stem.is_empty()
            && (1..=5).contains(&extension.len())
            && extension.chars().all(|c| c.is_ascii_alphanumeric())
            && extension.contains(char::is_alphabetic)
    })
}

pub fn file_names(words: &[Token]) -> Vec<String> {
    words.iter().filter(|token| is_file_name(token)).map(|token| token.text.clone()).collect()
}

pub(super) fn upload(scene: Scene, act: &Act) -> Plan {
    use Class::*;
    let (page, language) = (scene.page, act.language);
    let files = file_names(&act.rest);
    let others: Vec<Token> = act.rest.iter().filter(|token| !is_file_name(token)).cloned().collect();
    let place = language.skip(&others, &[Determiner, Indefinite, File, Naming, And, Into, Using, It]);
    let inputs: Vec<usize> = page
        .nodes()
        .filter(|node| page[*node].role == Role::File && !page[*node].covered && !page[*node].disabled)
        .collect();
    // Words for "where files go" name no field in particular.
    let unspecific = place.iter().all(|token| {
        !token.is_proper()
            && (["drop", "dropzone", "upload", "uploader", "chooser"].contains(&token.key.as_str())
                || language.only(
                    std::slice::from_ref(token),
                    &[Determiner, File, Section, Field, Button, Image, Form, Page, Into],
                ))
    });
    let query = act.query(place, Want::Upload);
    let by_words = scene.find_where(query, |found| page[found.node].role == Role::File).or_else(|miss| {
        if matches!(miss, Miss::Absent) && !unspecific { scene.find_where(query, Found::is_whole) } else { Err(miss) }
    });
    let in_sight: Vec<usize> = inputs.iter().copied().filter(|node| page.reachable(*node)).collect();
    let found = match (by_words, in_sight.as_slice()) {
        (Ok(found), _) => found,
        (Err(_), [only]) if unspecific => Found::at(*only),
        (Err(_), []) if place.is_empty() && !files.is_empty() => {
            return Err(Stop::unclear("the page has no file field"));
        }
        (Err(miss), _) => {
            return command::by_name(scene, act)
                .filter(|_| files.is_empty())
                .unwrap_or_else(|| Err(scene.stop(query, miss, &|words| format!("upload the file to {words}"))));
        }
    };
    match files.is_empty() {
        true if page[found.node].role == Role::File && page[found.node].value.is_empty() => {
            assign(scene, act, &found, &Value::MadeUp(""))
        }
        true => command::command(scene, act),
        false => Ok(vec![Action::Upload { target: found.target(page), files }.into()]),
    }
}
