//! Holds a proposed check to the step, and makes a typed claim of it. The model finds the subject, and code compares.

use crate::acts::in_named_row;
use crate::answer::{Move, Question, Verb};
use crate::evidence;
use crate::moves::{Moves, context_of, has_words, refused};
use crate::words::StepWords;
use sayso_page::{Area, Bound, Cause, Place, Role, Side, State, Stop, Test, Tone};
use sayso_parse::Signs;
use sayso_resolve::{Context, Plan, Task, place_at};
use sayso_step::{
    Claim, Clause, Comparison, Description, Form, Hint, Kind, Phrase, Predicate, Quantity, Relation, Subject,
};
use sayso_view::text::contains;
use sayso_view::{Node, Outline, node_of, pick};

const STATES: [(&str, State, bool); 14] = [
    ("ticked", State::Checked, true),
    ("unticked", State::Checked, false),
    ("selected", State::Checked, true),
    ("unselected", State::Checked, false),
    ("enabled", State::Enabled, true),
    ("disabled", State::Enabled, false),
    ("open", State::Expanded, true),
    ("closed", State::Expanded, false),
    ("empty", State::Empty, true),
    ("required", State::Required, true),
    ("read-only", State::ReadOnly, true),
    ("editable", State::Editable, true),
    ("invalid", State::Invalid, true),
    ("focused", State::Focused, true),
];

fn quoted(text: &str) -> Phrase {
    Phrase::new(text, Form::Quoted)
}

/// Asks about other words than the step's, on the same page.
pub fn ask_instead(cx: Context, words: &StepWords, step: &str) -> Result<Vec<Move>, Stop> {
    let veil = |text: &str| words.consultant.veil(text);
    let outline = Outline {
        scene: cx.scene(),
        about: step,
        room: 4400,
        shows_values: false,
        veil: &veil,
        ref_of: &sayso_view::ref_of,
    }
    .write();
    Ok(words.consultant.ask(&Question(format!("Step (an expected result): {step}\nPage:\n{outline}")))?.moves)
}

/// Whether the element is of a kind that the step speaks of, or lies in one.
pub fn is_of_its_kinds(cx: Context, signs: &Signs, node: Option<Node>) -> bool {
    let page = cx.page;
    let has = |test: &dyn Fn(Node) -> bool| {
        node.is_some_and(|node| page.upward(node).chain(page.subtree(node).take(4)).any(test))
    };
    signs.kinds.iter().all(|kind| match kind {
        Kind::Toast(_) => has(&|own| page.message_at(own).is_some() || page[own].floating),
        Kind::Message(Tone::Error) => {
            has(&|own| page.message_at(own).is_some_and(|own| own.tone != Tone::Success) || page[own].invalid)
                || node.is_some_and(|own| page.vocabulary.tone(page.text_of(own)) == Tone::Error)
        }
        Kind::Area(area @ (Area::Dialog | Area::Footer | Area::Sidebar)) => {
            node.is_some_and(|own| page.in_area(own, *area))
        }
        // "The title field".
        Kind::Heading if signs.kinds.iter().any(|own| own.is_field()) => has(&|own| page[own].role.is_field()),
        Kind::Heading => has(&|own| page.heading_of(own).is_some() || page[own].role == Role::Columnheader),
        Kind::Badge => node.is_some_and(|own| page.text_of(own).len() < 40),
        _ => true,
    })
}

/// Why this subject would have the value though the step were false.
fn objection(cx: Context, moves: &Moves, own: &Move, signs: &Signs, node: Node) -> Option<&'static str> {
    let (page, words) = (cx.page, &moves.words);
    let is_misplaced = |(nth, row): (i32, Node)| pick(&page.list_of(row), nth) != Some(&row);
    let nth = signs.nth.or(words.signs.nth.filter(|_| words.signs.parts.len() == 1));
    let is_refusal = page.message_at(node).is_some_and(|message| message.tone == Tone::Error)
        && page.vocabulary.tone(&words.unquoted()) == Tone::Success
        && !words.denies("");
    let is_link = page.upward(node).take(3).any(|outer| page[outer].role.is_pressable());
    let objections = [
        (nth.zip(page.data_row_of(node)).is_some_and(is_misplaced), "that is not the row that the step counts to"),
        (is_refusal, "that tells of a failure"),
        (
            moves.is_arrival && is_link && own.verb != Verb::State && cx.history.this_step().is_empty(),
            "a link to a page does not show that one is on it",
        ),
    ];
    objections.into_iter().find_map(|(holds, why)| holds.then_some(why))
}

