//! A value that the app seems to save, and does not keep.

use super::{Fault, FaultKind};
use crate::echo::{field_with, new_message, text_with};
use crate::expedition::Expedition;
use crate::sight::Sight;
use crate::stride::Line;
use crate::view::{Deed, Offer};
use sayso_page::Tone;
use sayso_resolve::{Purpose, Survey};
use sayso_scenario::quoted;

const SAVES: [&str; 4] = ["save", "update", "add", "submit"];

pub enum Saving {
    /// The page shows the value, which a reload will put to the test.
    Shown(Shown),
    /// It tells of a success, and shows the old value.
    Ignored(Fault),
}

pub struct Shown {
    value: String,
    /// The key of the field that holds it. `None` for a text.
    field: Option<String>,
    fault: Fault,
}

fn value_of(survey: &Survey, key: &str) -> Option<(usize, String)> {
    let page = survey.page();
    let mut fields =
        page.nodes().filter(|own| page[*own].role.is_field() && survey.is_usable(*own) && page.field_key(*own) == key);
    fields.next().filter(|_| fields.next().is_none()).map(|node| (node, page[node].value.clone()))
}

impl Saving {
    /// `typed` are the fields that got a text which no other record has.
    pub fn of(
        expedition: &Expedition,
        before: &Sight,
        offer: &Offer,
        after: &Sight,
        typed: &[(usize, String)],
    ) -> Option<Self> {
        let wording = expedition.vocabulary.wording(&offer.label);
        let saves =
            matches!(offer.deed, Deed::Send { at_edges: false, .. }) && SAVES.iter().any(|own| wording.has(own));
        let (node, value) = typed.first().filter(|_| saves && after.can_reload())?;
        let (text, key, old) = expedition.survey(&before.snapshot, |own| {
            (own.text().to_string(), own.page().field_key(*node), own.page()[*node].value.clone())
        });
        let fault = |ending: Vec<Line>| Fault {
            kind: FaultKind::LostValue,
            message: format!("what {} saves is not kept", quoted(&offer.label)),
            ending,
            check: None,
        };
        expedition.survey(&after.snapshot, |survey| {
            let page = survey.page();
            let is_praised = new_message(page, Tone::Success, &text).is_some();
            if new_message(page, Tone::Error, &text).is_some() || !is_praised && !after.has_written() {
                return None;
            }
            let shown = |field, check: Line| {
                let fault = fault(vec![check.clone(), Line::reload(), check]);
                Some(Self::Shown(Shown { value: value.clone(), field, fault }))
            };
            if text_with(page, value).is_some() {
                return shown(None, Line::sees(value));
            }
            // A form for new records is rightly empty again.
            let (field, now) = value_of(survey, &key).filter(|_| !old.is_empty() && is_praised)?;
            let check = Line::has_value(&survey.words_for(field, Purpose::Fill)?, value);
            let is_same_form = after.activity.navigated && after.view.route == before.view.route;
            match now {
                _ if now == *value => shown(Some(key.clone()), check),
                _ => (now == old && is_same_form).then(|| Self::Ignored(fault(vec![check]))),
            }
        })
    }
}

impl Shown {
    /// A reload that leads to another screen, or to one page of a list, proves nothing.
    pub fn lost_in(self, expedition: &Expedition, saved: &Sight, reloaded: &Sight) -> Option<Fault> {
        let is_same_page = (&saved.view.url, &saved.view.title) == (&reloaded.view.url, &reloaded.view.title);
        let is_lost = expedition.survey(&reloaded.snapshot, |survey| {
            let page = survey.page();
            let is_gone = text_with(page, &self.value).or(field_with(survey, &self.value)).is_none();
            let is_whole = || !page.has_pager() && page.partly_drawn_list().is_none();
            is_gone && self.field.as_ref().map_or_else(is_whole, |key| value_of(survey, key).is_some())
        });
        (is_same_page && is_lost).then_some(self.fault)
    }
}
