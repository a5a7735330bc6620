//! What no model may overrule. A model is asked for meaning, so a near miss in spelling counts against its pick.

use super::outline::Listed;
use super::wish::{Wish, has_digit, words};
use crate::page::Page;
use crate::words::text::{contains, same};
use crate::words::{Class, Language, Token, source_of, tokenize};

type Objection = Option<String>;

/// Why the control cannot be the one that the words name.
pub fn to_pick(page: &Page, wish: &Wish, own: &Listed) -> Objection {
    let texts = || own.context.iter().chain([&own.name]);
    let misquoted = wish.quotations().into_iter().find(|quoted| !texts().any(|text| same(text, quoted)));
    let miscounted = wish.numbers().into_iter().find(|number| !texts().any(|text| words(text).contains(number)));
    let scope = scope_of(wish);
    let stranger = tokenize(&scope).into_iter().filter(Token::is_proper).map(|token| token.text);
    let stranger = stranger.filter(|name| name.is_ascii()).find(|name| !texts().any(|text| contains(text, name)));
    let (vocabulary, name) = (page.vocabulary, page.vocabulary.wording(&own.name));
    let said = vocabulary.wording(&wish.text);
    let commits = |text: &str| vocabulary.mentions(text, Class::Commits);
    let is_another_act = commits(&wish.text)
        && commits(&own.name)
        && !name.concepts().iter().any(|concept| said.has(concept) && commits(concept));
    match misquoted.or(miscounted).or(stranger) {
        Some(missing) => Some(format!("it does not have \"{missing}\"")),
        None if own.is_in_row && !scope.is_empty() && named_row(wish, &own.context).is_none() => {
            Some("the step does not name its row".into())
        }
        None if wish.is_native && is_another_act => Some("it does another thing than the step says".into()),
        None if wish.is_native && said.touches(&name) && said.lacks(&name, Class::ChangesAct, vocabulary) => {
            Some("its name says more than the step does".into())
        }
        None => to_any(page, wish, own),
    }
}

/// Why the control cannot be on the way to the goal.
pub fn to_move(page: &Page, wish: &Wish, own: &Listed) -> Objection {
    let says = |text: &str, class| page.vocabulary.mentions(text, class);
    let means_no_harm = says(&wish.text, Class::Commits) && !says(&wish.text, Class::Destroys);
    match () {
        _ if says(&own.name, Class::Destroys) && wish.is_native && means_no_harm => Some("it destroys".into()),
        _ if own.is_in_row && says(&own.name, Class::Commits) && named_row(wish, &own.context).is_none() => {
            Some("the step does not name its row".into())
        }
        _ => to_any(page, wish, own),
    }
}

fn to_any(page: &Page, wish: &Wish, own: &Listed) -> Objection {
    let rank = |context: &[String]| named_row(wish, context).map(String::len);
    if own.twins.iter().any(|twin| rank(twin) >= rank(&own.context)) {
        return Some(format!("{} have that name, and the step does not say which", own.twins.len() + 1));
    }
    let context = own.context.join("\n");
    clash(page, wish, &own.name).or_else(|| near_miss(page, &wish.whole(), &context, &own.name, true))
}

/// Why the text cannot mean what the words do.
pub fn clash(page: &Page, wish: &Wish, text: &str) -> Objection {
    let vocabulary = page.vocabulary;
    let opposed = vocabulary.opposites(&wish.text, text).map(|(said, shown)| format!("\"{shown}\" is not \"{said}\""));
    opposed.or_else(|| near_miss(page, &wish.whole(), text, "", wish.is_native))
}

/// The longest of a row's texts that the words hold.
pub fn named_row<'t>(wish: &Wish, context: &'t [String]) -> Option<&'t String> {
    context.iter().filter(|text| contains(&wish.whole(), text)).max_by_key(|text| text.len())
}

/// The words that say where the control is.
fn scope_of(wish: &Wish) -> String {
    let tokens = tokenize(&wish.text);
    let leads = Language::of(&tokens, None).find(&tokens, &[Class::Near, Class::Of]).filter(|_| wish.is_native);
    leads.map_or(wish.within.clone(), |(at, len)| source_of(&tokens[at + len..]))
}

/// A word that is said and not shown, beside one that is shown, not said, and almost the same. Across languages,
/// where kindred words differ in their endings, only a prefix or a number counts.
fn near_miss(page: &Page, said: &str, shown: &str, also_shown: &str, is_one_language: bool) -> Objection {
    let stems = |text: &str| -> Vec<String> {
        let stem = |word: String| page.vocabulary.wording(&word).stem().unwrap_or(word);
        words(text).into_iter().map(stem).collect()
    };
    let (said, shown, also_shown) = (stems(said), stems(shown), stems(also_shown));
    let unshown = said.iter().enumerate().filter(|(_, word)| !shown.contains(word) && !also_shown.contains(word));
    let mut pairs = unshown.flat_map(|one| shown.iter().enumerate().map(move |other| (one, other)));
    let ((_, one), (_, other)) = pairs.find(|((at, one), (other_at, other))| {
        let (short, long) = if one.len() < other.len() { (one, other) } else { (other, one) };
        let follow_one_word = *at > 0 && *other_at > 0 && said[at - 1] == shown[other_at - 1];
        let is_near = match short.chars().count() {
            _ if has_digit(one) || has_digit(other) => has_digit(one) && has_digit(other) && follow_one_word,
            ..4 => false,
            _ if long.strip_suffix("ing") == Some(short.as_str()) => false,
            _ if long.ends_with(short.as_str()) => true,
            len => is_one_language && (long.starts_with(short.as_str()) || strsim::osa_distance(one, other) <= len / 4),
        };
        is_near && !said.contains(other)
    })?;
    Some(format!("\"{other}\" is not \"{one}\""))
}
