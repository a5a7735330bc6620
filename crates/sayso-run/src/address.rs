//! What a lock holds for other tools: addresses that find the same element for the same reason.

use crate::halt::Halt;
use crate::player::Player;
use crate::values::Filled;
use sayso_browser::BrowserError;
use sayso_lock::{Entry, Part, Source};
use sayso_page::{
    Address, Check, Countable, Element, Handle, LocatorKind, Operation, Place, Snapshot, Target, Test, Visibility,
};
use sayso_view::View;
use sayso_view::text::contains;

const MOST_AVOIDED_TEXTS: usize = 30;

impl Player<'_> {
    /// Gives each target an XPath that is unique on the live page.
    pub async fn address(&mut self, operation: &mut Operation, page: &View<'_>) -> Result<(), Halt> {
        for target in operation.targets_mut() {
            let anchors: Vec<String> = anchors(target).into_iter().map(String::from).collect();
            let avoided = self.fleeting_except(&[&anchors[..], std::slice::from_ref(&target.identity.name)].concat());
            let handle = target.handle.unwrap_or_default();
            match self.tab.session.address(handle, &anchors, &avoided).await {
                // The action will find the same, and have the step looked at again.
                Err(BrowserError::Stale | BrowserError::Obstacle(_)) => {}
                other => target.address = other?,
            }
            target.locator.take_if(|locator| is_unseen(page.snapshot, handle, locator.by == LocatorKind::Role));
        }
        Ok(())
    }

    /// The address of what a check read. It goes by the label or row that the step names, and never by the text
    /// that is judged, which would find that text anywhere. For a row by its number, or a count, it is the list's.
    pub async fn address_read(&mut self, read: Handle, operation: &Operation, snapshot: &Snapshot) -> Option<Address> {
        let mut node = snapshot.elements.iter().position(|element| element.handle == read)?;
        let counts_rows =
            matches!(operation, Operation::Check(Check { test: Test::Count { of: Countable::Rows(_), .. }, .. }));
        if counts_rows || matches!(place(operation), Some(Place::Row { .. })) {
            node = snapshot.elements.get(node)?.parent?;
        }
        let anchors: Vec<String> = match (place(operation), operation) {
            (Some(Place::Labelled { label, item }), _) => {
                vec![item.as_ref().and_then(|item| item.anchor()).unwrap_or(label).into()]
            }
            (Some(Place::Section(name)), _) => vec![name.clone()],
            (_, Operation::Check(Check { test: Test::Control { control }, .. })) => {
                control.scope.iter().filter_map(|scope| scope.anchor().map(String::from)).collect()
            }
            _ => Vec::new(),
        };
        let mut avoided = self.fleeting_except(&anchors);
        if counts_rows || place(operation).is_some() {
            let is_content = |text: &&str| text.len() > 2 && !anchors.iter().any(|anchor| contains(anchor, text));
            avoided.extend(
                subtree(snapshot, node)
                    .map(|element| element.text.trim())
                    .filter(is_content)
                    .take(MOST_AVOIDED_TEXTS)
                    .map(String::from),
            );
        }
        self.tab.session.address(snapshot.elements.get(node)?.handle, &anchors, &avoided).await.ok()
    }

    /// A remembered value that names the element may be in its address, where the lock names it in turn.
    fn fleeting_except(&self, names: &[String]) -> Vec<String> {
        let mut fleeting = self.values.fleeting();
        fleeting.retain(|value| self.values.holds_secret(value) || !names.iter().any(|name| contains(name, value)));
        fleeting
    }
}

pub fn anchors(target: &Target) -> Vec<&str> {
    target.identity.scope.iter().filter_map(|scope| scope.anchor()).collect()
}

fn place(operation: &Operation) -> Option<&Place> {
    match operation {
        Operation::Check(Check {
            test: Test::Text { place, .. } | Test::Says { place, .. } | Test::Shown { place },
            ..
        })
        | Operation::Remember { from: place, .. } => Some(place),
        _ => None,
    }
}

fn subtree(snapshot: &Snapshot, node: usize) -> impl Iterator<Item = &Element> {
    let mut elements = snapshot.elements.iter().skip(node);
    let own = elements.next();
    own.into_iter().chain(elements.take_while(move |element| element.parent.is_some_and(|parent| parent >= node)))
}

/// Other tools find by role only what is on show, and name it only by the text that is. To them, an `<a>`
/// with no address is no link.
fn is_unseen(snapshot: &Snapshot, handle: Handle, named_by_content: bool) -> bool {
    let Some(node) = snapshot.elements.iter().position(|element| element.handle == handle) else { return false };
    subtree(snapshot, node).enumerate().any(|(at, element)| {
        let counts = at == 0 || named_by_content && !element.text.trim().is_empty();
        let is_bare_anchor = at == 0 && named_by_content && element.tag == "a" && element.href.is_empty();
        is_bare_anchor || counts && matches!(element.visibility, Visibility::OnHover | Visibility::Hidden)
    })
}

/// The values that say which element is meant, but that its address does not name, so that it holds only for them.
pub fn addressed_for(entry: &Entry, filled: &Filled) -> Vec<(String, String)> {
    let mut operation = entry.operation.clone();
    let targets = operation.targets_mut().into_iter().map(|target| (format!("{:?}", target.identity), &target.address));
    let subject = match &entry.operation {
        Operation::Check(Check { test: Test::Count { of, .. }, .. }) => format!("{of:?}"),
        other => format!("{:?}", place(other)),
    };
    let found: Vec<(String, &Address)> = targets.chain(entry.read.iter().map(|read| (subject.clone(), read))).collect();
    let is_unnamed = |(name, _): &(String, String)| {
        let names = |text: &str| names_value(text, name);
        found.iter().any(|(meant, address)| names(meant) && !names(&address.xpath) && !names(&address.css))
    };
    filled.row().into_iter().filter(is_unnamed).collect()
}

/// Whether a lock's text has the column or variable of this name in it.
pub fn names_value(template: &str, name: &str) -> bool {
    let reference = |source| sayso_lock::render(&[Part::From(source, name.into())]);
    [Source::Column, Source::Variable].into_iter().any(|source| template.contains(&reference(source)))
}
