//! Verbs that give a field a value.

use crate::act::{act, any_of, click};
use crate::address::is_file_name;
use crate::class::Class::*;
use crate::class::Verb;
use crate::context::{Context, Read, doubt};
use crate::goal::reach;
use crate::key::keys;
use crate::opening::Command;
use crate::token::{Token, phrase};
use sayso_page::State;
use sayso_step::{
    Act, Claim, Clause, Comparison, Description, Form as Written, Goal, Input, Kind, Manner, Phrase, Predicate, Reason,
    Ref, Relation, Subject, Value,
};

impl Context<'_> {
    pub fn fill(&self, command: &Command, rest: &[Token]) -> Read {
        let language = self.language;
        if let Some(clauses) = self.each_in_turn(rest) {
            return Ok(clauses);
        }
        // "Using the dropdown" says only what any step does.
        let by_its_kind = language.cuts(rest, &[Using]).pop().filter(|(own, means)| {
            command.verb == Verb::Set
                && own.len() > 2
                && means.len() > 1
                && language.has(&means[0], Determiner)
                && language.only(means, &[Determiner, Dropdown, Field, Slider])
        });
        let rest = by_its_kind.map_or(rest, |(own, _)| own);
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
        match (range, self.change_of_value(command, rest)) {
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
        let mut inputs = self.inputs(words, manner);
        // What is given to a thing is not for the field that has the cursor.
        if let Ok([only]) = inputs.as_deref_mut()
            && words.len() < rest.len()
        {
            only.0.retain(|own| !own.field.0.iter().any(|own| own.is_earlier) || words.len() == 1);
            inputs = inputs.ok().filter(|own| !own[0].0.is_empty()).ok_or_else(|| doubt(Reason::UnreadAct, words));
        }
        let edits = inputs
            .iter()
            .filter(|inputs| command.verb == Verb::Set && inputs.len() == 1)
            .flat_map(|inputs| edit_of(&inputs[0]));
        let others = match command.base.as_str() {
            "use" if keys(rest, language).is_some_and(|own| !own.doubtful) => return Ok(self.press(Verb::Press, rest)),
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

    /// "Give it 4 stars", "rate it four stars".
    pub fn rating(&self, command: &Command) -> Option<Vec<Clause>> {
        let language = self.language;
        let [number, unit] = language.skip(language.skip_end(&command.rest, &[Filler]), &[It]) else { return None };
        let is_rating = ["give", "rate"].contains(&command.base.as_str()) && language.has(unit, Stars);
        let text = language.number(number).filter(|_| is_rating)?.to_string();
        let field = Description::named(Phrase { text: "rating".into(), ..phrase(std::slice::from_ref(unit)) });
        let value = Value::Given(Phrase { text, ..phrase(std::slice::from_ref(number)) });
        Some(act(Act::Fill { inputs: vec![Input::of(self.led(&field.into())?, value)], manner: Manner::Set }))
    }

    /// "Change X from A to B" and "replace A with B in X" are for a field that holds A.
    fn change_of_value(&self, command: &Command, rest: &[Token]) -> Option<Vec<Clause>> {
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
        let field = self.field(field)?.map(|own| Description { kind: own.kind.or(Some(Kind::Field)), ..own });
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
    pub fn name_it(&self, command: &Command, rest: &[Token]) -> Vec<Clause> {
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
    pub fn leave(&self, rest: &[Token]) -> Vec<Clause> {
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

    pub fn choose(&self, command: &Command, rest: &[Token]) -> Vec<Clause> {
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
        // "A, then B as the region" is a path through one dropdown.
        if let Some((path, field)) =
            language.cuts(rest, &[As]).first().filter(|(path, _)| !language.cuts(path, &[Then]).is_empty())
        {
            let field = self
                .field(field)
                .map(|own| click(own.map(|own| Description { kind: own.kind.or(Some(Kind::Dropdown)), ..own })));
            let stations =
                language.list(path).into_iter().map(|own| Some(Act::Choose { option: language.thing(own)? }));
            return [field]
                .into_iter()
                .chain(stations)
                .map(|own| own.map(Clause::Do))
                .collect::<Option<_>>()
                .unwrap_or_default();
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
    pub fn mark(&self, command: &Command, rest: &[Token]) -> Vec<Clause> {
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

    pub fn upload(&self, rest: &[Token]) -> Vec<Clause> {
        let language = self.language;
        let (files, others): (Vec<Token>, Vec<Token>) = rest.iter().cloned().partition(|own| is_file_name(&own.text));
        let place = language.skip(&others, &[Determiner, Indefinite, File, Image, Naming, And, Into, Using, It]);
        let target = if place.is_empty() { self.led(&Description::default().into()) } else { self.thing(place) };
        let files = files.iter().map(|own| phrase(std::slice::from_ref(own))).collect();
        target
            .map(|own| act(Act::Upload { files, target: Some(own).filter(|own| own.0 != [Description::default()]) }))
            .unwrap_or_default()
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
