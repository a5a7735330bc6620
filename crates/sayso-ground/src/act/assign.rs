//! Giving a value to a control of any kind.

use super::choose::open_and_pick;
use super::click::enabled;
use super::pairs::{Pair, Slot};
use super::split_list;
use crate::agenda::{Decision, MadeUp, Plan, Task};
use crate::find::{Found, Scene, Want, identity, nearest};
use crate::page::{Node, Page};
use crate::read::Act;
use crate::words::quantity::{self, DateError};
use crate::words::{Class, Fit, Language, Token, Verb, text_of};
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

pub(super) fn assign(scene: Scene, act: &Act, found: &Found, value: &Value) -> Plan {
    let (page, language) = (scene.page, act.language);
    let element = &page[found.node];
    let words = match value {
        Value::Given(words) => words,
        Value::MadeUp(prefix) => return make_up(scene, act, found, prefix),
    };
    let (target, text) = (enabled(scene, found)?, text_of(words));
    let is_date = quantity::date(&text, language) != Err(DateError::NoDate);
    let typed_in = element.tag == "input"
        && !element.readonly
        && (is_date
            || !element.choices.is_empty()
            || element.input_type == "search"
            || (act.verb == Verb::Fill && act.table.is_empty() && !act.base.starts_with("fill")));
    let action = match element.role {
        _ if element.tag == "select" => Action::Select { options: options(page, found.node, words, language)?, target },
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

/// The labels of a native select's options that the words mean.
pub(super) fn options(page: &Page, select: Node, words: &[Token], language: &Language) -> Result<Vec<String>, Stop> {
    let choices = &page[select].choices;
    let one = |words: &[Token]| {
        let bare = language.skip_end(language.skip(words, &[Class::Determiner, Class::Choice]), &[Class::Choice]);
        let nth = bare.first().filter(|_| bare.len() == 1 && words.len() > 1).and_then(|token| language.ordinal(token));
        let real: Vec<&Choice> = choices.iter().filter(|choice| !choice.value.is_empty()).collect();
        let by_place = nth.and_then(|nth| identity::pick(&real, nth).copied());
        let best = best_choices(page, choices, words)
            .or_else(|| best_choices(page, choices, bare))
            .or(by_place.map(|choice| vec![choice]));
        match best.as_deref() {
            Some([choice]) if choice.disabled => {
                Err(Stop::failed(format!("the option \"{}\" is disabled", choice.label)))
            }
            Some([choice]) => Ok(choice.label.clone()),
            _ => {
                let near = nearest(&text_of(words), choices.iter().map(|choice| ((), choice.label.clone())));
                let help = format!(
                    "the nearest options: {}",
                    near.iter().map(|(_, label)| format!("\"{label}\"")).collect::<Vec<_>>().join(", ")
                );
                let stop = match best {
                    Some(several) => Stop::unclear(format!("{} options fit {}", several.len(), text_of(words))),
                    None => Stop {
                        failed: words.iter().any(Token::is_proper),
                        ..Stop::unclear(format!("the dropdown has no option \"{}\"", text_of(words)))
                    },
                };
                Err(stop.help(help).about(words))
            }
        }
    };
    match one(words) {
        Err(_) if page[select].multiple => split_list(words, language).into_iter().map(one).collect(),
        label => Ok(vec![label?]),
    }
}

fn best_choices<'c>(page: &Page, choices: &'c [Choice], words: &[Token]) -> Option<Vec<&'c Choice>> {
    let text = text_of(words);
    let wording = page.vocabulary.wording(&text);
    let quoted = words.iter().any(|token| token.quoted);
    // "4 stars" for the option "4".
    let count =
        words.first().filter(|first| words.len() == 2 && first.text.parse::<u32>().is_ok() && !words[1].is_proper());
    let rank = |choice: &Choice| {
        let label = page.vocabulary.wording(&choice.label);
        let negates = || wording.lacks(&label, Class::Not, page.vocabulary);
        match wording.fit(&label) {
            _ if label.plain == wording.plain => Some(6),
            Some(Fit::Exact) => Some(5),
            Some(Fit::Stem | Fit::Synonym) if !quoted => Some(4),
            _ if choice.value == text && !text.is_empty() => Some(3),
            Some(Fit::Part | Fit::Scattered) if !quoted && !negates() => Some(2),
            _ => count.filter(|count| count.text == choice.label).map(|_| 1),
        }
    };
    let best = choices.iter().filter_map(rank).max()?;
    let mut fitting: Vec<&Choice> = choices.iter().filter(|choice| rank(choice) == Some(best)).collect();
    fitting.dedup_by(|one, other| (&one.label, &one.value) == (&other.label, &other.value));
    Some(fitting)
}

