//! Steps that run one of the project's named commands.

use crate::shell::Script;
use sayso_page::Operation;
use sayso_page::Stop;
use sayso_parse::ATOM_END;
use sayso_parse::ATOM_START;
use std::collections::BTreeMap;

const SUBJECTS: [&str; 4] = ["i", "we", "the", "user"];
const RUNS: [&str; 6] = ["run", "runs", "execute", "executes", "call", "calls"];
const REMEMBERS: [&str; 5] = ["remember", "remembers", "store", "save", "keep"];
const FILLERS: [&str; 11] = ["the", "command", "with", "for", "and", "then", "its", "it", "output", "result", "of"];

#[derive(PartialEq)]
enum Word {
    Bare(String),
    /// A quotation, or a variable's value.
    Value(String),
}

fn words(text: &str) -> Vec<Word> {
    let is_mark = |c: char| c == ATOM_START || c == ATOM_END;
    // A value's own quotes must not end the quotation that it stands in.
    let (mut in_atom, mut words, mut done) = (false, Vec::new(), 0);
    let blank = |c: char| {
        in_atom = c == ATOM_START || in_atom && c != ATOM_END;
        if in_atom && !is_mark(c) { "x".repeat(c.len_utf8()) } else { c.into() }
    };
    let quotations = sayso_scenario::quotations(&text.chars().map(blank).collect::<String>());
    for quotation in quotations.into_iter().map(Some).chain([None]) {
        let before = &text[done..quotation.as_ref().map_or(text.len(), |own| own.start)];
        for (at, part) in before.split(is_mark).enumerate() {
            let bare =
                part.split([' ', '\u{a0}', ',']).map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty());
            words.extend(bare.map(|word| Word::Bare(word.to_lowercase())).filter(|_| at % 2 == 0));
            words.extend((at % 2 == 1).then(|| Word::Value(part.into())));
        }
        if let Some(quotation) = quotation {
            words.push(Word::Value(sayso_scenario::inside(&text[quotation.clone()]).replace(is_mark, "")));
            done = quotation.end;
        }
    }
    words
}

/// `run "NAME" with "A" and remember the output as "B"`, or `remember the output of "NAME" with "A" as "B"`.
/// `None` if the step is about something else, such as a button named Run.
pub fn read(text: &str, commands: &BTreeMap<String, Script>) -> Option<Result<Operation, Stop>> {
    let is_in = |word: &Word, list: &[&str]| matches!(word, Word::Bare(own) if list.contains(&own.as_str()));
    let all = words(if commands.is_empty() { "" } else { text });
    let (verb, rest) = all[all.iter().position(|word| !is_in(word, &SUBJECTS))?..].split_first()?;
    let (rest, remember) = match rest {
        [rest @ .., before, Word::Bare(name) | Word::Value(name)] if is_in(before, &["as"]) => {
            (rest, Some(name.clone()))
        }
        _ => (rest, None),
    };
    let says = |word| rest.iter().any(|own| is_in(own, &[word]));
    let mut values =
        rest.iter().filter_map(|word| if let Word::Value(value) = word { Some(value.clone()) } else { None });
    let name = values.next().filter(|_| is_in(verb, &RUNS) || is_in(verb, &REMEMBERS) && says("output"))?;
    let Some(name) = commands.keys().find(|own| own.eq_ignore_ascii_case(name.trim())) else {
        let names = commands.keys().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ");
        let stop = Stop::unread(format!("sayso.toml has no command \"{name}\"")).help(format!("it has {names}"));
        return says("command").then_some(Err(stop));
    };
    let is_known = |word: &Word| {
        matches!(word, Word::Value(_)) || is_in(word, &FILLERS) || remember.is_some() && is_in(word, &REMEMBERS)
    };
    // In `run "log in" as "admin"`, the last word is no name to remember.
    let remembers = is_in(verb, &REMEMBERS) || rest.iter().any(|word| is_in(word, &REMEMBERS));
    if !rest.iter().all(is_known) || remembers != remember.is_some() {
        let help = format!("write it as in: run \"{name}\" with \"a value\" and remember the output as \"a name\"");
        return Some(Err(Stop::unread("the step says more than a command takes").help(help)));
    }
    Some(Ok(Operation::Run { run: name.clone(), with: values.collect(), remember }))
}
