//! What each verb asks for.

use crate::address::is_file_name;
use crate::class::Class::*;
use crate::class::Verb;
use crate::context::{Context, Read, doubt};
use crate::goal::reach;
use crate::key::keys;
use crate::opening::Command;
use crate::token::{Token, phrase};
use sayso_page::Area;
use sayso_step::{
    Act, Claim, Clause, Description, Form as Written, Goal, Input, Kind, Manner, Phrase, Predicate, Reason, Ref,
    Relation, Subject, Tab as Which, Value,
};

/// How long "a moment" or "a few seconds" is.
const MOMENT_MILLIS: u64 = 3000;

pub fn act(act: Act) -> Vec<Clause> {
    vec![Clause::Do(act)]
}

pub fn any_of(readings: impl IntoIterator<Item = Vec<Clause>>) -> Vec<Clause> {
    let readings: Vec<_> = readings.into_iter().filter(|own| !own.is_empty()).collect();
    if let [only] = &readings[..] { only.clone() } else { Clause::one_of(readings).into_iter().collect() }
}

pub fn click(target: Ref) -> Act {
    Act::Click { target, button: sayso_page::Button::Left, times: 1 }
}

impl Context<'_> {
    pub fn act(&self, command: &Command) -> Read {
        let language = self.language;
        let (rest, mut after) = (language.skip_end(&command.rest, &[Filler]), Vec::new());
        let in_new_tab = language.cuts(rest, &[In]).into_iter().find(|(_, own)| self.tab(own) == Some(Which::Nth(-1)));
        after.extend(in_new_tab.map(|_| Clause::Expect(Claim::new(Subject::Page, Predicate::InNewTab))));
        let rest = in_new_tab.map_or(rest, |(own, _)| own);
        let takes_values =
            matches!(command.verb, Verb::Fill | Verb::Set | Verb::Submit | Verb::Create | Verb::LogIn | Verb::Command);
        if !self.step.table.is_empty() && !takes_values
            || self.step.doc_string.is_some() && !matches!(command.verb, Verb::Fill | Verb::Set)
        {
            return Err(doubt(Reason::UnusedTable, &command.spoken));
        }
        let clauses = match self.in_browser(command).or_else(|| self.by_means(command)).or_else(|| self.rating(command))
        {
            Some(clauses) => clauses,
            None => self.by_verb(command, rest)?,
        };
        if clauses.is_empty() {
            Err(doubt(Reason::UnreadAct, &command.as_name()))
        } else {
            Ok([clauses, after].concat())
        }
    }

    fn by_verb(&self, command: &Command, rest: &[Token]) -> Read {
        let language = self.language;
        let is_page = language.only(
            rest,
            &[Determiner, Page, BrowserTab, It, Same, Earlier, Into, Using, By, Button, Browser, Pronoun, Filler],
        );
        let with_file = |clauses: Vec<Clause>| {
            any_of([
                clauses,
                if rest.iter().any(|own| is_file_name(&own.text)) { self.upload(rest) } else { Vec::new() },
            ])
        };
        let tick = |checked| self.each(rest, |target| Act::Tick { target, checked });
        let unfold = |open| self.each(rest, |target| Act::Unfold { target, open });
        let by_name = || self.other(command);
        Ok(match command.verb {
            Verb::Start if rest.is_empty() => vec![Clause::Note(phrase(&command.spoken))],
            Verb::Start | Verb::Open => return self.open(command, rest),
            Verb::Back if is_page => act(Act::Back),
            Verb::Forward if is_page => act(Act::Forward),
            Verb::Reload if is_page => act(Act::Reload),
            // A button may be called "Try again".
            Verb::Click | Verb::Press
                if command.rest.len() > rest.len() && language.only(&command.rest[rest.len()..], &[Filler]) =>
            {
                let whole = language.skip_end(language.skip(&command.rest, &[Determiner]), &[]);
                any_of([
                    if whole.iter().any(|own| own.quoted) { Vec::new() } else { self.click_by_name(whole) },
                    self.press(command.verb, rest),
                ])
            }
            Verb::Click | Verb::Press => self.press(command.verb, rest),
            Verb::DoubleClick => self.click(rest, sayso_page::Button::Double),
            Verb::RightClick => self.click(rest, sayso_page::Button::Right),
            Verb::Hover | Verb::Find => self.each(rest, |target| Act::Hover { target }),
            Verb::Set
                if command.base == "make"
                    && (language.names_goal(rest) || language.grammar(rest, &[Indefinite]).is_some()) =>
            {
                return self.create(&Command {
                    verb: Verb::Create,
                    spoken: vec![command.spoken[0].respelt("add")],
                    base: String::new(),
                    rest: rest.to_vec(),
                });
            }
            Verb::Fill | Verb::Set | Verb::Append => return self.fill(command, rest),
            Verb::Name => self.name_it(command, rest),
            Verb::Clear => {
                let empty = |field| Act::Fill {
                    inputs: vec![Input::of(field, Value::Given(Phrase::new("", Written::Quoted)))],
                    manner: Manner::Type,
                };
                any_of([self.exactly_named(command), self.each(rest, empty), tick(Some(false)), by_name()])
            }
            Verb::Leave => any_of([self.leave(rest), by_name()]),
            Verb::Choose => self.choose(command, rest),
            Verb::Tick => any_of([tick(Some(true)), if command.base == "enable" { by_name() } else { Vec::new() }]),
            Verb::Untick => any_of([tick(Some(false)), if command.base == "disable" { by_name() } else { Vec::new() }]),
            Verb::Toggle => tick(None),
            Verb::Mark | Verb::Assign => self.mark(command, rest),
            Verb::Expand => unfold(true),
            Verb::Collapse => unfold(false),
            Verb::Upload => any_of([
                self.upload(rest),
                if rest.iter().any(|own| is_file_name(&own.text)) { Vec::new() } else { by_name() },
            ]),
            Verb::Drag => with_file(self.drag(rest)),
            Verb::Move => any_of([by_name(), self.drag(rest)]),
            Verb::Scroll => self.scroll(rest),
            Verb::Wait => return self.wait(rest),
            Verb::Accept | Verb::Dismiss | Verb::Answer | Verb::Close => self.answer(command, rest),
            Verb::Remember => {
                let cuts = language.cuts(rest, &[As]).into_iter().rev();
                let mut all = cuts.filter_map(|(what, name)| {
                    Some(Clause::Remember { what: self.thing(what)?, name: language.name(name)? })
                });
                Vec::from_iter(all.next())
            }
            Verb::Same => language
                .after(rest, &[Of, In, Having])
                .and_then(|own| self.thing(own))
                .map(|row| act(Act::Repeat { row }))
                .unwrap_or_default(),
            Verb::LogIn => return self.log_in(command),
            Verb::LogOut if language.only(rest, &[Of, From, Determiner, Page, User, Actor]) => reach(Goal::LogOut),
            Verb::Search if !rest.is_empty() => self.search(command),
            Verb::Submit => return self.submit(command),
            Verb::Create => return self.create(command),
            Verb::Command if language.names_goal(rest) || !self.step.table.is_empty() => return self.create(command),
            Verb::Delete => self.delete(command),
            Verb::Rename => self.rename(command),
            Verb::Sort => self.sort(command),
            Verb::Command if command.base == "order" && !language.cuts(rest, &[By]).is_empty() => {
                any_of([self.sort(command), by_name()])
            }
            Verb::Filter => {
                any_of([self.filter(command), if command.base.starts_with("filter") { Vec::new() } else { by_name() }])
            }
            Verb::Command
                if command.base == "apply" && rest.len() > 1 && rest.last().is_some_and(|own| own.is("filter")) =>
            {
                let by = language.skip(&rest[..rest.len() - 1], &[Determiner]).to_vec();
                any_of([
                    self.filter(&Command { verb: Verb::Filter, spoken: Vec::new(), base: String::new(), rest: by }),
                    by_name(),
                ])
            }
            Verb::Command if ["view", "show"].contains(&command.base.as_str()) && !rest.is_empty() => {
                any_of([by_name(), self.open(command, rest).unwrap_or_default()])
            }
            Verb::Command if command.base == "activate" => any_of([by_name(), tick(Some(true))]),
            Verb::Command if command.base == "deactivate" => any_of([by_name(), tick(Some(false))]),
            Verb::Command
                if ["edit", "update"].contains(&command.base.as_str()) && rest.iter().any(|own| own.is("to")) =>
            {
                let set = Command {
                    verb: Verb::Set,
                    spoken: command.spoken.clone(),
                    base: String::new(),
                    rest: rest.to_vec(),
                };
                any_of([self.fill(&set, rest).unwrap_or_default(), by_name()])
            }
            Verb::Command if ["drop", "import"].contains(&command.base.as_str()) => {
                with_file(any_of([by_name(), self.drag(rest)]))
            }
            _ => by_name(),
        })
    }

    /// One act on all the words, or else one on each item of their list.
    pub fn each(&self, words: &[Token], make: impl Fn(Ref) -> Act) -> Vec<Clause> {
        let language = self.language;
        let one = |words: &[Token]| Some(Clause::Do(make(self.thing(words)?)));
        let items = Some(language.list(words)).filter(|items| items.len() > 1);
        // In `"A" and "B" in the sidebar`, the scope is said of both.
        let last = items.iter().flatten().next_back().copied().unwrap_or_default();
        let shared = (1..last.len()).find(|at| last[at - 1].quoted).map_or(&[][..], |at| &last[at..]);
        let with_scope = |item: &[Token]| {
            if item.last().is_some_and(|own| own.quoted) && item != last {
                one(&[item, shared].concat())
            } else {
                one(item)
            }
        };
        // In "the rows for A and B", so is what leads the first.
        let head = items.iter().flatten().next().and_then(|first| {
            Some(
                &first[..first.len()
                    - language
                        .cuts(first, &[Of, Next])
                        .last()
                        .filter(|(own, _)| language.heads(own).iter().any(|own| own.kind.is_some()))?
                        .1
                        .len()],
            )
        });
        let with_head = |item: &[Token]| {
            head.filter(|head| !item.starts_with(head) && item[0].is_proper())
                .map_or_else(|| with_scope(item), |head| one(&[head, item].concat()))
        };
        let listed = items.and_then(|items| items.into_iter().map(with_head).collect());
        any_of([Vec::from_iter(one(words)), listed.unwrap_or_default()])
    }

    /// A click on the control that has just these words as its name.
    pub fn exactly_named(&self, command: &Command) -> Vec<Clause> {
        if command.rest.iter().any(|own| own.quoted) { Vec::new() } else { self.click_by_name(&command.as_name()) }
    }

    pub fn click_by_name(&self, words: &[Token]) -> Vec<Clause> {
        let name = Phrase { form: Written::Quoted, ..phrase(words) };
        let own = Description { kind: Some(Kind::Button), ..Description::named(name) };
        self.led(&own.into()).map(|target| act(click(target))).unwrap_or_default()
    }

    /// "Start the import with the Go button" and "save it by pressing Enter" say themselves what to press.
    fn by_means(&self, command: &Command) -> Option<Vec<Clause>> {
        use Verb::*;
        let language = self.language;
        let is_goal = matches!(
            command.verb,
            Create
                | Command
                | Submit
                | Delete
                | Accept
                | Dismiss
                | Close
                | LogIn
                | LogOut
                | Open
                | Sort
                | Filter
                | Expand
                | Collapse
        );
        let (object, means) =
            *language.cuts(&command.rest, &[Using]).first().filter(|_| is_goal && self.step.table.is_empty())?;
        let note = Clause::Note(phrase(&[&command.spoken[..], object].concat()));
        let is_named = object.iter().any(Token::is_proper);
        // A note may say what is done, but not which one, or that it is not.
        let says_more = |at: usize| {
            language.grammar(&object[at..], &[Not, Only, Except]).is_some()
                || language.look(&object[at..]).is_some()
                || language.number(&object[at]).is_some()
                || object[at].is_aside()
        };
        if !is_named && (0..object.len()).any(says_more) {
            return Some(Vec::new());
        }
        if let Some(keys) = keys(means, language).filter(|keys| !keys.doubtful && !is_named) {
            return Some(vec![
                note,
                Clause::Do(Act::Press { keys: Phrase { text: keys.chord, ..phrase(means) }, target: None, times: 1 }),
            ]);
        }
        let mut control = self.thing(means).filter(|_| language.list(means).len() == 1)?;
        let is_clicked = command.rest.get(object.len() + 1).is_some_and(|own| {
            command.rest[object.len()].is("by")
                && language.verb(std::slice::from_ref(own)).is_some_and(|own| matches!(own.verb, Click | Press))
        });
        let is_answer =
            matches!(command.verb, Accept | Dismiss) && matches!(means, [only] if only.is_proper()) && !is_named;
        control
            .0
            .retain(|own| is_clicked || is_answer || matches!(own.kind, Some(Kind::Button | Kind::Link | Kind::Icon)));
        if is_named {
            control = control.related(&Relation::In, &language.thing(object)?);
        }
        (!control.0.is_empty()).then(|| vec![note, Clause::Do(click(control))])
    }

    /// The browser's own buttons and its address bar, whatever the verb.
    fn in_browser(&self, command: &Command) -> Option<Vec<Clause>> {
        let (language, words) = (self.language, &command.rest);
        if !matches!(command.verb, Verb::Click | Verb::Press | Verb::Fill) {
            return None;
        }
        let is_bar = |own: &[Token]| {
            own.len() > 1
                && language.is(language.skip(own, &[Determiner]), Url)
                && own.last().is_some_and(|own| own.is("bar"))
        };
        if let Some((address, _)) = language.cuts(words, &[Into]).into_iter().find(|(_, own)| is_bar(own)) {
            return Some(act(Act::Open { address: self.address_in(language.skip_end(address, &[Directly]))?.0 }));
        }
        let buttons =
            [("back", Act::Back), ("forward", Act::Forward), ("refresh", Act::Reload), ("reload", Act::Reload)];
        let (at, own) = buttons.into_iter().find_map(|(word, own)| {
            Some((words.iter().position(|token| token.text.eq_ignore_ascii_case(word))?, own))
        })?;
        let others = [&words[..at], &words[at + 1..]].concat();
        let is_browsers = others.iter().any(|own| own.key.starts_with("browser"))
            && language.only(&others, &[Determiner, Browser, Button, In, Of, Menu, Shape, Filler]);
        is_browsers.then(|| act(own))
    }

    /// "The new tab", "the first window".
    fn tab(&self, words: &[Token]) -> Option<Which> {
        let language = self.language;
        let (_, len) = language.ends_any(words, &[BrowserTab])?;
        let which = language.skip(&words[..words.len() - len], &[Determiner, Indefinite]);
        match which {
            [only] if only.is("other") => Some(Which::Other),
            _ if language.is(which, Newest) => Some(Which::Nth(-1)),
            _ if language.is(which, Earlier) => Some(Which::Nth(1)),
            _ => language.rank(which).filter(|(_, len)| *len == which.len()).map(|(nth, _)| Which::Nth(nth)),
        }
    }

    fn open(&self, command: &Command, rest: &[Token]) -> Read {
        let language = self.language;
        if let Some((address, note)) = self.address_in(rest).filter(|_| self.lead.is_empty()) {
            return Ok(note.map(Clause::Note).into_iter().chain(act(Act::Open { address })).collect());
        }
        if rest.iter().any(|own| crate::address::is_address(&own.text)) {
            return Ok(Vec::new());
        }
        if rest.len() > 2
            && language.has(&rest[0], Indefinite)
            && language.has(&rest[1], New)
            && self.tab(rest).is_none()
        {
            let spoken = vec![command.spoken[0].respelt("add")];
            return self.create(&Command { verb: Verb::Create, spoken, base: String::new(), rest: rest.to_vec() });
        }
        // "Open X for editing" is to edit X.
        if let [record @ .., link, gerund] = rest
            && link.is("for")
            && gerund.key.ends_with("ing")
            && let Some(own) = language.verb(std::slice::from_ref(gerund)).filter(|own| own.verb == Verb::Command)
        {
            return Ok(self.other(&Command {
                verb: own.verb,
                spoken: vec![gerund.respelt(&own.base)],
                base: own.base,
                rest: record.to_vec(),
            }));
        }
        let stations: Option<Vec<Clause>> = rest
            .split(|own| own.is(">"))
            .map(|own| Some(Clause::Reach(Goal::GoTo { place: self.thing(own)? })))
            .collect();
        // "Go to Reports using the top navigation".
        let through = language
            .cuts(rest, &[Using])
            .into_iter()
            .find_map(|(place, way)| Some(self.thing(place)?.related(&Relation::In, &language.thing(way)?)));
        let tab = self.tab(rest).map(|to| act(Act::SwitchTab { to }));
        // "Proceed to checkout" is often a button's name.
        let by_name = if command.base.starts_with("proceed") { self.exactly_named(command) } else { Vec::new() };
        Ok(any_of([
            tab.unwrap_or_default(),
            by_name,
            through.map(|place| reach(Goal::GoTo { place })).or(stations).unwrap_or_default(),
        ]))
    }

    /// "5 seconds", as milliseconds.
    pub fn duration(&self, words: &[Token]) -> Option<u64> {
        let language = self.language;
        let (number, unit) = match words {
            [both] => both
                .text
                .split_at_checked(both.text.find(char::is_alphabetic)?)
                .map(|(number, unit)| (Token::word(number), Token::word(unit)))?,
            [number, unit] => (number.clone(), unit.clone()),
            _ => return None,
        };
        let amount = number
            .text
            .parse::<f64>()
            .ok()
            .or(language.number(&number).map(|own| own as f64))
            .or(language.has(&number, Indefinite).then_some(1.0))?;
        let (_, millis) = [(Seconds, 1e3), (Minutes, 6e4), (Millis, 1.0)]
            .into_iter()
            .find(|(class, _)| language.has(&unit, *class))?;
        Some((amount * millis) as u64).filter(|millis| *millis <= 86_400_000)
    }

    fn wait(&self, rest: &[Token]) -> Read {
        let language = self.language;
        let words = language.skip(rest, &[Until]);
        if let Some(millis) = self.duration(language.skip(words, &[AtLeast, Roughly])) {
            return Ok(act(Act::Wait { millis }));
        }
        if language.is(words, Moment) {
            return Ok(act(Act::Wait { millis: MOMENT_MILLIS }));
        }
        // "For X to appear" is "X should appear".
        let to = (1..words.len()).rfind(|at| {
            words[*at].is("to") && language.grammar(&words[at + 1..], &[Is, Shown, Gone, Shows, Equals]).is_some()
        });
        // With nothing to wait for, it is the page.
        if language.only(words, &[Determiner, Page, Shown, Of, Is, Done, It]) {
            return Ok(vec![Clause::Expect(Claim::new(Subject::Page, Predicate::Loaded))]);
        }
        let mut words = words.to_vec();
        to.into_iter().for_each(|at| words[at] = words[at].respelt("should"));
        self.claims(&words, true)
    }

    fn answer(&self, command: &Command, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        let is_dialog = |words: &[Token]| {
            let is_it = |own: &Description| {
                own.kind == Some(Kind::Area(Area::Dialog)) && own.name.is_none() && own.noun.is_none() && own.is_bare()
            };
            language.only(words, &[It])
                || language
                    .thing(language.skip(words, &[Determiner, Browser]))
                    .is_some_and(|own| own.0.iter().any(is_it))
        };
        let is_tab = language.ends_any(rest, &[BrowserTab]).is_some()
            && language.only(rest, &[Determiner, Same, Newest, BrowserTab]);
        let answer = |accept, text, about| act(Act::Answer { accept, text, about });
        if command.verb == Verb::Answer {
            // "Answer Question 1 with X" and "answer No to Question 1" give a field its value.
            let as_field = self
                .inputs(rest, if language.cuts(rest, &[Using]).is_empty() { Manner::Choose } else { Manner::Set })
                .ok()
                .filter(|_| {
                    rest.len() > 2 && language.find(rest, &[Dialog]).is_none_or(|(at, _)| rest[at].is_proper())
                });
            let as_field = as_field.map(|inputs| act(Act::Fill { inputs, manner: Manner::Set })).unwrap_or_default();
            // "Answer the prompt with X", "answer OK to the confirmation".
            let with = language.cuts(rest, &[Using]).into_iter().find(|(own, _)| is_dialog(own)).map(|(_, text)| text);
            let to = language.cuts(rest, &[Into]).into_iter().find(|(_, own)| is_dialog(own)).map(|(text, _)| text);
            let text = with.or(to).unwrap_or(rest);
            let says = |class| text.len() == 1 && language.has(&Token::word(&text[0].text), class);
            let verb = text
                .first()
                .filter(|_| text.len() == 1)
                .and_then(|own| language.verb(&[Token::word(&own.text)]))
                .map(|own| own.verb);
            return match language.name(text) {
                _ if says(Yes) || verb == Some(Verb::Accept) => answer(true, None, None),
                _ if says(No) || verb == Some(Verb::Dismiss) => answer(false, None, None),
                text => any_of([
                    as_field,
                    text.map(|text| answer(true, Some(text), None)).unwrap_or_default(),
                    self.other(command),
                ]),
            };
        }
        let accept = command.verb == Verb::Accept;
        let close = || self.each(rest, |target| Act::Close { target });
        let is_layer = language.thing(rest).is_some_and(|own| {
            own.is_kind(|kind| {
                matches!(
                    kind,
                    Kind::Area(Area::Dialog | Area::Menu) | Kind::Dropdown | Kind::Message(_) | Kind::Toast(_)
                )
            })
        });
        match () {
            _ if command.verb == Verb::Close && is_tab => act(Act::CloseTab),
            _ if is_dialog(rest) && !rest.is_empty() => {
                if command.verb == Verb::Close {
                    close()
                } else {
                    answer(accept, None, None)
                }
            }
            _ if rest.is_empty() => any_of([answer(accept, None, None), self.other(command)]),
            _ if is_layer && !accept => close(),
            _ => {
                let about = language
                    .noun(language.skip_end(language.skip(rest, &[Determiner]), &[Dialog]))
                    .map(|own| answer(accept, None, Some(own)));
                let agree = if accept {
                    self.each(rest, |target| Act::Tick { target, checked: Some(true) })
                } else {
                    Vec::new()
                };
                // "Confirm the password x" fills its twin.
                let twin = self
                    .inputs(&command.as_name(), Manner::Set)
                    .ok()
                    .filter(|_| accept && rest.iter().any(Token::is_proper));
                let twin = twin.map(|inputs| act(Act::Fill { inputs, manner: Manner::Type }));
                // "The preview" may be a dialog about that.
                let layer = language
                    .noun(language.skip_end(language.skip(rest, &[Determiner]), &[Section]))
                    .filter(|_| command.verb == Verb::Close);
                let layer = layer
                    .map(|noun| Description { noun: Some(noun), ..Description::of_kind(Kind::Area(Area::Dialog)) });
                any_of([
                    about.filter(|_| command.verb != Verb::Close).unwrap_or_default(),
                    self.other(command),
                    layer.map(|own| act(Act::Close { target: own.into() })).unwrap_or_default(),
                    agree,
                    twin.unwrap_or_default(),
                ])
            }
        }
    }
}
