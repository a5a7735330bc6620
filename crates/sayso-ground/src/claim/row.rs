//! A row that takes several of its texts to name: "Ann's Taxi bill", "the Taxi bill paid by Ann".

use super::Case;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Want};
use crate::judge::regions;
use crate::words::Token;
use sayso_page::{Place, Role, Test};

impl Case<'_> {
    /// Checks `object` in the one row that the subject means. The lock names that row by a text that it alone has, so
    /// the subject's own names are checked in it too.
    pub(super) fn in_told_row(&self, subject: &[Token], object: &[Token]) -> Option<Plan> {
        let page = self.scene.page;
        let row_of = |found: &Found| page.enclosing(found.node, Role::Row);
        let words = match subject.iter().position(|token| token.is_possessive() && token.is_proper()) {
            Some(at) => [&subject[at + 1..], &[Token::word("for")], &subject[..=at]].concat(),
            None => subject.to_vec(),
        };
        let is_cell = |found: &Found| found.is_whole() && row_of(found).is_some();
        let found = self.scene.find_where(self.query(&words, Want::Point), is_cell).ok()?;
        let row = row_of(&found)?;
        let own_name = found.name.iter().map(|(name, _)| name.text.as_str());
        let names: Vec<&str> = own_name.chain(found.scope.iter().filter_map(|scope| scope.anchor())).collect();
        let is_only_here = |place: &Place| regions(self.scene, place).is_ok_and(|rows| rows.len() == 1);
        let texts = names.iter().copied().chain(page.pieces_in(row).map(|piece| piece.text.as_str()));
        let place = texts.map(|text| Place::Item(text.into())).find(is_only_here).filter(|_| names.len() > 1)?;
        let named =
            |name: &&str| Task::check(Test::Text { text: (*name).into(), place: place.clone(), whole: false }, false);
        let named: Vec<Task> = names.iter().map(named).collect();
        Some(self.thing(object, place).map(|checks| [named, checks].concat()))
    }
}
