//! Holds a lock entry of format 1 to 3 against its step. Those formats could verify less than the step says.

use sayso_page::{Action, Area, Check, Landing, Operation, Place, Scope, Test};
use sayso_step::{
    Act, Claim, Clause, Description, Goal, Hint, Kind, Phrase, Predicate, Quantity, Ref, Relation, Step, Subject, Value,
};
use sayso_view::Vocabulary;
use sayso_view::text::contains;

struct OldEntry<'e> {
    operations: &'e [Operation],
    /// All that it does, in words.
    text: String,
    vocabulary: &'e Vocabulary,
}

/// What the step says and the operations do not verify.
pub fn shortfall(step: &Step, operations: &[Operation], vocabulary: &Vocabulary) -> Option<String> {
    if operations.is_empty() && !step.is_idle() {
        return Some("anything".into());
    }
    let entry = OldEntry { operations, text: operations.iter().map(|own| format!("{own}\n")).collect(), vocabulary };
    if step.statements.iter().all(|own| own.clause.is_check()) && step.doubt.is_none() && entry.acts().next().is_some()
    {
        return Some("its check without acting on the page".into());
    }
    step.statements.iter().filter(|_| step.doubt.is_none()).find_map(|own| entry.lacks(&own.clause))
}

/// Such an entry names a row by any text in it. Where the step names the row's key, it is held to that.
pub fn tighten(step: &Step, operation: &mut Operation) {
    let descriptions = step.descriptions();
    let names = |relation: fn(&Relation) -> bool, text: &str| {
        let mut places = descriptions.iter().flat_map(|own| &own.within).filter(|own| relation(&own.relation));
        places.any(|own| own.place.name.as_ref().is_some_and(|name| name.text == text))
    };
    let scopes = operation.targets_mut().into_iter().flat_map(|target| &mut target.identity.scope);
    for scope in scopes {
        if let Scope::With(text) = scope
            && names(|own| *own == Relation::In, text)
            && !names(|own| matches!(own, Relation::With | Relation::Cell(_)), text)
        {
            *scope = Scope::Key(text.clone());
        }
    }
}

/// `None` if any reading lacks nothing; else what the likeliest lacks.
fn in_every<T>(readings: &[T], lacks: impl Fn(&T) -> Option<String>) -> Option<String> {
    readings.iter().map(lacks).collect::<Option<Vec<_>>>()?.into_iter().next()
}

