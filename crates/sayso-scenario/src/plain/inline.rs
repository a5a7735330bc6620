//! Markdown's inline markup. Whatever is quoted, and whatever is not clearly markup, stays as it is.

use crate::quotes::Quotes;

/// Code spans, bold and italics become backticks, and links their text.
pub fn to_template(text: &str) -> String {
    let quotes = Quotes::of(text);
    let mut template = String::new();
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let starts_word = !text[..at].ends_with(|c: char| !c.is_whitespace() && !"(,:".contains(c));
        let markup = if starts_word { markup(&text[at..]) } else { None };
        let (output, length) = markup.unwrap_or_else(|| {
            let end = quotes.around(at).map_or(at + c.len_utf8(), |quote| quote.end);
            (text[at..end].to_owned(), end - at)
        });
        template.push_str(&output);
        at += length;
    }
    template
}

/// A title without its markup.
pub fn to_title(text: &str) -> String {
    text.replace("**", "").replace('`', "").trim().to_owned()
}

/// Markup that plain text hardly ever holds by chance.
pub fn has_bold_or_code(text: &str) -> bool {
    text.contains("**") && to_template(text) != text || text.split(" `").skip(1).any(|rest| rest.contains('`'))
}

/// What the markup at the start of `text` becomes, and its length.
fn markup(text: &str) -> Option<(String, usize)> {
    match text.chars().next()? {
        '`' => code(text),
        '*' | '_' => emphasis(text),
        '[' => link(text),
        '<' => {
            let key = text.strip_prefix("<kbd>").and_then(|rest| rest.split_once("</kbd>"));
            let url = text[1..].split_once('>').filter(|(url, _)| url.starts_with("http") && url.contains("://"));
            let (inner, rest) = key.or(url)?;
            Some((inner.to_owned(), text.len() - rest.len()))
        }
        _ => None,
    }
}

fn code(text: &str) -> Option<(String, usize)> {
    let rest = text.trim_start_matches('`');
    let fence = &text[..text.len() - rest.len()];
    let (inner, _) = rest.split_once(fence)?;
    let content = if fence.len() > 1 { inner.trim() } else { inner };
    let quoted = if content.contains('`') { format!("\"{content}\"") } else { format!("`{content}`") };
    Some((quoted, inner.len() + 2 * fence.len()))
}

fn emphasis(text: &str) -> Option<(String, usize)> {
    let mark = text.chars().next()?;
    let rest = text.trim_start_matches(mark);
    let fence = &text[..text.len() - rest.len()];
    let (inner, after) = rest.split_once(fence)?;
    let ends_word =
        after.trim_start_matches(['.', ',', ';', ':', '!', '?', ')']).chars().next().is_none_or(char::is_whitespace);
    // `__init__` is more likely a value than bold.
    let is_identifier = fence == "__" && !inner.contains(|c: char| c.is_uppercase() || c == ' ');
    if inner.is_empty() || inner.trim() != inner || !ends_word || fence.len() > 3 || is_identifier {
        return None;
    }
    let is_quoted = Quotes::of(inner).around(0).is_some();
    // Stress on a word that the step turns on, as in "is **not** shown", quotes nothing.
    let is_stress = ["not", "no", "never", "only", "must", "should", "still", "and"].contains(&inner) || inner == "NOT";
    let output = if is_quoted || is_stress || inner.contains('`') { inner.to_owned() } else { format!("`{inner}`") };
    Some((output, inner.len() + 2 * fence.len()))
}

fn link(text: &str) -> Option<(String, usize)> {
    let (label, rest) = text[1..].split_once("](").filter(|(label, _)| !label.contains(']'))?;
    let (address, after) = rest.split_once(')').filter(|(address, _)| !address.contains(' '))?;
    let output = if label == address { label.to_owned() } else { format!("`{}` ({address})", to_title(label)) };
    Some((output, text.len() - after.len()))
}
