//! Says a check that holds in the terms that test frameworks have, by what it was judged on.
//!
//! Where a framework cannot say the same, it gets something stricter: the very colour, or the very rows.

mod absence;
mod bearings;
mod lists;
mod outcome;
mod presence;
mod states;

pub use bearings::inquiry_for;

use crate::place::regions;
use sayso_page::{Address, By, Check, Countable, Fact, Inquiry, Locator, Look, Place, Sought, Test};
use sayso_view::text::collapse;
use sayso_view::{Node, Scene, View};
use std::borrow::Cow;

/// Why a check comes to no assertion.
pub type Inexpressible = &'static str;
type Drafts = Result<Vec<Draft>, Inexpressible>;

/// An assertion whose address the browser has yet to find.
#[derive(Debug, Clone)]
pub struct Draft {
    /// With no elements, it is about the browser.
    pub inquiry: Inquiry<Node>,
    pub narrowing: Narrowing,
    /// A style, or a list of texts, that is empty is what the page has now.
    pub fact: Fact,
    pub negated: bool,
    /// The element that `Fact::Beside` is measured from.
    pub landmark: Option<Inquiry<Node>>,
    /// For when the element has gone, or has no address.
    pub otherwise: Option<Box<Draft>>,
}

/// Leads from what the page has to what it has not, and so has no address.
#[derive(Debug, Clone, Default)]
pub struct Narrowing {
    /// With no text or role, only its filters count.
    pub locator: Locator,
    /// Goes on the end of the XPath.
    pub xpath: String,
}

impl Draft {
    fn new(inquiry: Inquiry<Node>, fact: Fact) -> Self {
        Self { inquiry, narrowing: Narrowing::default(), fact, negated: false, landmark: None, otherwise: None }
    }

    fn denied(self, negated: bool) -> Self {
        Self { negated, ..self }
    }

    /// None of what the narrowing finds is on show.
    fn none(inquiry: Inquiry<Node>, narrowing: Narrowing) -> Self {
        Self { narrowing, ..Self::new(inquiry, Fact::Count { bound: sayso_page::Bound::Exactly, number: "0".into() }) }
    }
}

impl Narrowing {
    /// `None` where there is no XPath to go on from.
    pub fn apply(&self, mut address: Address) -> Option<Address> {
        if self.xpath.is_empty() {
            return Some(address);
        }
        if self.locator.text.is_empty() && self.locator.role.is_empty() {
            let (last, own) = (address.locators.last_mut()?, self.locator.clone());
            last.having.extend(own.having);
            last.lacking.extend(own.lacking);
            last.mentioning.extend(own.mentioning);
        } else {
            address.locators.retain(|own| own.by != By::Css || own.text != "body");
            address.locators.push(self.locator.clone());
        }
        let start = Some(address.xpath).filter(|own| !own.is_empty())?;
        address.xpath = if start == "//body" { String::new() } else { start } + &self.xpath;
        Some(address)
    }
}

/// XPath 1.0 has no escapes.
pub fn xpath_literal(text: &str) -> String {
    match (text.contains('\''), text.contains('"')) {
        (false, _) => format!("'{text}'"),
        (_, false) => format!("\"{text}\""),
        _ => format!("concat('{}')", text.replace('\'', "', \"'\", '")),
    }
}

fn seeking(sought: Sought, node: Node) -> Inquiry<Node> {
    Inquiry { sought, elements: vec![node], ..Inquiry::default() }
}

