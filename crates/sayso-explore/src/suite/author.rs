//! Tries a form out, and writes down what was done.

use super::drafts::{FormDraft, named};
use super::{Draft, checks};
use crate::expedition::Expedition;
use crate::form::Input;
use crate::sight::Sight;
use crate::stride::{Hand, Line};
use crate::values::{self, Extent};
use crate::view::{Deed, Offer};
use crate::{ExploreError, Key};
use sayso_browser::{Browser, Session};
use sayso_page::Action;
use sayso_resolve::Survey;
use sayso_run::UNIQUE;
use sayso_view::{FieldKind, Recipe, Selections};

/// Whatever goes wrong here costs one scenario, so each method just gives up with `None`.
pub struct Author<'a> {
    pub expedition: &'a Expedition<'a>,
    session: &'a mut dyn Session,
    pub sight: Sight,
    pub lines: Vec<Line>,
}

/// A form that the app has taken.
pub struct Sent {
    pub checks: Vec<Line>,
    /// The first text of ours that the page then showed.
    pub record: Option<String>,
}

enum Aim<'a> {
    Create,
    Edit,
    /// With the address of the page that lists the records, once that is known.
    Delete(&'a mut Option<String>),
}

impl Expedition<'_> {
    /// Each stands alone, and makes the record that it edits or deletes.
    pub(super) async fn compose(&self, form: &FormDraft, browser: &dyn Browser) -> Result<Vec<Draft>, ExploreError> {
        for extent in [Extent::Least, Extent::WithChoices, Extent::Note, Extent::All] {
            // One field is filled in the same way each time.
            if form.offer.traits.fields == 1 && !matches!(extent, Extent::Least) {
                break;
            }
            let Some((created, has_record)) = self.try_out(form, extent, Aim::Create, browser).await? else { continue };
            let (mut drafts, mut list) = (vec![created], None);
            for aim in [Aim::Edit, Aim::Delete(&mut list)].into_iter().filter(|_| has_record) {
                drafts.extend(self.try_out(form, extent, aim, browser).await?.map(|(draft, _)| draft));
            }
            if list.is_some() {
                drafts
                    .extend(self.try_out(form, extent, Aim::Delete(&mut list), browser).await?.map(|(draft, _)| draft));
            }
            return Ok(drafts);
        }
        Ok(Vec::new())
    }

    /// With whether the form makes a record.
    async fn try_out(
        &self,
        form: &FormDraft,
        extent: Extent,
        aim: Aim<'_>,
        browser: &dyn Browser,
    ) -> Result<Option<(Draft, bool)>, ExploreError> {
        // Not from the run's seed, since an earlier run may have left its records.
        let seed = fastrand::u64(..);
        let (tag, mut session) = (Recipe::parse(UNIQUE).make(seed), self.enter(browser).await?.0);
        self.routes.borrow_mut().note_typed(&tag);
        let written = async {
            let mut author = Author::at(self, &mut *session, form).await?;
            let mut offer = author.sight.view.offers.iter().find(|own| own.kind == form.offer.kind)?.clone();
            let is_edit = !offer.traits.adds() && author.has_old_text(&offer);
            let known: Vec<Key> = author.sight.view.offers.iter().map(|own| own.kind).collect();
            let mut sent = author.fill_in(&offer, extent, seed).await?;
            // A first form may only ask what the second needs to know.
            if let Some(second) =
                author.form_beyond(&known).filter(|_| offer.traits.adds() && !author.sight.has_written())
            {
                (sent, offer) = (author.fill_in(&second, extent, seed).await?, second);
            }
            sent.record.take_if(|_| is_edit);
            let (button, page) = (named(&offer.label), named(&form.page));
            let name = match aim {
                Aim::Create if matches!(offer.deed, Deed::Send { button: None, .. }) => {
                    format!("Fill in {button} on {page}")
                }
                Aim::Create => format!("Submit {button} on {page}"),
                Aim::Edit => format!("Edit what {button} adds on {page}"),
                Aim::Delete(_) => format!("Delete what {button} adds on {page}"),
            };
            match aim {
                Aim::Create => author.lines.extend(sent.checks),
                Aim::Edit => author.edit(sent.record.as_ref()?).await?,
                Aim::Delete(list) => author.delete(sent.record.as_ref()?, list).await?,
            }
            let lines = author.lines.iter().map(|line| line.replace(&tag, &format!("{{{{{UNIQUE}}}}}"))).collect();
            Some((Draft { name, lines, state: form.state }, sent.record.is_some()))
        };
        let written = written.await;
        session.close().await;
        Ok(written)
    }
}

