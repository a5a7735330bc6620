//! `sayso.js`: the script that judges claims inside the page, the same for every framework.

use sayso_view::{LEXICON_FILES, MARKUP_FILE};
use serde_json::{Map, Value};

/// Each after those that it imports.
const MODULES: [&str; 10] = [
    include_str!("../judge/words.js"),
    include_str!("../judge/vocabulary.js"),
    include_str!("../judge/sight.js"),
    include_str!("../judge/watch.js"),
    include_str!("../judge/outcome.js"),
    include_str!("../judge/places.js"),
    include_str!("../judge/controls.js"),
    include_str!("../judge/sorted.js"),
    include_str!("../judge/claims.js"),
    include_str!("../judge/main.js"),
];

const WORD_LISTS: [(&str, &str); 6] = [
    ("words", "way-back"),
    ("words", "error-words"),
    ("words", "success-words"),
    ("words", "not"),
    ("concepts", "login"),
    ("concepts", "logout"),
];
const CLASS_LISTS: [&str; 10] =
    ["dialog", "header", "footer", "sidebar", "menu", "message", "error", "success", "selected", "disabled"];

pub fn script() -> String {
    let body = MODULES.map(without_imports).join("\n").replace("\nexport ", "\n");
    let body = body.replace("const LISTS = {};", &format!("const LISTS = {};", Value::Object(lists())));
    let head = "// Written by `sayso export`. It runs in the page, and judges what the tests claim.";
    format!("{head}\n\n(() => {{\nif (Object.hasOwn(window, \"sayso\")) return;\n\n{body}}})();\n")
}

fn without_imports(module: &str) -> String {
    module
        .split_inclusive(";\n")
        .map(|statement| match statement.split_once("import {") {
            Some((comment, _)) => comment,
            None => statement,
        })
        .collect()
}

/// The engine's own word lists, so that an export and a run read a message alike.
fn lists() -> Map<String, Value> {
    let parse = |file: &str| file.parse::<toml::Table>().unwrap_or_default();
    let list = |files: &[toml::Table], table: &str, key: &str| -> Value {
        let texts = files.iter().filter_map(|file| file.get(table)?.get(key)?.as_str());
        texts.flat_map(|text| text.split(',')).map(|phrase| phrase.trim().to_lowercase()).collect()
    };
    let (languages, markup) = (LEXICON_FILES.map(parse), [parse(MARKUP_FILE)]);
    let words = WORD_LISTS.map(|(table, key)| (key.to_string(), list(&languages, table, key)));
    words.into_iter().chain(CLASS_LISTS.map(|key| (format!("class:{key}"), list(&markup, "classes", key)))).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_list_is_found_in_the_engines_data() {
        for (name, list) in super::lists() {
            assert!(!list.as_array().unwrap().is_empty(), "{name}");
        }
        assert!(super::script().contains("\"class:error\":["));
    }
}
