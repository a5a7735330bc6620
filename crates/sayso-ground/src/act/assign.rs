//! Giving a value to a control of any kind.

use super::click::enabled;
use super::group::assign_group;
use super::pairs::{Pair, Slot};
use super::picker::open_and_pick;
use super::select::options;
use crate::agenda::{Decision, MadeUp, Plan, Task};
use crate::find::{Found, Scene, identity};
use crate::page::{Node, Page};
use crate::read::Act;
use crate::words::quantity::{self, DateError};
use crate::words::{Class, Language, Token, Verb, languages, text_of};
use crate::{Recipe, Stop};
use sayso_page::{Action, Choice, Operation, Role, Target};

#[derive(Debug, Clone)]
pub(super) enum Value {
    Given(Vec<Token>),
    /// With the prefix of its recipe.
    MadeUp(&'static str),
}

/// One task for each pair; each looks at its field anew, since one value may change the next field.
pub(super) fn assign_all(scene: Scene, act: &Act, pairs: Vec<Pair>) -> Plan {
    let mut tasks = Vec::new();
    let mut carried = "";
    for Pair { slot, value, .. } in pairs {
        // "Incorrect email and password" is said of both.
        let value = match value {
            Value::MadeUp("") => Value::MadeUp(if carried == "other-" { carried } else { "" }),
            Value::MadeUp(prefix) => {
                carried = prefix;
                Value::MadeUp(prefix)
            }
            given => given,
        };
        match slot {
            Slot::Group(nodes) => tasks.extend(assign_group(scene, act, &nodes, &value)?),
            Slot::Field(found) => {
                let (act, found, target) = (act.clone(), found[0].clone(), found[0].target(scene.page));
                tasks.push(Task::later(move |scene| {
                    let mut now = found.clone();
                    now.node = identity::current(scene.page, &target)?;
                    assign(scene, &act, &now, &value)
                }));
            }
        }
    }
    Ok(tasks)
}

fn made_up(action: Action<Target>, how: MadeUp) -> Task {
    Task::Do(Box::new(Decision { operation: Operation::Act(action), made_up: Some(how) }))
}

/// For a field that has been found by other means. With no value, one is made up.
pub fn give(scene: Scene, found: &Found, verb: Verb, value: Option<&str>) -> Plan {
    let value = value.map_or(Value::MadeUp(""), |text| Value::Given(vec![Token::quotation(text)]));
    assign(scene, &Act::bare(verb, &languages()[0]), found, &value)
}

pub(super) fn assign(scene: Scene, act: &Act, found: &Found, value: &Value) -> Plan {
    let (page, language) = (scene.page, act.language);
    let element = &page[found.node];
    let words = match value {
        Value::Given(words) => words,
        Value::MadeUp(prefix) => return make_up(scene, act, found, prefix),
    };
    let (target, text) = (enabled(scene, found)?, text_of(words));
    if element.role == Role::Textbox && act.table.is_empty() && describes_a_value(words, language) {
        let stop = Stop::unread(format!("\"{text}\" describes a value, and does not give it")).about(words);
        return Err(stop.help("write the value in quotes; `sayso vary` tries long and odd values by itself"));
    }
    let is_date = quantity::date(&text, language) != Err(DateError::NoDate);
    let typed_in = element.tag == "input"
        && !element.readonly
        && (is_date
            || !element.choices.is_empty()
            || element.input_type == "search"
            || (act.verb == Verb::Fill && act.table.is_empty() && !act.base.starts_with("fill")));
    let action = match element.role {
        _ if element.tag == "select" => match (options(page, found.node, words, language), face_of(page, found.node)) {
            (Err(_), Some(face)) => return open_and_pick(scene, act, &Found::at(face), words),
            (options, _) => Action::Select { options: options?, target },
        },
        Role::File => Action::Upload { target, files: vec![text] },
        _ if element.role.is_tickable() || element.checked.is_some() => {
            let said = |class| language.has(&Token::word(&text), class);
            if !said(Class::Yes) && !said(Class::No) {
                return Err(Stop::unclear(format!("{target} takes yes or no, not \"{text}\"")).about(words));
            }
            Action::Tick { target, checked: said(Class::Yes) }
        }
        _ if element.tag == "input" && !element.choices.is_empty() && act.verb == Verb::Choose => {
            let label = options(page, found.node, words, language)?.remove(0);
            let value = element
                .choices
                .iter()
                .find(|choice| choice.label == label)
                .map_or(label.clone(), |choice| choice.value.clone());
            Action::Fill { target, value }
        }
        Role::Listbox => return open_and_pick(scene, act, found, words),
        _ if page.is_scripted_select(found.node) && !typed_in => return open_and_pick(scene, act, found, words),
        Role::Textbox if !is_date && element.input_type == "text" && (element.readonly || act.verb == Verb::Choose) => {
            return open_and_pick(scene, act, found, words);
        }
        _ if element.input_type == "date"
            && let Some(days) = language.days_from_today(&text) =>
        {
            return Ok(vec![made_up(
                Action::Fill { target, value: text },
                MadeUp::Value(Recipe::parse(&format!("today{days:+}"))),
            )]);
        }
        _ if act.verb == Verb::Append => Action::Type { target, value: text },
        _ => Action::Fill {
            value: typed_form(page, found.node, &text, language).map_err(|stop| stop.about(words))?,
            target,
        },
    };
    Ok(vec![action.into()])
}

/// The scripted list that is drawn in the place of a select, and may fetch options that the select lacks.
fn face_of(page: &Page, select: Node) -> Option<Node> {
    let is_shrunk = page[select].rect.2 <= 2 || page[select].rect.3 <= 2 || !page.visible(select);
    let next =
        page.children(page.parent(select)?).find(|sibling| *sibling > select && page[*sibling].role != Role::Text);
    page.subtree(next.filter(|_| is_shrunk)?).find(|node| page.is_scripted_select(*node) && page.visible(*node))
}

/// "More than 50 characters", "a long text".
fn describes_a_value(words: &[Token], language: &Language) -> bool {
    let is_some_text =
        || language.starts(words, Class::Indefinite).is_some() && language.ends_any(words, &[Class::Text]).is_some();
    !words.iter().any(|token| token.quoted || token.is_capitalised())
        && (language.ends_any(words, &[Class::Characters]).is_some() || is_some_text())
}

/// The value as this kind of field takes it. Only the notation changes.
fn typed_form(page: &Page, field: Node, text: &str, language: &Language) -> Result<String, Stop> {
    let date = |text: &str| match quantity::date(text, language) {
        Ok(date) => Ok(date.to_string()),
        Err(DateError::DayOrMonth) => Err(Stop::unread(format!("in {text}, either number could be the month"))
            .help("write the date as 2031-04-05 or as 5 April 2031")),
        Err(DateError::NoDate) => Ok(text.to_string()),
    };
    Ok(match page[field].input_type.as_str() {
        _ if text.is_empty() => String::new(),
        "date" => date(text)?,
        "time" => quantity::time(text).unwrap_or_else(|| text.into()),
        "datetime-local" => {
            let clock = text.find(':').and_then(|colon| text[..colon].rfind([' ', 'T']));
            match clock.and_then(|at| Some((text[..at].trim_end_matches(" at"), quantity::time(&text[at + 1..])?))) {
                Some((day, time)) => format!("{}T{time}", date(day)?),
                None => text.into(),
            }
        }
        "number" | "range" => quantity::plain_number(text, language),
        _ if let Some(pattern) = date_pattern(page, field)
            && let Ok(date) = quantity::date(text, language)
            && (text.contains(char::is_alphabetic) || text == date.to_string()) =>
        {
            pattern
                .replace("yyyy", &format!("{:04}", date.year()))
                .replace("mm", &format!("{:02}", date.month()))
                .replace("dd", &format!("{:02}", date.day()))
        }
        _ => text.into(),
    })
}

/// How a text field wants a date: as it says, or in ISO form if it is a date picker that says nothing.
fn date_pattern(page: &Page, field: Node) -> Option<String> {
    // A field made of parts shows the pattern in them.
    let parts = page.upward(field).skip(1).take(2).map(|outer| {
        page.subtree(outer)
            .flat_map(|inner| [&page[inner].text, &page[inner].value])
            .flat_map(|text| text.chars())
            .filter(char::is_ascii_graphic)
            .collect::<String>()
    });
    let said = format!(
        "{} {} {} {}",
        page[field].placeholder,
        page[field].label,
        page[field].title,
        parts.filter_map(|text| text.get(..10).map(String::from)).collect::<Vec<_>>().join(" ")
    )
    .to_lowercase()
    .replace("jjjj", "yyyy")
    .replace("aaaa", "yyyy")
    .replace("tt", "dd");
    let is_pattern = |word: &&str| word.len() == 10 && ["yyyy", "mm", "dd"].iter().all(|part| word.contains(part));
    let is_picker = || {
        page.upward(field)
            .take(3)
            .any(|outer| page.markup(outer).iter().any(|word| word.contains("picker") || word.contains("flatpickr")))
    };
    said.split([' ', '(', ')']).find(is_pattern).map(String::from).or_else(|| is_picker().then(|| "yyyy-mm-dd".into()))
}

fn make_up(scene: Scene, act: &Act, found: &Found, prefix: &str) -> Plan {
    let page = scene.page;
    let element = &page[found.node];
    if (element.disabled || element.readonly) && !element.value.is_empty() {
        let value = sayso_page::Test::Value { target: found.target(page), value: String::new(), whole: true };
        return Ok(vec![Task::check(value, true)]);
    }
    let target = enabled(scene, found)?;
    let task = match element.role {
        _ if element.tag == "select" => {
            let real = |choice: &&Choice| !choice.disabled && !choice.value.is_empty() && !choice.label.is_empty();
            let mut choices = element.choices.iter().filter(real);
            let choice = choices
                .clone()
                .find(|choice| !choice.selected)
                .or_else(|| choices.next())
                .ok_or_else(|| Stop::failed(format!("{target} offers nothing")))?;
            made_up(Action::Select { target, options: vec![choice.label.clone()] }, MadeUp::Choice)
        }
        Role::File => {
            made_up(Action::Upload { target, files: Vec::new() }, MadeUp::Value(Recipe::for_upload(page, found.node)))
        }
        role if role.is_tickable() => made_up(Action::Tick { target, checked: true }, MadeUp::Choice),
        _ if page.is_scripted_select(found.node) => return open_and_pick(scene, act, found, &[]),
        _ => made_up(
            Action::Fill { target, value: String::new() },
            MadeUp::Value(Recipe::for_field(page, found.node, prefix)),
        ),
    };
    Ok(vec![task])
}
