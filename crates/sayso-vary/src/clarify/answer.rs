//! Which questions an answer is for, and its value for each.

use super::{Question, Topic};
use crate::VaryError;
use crate::knowledge::same_name;
use crate::roles::{ReadAnswer, ask};
use sayso_run::Options;
use sayso_view::Vocabulary;

const LONGEST_LABEL: usize = 5;
/// Between a field's name and its value.
const LINKS: [&str; 9] = ["is", "are", "=", ":", "should be", "will be", "must be", "ist", "é"];
/// Between one value and the next field's name.
const JOINTS: [&str; 9] = [",", ";", "and", "the", "my", "his", "her", "their", "its"];
const BLANKS: [&str; 4] = ["empty", "blank", "left empty", "left blank"];

/// `LABEL=VALUE`, or a sentence that names fields and their values. Each value comes with its question's field.
pub async fn read_answer(
    text: &str,
    questions: &[Question],
    options: &Options,
) -> Result<Vec<(String, String)>, VaryError> {
    let vocabulary = Vocabulary::new(&options.synonyms);
    let find = |words: &str| {
        let exact = questions.iter().find(|own| same_name(&own.field, words) && !words.trim().is_empty());
        let mut alike = questions.iter().filter(|own| vocabulary.means_the_same(&own.field, words));
        exact.or_else(|| alike.next().filter(|_| alike.next().is_none())).map(|own| own.field.clone())
    };
    // A label may itself have an equals sign, and so may a value.
    if let Some(pair) =
        text.match_indices('=').find_map(|(at, _)| Some((find(&text[..at])?, text[at + 1..].to_string())))
        && !text.contains(" = ")
    {
        return Ok(vec![pair]);
    }
    let read = sentence(text, &find);
    let fields = questions.iter().filter(|own| matches!(own.topic, Topic::Field(_)));
    let labels: Vec<String> = fields.map(|own| own.field.clone()).collect();
    if read.len() >= labels.len() || !text.trim().contains(' ') && text.is_ascii() {
        return Ok(read);
    }
    let given =
        ask(options, &ReadAnswer { answer: text, labels: &labels }).await?.into_iter().flat_map(|reply| reply.answers);
    let own_words: Vec<_> = given
        .filter(|own| text.contains(&own.value) && labels.contains(&own.field))
        .map(|own| (own.field, own.value))
        .collect();
    Ok(if own_words.len() > read.len() { own_words } else { read })
}

/// "The address is 412 Main Street, the city is New York, and the telephone is 6095916230."
fn sentence(text: &str, find: &dyn Fn(&str) -> Option<String>) -> Vec<(String, String)> {
    let mut spaced = Vec::new();
    for word in text.split_whitespace() {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let bare = word.strip_suffix(':').unwrap_or(word);
        spaced.push(start..start + bare.len());
        spaced.extend((bare.len() < word.len()).then(|| start + bare.len()..start + word.len()));
    }
    let words = |from: usize, to: usize| &text[spaced[from].start..spaced[to - 1].end];
    // Each field's name, where it starts, and where its value does.
    let (mut named, mut at): (Vec<(String, usize, usize)>, usize) = (Vec::new(), 0);
    while at < spaced.len() {
        let is_quoted = text[..spaced[at].start].matches('"').count() % 2 == 1;
        let linked = |end: usize| {
            (end + 1..=spaced.len().min(end + 2))
                .find(|next| LINKS.contains(&words(end, *next).to_lowercase().as_str()))
        };
        let found = (at + 1..=spaced.len().min(at + LONGEST_LABEL)).rev().filter(|_| !is_quoted).find_map(|end| {
            let field = find(words(at, end)).filter(|field| named.iter().all(|(old, ..)| old != field))?;
            let opens_clause = at == 0 || JOINTS.iter().any(|joint| words(at - 1, at).to_lowercase().ends_with(joint));
            Some((field, linked(end).or(opens_clause.then_some(end).filter(|_| at > 0 || text.contains(',')))?))
        });
        match found {
            Some((field, value)) => {
                named.push((field, spaced[at].start, spaced.get(value).map_or(text.len(), |word| word.start)));
                at = value + 1;
            }
            None => at += 1,
        }
    }
    let ends = named.iter().skip(1).map(|(_, start, _)| *start).chain([text.len()]);
    named
        .iter()
        .zip(ends)
        .map(|((field, _, start), end)| (field.clone(), value(text.get(*start..end).unwrap_or_default())))
        .collect()
}

fn value(mut words: &str) -> String {
    loop {
        words = words.trim().trim_end_matches([',', ';']);
        match words.rsplit_once(' ').filter(|(_, last)| JOINTS.contains(&last.to_lowercase().as_str())) {
            Some((rest, _)) => words = rest,
            None => break,
        }
    }
    let words = words.strip_suffix('.').unwrap_or(words);
    let unquoted = [('"', '"'), ('“', '”'), ('\'', '\'')]
        .iter()
        .find_map(|(open, close)| words.strip_prefix(*open)?.strip_suffix(*close));
    unquoted.unwrap_or(if BLANKS.contains(&words) { "" } else { words }).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_is_cut_at_the_fields_that_it_names() {
        let find = |words: &str| {
            ["address", "city", "first name"].into_iter().find(|own| same_name(own, words)).map(String::from)
        };
        for (text, values) in [
            (
                "The address is 412 Main Street, the city is NewYork, and the first name is Tom.",
                "412 Main Street|NewYork|Tom",
            ),
            ("address: 1 City Road, Flat 2; city: Bath", "1 City Road, Flat 2|Bath"),
            ("The address is \"the city is big.\" and the city is empty", "the city is big.|"),
            ("address 5 Elm St, city Ely", "5 Elm St|Ely"),
            ("City Road 5", ""),
        ] {
            assert_eq!(sentence(text, &find).into_iter().map(|(_, value)| value).collect::<Vec<_>>().join("|"), values);
        }
    }
}
