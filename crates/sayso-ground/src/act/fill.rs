//! Filling and clearing fields, from a sentence, a table or a doc string.

use super::assign::{Value, assign, assign_all};
use super::click::enabled;
use super::pairs::{Pair, Parser, Slot};
use super::{command, split_list};
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Miss, Scene, Want};
use crate::read::{Act, keys};
use crate::words::{Class, Language, Token, Verb, text_of, tokenize};
use sayso_page::{Action, Role, State, Test};

/// Words that say "a form" without naming one.
const FORM_WORDS: [Class; 8] = [
    Class::Determiner,
    Class::Following,
    Class::Form,
    Class::Kind,
    Class::Using,
    Class::Into,
    Class::Filler,
    Class::It,
];

pub(super) fn fill(scene: Scene, act: &Act) -> Plan {
    let language = act.language;
    if !act.table.is_empty() {
        return from_table(scene, act);
    }
    if let [.., by, amount] = &act.rest[..]
        && act.verb == Verb::Set
        && by.is("by")
        && amount.text.contains(char::is_numeric)
    {
        let stop = Stop::unread("sayso does not work out a value from the one that is there");
        return Err(stop.about(std::slice::from_ref(amount)).help("say which value to set it to"));
    }
    // "Switch the state from Active to Deleted": what it was is no part of the field's name.
    let to = act.rest.iter().rposition(|token| token.is("to"));
    if let Some((from, to)) = act
        .rest
        .iter()
        .position(|token| token.is("from"))
        .zip(to)
        .filter(|(from, to)| act.verb == Verb::Set && *from > 0 && from + 1 < *to)
    {
        return fill(scene, &act.then(Verb::Set, &[&act.rest[..from], &act.rest[to..]].concat()));
    }
    if let Some(plan) = replaced(scene, act) {
        return plan;
    }
    if let Some(text) = &act.doc_string {
        let field = language.skip(
            language.skip_end(&act.rest, &[Class::With, Class::Following, Class::Determiner]),
            &[Class::Determiner, Class::Following, Class::Into],
        );
        let (parser, value) = (Parser::new(scene, act), Value::Given(vec![Token::quotation(text)]));
        let pair = parser
            .pair(
                &act.rest[..act
                    .rest
                    .len()
                    .min(language.skip_end(&act.rest, &[Class::With, Class::Following, Class::Determiner]).len())],
                value.clone(),
            )
            .or_else(|| parser.pair(language.skip(field, &[Class::Text, Class::Into]), value.clone()));
        return assign_all(
            scene,
            act,
            parser.settle(vec![pair.ok_or_else(|| parser.stop(field, Miss::Absent, &value))?])?,
        );
    }
    // "In the Name field, type X".
    if !act.lead.is_empty()
        && let unled = (Act { lead: Vec::new(), ..act.clone() })
        && scene.find(unled.query(language.skip(&act.lead, &[Class::Near, Class::Of]), Want::Value)).is_ok_and(
            |found| {
                found.is_whole()
                    || language.ends_any(&act.lead, &[Class::Field, Class::Editor, Class::AnyBox]).is_some()
            },
        )
    {
        let words = [&act.rest[..], &act.lead].concat();
        if let Ok(pairs) = pairs(scene, &unled, &words) {
            return assign_all(scene, &unled, pairs);
        }
    }
    let parsed = pairs(scene, act, &act.rest).and_then(|pairs| assign_all(scene, act, pairs));
    parsed.or_else(|stop| otherwise(scene, act).unwrap_or(Err(stop)))
}

/// The pairs in the words, after any opening such as "details:" or "the Register form with".
pub(super) fn pairs(scene: Scene, act: &Act, words: &[Token]) -> Result<Vec<Pair>, Stop> {
    let language = act.language;
    let introduces = |at: &usize| {
        let opening = &words[..*at];
        (words[*at].is(":") || language.starts(&words[*at..], Class::Using).is_some())
            && (language.only(opening, &FORM_WORDS) || language.ends_any(opening, &[Class::Form]).is_some())
    };
    let after_opening = (0..words.len()).find(introduces).and_then(|at| {
        let led = Act { lead: form_scope(scene, act, &words[..at]), ..act.clone() };
        let pairs = Parser::new(scene, &led).parse(language.skip(&words[at..], &[Class::Using])).ok()?;
        // A bare value would go to the field with the cursor, whichever the opening names.
        let is_placed = |pair: &Pair| match &pair.slot {
            Slot::Field(found) if pair.field_words.is_empty() && !language.only(&words[..at], &FORM_WORDS) => {
                let others = scene.page.form_of(found[0].node).and_then(|form| scene.page.fields_in(form).nth(1));
                others.is_none() && form_words(language, &words[..at]).len() == at
            }
            _ => true,
        };
        pairs.iter().all(is_placed).then_some(pairs)
    });
    after_opening.map_or_else(|| Parser::new(scene, act).parse(words), Ok)
}

