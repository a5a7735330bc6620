//! Targets and addresses as locators.

use super::scenario::Lowering;
use crate::error::Gap;
use crate::model::{Argument, Element, Named};
use sayso_lock::{Part, Source};
use sayso_page::{Address, Hop, LocatorKind, Operation, Place, Role, Target, Test};

impl Lowering<'_> {
    pub fn target(&mut self, target: &Target) -> Result<Argument, Gap> {
        let anchors = target.identity.scope.iter().filter_map(|scope| scope.anchor());
        anchors.chain([target.identity.name.as_str()]).try_for_each(|words| follows_values(&target.address, words))?;
        Ok(Argument::Element(Element { named: self.named(target)?, ..self.address(&target.address)? }))
    }

    pub fn address(&mut self, address: &Address) -> Result<Element, Gap> {
        let is_css = address.xpath.is_empty();
        if is_css && address.css.is_empty() {
            return Err(Gap::NoAddress);
        }
        if address.through.iter().any(|(Hop::Frame(css) | Hop::Shadow(css))| css.contains(" >> ")) {
            return Err(Gap::Unsupported("a frame or shadow host with \" >> \" in its selector"));
        }
        let awkward = |name: &str| self.locked.column(name).filter(|value| value.contains(['"', '\'', '\\']));
        let path = fill_path(address, awkward);
        Ok(Element { through: address.through.clone(), path: self.pieces(&path)?, is_css, named: None })
    }

    fn named(&mut self, target: &Target) -> Result<Option<Named>, Gap> {
        let Target { identity, address, locator: Some(locator), .. } = target else { return Ok(None) };
        let xpath = &address.xpath;
        let by_row = |row: &String| {
            address.through.is_empty() && xpath.starts_with(&format!("//tr[.//*[normalize-space()='{row}']]//"))
        };
        let is_sound = match locator.by {
            // Playwright knows only `data-testid`.
            LocatorKind::TestId => xpath.contains("@data-testid="),
            // To Playwright, the options of a closed `<select>` have that role too.
            LocatorKind::Role if identity.role == Role::Option => false,
            // It gives a `<summary>` no role, and a count in a name will change.
            LocatorKind::Role if xpath.contains("//summary") || has_count(&locator.text, xpath) => false,
            LocatorKind::Role => identity.role.is_pressable() || identity.role.is_tickable(),
            // It goes by all of an element's text, and not by one text node.
            LocatorKind::Text => identity.role == Role::Text && is_whole_text(&locator.text, xpath),
            LocatorKind::Label | LocatorKind::Placeholder => true,
        };
        // Only a value that the XPath has too is sure to be passed in.
        let follows = sayso_lock::parse(&locator.text).iter().all(|part| has_part(address, part));
        if !is_sound || !follows || identity.selector.is_some() || !locator.row.as_ref().is_none_or(by_row) {
            return Ok(None);
        }
        Ok(Some(Named {
            by: locator.by,
            role: format!("{:?}", identity.role).to_lowercase(),
            text: self.pieces(&locator.text)?,
            row: locator.row.as_ref().map(|row| self.pieces(row)).transpose()?,
        }))
    }
}

/// The name has a number that the XPath does without.
fn has_count(name: &str, xpath: &str) -> bool {
    !xpath.is_empty() && name.contains(char::is_numeric) && !xpath.contains(name)
}

fn is_whole_text(text: &str, xpath: &str) -> bool {
    let equals = |quote| xpath.contains(&format!("[normalize-space()={quote}{text}{quote}]"));
    xpath.is_empty() || !xpath.contains("text()[") && ['\'', '"'].into_iter().any(equals)
}

fn has_part(address: &Address, part: &Part) -> bool {
    matches!(part, Part::Literal(_))
        || [&address.xpath, &address.css].iter().any(|path| sayso_lock::parse(path).contains(part))
}

/// An element that is named by a value which is new in each run must be found by that value.
fn follows_values(address: &Address, words: &str) -> Result<(), Gap> {
    sayso_lock::parse(words).iter().try_for_each(|part| match part {
        Part::From(Source::Secret | Source::Remembered, name) if !has_part(address, part) => {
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
        path += &match fill(string) {
            text if !text.contains('\'') => format!("'{text}'"),
            text if !text.contains('"') => format!("\"{text}\""),
            text => format!("concat('{}')", text.replace('\'', "', \"'\", '")),
        };
        rest = after;
    }
    path + &fill(rest)
}

/// Whether the operation is about one part of the page, so that its entry's `read` is that part.
pub fn reads(operation: &Operation) -> bool {
    let is_part = |place: &Place| !matches!(place, Place::Page | Place::Content | Place::Rows | Place::Element(_));
    match operation {
        Operation::Check(check) => match &check.test {
            Test::Text { place, .. } | Test::Shown { place } => is_part(place),
            test => matches!(test, Test::Control { .. } | Test::Count { .. }),
        },
        Operation::Remember { from, .. } => is_part(from),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_with_quotes_stays_one_xpath_string() {
        let address = Address { xpath: "//tr[td='{{column:who}}']//a[@id='x']".into(), ..Address::default() };
        assert_eq!(fill_path(&address, |_| Some("O'Hara")), "//tr[td=\"O'Hara\"]//a[@id='x']");
        assert_eq!(fill_path(&address, |_| Some("5'2\"")), "//tr[td=concat('5', \"'\", '2\"')]//a[@id='x']");
        assert_eq!(fill_path(&address, |_| None), address.xpath);
    }
}
