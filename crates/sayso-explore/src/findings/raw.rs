//! What a program shows in the place of a value that it failed to work out.

use super::{Fault, FaultKind};
use crate::stride::Line;
use regex::Regex;
use sayso_page::{Check, Place, Role, Test};
use sayso_view::View;
use sayso_view::text::collapse;
use std::collections::HashSet;
use std::sync::LazyLock;

static MARKS: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let values = r"\b(?:undefined|NaN|Invalid Date)\b|\[object [A-Z]\w+\]";
    Regex::new(&format!(r"{values}|(?<opener>\{{\{{|\$\{{|<%=)\s*[a-z_][\w.]*\s*(?:\}}|%>|\|)")).ok()
});
/// Words around a mark that show a sentence about it: "is undefined", "undefined behaviour".
static PROSE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let before = r"\b(?i:is|are|was|be|an?|or|of|use|like|returns?)\s+(?:undefined|NaN|[{$<\[])";
    Regex::new(&format!(r#"{before}|\bundefined [a-tv-z]|["'`“](?:undefined|NaN|[{{$<\[])|e\.g\."#)).ok()
});
/// A longer text is somebody's writing.
const LONGEST: usize = 80;
const CODE_TAGS: [&str; 7] = ["code", "pre", "kbd", "samp", "tt", "var", "textarea"];

/// The value, or what opens the template.
pub fn mark_in(text: &str) -> Option<&str> {
    let found = MARKS.as_ref()?.captures(text)?;
    Some(found.name("opener").or(found.get(0))?.as_str())
}

fn is_raw(text: &str, typed: &HashSet<String>) -> bool {
    text.len() <= LONGEST
        && mark_in(text).is_some_and(|mark| !typed.contains(mark))
        && PROSE.as_ref().is_some_and(|prose| !prose.is_match(text))
}

/// The first on the page. `typed` are the marks that exploring has put into the app itself.
pub fn raw_value(page: &View, typed: &HashSet<String>) -> Option<Fault> {
    let is_code = |node: usize| {
        let own = &page[node];
        let class = own.class.to_lowercase();
        CODE_TAGS.contains(&own.tag.as_str()) || own.role.is_field() || class.contains("code") || class.contains("diff")
    };
    let texts = page.nodes().filter(|node| page[*node].role == Role::Text && page.visible(*node));
    let mut raw = texts.filter(|node| is_raw(page[*node].text.trim(), typed));
    let shown = collapse(&page[raw.find(|node| !page.upward(*node).any(is_code))?].text);
    // With its closing braces, a template would be read as a variable of the scenario.
    let text = shown.split("}}").next()?.trim().to_string();
    Some(Fault {
        kind: FaultKind::RawValue,
        message: format!("the page shows {}", sayso_scenario::quoted(&shown)),
        ending: vec![Line::sees_no(&text)],
        check: Some(Check::new(Test::Text { text, place: Place::Page, whole: false }, true)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_and_templates_are_raw_but_talk_of_them_is_not() {
        let typed = HashSet::from(["<%=".to_string()]);
        let raw = [
            "Hello, undefined!",
            "undefined undefined",
            "£NaN",
            "By [object Object]",
            "Hi {{ user.name }}",
            "${total}",
        ];
        assert_eq!(raw.map(|text| is_raw(text, &typed)), [true; 6]);
        let sound = [
            "x is undefined",
            "Fix undefined behaviour",
            "Nan's recipe",
            "Use {{ name }} here",
            "{{Infobox}}",
            "<%= a %>",
        ];
        assert_eq!(sound.map(|text| is_raw(text, &typed)), [false; 6]);
    }
}
