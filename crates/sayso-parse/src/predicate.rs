//! What a claim says of its subject.

use crate::class::Class::{self, *};
use crate::context::Context;
use crate::thing::scoped;
use crate::token::{Token, phrase};
use sayso_page::{Bound, Look, Scroll, Side, State, Surface};
use sayso_step::{
    Claim, Comparison, Description, Hint, Kind, Phrase, Predicate, Quantity, Reason, Ref, Relation, Subject,
};

pub const STATES: [(Class, State, bool); 13] = [
    (Broken, State::Broken, false),
    (Checked, State::Checked, false),
    (Unchecked, State::Checked, true),
    (Enabled, State::Enabled, false),
    (Disabled, State::Enabled, true),
    (Focused, State::Focused, false),
    (Expanded, State::Expanded, false),
    (Collapsed, State::Expanded, true),
    (Required, State::Required, false),
    (ReadOnly, State::ReadOnly, false),
    (Editable, State::Editable, false),
    (Masked, State::Masked, false),
    (Invalid, State::Invalid, false),
];
pub const PREDICATES: [Class; 37] = [
    Belongs, Copied, Broken, Equals, Offers, Shows, Costs, Starts, Ends, ChangesBy, Sorted, Comes, Downloaded,
    Scrolled, SignedIn, SignedOut, Listed, Shown, Gone, Removed, Succeeds, Fails, Empty, Selected, Checked, Unchecked,
    Enabled, Disabled, Focused, Expanded, Collapsed, Required, ReadOnly, Editable, Masked, Invalid, Arrives,
];

/// The readings of one claim, likeliest first. An error is a cause that is worth telling.
pub type Claims = Result<Vec<Claim>, Reason>;

pub fn denied(claims: Vec<Claim>) -> Vec<Claim> {
    claims.into_iter().map(|own| Claim { negated: !own.negated, ..own }).collect()
}

fn thing_of(subject: &Subject) -> Option<&Ref> {
    if let Subject::Thing(thing) = subject { Some(thing) } else { None }
}

fn some(thing: Ref) -> Option<Ref> {
    Some(thing).filter(|own| !own.0.is_empty())
}