/// Empty for a check that needs no address, such as one of the URL.
pub fn drafts(scene: Scene, check: &Check) -> Drafts {
    let (page, negated) = (scene.page, check.negated);
    // What is to be still there may well be old.
    let mut history = Cow::Borrowed(scene.history);
    if check.still {
        history.to_mut().before.messages.clear();
    }
    let scene = Scene { page, history: &history };
    let is_of_all = negated && matches!(check.test, Test::Text { .. } | Test::Shown { .. })
        || matches!(check.test, Test::Count { of: Countable::Rows(_) | Countable::RowsWhere { .. }, .. });
    if is_of_all && page.partly_drawn_list().is_some() {
        return Err("all the rows of a list that draws only some of them");
    }
    let node_of = |target| page.current(target).map_err(|_| "an element that has gone");
    match &check.test {
        Test::Text { text, place, whole } if negated => absence::text(scene, text, place, *whole),
        Test::Text { text, place, whole } => presence::text(scene, text, place, *whole),
        Test::Says { words, place } if !negated => presence::gist(scene, words, place),
        Test::Shown { place } if negated => absence::place(scene, place),
        Test::Shown { place } => presence::place(scene, place),
        Test::Value { target, value, whole } => {
            let own = inquiry_for(page, node_of(target)?, &target.identity.scope);
            states::value(page, own, value, *whole, negated)
        }
        Test::Offers { target, option } => {
            Ok(vec![states::option(page, inquiry_for(page, node_of(target)?, &target.identity.scope), option, negated)])
        }
        Test::State { target, state } => {
            states::state(page, inquiry_for(page, node_of(target)?, &target.identity.scope), *state, negated)
        }
        Test::Control { control } => lists::control(page, control, negated),
        Test::Count { of: Countable::Tabs | Countable::Matches(_), .. } => Ok(Vec::new()),
        Test::Count { of, bound, number } => {
            lists::count(scene, of, Fact::Count { bound: *bound, number: number.clone() }, negated)
        }
        Test::Order { texts, adjacent, scope } => lists::order(page, texts, *adjacent || negated, scope),
        Test::Sorted { by, .. } => lists::column(page, by),
        Test::Accepted if negated => outcome::refused(scene),
        Test::Accepted => outcome::accepted(scene),
        Test::SignedIn { user } => outcome::session(scene, user, negated),
        Test::Loaded if !negated => Ok(vec![Draft::new(Inquiry::default(), Fact::Served)]),
        Test::Looks { .. } => states::look(page, page.canvas().ok_or("the looks of an empty page")?, Look::Dark, &[]),
        Test::Reacted => Err("that the page reacts in any way"),
        Test::Says { .. } | Test::Loaded => Err("the denial of this check"),
        Test::Title { .. }
        | Test::Url { .. }
        | Test::Errors
        | Test::Dialog { .. }
        | Test::Downloaded { .. }
        | Test::Clipboard { .. }
        | Test::Scrolled { .. } => Ok(Vec::new()),
    }
}

/// How a step says that its target looks, which no locator can say.
pub fn looks(page: &View, target: &sayso_page::Target) -> Vec<Draft> {
    let (mut scopes, node) = (target.identity.scope.clone(), page.current(target).ok());
    scopes.retain(|own| own.anchor().is_some() || matches!(own, sayso_page::Scope::Looks(_)));
    node.and_then(|node| states::traits(page, node, &scopes).ok()).unwrap_or_default()
}

/// Whether a box is ticked now. A framework's click on what is drawn in its place turns it over, whichever way it is.
pub fn ticked(page: &View, target: &sayso_page::Target) -> Vec<Draft> {
    let state = |node: Node| {
        let inquiry = inquiry_for(page, node, &target.identity.scope);
        states::state(page, inquiry, sayso_page::State::Checked, !page[node].checked?).ok()
    };
    page.current(target).ok().and_then(state).unwrap_or_default()
}

/// Where the value is that a step remembers.
pub fn source(scene: Scene, place: &Place) -> Drafts {
    let (page, all) = (scene.page, regions(scene, place).unwrap_or_default());
    let (region, node) = all.first().and_then(|own| Some((own, own.node?))).ok_or("a value that is no one element")?;
    let inquiry = bearings::holder(page, place, node);
    let fact = match page.content(node).strip_suffix(&collapse(&region.text)) {
        _ if is_native_field(page, node) => Fact::Value { text: String::new(), whole: true },
        Some(label) => Fact::Holds { label: label.trim().into() },
        None => return Err("a value in the middle of a text"),
    };
    Ok(vec![Draft::new(inquiry, fact)])
}

fn is_native_field(page: &View, node: Node) -> bool {
    matches!(page[node].tag.as_str(), "input" | "textarea" | "select") && page[node].role.is_field()
}
