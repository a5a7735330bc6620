//! Of the candidates, takes the one that is clearly ahead of the next different outcome, or none.

use super::costs::{MARGIN, weakness};
use super::found::{Found, Miss, Query};
use super::propose::candidates;
use super::want::Want;
use crate::task::Context;
use sayso_page::{Area, NameSource, Role};
use sayso_view::{Fit, Node, View};

use std::collections::BTreeSet;

const MOST_PASSED_OVER: usize = 8;

impl Context<'_> {
    pub fn find(self, query: Query) -> Result<Found, Miss> {
        self.find_where(query, |_| true)
    }

    /// Decides among only those elements that pass `test`.
    pub fn find_where(self, query: Query, test: impl Fn(&Found) -> bool) -> Result<Found, Miss> {
        let mut rivals = self.find_all(query, test)?;
        // A list that has just opened is what the step is about, though a link elsewhere may look the same.
        narrow(&mut rivals, |found| self.history.in_fresh_layer(self.page, found.node));
        let page = self.page;
        let worth = |found: &Found| {
            (
                page.visible(found.node),
                page[found.node].role.is_pressable() || page[found.node].role.is_input(),
                found.score,
            )
        };
        let is_better = |old: &Found, new: &Found| {
            worth(new) > worth(old) || page.holds(old.node, new.node) && worth(new) == worth(old)
        };
        let mut rivals = page.distinct(rivals, |found| found.node, is_better);
        if !query.thing.0.iter().all(|own| own.quantity.is_some()) {
            self.prefer_context(query, &mut rivals);
        }
        if rivals.len() == 1 { Ok(rivals.remove(0)) } else { Err(Miss::Tie(rivals)) }
    }

    /// All that fit about as well as the best.
    pub fn find_all(self, query: Query, test: impl Fn(&Found) -> bool) -> Result<Vec<Found>, Miss> {
        let page = self.page;
        let (covered, mut open): (Vec<_>, Vec<_>) =
            candidates(self, query, &test).into_iter().partition(|found| page[found.node].covered && !query.hidden);
        let best = open.iter().map(|found| found.score).max();
        let exact = |found: &Found| found.name.as_ref().is_some_and(|(_, fit)| *fit == Fit::Exact);
        let in_front = open.iter().any(|found| exact(found) && page[found.node].role != Role::Text);
        if let Some(behind) = covered.into_iter().max_by_key(|found| found.score)
            && best.is_none_or(|best| exact(&behind) && behind.score > best && !in_front)
        {
            return Err(Miss::Covered(Box::new(behind)));
        }
        level_across_tables(page, &mut open);
        let best = open.iter().map(|found| found.score).max().ok_or(Miss::Absent)?;
        let behind: Vec<Found> = open.extract_if(.., |found| best - found.score >= MARGIN).collect();
        for found in &mut open {
            let others = behind.iter().filter(|other| {
                other.is_whole() && page.is_control(other.node) && !page.same_outcome(other.node, found.node)
            });
            let names = others
                .take(MOST_PASSED_OVER)
                .filter_map(|other| page.main_name(other.node))
                .map(|name| name.text.clone());
            found.passed_over = names.collect::<BTreeSet<_>>().into_iter().collect();
        }
        Ok(open)
    }

    /// Between equals: what is on show, the row that is pointed at, the form that is being filled.
    fn prefer_context(self, query: Query, rivals: &mut Vec<Found>) {
        let Self { page, history, .. } = self;
        narrow(rivals, |found| {
            page.visible(found.node)
                || page[found.node].role.is_input()
                || page.area_of(found.node, Area::Menu).is_none()
                || page.enclosing(found.node, Role::Row).is_some()
        });
        let pointed_row = history.last_on(page).filter(|_| history.pointed).and_then(|last| page.item_of(last));
        narrow(rivals, |found| pointed_row.is_some_and(|row| page.holds(row, found.node)));
        if matches!(query.want, Want::Fill | Want::Value) {
            narrow(rivals, |found| page[found.node].focused && history.is_fresh(page, found.node));
            narrow(rivals, |found| !page[found.node].readonly && !page[found.node].disabled);
        }
        let Some(field) = history.field_on(page) else { return };
        let form = page.form_of(field);
        let belongs = |node: Node| {
            form.is_some()
                && page.form_of(node) == form
                && (page[node].role.is_input() || page[node].role == Role::Button)
        };
        narrow(rivals, |found| belongs(found.node));
        if rivals.iter().all(|found| belongs(found.node)) {
            narrow(rivals, |found| page[found.node].submits);
            let row = page.records_of(field).next().filter(|_| rivals.iter().all(|found| page[found.node].submits));
            narrow(rivals, |found| row.is_some_and(|row| page.holds(row, found.node)));
        }
    }
}

fn narrow(rivals: &mut Vec<Found>, test: impl Fn(&Found) -> bool) {
    if rivals.len() > 1 && rivals.iter().any(&test) {
        rivals.retain(test);
    }
}

/// That one table spells "Edit" out, and another has it as a tooltip, does not say which of them is meant.
fn level_across_tables(page: &View, candidates: &mut [Found]) {
    let place = |found: &Found| {
        let (name, _) = found.name.as_ref().filter(|(name, _)| found.is_whole() && name.source <= NameSource::Icon)?;
        Some((page.enclosing(found.node, Role::Table).filter(|_| page.is_control(found.node))?, weakness(name.source)))
    };
    let Some((table, least)) = candidates.iter().max_by_key(|found| found.score).and_then(place) else { return };
    for found in candidates {
        let apart = |(own, _): &(Node, i32)| !page.holds(*own, table) && !page.holds(table, *own);
        found.score += place(found).filter(apart).map_or(0, |(_, own)| (own - least).max(0));
    }
}
