//! The in-page script. Its modules are joined into one function here, so that building needs no bundler.

use std::sync::LazyLock;

/// Runs in the page's own world.
pub const TIMERS: &str = concat!(include_str!("../page/timers.js"), include_str!("../page/clipboard.js"));

/// Runs in the page's own world, where listeners are watched.
pub const LISTENERS: &str = include_str!("../page/listeners.js");

/// Runs in an isolated world, where it defines `sayso` and reports through the function [`REPORTER`].
pub static ISOLATED: LazyLock<String> = LazyLock::new(|| {
    let body: String = MODULES.iter().flat_map(|module| script_lines(module)).collect();
    format!("(() => {{ 'use strict'; if (globalThis.sayso?.nodeOf) return;\n{body}}})()")
});

/// Runs in the page's own world under BiDi, before [`TIMERS`].
pub const REQUESTS: &str = include_str!("../page/requests.js");

/// [`ISOLATED`] for BiDi: a function that takes the reporter, and returns the document's name.
pub static BIDI_ISOLATED: LazyLock<String> = LazyLock::new(|| {
    let all = [&*ISOLATED, include_str!("../page/bidi.js"), include_str!("../page/drag.js")].join(";\n");
    format!(
        "(report) => {{ if (!globalThis.{REPORTER}) {{ globalThis.{REPORTER} = report; {all} }} return saysoDocument }}"
    )
});

pub const REPORTER: &str = "saysoReport";

/// `main.js` comes last, as it alone does anything on loading.
const MODULES: &[&str] = &[
    include_str!("../page/dom.js"),
    include_str!("../page/editors.js"),
    include_str!("../page/roles.js"),
    include_str!("../page/hover-rules.js"),
    include_str!("../page/sight.js"),
    include_str!("../page/covered.js"),
    include_str!("../page/icons.js"),
    include_str!("../page/names.js"),
    include_str!("../page/paint.js"),
    include_str!("../page/describe.js"),
    include_str!("../page/report.js"),
    include_str!("../page/appeared.js"),
    include_str!("../page/watch.js"),
    include_str!("../page/busy.js"),
    include_str!("../page/snapshot.js"),
    include_str!("../page/surfaces.js"),
    include_str!("../page/aim.js"),
    include_str!("../page/guard.js"),
    include_str!("../page/fields.js"),
    include_str!("../page/pickers.js"),
    include_str!("../page/calendar.js"),
    include_str!("../page/drop.js"),
    include_str!("../page/scroll.js"),
    include_str!("../page/select.js"),
    include_str!("../page/listening.js"),
    include_str!("../page/mask.js"),
    include_str!("../page/boxes.js"),
    include_str!("../page/stable.js"),
    include_str!("../page/css-path.js"),
    include_str!("../page/xpath.js"),
    include_str!("../page/playwright.js"),
    include_str!("../page/locators.js"),
    include_str!("../page/route.js"),
    include_str!("../page/handling.js"),
    include_str!("../page/address.js"),
    include_str!("../page/storage.js"),
    include_str!("../page/bar.js"),
    include_str!("../page/gestures.js"),
    include_str!("../page/record.js"),
    include_str!("../page/main.js"),
];

fn script_lines(module: &str) -> impl Iterator<Item = &str> {
    let mut importing = false;
    module.split_inclusive('\n').filter_map(move |line| {
        let imports = importing || line.starts_with("import ");
        importing = imports && !line.trim_end().ends_with(';');
        // Every document parses the script, so comments are left out.
        let is_comment = ["//", "* ", "*/", "*\n"].iter().any(|mark| line.trim_start().starts_with(mark))
            || line.trim_start().starts_with("/**")
                && line.find("*/").is_none_or(|end| line[end + 2..].trim().is_empty());
        (!imports && !is_comment).then(|| line.strip_prefix("export ").unwrap_or(line))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    /// They share one scope, where a second function of the same name would silently replace the first.
    #[test]
    fn no_two_modules_declare_the_same_name() {
        let mut names = HashSet::new();
        for line in ISOLATED.lines() {
            let keywords = ["function ", "function* ", "async function ", "const ", "let ", "class "];
            let Some(declared) = keywords.iter().find_map(|keyword| line.strip_prefix(keyword)) else { continue };
            let name = declared.split(['(', ' ']).next().unwrap();
            assert!(names.insert(name), "{name} is declared twice");
        }
        assert!(names.contains("snapshot"));
    }
}