impl<'a> Author<'a> {
    async fn at(expedition: &'a Expedition<'a>, session: &'a mut dyn Session, form: &FormDraft) -> Option<Self> {
        session.perform(&Action::Open { url: form.entrance.clone() }, expedition.patience()).await.ok()?;
        let sight = expedition.look(session, 0).await.ok()??;
        let mut author = Self { expedition, session, sight, lines: vec![Line::Open(form.entrance.clone())] };
        for own in &form.way {
            let offer = author.sight.view.offers.iter().find(|offer| offer.own == *own)?.clone();
            author.take(&offer, &[]).await?;
        }
        Some(author)
    }

    /// The form shows a record that is there already.
    fn has_old_text(&self, offer: &Offer) -> bool {
        let Deed::Send { form, .. } = offer.deed else { return false };
        let fields = self.expedition.survey(&self.sight.snapshot, |own| own.form(form).fields);
        fields.iter().find(|own| own.kind == FieldKind::Line).is_some_and(|own| !own.value.is_empty())
    }

    /// The usual way to send a form of several fields, if that is none of the `known` kinds.
    fn form_beyond(&self, known: &[Key]) -> Option<Offer> {
        let is_it = |own: &&Offer| own.sends_usually() && own.traits.fields > 1 && !known.contains(&own.kind);
        self.sight.view.offers.iter().find(is_it).cloned()
    }

    async fn fill_in(&mut self, offer: &Offer, extent: Extent, seed: u64) -> Option<Sent> {
        let (Deed::Send { form, .. }, expedition) = (&offer.deed, self.expedition) else { return None };
        let keeps_passwords = expedition.options.setup.is_some();
        let inputs =
            expedition.survey(&self.sight.snapshot, |own| values::inputs(own, *form, extent, seed, keeps_passwords));
        self.send(offer, &inputs, &Recipe::parse(UNIQUE).make(seed)).await
    }

    /// Returns the page before.
    pub async fn take(&mut self, offer: &Offer, inputs: &[Input]) -> Option<Sight> {
        let (expedition, selections) = (self.expedition, Selections::new());
        {
            let page = sayso_view::View::new(&self.sight.snapshot, &expedition.vocabulary, &selections);
            let survey = Survey::new(&page);
            let mut hand = Hand::new(expedition, self.session, &survey, &|| true);
            hand.play(&offer.deed, inputs).await.ok()?;
            self.lines.extend(hand.lines);
        }
        self.session.settle(expedition.patience()).await.ok()?;
        let sight = expedition.look(self.session, offer.kind).await.ok()?.filter(|own| !own.has_closed_tab)?;
        Some(std::mem::replace(&mut self.sight, sight))
    }

    /// `tag` is in each text of ours.
    pub async fn send(&mut self, offer: &Offer, inputs: &[Input], tag: &str) -> Option<Sent> {
        let typed = inputs.iter().filter_map(Input::typed).map(|(_, value)| value);
        let values: Vec<String> = typed.filter(|value| value.contains(tag) && !value.contains('!')).collect();
        inputs.first()?;
        let before = self.take(offer, inputs).await?;
        let checks =
            Some(checks::of_sending(self.expedition, &before, &self.sight, &values)).filter(|own| !own.is_empty())?;
        let is_search = !self.sight.has_written() && self.sight.view.url != before.view.url;
        let record = values.into_iter().find(|value| !is_search && checks.contains(&Line::sees(value)));
        Some(Sent { checks, record })
    }
}