/// Of "the email in the Register form", the last three.
fn form_words<'t>(language: &Language, words: &'t [Token]) -> &'t [Token] {
    let is_place = |two: &[Token]| language.has(&two[0], Class::Near) && language.has(&two[1], Class::Determiner);
    let start = words.windows(2).position(is_place).filter(|at| *at > 0);
    start.filter(|_| language.ends_any(words, &[Class::Form]).is_some()).map_or(words, |at| &words[at + 1..])
}

/// The scope that "the Register form" gives to its fields. Common words that the page does not show give none.
pub(super) fn form_scope(scene: Scene, act: &Act, words: &[Token]) -> Vec<Token> {
    let language = act.language;
    let words = form_words(language, language.skip_end(words, &[Class::Using, Class::Following, Class::Determiner]));
    let name = language.skip_end(
        language.skip(words, &[Class::Determiner, Class::Following, Class::Into]),
        &[Class::Form, Class::Section, Class::Following],
    );
    let wording = scene.page.vocabulary.wording(&text_of(name));
    let several_forms = scene
        .page
        .nodes()
        .filter(|node| scene.page[*node].role == sayso_page::Role::Form && scene.page.fields_in(*node).count() > 1)
        .count()
        > 1;
    let titles = scene
        .page
        .anchors(&wording)
        .iter()
        .any(|anchor| anchor.is_whole() && scene.page.heading_of(anchor.piece.node).is_some());
    if name.is_empty() || !(name.iter().any(|token| language.is_name(token)) || titles && several_forms) {
        return act.lead.clone();
    }
    [&act.lead[..], &[Token::word(if language.decimal_comma() { "," } else { "in" })], name].concat()
}

/// Verbs of filling have other senses: "complete the order", "switch Dark mode on", "use the Export button".
fn otherwise(scene: Scene, act: &Act) -> Option<Plan> {
    let language = act.language;
    if let Some((class, len)) = language.ends_any(&act.rest, &[Class::Yes, Class::No]).filter(|_| act.verb == Verb::Set)
    {
        let words = language.skip_end(&act.rest[..act.rest.len() - len], &[Class::With]);
        return Some(super::tick::tick(scene, &act.then(Verb::Tick, words), Some(class == Class::Yes)));
    }
    if act.verb == Verb::Set
        && let Some((at, len)) = language.find(&act.rest, &[Class::With])
        && let Ok(opener) = scene.find_where(act.query(&act.rest[..at], Want::Command), |found| {
            found.name.is_some() && super::reach::opens_menu(scene.page, found.node)
        })
    {
        return Some(super::picker::open_and_pick(scene, act, &opener, &act.rest[at + len..]));
    }
    if let Some(plan) = super::edit::edit_item(scene, act).filter(|_| act.verb == Verb::Set) {
        return Some(plan);
    }
    if let Some(plan) = super::credentials::enter(scene, act).or_else(|| given_to(scene, act)) {
        return Some(plan);
    }
    if act.base == "use" && language.find(&act.rest, &[Class::Button, Class::Link, Class::Icon]).is_some() {
        return Some(super::plan(scene, &act.then(Verb::Click, &act.rest)));
    }
    if act.base == "complete" || act.base == "use" {
        let verb = if act.base == "use" { Verb::Click } else { Verb::Tick };
        return super::plan(scene, &act.then(verb, &act.rest)).ok().map(Ok).or_else(|| command::by_name(scene, act));
    }
    let whole_form =
        language.only(&act.rest, &FORM_WORDS) && language.find(&act.rest, &[Class::Form, Class::Following]).is_some();
    if whole_form { whole_form_made_up(scene, act) } else { command::by_name(scene, act) }
}

/// The pairs in the words, if each names its field and gives its value.
pub(super) fn full_pairs(scene: Scene, act: &Act, words: &[Token]) -> Option<Vec<Pair>> {
    let is_full = |pair: &Pair| !pair.field_words.is_empty() && matches!(pair.value, Value::Given(_));
    pairs(scene, act, words).ok().filter(|pairs| pairs.iter().all(is_full))
}

