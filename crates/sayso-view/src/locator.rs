//! How a script of another tool would find an element.

use crate::facts::Node;
use crate::view::View;
use crate::words::text::contains;
use sayso_page::{Identity, Locator, LocatorKind, Role, Scope};

impl View<'_> {
    /// A locator by role, label, placeholder or test id, if one picks out the element alone.
    pub(crate) fn locator(&self, node: Node, identity: &Identity) -> Option<Locator> {
        let element = &self[node];
        let row = self.upward(node).skip(1).find(|outer| {
            matches!(self[*outer].role, Role::Row | Role::Listitem) && self.text_of(*outer) != self.text_of(node)
        });
        let row = row.and_then(|row| {
            let alone = |text: &&str| {
                self.nodes()
                    .filter(|other| self[*other].role == self[row].role && contains(self.text_of(*other), text))
                    .eq([row])
            };
            Some((row, identity.scope.iter().filter_map(Scope::anchor).find(alone)?))
        });
        // A row that the step names must be in the locator, or it would follow a look-alike.
        if row.is_none()
            && identity.scope.iter().any(|scope| !matches!(scope, Scope::In(_) | Scope::Submits | Scope::Looks(_)))
        {
            return None;
        }
        let among = row.map_or(self.nodes(), |(row, _)| self.subtree(row));
        type Text = fn(&sayso_page::Element) -> &str;
        let kinds: [(LocatorKind, Text); 5] = [
            (LocatorKind::Label, |element| &element.label),
            (LocatorKind::Placeholder, |element| &element.placeholder),
            (LocatorKind::Role, |element| {
                if element.role.is_pressable() || element.role.is_tickable() { &element.name } else { "" }
            }),
            (LocatorKind::TestId, |element| &element.test_id),
            (LocatorKind::Text, |element| element.text.trim()),
        ];
        let (by, text) = kinds.into_iter().find(|(by, text)| {
            let twin = |other: &Node| {
                text(&self[*other]) == text(element)
                    && (*by != LocatorKind::Role || self[*other].role == element.role && self.reachable(*other))
            };
            !text(element).is_empty() && among.clone().filter(twin).eq([node])
        })?;
        Some(Locator { by, text: text(element).into(), row: row.map(|(_, text)| text.into()) })
    }
}
