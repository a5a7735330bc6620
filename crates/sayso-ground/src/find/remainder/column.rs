//! A verb that says in which column a name stands: "the bill paid by Ann", "the line where Ann pays".

use super::{Explainer, Reading};
use crate::page::Anchor;
use crate::words::Class::{Auxiliary, Into, Near, Relative};
use crate::words::{Token, text_of, tokenize};
use sayso_page::{Role, Scope};

/// A name and the verb that goes with it.
pub(super) struct InColumn<'s> {
    /// Where the name stands under a header with that verb.
    cells: Vec<Anchor<'s>>,
    len: usize,
}

impl<'s> Explainer<'s, '_> {
    /// If the words start with a name and a verb, and a column of the page is about who does that.
    pub(super) fn in_column(&self, words: &[Token]) -> Option<InColumn<'s>> {
        let (page, language) = (self.scene.page, self.query.language);
        let name_len = |words: &[Token]| words.iter().take_while(|token| language.is_name(token)).count();
        let (verb, joint, name) = match (name_len(words), words) {
            (0, [verb, joint, rest @ ..]) if language.has(joint, Near) || language.has(joint, Into) => {
                (verb, Some(joint), &rest[..name_len(rest)])
            }
            (0, _) => return None,
            (len, _) => (words.get(len)?, None, &words[..len]),
        };
        let base = |token: &Token| {
            let listed = language.verb(std::slice::from_ref(token)).map(|found| found.base);
            listed.or_else(|| token.key.strip_suffix("ed").map(String::from)).filter(|base| *base != token.key)
        };
        let deed = base(verb).filter(|_| !name.is_empty() && !verb.is_proper() && !language.has(verb, Auxiliary))?;
        // "Created on" does not say by whom, and "Paid" alone does not say who.
        let says_who = |header: &[Token]| {
            let same_joint = |last: &Token| joint.map_or(last.is("by"), |joint| joint.key == last.key);
            let asks_who = language.starts(header, Relative).is_some() && joint.is_none_or(|joint| joint.is("by"));
            header.iter().any(|token| base(token).as_ref() == Some(&deed))
                && (asks_who || header.last().is_some_and(same_joint))
        };
        let headers: Vec<_> = page
            .nodes()
            .filter(|node| page[*node].role == Role::Columnheader && page.visible(*node))
            .filter(|header| says_who(&tokenize(&page.content(*header))))
            .collect();
        headers.first()?;
        let under = |anchor: &&Anchor| page.column_header(anchor.piece.node).is_some_and(|own| headers.contains(&own));
        let anchors = page.anchors(&page.vocabulary.wording(&text_of(name)));
        let mut cells: Vec<Anchor> = anchors.iter().filter(under).copied().collect();
        if cells.iter().any(Anchor::is_whole) || name.iter().any(|token| token.quoted) {
            cells.retain(Anchor::is_whole);
        }
        Some(InColumn { cells, len: name.len() + 1 + usize::from(joint.is_some()) })
    }

    /// How many words that accounts for, if the element is in a row of those cells.
    pub(super) fn by_column(&self, reading: &mut Reading, told: &InColumn) -> Option<usize> {
        let page = self.scene.page;
        let (cell, row) = told.cells.iter().find_map(|cell| {
            let row = page.enclosing(cell.piece.node, Role::Row)?;
            page.holds(row, reading.found.node).then_some((cell, row))
        })?;
        reading.found.scope.push(Scope::With(cell.piece.text.clone()));
        reading.found.places.push(page.subtree(row));
        reading.found.loose |= !cell.is_whole();
        (reading.link, reading.after_anchor, reading.wants_row) = (reading.link.or(Some(Near)), None, false);
        Some(told.len)
    }
}
