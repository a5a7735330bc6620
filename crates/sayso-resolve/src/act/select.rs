//! Which options of a native select a value means.

use sayso_page::{Choice, Stop};
use sayso_step::Phrase;
use sayso_view::text::nearest;
use sayso_view::{Fit, Node, View, WordList};

/// The labels of the options. A select that takes several may be given a list.
pub fn options(page: &View, select: Node, value: &Phrase) -> Result<Vec<String>, Stop> {
    let choices = &page[select].choices;
    let one = |value: &Phrase| match best_choices(page, choices, value)[..] {
        [choice] if choice.disabled => Err(Stop::failed(format!("the option \"{}\" is disabled", choice.label))),
        [choice] => Ok(choice.label.clone()),
        ref others => {
            let near = nearest(&value.text, choices.iter().map(|choice| ((), choice.label.clone())));
            let near: Vec<String> = near.iter().map(|(_, label)| format!("\"{label}\"")).collect();
            let stop = match others.len() {
                0 => Stop::absent(format!("the dropdown has no option {value}")).failed_if(!value.is_plain()),
                several => Stop::tie(format!("{several} options fit {value}")),
            };
            Err(stop.help(format!("the nearest options: {}", near.join(", "))).about(&value.text))
        }
    };
    match one(value) {
        Err(_) if page[select].multiple => {
            value.text.split(", ").map(|text| one(&Phrase { text: text.into(), ..value.clone() })).collect()
        }
        label => Ok(vec![label?]),
    }
}

/// How an option fits a value, weakest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// "4 stars" for the option "4".
    ByNumber,
    Part,
    ByValue,
    Synonym,
    Exact,
    Verbatim,
}

fn best_choices<'c>(page: &View, choices: &'c [Choice], value: &Phrase) -> Vec<&'c Choice> {
    let words = page.vocabulary.wording(&value.text);
    let count = value
        .text
        .split_once(' ')
        .filter(|(number, unit)| number.parse::<u32>().is_ok() && unit.chars().all(char::is_lowercase));
    let rank = |choice: &Choice| {
        let label = page.vocabulary.wording(&choice.label);
        let is_part = || {
            !words.lacks(&label, WordList::Not, page.vocabulary)
                && (is_lead(page, &value.text, &choice.label) || value.is_plain() && words.shares_head(&label))
        };
        match words.fit(&label) {
            _ if label.plain == words.plain => Some(Rank::Verbatim),
            Some(Fit::Exact) => Some(Rank::Exact),
            _ if choice.value == value.text && !value.text.is_empty() => Some(Rank::ByValue),
            _ if value.is_quoted() => None,
            Some(Fit::Stem | Fit::Synonym) => Some(Rank::Synonym),
            Some(Fit::Part | Fit::Scattered) if is_part() => Some(Rank::Part),
            _ => count.filter(|(number, _)| *number == choice.label).map(|_| Rank::ByNumber),
        }
    };
    let best = choices.iter().filter_map(rank).max();
    let mut fitting: Vec<&Choice> = choices.iter().filter(|choice| best.is_some() && rank(choice) == best).collect();
    fitting.dedup_by(|one, other| (&one.label, &one.value) == (&other.label, &other.value));
    fitting
}

/// "Public" is "Public - Everybody can see it" and "Berlin" is "Europe/Berlin", but "Guinea" is not "Guinea Bissau".
pub fn is_lead(page: &View, value: &str, label: &str) -> bool {
    let words = page.vocabulary.wording(value);
    let mut parts = label.split([':', '(', ')', ',', '/']).flat_map(|own| own.split(" - "));
    parts.any(|part| words.fit(&page.vocabulary.wording(part)) >= Some(Fit::Stem))
}
