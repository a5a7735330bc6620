//! Checks as claims, which `judge/claims.js` decides.

use super::acts::direction;
use super::scenario::Lowering;
use crate::error::Gap;
use crate::model::{Argument, Call, Element};
use sayso_page::{
    Address, Area, Bound, Check, ControlKind, Controls, Countable, Place, Selector, State, Test, Tone, UrlPart,
};

/// What is claimed, after the element if it is about one.
type Claim = Vec<Argument>;

impl Lowering<'_> {
    pub fn check(&mut self, check: &Check, read: Option<&Address>) -> Result<(), Gap> {
        let claim = self.claim(&check.test, check.negated, read)?;
        let methods = match (&check.test, claim.first()) {
            (Test::Dialog { .. }, _) => ["dialog_should_say", "dialog_should_not_say"],
            (_, Some(Argument::Element(_))) => ["element_should", "element_should_not"],
            _ => ["should", "should_not"],
        };
        self.push(Call::new(methods[usize::from(check.negated)], claim));
        Ok(())
    }

    fn claim(&mut self, test: &Test, negated: bool, read: Option<&Address>) -> Result<Claim, Gap> {
        let by_whole =
            |whole: &bool, exactly: &str, partly: &str| Argument::from(if *whole { exactly } else { partly });
        Ok(match test {
            Test::Text { text, place, whole } => {
                let words = [by_whole(whole, "show exactly", "show"), self.text(text)?];
                match page_place(place, read.filter(|_| !negated)) {
                    Some("page") => words.into(),
                    Some(place) => [&words[..], &[place.into()]].concat(),
                    None => with_claim(self.part(place, read)?, words),
                }
            }
            Test::Shown { place } => match (page_place(place, read.filter(|_| !negated)), place) {
                (Some(place), _) => vec!["show a".into(), place.into()],
                (_, Place::Item(text)) if negated => vec!["show".into(), self.text(text)?, "content".into()],
                (_, Place::Element(_)) => with_claim(self.part(place, read)?, ["show something".into()]),
                _ if negated => return Err(Gap::Unsupported("the absence of a section, row or value")),
                _ => with_claim(self.part(place, read)?, ["show something".into()]),
            },
            Test::Title { text, whole } => {
                vec![by_whole(whole, "have title", "have title containing"), self.text(text)?]
            }
            Test::Url { text, part } => vec![url_claim(*part).into(), self.text(text)?],
            Test::Value { target, value, whole } => {
                vec![self.target(target)?, by_whole(whole, "have value", "have value containing"), self.text(value)?]
            }
            Test::Offers { target, option } => vec![self.target(target)?, "offer".into(), self.text(option)?],
            Test::State { target, state } => vec![self.target(target)?, state_claim(*state)?.into()],
            Test::Control { control } => match read.filter(|read| !negated && goes_by(read, &control.name)) {
                Some(read) if !control.scope.is_empty() => {
                    let mut anchors = control.scope.iter().filter_map(|scope| scope.anchor());
                    anchors.try_for_each(|anchor| anchored(read, anchor))?;
                    vec![Argument::Element(self.address(read)?), "be visible".into()]
                }
                _ => [vec!["have a".into()], self.controls(control)?].concat(),
            },
            Test::Count { of, bound, number } => self.count(of, *bound, number, read)?,
            Test::Order { adjacent: true, .. } => return Err(Gap::Unsupported("a check that rows are neighbours")),
            Test::Order { scope, .. } if !scope.is_empty() => {
                return Err(Gap::Unsupported("a check of order in one part of the page"));
            }
            Test::Clipboard { .. } => return Err(Gap::Unsupported("a check of the clipboard")),
            Test::Looks { .. } => return Err(Gap::Unsupported("a check of the page's looks")),
            Test::Says { .. } => return Err(Gap::Unsupported("a check of what a text means")),
            Test::Order { texts, .. } => {
                let texts = texts.iter().map(|text| self.text(text));
                [Ok("list in order".into())].into_iter().chain(texts).collect::<Result<_, _>>()?
            }
            Test::Sorted { by, descending } => {
                vec!["be sorted by".into(), self.text(by)?, by_whole(descending, "descending", "ascending")]
            }
            Test::Accepted | Test::SignedIn { .. } if self.acted_in_frame => {
                return Err(Gap::Unsupported("the outcome of a form inside a frame"));
            }
            Test::Accepted => vec!["accept the submit".into()],
            Test::SignedIn { user } if user.is_empty() => vec!["be signed in".into()],
            Test::SignedIn { user } => vec!["be signed in".into(), self.text(user)?],
            Test::Loaded => vec!["be loaded".into()],
            Test::Scrolled { to } => vec!["be scrolled".into(), direction(*to).into()],
            Test::Dialog { text } => vec![self.text(text)?],
            Test::Errors => return Err(Gap::Unsupported("a check of page errors")),
            Test::Downloaded { .. } => return Err(Gap::Unsupported("a check of a download")),
        })
    }

    fn count(&mut self, of: &Countable, bound: Bound, number: &str, read: Option<&Address>) -> Result<Claim, Gap> {
        let amount = vec![bound_words(bound).into(), self.text(number)?];
        let counted = match of {
            Countable::Rows(_) => {
                let list = self.address(read.ok_or(Gap::Unsupported("a count of a list that had no rows"))?)?;
                return Ok([vec![Argument::Element(list), "have rows".into()], amount].concat());
            }
            Countable::RowsWhere { .. } => return Err(Gap::Unsupported("a count of only some rows")),
            Countable::Controls(controls) => self.controls(controls)?,
            Countable::Text(text) => vec!["text".into(), self.text(text)?],
            Countable::Matches(Selector::Css(css)) => vec!["css".into(), self.text(css)?],
            Countable::Matches(Selector::XPath(xpath)) => vec!["xpath".into(), self.text(xpath)?],
            Countable::Tabs => vec!["tabs".into()],
        };
        Ok([vec!["count".into()], amount, counted].concat())
    }

    fn controls(&mut self, controls: &Controls) -> Result<Claim, Gap> {
        if !controls.scope.is_empty() {
            return Err(Gap::Unsupported("a search for controls in one part of the page"));
        }
        let kind = match controls.kind {
            ControlKind::Clickable => "clickable",
            ControlKind::Field => "field",
            ControlKind::Checkbox => "checkbox",
            ControlKind::Image => "image",
        };
        Ok(vec![kind.into(), self.text(&controls.name)?])
    }

    /// The element that holds a place, then how the place is found in it.
    pub fn part(&mut self, place: &Place, read: Option<&Address>) -> Result<Vec<Argument>, Gap> {
        if let Place::Element(target) = place {
            return Ok(vec![self.target(target)?]);
        }
        let read = read.ok_or(Gap::Unsupported("a part of the page that is not one element"))?;
        let within = match place {
            Place::Section(name) => vec!["section".into(), self.text(name)?],
            Place::Item(text) => vec!["item".into(), self.text(text)?],
            Place::Row { nth, .. } => vec!["row".into(), nth.to_string()[..].into()],
            Place::Labelled { label, .. } if read.xpath.starts_with('(') => {
                return Err(Gap::Unanchored(format!("\"{label}\"")));
            }
            Place::Labelled { label, item } => {
                item.iter().filter_map(|scope| scope.anchor()).try_for_each(|anchor| anchored(read, anchor))?;
                vec!["labelled".into(), self.text(label)?]
            }
            Place::Where { .. } | Place::Badge(_) => {
                return Err(Gap::Unsupported("a part of the page that is told by its place or looks"));
            }
            _ => Vec::new(),
        };
        let holder: Element = self.address(read)?;
        Ok([vec![Argument::Element(holder)], within].concat())
    }
}

