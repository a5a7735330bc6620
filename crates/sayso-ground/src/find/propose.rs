//! Tries each run of the words as each candidate's name, and keeps the readings that account for all the rest.

use super::remainder::Explainer;
use super::want::ROLE_WORDS;
use super::{Found, Query, Scene, Want};
use crate::page::{Name, Node, Page};
use crate::words::Class::*;
use crate::words::{Fit, Token, Wording, text_of, tokenize};
use sayso_page::{NameSource, Role};
use std::ops::Range;

/// No reading below this is acted on.
const GOOD: i32 = 36;
/// A reading that names no name, as in "the checkbox next to Milk".
const NAMELESS: i32 = 66;
const LONGEST_NAME: usize = 16;

/// A run of the words that may be a name.
struct Span {
    at: Range<usize>,
    wording: Wording,
    /// Quoted words are the whole name, unless the step says "containing".
    exact_only: bool,
    /// A word for its role strayed inside the quotes.
    strayed: bool,
    speaks_of_icon: bool,
    /// The step says nothing but this.
    is_alone: bool,
    /// A word such as "current" stands before it.
    is_contrasted: bool,
}

pub(super) fn readings(scene: Scene, query: Query) -> Vec<Found> {
    let page = scene.page;
    let spans = spans(page, query);
    let whole =
        page.vocabulary.wording(&query.words.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" "));
    let explainer = Explainer::new(scene, query);
    let candidates = page.nodes().filter_map(|node| Some((node, query.want.cost(page, node)?)));
    let on_show = |node: Node| page.reachable(node) != query.hidden && !(query.hidden && page[node].role == Role::Text);
    let best = |(node, cost): (Node, i32)| {
        let names = page.names(node).iter().filter(|name| {
            whole.touches(&name.wording)
                || spans.iter().any(|span| span.at.len() == 1 && span.wording.touches(&name.wording))
        });
        let named = names.flat_map(|name| spans.iter().map(move |span| (name, span))).filter_map(|(name, span)| {
            let (fit, score) = name_score(page, node, query.want, span, name)?;
            let found = Found { name: Some((name.clone(), fit)), score, ..Found::at(node) };
            explainer.explain(found, span.at.clone(), cost)
        });
        let nameless = explainer.explain(Found { score: NAMELESS, ..Found::at(node) }, 0..0, cost);
        named.chain(nameless).filter(|found| found.score >= GOOD).max_by_key(|found| found.score)
    };
    candidates.filter(|(node, _)| on_show(*node)).filter_map(best).collect()
}

fn spans(page: &Page, query: Query) -> Vec<Span> {
    let (words, language) = (query.words, query.language);
    let wording = |tokens: &[Token]| page.vocabulary.wording(&text_of(tokens));
    let mut spans = Vec::new();
    for start in 0..words.len() {
        for end in start + 1..=words.len().min(start + LONGEST_NAME) {
            let run = &words[start..end];
            let grammar = !run.iter().any(|token| language.is_name(token))
                && language.only(run, &[Determiner, Near, Of, And, It, Naming]);
            // In "the action dropdown", the second word says what it is.
            let is_its_label = (language.is(run, Button) || language.is(run, Link))
                && language.starts_any(&words[end..], &[Dropdown, Field]).is_some();
            let names_a_role = run.len() < words.len()
                && !is_its_label
                && !run.iter().any(|token| token.is_proper())
                && language.only(
                    run,
                    &[
                        Determiner, Choice, Button, Link, Field, Checkbox, Radio, AnyBox, Icon, Top, Bottom, Left,
                        Right, Near,
                    ],
                );
            if grammar
                || names_a_role
                || (run[0].is_mark() && run.len() > 1)
                || (run[0].aside && !run[run.len() - 1].aside)
            {
                continue;
            }
            let speaks_of_icon =
                language.find(words, &[Icon, Shape]).is_some() || language.starts(&words[end..], Menu).is_some();
            let is_alone = language.only(&[&words[..start], &words[end..]].concat(), &[Determiner, Button, Link]);
            let is_contrasted = language.ends_any(&words[..start], &[Contrasts]).is_some();
            let own = wording(run);
            // "Name" is not what "last name" or "user name" is called.
            let cuts_a_term = start > 0 && !run[0].quoted && !language.has(&words[start - 1], Determiner) && {
                let longer = wording(&words[start - 1..end]);
                longer.len() > own.len()
                    && longer.concepts().len() == own.concepts().len()
                    && longer.concepts() != own.concepts()
            };
            let exact_only =
                run.iter().any(|token| token.quoted) && language.ends_any(&words[..start], &[Containing]).is_none();
            if let [quotation] = run
                && quotation.quoted
            {
                let inner = tokenize(&quotation.text);
                if let Some((_, len)) =
                    language.ends_any(&inner, &ROLE_WORDS[..6]).filter(|(_, len)| *len < inner.len())
                {
                    spans.push(Span {
                        at: start..end,
                        wording: wording(&inner[..inner.len() - len]),
                        exact_only,
                        strayed: true,
                        speaks_of_icon,
                        is_alone,
                        is_contrasted,
                    });
                }
            }
            // "The button for editing the page" is "Edit page".
            let told = start > 0
                && !run[0].is_proper()
                && language.starts_any(&words[start - 1..start], &[Of, Naming]).is_some();
            if let Some(verb) = language.verb(&run[..1]).filter(|verb| told && verb.base != run[0].key) {
                spans.push(Span {
                    at: start..end,
                    wording: wording(&[&[Token::word(&verb.base)], &run[1..]].concat()),
                    exact_only,
                    strayed: false,
                    speaks_of_icon,
                    is_alone,
                    is_contrasted,
                });
            }
            if !cuts_a_term {
                spans.push(Span {
                    at: start..end,
                    wording: own,
                    exact_only,
                    strayed: false,
                    speaks_of_icon,
                    is_alone,
                    is_contrasted,
                });
            }
        }
    }
    spans
}

