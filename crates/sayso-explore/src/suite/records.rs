//! Edits and deletes the record that a scenario has just made, and never another.

use super::author::Author;
use crate::Key;
use crate::echo::{field_with, text_with};
use crate::form::Input;
use crate::stride::Line;
use crate::view::{Deed, Offer};
use sayso_resolve::Survey;
use sayso_view::text::contains;

/// From a list to a record's page, to its menu or form, and on to the control.
const MOST_HOPS: usize = 4;
const AGREES: [&str; 4] = ["delete", "yes", "confirm", "ok"];

fn node_of(offer: &Offer) -> Option<usize> {
    if let Deed::Follow(node, _) | Deed::Click(node) = offer.deed { Some(node) } else { None }
}

/// The control is in the record's row, in its form, or on a page that is all about it.
fn belongs_to(survey: &Survey, node: usize, record: &str) -> bool {
    let page = survey.page();
    let is_about = |own: usize| contains(&page.content(own), record);
    if survey.is_in_list(node) {
        return page.item_of(node).is_some_and(is_about);
    }
    let form = field_with(survey, record).and_then(|field| page.form_of(field));
    let is_own_page = contains(&page.snapshot.title, record) || page.main_headings().into_iter().any(is_about);
    form.is_some_and(|form| page.holds(form, node)) || is_own_page && !survey.is_in_frame(node)
}

impl Author<'_> {
    fn find(&self, is_wanted: impl Fn(&Survey, &Offer) -> bool) -> Option<Offer> {
        let offers = &self.sight.view.offers;
        self.expedition.survey(&self.sight.snapshot, |survey| offers.iter().find(|own| is_wanted(survey, own)).cloned())
    }

    fn control(&self, record: &str, concept: &str, tried: &[Key]) -> Option<Offer> {
        self.find(|survey, offer| {
            let is_own = || node_of(offer).is_some_and(|node| belongs_to(survey, node, record));
            !tried.contains(&offer.own) && survey.vocabulary().wording(&offer.label).has(concept) && is_own()
        })
    }

    /// Takes one step toward where the record is edited.
    async fn hop(&mut self, record: &str, tried: &mut Vec<Key>) -> Option<()> {
        let is_link = |offer: &Offer| matches!(offer.deed, Deed::Follow(..)) && !tried.contains(&offer.own);
        let link = || self.find(|_, offer| is_link(offer) && contains(&offer.label, record));
        let offer =
            self.control(record, "edit", tried).or_else(link).or_else(|| self.control(record, "settings", tried))?;
        tried.push(offer.own);
        self.take(&offer, &[]).await.map(drop)
    }

    pub async fn edit(&mut self, record: &str) -> Option<()> {
        let (mut tried, value) = (Vec::new(), format!("new{record}"));
        self.lines.push(Line::sees(record));
        for _ in 0..MOST_HOPS {
            let field = self.expedition.survey(&self.sight.snapshot, |survey| field_with(survey, record));
            let sending = self.find(|survey, offer| {
                let holds_it = |form| field.is_some_and(|field| survey.page().form_of(field) == Some(form));
                offer.sends_usually() && matches!(offer.deed, Deed::Send { form, .. } if holds_it(form))
            });
            // The form that made the record may still hold its name.
            if let Some((field, offer)) = field.zip(sending).filter(|(_, own)| !own.traits.adds()) {
                let sent = self.send(&offer, &[Input::Fill(field, value.clone())], &value).await?;
                let shows_it = sent.checks.iter().any(|check| check.text().contains(&value));
                self.lines.extend(sent.checks);
                return shows_it.then_some(());
            }
            self.hop(record, &mut tried).await?;
        }
        None
    }

    /// Where a page has several such controls outside its lists, it cannot be told whose each is.
    fn deleter(&self, record: &str) -> Option<Offer> {
        let own = self.control(record, "delete", &[])?;
        let rival = self.find(|survey, other| {
            let is_loose =
                |offer| node_of(offer).is_some_and(|node| !survey.is_in_list(node) && !survey.is_in_frame(node));
            other.own != own.own && other.label == own.label && is_loose(other) && is_loose(&own)
        });
        rival.is_none().then_some(own)
    }

    fn shows(&self, record: &str) -> bool {
        self.expedition.survey(&self.sight.snapshot, |survey| text_with(survey.page(), record).is_some())
    }

    /// That a record is gone shows only on a page where it was. So if deleting leads to another, it gives up and leaves
    /// that in `list`, for a second try to start from.
    pub async fn delete(&mut self, record: &str, list: &mut Option<String>) -> Option<()> {
        if let Some(address) = list {
            self.take(&Offer::plain(Deed::Open(address.clone()), "open", 0), &[]).await?;
        }
        let (mut tried, start) = (Vec::new(), self.shows(record).then(|| self.sight.view.url.clone())?);
        self.lines.push(Line::sees(record));
        let deleter = loop {
            match self.deleter(record) {
                Some(own) => break own,
                None => self.hop(record, &mut tried).await.filter(|()| tried.len() < MOST_HOPS)?,
            }
        };
        let before = self.take(&deleter, &[]).await?;
        if !self.sight.has_written() {
            let is_old = |offer: &Offer| {
                let asks_again = self.sight.activity.navigated && offer.label == deleter.label;
                !asks_again && before.view.offers.iter().any(|own| own.own == offer.own)
            };
            let agreement = self.find(|survey, offer| {
                let wording = survey.vocabulary().wording(&offer.label);
                let is_button = matches!(offer.deed, Deed::Click(node) if !survey.is_in_list(node));
                // A page of its own has to name the record, and not just in a message, or it may be the list that is left.
                let asks = !self.sight.activity.navigated || text_with(survey.page(), record).is_some();
                offer.deed == Deed::Answer(true)
                    || is_button && asks && !is_old(offer) && AGREES.iter().any(|own| wording.has(own))
            });
            if let Some(offer) = agreement {
                self.take(&offer, &[]).await?;
            }
        }
        if self.shows(record) || self.sight.activity.responses.iter().any(|reply| reply.status >= 400) {
            return None;
        }
        if start.split('?').next() != self.sight.view.url.split('?').next() {
            *list = Some(self.sight.view.url.clone());
            return None;
        }
        // The reload also takes away a message that names it.
        self.lines.extend(self.sight.can_reload().then(Line::reload).into_iter().chain([Line::sees_no(record)]));
        Some(())
    }
}
