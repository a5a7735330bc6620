//! Gives a case's test data to the steps that it is for.

use super::cell;
use super::columns::is_bookkeeping;
use crate::quotes::{Quotes, inside, quotations, quoted, unquoted};
use crate::sheet::table::plain;
use crate::{Intent, Step, words};

const LONGEST_NAME: usize = 5;
const TAKERS: [&str; 3] = ["takes-fields", "takes-value", "takes-address"];

#[derive(Debug)]
pub struct Datum {
    /// In lower case, for matching.
    key: String,
    name: String,
    value: String,
    row: usize,
    /// The number of the step that it is for.
    number: Option<usize>,
    /// It is from a column of its own, which may as well be none of the steps' business.
    is_optional: bool,
    is_used: bool,
}

/// A step with its number in its cell.
pub type Numbered = (Option<usize>, Step);

impl Datum {
    fn new(name: &str, value: &str, row: usize, number: Option<usize>) -> Self {
        let value = value.trim();
        let value = unquoted(value).unwrap_or(value);
        let (key, name, value) = (plain(name), name.trim().into(), value.into());
        Self { key, name, value, row, number, is_optional: false, is_used: false }
    }

    pub fn of_column(name: &str, value: &str, row: usize) -> Self {
        let own = ["data ", "test data ", "input "].iter().find_map(|mark| name.strip_prefix(mark));
        Self { is_optional: own.is_none(), ..Self::new(own.unwrap_or(name), value, row, None) }
    }

    /// `Name: value` or `name=value`, on lines of their own or parted by `;`, `,` or `|`; or else bare values.
    pub fn all_in(text: &str, row: usize, unquotes: bool) -> Vec<Self> {
        let is_list =
            text.trim().contains('\n') || text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(". ");
        let lines = if is_list { cell::lines(text, unquotes) } else { vec![(None, text.to_owned())] };
        let line = |(number, line): &(Option<usize>, String)| -> Vec<Self> {
            let pairs = [';', '|', ','].into_iter().find_map(|mark| pairs(line, mark).filter(|all| all.len() > 1));
            let pairs = pairs.unwrap_or_else(|| vec![pair(line).unwrap_or(("", line))]);
            pairs.into_iter().map(|(name, value)| Self::new(name, value, row, *number)).collect()
        };
        lines.iter().filter(|(_, line)| !cell::is_blank(line)).flat_map(line).collect()
    }
}

/// A mark that no name follows is part of a value.
fn pairs(line: &str, mark: char) -> Option<Vec<(&str, &str)>> {
    let (line, quotes, mut start) = (line.trim_end().trim_end_matches(mark), Quotes::of(line), 0);
    let is_end =
        |at: &usize| quotes.around(*at).is_none() && line[at + 1..].split(mark).next().and_then(pair).is_some();
    let ends = line.match_indices(mark).map(|(at, _)| at).filter(is_end);
    ends.chain([line.len()]).map(|end| pair(&line[std::mem::replace(&mut start, end + 1)..end])).collect()
}

/// An address, a time and a quotation are values, whatever they hold.
fn pair(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once([':', '='])?;
    let is_name = name.trim_start().starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "_-.()*/#&'’".contains(c))
        && name.split_whitespace().count() <= LONGEST_NAME;
    (is_name && !value.starts_with("//")).then_some((name, value))
}

/// The name in a `<placeholder>` of the step that no datum fills.
pub fn unfilled(step: &Step, data: &[Datum]) -> Option<String> {
    let names_in = |text: &String| {
        let is_placeholder = |name: &&str| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c))
                && !name.ends_with(' ')
                && name.split(' ').count() <= LONGEST_NAME
                && !text.contains(&format!("</{name}>"))
                && !["markup", "no-placeholder"].iter().any(|list| words::has(list, name))
        };
        let mut names = text.split('<').skip(1).filter_map(|rest| Some(rest.split_once('>')?.0)).filter(is_placeholder);
        names.find(|name| data.iter().all(|datum| datum.key != plain(name))).map(String::from)
    };
    [&step.template].into_iter().chain(step.table.iter().flatten()).find_map(names_in)
}

