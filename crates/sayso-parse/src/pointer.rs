//! Verbs for the mouse and the keys.

use crate::act::{act, any_of, click};
use crate::class::Class::*;
use crate::class::Verb;
use crate::context::Context;
use crate::key::keys;
use crate::language::VerbMatch;
use crate::thing::scoped;
use crate::token::{Token, phrase};
use sayso_page::{Landing, Scroll as Way};
use sayso_step::{Act, Clause, Description, Input, Kind, Manner, Phrase, Relation, Value};

const MOST_TIMES: usize = 100;

impl Context<'_> {
    /// The words without a closing "twice" or "3 times", and that number.
    fn repeats<'t>(&self, words: &'t [Token]) -> (&'t [Token], usize) {
        let language = self.language;
        match words {
            [own @ .., last] if language.has(last, Twice) || language.has(last, Once) => {
                (own, 1 + usize::from(language.has(last, Twice)))
            }
            [own @ .., number, times]
                if language.has(times, Times)
                    && let Some(number @ 1..=MOST_TIMES) = language.number(number) =>
            {
                (own, number)
            }
            _ => (words, 1),
        }
    }

    pub fn click(&self, words: &[Token], button: sayso_page::Button) -> Vec<Clause> {
        let language = self.language;
        let (words, times) = self.repeats(words);
        if words.iter().any(|own| own.is(">")) && words.len() > 2 {
            return words
                .split(|own| own.is(">"))
                .map(|own| Some(Clause::Do(click(self.thing(own)?))))
                .collect::<Option<_>>()
                .unwrap_or_default();
        }
        let plain = self.each(words, |target| Act::Click { target, button, times });
        // In "click Save to keep the draft", the purpose is a note, but what it is done to must be on the page.
        let with_purpose = language.cuts(words, &[Purpose]).into_iter().filter(|(own, _)| !own.is_empty()).find_map(
            |(own, purpose)| {
                let sees =
                    language.sees(purpose).map(|len| VerbMatch { verb: Verb::Open, len, base: purpose[0].key.clone() });
                let verb = language
                    .verb(purpose)
                    .or(sees)
                    .filter(|verb| !purpose[0].is_proper() && verb.base.starts_with(&purpose[0].key))?;
                let object = language.skip(&purpose[verb.len..], &[Determiner]);
                let (target, is_vague) = (
                    self.thing(own)?,
                    language.only(object, &[It, Changes, Dialog, Dropdown, Menu, Page, Up, Down])
                        || language.ends_any(object, &[It]).is_some()
                        || verb.verb == Verb::Open && !object.iter().any(Token::is_proper),
                );
                // What it is meant to bring up must then be there.
                let is_shown = |kind| {
                    matches!(
                        kind,
                        Kind::Page
                            | Kind::Area(sayso_page::Area::Dialog | sayso_page::Area::Form | sayso_page::Area::Menu)
                    )
                };
                let brings_up = verb.verb == Verb::Open
                    && !is_vague
                    && (language.sees(purpose).is_some() && object.iter().any(|own| own.quoted)
                        || language.thing(object).is_some_and(|own| own.is_kind(is_shown)));
                if brings_up {
                    return Some([act(Act::Click { target, button, times }), self.claims(object, true).ok()?].concat());
                }
                let is_named = |own: &Description| own.name.is_some() || own.noun.is_some() || own.is_earlier;
                let target = match language.noun(object) {
                    _ if !is_named(&target.0[0]) => return None,
                    _ if is_vague => target,
                    Some(noun) => scoped(&target.0, &[Description { noun: Some(noun), ..Description::default() }]),
                    None => target.related(&Relation::In, &language.thing(object)?),
                };
                Some(vec![Clause::Do(Act::Click { target, button, times }), Clause::Note(phrase(&words[own.len()..]))])
            },
        );
        any_of([plain, with_purpose.unwrap_or_default()])
    }

    /// "Press" is for keys and for buttons. So is "click", where the step says "key".
    pub fn press(&self, verb: Verb, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        let (words, times) = self.repeats(rest);
        let (own, place) =
            language.cuts(words, &[In]).into_iter().find(|(own, _)| !own.is_empty()).unwrap_or((words, &[]));
        let (own, purpose) = own.split_at(language.find(own, &[Purpose]).map_or(own.len(), |(at, _)| at));
        let is_key = |found: &crate::key::Keys| {
            let is_no_name =
                found.chord.starts_with("Arrow") || found.chord.starts_with("Page") || found.chord.len() == 2;
            (!found.doubtful || is_no_name)
                && (verb == Verb::Press || found.chord.contains('+') || language.find(own, &[Key]).is_some())
        };
        let Some(found) = keys(own, language).filter(is_key) else { return self.click(rest, sayso_page::Button::Left) };
        let is_anywhere = language.only(place, &[Determiner, Key, Page]);
        let target = if is_anywhere { None } else { self.thing(place) };
        if !is_anywhere && target.is_none() || purpose.iter().any(Token::is_proper) {
            return Vec::new();
        }
        let note = (!purpose.is_empty()).then(|| Clause::Note(phrase(purpose)));
        [act(Act::Press { keys: Phrase { text: found.chord, ..phrase(own) }, target, times }), Vec::from_iter(note)]
            .concat()
    }

    pub fn drag(&self, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        let landings = [
            (Above, Landing::Before),
            (LeftOf, Landing::Before),
            (Below, Landing::After),
            (RightOf, Landing::After),
            (Into, Landing::Onto),
        ];
        let mut drags = Vec::new();
        for at in 1..rest.len() {
            let classes = landings.map(|(class, _)| class);
            let words = language.skip(&rest[at..], &[Directly]);
            // "To just above Bob".
            let words = language
                .after(words, &[Into])
                .map(|own| language.skip(own, &[Directly]))
                .filter(|own| language.grammar(own, &classes[..4]).is_some())
                .unwrap_or(words);
            let Some((class, len)) = language.grammar(words, &classes).filter(|_| !words[0].is("from")) else {
                continue;
            };
            let (target, onto) = (&rest[..at], &words[len..]);
            let landing = landings
                .iter()
                .find(|(own, _)| *own == class && !words[0].is("over"))
                .map_or(Landing::Onto, |(_, own)| *own);
            let slider =
                self.thing(target).filter(|own| own.is_kind(|kind| kind == Kind::Slider) && landing == Landing::Onto);
            let slide = slider.zip(language.name(onto)).map(|(field, value)| Act::Fill {
                inputs: vec![Input::of(field, Value::Given(value))],
                manner: Manner::Set,
            });
            drags.extend(
                slide
                    .or_else(|| Some(Act::Drag { target: self.thing(target)?, onto: language.thing(onto)?, landing }))
                    .map(act),
            );
        }
        any_of(drags)
    }

    pub fn scroll(&self, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        // "Scroll the list down to X".
        let mut parts = language
            .cuts(rest, &[Up, Down])
            .into_iter()
            .filter(|(own, _)| !language.only(own, &[Determiner, Page, Filler]));
        if let Some(target) = parts.find_map(|(list, rest)| {
            Some(self.thing(language.after(rest, &[Of, Until])?)?.related(&Relation::In, &language.thing(list)?))
        }) {
            return act(Act::ScrollTo { target });
        }
        let words = language.skip(rest, &[Determiner, Page, Filler]);
        let way = language.grammar(words, &[Up, Down]).map(|(class, _)| if class == Up { Way::Up } else { Way::Down });
        let place = language.skip(words, &[Up, Down, Determiner, Page, Of, Until, Filler]);
        let end = language.grammar(place, &[Top, Bottom]).filter(|(_, len)| language.only(&place[*len..], &[Corner]));
        match end {
            Some((class, _)) => act(Act::Scroll { to: if class == Top { Way::Top } else { Way::Bottom } }),
            None if place.is_empty() => act(Act::Scroll { to: way.unwrap_or(Way::Down) }),
            None => self.each(language.skip_end(place, &[Shown, Is]), |target| Act::ScrollTo { target }),
        }
    }
}
