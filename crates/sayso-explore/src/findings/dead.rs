//! Controls that do nothing, as against those that have nothing to do.

use super::{Fault, FaultKind};
use crate::stride::Line;
use crate::view::{Deed, Offer};
use sayso_page::{Check, Role, Test};
use sayso_resolve::Survey;
use sayso_view::WordList;

const CHOSEN: [&str; 5] = ["active", "selected", "current", "primary-active", "disabled"];
/// A field within so many boxes of a button may be what it waits for.
const NEAR: usize = 4;

/// The fault, if a click on the offer ought to have had an effect. `survey` is of the page before that click.
pub fn dead_control(survey: &Survey, offer: &Offer) -> Option<Fault> {
    let (Deed::Click(node), page) = (&offer.deed, survey.page()) else { return None };
    let own = &page[*node];
    let is_chosen = own.selected || own.checked.is_some() || CHOSEN.iter().any(|word| own.class.contains(word));
    let has_words = offer.label.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let around = page.subtree(page.upward(*node).take(NEAR).take_while(|outer| *outer > 0).last()?);
    let waits = around.into_iter().any(|other| page[other].role.is_input());
    // What a click does to these cannot be seen.
    let has_media = page.nodes().any(|other| ["canvas", "video", "audio"].contains(&page[other].tag.as_str()));
    let may_idle = survey.vocabulary().mentions(&offer.label, WordList::MayIdle);
    (own.role == Role::Button && has_words && !(is_chosen || waits || has_media || may_idle)).then(|| Fault {
        kind: FaultKind::DeadControl,
        message: format!("a click on {} does nothing", sayso_scenario::quoted(&offer.label)),
        ending: vec![Line::Check("the page should react".into())],
        check: Some(Check::new(Test::Reacted, false)),
    })
}
