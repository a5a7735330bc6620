//! Goals, and verbs that are the app's own.

use crate::act::any_of;
use crate::address::is_address;
use crate::class::Class::*;
use crate::context::{Context, Read, doubt};
use crate::opening::Command;
use crate::thing::scoped;
use crate::token::{Token, phrase};
use sayso_page::Area;
use sayso_step::{
    Act, Clause, Description, Form as Written, Goal, Input, Kind, Manner, Phrase, Reason, Ref, Relation, Value,
};

pub fn reach(goal: Goal) -> Vec<Clause> {
    vec![Clause::Reach(goal)]
}

/// Asides are details of a goal, like any other.
fn flattened(words: &[Token]) -> Vec<Token> {
    let parted = |token: &Token| match token.is_aside() {
        true => [&[Token::word(",")], &token.aside[..], &[Token::word(",")]].concat(),
        false => vec![token.clone()],
    };
    words.iter().flat_map(parted).collect()
}

impl Context<'_> {
    /// How a control that does this would be named: by all the words, or by the verb, in the row of its object.
    pub fn control(&self, command: &Command) -> Option<Ref> {
        let (language, rest) = (self.language, self.language.skip_end(&command.rest, &[Filler]));
        let verb = |words: &[Token]| Phrase { form: Written::Plain, ..phrase(words) };
        let with_object = |name: Phrase, object: &[Token]| -> Vec<Description> {
            let own = Description::named(name);
            let bare = language.skip(object, &[Determiner]);
            if bare.is_empty() || language.is(bare, It) || language.is(bare, Changes) {
                return vec![own];
            }
            let noun = language.noun(bare).map(|noun| Description { noun: Some(noun), ..own.clone() });
            let in_row = language.thing(object).map(|row| Ref::from(own).related(&Relation::In, &row));
            noun.into_iter().chain(in_row.unwrap_or_default().0).collect()
        };
        let whole = language.thing(&[&command.spoken[..], rest].concat()).unwrap_or_default().0;
        let is_verbs =
            |own: &Description| own.name.as_ref().is_some_and(|name| name.span.start == command.spoken[0].span.start);
        let mut found: Vec<Description> = whole.into_iter().filter(|own| is_verbs(own) && own.noun.is_none()).collect();
        found.extend(with_object(verb(&command.spoken), rest));
        // "Add X to the basket" is "Add to basket" for X.
        for at in (1..rest.len()).filter(|at| language.grammar(&rest[*at..], &[Into, From]).is_some()) {
            let name = [&command.spoken[..], &rest[at..]].concat();
            let name =
                Phrase { text: name.iter().map(|own| own.text.as_str()).collect::<Vec<_>>().join(" "), ..verb(&name) };
            found.splice(..0, with_object(name, &rest[..at]));
        }
        found.truncate(Ref::MOST_READINGS);
        self.led(&Ref(found))
    }

    pub fn other(&self, command: &Command) -> Vec<Clause> {
        let verb = phrase(&command.spoken);
        self.control(command).map(|control| reach(Goal::Other { verb, control })).unwrap_or_default()
    }

    pub fn log_in(&self, command: &Command) -> Read {
        let (language, words) = (self.language, flattened(&command.rest));
        let missing = || doubt(Reason::MissingCredentials, &command.rest);
        let unread = || doubt(Reason::UnreadAct, &command.rest);
        if !self.step.table.is_empty() {
            return Ok(reach(Goal::LogIn { user: None, password: None, inputs: self.inputs(&words, Manner::Set)? }));
        }
        // "At /login" may stand anywhere.
        let address = (0..words.len()).find(|at| {
            is_address(&words[*at].text)
                && (*at == 0 || language.ends_any(&words[..*at], &[In, Of, Into, Page, Url]).is_some())
        });
        let mut clauses = Vec::from_iter(address.map(|at| Clause::Do(Act::Open { address: phrase(&words[at..=at]) })));
        let words = address.map_or(words.clone(), |at| {
            [language.skip_end(&words[..at], &[In, Of, Into, Page, Url, Determiner]), &words[at + 1..]].concat()
        });
        // "To the shop".
        let start = (0..words.len()).find(|at| language.grammar(&words[*at..], &[As, Using]).is_some()).unwrap_or(0);
        let (place, words) =
            words.split_at(if language.grammar(&words, &[In, Of, Determiner]).is_some() { start } else { 0 });
        let opened = self.address_in(place).map(|(address, _)| Clause::Do(Act::Open { address }));
        if opened.is_none() && !language.only(place, &[In, Of, Determiner, Page, User]) {
            language.noun(language.skip(place, &[In, Of, Determiner])).ok_or_else(unread)?;
            clauses.push(Clause::Note(phrase(place)));
        }
        clauses.extend(opened);
        let (mut user, mut password, mut inputs) = (None, None, Vec::new());
        let parted = words.split(|own| own.is("/") || language.is(std::slice::from_ref(own), Using));
        // "Ann password x" has no comma.
        let at_password = |own: &'_ [Token]| {
            own.len() > 2
                && language.has(&own[own.len() - 2], Password)
                && own[own.len() - 3].text.contains(char::is_alphanumeric)
                && !language.knows(&own[own.len() - 3])
        };
        let items = parted
            .flat_map(|own| language.list(own))
            .flat_map(|own| <[_; 2]>::from(own.split_at(if at_password(own) { own.len() - 2 } else { 0 })));
        for item in items {
            let item = language.skip_end(language.skip(item, &[As, By, Determiner, Filler, Following]), &[Filler]);
            let labelled = |class| {
                let by_lead = language.starts(item, class).map(|len| language.skip(&item[len..], &[Is]));
                let is_label = |label: &[Token]| language.is(language.skip(label, &[Determiner]), class);
                let by_end =
                    language.cuts(item, &[As]).into_iter().find(|(_, label)| is_label(label)).map(|(value, _)| value);
                by_lead.filter(|value| value.len() == 1).or(by_end).and_then(|value| language.name(value))
            };
            match item {
                [] => {}
                _ if let Some(value) = labelled(Password) => {
                    if password.replace(value).is_some() {
                        return Err(doubt(Reason::UnreadAct, words));
                    }
                }
                _ if let Some(value) = labelled(User).filter(|_| user.is_none()) => user = Some(value),
                [_] if user.is_none() => user = Some(phrase(item)),
                [_] if password.is_none() => password = Some(phrase(item)),
                _ => inputs.push(self.input(item, Manner::Set, false).ok_or_else(unread)?),
            }
        }
        let given = usize::from(user.is_some()) + usize::from(password.is_some()) + inputs.len();
        if given == 1 {
            return Err(missing());
        }
        clauses.extend(reach(Goal::LogIn { user, password, inputs }));
        Ok(clauses)
    }

    /// "Search the repos for x", "look up "x" with the search box".
    pub fn search(&self, command: &Command) -> Vec<Clause> {
        let (language, words) = (self.language, &command.rest[..]);
        let any = Ref::from(Description::of_kind(Kind::Field));
        let words = if words.first().is_some_and(|own| own.is("of")) { &words[1..] } else { words };
        let (about, words) = match words.iter().position(|own| own.is("for")).filter(|_| command.spoken.len() == 1) {
            Some(at) => (language.skip(&words[..at], &[In, Determiner, Page]), &words[at + 1..]),
            None => (&[][..], words),
        };
        let is_place = |(term, place): &(&[Token], &[Token])| {
            term.last().is_some_and(|last| last.quoted)
                || !term.is_empty()
                    && language.thing(place).is_some_and(|own| {
                        own.is_kind(|kind| kind.is_field() || matches!(kind, Kind::Area(_) | Kind::List))
                    })
        };
        let (term, place) = language.cuts(words, &[Using, In]).into_iter().find(is_place).unwrap_or((words, &[]));
        let field = language.thing(place).map(|place| {
            Ref(place
                .0
                .into_iter()
                .map(|own| {
                    if own.kind.is_some_and(Kind::is_field) {
                        own
                    } else if own.kind == Some(Kind::List) && own.name.is_some() {
                        Description { kind: Some(Kind::Dropdown), ..own }
                    } else {
                        any.0[0].clone().related(Relation::In, own)
                    }
                })
                .collect())
        });
        let mut field = if place.is_empty() { Some(any.clone()) } else { field };
        // `for the book "Dune"`.
        let (noun, term) = match term {
            [noun @ .., last] if last.quoted && about.is_empty() => {
                (language.skip(noun, &[Determiner, Text]), &term[term.len() - 1..])
            }
            [text, .., _]
                if !text.is_proper()
                    && term.len() > 2
                    && language.has(text, Determiner)
                    && let Some(own) = language.after(&term[1..], &[Text]).filter(|own| !own.is_empty()) =>
            {
                (about, own)
            }
            _ if let Some((_, value)) = language.noun_before_value(term).filter(|_| about.is_empty()) => {
                (&term[1..term.len() - value.len()], value)
            }
            _ => (about, term),
        };
        if !noun.is_empty() {
            field = field
                .zip(language.noun(noun))
                .map(|(own, noun)| own.map(|own| Description { noun: Some(noun.clone()), ..own }));
        }
        let search = field.and_then(|own| self.led(&own)).zip(language.name(term));
        search.map(|(field, term)| reach(Goal::Search { term, field })).unwrap_or_default()
    }

    pub fn submit(&self, command: &Command) -> Read {
        let (language, words) = (self.language, &command.rest[..]);
        let (form, values) = language.cuts(words, &[Using]).first().copied().unwrap_or((words, &[]));
        let is_empty = language.only(values, &[Determiner, Blank, Following, Filler, Not]);
        let inputs = match () {
            _ if !self.step.table.is_empty() => self.inputs(words, Manner::Set)?,
            _ if is_empty => Vec::new(),
            _ => self.inputs(values, Manner::Type)?,
        };
        let scopes = self.form_scopes(form).ok_or_else(|| doubt(Reason::UnreadAct, words))?;
        let form = scoped(&[Description::of_kind(Kind::Area(Area::Form))], &scopes);
        let is_bare = inputs.is_empty();
        let submit = self.led(&form).map(|form| reach(Goal::Submit { form, inputs })).unwrap_or_default();
        // "Submit the claim" may be a button's name.
        let by_name =
            if is_bare && !language.only(words, &[Determiner, It, Form]) { self.other(command) } else { Vec::new() };
        Ok(Clause::one_of([submit, by_name]).into_iter().collect())
    }

    /// "A person named Ann as a new owner" is "owner named Ann".
    fn with_noun_first(&self, words: Vec<Token>) -> Vec<Token> {
        let language = self.language;
        let reordered = language.cuts(&words, &[As]).into_iter().find_map(|(before, after)| {
            let after =
                language.skip(language.after(after, &[Indefinite]).filter(|_| words[before.len()].is("as"))?, &[New]);
            let (noun, details) = after.split_at(language.find(after, &[Using]).map_or(after.len(), |(at, _)| at));
            let before = language.skip(before, &[Indefinite, Actor]);
            let is_unsaid =
                before.first().is_some_and(Token::is_proper) || language.grammar(before, &[Using, Naming]).is_some();
            let and = (!details.is_empty() && language.find(before, &[Using]).is_some()).then(|| Token::word("and"));
            let details = if and.is_some() { language.skip(details, &[Using]) } else { details };
            language.noun(noun).filter(|_| is_unsaid).map(|_| [noun, before, and.as_slice(), details].concat())
        });
        reordered.unwrap_or(words)
    }

    /// "A new user" "hana" "with email x".
    pub fn create(&self, command: &Command) -> Read {
        let (language, words) = (self.language, flattened(&command.rest));
        let words = self.with_noun_first(words);
        let mut start = language.skip(&words, &[Determiner, Indefinite, New]).to_vec();
        // In "a Ticket snippet named Senior", the capital is no name's.
        let naming = (1..start.len().min(3))
            .find(|at| language.grammar(&start[*at..], &[Naming]).is_some() && language.is_past(&start[*at]));
        start
            .iter_mut()
            .take(naming.unwrap_or(0))
            .filter(|own| !own.quoted)
            .for_each(|own| *own = own.respelt(&own.key));
        let start = &start[..];
        let ends_noun = |at: &usize| {
            let rest = &start[*at..];
            rest[0].is_proper() && !language.capitalises_nouns()
                || rest[0].quoted
                || rest[0].is_mark()
                || language.grammar(rest, &[Naming, Using, In, Of, From, As]).is_some()
        };
        let head = &start[..(0..start.len()).find(ends_noun).unwrap_or(start.len())];
        let rest = &start[head.len()..];
        let (is_named, rest) = language
            .after(rest, &[Naming])
            .filter(|_| language.grammar(rest, &[Using]).is_none())
            .map_or((false, rest), |rest| (true, rest));
        let is_titled = is_named && ["title", "entitle"].iter().any(|own| start[head.len()].key.starts_with(own));
        let opens_details = |at: &usize| {
            let own = &rest[*at..];
            language.grammar(own, &[Using, In, Of, From]).is_some()
                || own[0].is(":")
                || language.joint(own).is_some_and(|len| own.get(len).is_some_and(|next| !next.is_proper()))
        };
        let (names, details) = rest.split_at((0..rest.len()).find(opens_details).unwrap_or(rest.len()));
        // "Add X to the list" makes one; "add X to the basket" presses a button.
        let is_to_list = language.after(details, &[Into]).is_some_and(|own| language.only(own, &[Determiner, List]));
        let is_elsewhere = !is_to_list && details.first().is_some_and(|own| own.is("to")) && !is_named;
        let details = language.skip_end(language.skip(if is_to_list { &[] } else { details }, &[Using]), &[]);
        // `With street "A" with city "B"` is a list too.
        let is_repeated = |at: usize| at > 0 && details[at - 1].quoted && language.has(&details[at], Using);
        let details: Vec<Token> = details
            .iter()
            .enumerate()
            .map(|(at, own)| if is_repeated(at) { own.respelt(",") } else { own.clone() })
            .collect();
        let (details, has_table) = (&details[..], !self.step.table.is_empty());
        let inputs: Option<Vec<Input>> = match () {
            _ if has_table => self.inputs(details, Manner::Set).ok(),
            _ if details.is_empty() => Some(Vec::new()),
            _ => self.inputs(details, Manner::Set).ok().filter(|_| !is_elsewhere),
        };
        // With no capital to tell, the last word may be the name: "the tag urgent".
        let may_end_in_name = names.is_empty()
            && head.len() > 1
            && (details.is_empty() || language.grammar(&command.rest, &[Indefinite]).is_none());
        let mut cuts = vec![(head, names)];
        cuts.extend(may_end_in_name.then(|| head.split_at(head.len() - 1)));
        let verb = (!["add", "create", ""].contains(&command.base.as_str()) && !command.base.starts_with("start"))
            .then(|| Phrase { form: Written::Plain, ..phrase(&command.spoken) });
        let creations = cuts.into_iter().filter_map(|(noun, names)| {
            let noun = if noun.is_empty() { None } else { Some(language.noun(noun)?) };
            let inputs = inputs.clone().filter(|inputs| !inputs.is_empty() || !names.is_empty())?;
            let all = if names.iter().any(|own| own.quoted) { language.list(names) } else { vec![names] };
            let one = |name: &[Token]| {
                let name = if name.is_empty() { None } else { Some(language.name(name)?) };
                let title = Description::named(Phrase::new("title", Written::Plain));
                let titled = name.clone().filter(|_| is_titled).map(|own| Input::of(title.into(), Value::Given(own)));
                let (name, inputs) = (name.filter(|_| !is_titled), titled.into_iter().chain(inputs.clone()).collect());
                Some(Clause::Reach(Goal::Create { verb: verb.clone(), noun: noun.clone(), name, inputs }))
            };
            all.into_iter().map(one).collect::<Option<Vec<_>>>()
        });
        let is_bare = !has_table
            && !is_named
            && language.cuts(&words, &[Using]).is_empty()
            && !is_to_list
            && !command.rest.iter().any(Token::is_aside); // "Start adding a book" presses "Add a book".
        let spoken = if command.base.starts_with("start ")
            || command.base == "start" && language.find(&words, &[New]).is_some()
        {
            vec![command.spoken[0].respelt("add")]
        } else {
            command.spoken.clone()
        };
        let by_name = if is_bare {
            self.other(&Command { spoken, rest: command.rest.clone(), base: String::new(), verb: command.verb })
        } else {
            Vec::new()
        };
        let create = Clause::one_of([by_name].into_iter().chain(creations))
            .ok_or_else(|| doubt(Reason::UnreadAct, &command.rest))?;
        // "In the staff list, add…".
        let place = language.after(self.lead, &[In]).filter(|_| !is_bare).and_then(|own| language.thing(own));
        if place.is_none() && !is_bare && !self.lead.is_empty() {
            return Err(doubt(Reason::UnreadAct, self.lead));
        }
        Ok(place.map(|place| Clause::Reach(Goal::GoTo { place })).into_iter().chain([create]).collect())
    }

    pub fn delete(&self, command: &Command) -> Vec<Clause> {
        let language = self.language;
        let one = |words: &[Token]| {
            let command = Command {
                rest: words.to_vec(),
                spoken: command.spoken.clone(),
                base: String::new(),
                verb: command.verb,
            };
            let record = if words.is_empty() { self.led(&Description::earlier().into()) } else { self.thing(words) };
            Some(Clause::Reach(Goal::Delete { record: record?, control: self.control(&command)? }))
        };
        let each = Some(language.list(&command.rest))
            .filter(|own| own.len() > 1)
            .and_then(|all| all.into_iter().map(one).collect());
        Clause::one_of([Vec::from_iter(one(&command.rest)), each.unwrap_or_default()]).into_iter().collect()
    }

    pub fn rename(&self, command: &Command) -> Vec<Clause> {
        let language = self.language;
        let cuts = language.cuts(&command.rest, &[With]).into_iter();
        let renames = cuts.filter_map(|(record, name)| {
            Some(reach(Goal::Rename { record: self.thing(record)?, name: language.name(name)? }))
        });
        Clause::one_of(renames).into_iter().collect()
    }

    /// The noun for the list and what follows "by", in "sort the products by price".
    fn criterion<'t>(&self, command: &'t Command) -> Option<(Option<Phrase>, &'t [Token])> {
        let language = self.language;
        let noun_of = |list: &[Token]| {
            let list = language.skip_end(language.skip(list, &[Determiner, It, List, Row, Down]), &[List, Down]);
            if list.is_empty() { Some(None) } else { language.noun(list).map(Some) }
        };
        let is_link = |at: usize| {
            ["by", "on", "to", "for", "with"].contains(&command.rest[at].key.as_str())
                || language.has(&command.rest[at], By)
        };
        let cut = (0..command.rest.len()).find(|at| is_link(*at)).filter(|_| !command.base.ends_with("by"));
        let cut = cut.and_then(|at| Some((noun_of(&command.rest[..at])?, &command.rest[at + 1..])));
        let (noun, by) = cut.unwrap_or((None, &command.rest));
        (!by.is_empty() && self.lead.is_empty()).then_some((noun, language.skip_end(by, &[Filler])))
    }

    /// A list may offer "Price, lowest first" as it stands. A table's column takes a direction.
    pub fn sort(&self, command: &Command) -> Vec<Clause> {
        let Some((noun, by)) = self.criterion(command) else { return Vec::new() };
        let sort = |by: Phrase, descending| reach(Goal::Sort { noun: noun.clone(), by, descending });
        let by_column = self.ordering(by).ok().and_then(|(by, descending)| Some(sort(by?, descending)));
        any_of([by_column.unwrap_or_default(), self.language.name(by).map(|by| sort(by, None)).unwrap_or_default()])
    }

    pub fn filter(&self, command: &Command) -> Vec<Clause> {
        let Some((noun, by)) = self.criterion(command) else { return Vec::new() };
        let by = self.language.skip(by, &[Determiner]);
        let name = phrase(self.language.skip_end(by, &[Only]));
        reach(Goal::Filter { noun, by: name, inputs: self.inputs(by, Manner::Choose).unwrap_or_default() })
    }
}