/// The radio buttons, checkboxes or date parts that stand under a caption.
pub fn group(scene: Scene, words: &[Token], language: &Language) -> Option<Vec<Node>> {
    let page = scene.page;
    let name = language.skip_end(
        language.skip(words, &[Class::Determiner, Class::Indefinite]),
        &[Class::Radio, Class::Choice, Class::Field, Class::Section],
    );
    let wording = page.vocabulary.wording(&text_of(name));
    let captions =
        page.anchors(&wording).into_iter().filter(|anchor| anchor.is_whole()).map(|anchor| anchor.piece.node);
    let named = page.nodes().filter(|node| {
        page[*node].role == Role::Group
            && wording.fit(&page.vocabulary.wording(&page[*node].name)) >= Some(Fit::Synonym)
    });
    let mut groups = captions
        .chain(named)
        .filter_map(|caption| {
            let inputs = |outer: Node| {
                page.subtree(outer)
                    .filter(|node| {
                        *node > caption && page[*node].role.is_input() && page.reachable(*node) && !page[*node].covered
                    })
                    .collect::<Vec<_>>()
            };
            let mut nodes = page.upward(caption).take(5).map(inputs).find(|nodes| !nodes.is_empty())?;
            let first = &page[nodes[0]];
            let alike = |node: &Node| {
                page[*node].role == first.role
                    && (first.role != Role::Radio || page[*node].field_name == first.field_name)
            };
            let all_alike = nodes.iter().all(alike);
            nodes.retain(alike);
            let labels_one = page
                .enclosing(caption, Role::Label)
                .and_then(|label| page[label].controls)
                .is_some_and(|control| page.nodes().contains(&control) && page[control].role.is_tickable());
            let date_parts = first.tag == "select" && nodes.len() == 3 && all_alike;
            (nodes.len() > 1
                && !labels_one
                && (first.role == Role::Radio || (first.role == Role::Checkbox && all_alike) || date_parts))
                .then_some(nodes)
        })
        .collect::<Vec<_>>();
    groups.dedup();
    (groups.len() == 1).then(|| groups.remove(0))
}

fn assign_group(scene: Scene, act: &Act, nodes: &[Node], value: &Value) -> Plan {
    let page = scene.page;
    let ticks = page[nodes[0]].role.is_tickable();
    let each = |nodes: &[Node]| {
        Ok(nodes
            .iter()
            .map(|node| assign(scene, act, &Found::at(*node), value))
            .collect::<Result<Vec<_>, _>>()?
            .concat())
    };
    match value {
        Value::MadeUp(_) => each(if ticks { &nodes[..1] } else { nodes }),
        Value::Given(words) if ticks => {
            let tick = |words: &[Token]| {
                let query = crate::find::Query::new(act.language, words, Want::Tick);
                let mut found = scene
                    .find_where(query, |found| nodes.contains(&found.node) && found.name.is_some())
                    .map_err(|miss| scene.stop(query, miss, &|words| format!("tick {words}")))?;
                found.scope.clear();
                Ok(Action::Tick { target: enabled(scene, &found)?, checked: true }.into())
            };
            tick(words)
                .map(|task| vec![task])
                .or_else(|_: Stop| split_list(words, act.language).into_iter().map(tick).collect())
        }
        Value::Given(words) => {
            let date = quantity::date(&text_of(words), act.language).map_err(|_| {
                Stop::unread("three dropdowns take a date here").about(words).help("write it as 2031-04-05")
            })?;
            let part = |node: &Node| {
                let real: Vec<&Choice> = page[*node]
                    .choices
                    .iter()
                    .filter(|choice| {
                        !choice.value.is_empty()
                            && (choice.label.parse::<u32>().is_ok() || act.language.month(&choice.label).is_some())
                    })
                    .collect();
                let by_number = |number: i16| real.iter().find(|choice| choice.label.parse() == Ok(number));
                let choice = match real.len() {
                    12 if by_number(date.year()).is_none() => real.get(date.month() as usize - 1),
                    28..=31 if by_number(1).is_some() => by_number(date.day().into()),
                    _ => by_number(date.year()),
                };
                let choice = choice.ok_or_else(|| Stop::failed(format!("the dropdowns do not offer {date}")))?;
                Ok(Action::Select { target: enabled(scene, &Found::at(*node))?, options: vec![choice.label.clone()] }
                    .into())
            };
            nodes.iter().map(part).collect()
        }
    }
}