/// Data that no step takes gives the first step of its row a doubt: without it the case would be another one.
pub fn give(mut data: Vec<Datum>, steps: &mut [Numbered]) {
    for (_, step) in steps.iter_mut() {
        step.template = filled(&step.template, step.line, &mut data, true);
        step.table.iter_mut().flatten().for_each(|cell| *cell = filled(cell, step.line, &mut data, false));
    }
    let originals: Vec<Step> = steps.iter().map(|(_, step)| step.clone()).collect();
    for datum in data.iter().filter(|own| !(own.is_used || own.is_optional && is_bookkeeping(&own.key))) {
        let is_own = |(number, step): &Numbered| {
            step.intent != Intent::Context
                && step.line == datum.row
                && datum.number.is_none_or(|own| Some(own) == *number)
        };
        let own: Vec<usize> = (0..steps.len()).filter(|at| is_own(&steps[*at])).collect();
        let later = (0..steps.len()).filter(|at| {
            steps[*at].1.line > datum.row && steps[*at].1.intent != Intent::Context && !datum.key.is_empty()
        });
        let candidates: Vec<usize> = own.iter().copied().chain(later).collect();
        if datum.is_optional {
            offer(datum, &candidates, steps);
            continue;
        }
        // With "Quantity: 5; Price: 5", a step that types 5 has taken only the one that it names.
        let has_twin = data.iter().any(|other| other.value == datum.value && other.key != datum.key);
        let has_it = |at: &usize| {
            let step = &originals[*at];
            let may_be_nameless = !has_twin && step.intent != Intent::Outcome;
            spells_out(step, &datum.value) && (may_be_nameless || is_named_in(step, datum))
        };
        let enters_it = |at: &usize| {
            let is_about_it = own.contains(at) || has_words(&originals[*at].template, &datum.key);
            has_it(at) && is_about_it && TAKERS.iter().any(|list| has_verb(&originals[*at], list))
        };
        match taker(datum, &own, &candidates, steps) {
            _ if candidates.iter().any(enters_it) => {}
            None if (0..originals.len()).any(|at| has_it(&at) && originals[at].line >= datum.row) => {}
            Some((at, true)) => steps[at].1.table.push(vec![datum.name.clone(), datum.value.clone()]),
            Some((at, false)) => steps[at].1.table.push(vec![datum.value.clone()]),
            None => {
                let what = if datum.name.is_empty() { &datum.value } else { &datum.name };
                let first = candidates.first().copied().unwrap_or(0);
                let doubt = format!("no step takes the test data {} of row {}", quoted(what), datum.row);
                steps.get_mut(first).into_iter().for_each(|(_, step)| _ = step.doubt.get_or_insert(doubt.clone()));
            }
        }
    }
}

/// The value of a column of its own goes to a step that asks for it by name and has none.
fn offer(datum: &Datum, candidates: &[usize], steps: &mut [Numbered]) {
    for at in candidates {
        let step = &mut steps[*at].1;
        if !has_words(&step.template, &datum.key) || has_own_value(step, datum) || spells_out(step, &datum.value) {
            continue;
        }
        if has_verb(step, "takes-value") && step.table.is_empty() {
            return step.table.push(vec![datum.value.clone()]);
        }
        if has_verb(step, "takes-fields") && step.table.iter().all(|row| row.len() == 2 && plain(&row[0]) != datum.key)
        {
            return step.table.push(vec![datum.name.clone(), datum.value.clone()]);
        }
    }
}

fn is_named_in(step: &Step, datum: &Datum) -> bool {
    has_words(&step.template, &datum.key)
        || step.table.iter().any(|row| row.first().is_some_and(|own| plain(own) == datum.key))
}

fn has_words(text: &str, plain_words: &str) -> bool {
    format!(" {} ", plain(text)).contains(&format!(" {plain_words} "))
}

fn spells_out(step: &Step, value: &str) -> bool {
    let stands_whole = |(at, _): (usize, &str)| {
        let is_edge = |c: Option<char>| c.is_none_or(|c| c.is_whitespace() || "\"'“”„‘’`,".contains(c));
        let after = step.template[at + value.len()..].trim_end_matches('.');
        is_edge(step.template[..at].chars().next_back()) && is_edge(after.chars().next())
    };
    !value.is_empty() && step.template.match_indices(value).any(stands_whole)
        || step.table.iter().any(|row| row.last().is_some_and(|cell| cell == value))
}

fn has_verb(step: &Step, list: &str) -> bool {
    let mut first_words =
        step.template.split_whitespace().take(4).take_while(|word| word.starts_with(char::is_alphabetic));
    let verb = first_words.find(|word| words::has("takes-nothing", word) || words::has(list, word));
    step.intent != Intent::Outcome && verb.is_some_and(|word| words::has(list, word))
}