impl Context<'_> {
    pub fn subject(&self, words: &[Token]) -> Option<Subject> {
        let language = self.language;
        let bare = language.skip_end(language.skip(words, &[Determiner, Filler]), &[Filler]);
        let of_page =
            language.cuts(bare, &[Of]).into_iter().find(|(_, own)| language.only(own, &[Determiner, Page, Same]));
        let bare = of_page.map_or(bare, |(own, _)| own);
        let bare =
            if bare.first().is_some_and(|own| own.is("page's") || own.is("browser's")) { &bare[1..] } else { bare };
        Some(match () {
            _ if language.is(bare, Url) => Subject::Url,
            _ if language.is(bare, Clipboard) => Subject::Clipboard,
            _ if language.is(bare, Download) && !language.is_name(&bare[0]) => Subject::Download,
            _ if self.names_download(bare) => Subject::DownloadName,
            _ if language.is(language.skip(bare, &[Page]), Background)
                || language.is(language.skip(bare, &[Page]), Styled)
                    && !language.is_name(&bare[bare.len() - 1])
                    && bare.len() > 1 =>
            {
                Subject::Page
            }
            _ if language.is(bare, Title) && !language.is_name(&bare[0]) && self.lead.is_empty() => Subject::Title,
            _ if (self.lead.is_empty() || language.is(bare, It))
                && !bare.is_empty()
                && language.only(bare, &[Page, Same, It]) =>
            {
                Subject::Page
            }
            _ => Subject::Thing(self.thing(words)?),
        })
    }

    /// "The name of the download", "the downloaded file's name".
    fn names_download(&self, words: &[Token]) -> bool {
        let language = self.language;
        let plain: Vec<Token> =
            words.iter().map(|own| own.key.strip_suffix("'s").map_or(own.clone(), |word| own.respelt(word))).collect();
        [FileName, Download].iter().all(|class| language.find(&plain, &[*class]).is_some())
            && language.only(&plain, &[FileName, Download, Of, Determiner])
    }

    /// `words` are what follows the subject and its auxiliaries. `is` says that one of those was "is".
    pub fn predicate(&self, subject: &Subject, words: &[Token], is: bool) -> Claims {
        let language = self.language;
        let mut claims = Vec::new();
        let style = language.style(language.skip(words, &[Shows, Shown, In])).filter(|(_, rest)| rest.is_empty());
        match (subject, style, language.after(words, &[Naming])) {
            (Subject::Page, Some((look, _)), _) => {
                let look =
                    if let Look::Colour(colour) = look { Look::Painted(Surface::Background, colour) } else { look };
                return Ok(vec![Claim::new(Subject::Page, Predicate::Looks { look })]);
            }
            (Subject::Thing(thing), Some((look @ Look::Painted(..), _)), _) => {
                return Ok(vec![Claim::shown(
                    thing.map(|own| Description { hints: [own.hints, vec![Hint::Look(look)]].concat(), ..own }),
                )]);
            }
            (Subject::Download, _, Some(name)) => {
                return Ok(self.matching(&Subject::DownloadName, Comparison::Is, name));
            }
            _ if is && language.is(language.skip(words, &[Copied, In, Determiner]), Clipboard) => {
                return self.by_class(subject, Copied, &[]);
            }
            _ => {}
        }
        // Where all words have capitals, only the page can tell "is Disabled" the value from "is Disabled" the state.
        if let Some((class, len)) = language.starts_any(words, &PREDICATES) {
            let rest = language.skip_end(language.skip(&words[len..], &[Filler]), &[Filler, Is, Modal]);
            // In "it says just now", those words are what it says.
            let is_said = class == Shows
                && language.grammar(&words[len..], &[Filler]).is_some()
                && (rest.is_empty() || language.opens_scope(rest));
            claims = self.by_class(subject, class, if is_said { &words[len..] } else { rest })?;
            let may_be_value = !matches!(class, Shown | Listed | Gone | Removed | Empty) || language.is_name(&words[0]);
            let is_also_value = is && may_be_value && rest.is_empty();
            if !claims.is_empty() && !is_also_value {
                return Ok(claims);
            }
            if language.is_name(&words[0]) {
                claims.retain(|own| matches!(own.predicate, Predicate::State { .. } | Predicate::Selected));
            }
        }
        // "X is one of the orders listed".
        if let Some(noun) = language.after(words, &[Among]).filter(|_| is).and_then(|own| {
            language.noun(language.skip_end(language.skip(own, &[Determiner, Listed]), &[Listed, Shown]))
        }) && let Some(thing) = thing_of(subject)
        {
            let noun = Some(noun).filter(|own| !language.has(&Token::word(&own.text), Row));
            let named = scoped(&thing.0, &[Description { noun, ..Description::default() }]);
            return Ok(some(named).map(|own| self.listed_in(&Subject::Thing(own), &[])).unwrap_or_default());
        }
        // "Standard is the selected speed".
        if let Some(label) = language
            .after(words, &[Determiner])
            .and_then(|own| language.after(own, &[Selected]))
            .filter(|own| is && !own.is_empty())
        {
            return self.by_class(subject, Selected, &[&[words[0].respelt("as")], label].concat());
        }
        if is && claims.is_empty() {
            claims.extend(self.placed(subject, words));
        }
        let exactly = language.after(words, &[Exactly]).unwrap_or(words);
        let is_value = !language.opens_scope(words)
            || words.len() > 1 && language.cuts(words, &[Determiner]).is_empty() && !words.iter().any(Token::is_proper);
        if is && (is_value || claims.is_empty()) {
            claims.extend(self.matching(subject, Comparison::Is, exactly));
        }
        Ok(claims)
    }

    fn by_class(&self, subject: &Subject, class: Class, rest: &[Token]) -> Claims {
        let language = self.language;
        let about = |predicate: Predicate| vec![Claim::new(subject.clone(), predicate)];
        let if_bare = |predicate: Predicate| if rest.is_empty() { about(predicate) } else { Vec::new() };
        let in_scope = |predicate: Predicate| -> Vec<Claim> {
            let thing = thing_of(subject).and_then(|thing| some(scoped(&thing.0, &language.scopes(rest))));
            thing.map(|thing| Claim::new(Subject::Thing(thing), predicate)).into_iter().collect()
        };
        Ok(match class {
            // "It" is the row that was last acted on.
            Gone | Removed | Listed | Equals if *subject == Subject::Page && (class != Gone || !rest.is_empty()) => {
                return self.by_class(
                    &Subject::Thing(Description { kind: Some(Kind::Row), ..Description::earlier() }.into()),
                    class,
                    rest,
                );
            }
            ChangesBy => return Err(Reason::Arithmetic),
            Copied => {
                let is_text = |own: &&Description| own.is_bare() && own.noun.is_none() && rest.is_empty();
                let value = thing_of(subject).and_then(|own| {
                    own.0.iter().filter(is_text).find_map(|own| own.name.clone().filter(|name| !name.is_plain()))
                });
                Vec::from_iter(
                    value
                        .map(|value| Claim::new(Subject::Clipboard, Predicate::Matches { how: Comparison::Is, value })),
                )
            }
            Belongs => {
                let owner = Ref::from(Description::named(Phrase::new("owner", sayso_step::Form::Plain)));
                let of_it = thing_of(subject).map(|own| Subject::Thing(owner.related(&Relation::In, own)));
                of_it.iter().flat_map(|own| self.matching(own, Comparison::Is, rest)).collect()
            }

            Equals => self.matching(subject, Comparison::Is, language.skip(rest, &[Exactly])),
            Starts => self.matching(subject, Comparison::Starts, rest),
            Ends => self.matching(subject, Comparison::Ends, rest),
            // "A toast shows at the top".
            Shows
                if rest.is_empty()
                    || language.amount(rest).is_none()
                        && language.grammar(rest, &[In, Below, Above, Next, Of]).is_some()
                        && language.scopes(rest).iter().any(|own| {
                            !own.hints.is_empty() || own.within.iter().any(|own| own.place.kind.is_some())
                        }) =>
            {
                self.placed(subject, rest)
            }
            Shows => self.showing(subject, rest),
            Shown if let Some(text) = language.after(rest, &[Naming]) => {
                self.matching(subject, Comparison::Contains, text)
            }
            Costs => {
                let price = Ref::from(Description::named(Phrase::new("price", sayso_step::Form::Plain)));
                let of_it = thing_of(subject).map(|own| Subject::Thing(price.related(&Relation::In, own)));
                let is_this =
                    thing_of(subject).is_some_and(|own| own.0.iter().any(|own| own.name.is_none() && own.is_bare()));
                let of_it = of_it.filter(|_| !is_this).or(Some(Subject::Thing(price)));
                of_it.iter().chain([subject]).flat_map(|own| self.matching(own, Comparison::Is, rest)).collect()
            }
            Offers => language
                .name(language.skip(rest, &[Determiner, Choice]))
                .map(|option| about(Predicate::Offers { option }))
                .unwrap_or_default(),
            Shown | Gone if *subject == Subject::Page && rest.is_empty() => {
                if_bare(Predicate::Loaded).into_iter().filter(|_| class == Shown).collect()
            }
            Shown | Comes => self.placed(subject, rest),
            Listed => self.listed_in(subject, rest),
            Gone => denied(self.placed(subject, rest)),
            // A thing that is called only by its kind may never have been there.
            Removed
                if thing_of(subject).is_some_and(|own| {
                    own.0.iter().any(|own| own.name.is_none() && own.kind.is_some() && own.is_bare() && !own.is_earlier)
                }) =>
            {
                Vec::new()
            }
            // Other such records may be left, so it takes a name to say which has gone.
            Removed => {
                let is_one = |own: &&Description| own.name.is_some() || own.is_earlier || !own.is_bare();
                let named = thing_of(subject).and_then(|own| some(Ref(own.0.iter().filter(is_one).cloned().collect())));
                denied(named.map(|own| self.listed_in(&Subject::Thing(own), rest)).unwrap_or_default())
            }
            Succeeds if language.only(rest, &[In, Determiner, Page]) && rest.len() != 1 => about(Predicate::Accepted),
            Succeeds => self.listed_in(subject, rest),
            Fails => denied(if_bare(Predicate::Accepted)),
            Empty => in_scope(Predicate::Empty),
            Expanded if thing_of(subject).is_some_and(|own| own.is_kind(|kind| kind == Kind::Page)) => {
                self.placed(subject, rest)
            }
            Downloaded => if_bare(Predicate::Downloaded),
            Sorted => return self.sorted(subject, rest),
            Scrolled => {
                let ways = [(Up, Scroll::Up), (Down, Scroll::Down), (Top, Scroll::Top), (Bottom, Scroll::Bottom)];
                let way =
                    ways.into_iter().find(|(class, _)| language.is(language.skip(rest, &[Of, Determiner]), *class));
                way.map(|(_, to)| about(Predicate::Scrolled { to })).unwrap_or_default()
            }
            Selected if language.after(rest, &[In, As]).is_some() && rest.len() > 1 => {
                // "Portugal is selected in the Country dropdown", "X is highlighted in red".
                let value = thing_of(subject)
                    .and_then(|own| own.0.iter().find(|own| own.is_bare() && own.noun.is_none())?.name.clone());
                let field = language.after(rest, &[In, As]).and_then(|own| self.thing(own)).zip(value);
                let holds = field.map(|(field, value)| {
                    let as_dropdown = field.map(|own| Description {
                        kind: own.kind.filter(|kind| *kind != Kind::List).or(Some(Kind::Dropdown)),
                        ..own
                    });
                    let field = Ref([as_dropdown.0, field.0].concat());
                    Claim::new(Subject::Thing(field), Predicate::Matches { how: Comparison::Is, value })
                });
                match language.style(&rest[1..]) {
                    Some(_) => self.placed(subject, rest),
                    _ => [Vec::from_iter(holds), in_scope(Predicate::Selected)].concat(),
                }
            }
            Selected => in_scope(Predicate::Selected),
            _ => match STATES.iter().find(|(own, ..)| *own == class) {
                Some((_, state, false)) => in_scope(Predicate::State { state: *state }),
                Some((_, state, true)) => denied(in_scope(Predicate::State { state: *state })),
                None => Vec::new(),
            },
        })
    }

    /// A value, which may be followed by scopes for the subject if it is quoted or one word.
    fn matching(&self, subject: &Subject, how: Comparison, words: &[Token]) -> Vec<Claim> {
        let language = self.language;
        let words = language.skip_end(words, &[Filler]);
        let bare = language.skip(words, &[Determiner, Text]);
        let words = if bare.first().is_some_and(Token::is_proper) { bare } else { words };
        let claim = |subject: Subject, value: &[Token]| {
            Some(Claim::new(subject, Predicate::Matches { how, value: language.name(value)? }))
        };
        let in_scope = words
            .split_first()
            .filter(|(first, rest)| first.is_proper() && language.opens_scope(rest))
            .and_then(|(_, rest)| {
                claim(Subject::Thing(some(scoped(&thing_of(subject)?.0, &language.scopes(rest)))?), &words[..1])
            });
        in_scope
            .into_iter()
            .chain(claim(subject.clone(), words).filter(|_| !words.iter().any(Token::is_aside)))
            .collect()
    }

    /// "X shows Y": Y is in X, or is X's value, or is one of X's values by name.
    fn showing(&self, subject: &Subject, words: &[Token]) -> Vec<Claim> {
        let language = self.language;
        if let Some(exact) = language.after(words, &[Exactly]).filter(|_| language.amount(words).is_none()) {
            return self.matching(subject, Comparison::Is, exact);
        }
        if let [value, state] = words
            && value.is_proper()
            && language.has(state, Selected)
        {
            return self.matching(subject, Comparison::Is, &words[..1]);
        }
        let tells = language.grammar(words, &[It]).is_some() && !language.finite_verbs(words).is_empty();
        let is_clause = language.grammar(words, &[Determiner]).is_some()
            && !language.cuts(words, &[Is]).is_empty()
            && !words.iter().any(Token::is_proper);
        let after_that = language.after(words, &[That]).or(tells.then(|| &words[1..])).or(is_clause.then_some(words));
        let words = after_that.filter(|rest| rest.len() == 1).unwrap_or(words);
        if let Some(gist) = after_that.filter(|rest| {
            rest.len() > 1 && (!rest.iter().any(|own| own.quoted) || !language.finite_verbs(rest).is_empty())
        }) {
            let gist = if gist[0].is("to") { &gist[1..] } else { gist };
            return vec![Claim::new(subject.clone(), Predicate::Means { gist: phrase(gist) })];
        }
        let words = language.skip_end(
            words,
            if language.amount(words).is_some()
                && matches!(subject, Subject::Thing(own) if own.0.iter().any(Description::is_kind_of_list))
            {
                &[Listed]
            } else {
                &[]
            },
        );
        let bare = language.skip(words, &[Determiner]);
        match subject {
            Subject::Page if language.is(bare, PageErrors) || bare.len() == 1 && bare[0].is("errors") => {
                vec![Claim::new(Subject::Page, Predicate::HasErrors)]
            }
            Subject::Page => self.seen(words),
            Subject::Title | Subject::Url | Subject::Clipboard | Subject::Download | Subject::DownloadName => {
                self.matching(subject, Comparison::Contains, words)
            }
            Subject::Thing(_) if language.is(bare, Focused) => {
                vec![Claim::new(subject.clone(), Predicate::State { state: State::Focused })]
            }
            Subject::Thing(holder) => {
                let unled = Self { lead: &[], ..*self };
                let inner = language.thing(words).map(|own| Claim::shown(own.related(&Relation::In, holder)));
                let of_holder = |(label, value): (Ref, Phrase)| {
                    Claim::new(
                        Subject::Thing(label.related(&Relation::In, holder)),
                        Predicate::Matches { how: Comparison::Is, value },
                    )
                };
                let by_label = unled.labelled_values(words).into_iter().map(of_holder);
                let is_thing = language.thing(words).is_some_and(|own| {
                    own.0.iter().any(|own| own.quantity.is_some() && own.name.is_none())
                        || own.0[0].kind.is_some_and(|kind| kind != Kind::Text)
                });
                let text = self.matching(subject, Comparison::Contains, words);
                // A value has no article, and "exactly 3 rows" is none.
                let is_text = bare.len() == words.len() || bare.len() == 1 || language.after(bare, &[Text]).is_some();
                let text = text.into_iter().filter(|_| is_text);
                if is_thing {
                    inner.into_iter().chain(by_label).chain(text).collect()
                } else {
                    by_label.chain(text).chain(inner).collect()
                }
            }
        }
    }

    /// "A fare of £9", "the Admin role", "09:15 under Departs", "x as my email".
    fn labelled_values(&self, words: &[Token]) -> Vec<(Ref, Phrase)> {
        let language = self.language;
        let bare = language.skip(words, &[Determiner]);
        let is_before_as =
            |own: &[Token]| bare.get(own.len()).is_some_and(|next| next.is("as")) && own.first() == bare.first();
        let is_value = |own: &[Token]| {
            (own.first().is_some_and(Token::is_proper) || is_before_as(own)) && !language.is_cut_short(own)
        };
        let label = |own: &[Token]| language.name(language.skip_end(language.skip(own, &[Determiner]), &[Column]));
        let beside = (1..bare.len()).map(|at| bare.split_at(at)).flat_map(|(one, other)| [(one, other), (other, one)]);
        let beside = beside.filter(|(label, _)| language.noun(label).is_some());
        let is_column = |(_, label): &(&[Token], &[Token])| language.ends_any(label, &[Column]).is_some();
        let in_column = language.cuts(bare, &[In]).into_iter().filter(is_column);
        let after = language.cuts(bare, &[As, Below]).into_iter().chain(in_column).map(|(value, label)| (label, value));
        let pairs = language.cuts(bare, &[Of]).into_iter().chain(after).chain(beside).filter(|(label, value)| {
            is_value(value) && label.first().is_some_and(|own| own.text.starts_with(char::is_alphabetic))
        });
        pairs.filter_map(|(own, value)| Some((Description::named(label(own)?).into(), language.name(value)?))).collect()
    }

    /// "A message" that "the profile was saved".
    pub fn told<'t>(&self, words: &'t [Token]) -> Option<(&'t [Token], &'t [Token])> {
        let is_gist = |gist: &[Token]| {
            gist.len() > 1 && !gist.iter().any(|own| own.quoted) && !self.language.finite_verbs(gist).is_empty()
        };
        self.language.cuts(words, &[That]).into_iter().find(|(_, gist)| is_gist(gist))
    }

    /// What someone sees, or what the page shows.
    pub fn seen(&self, words: &[Token]) -> Vec<Claim> {
        let language = self.language;
        if let Some((holder, gist)) = self.told(words) {
            let holder = language.skip_end(holder, &[Shows]);
            let any = || Some(Description::of_kind(Kind::Message(sayso_page::Tone::Any)).into());
            let holder = if holder.is_empty() { any() } else { self.thing(holder) };
            return holder
                .map(|own| Claim::new(Subject::Thing(own), Predicate::Means { gist: phrase(gist) }))
                .into_iter()
                .collect();
        }
        let marked =
            (1..words.len()).find(|at| self.afterword(&Description::default().into(), &words[*at..]).is_some());
        let said_more = marked.and_then(|at| self.afterword(&self.thing(&words[..at])?, &words[at..]));
        let whole = self.thing(words).filter(|_| said_more.is_none()).or(said_more);
        // "I see the tab selected", "I see Colour as Red".
        let classes = [&STATES.map(|(class, ..)| class)[..], &[Selected, Empty]].concat();
        let says_more = |at: &usize| {
            let rest = language.skip(&words[*at..], &[Is]);
            let state = language
                .grammar(rest, &classes)
                .is_some_and(|(_, len)| len == rest.len() && language.grammar(rest, &[In]).is_none());
            state || words[at - 1].quoted && language.grammar(rest, &[As, Equals]).is_some() && !rest[0].is("for")
        };
        let described = (1..words.len()).filter(says_more).take(1).filter_map(|at| {
            let rest = if words[at].is("as") { &words[at + 1..] } else { language.skip(&words[at..], &[Is]) };
            self.predicate(&Subject::Thing(self.thing(&words[..at])?), rest, true).ok()
        });
        whole.map(Claim::shown).into_iter().chain(described.flatten()).collect()
    }

    /// "As a link", "twice", "first": words at the end that say more about a thing that is shown.
    fn afterword(&self, thing: &Ref, words: &[Token]) -> Option<Ref> {
        let language = self.language;
        if let Some(kind) = language.after(words, &[As]).and_then(|rest| {
            language
                .heads(rest)
                .into_iter()
                .find(|own| own.name.is_none() && own.noun.is_none() && own.kind.is_some_and(Kind::is_control))
        }) {
            return some(scoped(&thing.0, &[kind]));
        }
        let (bare, before) = (
            language.skip(words, &[Only, Exactly]),
            language.ends_any(words, &[Times]).map(|(_, len)| &words[..words.len() - len]),
        );
        let times = [(Once, 1), (Twice, 2)]
            .into_iter()
            .find(|(class, _)| language.is(bare, *class))
            .map(|(_, times)| Quantity::Count(Bound::Exactly, times));
        let amount =
            before.and_then(|own| language.amount(own).filter(|(_, len)| *len == own.len())).map(|(own, _)| own);
        if let Some(quantity) = times.or(amount) {
            return Some(thing.map(|own| Description {
                quantity: Some(quantity),
                kind: own.kind.or(Some(Kind::Text)),
                ..own
            }));
        }
        let (nth, len) = language.rank(words).filter(|_| !words[0].is_proper())?;
        let row = Description::default()
            .related(Relation::In, Description { nth: Some(nth), ..Description::of_kind(Kind::Row) });
        some(scoped(&scoped(&thing.0, &[row]).0, &language.scopes(&words[len..])))
    }

    /// What follows "is" or "is shown": a place, a look, or which one it is.
    fn placed(&self, subject: &Subject, words: &[Token]) -> Vec<Claim> {
        let (language, Some(thing)) = (self.language, thing_of(subject)) else { return Vec::new() };
        let is_size = |(look, len): &(Look, usize)| *len == words.len() && !matches!(look, Look::Toward(_));
        let style = language.style(language.skip(words, &[In])).filter(|(_, rest)| rest.is_empty());
        let look = style.map(|(look, _)| (look, 0)).or(language.look(words).filter(is_size));
        let look = look.map(|(look, _)| {
            scoped(&thing.0, &[Description { hints: vec![Hint::Look(look)], ..Description::default() }])
        });
        let in_scope = || some(scoped(&thing.0, &language.scopes(words)));
        let which = || {
            let rows = language.thing(language.skip_end(words, &[Listed, Shown]))?.0.into_iter();
            let mut rows =
                rows.filter(|own| own.name.is_none() && (own.nth.is_some() || own.quantity == Some(Quantity::Only)));
            let row = rows.next()?;
            Some(thing.map(|own| match row.quantity {
                Some(_) => {
                    Description { quantity: row.quantity, within: [own.within, row.within.clone()].concat(), ..own }
                }
                None => own.related(Relation::In, Description { kind: Some(Kind::Row), ..row.clone() }),
            }))
        };
        look.or_else(|| self.afterword(thing, words))
            .or_else(in_scope)
            .or_else(which)
            .map(Claim::shown)
            .into_iter()
            .collect()
    }

    /// With no place given, it is in a list.
    fn listed_in(&self, subject: &Subject, words: &[Token]) -> Vec<Claim> {
        let in_list = |own: Description| {
            let has_place =
                own.within.iter().any(|own| matches!(own.relation, Relation::In | Relation::Beside(Side::Below)));
            if has_place {
                own
            } else {
                Description { kind: own.kind.or(Some(Kind::Row)), ..own }
                    .related(Relation::In, Description::of_kind(Kind::List))
            }
        };
        let listed = |claim: Claim| thing_of(&claim.subject).map(|thing| Claim::shown(thing.map(in_list)));
        self.placed(subject, words).into_iter().filter_map(listed).collect()
    }

    /// "By Price", "by size, largest first", "in descending order of date".
    fn sorted(&self, subject: &Subject, words: &[Token]) -> Claims {
        let (by, descending) = self.ordering(words)?;
        Ok(Vec::from_iter(
            by.map(|by| Claim::new(subject.clone(), Predicate::Sorted { by, descending: descending == Some(true) })),
        ))
    }

    /// The column, and whether it descends if the words say.
    pub fn ordering(&self, words: &[Token]) -> Result<(Option<Phrase>, Option<bool>), Reason> {
        let language = self.language;
        let found =
            (0..words.len()).find_map(|at| Some((at, language.starts_any(&words[at..], &[Ascending, Descending])?)));
        let (mut by, descending) = (words.to_vec(), found.map(|(_, (class, _))| class == Descending));
        if let Some((at, (_, len))) = found {
            let start = language.skip_end(&words[..at], &[In, From]).len();
            by.drain(start..at + len + usize::from(words.get(at + len).is_some_and(|own| own.is("order"))));
        }
        let by = language.skip_end(language.skip(&by, &[By, Of, In, Determiner]), &[Column]);
        // Anything more than a column's name may be a direction that is not known.
        let is_name = |own: &Token| {
            !own.is_mark()
                && !own.is_aside()
                && language.grammar(std::slice::from_ref(own), &[In, Of, From, Last]).is_none()
                && language.ordinal(own).is_none()
        };
        if !by.iter().all(is_name) {
            return Err(Reason::UnknownDirection);
        }
        Ok((language.name(by), descending))
    }
}
