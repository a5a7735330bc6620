//! The head of a noun phrase: its adjectives, its name, and the word for its kind.

use crate::class::Class::{self, *};
use crate::language::Language;
use crate::token::{Token, phrase};
use sayso_page::{Area, Bound, Colour, Look, Side, Surface, Tone};
use sayso_step::{Description, Form, Hint, Kind, Phrase, Quantity, Relation};

/// Of two that share a word, the earlier is the likelier.
const KINDS: [(Class, Kind); 35] = [
    (Button, Kind::Button),
    (Link, Kind::Link),
    (Field, Kind::Field),
    (Editor, Kind::Editor),
    (AnyBox, Kind::Box),
    (Checkbox, Kind::Checkbox),
    (Radio, Kind::Radio),
    (Dropdown, Kind::Dropdown),
    (Slider, Kind::Slider),
    (Tab, Kind::Tab),
    (Choice, Kind::Option),
    (Icon, Kind::Icon),
    (Image, Kind::Image),
    (Heading, Kind::Heading),
    (Text, Kind::Text),
    (Error, Kind::Message(Tone::Error)),
    (Success, Kind::Message(Tone::Success)),
    (Message, Kind::Message(Tone::Any)),
    (Toast, Kind::Toast(Tone::Any)),
    (Badge, Kind::Badge),
    (Table, Kind::Area(Area::Table)),
    (List, Kind::List),
    (Row, Kind::Row),
    (Column, Kind::Column),
    (Section, Kind::Section),
    (Class::Form, Kind::Area(Area::Form)),
    (Dialog, Kind::Area(Area::Dialog)),
    (Header, Kind::Area(Area::Header)),
    (Footer, Kind::Area(Area::Footer)),
    (Sidebar, Kind::Area(Area::Sidebar)),
    (Menu, Kind::Area(Area::Menu)),
    (Frame, Kind::Area(Area::Frame)),
    (Home, Kind::Home),
    (Page, Kind::Page),
    (Title, Kind::Heading),
];
const LOOKS: [(Class, Look); 20] = [
    (Black, Look::Colour(Colour::Black)),
    (White, Look::Colour(Colour::White)),
    (Bold, Look::Bold),
    (Italic, Look::Italic),
    (Underlined, Look::Underlined),
    (Dark, Look::Dark),
    (Light, Look::Light),
    (Red, Look::Colour(Colour::Red)),
    (Green, Look::Colour(Colour::Green)),
    (Blue, Look::Colour(Colour::Blue)),
    (Yellow, Look::Colour(Colour::Yellow)),
    (Purple, Look::Colour(Colour::Purple)),
    (Grey, Look::Colour(Colour::Grey)),
    (Struck, Look::Struck),
    (Small, Look::Small),
    (Large, Look::Large),
    (Top, Look::Toward(Side::Above)),
    (Bottom, Look::Toward(Side::Below)),
    (Left, Look::Toward(Side::Left)),
    (Right, Look::Toward(Side::Right)),
];
const BOUNDS: [(Class, Bound); 6] = [
    (AtLeast, Bound::AtLeast),
    (AtMost, Bound::AtMost),
    (MoreThan, Bound::MoreThan),
    (FewerThan, Bound::FewerThan),
    (Exactly, Bound::Exactly),
    (Only, Bound::Exactly),
];
/// A noun of the app's is none of these.
const NO_NOUNS: [Class; 22] = [
    Not, Only, Except, All, Both, Still, And, Or, Determiner, It, In, Of, From, Having, Above, Below, Is, Modal, Last,
    Filler, Condition, Directly,
];
const MOST_ADJECTIVES: usize = 6;

impl Language {
    /// Every reading of words that have no scope among them.
    pub fn heads(&self, words: &[Token]) -> Vec<Description> {
        let (mut found, mut own, mut rest) = (self.possessed(words), Description::default(), words);
        for _ in 0..MOST_ADJECTIVES {
            while let Some((class, len)) = self.grammar(rest, &[It, Same, Determiner]) {
                own.is_earlier |= class != Determiner;
                rest = &rest[len..];
            }
            found.extend(self.cores(&own, rest));
            let Some(len) = self.adjective(rest, &mut own) else { break };
            rest = &rest[len..];
        }
        // "This" before a name points nowhere: "this page".
        found.iter_mut().for_each(|own| own.is_earlier &= own.name.is_none() && own.kind != Some(Kind::Page));
        found
    }

    /// The look that the words start with, and its length.
    pub fn look(&self, words: &[Token]) -> Option<(Look, usize)> {
        LOOKS.iter().find_map(|(class, look)| Some((*look, self.grammar(words, &[*class])?.1)))
    }