/// It quotes something that is not the datum's name, as in `Type "bob" as the user`.
fn has_own_value(step: &Step, datum: &Datum) -> bool {
    let text = &step.template;
    let is_label = |end: usize| text[end..].split_whitespace().next().is_some_and(|word| words::has("labelled", word));
    quotations(text).into_iter().any(|own| !is_label(own.end) && !has_words(&text[own], &datum.key))
}

/// The step that takes the datum, and whether it does so by name.
fn taker(datum: &Datum, own: &[usize], candidates: &[usize], steps: &[Numbered]) -> Option<(usize, bool)> {
    let step = |at: &usize| &steps[*at].1;
    let is_free = |at: &&usize| step(at).table.is_empty();
    let takes_fields =
        |at: &&usize| has_verb(step(at), "takes-fields") && step(at).table.iter().all(|row| row.len() == 2);
    let takes_value = |at: &&usize| has_verb(step(at), "takes-value") && is_free(at);
    let takes_address = |at: &&usize| has_verb(step(at), "takes-address") && is_free(at);
    let is_address = datum.value.starts_with('/') || datum.value.contains("://");
    if datum.key.is_empty() {
        let opener = own.iter().find(takes_address).filter(|_| is_address);
        let takers: Vec<&usize> = own.iter().filter(|at| takes_fields(at) && is_free(at) || takes_value(at)).collect();
        return opener.or(takers.first().copied().filter(|_| takers.len() == 1)).map(|at| (*at, false));
    }
    let is_new = |at: &&usize| step(at).table.iter().all(|row| row[0] != datum.name);
    let names_it =
        |at: &&usize| has_words(&step(at).template, &datum.key) && is_new(at) && !has_own_value(step(at), datum);
    if let Some(at) = candidates.iter().filter(names_it).find(|at| takes_fields(at) || takes_value(at)) {
        return Some((*at, !takes_value(&at)));
    }
    if let Some(at) = own.iter().find(takes_address).filter(|_| is_address) {
        return Some((*at, false));
    }
    // A step that quotes anything but its form has its values, or is about another field.
    let is_about_form =
        |text: &str| quotations(text).iter().all(|own| text[own.end..].trim_start().starts_with("form"));
    let is_open = |at: &&usize| takes_fields(at) && is_new(at) && is_about_form(&step(at).template);
    let sole = |list: &[usize], fits: &dyn Fn(&&usize) -> bool| match list.iter().filter(fits).collect::<Vec<_>>()[..] {
        [at] => Some(*at),
        _ => None,
    };
    let by_name =
        sole(own, &is_open).or_else(|| sole(candidates, &is_open).filter(|_| !own.iter().any(|at| takes_value(&at))));
    // Whether a step with another verb has a use for it is found out when it runs.
    let by_mention = || {
        sole(own, &|at| {
            names_it(at) && is_free(at) && step(at).intent != Intent::Outcome && !has_verb(step(at), "takes-nothing")
        })
    };
    by_name.map(|at| (at, true)).or_else(|| sole(own, &takes_value).or_else(by_mention).map(|at| (at, false)))
}

/// Fills `<name>`, `{name}` and `{{name}}` with the datum of this row, or else the nearest above. With `quotes`, a value
/// stays one quotation.
fn filled(text: &str, row: usize, data: &mut [Datum], quotes: bool) -> String {
    let (marks, mut done, mut at) = (Quotes::of(text), String::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let named = [("{{", "}}"), ("<", ">"), ("{", "}")].into_iter().find_map(|(open, close)| {
            let inner = rest.strip_prefix(open)?;
            let (name, _) = inner[..inner.floor_char_boundary(100)].split_once(close)?;
            let distance = |datum: &&mut Datum| (datum.row > row, datum.row.abs_diff(row));
            let is_it = |datum: &&mut Datum| {
                !datum.key.is_empty()
                    && datum.key == plain(name)
                    && !datum.value.contains(&rest[..open.len() + name.len()])
            };
            let datum = data.iter_mut().filter(is_it).min_by_key(distance)?;
            datum.is_used = true;
            Some((open.len() + name.len() + close.len(), datum.value.clone()))
        });
        match (named, marks.around(at).filter(|own| quotes && own.start == at)) {
            (Some((length, value)), _) => {
                done += &if quotes { quoted(&value) } else { value };
                at += length;
            }
            (None, Some(quotation)) => {
                let inner = inside(&text[quotation.clone()]);
                let inner_filled = filled(inner, row, data, false);
                done += &if inner_filled == inner { text[quotation.clone()].into() } else { quoted(&inner_filled) };
                at = quotation.end;
            }
            (None, None) => {
                done.push(first);
                at += first.len_utf8();
            }
        }
    }
    done
}