/// The one table of evidence: how well the words fit, less how weak the name's source is.
fn name_score(page: &Page, node: Node, want: Want, span: &Span, name: &Name) -> Option<(Fit, i32)> {
    let fit = span.wording.fit(&name.wording)?;
    let role = page[node].role;
    let takes_value = role.is_field() || role == Role::File;
    let allowed = match fit {
        Fit::Exact => true,
        _ if role == Role::Text => fit == Fit::Stem && !span.exact_only,
        Fit::Stem | Fit::Synonym => !span.exact_only || takes_value || name.source == NameSource::Icon,
        Fit::Part | Fit::Scattered => {
            !span.exact_only && name.is_shown() && !changes_the_act(page, node, want, span, name)
        }
    };
    // What has words of its own is called by its picture only where the step says so.
    let is_only_a_picture = || (span.is_alone || fit != Fit::Stem) && !page.text_of(node).contains(char::is_alphabetic);
    // "Settings" may be called by its gear, but "Checkout" not by its basket.
    let agrees = || page.main_name(node).is_none_or(|own| name.wording.fit(&own.wording).is_some());
    let may_be_icon = || span.speaks_of_icon || span.is_alone && agrees() || is_only_a_picture();
    let allowed = allowed && (name.source != NameSource::Icon || may_be_icon());
    let by_fit = match fit {
        Fit::Exact => 100,
        Fit::Stem => 91,
        Fit::Synonym => 82,
        Fit::Part => 66,
        Fit::Scattered => 58,
    };
    let symbols = |text: &str| text.chars().filter(|c| "=<>+%$€£/".contains(*c)).collect::<String>();
    let differs = fit == Fit::Exact && symbols(&span.wording.plain) != symbols(&name.wording.plain);
    // Markup does not name what shows another name, if the step quotes the name.
    let shown = page
        .main_name(node)
        .filter(|own| own.source <= if takes_value { NameSource::Caption } else { NameSource::Title });
    // A field of the type `tel` that is labelled "Fax" is no phone field.
    let by_type = takes_value
        && (name.source == NameSource::Class
            || name.text == page[node].input_type
                && !["password", "search"].contains(&name.text.as_str())
                && !(name.text == "date" && span.is_alone));
    let overruled = shown.is_some() && name.source >= NameSource::Attribute && (span.exact_only || by_type);
    let is_only_part = |own: &Name| span.wording.fit(&own.wording).is_some_and(|fit| fit < Fit::Synonym);
    let is_its_like = takes_value && span.is_contrasted && shown.is_some_and(is_only_part);
    (allowed && !overruled && !is_its_like)
        .then_some((fit, by_fit - weakness(name.source) - 7 * i32::from(name.trimmed || span.strayed || differs)))
}

pub(super) fn weakness(source: NameSource) -> i32 {
    match source {
        NameSource::Name => 0,
        NameSource::Line | NameSource::Caption => 7,
        NameSource::Placeholder | NameSource::Title => 8,
        NameSource::Column => 12,
        NameSource::Icon => 14,
        NameSource::Shown | NameSource::TestId | NameSource::Attribute => 22,
        NameSource::Class => 30,
    }
}

/// "Send" is not "Send all", and "photo" is not "Delete photo".
fn changes_the_act(page: &Page, node: Node, want: Want, span: &Span, name: &Name) -> bool {
    let lacks = |class| span.wording.lacks(&name.wording, class, page.vocabulary);
    let role = page[node].role;
    let is_title = role == Role::Link && name.wording.len() > 4;
    let backs_out = || {
        span.wording.len() == 1
            && page.vocabulary.mentions(&span.wording.plain, BacksOut)
            && !page.vocabulary.mentions(&name.text, Passing)
    };
    match want {
        _ if role.is_tickable() => lacks(Not) || (name.wording.len() < 4 && lacks(ChangesAct)),
        _ if is_title => false,
        _ if span.is_alone && backs_out() => true,
        Want::Fill | Want::Value | Want::Upload => lacks(ChangesAct) && name.wording.len() < 5,
        _ => {
            lacks(ChangesAct)
                || (lacks(Commits) && span.wording.lacks(&name.wording.head(page.vocabulary), Commits, page.vocabulary))
        }
    }
}
