//! Fields and their values, from a sentence, a table or a doc string.

use crate::class::Class::*;
use crate::context::{Context, doubt};
use crate::thing::{PREPOSITIONS, scoped};
use crate::token::{Token, phrase, tokenize};
use sayso_page::Area;
use sayso_step::{
    Assignment, Description, Doubt, Form as Written, Input, Invented, Kind, Manner, Phrase, Proviso, Reason, Ref,
    Relation, Span, Value,
};

/// A label has no more words than this.
const LONGEST_LABEL: usize = 8;

fn cell(text: &str) -> Phrase {
    let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|rest| !rest.contains('"'));
    quoted.map_or_else(|| Phrase::new(text, Written::Proper), |text| Phrase::new(text, Written::Quoted))
}

/// The field that has the cursor, or else the only one.
fn any_field() -> Ref {
    Description { kind: Some(Kind::Field), ..Description::earlier() }.into()
}

impl Context<'_> {
    /// One input for each value in the words, or in the step's table or doc string.
    pub fn inputs(&self, words: &[Token], manner: Manner) -> Result<Vec<Input>, Doubt> {
        let (language, unread) = (self.language, || doubt(Reason::UnreadAct, words));
        if !self.step.table.is_empty() {
            return self.table_inputs(words).ok_or_else(unread);
        }
        if let Some(text) = &self.step.doc_string {
            let field = language.skip_end(words, &[With, Following, Determiner]);
            let field = language.skip(field, &[Determiner, Following]);
            let field = language.after(language.skip(field, &[Text]), &[Into]).unwrap_or(field);
            let field = if field.is_empty() { Some(self.unnamed_field()) } else { self.field(field) };
            return Ok(vec![Input::of(field.ok_or_else(unread)?, Value::Given(Phrase::new(text, Written::Quoted)))]);
        }
        if let Some(words) = language.list(words).into_iter().find_map(|own| self.described_value(own)) {
            return Err(doubt(Reason::DescribedValue, words));
        }
        let (scopes, words) = self.opening(words);
        let mut inputs = self
            .zipped(words)
            .or_else(|| Some(vec![self.several(words, manner)?]))
            .or_else(|| self.listed(words, manner))
            .ok_or_else(unread)?;
        for own in inputs.iter_mut().flat_map(|input| &mut input.0) {
            own.field = scoped(&own.field.0, &scopes);
        }
        Ok(inputs)
    }

    /// What "the Register form with" or "details:" says of all the fields, and the words after it.
    fn opening<'t>(&self, words: &'t [Token]) -> (Vec<Description>, &'t [Token]) {
        let language = self.language;
        let colons = words.iter().position(|token| token.is(":")).map(|at| (&words[..at], &words[at + 1..]));
        let is_opening = |before: &[Token]| {
            language.only(before, &[Determiner, Following])
                || language.ends_any(before, &[Form]).is_some() && language.cuts(before, &[In]).is_empty()
        };
        let mut cuts = colons.into_iter().chain(language.cuts(words, &[Using]));
        let found = cuts
            .find(|(before, _)| is_opening(before))
            .and_then(|(before, rest)| Some((self.form_scopes(before)?, rest)));
        found.unwrap_or((vec![Description::default()], words))
    }

    /// The scope that words for a form give to its fields.
    pub fn form_scopes(&self, words: &[Token]) -> Option<Vec<Description>> {
        let language = self.language;
        let words =
            language.skip_end(language.skip(words, &[Determiner, Following, In]), &[Using, Following, Determiner]);
        if language.only(words, &[Determiner, Form, Changes, It]) {
            return Some(vec![Description::default()]);
        }
        let noun = language
            .noun(language.skip_end(words, &[Form]))
            .map(|noun| Description { noun: Some(noun), ..Description::default() });
        Some(
            Ref::from(Description::default())
                .related(&Relation::In, &language.thing(words)?)
                .0
                .into_iter()
                .chain(noun)
                .collect(),
        )
    }

    /// "More than 50 characters".
    fn described_value<'t>(&self, words: &'t [Token]) -> Option<&'t [Token]> {
        let language = self.language;
        let mut parts = language.cuts(words, &[Into, With]).into_iter().flat_map(|(before, after)| [before, after]);
        parts.find(|own| {
            let is_some_text =
                own.len() > 2 && language.has(&own[0], Indefinite) && language.ends_any(own, &[Text]).is_some();
            !own.iter().any(|token| token.quoted || token.is_capitalised())
                && (own.len() > 1 && language.ends_any(own, &[Characters]).is_some() || is_some_text)
        })
    }

    /// "Ann and x as user and password".
    fn zipped(&self, words: &[Token]) -> Option<Vec<Input>> {
        let language = self.language;
        language.cuts(words, &[Into]).into_iter().find_map(|(values, fields)| {
            let slashed = values.split(|token| token.is("/"));
            let (values, fields) =
                (slashed.flat_map(|own| language.list(own)).collect::<Vec<_>>(), language.list(fields));
            let is_plain_field = |own: &&[Token]| language.cuts(own, &[Into]).is_empty();
            (values.len() > 1
                && values.len() == fields.len()
                && values.iter().all(|own| own.len() == 1)
                && fields.iter().all(is_plain_field))
            .then(|| {
                values
                    .iter()
                    .zip(fields)
                    .map(|(value, field)| Some(Input::of(self.field(field)?, Value::Given(phrase(value)))))
                    .collect()
            })?
        })
    }

    /// `"A" and "B" as reviewers`, `the labels to bug and urgent`.
    fn several(&self, words: &[Token], manner: Manner) -> Option<Input> {
        let language = self.language;
        let value_first = language.cuts(words, &[Into]).into_iter().filter(|_| manner == Manner::Choose);
        let field_first = language
            .cuts(words, &[With])
            .into_iter()
            .filter(|_| manner == Manner::Set)
            .map(|(field, values)| (values, field));
        let is_one = |own: &[Token]| language.cuts(own, &[Into, With]).is_empty();
        let cut = |(values, field): (&[Token], &[Token])| {
            let items =
                Some(language.list(values)).filter(|items| items.len() > 1 && items.iter().all(|own| is_one(own)))?;
            let is_quoted = items.iter().all(|own| matches!(own, [only] if only.quoted));
            let each = items.into_iter().map(|own| language.name(own)).collect::<Option<_>>()?;
            let together = (!is_quoted).then(|| language.name(values)).map_or(Some(None), |own| own.map(Some))?;
            let field = self
                .field(field)
                .filter(|_| language.list(field).len() == 1 && (is_quoted || manner == Manner::Choose))?;
            Some(Assignment { field, value: Value::Several { each, together }, only_if: None })
        };
        // "The Knots and Sails workshops".
        let label_last = words.split_last_chunk::<1>().filter(|(values, label)| {
            manner == Manner::Choose
                && language.grammar(values, &[Determiner]).is_some()
                && language.noun(&label[..]).is_some()
                && language.list(language.skip(values, &[Determiner])).concat().iter().all(Token::is_proper)
        });
        let label_last = label_last.map(|(values, label)| (language.skip(values, &[Determiner]), &label[..]));
        Some(Input(value_first.chain(field_first).chain(label_last).filter_map(cut).collect()))
            .filter(|own| !own.0.is_empty())
    }

    /// "The stay from 3 May 2031 to 9 May 2031", "2031-05-03 to 2031-05-09 as the period".
    pub fn range(&self, words: &[Token]) -> Option<Input> {
        let language = self.language;
        let is_part = |own: &Token| own.is_proper() || own.is(",");
        let is_day = |own: &[Token]| {
            let text = phrase(own).text;
            own.iter().all(is_part)
                && text.split(|c: char| !c.is_ascii_digit()).any(|year| year.len() == 4)
                && text.parse::<f64>().is_err()
        };
        language.cuts(words, &[RangeEnd]).into_iter().find_map(|(before, after)| {
            let start = (before.len().saturating_sub(4)..before.len())
                .find(|at| is_day(&before[*at..]) && (before[*at..].len() == 1 || !before[*at].quoted))?;
            let end = (1..=after.len().min(4)).rfind(|end| is_day(&after[..*end]))?;
            let leading = language.skip_end(&before[..start], &[RangeStart, With]);
            let is_ranged =
                leading.is_empty() || !before[leading.len()..start].is_empty() || before[start - 1].key.len() > 2;
            let field = match (language.only(leading, &[Determiner]), language.after(&after[end..], &[Into])) {
                (true, Some(field)) => field,
                (false, None) if end == after.len() && is_ranged && language.list(leading).len() == 1 => leading,
                _ => return None,
            };
            Some(Input::of(
                self.field(field)?,
                Value::Range { from: phrase(&before[start..]), to: phrase(&after[..end]) },
            ))
        })
    }

    fn listed(&self, words: &[Token], manner: Manner) -> Option<Vec<Input>> {
        let (language, items) = (self.language, self.language.list(words));
        let bounds = |own: &[Token]| Span { start: phrase(own).span.start, end: phrase(own).span.end };
        let between = |first: &[Token], last: &[Token]| {
            let (start, end) = (bounds(first).start, bounds(last).end);
            let inside = |token: &&Token| token.span.start >= start && token.span.end <= end;
            words.iter().filter(inside).cloned().collect::<Vec<_>>()
        };
        let has_value = |own: &[Token]| {
            own.len() > 1
                && (!language.cuts(own, &[Into, With]).is_empty()
                    || !own[0].is_proper()
                    || own.iter().any(|token| token.quoted || token.is_mark()))
        };
        // An item that is no pair is part of its neighbour's value or label: "War and Peace".
        let mut joined: Vec<Vec<Token>> = Vec::new();
        let gives_none = !items.iter().any(|own| {
            has_value(own) && own.iter().any(Token::is_proper)
                || !language.cuts(own, &[Into]).is_empty()
                    && own.len() > 2
                    && !language.has(&own[0], Indefinite)
                    && items.len() < 3
        });
        let valueless = items.iter().filter(|own| !has_value(own)).count();
        let gives_none = gives_none
            || valueless > 2
                && valueless * 2 > items.len()
                && !has_value(items[0])
                && !words.iter().any(|own| own.quoted);
        for item in items {
            match joined.last_mut() {
                Some(last) if !gives_none && (!has_value(item) || !has_value(last)) => *last = between(last, item),
                _ => joined.push(item.to_vec()),
            }
        }
        let (is_alone, mut wrong) = (joined.len() == 1, false);
        let inputs = joined.iter().map(|item| {
            let mut input = self.range(item).filter(|_| !is_alone).or_else(|| self.input(item, manner, is_alone))?;
            // "An incorrect email and password" is said of both.
            for own in &mut input.0 {
                wrong |= own.value == Value::Invented(Invented::Wrong);
                if wrong && own.value == Value::Invented(Invented::Valid) {
                    own.value = Value::Invented(Invented::Wrong);
                }
            }
            Some(input)
        });
        inputs.collect::<Option<Vec<_>>>().filter(|inputs| !inputs.is_empty())
    }

    /// Every way to cut the words into one field and its value.
    pub fn input(&self, words: &[Token], manner: Manner, is_alone: bool) -> Option<Input> {
        let language = self.language;
        let words = language.skip_end(language.skip(words, &[Filler]), &[Filler]);
        let mut found: Vec<Assignment> = Vec::new();
        let mut add = |field: Option<Ref>, value: Option<(Phrase, Vec<Description>)>, only_if: Option<Proviso>| {
            let Some((field, (value, scopes))) = field.zip(value) else { return };
            let field = Some(scoped(&field.0, &scopes)).filter(|own| !own.0.is_empty());
            found.extend(field.map(|field| Assignment { field, value: Value::Given(value), only_if }));
        };
        let mut invented = Vec::new();
        for (value, field) in language.cuts(words, &[Into]).into_iter().filter(|_| manner != Manner::Set) {
            match self.invented(value).filter(|_| value.len() > 1 && language.has(&value[0], Indefinite)) {
                Some((how, about)) => invented.extend(self.field(field).map(|own| (about_field(&own, about), how))),
                None => add(self.field(field), self.value(value, manner), None),
            }
        }
        let marked = (1..words.len())
            .filter(|at| words[*at].is(":") || words[*at].is("="))
            .map(|at| (&words[..at], &words[at + 1..]));
        let is_typed = |value: &[Token]| {
            manner == Manner::Set
                || language.after(&words[words.len() - value.len() - 1..], &[Into]).is_none()
                || language.decimal_comma()
        };
        // In "the limit of db1 to 20", the value follows "to".
        let leads_value =
            |field: &[Token], value: &[Token]| !words[field.len()].is("of") || language.cuts(value, &[With]).is_empty();
        for (field, value) in language
            .cuts(words, &[With])
            .into_iter()
            .filter(|(field, value)| is_typed(value) && leads_value(field, value))
            .chain(marked)
        {
            add(self.field(field), self.value(value, manner), None);
        }
        // "First name Ada", "in the group hr", "a due date of 3 May".
        let label_first = language.after(words, &[As, In]).unwrap_or(words);
        for at in (1..label_first.len().min(LONGEST_LABEL + 1)).rev() {
            let (field, value) = label_first.split_at(at);
            let is_bare = value[0].quoted
                || !value[0].is_mark() && language.cuts(value, &[Into, With]).is_empty()
                || value[0].is_proper()
                    && value.last().is_some_and(Token::is_proper)
                    && language
                        .cuts(value, if manner == Manner::Set { &[Determiner, With] } else { &[Determiner] })
                        .is_empty();
            let is_kind = language.only(value, &[Field, AnyBox, Dropdown, Editor]);
            if is_bare && !is_kind && language.grammar(value, &PREPOSITIONS).is_none() {
                add(self.labelled_field(field), self.value(value, manner), None);
            }
            // "High priority".
            if value.len() <= 2 && field.len() <= 3 {
                add(
                    self.labelled_field(value),
                    self.value(language.skip(field, &[It, Determiner]), manner),
                    Some(Proviso::Offered),
                );
            }
        }
        invented.extend(self.invented(words).and_then(|(how, about)| Some((self.field(about)?, how))));
        let is_value = words.len() == 1 && words[0].is_proper()
            || words.iter().all(|own| !own.quoted)
                && words.first().is_some_and(Token::is_proper)
                && language.cuts(words, &[Into, With]).is_empty();
        let has_lead_field = self.lead_field().is_some();
        if is_alone && (manner != Manner::Choose && is_value || has_lead_field) {
            add(Some(self.unnamed_field()), self.value(words, manner), None);
        }
        let invented =
            invented.into_iter().map(|(field, how)| Assignment { field, value: Value::Invented(how), only_if: None });
        found.extend(invented.filter(|_| manner == Manner::Type || language.grammar(words, &[Indefinite]).is_some()));
        (!found.is_empty()).then_some(Input(found))
    }

    /// A value, and the scopes that follow it for its field. Its end must be plain enough for that.
    fn value(&self, words: &[Token], manner: Manner) -> Option<(Phrase, Vec<Description>)> {
        let language = self.language;
        let words = language.skip_end(language.skip(words, &[]), &[Filler]);
        let bare = language.skip(words, &[Determiner, Text, Choice]);
        let bare = if manner == Manner::Choose { language.skip_end(bare, &[Choice]) } else { bare };
        match bare {
            [first, rest @ ..] if first.quoted => Some((phrase(&bare[..1]), language.scopes(rest))),
            // In "the coupon code SAVE10", the page must bear the noun out.
            _ if let Some((noun, value)) = language.noun_before_value(words) => {
                Some((phrase(value), vec![Description { noun: Some(noun), ..Description::default() }]))
            }
            _ if words.is_empty() || words.iter().any(|token| token.quoted) || language.is(words, Everything) => None,
            _ if let Some(found) = self.value_before_place(words) => Some(found),
            [_, ..] if manner == Manner::Choose => Some((phrase(bare), vec![Description::default()])),
            _ => Some((phrase(words), vec![Description::default()])),
        }
    }

    /// "75 in the dialog", "3 for Bob".
    fn value_before_place(&self, words: &[Token]) -> Option<(Phrase, Vec<Description>)> {
        let language = self.language;
        language.cuts(words, &[In, Of]).into_iter().filter(|(value, _)| !value.is_empty()).find_map(|(value, place)| {
            let is_part_of_page = language.grammar(place, &[Determiner]).is_some()
                && language.ends_any(place, &[Dialog, Form, Row, Table, Sidebar, Section]).is_some();
            let is_amount_for = matches!(value, [only] if only.text.parse::<f64>().is_ok())
                && words[1].is("for")
                && place.first().is_some_and(Token::is_capitalised);
            let scopes = language.scopes(&words[value.len()..]);
            ((is_part_of_page || is_amount_for) && !scopes.is_empty()).then(|| (phrase(value), scopes))
        })
    }

    /// "A valid email" asks for a made-up value, and says for which field.
    fn invented<'t>(&self, words: &'t [Token]) -> Option<(Invented, &'t [Token])> {
        let language = self.language;
        let rest = language.skip(words, &[Determiner, Indefinite]);
        let how = match language.grammar(rest, &[Wrong, Malformed]) {
            Some((Wrong, _)) => Invented::Wrong,
            Some(_) => Invented::Malformed,
            None => Invented::Valid,
        };
        let about = language.skip(rest, &[Wrong, Malformed, MadeUp]);
        (!about.first()?.quoted).then_some((how, about))
    }

    /// "The text in the editor" is the editor.
    pub fn field(&self, words: &[Token]) -> Option<Ref> {
        let language = self.language;
        let content = language
            .after(language.skip(words, &[Determiner]), &[Text, Everything])
            .and_then(|rest| language.after(rest, &[In, Of]));
        let mut readings = self.thing(content.unwrap_or(words))?.0;
        // "Into the prompt" is into its field.
        for own in readings
            .iter_mut()
            .filter(|own| own.kind == Some(Kind::Area(Area::Dialog)) && own.name.is_none() && own.noun.is_none())
        {
            *own = Description::of_kind(Kind::Field).related(sayso_step::Relation::In, own.clone());
        }
        // "The country list" is a dropdown, where it takes a value.
        readings
            .iter_mut()
            .filter(|own| own.kind == Some(Kind::List) && own.name.is_some())
            .for_each(|own| own.kind = Some(Kind::Dropdown));
        readings.retain(|own| {
            own.kind.is_none_or(|kind| kind.is_control() || kind == Kind::Text)
                || own.kind == Some(Kind::Area(Area::Menu)) && own.name.is_some()
        });
        readings.retain(|own| own.name.is_some() || own.kind.is_some() || own.noun.is_none());
        Some(Ref(readings)).filter(|own| !own.0.is_empty())
    }

    fn labelled_field(&self, words: &[Token]) -> Option<Ref> {
        let mut field = self.field(words)?;
        field.0.retain(|own| {
            own.name.is_some() && (own.within.is_empty() || !self.lead.is_empty()) || own.kind == Some(Kind::Text)
        });
        Some(field).filter(|own| !own.0.is_empty())
    }

    /// "In the Notes field, type…".
    fn lead_field(&self) -> Option<Ref> {
        let words = self.language.after(self.lead, &[In, Of, From, Below])?;
        Self { lead: &[], ..*self }.field(words)
    }

    fn unnamed_field(&self) -> Ref {
        let in_lead = self.led(&any_field()).unwrap_or_default();
        Ref([self.lead_field().unwrap_or_default().0, in_lead.0].concat())
    }

    /// A table has its fields down the first column or along the first row.
    fn table_inputs(&self, words: &[Token]) -> Option<Vec<Input>> {
        let (language, table) = (self.language, &self.step.table);
        if let [row] = &table[..]
            && let [value] = &row[..]
        {
            return Some(vec![Input::of(
                self.field(language.skip_end(words, &[With, Following, Determiner]))?,
                Value::Given(cell(value)),
            )]);
        }
        // The step may list the table's own fields before it names their form.
        let is_listed = |own: &&[Token]| {
            table
                .iter()
                .flatten()
                .any(|cell| cell.eq_ignore_ascii_case(&phrase(language.skip(own, &[Determiner])).text))
        };
        let after_fields = language
            .cuts(words, &[In])
            .into_iter()
            .find(|(before, _)| !before.is_empty() && language.list(before).iter().all(is_listed));
        let scopes = self.form_scopes(after_fields.map_or(words, |(_, form)| form))?;
        let field = |text: &String| {
            let mut words = tokenize(text);
            words.iter_mut().for_each(|token| token.span = Span::default());
            Some(scoped(&self.labelled_field(&words)?.0, &scopes))
        };
        let pair = |label: &String, value: &String, only_if| {
            Some(Assignment { field: field(label)?, value: Value::Given(cell(value)), only_if })
        };
        let is_header = |row: &Vec<String>| {
            row.len() == 2 && language.only(&tokenize(&row.join(" ").to_lowercase()), &[Field, Text, Key, Following])
        };
        let rows = &table[usize::from(table.len() > 1 && is_header(&table[0]))..];
        let pairs: Vec<(&String, &String)> = match rows {
            [first, second] if rows.len() == table.len() && first.len() == 2 && second.len() == 2 => {
                let (down, along) = (field(&second[0]).map(Proviso::Field), field(&first[1]).map(Proviso::Field));
                let ways = [
                    down.and_then(|own| pair(&first[0], &first[1], Some(own))),
                    along.and_then(|own| pair(&first[0], &second[0], Some(own))),
                ];
                let lasts = [pair(&second[0], &second[1], None), pair(&first[1], &second[1], None)];
                return Some([ways, lasts].map(|own| Input(own.into_iter().flatten().collect())).into());
            }
            _ if rows.iter().all(|row| row.len() == 2) => rows.iter().map(|row| (&row[0], &row[1])).collect(),
            [labels, values] if labels.len() == values.len() => labels.iter().zip(values).collect(),
            _ => return None,
        };
        pairs.into_iter().map(|(label, value)| Some(Input(vec![pair(label, value, None)?]))).collect()
    }
}

/// In "an email address in the input", the words for the value also say which field takes it.
fn about_field(field: &Ref, about: &[Token]) -> Ref {
    field.map(|own| match own.name {
        None => Description { name: Some(phrase(about)), ..own },
        Some(_) => Description { noun: Some(phrase(about)), ..own },
    })
}
