//! One arm for each kind of claim.

use super::arrival::arrival;
use super::check::check;
use super::count::empty;
use super::shown::shown;
use super::state::{offers, state};
use super::subject::{is_borne_out, scope_of, undivided};
use super::value::{matches, means};
use crate::task::{Context, Plan, first_that_exists};
use sayso_judge::holds;
use sayso_page::{Bound, Countable, State, Stop, Test, UrlPart};
use sayso_step::{Claim, Comparison, Description, Predicate, Relation, Subject};

pub fn plan(cx: Context, claim: &Claim) -> Plan {
    let sure = |test: Test| Ok(check(claim, test, true));
    let unjudged = || Stop::absent(format!("sayso cannot judge whether {claim}"));
    let mut things = if let Subject::Thing(own) = &claim.subject { undivided(cx, own).0 } else { Vec::new() };
    // A word is a label if the page has that label, and only otherwise the noun for a row.
    things.sort_by_key(|own| {
        own.name.is_none() && own.kind.is_none() && own.noun.is_some() && own.quantity.is_none() && own.nth.is_none()
    });
    let each = |plan: &dyn Fn(&Description) -> Plan| {
        first_that_exists(things.iter().map(plan).chain(things.is_empty().then(|| Err(unjudged()))))
    };
    let is_the_page = || claim.subject == Subject::Page || things.iter().any(|own| is_borne_out(cx, own));
    match (&claim.subject, &claim.predicate) {
        (Subject::Title, Predicate::Matches { how: how @ (Comparison::Is | Comparison::Contains), value }) => {
            Ok(check(claim, Test::Title { text: value.text.clone(), whole: *how == Comparison::Is }, !value.is_plain()))
        }
        (Subject::Url, Predicate::Matches { how, value }) => {
            let part = match how {
                Comparison::Is => UrlPart::Is,
                Comparison::Contains => UrlPart::Contains,
                Comparison::Starts => UrlPart::Starts,
                Comparison::Ends => UrlPart::Ends,
            };
            Ok(check(claim, Test::Url { text: value.text.clone(), part }, !value.text.contains(' ')))
        }
        (Subject::Clipboard, Predicate::Matches { how: how @ (Comparison::Is | Comparison::Contains), value }) => {
            Ok(check(
                claim,
                Test::Clipboard { text: value.text.clone(), whole: *how == Comparison::Is },
                !value.is_plain(),
            ))
        }
        (Subject::Download, Predicate::Matches { how: Comparison::Contains, value }) => Ok(check(
            claim,
            Test::Downloaded { name: String::new(), text: value.text.clone(), whole: false },
            !value.is_plain(),
        )),
        (
            Subject::Download | Subject::DownloadName,
            Predicate::Matches { how: how @ (Comparison::Is | Comparison::Contains), value },
        ) => Ok(check(
            claim,
            Test::Downloaded { name: value.text.clone(), text: String::new(), whole: *how == Comparison::Is },
            !value.is_plain(),
        )),
        (Subject::Download, Predicate::Downloaded) => {
            sure(Test::Downloaded { name: String::new(), text: String::new(), whole: false })
        }
        (Subject::Page, Predicate::Looks { look }) => sure(Test::Looks { look: *look }),
        (_, Predicate::Order { items }) => {
            let order = |scope| Test::Order {
                texts: items.iter().map(|own| own.text.clone()).collect(),
                adjacent: false,
                scope,
            };
            let inside = |own: &Description| scope_of(cx, &Description::default().related(Relation::In, own.clone()));
            if is_the_page() { sure(order(Vec::new())) } else { each(&|own| sure(order(inside(own)?))) }
        }
        (Subject::Thing(thing), Predicate::Shown) => shown(cx, claim, &undivided(cx, thing)),
        (_, Predicate::Matches { how, value }) => each(&|own| matches(cx, claim, own, *how, value)),
        (Subject::Page, Predicate::Means { gist }) => {
            means(cx, claim, &Description::of_kind(sayso_step::Kind::Page), gist)
        }
        (_, Predicate::Means { gist }) => each(&|own| means(cx, claim, own, gist)),
        (_, Predicate::State { state: own }) => each(&|thing| state(cx, claim, thing, *own)),
        (_, Predicate::Selected) => each(&|thing| state(cx, claim, thing, State::Checked)),
        (_, Predicate::Empty) => each(&|own| match own.quantity {
            Some(_) if own.kind.is_some_and(sayso_step::Kind::is_field) => state(cx, claim, own, State::Empty),
            _ => empty(cx, claim, own),
        }),
        (_, Predicate::Offers { option }) => each(&|own| offers(cx, claim, own, option)),
        (_, Predicate::Sorted { by, descending }) if is_the_page() => {
            sure(Test::Sorted { by: by.text.clone(), descending: *descending })
        }
        // A refusal is one whatever the step calls the form.
        (_, Predicate::Accepted)
            if is_the_page()
                || (claim.negated || !holds(cx.scene(), &Test::Accepted))
                    && things.iter().any(|own| own.name.is_none() && own.is_bare()) =>
        {
            sure(Test::Accepted)
        }
        // A record that is named must be the one that was sent, and must show once it is saved.
        (_, Predicate::Accepted) => each(&|own| {
            let typed = cx.history.values.join(" ");
            let name = own
                .name
                .as_ref()
                .filter(|name| own.is_bare() && !name.is_plain() && sayso_view::text::contains(&typed, &name.text))
                .ok_or_else(unjudged)?;
            let shown = check(
                claim,
                Test::Text { text: name.text.clone(), place: sayso_page::Place::Content, whole: false },
                false,
            );
            Ok([check(claim, Test::Accepted, true), if claim.negated { Vec::new() } else { shown }].concat())
        }),
        (_, Predicate::SignedIn { user }) => {
            sure(Test::SignedIn { user: user.as_ref().map(|own| own.text.clone()).unwrap_or_default() })
        }
        (_, Predicate::At { place }) => first_that_exists(place.0.iter().map(|own| arrival(cx, claim, own))),
        (Subject::Page, Predicate::Loaded) => sure(Test::Loaded),
        (Subject::Page, Predicate::Reacted) => sure(Test::Reacted),
        (Subject::Page, Predicate::HasErrors) => sure(Test::Errors),
        (Subject::Page, Predicate::Scrolled { to }) => sure(Test::Scrolled { to: *to }),
        (Subject::Page, Predicate::InNewTab) => sure(Test::Count {
            of: Countable::Tabs,
            bound: Bound::Exactly,
            number: (cx.history.before.tabs + 1).to_string(),
        }),
        (_, Predicate::Downloaded) => each(&|own| {
            let is_any = |word: &sayso_step::Phrase| cx.page.vocabulary.wording(&word.text).means("file");
            let name = own.name.as_ref().filter(|name| !is_any(name));
            let is_file = own.is_bare() && own.kind.is_none() && own.noun.as_ref().is_none_or(is_any);
            is_file
                .then(|| {
                    check(
                        claim,
                        Test::Downloaded {
                            name: name.map(|own| own.text.clone()).unwrap_or_default(),
                            text: String::new(),
                            whole: name.is_some_and(|own| own.text.trim_start_matches('.').contains('.')),
                        },
                        name.is_none_or(|own| !own.is_plain()),
                    )
                })
                .ok_or_else(unjudged)
        }),
        _ => Err(unjudged()),
    }
}