/// "Give the query the name X" fills the query name.
fn given_to(scene: Scene, act: &Act) -> Option<Plan> {
    let [_, kind, the, rest @ ..] = &act.rest[..] else { return None };
    (act.base == "give" && act.language.has(the, Class::Determiner)).then_some(())?;
    Some(assign_all(scene, act, full_pairs(scene, act, &[std::slice::from_ref(kind), rest].concat())?))
}

/// "Replace 3 with 4 in the Size field" is for a field that holds just 3.
fn replaced(scene: Scene, act: &Act) -> Option<Plan> {
    let (at, len) = act.language.find(&act.rest, &[Class::Using]).filter(|_| act.base == "replace")?;
    let (old, new) = (&act.rest[..at], &act.rest[at + len..]);
    let is_a_value = old.iter().any(Token::is_proper) && scene.find(act.query(old, Want::Value)).is_err();
    let pairs = full_pairs(scene, act, new).filter(|pairs| is_a_value && pairs.len() == 1)?;
    let (target, value) = (Found::at(pairs[0].field()?).target(scene.page), text_of(old));
    let held = Task::check(Test::Value { target, value, whole: true }, false);
    Some(assign_all(scene, act, pairs).map(|tasks| [vec![held], tasks].concat()))
}

/// "Fill in all required fields".
fn whole_form_made_up(scene: Scene, act: &Act) -> Option<Plan> {
    let page = scene.page;
    let form = super::submit::only_form(scene)?;
    let only_required = act.rest.iter().any(|token| act.language.has(token, Class::Required));
    let fields =
        page.fields_in(form).filter(|field| page[*field].value.is_empty() && (page[*field].required || !only_required));
    let tasks: Result<Vec<_>, _> =
        fields.map(|field| assign(scene, act, &Found::at(field), &Value::MadeUp(""))).collect();
    Some(tasks.map(|tasks| tasks.concat())).filter(|tasks| !tasks.as_ref().is_ok_and(Vec::is_empty))
}

/// A table has its fields down the first column or along the first row.
pub(super) fn table_pairs(scene: Scene, act: &Act, scope: &[Token]) -> Result<Vec<Task>, Stop> {
    let led = Act { lead: form_scope(scene, act, scope), ..act.clone() };
    let parser = Parser::new(scene, &led);
    let table = &act.table;
    let down: Option<Vec<_>> =
        table.iter().map(|row| (row.len() == 2).then(|| (row[0].clone(), row[1].clone()))).collect();
    let along: Option<Vec<_>> =
        (table.len() == 2).then(|| table[0].iter().cloned().zip(table[1].iter().cloned()).collect());
    let pair =
        |(field, value): &(String, String)| parser.pair(&tokenize(field), Value::Given(vec![Token::loose(value)]));
    let headed = |cells: &Vec<(String, String)>| {
        cells.len() > 1
            && (pair(&cells[0]).is_none() || act.language.has(&Token::word(&cells[0].1), Class::Text))
            && act.language.only(
                &tokenize(&format!("{} {}", cells[0].0, cells[0].1)),
                &[Class::Field, Class::Text, Class::Kind, Class::Following],
            )
    };
    let down = down.map(|cells| if headed(&cells) { cells[1..].to_vec() } else { cells });
    let known = |cells: &Vec<(String, String)>| cells.iter().filter_map(pair).count() * 100 / cells.len().max(1);
    let cells = [along, down]
        .into_iter()
        .flatten()
        .max_by_key(known)
        .ok_or_else(|| Stop::unread("a table of values has two columns, or two rows"))?;
    // A field that is not there yet may come with an earlier value.
    let present = cells.iter().take_while(|cell| pair(cell).is_some()).count();
    let mut tasks = assign_all(scene, &led, parser.settle(cells[..present].iter().filter_map(pair).collect())?)?;
    if let Some((field, value)) = cells.get(present).filter(|_| present == 0) {
        let miss = scene.find(led.query(&tokenize(field), Want::Value)).err().unwrap_or(Miss::Absent);
        return Err(parser.stop(&tokenize(field), miss, &Value::Given(vec![Token::quotation(value)])));
    }
    for (field, value) in &cells[present..] {
        let one = Act { table: vec![vec![field.clone(), value.clone()]], ..led.clone() };
        tasks.push(Task::later(move |scene| table_pairs(scene, &one, &[])));
    }
    Ok(tasks)
}

