//! The items in one cell.

use crate::piece::{self, Piece};
use crate::plain::{Label, cell_lines, field, item, labelled, sentences};
use crate::quotes::Quotes;
use crate::words;

#[derive(Debug, Default)]
pub struct Item {
    /// Its own, or that of the numbered item that it follows.
    pub number: Option<usize>,
    pub text: String,
    /// The `Name: value` lines under it.
    pub table: Vec<Vec<String>>,
    /// It stands behind "Expected result:".
    pub is_outcome: bool,
}

fn whole(text: &str) -> Piece<'_> {
    Piece { line: 0, start: 0, text }
}

pub fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| c.is_whitespace() || "-–—\u{200b}".contains(c))
        || words::has("nothing", cell) && !cell.contains('"')
}

pub fn without_marker(line: &str) -> &str {
    item(whole(line).trim()).map_or(line, |marker| marker.words.text)
}

/// Each line without its marker, with its number. A blank item is there as an empty text, since its number counts.
/// `unquotes` takes the quotes from around a numbered item.
pub fn lines(cell: &str, unquotes: bool) -> Vec<(Option<usize>, String)> {
    let text = without_html(cell);
    let lines = piece::lines(&text).into_iter().map(Piece::trim).flat_map(unfolded);
    let parts = |line: Piece| {
        let bare_number =
            line.text.strip_suffix(['.', ')']).and_then(|own| own.parse().ok()).filter(|_| text.trim() != line.text);
        let (number, words) = item(line)
            .map_or((bare_number, bare_number.map_or(line, |_| whole(""))), |marker| (marker.number, marker.words));
        let parts = if words.text.contains("<br") { cell_lines(words) } else { vec![words] };
        let own = |part: Piece| {
            let inner = part.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            let text = inner.filter(|inner| number.is_some() && (unquotes || inner.is_empty())).unwrap_or(part.text);
            (number, if is_blank(text) { String::new() } else { text.to_owned() })
        };
        parts.into_iter().map(own).collect::<Vec<_>>()
    };
    lines.flat_map(parts).filter(|(number, text)| number.is_some() || !text.is_empty()).collect()
}

/// A blank numbered item has no text.
pub fn steps(cell: &str, unquotes: bool) -> Vec<Item> {
    let (mut items, mut is_outcome) = (Vec::<Item>::new(), false);
    for (number, line) in lines(cell, unquotes) {
        let line = line.as_str();
        let label = labelled(whole(line)).filter(|(label, _)| matches!(label, Label::Outcome | Label::Steps));
        // Lines under "Expected result:" are its own, until the steps' numbers go on.
        is_outcome = label.map_or(is_outcome && number.is_none(), |(label, _)| label == Label::Outcome);
        let line = label.map_or(line, |(_, rest)| rest.text);
        match items.last_mut().filter(|last| number.is_none() && label.is_none() && !last.text.is_empty()) {
            _ if is_blank(line) => items.extend(number.map(|_| Item { number, ..Item::default() })),
            Some(last) if let Some(row) = field(line).filter(|_| !last.text.contains(": ")) => last.table.push(row),
            Some(last) if last.table.is_empty() && runs_on(&last.text, line) => last.text += &format!(" {line}"),
            _ => {
                let number = number.or(items.last().and_then(|last| last.number));
                items.push(Item { number, text: line.into(), is_outcome, ..Item::default() });
            }
        }
    }
    items.into_iter().flat_map(by_sentence).collect()
}

/// A cell wraps by itself, so a line break in it is meant unless the sentence cannot end there.
fn runs_on(text: &str, next: &str) -> bool {
    let last_word = text.split_whitespace().next_back().unwrap_or_default();
    let is_unfinished =
        last_word.ends_with(',') || last_word.chars().all(char::is_lowercase) && words::has("unfinished", last_word);
    let is_its_rest =
        next.starts_with(char::is_lowercase) && text.starts_with(char::is_uppercase) && !words::opens_step(next);
    Quotes::of(text).left_open || is_unfinished || is_its_rest && !last_word.ends_with('.')
}

fn by_sentence(item: Item) -> Vec<Item> {
    if item.text.is_empty() {
        return vec![item];
    }
    let part = |range| Item { text: item.text.get(range).unwrap_or("").into(), table: Vec::new(), ..item };
    let mut items: Vec<Item> = sentences(&item.text).into_iter().map(part).collect();
    items.last_mut().into_iter().for_each(|last| last.table.clone_from(&item.table));
    items
}

/// `1. Open it 2. Close it` is two lines.
fn unfolded(line: Piece) -> Vec<Piece> {
    let Some(first) = item(line).and_then(|marker| marker.number) else { return vec![line] };
    let (quotes, mut lines, mut start) = (Quotes::of(line.text), Vec::new(), 0);
    for (at, _) in line.text.match_indices(' ').filter(|(at, _)| quotes.around(*at).is_none()) {
        let rest = line.from(at + 1);
        let next = (first + lines.len() + 1).to_string();
        let words = rest.after(&format!("{next}. ")).or_else(|| rest.after(&format!("{next}) ")));
        // "Set the quantity to 2. Click Save" has no second item.
        let is_value = words::has("unfinished", line.text[..at].rsplit(' ').next().unwrap_or_default());
        if words.is_some_and(|words| !words.text.starts_with(char::is_lowercase)) && !is_value {
            lines.push(line.until(at).from(start).trim());
            start = at + 1;
        }
    }
    lines.push(line.from(start));
    lines
}

/// Some tools export their editor's markup. Anywhere else, a tag is test data.
fn without_html(cell: &str) -> String {
    let (start, mut text, mut number) = (cell.trim().to_lowercase(), String::new(), None);
    if !["<p>", "<p ", "<ol", "<ul", "<div"].iter().any(|tag| start.starts_with(tag)) || !start.ends_with('>') {
        return cell.into();
    }
    let name_of =
        |tag: &str| tag.strip_prefix('/').unwrap_or(tag).split([' ', '/']).next().unwrap_or_default().to_lowercase();
    for part in cell.split('<').skip(1) {
        let Some((tag, rest)) = part.split_once('>').filter(|(tag, _)| words::has("markup", &name_of(tag))) else {
            text += &format!("<{}", html_escape::decode_html_entities(part));
            continue;
        };
        match name_of(tag).as_str() {
            "ol" | "ul" => number = tag.starts_with('o').then_some(0),
            "li" if !tag.starts_with('/') => {
                number = number.map(|number| number + 1);
                text += &number.map_or("\n- ".into(), |number| format!("\n{number}. "));
            }
            "p" | "div" | "br" if !text.ends_with(". ") => text.push('\n'),
            _ => {}
        }
        text += &html_escape::decode_html_entities(rest);
    }
    text
}