    /// The style that the words start with, and the other words: "a red border", "bold", "dark mode".
    pub fn style<'t>(&self, words: &'t [Token]) -> Option<(Look, &'t [Token])> {
        let words = self.skip(words, &[Determiner, Styled]);
        let (look, len) = self.look(words).filter(|(look, _)| look.is_style())?;
        let surface = self.grammar(&words[len..], &[Background, Border, AnyBox, Lettering, Styled]);
        let rest = &words[len + surface.map_or(0, |(_, len)| len)..];
        let painted = match surface.map(|(class, _)| class) {
            Some(Background) => Some(Surface::Background),
            Some(Border) => Some(Surface::Border),
            Some(AnyBox) => Some(Surface::Box),
            Some(Lettering) => Some(Surface::Text),
            _ => None,
        };
        Some((
            if let (Look::Colour(colour), Some(own)) = (look, painted) { Look::Painted(own, colour) } else { look },
            rest,
        ))
    }

    /// "At least 3", "two".
    pub fn amount(&self, words: &[Token]) -> Option<(Quantity, usize)> {
        let bound = BOUNDS.iter().find_map(|(class, bound)| Some((*bound, self.grammar(words, &[*class])?.1)));
        let (bound, len) = bound.unwrap_or((Bound::Exactly, 0));
        Some((Quantity::Count(bound, self.number(words.get(len)?)?), len + 1))
    }

    fn adjective(&self, words: &[Token], own: &mut Description) -> Option<usize> {
        let quantity = || {
            let (class, len) = self.grammar(words, &[All, Both, Only])?;
            let all = Quantity::All { of: (class == Both).then_some(2) };
            Some((if class == Only { Quantity::Only } else { all }, len))
        };
        let is_article = self.grammar(words, &[Indefinite]).is_some();
        let amount = self.amount(words).filter(|(_, len)| *len < words.len() && !is_article);
        if let Some((quantity, len)) = amount.or_else(quantity).filter(|_| own.quantity.is_none()) {
            own.quantity = Some(quantity);
            return Some(len);
        }
        if let Some((nth, len)) = self.rank(words).filter(|_| own.nth.is_none() && !words[0].is_capitalised()) {
            own.nth = Some(nth);
            return Some(len);
        }
        let (look, len) = self.look(words).filter(|(_, len)| *len < words.len())?;
        match look {
            Look::Toward(side @ (Side::Above | Side::Below)) if self.is(&words[len..], Row) => {
                own.nth = Some(if side == Side::Above { 1 } else { -1 })
            }
            _ => own.hints.push(Hint::Look(look)),
        }
        Some(len)
    }

    /// The kinds that all of the words can be a word for.
    fn kinds(&self, words: &[Token]) -> Vec<Kind> {
        let is_grammar = words.first().is_some_and(|first| !first.quoted);
        let plain = KINDS.iter().filter(|(class, _)| is_grammar && self.is(words, *class)).map(|(_, kind)| *kind);
        // "An error toast".
        let toned = words.split_first().filter(|(_, rest)| self.is(rest, Toast)).and_then(|(first, _)| {
            let is_success = self.has(first, Success) || first.is("success");
            self.has(first, Error).then_some(Tone::Error).or(is_success.then_some(Tone::Success))
        });
        toned.map_or_else(|| plain.collect(), |tone| vec![Kind::Toast(tone)])
    }

    /// Each way to take a word for a kind off the end, and then the way that takes none.
    fn kinds_at_end<'t>(&self, words: &'t [Token]) -> Vec<(&'t [Token], Option<Kind>)> {
        let cuts = (words.len().saturating_sub(3)..words.len()).map(|at| (at, self.kinds(&words[at..])));
        let longest = cuts.into_iter().find(|(_, kinds)| !kinds.is_empty());
        let cut =
            longest.into_iter().flat_map(|(at, kinds)| kinds.into_iter().map(move |kind| (&words[..at], Some(kind))));
        cut.chain([(words, None)]).collect()
    }

    /// One or two common words that may be the app's word for a kind of thing.
    pub fn noun(&self, words: &[Token]) -> Option<Phrase> {
        let is_noun = |token: &Token| {
            let token = std::slice::from_ref(token);
            (!token[0].is_proper() || self.capitalises_nouns() && !token[0].quoted)
                && token[0].text.starts_with(char::is_alphabetic)
                && !(token[0].key.len() > 4 && token[0].key.ends_with("ed"))
                && self.starts_any(token, &NO_NOUNS).is_none()
                && self.look(token).is_none()
                && self.ordinal(&token[0]).is_none()
        };
        ((1..=2).contains(&words.len()) && words.iter().all(is_noun))
            .then(|| Phrase { form: Form::Plain, ..phrase(words) })
    }

    /// "The reference QX7P2L": what sort of value it is, and the value.
    pub fn noun_before_value<'t>(&self, words: &'t [Token]) -> Option<(Phrase, &'t [Token])> {
        let rest = words.split_first().filter(|(first, _)| first.is("the") || first.is("my"))?.1;
        let (noun, value) = rest.split_at(rest.iter().position(Token::is_proper)?);
        let is_one = value.iter().all(|own| own.is_proper() && (!own.quoted || value.len() == 1));
        self.noun(noun).filter(|_| is_one && !self.only(noun, &[Text, Choice])).map(|noun| (noun, value))
    }

    /// Words that can be a name: one quotation, or none.
    pub fn name(&self, words: &[Token]) -> Option<Phrase> {
        let (first, last) = (words.first()?, words.last()?);
        let is_mixed = words.len() > 1 && words.iter().any(|token| token.quoted);
        // A control may well be called Don't say "never", but `"Edit" for Bob` is a name and its row.
        let holds_quotation =
            is_mixed && !first.quoted && first.is_capitalised() && self.cuts(words, &[In, Of, From, And]).is_empty();
        (!first.is_mark() && !last.is_mark() && !first.is_aside() && (!is_mixed || holds_quotation))
            .then(|| phrase(words))
    }

    fn cores(&self, own: &Description, words: &[Token]) -> Vec<Description> {
        if words.is_empty() {
            return (own.is_earlier || own.nth.is_some() || own.quantity.is_some())
                .then(|| own.clone())
                .into_iter()
                .collect();
        }
        let mut found = Vec::new();
        for (body, kind) in self.kinds_at_end(words) {
            let own = Description { kind, ..own.clone() };
            if body.is_empty() {
                found.push(own);
                continue;
            }
            if kind.is_some() && self.is_cut_short(body) {
                continue;
            }
            found.extend(self.name(body).map(|name| Description { name: Some(name), ..own.clone() }));
            // "The line total" is the total in a row.
            let in_row = self
                .after(body, &[Row])
                .and_then(|label| self.name(label))
                .filter(|label| label.is_plain() && kind.is_none());
            found.extend(in_row.map(|label| {
                Description { name: Some(label), ..own.clone() }.related(Relation::In, Description::of_kind(Kind::Row))
            }));
            found.extend(self.noun(body).map(|noun| Description { noun: Some(noun), ..own.clone() }));
            found.extend(self.pictured(&own, body));
            found.extend(self.name_then_noun(&own, body));
            found.extend(self.noun_by_quotation(&own, body));
        }
        found.extend(self.name_last(own, words));
        found.extend(self.strayed_kind(own, words));
        found
    }

    /// An article belongs to the word after it, so no name ends in one.
    pub fn is_cut_short(&self, words: &[Token]) -> bool {
        words.len() > 1 && self.grammar(&words[words.len() - 1..], &[Determiner]).is_some()
    }

    /// "The Settings gear", "the pencil icon".
    fn pictured(&self, own: &Description, words: &[Token]) -> Option<Description> {
        let (picture, name) = words.split_last().filter(|(last, _)| self.has(last, Shape) && !last.is_capitalised())?;
        let hints = [own.hints.clone(), vec![Hint::Picture(phrase(std::slice::from_ref(picture)))]].concat();
        Some(Description { name: Some(self.name(name)?), hints, ..own.clone() })
    }

    /// Beside a quotation, any two words can only be its noun: `the Helm Chart "x"`, `the "UPS" shipping method`.
    fn noun_by_quotation(&self, own: &Description, words: &[Token]) -> Option<Description> {
        let (name, noun) = match words {
            [name, noun @ ..] | [noun @ .., name] if name.quoted && !noun.is_empty() => (name, noun),
            _ => return None,
        };
        let plain: Vec<Token> = noun.iter().map(|own| own.respelt(&own.key)).collect();
        let is_new = noun.len() > 1 || noun[0].is_capitalised() || own.kind.is_some();
        let noun = self.noun(&plain).filter(|_| is_new && plain.iter().all(|own| !self.knows(own)))?;
        Some(Description { name: Some(phrase(std::slice::from_ref(name))), noun: Some(noun), ..own.clone() })
    }

    /// "The Books category", "the paid order".
    fn name_then_noun(&self, own: &Description, words: &[Token]) -> Vec<Description> {
        let Some((last, before)) = words.split_last().filter(|(_, before)| !self.is_cut_short(before)) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        let is_row = own.kind == Some(Kind::Row);
        let noun = self.noun(std::slice::from_ref(last)).filter(|_| !is_row);
        if let Some(name) = self.name(if is_row { words } else { before }).filter(|_| is_row || noun.is_some()) {
            let own = Description { noun, ..own.clone() };
            // A common word before the noun says what the row has, as any does where several rows are meant.
            if name.is_plain() || own.quantity.is_some() {
                found.push(own.clone().related(Relation::With, Description::named(name.clone())));
            }
            found.extend((!is_row).then_some(Description { name: Some(name), ..own }));
        }
        found
    }

    /// "Order 1042", "the movie card titled X", "the button that closes it", "the list of groups".
    fn name_last(&self, own: &Description, words: &[Token]) -> Vec<Description> {
        let mut found = Vec::new();
        for at in 1..words.len().min(5) {
            for (noun, kind) in self.kinds_at_end(&words[..at]) {
                let Some(noun) = (if noun.is_empty() { Some(None) } else { self.noun(noun).map(Some) }) else {
                    continue;
                };
                let rest = self.skip(&words[at..], &[]);
                // What a message has is its text.
                let says = matches!((kind, rest), (Some(Kind::Message(_) | Kind::Toast(_)), [_, text]) if text.quoted);
                let by_having = self.grammar(rest, &[Having]).filter(|_| says).map(|(_, len)| (Naming, len));
                let link = self.grammar(rest, &[Naming, Containing, Purpose, Of]).or(by_having);
                let name = link.map_or(rest, |(_, len)| self.skip(&rest[len..], &[Determiner]));
                let name = match link.map(|(class, _)| class) {
                    None => self.name(name).filter(|_| {
                        name[0].is_proper() || name.len() == 1 || self.capitalises_nouns() || self.decimal_comma()
                    }),
                    Some(Naming | Containing) => self.name(name),
                    _ if kind.is_some_and(Kind::is_control) => self.name(&self.in_base_form(name)),
                    _ => self.name(name).filter(|_| matches!(kind, Some(Kind::List | Kind::Page))),
                };
                let is_partial = matches!(link, Some((Containing, _)));
                found.extend(name.map(|name| Description { name: Some(name), is_partial, noun, kind, ..own.clone() }));
            }
        }
        found
    }

    /// "Edit the page" for "editing the page".
    fn in_base_form(&self, words: &[Token]) -> Vec<Token> {
        match words.first().filter(|first| !first.is_proper()).and_then(|_| self.verb(&words[..1])) {
            Some(verb) => [&[words[0].respelt(&verb.base)], &words[1..]].concat(),
            None => words.to_vec(),
        }
    }

    /// `'Create Account button'`, where the word for its kind has strayed inside the quotes.
    fn strayed_kind(&self, own: &Description, words: &[Token]) -> Option<Description> {
        let [only] = words else { return None };
        let (name, last) = only.text.rsplit_once(' ').filter(|_| only.quoted)?;
        let kind =
            self.kinds(&[Token::word(last)]).into_iter().find(|kind| matches!(kind, Kind::Button | Kind::Link))?;
        Some(Description { name: Some(Phrase { text: name.into(), ..phrase(words) }), kind: Some(kind), ..own.clone() })
    }

    /// "Bob's status", "the repo's Settings tab", "Lena's ticket".
    fn possessed(&self, words: &[Token]) -> Vec<Description> {
        let is_owner = |token: &Token| token.is_possessive() && !self.knows(token);
        let Some(at) = words.iter().position(is_owner).filter(|at| at + 1 < words.len()) else { return Vec::new() };
        let mut owner = words[..=at].to_vec();
        match words[at].text.chars().count() {
            2 => drop(owner.pop()),
            len => owner[at] = words[at].respelt(&words[at].text.chars().take(len - 2).collect::<String>()),
        }
        let (owners, mut found) = (self.heads(&owner), Vec::new());
        for own in self.heads(&words[at + 1..]).into_iter().take(8) {
            for owner in owners.iter().take(8) {
                if owner.name.is_some() && own.name.is_none() && own.noun.is_some() {
                    found.push(own.clone().related(owned_by(), owner.clone()));
                }
                found.push(match owner {
                    Description { kind: Some(Kind::Page), name: None, noun: None, .. } => own.clone(),
                    Description { kind: None, name: None, noun, .. } if owner.is_bare() && own.noun.is_none() => {
                        Description { noun: noun.clone(), ..own.clone() }
                    }
                    _ => own.clone().related(Relation::In, owner.clone()),
                });
            }
        }
        found
    }
}

pub fn owned_by() -> Relation {
    Relation::Cell(Phrase::new("owner", Form::Plain))
}