/// The subject must be tied to the step by something other than having the expected value.
fn require_subject(cx: Context, moves: &Moves, own: &Move, node: Option<Node>) -> Result<(), Stop> {
    let (page, words) = (cx.page, &moves.words);
    let other_subjects = moves.all.iter().filter(|other| other.verb.is_check() && other.target != own.target);
    let other_labels = other_subjects.filter_map(|other| moves.element(cx, &other.target).ok()).map(|other| {
        match place_at(cx.scene(), other) {
            Place::Labelled { label, .. } => label,
            _ => String::new(),
        }
    });
    let others: String =
        moves.all.iter().map(|own| own.value.clone()).chain(other_labels).map(|own| own + "\n").collect();
    let part = words.signs.parts.iter().find(|(text, _)| contains(text, &own.value)).filter(|_| words.is_native);
    let signs = part.map_or(words.signs.clone(), |(text, _)| Signs::of(text));
    let telling: Vec<&String> =
        signs.content.iter().filter(|word| word.len() > 2 && !contains(&others, word)).collect();
    if !is_of_its_kinds(cx, &signs, node) || node.is_none() && signs.nth.is_some() {
        return Err(refused("that is not the kind of thing that the step speaks of"));
    }
    if let Some(why) = node.and_then(|node| objection(cx, moves, own, &signs, node)) {
        return Err(refused(why));
    }
    let context = node.map_or_else(|| page.topic(), |node| context_of(page, node));
    let labels_other = |word: &&&String| {
        let anchors = page.anchors(&page.vocabulary.wording(word));
        let is_label = |own: Node| {
            page.heading_of(own).is_some()
                || !page.in_chrome(own) && !page.upward(own).take(3).any(|own| page[own].role.is_pressable())
        };
        !has_words(page, &context, word)
            && anchors.iter().any(|own| {
                own.run.wording.len() <= 3
                    && is_label(own.run.node)
                    && !node.is_some_and(|node| page.holds(node, own.run.node))
            })
    };
    if let Some(word) = telling.iter().find(labels_other) {
        return Err(refused(format!("the page has another place for \"{word}\"")));
    }
    let is_new = cx.scene().new_lines().iter().any(|line| contains(line, &own.value))
        && (!cx.history.activity.navigated || own.value.split(' ').count() > 3);
    let is_tied = telling.iter().all(|word| has_words(page, &context, word));
    if is_tied || node.is_none() && (own.verb == Verb::Lacks || is_new) {
        return Ok(());
    }
    // A model that is not told the value cannot choose the subject by it.
    let blind = ask_instead(
        cx,
        words,
        &if own.value.is_empty() { words.text.clone() } else { words.text.replace(&own.value, "…") },
    )?;
    let is_same = |other: &Move| match (node, node_of(&other.target).filter(|own| page.nodes().contains(own))) {
        (Some(node), Some(other)) => {
            page.holds(node, other)
                || page.holds(other, node) && page.text_of(other).len() < page.text_of(node).len() + 80
        }
        (node, other) => node == other,
    };
    match blind
        .iter()
        .any(|other| other.verb.is_check() && !matches!(other.verb, Verb::Proves | Verb::Gone) && is_same(other))
    {
        true => Ok(()),
        false => Err(refused("it does not find that subject without being told the value")),
    }
}

