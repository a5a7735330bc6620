//! Holds a proposed act to the step, and makes a typed act of it.

use crate::answer::{Effect, EffectOf, Move, Verb};
use crate::moves::{Moves, context_of, has_words, refused};
use crate::words::StepWords;
use sayso_page::{Action, Button, DialogKind, Landing, Role, Stop};
use sayso_resolve::{Context, Plan, asking_button, confirming_form, open_dialog};
use sayso_step::{Act, Clause, Description, Form, Input, Invented, Manner, Phrase, Ref, Relation, Tab, Value};
use sayso_view::text::{contains, same};
use sayso_view::{Node, View, WordList, pick};

fn quoted(text: &str) -> Phrase {
    Phrase::new(text, Form::Quoted)
}

fn name_of(page: &View, node: Node) -> String {
    page.main_name(node).map(|own| own.text.clone()).unwrap_or_default()
}

/// What a click on it may do. A link only leads to the page that asks.
fn effect_of(page: &View, node: Node) -> Effect {
    let (name, element) = (name_of(page, node), &page[node]);
    let is_search = page.form_of(node).is_some_and(|form| page.fields_in(form).any(|own| page.is_search_box(own)));
    let backs_out = page.vocabulary.is(&name, WordList::BacksOut);
    match () {
        _ if element.role.is_input() || page.discloses(node) => Effect::Looks,
        _ if page.vocabulary.mentions(&name, WordList::Destroys) && !backs_out => Effect::Deletes,
        _ if element.submits && !is_search => Effect::Sends,
        _ if element.href.is_empty()
            && !backs_out
            && page.vocabulary.mentions(&name, WordList::Commits)
            && !page.means(node, &["edit"]) =>
        {
            Effect::Sends
        }
        _ => Effect::Looks,
    }
}

/// Some action of this step may have changed data.
pub fn has_committed(cx: Context) -> bool {
    let commits = |name: &str| cx.page.vocabulary.mentions(name, WordList::Commits);
    let has_sent = cx.history.activity.responses.iter().any(|own| own.method != "GET");
    has_sent
        || cx
            .history
            .this_step()
            .last()
            .is_some_and(|own| matches!(own, Action::Click { target, .. } if commits(&target.identity.name)))
}

/// By a word that sayso knows, or else by what a model makes of the step with no page to steer it.
fn require_asked(page: &View, words: &StepWords, name: &str, effect: Effect) -> Result<(), Stop> {
    let (said, own) = (page.vocabulary.wording(&words.text), page.vocabulary.wording(name));
    let names_it = own.concepts().first().is_some_and(|first| said.has_form_of(first));
    let list = if effect == Effect::Deletes { WordList::Destroys } else { WordList::Commits };
    if effect <= Effect::Enters || names_it || page.vocabulary.mentions(&words.unquoted(), list) {
        return Ok(());
    }
    match words.consultant.ask(&EffectOf(words.whole()))?.effect >= effect {
        true => Ok(()),
        false => Err(refused(format!("the step does not ask for what \"{name}\" does"))),
    }
}