fn from_table(scene: Scene, act: &Act) -> Plan {
    let language = act.language;
    let is_list = act.table.iter().all(|row| row.len() == 1)
        && (act.table.len() != 2 || language.find(&act.rest, &[Class::Into]).is_some());
    if !is_list {
        return table_pairs(scene, act, &act.rest);
    }
    // "Type each of these into the box, pressing Enter after each one".
    let end = act
        .rest
        .iter()
        .position(|token| {
            token.is(",") || language.verb(std::slice::from_ref(token)).is_some_and(|found| found.verb == Verb::Press)
        })
        .unwrap_or(act.rest.len());
    let field =
        language.skip(&act.rest[..end], &[Class::Each, Class::Following, Class::Determiner, Class::Kind, Class::Row]);
    let key = act.rest[end..]
        .iter()
        .find_map(|token| keys(std::slice::from_ref(token), language).filter(|keys| !keys.doubtful));
    let key = key.ok_or_else(|| {
        Stop::unread("each value would replace the one before")
            .help("add what sends each: …, pressing Enter after each one")
    })?;
    let each = |row: &Vec<String>| {
        [
            act.then(Verb::Fill, &[&[Token::quotation(&row[0])], field].concat()).into(),
            Action::Press { target: None, keys: key.chord.clone() }.into(),
        ]
    };
    Ok(act.table.iter().flat_map(each).collect())
}

pub(super) fn clear(scene: Scene, act: &Act) -> Plan {
    let empty = |words: &[Token]| {
        let found = act.find(scene, words, Want::Fill, "clear")?;
        Ok(Action::Fill { target: enabled(scene, &found)?, value: String::new() }.into())
    };
    let said_field = act.language.find(&act.rest, &[Class::Field, Class::AnyBox, Class::Editor]).is_some();
    if let Some(plan) = command::by_name(scene, act).filter(|_| !said_field && act.verb == Verb::Clear) {
        return plan;
    }
    let one = empty(&act.rest).map(|task| vec![task]);
    one.or_else(|stop: Stop| {
        let each: Plan = split_list(&act.rest, act.language).into_iter().map(empty).collect();
        each.ok()
            .filter(|tasks| !tasks.is_empty())
            .or_else(|| super::tick::tick(scene, act, Some(false)).ok())
            .ok_or(stop)
    })
}

/// A choice cannot be taken back, so leaving one empty checks that none is made.
fn left_unchosen(scene: Scene, act: &Act, words: &[Token]) -> Option<Vec<Task>> {
    let page = scene.page;
    let unticked =
        |node| Task::check(Test::State { target: Found::at(node).target(page), state: State::Checked }, true);
    if let Some(nodes) = super::group(scene, words, act.language).filter(|nodes| page[nodes[0]].role.is_tickable()) {
        return Some(nodes.into_iter().map(unticked).collect());
    }
    let found =
        scene.find(act.query(words, Want::Value)).ok().filter(|found| page[found.node].role != Role::Textbox)?;
    match page[found.node].role {
        role if role.is_tickable() => Some(vec![unticked(found.node)]),
        Role::Combobox if page[found.node].tag == "input" && !page[found.node].readonly => None,
        _ => Some(vec![Task::check(
            Test::Value { target: found.target(page), value: String::new(), whole: true },
            false,
        )]),
    }
}

/// "Leave the name empty" makes it so; "leave the box unticked" checks that it is.
pub(super) fn leave(scene: Scene, act: &Act) -> Plan {
    let language = act.language;
    match language.ends_any(&act.rest, &[Class::Blank, Class::Checked, Class::Unchecked]) {
        Some((Class::Blank, len)) => {
            let words = &act.rest[..act.rest.len() - len];
            left_unchosen(scene, act, words).map_or_else(|| clear(scene, &act.then(Verb::Leave, words)), Ok)
        }
        Some((class, len)) => {
            let found = act.find(scene, &act.rest[..act.rest.len() - len], Want::Tick, "leave")?;
            Ok(vec![Task::check(
                Test::State { target: found.target(scene.page), state: State::Checked },
                class == Class::Unchecked,
            )])
        }
        None => match language.find(&act.rest, &[Class::As, Class::Equals]) {
            Some((at, len)) if at > 0 => {
                let said = [&act.rest[..at], &[Token::word("is")], &act.rest[at + len..]].concat();
                Ok(crate::read::claims(&said, language)
                    .into_iter()
                    .map(|claim| Task::Clause(Box::new(crate::read::Clause::Claim(claim))))
                    .collect())
            }
            _ => command::command(scene, act),
        },
    }
}
