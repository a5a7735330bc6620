//! What a lock holds for other tools: addresses that find the same element for the same reason, and assertions.

use crate::halt::Halt;
use crate::player::Player;
use crate::values::Filled;
use sayso_browser::BrowserError;
use sayso_judge::{Draft, Inexpressible, drafts, inquiry_for, looks, source, ticked};
use sayso_lock::{Entry, Part, Source};
use sayso_page::{Action, Address, Assertion, Fact, Handling, Inquiry, Located, Operation, Sought, Target};
use sayso_view::text::contains;
use sayso_view::{Node, Scene, View};

impl Player<'_> {
    /// Gives each target an address, and says how the first is worked.
    pub async fn address(&mut self, operation: &mut Operation, page: &View<'_>) -> Result<Handling, Halt> {
        let mut handling = None;
        let is_act = matches!(operation, Operation::Act(_));
        for target in operation.targets_mut().into_iter().filter(|_| is_act) {
            let Ok(node) = page.current(target) else { continue };
            let inquiry = Inquiry { sought: Sought::Target, ..inquiry_for(page, node, &target.identity.scope) };
            let names = [anchors(target), vec![&target.identity.name]].concat().join("\n");
            match self.locate(page, &inquiry, &names).await {
                // The action will find the same, and have the step looked at again.
                Err(BrowserError::Stale | BrowserError::Obstacle(_)) => {}
                other => {
                    let located = other?;
                    target.address = located.address;
                    handling.get_or_insert(located.handling);
                }
            }
        }
        let (handling, scrolls) =
            (handling.unwrap_or_default(), matches!(operation, Operation::Act(Action::Scroll { .. })));
        let is_set = matches!(operation, Operation::Act(Action::Tick { target, checked })
            if handling.turns_over() && page.current(target).is_ok_and(|own| page[own].checked == Some(*checked)));
        Ok(Handling { screen: if scrolls { handling.screen } else { 0 }, is_set, ..handling })
    }

    /// A remembered value may be in an address only if it is among the `names`, where the lock names it in turn.
    async fn locate(&mut self, page: &View<'_>, inquiry: &Inquiry<Node>, names: &str) -> Result<Located, BrowserError> {
        let mut avoid = self.values.fleeting();
        // It may be a part of a word, as in `title{{unique}}`.
        avoid.retain(|value| self.values.holds_secret(value) || !contains(names, value) && !names.contains(value));
        self.tab.session.locate(&Inquiry { avoid, ..inquiry.map(|node| page[*node].handle) }).await
    }

    /// What a check that holds comes to, where a value is read, or how an action's target must look.
    pub async fn assertions(
        &mut self,
        operation: &Operation,
        handling: &Handling,
        page: &View<'_>,
    ) -> Result<Vec<Assertion>, Inexpressible> {
        let scene = Scene { page, history: &self.history };
        let all = match operation {
            Operation::Check(check) if page.snapshot.dialog.is_none() => drafts(scene, check)?,
            Operation::Remember { from, .. } => source(scene, from)?,
            Operation::Act(Action::Tick { target, .. }) if handling.turns_over() => {
                [looks(page, target), ticked(page, target)].concat()
            }
            Operation::Act(action) => action.target().map(|own| looks(page, own)).unwrap_or_default(),
            _ => Vec::new(),
        };
        let (mut assertions, names) = (Vec::new(), operation.to_string());
        for first in &all {
            let mut found = None;
            for draft in std::iter::successors(Some(first), |own| own.otherwise.as_deref()) {
                if found.is_none() {
                    found = self.assertion(draft, page, &names).await;
                }
            }
            assertions.push(found.ok_or("elements that no locator finds alone")?);
        }
        Ok(assertions)
    }

    async fn assertion(&mut self, draft: &Draft, page: &View<'_>, names: &str) -> Option<Assertion> {
        let (fact, mut negated) = (draft.fact.clone(), draft.negated);
        if draft.inquiry.elements.is_empty() {
            return Some(Assertion { at: Address::default(), fact, negated });
        }
        let located = self.locate(page, &draft.inquiry, names).await.ok()?;
        let fact = match fact {
            Fact::Contains { text } if located.is_several => Fact::Mentions { text },
            Fact::Contains { text } if negated && !page.text().to_lowercase().contains(&text.to_lowercase()) => {
                negated = false;
                Fact::Lacks { text }
            }
            Fact::Contains { text } if !negated => Fact::Contains { text: run_together(&located.document_text, text) },
            Fact::Texts { .. } => Fact::Texts { texts: Some(located.texts).filter(|own| !own.is_empty())? },
            Fact::Style { property, .. } => Fact::Style { property, value: located.style },
            Fact::Beside { side, within, .. } => {
                let of = self.locate(page, draft.landmark.as_ref()?, names).await.ok()?.address;
                Fact::Beside { side, within, of: Box::new(of) }
            }
            fact => fact,
        };
        let at = draft.narrowing.apply(located.address).filter(|own| !own.xpath.is_empty() || !own.css.is_empty())?;
        Some(Assertion { at, fact, negated })
    }
}

/// `innerText` puts no space between a button and the text beside it, so the words are taken as they stand there.
fn run_together(shown: &str, text: String) -> String {
    let Some(at) = shown.find(&text).filter(|_| !contains(shown, &text)) else { return text };
    let start = shown[..at].trim_end_matches(char::is_alphanumeric).len();
    let end = shown.len() - shown[at + text.len()..].trim_start_matches(char::is_alphanumeric).len();
    shown[start..end].into()
}

pub fn anchors(target: &Target) -> Vec<&str> {
    target.identity.scope.iter().filter_map(|scope| scope.anchor()).collect()
}

/// The values that say what is meant, but that what it holds for other tools does not name, so that it holds only for them.
pub fn addressed_for(entry: &Entry, filled: &Filled) -> Vec<(String, String)> {
    let mut operation = entry.operation.clone();
    let pairs: Vec<(String, String)> = match entry.operation {
        Operation::Act(_) => {
            let ways = |own: &mut Target| {
                let address = &own.address;
                [format!("{} {}", address.xpath, address.css), format!("{:?}", address.locators)]
                    .map(|way| (format!("{:?}", own.identity), way))
            };
            operation.targets_mut().into_iter().flat_map(ways).collect()
        }
        _ if entry.assertions.is_empty() => Vec::new(),
        _ => vec![(format!("{operation:?}"), format!("{:?}", entry.assertions))],
    };
    let is_unnamed = |(name, _): &(String, String)| {
        pairs.iter().any(|(meant, way)| names_value(meant, name) && !names_value(way, name))
    };
    filled.row().into_iter().filter(is_unnamed).collect()
}

/// Whether a lock's text has the column or variable of this name in it.
fn names_value(template: &str, name: &str) -> bool {
    let reference = |source| sayso_lock::render(&[Part::From(source, name.into())]);
    [Source::Column, Source::Variable].into_iter().any(|source| template.contains(&reference(source)))
}
