//! A project's own phrases, each of which stands for a list of steps.

/// The steps of the first phrase that `text` is, with its `{name}`s filled in.
pub fn expand(phrases: &[(String, Vec<String>)], text: &str) -> Option<Vec<String>> {
    let text = text.trim().trim_end_matches('.');
    phrases.iter().find_map(|(pattern, steps)| {
        let pattern = tidy(pattern);
        let arguments = fit(&pieces(&pattern), text)?;
        let fill = |step: &String| {
            let filled = pieces(step).into_iter().map(|piece| match piece {
                Segment::Text(text) => text.to_string(),
                Segment::Slot(name) => arguments
                    .iter()
                    .find(|(own, _)| *own == name)
                    .map_or_else(|| format!("{{{name}}}"), |(_, value)| argument(value, step, name)),
            });
            filled.collect()
        };
        Some(steps.iter().map(fill).collect())
    })
}

/// A step that is one of the project's phrases.
#[derive(Debug, Clone, PartialEq)]
pub struct PhraseUse {
    /// The index of the scenario's step.
    pub index: usize,
    /// The step with its keyword.
    pub sentence: String,
    pub pattern: String,
    /// Each slot with its value.
    pub arguments: Vec<(String, String)>,
}

pub fn use_of(phrases: &[(String, Vec<String>)], index: usize, step: &sayso_scenario::Step) -> Option<PhraseUse> {
    phrases.iter().find_map(|(pattern, _)| {
        let pattern = tidy(pattern);
        let arguments = fit(&pieces(&pattern), step.template.trim().trim_end_matches('.'))?;
        let arguments = arguments
            .iter()
            .map(|(name, value)| (name.to_string(), value.trim_matches(['"', '\'', '“', '”']).into()))
            .collect();
        Some(PhraseUse { index, sentence: format!("{} {}", step.keyword, step.template), pattern, arguments })
    })
}

fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").trim_end_matches('.').to_string()
}

/// An argument keeps its quotes unless the step has its own around the slot.
fn argument(value: &str, step: &str, name: &str) -> String {
    let unquoted = value.strip_prefix(['"', '\'', '“']).and_then(|rest| rest.strip_suffix(['"', '\'', '”']));
    let step_quotes = ['"', '\''].iter().any(|quote| step.contains(&format!("{quote}{{{name}}}{quote}")));
    unquoted.filter(|_| step_quotes).unwrap_or(value).into()
}

enum Segment<'t> {
    Text(&'t str),
    Slot(&'t str),
}

/// `{{name}}` is a variable, and so plain text here.
fn pieces(text: &str) -> Vec<Segment<'_>> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices('{') {
        let name = text[at + 1..].split('}').next().unwrap_or_default();
        let end = at + name.len() + 2;
        let is_slot = at >= start
            && !text[..at].ends_with('{')
            && end <= text.len()
            && !name.is_empty()
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if is_slot {
            pieces.extend([Segment::Text(&text[start..at]), Segment::Slot(name)]);
            start = end;
        }
    }
    pieces.push(Segment::Text(&text[start..]));
    pieces
}

fn plain(c: char) -> char {
    match c {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        c if c.is_whitespace() => ' ',
        c => c.to_lowercase().next().unwrap_or(c),
    }
}

/// What follows `words` at the start of `text`, whatever their letter case, spacing and kind of quote.
fn after<'t>(text: &'t str, words: &str) -> Option<&'t str> {
    words.chars().try_fold(text, |text, wanted| {
        let rest = text.strip_prefix(|c| plain(c) == plain(wanted))?;
        Some(if wanted == ' ' { rest.trim_start() } else { rest })
    })
}

/// Where a slot that opens `text` could end.
fn cuts(text: &str) -> impl Iterator<Item = usize> {
    text.char_indices().map(|(at, c)| at + c.len_utf8())
}

/// Each slot takes the words up to the first place, outside quotes, where the pattern goes on.
fn fit<'p, 't>(pieces: &[Segment<'p>], mut text: &'t str) -> Option<Vec<(&'p str, &'t str)>> {
    let mut arguments = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let len = match (piece, pieces.get(index + 1)) {
            (Segment::Text(words), _) => text.len() - after(text, words)?.len(),
            (Segment::Slot(_), Some(Segment::Text(next))) if index + 2 == pieces.len() => {
                cuts(text).find(|at| after(&text[*at..], next) == Some(""))?
            }
            (Segment::Slot(_), Some(Segment::Text(next))) => {
                let is_quote = |c: char| plain(c) == '"';
                let unquoted =
                    |at: usize| next.starts_with(is_quote) || text[..at].matches(is_quote).count().is_multiple_of(2);
                cuts(text).find(|at| after(&text[*at..], next).is_some() && unquoted(*at))?
            }
            (Segment::Slot(_), _) => return None,
        };
        let (taken, rest) = text.split_at_checked(len)?;
        if let Segment::Slot(name) = piece {
            arguments.push((*name, taken));
        }
        text = rest;
    }
    text.is_empty().then_some(arguments)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_take_the_steps_words_and_leave_variables_alone() {
        let phrases = [(
            "I pay {amount} to {payee}".to_string(),
            vec!["enter \"{amount}\" for {payee} with {{pin}}".to_string()],
        )];
        assert_eq!(expand(&phrases, "i pay \"5 to 6\" to Ann.").unwrap(), ["enter \"5 to 6\" for Ann with {{pin}}"]);
        assert_eq!(expand(&phrases, "I pay 5"), None);
    }

    #[test]
    fn a_word_processors_spaces_and_quotes_fit() {
        let phrases = [("I'm in as {user} now".to_string(), vec!["log in as \"{user}\"".to_string()])];
        assert_eq!(expand(&phrases, "I’m\u{a0}in  as “Ann\u{a0}B”\u{a0}now").unwrap(), ["log in as \"Ann\u{a0}B\""]);
    }
}
