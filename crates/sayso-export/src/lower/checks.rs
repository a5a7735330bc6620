//! Checks as the framework's assertions.

use super::scenario::Lowering;
use crate::error::Gap;
use crate::model::{Argument, Call, Text};
use sayso_lock::Entry;
use sayso_page::{Address, Assertion, Bound, Check, Countable, Fact, Place, Scroll, Selector, Test, UrlPart, lower};

impl Lowering<'_> {
    pub fn check(&mut self, check: &Check, entry: &Entry, is_old: bool) -> Result<(), Gap> {
        if !entry.inexpressible.is_empty() {
            return Err(Gap::of(&entry.inexpressible));
        }
        // A message may have gone by the time that the page is at rest.
        let is_message = |own: &Assertion| {
            !own.negated && matches!(own.fact, Fact::Visible | Fact::Contains { .. } | Fact::Mentions { .. })
        };
        let brief = entry.assertions.iter().take_while(|own| !check.still && is_message(own)).count();
        let is_all = brief > 0 && brief == entry.assertions.len();
        let mut calls = match &entry.assertions[..] {
            [] => self.of_browser(check, is_old)?,
            all => all.iter().map(|own| self.assertion(own, &entry.page)).collect::<Result<_, _>>()?,
        };
        if check.needs_rest() && !is_all && !self.is_settled && !matches!(check.test, Test::Dialog { .. }) {
            calls.insert(brief, Call::new("settled", []));
            self.is_settled = true;
        }
        if calls.iter().any(|own| own.clone().texts_mut().iter().any(|text| text.holds_secret())) {
            return Err(Gap::of("a check of a secret, which a failure would print"));
        }
        calls.into_iter().for_each(|call| self.push(call));
        Ok(())
    }

    /// A check that needs no address, or one whose lock has none.
    fn of_browser(&mut self, check: &Check, is_old: bool) -> Result<Vec<Call>, Gap> {
        let either = |whole: &bool, exactly, partly| if *whole { exactly } else { partly };
        let one = |method, arguments: Vec<Argument>| {
            Ok(vec![Call { negated: check.negated, ..Call::new(method, arguments) }])
        };
        let mut fact =
            |at: Address, fact: Fact| Ok(vec![self.assertion(&Assertion { at, fact, negated: check.negated }, "")?]);
        match &check.test {
            Test::Count { of: Countable::Matches(selector), bound, number } => {
                let (by, at) = match selector.clone() {
                    Selector::Css(css) => (sayso_page::By::Css, Address { css, ..Address::default() }),
                    Selector::XPath(xpath) => (sayso_page::By::Xpath, Address { xpath, ..Address::default() }),
                };
                let locator = sayso_page::Locator {
                    by,
                    text: format!("{}{}", at.css, at.xpath),
                    visible: true,
                    ..Default::default()
                };
                fact(Address { locators: vec![locator], ..at }, Fact::Count { bound: *bound, number: number.clone() })
            }
            Test::Text { text, place: Place::Page, whole: false } => {
                fact(Address { css: "body".into(), ..Address::default() }, Fact::Contains { text: text.clone() })
            }
            Test::Count { of: Countable::Tabs, bound, number } => {
                let [operator, _] = operators(*bound, check.negated);
                Ok(vec![Call::new("tabs", [Argument::Code(operator), self.number(number)?])])
            }
            Test::Title { text, whole } => one(either(whole, "title", "title_contains"), vec![self.text(text)?]),
            Test::Url { text, part } => {
                let own = if *part == UrlPart::Is { "whole".into() } else { lower(part) };
                one("url", vec![self.text(text)?, own[..].into()])
            }
            Test::Errors => one("errors", vec![]),
            Test::Clipboard { text, whole } => {
                one(either(whole, "clipboard", "clipboard_contains"), vec![self.text(text)?])
            }
            Test::Scrolled { to } => {
                let test = match to {
                    Scroll::Top | Scroll::Up => "scrollY <= 5",
                    Scroll::Down => "scrollY > 5",
                    Scroll::Bottom => "scrollY + innerHeight + 5 >= document.documentElement.scrollHeight",
                };
                one("script", vec![test.into()])
            }
            Test::Dialog { text } if check.negated && text.is_empty() => Err(Gap::of("that no dialog is open")),
            Test::Dialog { text } => {
                let arguments =
                    [self.dialog()?, Vec::from_iter((!text.is_empty()).then(|| self.text(text)).transpose()?)].concat();
                one(if text.is_empty() { "dialog_opens" } else { "dialog_says" }, arguments)
            }
            Test::Downloaded { text, .. } if check.negated && text.is_empty() => {
                Err(Gap::of("that nothing is downloaded"))
            }
            Test::Downloaded { name, text, whole } => {
                if self.download.is_none() {
                    self.download = Some(self.before_action(Call::new("will_download", []), "download")?);
                }
                let file = Argument::Text(Text(Vec::from_iter(self.download.clone())));
                let named = Call::new(
                    if name.is_empty() { "downloaded" } else { either(whole, "download_is", "download_is_like") },
                    [file.clone(), self.text(name)?],
                );
                let holding =
                    Call { negated: check.negated, ..Call::new("download_contains", [file, self.text(text)?]) };
                Ok([named].into_iter().chain((!text.is_empty()).then_some(holding)).collect())
            }
            _ => Err(if is_old { Gap::OldLock } else { Gap::NoAddress }),
        }
    }

    fn number(&mut self, template: &str) -> Result<Argument, Gap> {
        let text = self.pieces(template)?;
        let own = match &text.0[..] {
            [crate::model::Fragment::Literal(own)] => own.trim().parse().ok(),
            _ => None,
        };
        Ok(own.map_or(Argument::Text(text), Argument::Number))
    }

    fn list(&mut self, texts: &[String]) -> Result<Argument, Gap> {
        texts.iter().map(|own| self.pieces(own)).collect::<Result<_, _>>().map(Argument::List)
    }

    pub fn assertion(&mut self, own: &Assertion, page: &str) -> Result<Call, Gap> {
        let mut negated = own.negated;
        let (method, rest) = match &own.fact {
            Fact::Answered => return Ok(Call { negated, ..Call::new("answered", []) }),
            Fact::Served => return Ok(Call::new("served", [])),
            Fact::Arrived => {
                return Ok(Call::new(
                    "url",
                    [self.text(page.split(['?', '#']).next().unwrap_or_default())?, "like".into()],
                ));
            }
            Fact::Visible => ("visible", vec![]),
            Fact::Contains { text } => ("contains", vec![self.text(text)?]),
            Fact::Lacks { text } => ("lacks", vec![self.text(text)?]),
            Fact::ContainsAny { words } => ("contains_any", vec![words.join("|")[..].into()]),
            Fact::Reads { text } => ("reads", vec![self.text(text)?]),
            Fact::Value { text, whole } => (if *whole { "value" } else { "value_contains" }, vec![self.text(text)?]),
            Fact::Chosen { text, whole } => (if *whole { "chosen" } else { "chosen_contains" }, vec![self.text(text)?]),
            Fact::Checked => ("checked", vec![]),
            Fact::Enabled => ("enabled", vec![]),
            Fact::Focused => ("focused", vec![]),
            Fact::Editable => ("editable", vec![]),
            Fact::Broken => ("broken", vec![]),
            Fact::Attribute { name, value } => ("attribute", vec![name[..].into(), value[..].into()]),
            Fact::Class { name } => ("class", vec![name[..].into()]),
            Fact::Matches { css } => ("matches", vec![css[..].into()]),
            Fact::Style { property, value } => ("style", vec![property[..].into(), value[..].into()]),
            Fact::Holds { label } if label.is_empty() => ("read", vec![]),
            Fact::Holds { label } => ("read_after", vec![self.text(label)?]),
            Fact::Beside { side, of, within } => {
                ("beside", vec![lower(side)[..].into(), self.address(of)?, Argument::Number(*within)])
            }
            Fact::Present => ("present", vec![]),
            Fact::Count { bound, number } => {
                match (operators(*bound, std::mem::take(&mut negated)), self.number(number)?) {
                    (["==", _], number @ Argument::Number(_)) => ("count", vec![number]),
                    ([operator, matcher], number) => {
                        ("count_compared", vec![Argument::Code(operator), number, Argument::Code(matcher)])
                    }
                }
            }
            Fact::Mentions { text } => ("mentions", vec![self.text(text)?]),
            Fact::Texts { texts } => ("texts", vec![self.list(texts)?]),
            Fact::Listed { texts } => ("listed", vec![self.list(texts)?]),
        };
        Ok(Call { negated, ..Call::new(method, [self.address(&own.at)?].into_iter().chain(rest)) })
    }
}

/// As a sign, and as Playwright Test's matcher.
fn operators(bound: Bound, negated: bool) -> [&'static str; 2] {
    match (bound, negated) {
        (Bound::Exactly, false) => ["==", "toBe"],
        (Bound::Exactly, true) => ["!=", "not.toBe"],
        (Bound::AtLeast, false) | (Bound::FewerThan, true) => [">=", "toBeGreaterThanOrEqual"],
        (Bound::AtMost, false) | (Bound::MoreThan, true) => ["<=", "toBeLessThanOrEqual"],
        (Bound::MoreThan, false) | (Bound::AtMost, true) => [">", "toBeGreaterThan"],
        (Bound::FewerThan, false) | (Bound::AtLeast, true) => ["<", "toBeLessThan"],
    }
}