/// Each colour, side, state and "only" that the step has must be in some check.
fn require_signs(moves: &Moves) -> Result<(), Stop> {
    let (signs, has) = (&moves.words.signs, |verbs: &[Verb]| moves.all.iter().any(|own| verbs.contains(&own.verb)));
    let has_acts = moves.all.iter().any(|own| !own.verb.is_check() && own.verb != Verb::ScrollTo);
    let is_a_value = |state: &str| moves.all.iter().any(|own| contains(&own.value, state));
    let left_out = [
        (!signs.looks.is_empty() && !has(&[Verb::Looks]), "how it looks"),
        (!signs.sides.is_empty() && !has(&[Verb::LeftOf, Verb::RightOf]), "where it stands"),
        (
            !signs.states.is_empty()
                && !has(&[Verb::State, Verb::Proves])
                && !STATES.iter().any(|(own, ..)| is_a_value(own)),
            "its state",
        ),
        (signs.is_quantified && !has(&[Verb::Count]) && moves.all.len() < 2, "how many"),
    ];
    let found = left_out.into_iter().find(|(is_left_out, _)| *is_left_out && !has_acts);
    found.map_or(Ok(()), |(_, what)| Err(refused(format!("it does not check {what}"))))
}

fn state(words: &StepWords, value: &str) -> Result<(Predicate, bool), Stop> {
    let (_, state, holds) = STATES
        .into_iter()
        .find(|(own, ..)| *own == value)
        .ok_or_else(|| refused(format!("\"{value}\" is no state")))?;
    let said: Vec<bool> = words.signs.states.iter().filter(|(own, _)| *own == state).map(|(_, holds)| *holds).collect();
    let is_other = !words.signs.states.is_empty() && said.is_empty() && words.signs.parts.len() == 1;
    if is_other || words.signs.parts.len() == 1 && said.iter().any(|own| own ^ words.denies("") != holds) {
        return Err(refused(format!("the step does not say \"{value}\"")));
    }
    Ok((if state == State::Empty { Predicate::Empty } else { Predicate::State { state } }, !holds))
}

pub fn plan(cx: Context, moves: &Moves, own: &Move) -> Plan {
    // Whatever stops a check ends the step, or the model could try one subject after another.
    claim(cx, moves, own).map_err(|stop| Stop { cause: Cause::Final, ..stop })
}

