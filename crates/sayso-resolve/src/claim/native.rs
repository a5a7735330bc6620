use super::check::check;
use crate::task::Task;
use sayso_page::{Area, Dialog, Test};
use sayso_step::{Claim, Description, Kind, Predicate, Subject};
use sayso_view::text::contains;

/// The check of a native dialog that is up; `None` if the claim is about something else.
pub fn of_native_dialog(claim: &Claim, dialog: &Dialog) -> Option<Vec<Task>> {
    let Subject::Thing(thing) = &claim.subject else { return None };
    let is_dialog =
        |own: &Description| matches!(own.kind, Some(Kind::Area(Area::Dialog) | Kind::Toast(_))) && own.noun.is_none();
    let text = thing.0.iter().filter(|own| own.hints.is_empty() && own.quantity.is_none()).find_map(|own| {
        match (&claim.predicate, &own.name) {
            (Predicate::Matches { value, .. }, None) if is_dialog(own) => Some(value.text.clone()),
            (Predicate::Shown | Predicate::State { state: sayso_page::State::Expanded }, None) if is_dialog(own) => {
                Some(String::new())
            }
            (Predicate::Shown, Some(name)) if own.within.iter().all(|own| is_dialog(&own.place)) => {
                (is_dialog(own) || !own.within.is_empty() || contains(&dialog.message, &name.text))
                    .then(|| name.text.clone())
            }
            _ => None,
        }
    })?;
    Some(check(claim, Test::Dialog { text }, true))
}
