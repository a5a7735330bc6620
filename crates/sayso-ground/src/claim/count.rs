//! "There are 3 rows".

use super::Case;
use crate::agenda::Plan;
use crate::find::selector;
use crate::judge::rows;
use crate::words::Class::{self, Determiner, Filler, Kind, Near, Row};
use crate::words::text::contains;
use crate::words::{Token, text_of};
use sayso_page::{Bound, Controls, Countable, Place, Test};

const BOUNDS: [(Class, Bound); 5] = [
    (Class::AtLeast, Bound::AtLeast),
    (Class::AtMost, Bound::AtMost),
    (Class::MoreThan, Bound::MoreThan),
    (Class::FewerThan, Bound::FewerThan),
    (Class::Exactly, Bound::Exactly),
];

impl Case<'_> {
    /// "3 rows", "at least one result", "2 items left".
    pub(super) fn counted(&self, words: &[Token], place: &Place) -> Option<Plan> {
        let (language, page) = (self.language, self.scene.page);
        let words = language.skip(words, &[Filler]);
        let bound = language.starts_any(words, &BOUNDS.map(|(class, _)| class));
        let rest = &words[bound.map_or(0, |(_, len)| len)..];
        let (first, things) = rest.split_first()?;
        let number = language
            .number(first)
            .filter(|_| !things.is_empty() && (!first.quoted || !things[0].is_proper()))?
            .to_string();
        let bound =
            BOUNDS.into_iter().find(|(class, _)| bound.is_some_and(|(own, _)| own == *class)).map(|(_, bound)| bound);
        let literal = text_of(&[&[Token::word(&number)], things].concat());
        if bound.is_none() && self.sees(&literal, place) {
            return Some(self.text(literal, place.clone(), false));
        }
        let end = language.find(things, &[Near]).map_or(things.len(), |(at, _)| at);
        let (noun, there) = (&things[..end], language.skip(&things[end..], &[Near, Determiner]));
        let of = if let Some((_, selector)) = selector(things, language) {
            Countable::Matches(selector)
        } else if language.is(noun, Class::Tab) && page.snapshot.tabs.len() > 1 {
            Countable::Tabs
        } else if let Some((kind, name)) = self.kind_and_name(noun) {
            Countable::Controls(Controls { kind, name: text_of(name), scope: Vec::new() })
        } else if noun.len() <= 2
            && !noun.iter().any(Token::is_proper)
            && noun.last().is_some_and(|last| {
                last.key.ends_with('s')
                    || language.has(last, Kind)
                    || language.has(last, Row)
                    || language.decimal_comma()
            })
        {
            // If the page states such a number itself, that is what the step is about.
            let states = page.text().lines().any(|line| {
                line.split(' ')
                    .collect::<Vec<_>>()
                    .windows(2)
                    .any(|pair| pair[0].parse::<u32>().is_ok() && contains(pair[1], &noun[0].text))
            });
            let named = match place {
                Place::Section(name) => name.clone(),
                _ if there
                    .iter()
                    .any(|token| !language.has(token, Class::List) && !language.has(token, Class::Page)) =>
                {
                    text_of(language.skip_end(there, &[Class::List, Class::Section]))
                }
                _ if language.only(noun, &[Row]) => String::new(),
                _ => text_of(noun),
            };
            if states && bound.is_none() && *place == Place::Page && rows(page, &named).is_err() {
                return Some(self.text(literal, place.clone(), false));
            }
            if noun.len() == 2 && !language.only(noun, &[Kind, Row, Class::List]) {
                return None;
            }
            Countable::Rows(named)
        } else {
            return None;
        };
        Some(self.check(Test::Count { of, bound: bound.unwrap_or_default(), number }))
    }
}
