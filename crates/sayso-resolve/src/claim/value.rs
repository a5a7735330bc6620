//! Claims that compare a subject with the tester's text.

use super::check::check;
use super::count::{every_row, rows_with};
use super::subject::{absent, field, holder};
use crate::act::{group, options};
use crate::find::{Query, Want};
use crate::task::{Context, Plan};
use sayso_page::{Place, State, Stop, Test};
use sayso_step::{Claim, Comparison, Description, Kind, Phrase, Quantity};
use sayso_view::WordList;
use sayso_view::text::contains;

pub fn matches(cx: Context, claim: &Claim, own: &Description, how: Comparison, value: &Phrase) -> Plan {
    let (page, text, whole) = (cx.page, value.text.clone(), how == Comparison::Is);
    if matches!(how, Comparison::Starts | Comparison::Ends) {
        return Err(
            Stop::unread("only a URL can be checked for how it starts or ends").help("check that it contains the text")
        );
    }
    if let Some(Quantity::Count(bound, number)) = own.quantity {
        return rows_with(cx, claim, own, value, whole, bound, number);
    }
    if own.quantity == Some(Quantity::All { of: None }) {
        return every_row(cx, claim, own, value, whole);
    }
    let may_be_field = own.kind.is_none_or(|kind| kind.is_field() || matches!(kind, Kind::Checkbox | Kind::Text))
        && own.quantity.is_none();
    let is_answer = [WordList::Yes, WordList::No].iter().any(|list| page.vocabulary.is(&text, *list));
    let found = if may_be_field { field(cx, own) } else { Err(absent(own)) };
    if let Some(radios) = group(cx, own).filter(|own| found.is_err() && may_be_field && page[own[0]].role.is_tickable())
    {
        let option = Description::named(value.clone()).into();
        let chosen =
            cx.find_where(Query::new(&option, Want::Tick), |found| radios.contains(&found.node) && found.is_whole());
        if let Ok(chosen) = chosen {
            return Ok(check(claim, Test::State { target: chosen.target(page), state: State::Checked }, true));
        }
    }
    // Among common words, some may not be the value's.
    let is_sure = value.is_quoted()
        || !value.is_plain()
            && (!value.text.split(' ').any(|word| word.starts_with(char::is_lowercase)) || cx.scene().has_seen(&text));
    let found = found
        .and_then(|found| if page[found.node].role.is_tickable() && !is_answer { Err(absent(own)) } else { Ok(found) });
    match found {
        Ok(found) if page[found.node].role.is_tickable() => {
            let is_on = page.vocabulary.is(&text, WordList::Yes);
            let test = Test::State { target: found.target(page), state: State::Checked };
            Ok(check(&Claim { negated: claim.negated == is_on, ..claim.clone() }, test, true))
        }
        // Common words that it never held may say something else about it.
        Ok(found)
            if claim.negated
                && value.is_plain()
                && !cx.history.values.contains(&text)
                && !cx.scene().has_seen(&text)
                && options(page, found.node, value).is_err() =>
        {
            Err(absent(own).failed_if(false).help("quote the value"))
        }
        Ok(found) => {
            Ok(check(claim, Test::Value { target: found.target(page), value: text, whole }, !value.is_plain()))
        }
        Err(stop) if !stop.is_absent() || own.kind.is_some_and(|kind| kind.is_field() && kind != Kind::Box) => {
            Err(stop)
        }
        Err(_) => {
            let place = holder(cx, own)?;
            // Common words may describe a state that the page shows in some other way, so their absence proves nothing.
            let is_known = !value.is_plain() || cx.scene().has_seen(&text);
            if claim.negated && !is_known || whole && matches!(place, Place::Page) {
                return Err(absent(own).failed_if(false).help("quote the text as the page shows it"));
            }
            // Where a part of the page that is not named in quotes begins and ends is a guess.
            let is_guess = matches!(place, Place::Section(_) | Place::Where { .. })
                && !own.is_quoted()
                && own.within.is_empty()
                && own.kind != Some(Kind::Row)
                && own.nth.is_none()
                && own.name.is_some();
            let is_elsewhere = !claim.negated && contains(page.text(), &text);
            Ok(check(claim, Test::Text { text, place, whole }, is_sure && !(is_guess && is_elsewhere)))
        }
    }
}

/// The page may name the record where the step says "the book", or leave it out.
pub fn means(cx: Context, claim: &Claim, own: &Description, gist: &Phrase) -> Plan {
    let page = cx.page;
    // A confirmation is a message, unless a dialog is open.
    let is_message =
        own.kind == Some(Kind::Area(sayso_page::Area::Dialog)) && page.areas(sayso_page::Area::Dialog).is_empty();
    if claim.negated || is_message {
        return Err(absent(own).failed_if(false).help("quote the text"));
    }
    let place = holder(cx, own)?;
    let mut words: Vec<&str> = gist
        .text
        .split(' ')
        .filter(|word| {
            !page.vocabulary.is(word, WordList::Auxiliary) && !page.vocabulary.is(word, WordList::Determiner)
        })
        .collect();
    let has_subject =
        words.len() > 1 && page.vocabulary.is(gist.text.split(' ').next().unwrap_or_default(), WordList::Determiner);
    let headings = page.main_headings().into_iter().take(1).map(|own| page.content(own)).chain([cx
        .history
        .before
        .heading
        .clone()]);
    let names_record = headings
        .filter(|own| !own.is_empty())
        .any(|own| page.messages().iter().any(|message| message.text.contains(&own)));
    if has_subject && names_record && page.uses_noun(words[0], None) {
        words.remove(0);
    }
    Ok(check(claim, Test::Says { words: words.join(" "), place }, false))
}
