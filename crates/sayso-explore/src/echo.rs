//! Where a page shows what was typed into a form.

use sayso_page::{Role, Tone};
use sayso_resolve::Survey;
use sayso_view::View;
use sayso_view::text::contains;

/// The first text with the value in it. A message does not count, as it may only repeat what was sent.
pub fn text_with(page: &View, value: &str) -> Option<usize> {
    let is_shown =
        |node: &usize| page[*node].role == Role::Text && page.visible(*node) && contains(&page[*node].text, value);
    let is_repeated = |node: usize| {
        page.messages().iter().any(|own| page.holds(own.node, node))
            || page.upward(node).any(|own| page[own].role.is_field())
    };
    page.nodes().filter(is_shown).find(|node| !is_repeated(*node))
}

pub fn field_with(survey: &Survey, value: &str) -> Option<usize> {
    let page = survey.page();
    page.nodes()
        .find(|node| page[*node].role.is_field() && survey.is_usable(*node) && page[*node].value.trim() == value)
}

/// The first message in this tone that `before`, the text of the last page, lacks, without the words of its buttons.
pub fn new_message<'p>(page: &'p View, tone: Tone, before: &str) -> Option<&'p str> {
    let mut messages = page.messages().iter().filter(|own| own.tone == tone && !own.text.is_empty());
    let message = messages.find(|own| !contains(before, &own.text))?;
    let buttons = page.subtree(message.node).filter(|own| page[*own].role.is_pressable());
    Some(buttons.map(|own| page.text_of(own).trim()).fold(message.text.as_str(), |text, words| {
        text.strip_prefix(words).or(text.strip_suffix(words)).unwrap_or(text).trim()
    }))
}
