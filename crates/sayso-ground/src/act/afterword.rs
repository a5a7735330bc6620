//! A value that a goal gives with only a preposition for its field: "add the author Ann Lee from Wales".

use super::select::options;
use crate::page::{Node, Page};
use crate::words::{Class, Language, Token, text_of};
use sayso_page::Role;

/// What the field is about whose value follows each preposition.
const SENSES: [(&[&str], &[&str]); 3] = [
    (&["from", "in", "at", "aus", "em"], &["country", "city", "state", "company"]),
    (&["by", "von", "por"], &["author", "owner", "reporter"]),
    (&["for", "für", "para"], &["assignee", "owner"]),
];
/// For a number after any preposition.
const QUANTITIES: &[&str] = &["amount", "price", "quantity"];

pub(super) struct Afterword<'t> {
    /// Where its preposition stands.
    pub at: usize,
    pub value: &'t [Token],
    /// Each field that it may be for.
    pub fields: Vec<Node>,
}

/// The last words, if they are a preposition and a name that one of `fields` could be meant to take.
pub(super) fn afterword<'t>(
    page: &Page,
    language: &Language,
    words: &'t [Token],
    fields: &[Node],
) -> Option<Afterword<'t>> {
    let at = words.iter().rposition(|token| !language.is_name(token)).filter(|at| at + 1 < words.len())?;
    let (joint, value) = (&words[at], &words[at + 1..]);
    language.starts_any(&words[at..], &[Class::Near, Class::Of, Class::Into])?;
    let is_number = text_of(value).parse::<f64>().is_ok();
    let by_sense = SENSES.iter().find(|(joints, _)| joints.contains(&joint.key.as_str())).map(|(_, about)| *about);
    let about = if is_number { QUANTITIES } else { by_sense.unwrap_or_default() };
    let takes_it = |field: &Node| match page[*field].role {
        _ if page[*field].tag == "select" => {
            options(page, *field, &[Token::quotation(&text_of(value))], language).is_ok()
        }
        Role::Textbox | Role::Combobox => {
            page.main_name(*field).is_some_and(|name| about.iter().any(|concept| name.wording.has(concept)))
        }
        _ => false,
    };
    let fields: Vec<Node> = fields.iter().copied().filter(takes_it).collect();
    (!fields.is_empty()).then_some(Afterword { at, value, fields })
}
