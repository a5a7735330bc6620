//! What each verb asks for.

use crate::address::is_file_name;
use crate::class::Class::*;
use crate::class::Verb;
use crate::context::{Context, Read, doubt};
use crate::goal::reach;
use crate::key::keys;
use crate::opening::Command;
use crate::thing::scoped;
use crate::token::{Token, phrase};
use sayso_page::{Area, Landing, Scroll as Way, State};
use sayso_step::{
    Act, Claim, Clause, Comparison, Description, Form as Written, Goal, Input, Kind, Manner, Phrase, Predicate, Reason,
    Ref, Relation, Subject, Tab as Which, Value,
};

const MOST_TIMES: usize = 100;

fn act(act: Act) -> Vec<Clause> {
    vec![Clause::Do(act)]
}

fn any_of(readings: impl IntoIterator<Item = Vec<Clause>>) -> Vec<Clause> {
    let readings: Vec<_> = readings.into_iter().filter(|own| !own.is_empty()).collect();
    if let [only] = &readings[..] { only.clone() } else { Clause::one_of(readings).into_iter().collect() }
}

fn click(target: Ref) -> Act {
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
        let clauses = match self.by_means(command) {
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
        let is_page = language.only(rest, &[Determiner, Page, BrowserTab, It, Same, Earlier, Into, Using, Button]);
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
            Verb::Drag => self.drag(rest),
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
            Verb::LogOut if language.only(rest, &[Of, From, Determiner, Page, User]) => reach(Goal::LogOut),
            Verb::Search if !rest.is_empty() => self.search(command),
            Verb::Submit => return self.submit(command),
            Verb::Create => return self.create(command),
            Verb::Command if language.names_goal(rest) || !self.step.table.is_empty() => return self.create(command),
            Verb::Delete => self.delete(command),
            Verb::Rename => self.rename(command),
            Verb::Sort => self
                .criterion(command)
                .and_then(|(noun, by)| Some(reach(Goal::Sort { noun, by: language.name(by)? })))
                .unwrap_or_default(),
            Verb::Filter => self.criterion(command).map_or_else(Vec::new, |(noun, by)| {
                reach(Goal::Filter {
                    noun,
                    by: phrase(by),
                    inputs: self.inputs(by, Manner::Choose).unwrap_or_default(),
                })
            }),
            _ => by_name(),
        })
    }

    /// One act on all the words, or else one on each item of their list.
    fn each(&self, words: &[Token], make: impl Fn(Ref) -> Act) -> Vec<Clause> {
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
        let listed = items.and_then(|items| items.into_iter().map(with_scope).collect());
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
            Create | Command | Submit | Delete | Accept | Dismiss | Close | LogIn | LogOut | Open
        );
        let (object, means) =
            *language.cuts(&command.rest, &[Using]).first().filter(|_| is_goal && self.step.table.is_empty())?;
        let note = Clause::Note(phrase(&[&command.spoken[..], object].concat()));
        let is_named = object.iter().any(Token::is_proper);
        if let Some(keys) = keys(means, language).filter(|keys| !keys.doubtful && !is_named) {
            return Some(vec![
                note,
                Clause::Do(Act::Press { keys: Phrase { text: keys.chord, ..phrase(means) }, target: None, times: 1 }),
            ]);
        }
        let mut control = self.thing(means).filter(|_| language.list(means).len() == 1)?;
        control.0.retain(|own| matches!(own.kind, Some(Kind::Button | Kind::Link | Kind::Icon)));
        if is_named {
            control = control.related(&Relation::In, &language.thing(object)?);
        }
        (!control.0.is_empty()).then(|| vec![note, Clause::Do(click(control))])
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

    fn click(&self, words: &[Token], button: sayso_page::Button) -> Vec<Clause> {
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
                let verb = language
                    .verb(purpose)
                    .filter(|verb| !purpose[0].is_proper() && verb.base.starts_with(&purpose[0].key))?;
                let object = language.skip(&purpose[verb.len..], &[Determiner]);
                let (target, is_vague) = (
                    self.thing(own)?,
                    language.only(object, &[It, Changes, Dialog, Dropdown, Menu, Page, Up, Down])
                        || language.ends_any(object, &[It]).is_some(),
                );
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
    fn press(&self, verb: Verb, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        let (words, times) = self.repeats(rest);
        let of_browser =
            [("back", Act::Back), ("forward", Act::Forward), ("refresh", Act::Reload), ("reload", Act::Reload)];
        if let [browser, name, ..] = language.skip_end(language.skip(words, &[Determiner]), &[Button])
            && browser.key.starts_with("browser")
            && let Some((_, own)) = of_browser.into_iter().find(|(word, _)| name.is(word))
        {
            return act(own);
        }
        let (own, place) =
            language.cuts(words, &[In]).into_iter().find(|(own, _)| !own.is_empty()).unwrap_or((words, &[]));
        let (own, purpose) = own.split_at(language.find(own, &[Purpose]).map_or(own.len(), |(at, _)| at));
        let is_key = |found: &crate::key::Keys| {
            let is_no_name =
                found.chord.starts_with("Arrow") || found.chord.starts_with("Page") || found.chord.len() == 2;
            (!found.doubtful || is_no_name) && (verb == Verb::Press || language.find(own, &[Key]).is_some())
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

    fn fill(&self, command: &Command, rest: &[Token]) -> Read {
        let language = self.language;
        if let Some(clauses) = self.each_in_turn(rest) {
            return Ok(clauses);
        }
        let manner = match command.verb {
            Verb::Set => Manner::Set,
            Verb::Append => Manner::Append,
            _ => Manner::Type,
        };
        if let [.., by, amount] = rest
            && manner == Manner::Set
            && language.has(by, By)
            && amount.text.contains(char::is_numeric)
        {
            return Err(doubt(Reason::Arithmetic, &rest[rest.len() - 2..]));
        }
        let range = self.range(rest).map(|input| act(Act::Fill { inputs: vec![input], manner: Manner::Set }));
        match (range, self.from_to(command, rest)) {
            (Some(range), change) => return Ok(any_of([range, change.unwrap_or_default()])),
            (None, Some(change)) => return Ok(change),
            (None, None) => {}
        }
        // "Give it a score of 4" is said of what the page is about.
        let given = language.after(rest, &[It]).or_else(|| {
            language
                .after(rest, &[Determiner])
                .and_then(|own| own.get(1..))
                .filter(|own| language.grammar(own, &[Determiner]).is_some())
        });
        let (words, manner) = given.filter(|_| command.base == "give").map_or((rest, manner), |own| (own, Manner::Set));
        let inputs = self.inputs(words, manner);
        let edits = inputs
            .iter()
            .filter(|inputs| command.verb == Verb::Set && inputs.len() == 1)
            .flat_map(|inputs| edit_of(&inputs[0]));
        let others = match command.base.as_str() {
            "use" => self
                .thing(rest)
                .filter(|own| own.is_kind(Kind::is_control))
                .map(|own| act(click(own)))
                .unwrap_or_default(),
            "complete" if self.step.table.is_empty() => {
                any_of([self.other(command), self.each(rest, |target| Act::Tick { target, checked: Some(true) })])
            }
            _ if self.step.table.is_empty() && self.step.doc_string.is_none() && !rest.iter().any(|own| own.quoted) => {
                self.exactly_named(command)
            }
            _ => Vec::new(),
        };
        let edits: Vec<Clause> = edits.collect();
        match inputs {
            Ok(inputs) => Ok(any_of([act(Act::Fill { inputs, manner }), edits, others])),
            Err(own)
                if others.is_empty()
                    || own.reason != Reason::UnreadAct
                    || !["use", "complete"].contains(&command.base.as_str()) =>
            {
                Err(own)
            }
            Err(_) => Ok(others),
        }
    }

    /// "Change X from A to B" and "replace A with B in X" are for a field that holds A.
    fn from_to(&self, command: &Command, rest: &[Token]) -> Option<Vec<Clause>> {
        let language = self.language;
        let (field, old, new) = if command.base == "replace" {
            let (old, rest) =
                *language.cuts(rest, &[Using]).first().filter(|(old, _)| old.len() == 1 && old[0].is_proper())?;
            let (new, field) = *language.cuts(rest, &[In]).first()?;
            (field, old, new)
        } else {
            let at = rest.iter().position(|own| own.is("from")).filter(|_| command.verb == Verb::Set)?;
            let (old, new) = *language.cuts(&rest[at + 1..], &[With]).last()?;
            (&rest[..at], old, new)
        };
        let field = self.thing(field)?;
        let holds = Claim::new(
            Subject::Thing(field.clone()),
            Predicate::Matches { how: Comparison::Is, value: language.name(old)? },
        );
        let inputs = vec![Input::of(field, Value::Given(language.name(new)?))];
        Some(vec![Clause::Expect(holds), Clause::Do(Act::Fill { inputs, manner: Manner::Set })])
    }

    /// "Type each of these into the box, pressing Enter after each one", over a table of one column.
    fn each_in_turn(&self, words: &[Token]) -> Option<Vec<Clause>> {
        let (language, table) = (self.language, &self.step.table);
        let at = (0..words.len()).find(|at| language.verb(&words[*at..]).is_some_and(|own| own.verb == Verb::Press))?;
        let field = language.after(language.skip(&words[..at], &[All, Following, Determiner, Row]), &[Into]);
        let field = self.thing(
            language.skip_end(field.filter(|_| !table.is_empty() && table.iter().all(|row| row.len() == 1))?, &[And]),
        )?;
        let key = language.skip_end(&words[at + 1..], &[Row, All, After]);
        let keys = Phrase { text: keys(key, language)?.chord, ..phrase(key) };
        let one = |row: &Vec<String>| {
            let inputs = vec![Input::of(field.clone(), Value::Given(Phrase::new(&row[0], Written::Quoted)))];
            [Act::Fill { inputs, manner: Manner::Type }, Act::Press { keys: keys.clone(), target: None, times: 1 }]
                .map(Clause::Do)
        };
        Some(table.iter().flat_map(one).collect())
    }

    /// "Name it X", "describe it as X", "call the table X": the verb says which field.
    fn name_it(&self, command: &Command, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        let noun = language
            .after(rest, &[Determiner])
            .filter(|own| own.len() > 1)
            .and_then(|own| Some((language.noun(&own[..1])?, &own[1..])));
        let Some((noun, value)) =
            language.after(rest, &[It]).map(|own| (None, own)).or(noun.map(|(noun, own)| (Some(noun), own)))
        else {
            return Vec::new();
        };
        let labels: &[&str] = if command.base == "describe" { &["description"] } else { &["name", "title"] };
        let label = |text: &&str| Description {
            noun: noun.clone(),
            ..Description::named(Phrase { text: text.to_string(), form: Written::Plain, ..phrase(&command.spoken) })
        };
        let input = self.led(&Ref(labels.iter().map(label).collect())).zip(language.name(language.skip(value, &[As])));
        input
            .map(|(field, value)| {
                act(Act::Fill { inputs: vec![Input::of(field, Value::Given(value))], manner: Manner::Type })
            })
            .unwrap_or_default()
    }

    /// To leave something as it is said to be is to check that it is so. A text field is made empty.
    fn leave(&self, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        let state = language
            .ends_any(rest, &[Blank, Checked, Unchecked])
            .map(|(class, len)| (class, &rest[..rest.len() - len]));
        let claim = |words: &[Token], predicate, negated| {
            Some(vec![Clause::Expect(Claim { negated, ..Claim::new(Subject::Thing(self.thing(words)?), predicate) })])
        };
        match state {
            Some((Blank, words)) => self.each(words, |field| Act::Fill {
                inputs: vec![Input::of(field, Value::Given(Phrase::new("", Written::Quoted)))],
                manner: Manner::Set,
            }),
            Some((class, words)) => {
                claim(words, Predicate::State { state: State::Checked }, class == Unchecked).unwrap_or_default()
            }
            None => {
                let (words, value) = language.cuts(rest, &[As, Equals]).first().copied().unwrap_or_default();
                language
                    .name(value)
                    .and_then(|value| claim(words, Predicate::Matches { how: Comparison::Is, value }, false))
                    .unwrap_or_default()
            }
        }
    }

    fn choose(&self, command: &Command, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        if language.find(rest, &[File]).is_some() && rest.iter().any(|own| is_file_name(&own.text)) {
            return self.upload(rest);
        }
        if rest.iter().any(|own| own.is(">")) {
            return self.click(rest, sayso_page::Button::Left);
        }
        if let Some(input) = self.range(rest) {
            return act(Act::Fill { inputs: vec![input], manner: Manner::Set });
        }
        // "Select A and B using their checkboxes".
        let by_boxes = language
            .cuts(rest, &[Using])
            .into_iter()
            .find(|(_, own)| language.only(own, &[Determiner, Checkbox, AnyBox]));
        if let Some((words, _)) = by_boxes {
            return self.each(words, |target| Act::Tick { target, checked: Some(true) });
        }
        let fill = self.inputs(rest, Manner::Choose).map(|inputs| act(Act::Fill { inputs, manner: Manner::Choose }));
        // "Select all" may be a name itself.
        any_of([
            fill.unwrap_or_default(),
            self.each(rest, |option| Act::Choose { option }),
            self.exactly_named(command),
        ])
    }

    /// "Mark X as done", "assign X to Ann": by a button, by the row's box, or by a field that offers the value.
    fn mark(&self, command: &Command, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        let mut readings = vec![self.other(command)];
        for (record, value) in language.cuts(rest, &[With]).into_iter().filter(|(record, _)| !record.is_empty()) {
            let value = language.skip(value, &[Determiner]);
            let tick =
                |words: &[Token], checked| self.each(words, |target| Act::Tick { target, checked: Some(checked) });
            if language.is(value, Done) || language.is(value, Undone) {
                readings.push(tick(record, language.is(value, Done)));
            } else if language.is(record, It) {
                readings.push(tick(value, true));
            }
            let field = match command.verb {
                Verb::Assign => Description::named(Phrase { text: "assignee".into(), ..phrase(&command.spoken) }),
                _ => Description::of_kind(Kind::Dropdown),
            };
            let edit = self.thing(record).zip(language.name(value)).map(|(record, value)| {
                let mut input = Input::of(field.into(), Value::Given(value));
                input.0[0].only_if = (command.verb == Verb::Mark).then_some(sayso_step::Proviso::Offered);
                Goal::Edit { record, input }
            });
            readings.extend(edit.map(reach));
        }
        if readings.len() == 1 && command.verb == Verb::Mark {
            readings.push(self.each(rest, |target| Act::Tick { target, checked: Some(true) }));
        }
        any_of(readings)
    }

    fn upload(&self, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        let (files, others): (Vec<Token>, Vec<Token>) = rest.iter().cloned().partition(|own| is_file_name(&own.text));
        let place = language.skip(&others, &[Determiner, Indefinite, File, Naming, And, Into, Using, It]);
        let target = if place.is_empty() { self.led(&Description::default().into()) } else { self.thing(place) };
        let files = files.iter().map(|own| phrase(std::slice::from_ref(own))).collect();
        target
            .map(|own| act(Act::Upload { files, target: Some(own).filter(|own| own.0 != [Description::default()]) }))
            .unwrap_or_default()
    }

    fn drag(&self, rest: &[Token]) -> Vec<Clause> {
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

    fn scroll(&self, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        let words = language.skip(rest, &[Determiner, Page]);
        let way = language.grammar(words, &[Up, Down]).map(|(class, _)| if class == Up { Way::Up } else { Way::Down });
        let place = language.skip(words, &[Up, Down, Determiner, Page, Of, Until]);
        let end = language.grammar(place, &[Top, Bottom]).filter(|(_, len)| language.only(&place[*len..], &[Corner]));
        match end {
            Some((class, _)) => act(Act::Scroll { to: if class == Top { Way::Top } else { Way::Bottom } }),
            None if place.is_empty() => act(Act::Scroll { to: way.unwrap_or(Way::Down) }),
            None => self.each(language.skip_end(place, &[Shown, Is]), |target| Act::ScrollTo { target }),
        }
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
        if let Some(millis) = self.duration(language.skip(words, &[AtLeast])) {
            return Ok(act(Act::Wait { millis }));
        }
        // "For X to appear" is "X should appear".
        let to = (1..words.len()).rfind(|at| {
            words[*at].is("to") && language.grammar(&words[at + 1..], &[Is, Shown, Gone, Shows, Equals]).is_some()
        });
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
            language.only(words, &[It]) || language.thing(words).is_some_and(|own| own.0.iter().any(is_it))
        };
        let is_tab = language.ends_any(rest, &[BrowserTab]).is_some()
            && language.only(rest, &[Determiner, Same, Newest, BrowserTab]);
        let answer = |accept, text, about| act(Act::Answer { accept, text, about });
        if command.verb == Verb::Answer {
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
                text => {
                    any_of([text.map(|text| answer(true, Some(text), None)).unwrap_or_default(), self.other(command)])
                }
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
                any_of([
                    about.filter(|_| command.verb != Verb::Close).unwrap_or_default(),
                    self.other(command),
                    agree,
                    twin.unwrap_or_default(),
                ])
            }
        }
    }
}

/// "Change the email of Bob to x" may take opening Bob's editor first.
fn edit_of(input: &Input) -> Option<Clause> {
    input.0.iter().filter(|own| own.only_if.is_none()).find_map(|own| {
        let of_record = |field: &&Description| {
            field.name.is_some()
                && matches!(&field.within[..], [only] if only.relation == Relation::In && only.place.name.is_some())
        };
        let fields: Vec<&Description> = own.field.0.iter().filter(of_record).collect();
        let record = Ref(fields.iter().map(|field| field.within[0].place.clone()).collect());
        let field = Description { within: Vec::new(), ..(*fields.first()?).clone() };
        Some(Clause::Reach(Goal::Edit { record, input: Input::of(field.into(), own.value.clone()) }))
    })
}