/// The element, in the row that the step names. It is refused if another row's would do as well.
pub fn in_named_row(cx: Context, words: &StepWords, node: Node, needs_key: bool) -> Result<Description, Stop> {
    let (page, own) = (cx.page, Description::at(cx.page[node].handle));
    let Some(row) = page.data_row_of(node).filter(|row| page.list_of(*row).len() > 1 || needs_key) else {
        return Ok(own);
    };
    let (rows, step) = (page.list_of(row), words.consultant.unveil(&words.whole()));
    let is_said = |text: &str| text.contains(char::is_alphanumeric) && contains(&step, text);
    let said_in = |row: Node| {
        let runs = page.runs_in(row).filter(|run| {
            is_said(&run.text)
                && (page.is_key(row, run)
                    || !page.upward(run.node).take(3).any(|own| {
                        page[own].role == Role::Button
                            || page[own].role == Role::Link
                                && name_of(page, own) == name_of(page, node)
                                && effect_of(page, own) > Effect::Enters
                    }))
        });
        runs.map(|run| (page.is_key(row, run), run.text.len(), run)).collect::<Vec<_>>()
    };
    let rank = |row: Node| {
        (
            said_in(row).iter().any(|(is_key, ..)| *is_key),
            said_in(row).iter().map(|(_, length, _)| length).sum::<usize>(),
        )
    };
    let is_best = rows.iter().all(|other| *other == row || rank(*other) < rank(row));
    // A name in another column is another record's, unless the step speaks of that column.
    let is_column_said = |node: Node| {
        page.column_header(node)
            .is_some_and(|own| page.vocabulary.wording(&step).touches(&page.vocabulary.wording(&page.content(own))))
    };
    let best = said_in(row).into_iter().max_by_key(|(is_key, length, _)| (*is_key, *length)).filter(|_| is_best);
    let is_counted = words.signs.nth.is_some_and(|nth| pick(&rows, nth) == Some(&row));
    let was_named = !cx.history.last_scope.is_empty() && page.is_within(node, &cx.history.last_scope);
    let has_twin = rows.iter().any(|other| {
        *other != row
            && page
                .subtree(*other)
                .any(|twin| page[twin].role == page[node].role && name_of(page, twin) == name_of(page, node))
    });
    let shares_word = |row: Node| {
        let key = page.key_of(row).map(|own| own.text.as_str()).unwrap_or_default();
        words.signs.content.iter().filter(|word| word.len() > 2 && contains(key, word)).count()
    };
    let is_told_apart =
        rows.iter().all(|other| *other == row || shares_word(*other) < shares_word(row)) && shares_word(row) > 0;
    let by_key = || {
        page.key_of(row)
            .map_or(own.clone(), |key| own.clone().related(Relation::In, Description::named(quoted(&key.text))))
    };
    match best {
        Some((true, _, run)) => Ok(own.clone().related(Relation::In, Description::named(quoted(&run.text)))),
        Some((_, _, run)) if !needs_key || is_column_said(run.node) => {
            Ok(own.clone().related(Relation::With, Description::named(quoted(&run.text))))
        }
        _ if is_counted => Ok(own.clone().related(
            Relation::In,
            Description { nth: words.signs.nth, ..Description::of_kind(sayso_step::Kind::Row) },
        )),
        _ if is_told_apart
            || was_named && words.signs.names.is_empty()
            || rows.len() == 1 && words.essentials().is_empty() =>
        {
            Ok(by_key())
        }
        _ if !has_twin && !needs_key && (rank(row).0 || rows.iter().all(|other| !rank(*other).0)) => Ok(own.clone()),
        _ => Err(refused("the step does not name that row, and no other")),
    }
}

/// A word by which the step means another control: "by card" is not "Pay by invoice", and a step that quotes the name
/// says by its other words where the control is.
fn unheeded(page: &View, words: &StepWords, node: Node, name: &str) -> Option<String> {
    let (step, own) = (words.unquoted().to_lowercase(), name.to_lowercase());
    let differs = |joint: &&str| {
        let tails = own.rsplit_once(*joint).zip(step.rsplit_once(*joint));
        tails.is_some_and(|((_, own), _)| !page.vocabulary.wording(own).touches(&page.vocabulary.wording(&words.text)))
    };
    let by_joint = [" by ", " from ", " to "].into_iter().find(differs).map(|own| own.trim().to_string());
    let is_quoted = words.quotations().iter().any(|own| same(own, name)) && words.signs.parts.len() == 1;
    let context = context_of(page, node);
    let is_missing = |word: &&String| {
        is_quoted && word.len() > 2 && !has_words(page, &context, word) && !page.uses_noun(word, Some(node))
    };
    by_joint.or_else(|| words.signs.content.iter().find(is_missing).cloned())
}

