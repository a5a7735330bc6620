//! A step whose words are read, and whose things someone has pointed out: the tester, or an agent.

use crate::acts::{clickable, in_named_row};
use crate::checks::is_of_its_kinds;
use crate::consultant::Consultant;
use crate::moves::{context_of, has_words, refused};
use crate::words::StepWords;
use sayso_page::{Button, Handle, Stop};
use sayso_parse::StepText;
use sayso_resolve::Context;
use sayso_step::{Act, Claim, Clause, Comparison, Description, Goal, Hint, Predicate, Ref, Subject};
use sayso_view::Scene;
use sayso_view::text::contains;

/// The clause with the elements in the place of its descriptions, in order. An agent's are held to the step as a
/// model's are, and so come with the step; a tester's are the last word.
pub fn settle_by_refs(
    scene: Scene,
    clause: &Clause,
    elements: &[Handle],
    held_to: Option<(&StepText, &Consultant)>,
) -> Result<Clause, Stop> {
    let (page, cx) = (scene.page, Context::of(scene));
    let words = held_to.map(|(text, consultant)| StepWords::new(consultant, text, true));
    let mut left =
        elements.iter().map(|own| page.node(*own).ok_or_else(|| Stop::unread("that element is no longer on the page")));
    let mut next = |is_clicked: bool| -> Result<Ref, Stop> {
        let node = left.next().ok_or_else(|| Stop::unread("the step names more things than were pointed out"))??;
        match &words {
            Some(words) if is_clicked => clickable(cx, words, node).map_err(|stop| {
                if words.consultant.is_waiting() { refused("the step does not ask for what that does") } else { stop }
            }),
            Some(words) => in_named_row(cx, words, node, false).map(Ref::from),
            None => {
                let key =
                    page.data_row_of(node).and_then(|row| page.key_of(row)).filter(|key| !page.holds(node, key.node));
                let row =
                    key.map(|key| Description::named(sayso_step::Phrase::new(&key.text, sayso_step::Form::Quoted)));
                let own = Description::at(page[node].handle);
                Ok(row.map_or(own.clone(), |row| own.related(sayso_step::Relation::In, row)).into())
            }
        }
    };
    let leaves = clause.leaves();
    let is_comparison =
        |own: &&&Clause| matches!(own, Clause::Expect(Claim { predicate: Predicate::Matches { .. }, .. }));
    let likeliest = leaves
        .iter()
        .find(|own| !matches!(own, Clause::Note(_)) && !own.is_check())
        .or(leaves.iter().find(is_comparison))
        .or(leaves.first());
    let mut settled = likeliest.map_or(clause.clone(), |own| (*own).clone());
    match &mut settled {
        Clause::Do(Act::Click { target, .. } | Act::Choose { option: target })
        | Clause::Reach(Goal::Other { control: target, .. } | Goal::Delete { control: target, .. }) => {
            *target = next(true)?
        }
        Clause::Do(
            Act::Hover { target } | Act::Tick { target, .. } | Act::ScrollTo { target } | Act::Unfold { target, .. },
        )
        | Clause::Reach(Goal::Search { field: target, .. })
        | Clause::Remember { what: target, .. } => *target = next(false)?,
        Clause::Do(Act::Press { target, .. } | Act::Upload { target, .. }) => *target = Some(next(false)?),
        Clause::Do(Act::Drag { target, onto, .. }) => (*target, *onto) = (next(false)?, next(false)?),
        Clause::Do(Act::Fill { inputs, .. }) => {
            // With fewer elements than values, they are for the fields that cannot be found.
            let is_all = inputs.len() <= elements.len();
            let is_lost = |input: &sayso_step::Input| {
                sayso_resolve::plan(
                    cx,
                    &Clause::Do(Act::Fill { inputs: vec![input.clone()], manner: sayso_step::Manner::Set }),
                )
                .is_err()
            };
            for input in inputs.iter_mut().filter(|own| is_all || is_lost(own)).take(elements.len()) {
                input.0.truncate(1);
                input
                    .0
                    .iter_mut()
                    .try_for_each(|own| next(false).map(|field| (own.field, own.only_if) = (field, None)))?;
            }
        }
        Clause::Expect(Claim { subject: Subject::Thing(thing), predicate, .. }) => {
            let likeliest = thing.0.first().cloned().unwrap_or_default();
            let hints: Vec<Hint> = likeliest
                .hints
                .iter()
                .filter(|own| matches!(own, Hint::Look(look) if look.is_style()))
                .cloned()
                .collect();
            let place = next(false)?.map(|own| Description { within: Vec::new(), hints: hints.clone(), ..own });
            match (&*predicate, likeliest.name) {
                (Predicate::Shown, None) if likeliest.quantity.is_some() => {
                    *thing = thing
                        .map(|own| Description {
                            within: Vec::new(),
                            noun: None,
                            kind: Some(sayso_step::Kind::Row),
                            ..own
                        })
                        .related(&sayso_step::Relation::In, &place)
                }
                (Predicate::Shown, Some(value)) if !value.is_plain() => {
                    (*thing, *predicate) = (place, Predicate::Matches { how: Comparison::Contains, value })
                }
                (Predicate::Shown, _) if words.is_some() => return Err(refused("the step gives no text to compare")),
                _ => *thing = place,
            }
        }
        Clause::Do(Act::Close { .. })
        | Clause::Reach(Goal::GoTo { .. } | Goal::Sort { .. } | Goal::Filter { .. } | Goal::LogOut) => {
            settled = Clause::Do(Act::Click { target: next(true)?, button: Button::Left, times: 1 });
        }
        Clause::Reach(Goal::Submit { inputs, .. }) if inputs.is_empty() => {
            settled = Clause::Do(Act::Click { target: next(true)?, button: Button::Left, times: 1 })
        }
        _ => {
            return Err(
                Stop::unread("pointing cannot settle such a step").help("reword it, or write its acts as steps")
            );
        }
    }
    words.map_or(Ok(()), |words| require_tie(cx, &words, elements, &settled)).map(|()| settled)
}

/// An agent's elements must account for each name and number of the step, and a check's for a word of its subject.
fn require_tie(cx: Context, words: &StepWords, elements: &[Handle], settled: &Clause) -> Result<(), Stop> {
    let page = cx.page;
    let around: String = elements
        .iter()
        .filter_map(|own| page.node(*own))
        .map(|node| {
            context_of(page, node)
                + "
"
        })
        .collect();
    let given = settled.to_string();
    if let Some(unused) = words.essentials().iter().find(|own| !has_words(page, &around, own) && !contains(&given, own))
    {
        return Err(refused(format!("it leaves out \"{unused}\"")));
    }
    let subject: Vec<&String> =
        words.signs.content.iter().filter(|own| own.len() > 2 && !contains(&given, own)).collect();
    let is_of_its_kinds = elements.iter().all(|own| is_of_its_kinds(cx, &words.signs, page.node(*own)));
    if settled.is_check()
        && (!is_of_its_kinds || !subject.is_empty() && !subject.iter().any(|own| has_words(page, &around, own)))
    {
        return Err(refused("nothing there is called as the step calls its subject"));
    }
    Ok(())
}
