//! Targets and addresses as locators.

use super::scenario::Lowering;
use crate::error::Gap;
use crate::model::{Argument, Element, Locator, Text};
use sayso_lock::{Part, Source};
use sayso_page::{Address, By, Target};

impl Lowering<'_> {
    pub fn target(&mut self, target: &Target) -> Result<Argument, Gap> {
        let anchors = target.identity.scope.iter().filter_map(|scope| scope.anchor());
        anchors.chain([target.identity.name.as_str()]).try_for_each(|words| follows_values(&target.address, words))?;
        self.address(&target.address)
    }

    pub fn address(&mut self, address: &Address) -> Result<Argument, Gap> {
        let is_css = address.xpath.is_empty();
        if is_css && address.css.is_empty() {
            return Err(Gap::NoAddress);
        }
        let awkward = |name: &str| self.locked.column(name).filter(|value| value.contains(['"', '\'', '\\']));
        let path = if self.framework.has_locators() && !address.locators.is_empty() {
            Text::default()
        } else {
            self.pieces(&fill_path(address, awkward))?
        };
        let own = address.locators.iter().filter(|_| self.framework.has_locators()).collect::<Vec<_>>();
        let mut locators = own.into_iter().map(|own| self.locator(own)).collect::<Result<Vec<_>, _>>()?;
        if locators.is_empty() && self.framework.has_locators() {
            locators.push(Locator {
                by: if is_css { By::Css } else { By::Xpath },
                text: path.clone(),
                ..Locator::default()
            });
        }
        Ok(Argument::Element(Element { through: address.through.clone(), path, is_css, locators }))
    }

    fn locator(&mut self, own: &sayso_page::Locator) -> Result<Locator, Gap> {
        let locked = self.locked;
        let text = match own.by {
            By::Xpath => {
                fill_path(&Address { xpath: own.text.clone(), ..Address::default() }, |name| locked.column(name))
            }
            _ => own.text.clone(),
        };
        let mut each = |texts: &[String]| texts.iter().map(|text| self.pieces(text)).collect::<Result<Vec<_>, _>>();
        let (having, lacking, mentioning) = (each(&own.having)?, each(&own.lacking)?, each(&own.mentioning)?);
        let sayso_page::Locator { by, partial, visible, nth, .. } = *own;
        Ok(Locator {
            by,
            role: own.role.clone(),
            text: self.pieces(&text)?,
            partial,
            having,
            lacking,
            mentioning,
            visible,
            nth,
        })
    }
}

/// An element that is named by a value which is new in each run must be found by that value.
fn follows_values(address: &Address, words: &str) -> Result<(), Gap> {
    let has = |part: &Part| [&address.xpath, &address.css].iter().any(|path| sayso_lock::parse(path).contains(part));
    sayso_lock::parse(words).iter().try_for_each(|part| match part {
        Part::From(Source::Secret | Source::Remembered, name) if !has(part) => {
            Err(Gap::Unanchored(format!("{{{{{name}}}}}")))
        }
        _ => Ok(()),
    })
}

/// The address's XPath or CSS, still a template, with those columns put in that `value` gives.
pub fn fill_path<'v>(address: &Address, value: impl Fn(&str) -> Option<&'v str>) -> String {
    let fill = |text: &str| {
        let part = |part: Part| match &part {
            Part::From(Source::Column, name) => value(name).map_or(part.clone(), |text| Part::Literal(text.into())),
            _ => part,
        };
        sayso_lock::render(&sayso_lock::parse(text).into_iter().map(part).collect::<Vec<_>>())
    };
    if address.xpath.is_empty() {
        return fill(&address.css);
    }
    // XPath has no escapes, so each string is quoted anew.
    let (mut path, mut rest) = (String::new(), address.xpath.as_str());
    while let Some(at) = rest.find(['"', '\'']) {
        let Some((string, after)) = rest[at + 1..].split_once(&rest[at..=at]) else { break };
        path += &fill(&rest[..at]);
        path += &sayso_judge::xpath_literal(&fill(string));
        rest = after;
    }
    path + &fill(rest)
}