/// The control that a click on the element works, if the step allows for that click.
pub fn clickable(cx: Context, words: &StepWords, node: Node) -> Result<Ref, Stop> {
    let page = cx.page;
    let node = page.upward(node).take(4).find(|own| page.is_control(*own)).unwrap_or(node);
    let (name, effect, vocabulary) = (name_of(page, node), effect_of(page, node), page.vocabulary);
    let (said, own) = (vocabulary.wording(&words.text), vocabulary.wording(&name));
    let undoes = |word: &String| {
        word.strip_prefix("un").is_some_and(|rest| rest.len() > 2 && said.has_form_of(rest) && !said.has_form_of(word))
    };
    if own.concepts().iter().any(undoes)
        || effect > Effect::Enters && !own.touches(&said) && vocabulary.opposites(&words.text, &name).is_some()
    {
        return Err(refused(format!("\"{name}\" is the opposite of what the step says")));
    }
    if effect > Effect::Enters && own.has("all") && !words.signs.is_quantified && words.is_native {
        return Err(refused(format!("\"{name}\" does more than the step says")));
    }
    if let Some(word) =
        (effect > Effect::Enters && words.is_native).then(|| unheeded(page, words, node, &name)).flatten()
    {
        return Err(refused(format!("\"{name}\" is not what the step says by \"{word}\"")));
    }
    let target = page.target(node);
    let is_same = |done: &Action<_>| matches!(done, Action::Click { target: old, .. } if sayso_page::Target::eq(old, &target) || old.handle == target.handle);
    if effect > Effect::Enters && cx.history.this_step().iter().any(is_same) {
        return Err(refused(format!("\"{name}\" has been pressed once")));
    }
    require_asked(page, words, &name, effect)?;
    Ok(in_named_row(cx, words, node, effect == Effect::Deletes)?.into())
}

/// The tester's own text, or an option of the list that the step does not spell otherwise in quotes.
fn value_for(page: &View, words: &StepWords, field: Node, value: &str) -> Result<Phrase, Stop> {
    let is_list = !page[field].choices.is_empty() && page[field].tag == "select"
        || page.is_scripted_select(field) && (page[field].tag != "input" || page[field].readonly);
    let is_answer = page[field].role.is_tickable()
        && [WordList::Yes, WordList::No].iter().any(|own| page.vocabulary.is(value, *own));
    let is_day = |own: &String| sayso_view::quantity::equal(own, value);
    let in_step = words.own_value(value).or_else(|| {
        let all: Vec<&str> = words.text.split(' ').collect();
        (1..=4)
            .flat_map(|length| all.windows(length))
            .map(|own| own.join(" ").trim_matches(['"', ',', '.']).to_string())
            .find(is_day)
    });
    match in_step {
        Some(own) if page[field].choices.iter().any(|choice| same(&choice.label, &own)) || !is_list => Ok(quoted(&own)),
        Some(own) => Ok(Phrase::new(own, Form::Proper)),
        None if is_list || is_answer => Ok(quoted(value)),
        None => Err(refused(format!("the step does not give the value \"{value}\""))),
    }
}

/// Says yes or no to what the last click made the app ask. If it asks nothing, there is nothing to do.
fn answer(cx: Context, words: &StepWords, own: &Move) -> Plan {
    let (accept, text) = (own.verb == Verb::Accept, words.own_value(&own.value));
    let question = cx.page.snapshot.dialog.as_ref().map(|own| own.message.as_str());
    if accept
        && !cx.history.this_step().is_empty()
        && question.is_some_and(|own| cx.page.vocabulary.mentions(own, WordList::Destroys))
    {
        require_asked(cx.page, words, question.unwrap_or_default(), Effect::Deletes)?;
    }
    match &cx.page.snapshot.dialog {
        Some(dialog) => {
            Ok(vec![Action::Answer { accept, text: text.filter(|_| dialog.kind == DialogKind::Prompt) }.into()])
        }
        None if open_dialog(cx).or(confirming_form(cx.page)).or(asking_button(cx)).is_none()
            && !cx.history.this_step().is_empty() =>
        {
            Ok(Vec::new())
        }
        None => sayso_resolve::plan(cx, &Clause::Do(Act::Answer { accept, text: None, about: None })),
    }
}

