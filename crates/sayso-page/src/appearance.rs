//! Whether an action had any effect at all.

use crate::{Activity, Handle, Rect, Snapshot};
use std::hash::{DefaultHasher, Hash, Hasher};

/// A digest of all that can be seen of a page. It holds within one run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Appearance {
    digest: u64,
    /// The one that has the focus.
    field: Option<Handle>,
}

impl Appearance {
    pub fn of(snapshot: &Snapshot, activity: &Activity) -> Self {
        let mut hasher = DefaultHasher::new();
        (&snapshot.url, &snapshot.title, snapshot.tabs.len(), snapshot.dialog.is_some()).hash(&mut hasher);
        activity.clipboard.hash(&mut hasher);
        for own in &snapshot.elements {
            // A click scrolls to its target and gives it the focus, so neither counts.
            let Rect(_, _, width, height) = own.rect;
            (&own.text, &own.name, &own.value, &own.class, &own.icon, &own.input_type).hash(&mut hasher);
            (own.checked, own.expanded, own.selected, own.disabled).hash(&mut hasher);
            (own.visibility as u8, width, height).hash(&mut hasher);
        }
        let field = snapshot.elements.iter().find(|own| own.focused && own.role.is_field()).map(|own| own.handle);
        Self { digest: hasher.finish(), field }
    }
}

impl Activity {
    /// `before` is the page as it was when the action began.
    pub fn is_reaction(&self, before: Appearance, now: &Snapshot) -> bool {
        let is_quiet = self.appeared.is_empty() && self.responses.is_empty() && self.unanswered.is_empty();
        let has_done_more = self.navigated || self.blocked_submit || !self.downloads.is_empty();
        let Appearance { digest, field } = Appearance::of(now, self);
        // Any click takes the focus from a field, but only the page gives it to another.
        !is_quiet || has_done_more || digest != before.digest || field.is_some() && field != before.field
    }
}