fn claim(cx: Context, moves: &Moves, own: &Move) -> Plan {
    let (page, words) = (cx.page, &moves.words);
    let value = || {
        let text =
            words.own_value(&own.value).ok_or_else(|| refused(format!("the step does not say \"{}\"", own.value)))?;
        let is_absence = own.verb == Verb::Lacks;
        let has_gone = contains(&cx.history.before.text, &text) && !words.is_native;
        let is_known = words.quotations().contains(&own.value)
            || cx.scene().has_seen(&text)
            || words.essentials().iter().any(|own| contains(&text, own))
            || text.starts_with(char::is_uppercase)
                && text.contains(' ')
                && Signs::of(&text.to_lowercase()).kinds.is_empty();
        match words.denies(&own.value) {
            is_denied
                if is_denied != is_absence
                    && !(is_absence && has_gone)
                    && !(is_denied && words.denies_within(&own.value)) =>
            {
                Err(refused("it and the step differ by a \"not\""))
            }
            _ if is_absence && !is_known => {
                Err(refused(format!("\"{text}\" was never on the page, so its absence proves nothing")))
            }
            _ => Ok(quoted(&text)),
        }
    };
    if page.snapshot.dialog.is_some() {
        return Ok(vec![Task::check(Test::Dialog { text: value()?.text }, own.verb == Verb::Lacks)]);
    }
    require_signs(moves)?;
    if matches!(own.verb, Verb::Proves | Verb::Gone) {
        return evidence::plan(cx, moves, own);
    }
    let node = (!own.target.is_empty()).then(|| moves.element(cx, &own.target)).transpose()?;
    let subject = || {
        let node = node.ok_or_else(|| refused("it names no subject"))?;
        in_named_row(cx, words, node, false).map(|_| Description::at(page[node].handle))
    };
    let about = |own: Description, predicate| Claim::new(Subject::Thing(own.into()), predicate);
    let beside = |side| {
        let other = Description::at(page[moves.element(cx, &own.value)?].handle);
        let is_said = words.signs.sides.iter().all(|own| *own == side);
        is_said
            .then(|| subject().map(|own| about(own.related(Relation::Beside(side), other), Predicate::Shown)))
            .ok_or_else(|| refused("the step says another side"))?
    };
    let matching = |how| Ok::<_, Stop>(Predicate::Matches { how, value: value()? });
    let claim = match own.verb {
        Verb::Shows | Verb::Lacks if node.is_none() => Claim::shown(Description::named(value()?).into()),
        Verb::Shows | Verb::Lacks => about(subject()?, matching(Comparison::Contains)?),
        Verb::Is => about(subject()?, matching(Comparison::Is)?),
        Verb::Url => Claim::new(Subject::Url, matching(Comparison::Contains)?),
        Verb::Title => Claim::new(Subject::Title, matching(Comparison::Contains)?),
        Verb::State => {
            let (predicate, negated) = state(words, &own.value)?;
            Claim { negated, ..about(subject()?, predicate) }
        }
        Verb::Looks => {
            let said = Signs::of(&format!("it is {}", own.value)).looks;
            let looks = if words.is_native { words.signs.looks.clone() } else { said };
            let hints = Some(looks).filter(|own| !own.is_empty()).ok_or_else(|| refused("the step names no look"))?;
            let styled = Description { hints: hints.into_iter().map(Hint::Look).collect(), ..subject()? };
            Claim { negated: words.denies("") && words.signs.parts.len() == 1, ..about(styled, Predicate::Shown) }
        }
        Verb::LeftOf => beside(Side::Left)?,
        Verb::RightOf => beside(Side::Right)?,
        Verb::Above => beside(Side::Above)?,
        Verb::Below => beside(Side::Below)?,
        Verb::Count => {
            let is_said = |number: &usize| match number {
                0 => words.denies("") || words.signs.numbers.contains(&0),
                _ => {
                    words.signs.numbers.contains(number)
                        || *number == 1 && words.signs.is_quantified
                        || !words.is_native && words.numbers().is_empty()
                }
            };
            let number = own
                .value
                .trim()
                .parse()
                .ok()
                .filter(is_said)
                .ok_or_else(|| refused("the step gives another number"))?;
            let bound = if number == 0 { Bound::Exactly } else { words.signs.bound };
            let rows =
                Description { quantity: Some(Quantity::Count(bound, number)), ..Description::of_kind(Kind::Row) };
            Claim::shown(
                node.map_or(rows.clone(), |node| rows.related(Relation::In, Description::at(page[node].handle))).into(),
            )
        }
        Verb::Order => {
            let items: Option<Vec<String>> = own.value.split('|').map(|item| words.own_value(item.trim())).collect();
            let step = words.consultant.unveil(&words.text);
            let is_reversed = ["after", "below", "under", "follows"].iter().any(|own| contains(&words.unquoted(), own));
            let keeps_order = |items: &Vec<String>| {
                items.len() > 1 && items.is_sorted_by_key(|own| step.find(own.as_str())) != is_reversed
            };
            let items = items.filter(keeps_order).ok_or_else(|| refused("the step gives another order"))?;
            Claim::new(Subject::Page, Predicate::Order { items: items.iter().map(|own| quoted(own)).collect() })
        }
        _ => {
            let by = quoted(&page.content(node.ok_or_else(|| refused("it names no column"))?));
            let descending = own.verb == Verb::Descending;
            if words.signs.is_descending.is_none_or(|own| own != descending) && words.is_native {
                return Err(refused("the step does not say that it is sorted that way"));
            }
            Claim::new(Subject::Page, Predicate::Sorted { by, descending })
        }
    };
    let is_given = matches!(own.verb, Verb::Shows | Verb::Lacks | Verb::Is);
    let is_of_address = contains(&words.unquoted(), "url")
        || own.value.contains('/')
        || !words.is_native
        || contains(&words.unquoted(), "address");
    match own.verb {
        Verb::Url if !is_of_address => return Err(refused("the step does not speak of the address")),
        Verb::Url | Verb::Order => {}
        _ => require_subject(
            cx,
            moves,
            &Move { value: if is_given { own.value.clone() } else { String::new() }, ..own.clone() },
            node,
        )?,
    }
    sayso_resolve::plan(cx, &Clause::Expect(Claim { negated: claim.negated || own.verb == Verb::Lacks, ..claim }))
}