pub fn plan(cx: Context, moves: &Moves, own: &Move) -> Plan {
    let (page, words) = (cx.page, &moves.words);
    if matches!(own.verb, Verb::Accept | Verb::Dismiss) {
        return answer(cx, words, own);
    }
    if page.snapshot.dialog.is_some() {
        return Err(Stop::absent("a dialog is open"));
    }
    let node = || moves.element(cx, &own.target);
    let target = || Ok::<Ref, Stop>(in_named_row(cx, words, node()?, false)?.into());
    let given =
        || words.own_value(&own.value).ok_or_else(|| refused(format!("the step does not give \"{}\"", own.value)));
    let number = || own.value.trim().parse::<u16>().map_err(|_| refused(format!("\"{}\" is no number", own.value)));
    let click = |button| Ok::<Act, Stop>(Act::Click { target: clickable(cx, words, node()?)?, button, times: 1 });
    let fill = |value| {
        let manner = if page[node()?].role == Role::Textbox { Manner::Type } else { Manner::Set };
        Ok::<Act, Stop>(Act::Fill { inputs: vec![Input::of(target()?, value)], manner })
    };
    let drag = |landing| {
        let onto = Description::at(page[moves.element(cx, &own.value)?].handle).into();
        Ok::<Act, Stop>(Act::Drag { target: target()?, onto, landing })
    };
    let act = match own.verb {
        Verb::Click => click(Button::Left)?,
        Verb::DoubleClick => click(Button::Double)?,
        Verb::RightClick => click(Button::Right)?,
        Verb::Hover => Act::Hover { target: target()? },
        Verb::ScrollTo => Act::ScrollTo { target: target()? },
        Verb::Tick | Verb::Untick => Act::Tick { target: target()?, checked: Some(own.verb == Verb::Tick) },
        Verb::Set => fill(Value::Given(value_for(page, words, node()?, &own.value)?))?,
        Verb::Clear => fill(Value::Given(quoted("")))?,
        Verb::MakeUp if page[node()?].value.is_empty() => fill(Value::Invented(Invented::Valid))?,
        Verb::Upload => Act::Upload {
            files: vec![quoted(&given()?)],
            target: Some(target()?).filter(|_| node().is_ok_and(|own| page[own].role == Role::File)),
        },
        Verb::Press => {
            let keys = sayso_parse::chord(&own.value).ok_or_else(|| refused(format!("\"{}\" is no key", own.value)))?;
            let is_searching =
                cx.history.field_on(page).is_none_or(|own| page.is_search_box(own) || page[own].role == Role::Combobox);
            let effect = match keys.as_str() {
                "Enter" if !is_searching => Effect::Sends,
                "Delete" => Effect::Deletes,
                key if key.chars().count() == 1 => given().map(|_| Effect::Enters)?,
                _ => Effect::Enters,
            };
            require_asked(page, words, &keys, effect)?;
            Act::Press { keys: quoted(&keys), target: (!own.target.is_empty()).then(target).transpose()?, times: 1 }
        }
        Verb::DragOnto => drag(Landing::Onto)?,
        Verb::DragBefore => drag(Landing::Before)?,
        Verb::DragAfter => drag(Landing::After)?,
        Verb::Open => Act::Open { address: quoted(&if own.value == "/" { "/".into() } else { given()? }) },
        Verb::Back => Act::Back,
        Verb::Reload => Act::Reload,
        Verb::SwitchTab => Act::SwitchTab { to: Tab::Nth(number()?.into()) },
        Verb::Wait => {
            Act::Wait { millis: 1000 * u64::from(if given().is_ok() { number()? } else { number()?.min(5) }) }
        }
        Verb::Remember => {
            return sayso_resolve::plan(cx, &Clause::Remember { what: target()?, name: quoted(&given()?) });
        }
        _ => return Err(refused("it would put a made-up value over one that is there")),
    };
    sayso_resolve::plan(cx, &Clause::Do(act))
}
