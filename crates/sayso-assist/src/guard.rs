//! What no model may overrule. A model is asked for meaning, so a near miss in spelling counts against its pick.
use crate::outline::Listed;
use crate::words::{StepWords, has_digit, words};
use sayso_view::text::{contains, same};
use sayso_view::{View, WordList};

type Objection = Option<String>;

/// Why the control cannot be the one that the words name.
pub fn to_pick(page: &View, said: &StepWords, own: &Listed) -> Objection {
    let texts = || own.context.iter().chain([&own.name]);
    let misquoted = said.quotations().into_iter().find(|quoted| !texts().any(|text| same(text, quoted)));
    let miscounted = said.numbers().into_iter().find(|number| !texts().any(|text| words(text).contains(number)));
    let scope = &said.within;
    let stranger =
        scope.split(' ').filter(|word| word.contains(|c: char| c.is_uppercase() || c.is_numeric())).map(String::from);
    let stranger = stranger.filter(|name| name.is_ascii()).find(|name| !texts().any(|text| contains(text, name)));
    let (vocabulary, name) = (page.vocabulary, page.vocabulary.wording(&own.name));
    let wording = vocabulary.wording(&said.text);
    let commits = |text: &str| vocabulary.mentions(text, WordList::Commits);
    let is_another_act = commits(&said.text)
        && commits(&own.name)
        && !name.concepts().iter().any(|concept| wording.has(concept) && commits(concept));
    match misquoted.or(miscounted).or(stranger) {
        Some(missing) => Some(format!("it does not have \"{missing}\"")),
        None if own.is_in_row && !scope.is_empty() && named_row(said, &own.context).is_none() => {
            Some("the step does not name its row".into())
        }
        None if said.is_native && is_another_act => Some("it does another thing than the step says".into()),
        None if said.is_native && wording.touches(&name) && wording.lacks(&name, WordList::ChangesAct, vocabulary) => {
            Some("its name says more than the step does".into())
        }
        None => to_any(page, said, own),
    }
}

/// Why the control cannot be on the way to the goal.
pub fn to_move(page: &View, said: &StepWords, own: &Listed) -> Objection {
    let says = |text: &str, class| page.vocabulary.mentions(text, class);
    let means_no_harm = says(&said.text, WordList::Commits) && !says(&said.text, WordList::Destroys);
    match () {
        _ if says(&own.name, WordList::Destroys) && said.is_native && means_no_harm => Some("it destroys".into()),
        _ if own.is_in_row && says(&own.name, WordList::Commits) && named_row(said, &own.context).is_none() => {
            Some("the step does not name its row".into())
        }
        _ => to_any(page, said, own),
    }
}

fn to_any(page: &View, said: &StepWords, own: &Listed) -> Objection {
    let rank = |context: &[String]| named_row(said, context).map(String::len);
    if own.twins.iter().any(|twin| rank(twin) >= rank(&own.context)) {
        return Some(format!("{} have that name, and the step does not say which", own.twins.len() + 1));
    }
    let context = own.context.join("\n");
    clash(page, said, &own.name).or_else(|| near_miss(page, &said.whole(), &context, &own.name, true))
}

/// Why the text cannot mean what the words do.
pub fn clash(page: &View, said: &StepWords, text: &str) -> Objection {
    let vocabulary = page.vocabulary;
    let opposed = vocabulary.opposites(&said.text, text).map(|(said, shown)| format!("\"{shown}\" is not \"{said}\""));
    opposed.or_else(|| near_miss(page, &said.whole(), text, "", said.is_native))
}

/// The longest of a row's texts that the words hold.
pub fn named_row<'t>(said: &StepWords, context: &'t [String]) -> Option<&'t String> {
    context.iter().filter(|text| contains(&said.whole(), text)).max_by_key(|text| text.len())
}

/// A word that is said and not shown, beside one that is shown, not said, and almost the same. Across languages,
/// where kindred words differ in their endings, only a prefix or a number counts.
fn near_miss(page: &View, said: &str, shown: &str, also_shown: &str, is_one_language: bool) -> Objection {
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