fn with_claim(mut part: Vec<Argument>, claim: impl IntoIterator<Item = Argument>) -> Claim {
    part.splice(1..1, claim);
    part
}

fn goes_by(address: &Address, words: &str) -> bool {
    format!("{} {}", address.xpath, address.css).to_lowercase().contains(&words.to_lowercase())
}

/// An address that finds a row by its position would go on to judge another row.
fn anchored(address: &Address, anchor: &str) -> Result<(), Gap> {
    if goes_by(address, anchor) { Ok(()) } else { Err(Gap::Unanchored(format!("\"{anchor}\""))) }
}

/// The name of a place that the judge finds by itself. An area that the run found is taken by its address.
fn page_place(place: &Place, read: Option<&Address>) -> Option<&'static str> {
    Some(match place {
        Place::Page => "page",
        Place::Content => "content",
        Place::Rows => "rows",
        Place::Heading => "heading",
        Place::MainHeading => "main heading",
        Place::Toast(Tone::Any) => "toast",
        Place::Toast(Tone::Error) => "error toast",
        Place::Toast(Tone::Success) => "success toast",
        Place::Message(Tone::Any) => "message",
        Place::Message(Tone::Error) => "error message",
        Place::Message(Tone::Success) => "success message",
        Place::Area(Area::Frame) => "frame",
        Place::Area(_) if read.is_some() => return None,
        Place::Area(Area::Dialog) => "dialog",
        Place::Area(Area::Header) => "header",
        Place::Area(Area::Footer) => "footer",
        Place::Area(Area::Sidebar) => "sidebar",
        Place::Area(Area::Menu) => "menu",
        Place::Area(Area::Form) => "form",
        Place::Area(Area::Main) => "main",
        Place::Area(Area::Table) => "table",
        _ => return None,
    })
}

fn url_claim(part: UrlPart) -> &'static str {
    match part {
        UrlPart::Contains => "have URL containing",
        UrlPart::Ends => "have URL ending with",
        UrlPart::Starts => "have URL starting with",
        UrlPart::Is => "have URL",
    }
}

fn state_claim(state: State) -> Result<&'static str, Gap> {
    Ok(match state {
        State::Visible => "be visible",
        State::Checked => "be checked",
        State::Enabled => "be enabled",
        State::Focused => "be focused",
        State::Expanded => "be expanded",
        State::Required => "be required",
        State::ReadOnly => "be read-only",
        State::Invalid => "be invalid",
        State::Masked | State::Editable | State::Empty | State::Broken => {
            return Err(Gap::Unsupported("a check of this state"));
        }
    })
}

fn bound_words(bound: Bound) -> &'static str {
    match bound {
        Bound::Exactly => "exactly",
        Bound::AtLeast => "at least",
        Bound::AtMost => "at most",
        Bound::MoreThan => "more than",
        Bound::FewerThan => "fewer than",
    }
}
