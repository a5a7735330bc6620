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

    pub async fn delete(&mut self, record: &str) -> Option<()> {
        let mut tried = Vec::new();
        self.lines.push(Line::sees(record));
        while self.control(record, "delete", &[]).is_none() {
            self.hop(record, &mut tried).await.filter(|()| tried.len() < MOST_HOPS)?;
        }
        let before = self.take(&self.control(record, "delete", &[])?, &[]).await?;
        if !self.sight.has_written() {
            let is_old = |offer: &Offer| {
                !self.sight.activity.navigated && before.view.offers.iter().any(|own| own.own == offer.own)
            };
            let agreement = self.find(|survey, offer| {
                let wording = survey.vocabulary().wording(&offer.label);
                let is_button = matches!(offer.deed, Deed::Click(node) if !survey.is_in_list(node));
                // A page of its own has to name the record, or it may be the list that is left.
                let asks = !self.sight.activity.navigated || contains(survey.text(), record);
                offer.deed == Deed::Answer(true)
                    || is_button && asks && !is_old(offer) && AGREES.iter().any(|own| wording.has(own))
            });
            if let Some(offer) = agreement {
                self.take(&offer, &[]).await?;
            }
        }
        let is_listed =
            self.expedition.survey(&self.sight.snapshot, |survey| text_with(survey.page(), record).is_some());
        // The reload also takes away a message that names it.
        self.lines.extend(self.sight.can_reload().then(Line::reload).into_iter().chain([Line::sees_no(record)]));
        (!is_listed).then_some(())
    }
}