impl OldEntry<'_> {
    fn acts(&self) -> impl Iterator<Item = &Action<sayso_page::Target>> {
        self.operations.iter().filter_map(|own| if let Operation::Act(action) = own { Some(action) } else { None })
    }

    fn checks(&self) -> impl Iterator<Item = &Check> {
        self.operations.iter().filter_map(|own| if let Operation::Check(check) = own { Some(check) } else { None })
    }

    fn lacks_words(&self, words: &Phrase) -> Option<String> {
        let all = self.vocabulary.wording(&self.text);
        let has_them = contains(&self.text, &words.text)
            || self.vocabulary.wording(&words.text).concepts().iter().all(|own| all.has_form_of(own));
        (!words.is_plain() && !has_them).then(|| words.to_string())
    }

    fn lacks(&self, clause: &Clause) -> Option<String> {
        let fills = self.acts().filter(|own| !matches!(own, Action::Open { .. })).count();
        let is_field_named = |field: &Description| {
            field
                .name
                .as_ref()
                .is_none_or(|name| self.vocabulary.wording(&name.text).touches(&self.vocabulary.wording(&self.text)))
        };
        let lacks_input = clause.inputs().iter().find_map(|input| {
            in_every(&input.0, |own| {
                let is_typed_whole = |value: &Phrase| self.acts().any(|own| matches!(own, Action::Fill { value: typed, .. } if typed.len() > value.text.len() && contains(typed, &value.text) && clause.inputs().len() > fills - 1));
                let is_merged = matches!(&own.value, Value::Given(value) if is_typed_whole(value)) || matches!(own.value, Value::Range { .. }) && fills < 2;
                (is_merged || fills < clause.inputs().len() && self.checks().next().is_none() || !own.field.0.iter().any(is_field_named)).then(|| format!("the field {}", own.field))
            })
        });
        match clause {
            Clause::OneOf(readings) => in_every(readings, |reading| reading.iter().find_map(|own| self.lacks(own))),
            Clause::Expect(claim) => self.lacks_claim(claim),
            Clause::If { .. } => Some("its condition".into()),
            Clause::Do(Act::Drag { landing: Landing::Before | Landing::After, .. }) => {
                Some("where it is dropped".into())
            }
            Clause::Reach(Goal::Create { .. } | Goal::Delete { .. } | Goal::Rename { .. } | Goal::Edit { .. })
                if !matches!(self.operations.last(), Some(Operation::Check(_))) =>
            {
                Some("its outcome".into())
            }
            _ => lacks_input.or_else(|| clause.refs().into_iter().find_map(|own| self.lacks_thing(own))),
        }
    }

    /// Its name is the locked one, whatever the step calls it. Its rows and colours must be in the entry.
    fn lacks_thing(&self, thing: &Ref) -> Option<String> {
        in_every(&thing.0, |own| {
            let look = own.hints.iter().find(|hint| matches!(hint, Hint::Look(look) if look.is_style()));
            let places = own.within.iter().filter(|own| own.relation != Relation::Alias).map(|own| &own.place);
            let colour =
                look.into_iter().chain(places.clone().flat_map(|own| &own.hints)).find_map(|hint| match hint {
                    Hint::Look(look) if look.is_style() => Some(format!("that it is {look}")),
                    _ => None,
                });
            colour.or_else(|| {
                places
                    .filter_map(|own| own.name.as_ref())
                    .chain(own.name.as_ref().filter(|_| own.within.is_empty() && thing.0.len() > 1))
                    .find_map(|name| self.lacks_words(name))
            })
        })
    }

    fn lacks_claim(&self, claim: &Claim) -> Option<String> {
        let has = |test: &dyn Fn(&Test) -> bool| self.checks().any(|check| test(&check.test));
        let is_placed = |test: &Test| match test {
            Test::Text { place, .. } | Test::Shown { place } => !matches!(place, Place::Page | Place::Content),
            _ => true,
        };
        let is_of_its_kind = match (&claim.subject, &claim.predicate) {
            (Subject::Title, _) => has(&|test| matches!(test, Test::Title { .. })),
            (_, Predicate::Sorted { descending, .. }) => {
                has(&|test| matches!(test, Test::Sorted { descending: own, .. } if own == descending))
            }
            (_, Predicate::State { .. }) => {
                has(&|test| matches!(test, Test::State { .. } | Test::Shown { .. } | Test::Dialog { .. }))
            }
            _ => has(&|_| true),
        };
        let Subject::Thing(thing) = &claim.subject else { return (!is_of_its_kind).then(|| format!("that {claim}")) };
        let lacks = |own: &Description| {
            let is_place = |kind: Kind| {
                matches!(
                    kind,
                    Kind::Toast(_)
                        | Kind::Badge
                        | Kind::Section
                        | Kind::Column
                        | Kind::Area(Area::Dialog | Area::Header | Area::Footer | Area::Sidebar)
                )
            };
            let needs_place = own.kind.is_some_and(is_place)
                || own.within.iter().any(|own| {
                    own.place.kind.is_some_and(is_place)
                        || own.place.nth.is_some()
                        || own.place.name.as_ref().is_some_and(|name| !name.is_plain())
                });
            let is_beside = own.within.iter().any(|own| match own.relation {
                Relation::Adjoining(_) | Relation::Except => true,
                Relation::Beside(side) => {
                    own.place.kind.is_some_and(Kind::is_field)
                        || matches!(side, sayso_page::Side::Left | sayso_page::Side::Right)
                }
                _ => false,
            });
            let is_uncounted = matches!(own.quantity, Some(Quantity::Only | Quantity::All { .. }))
                && !has(&|test| matches!(test, Test::Count { .. }));
            (!is_of_its_kind || is_beside || is_uncounted || needs_place && !has(&is_placed) && !claim.negated)
                .then(|| format!("that {claim}"))
                .or_else(|| self.lacks_thing(&own.clone().into()))
                .or_else(|| {
                    own.name
                        .as_ref()
                        .filter(|_| claim.predicate == Predicate::Shown)
                        .and_then(|name| self.lacks_words(name))
                })
        };
        // "A toast" is a kind of thing, though it could be read as a name.
        let is_only_kind = |own: &Description| own.name.is_none() && own.noun.is_none() && own.kind.is_some();
        let likeliest = &thing.0[..thing.0.len().min(1)];
        let names_kind =
            likeliest.iter().any(|own| is_only_kind(own) || own.within.iter().any(|own| is_only_kind(&own.place)));
        in_every(if names_kind { likeliest } else { &thing.0 }, lacks)
    }
}
