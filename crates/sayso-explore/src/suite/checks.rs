//! Checks that hold on a page, and did not hold on the one before.

use crate::echo::{field_with, new_message, text_with};
use crate::expedition::Expedition;
use crate::sight::Sight;
use crate::stride::Line;
use sayso_page::{Role, Tone};
use sayso_resolve::Purpose;
use sayso_scenario::quoted;
use sayso_view::text::{collapse, contains};

const LONGEST_TEXT: usize = 60;
const MOST_VALUES: usize = 3;
/// A text with one of these will read otherwise tomorrow.
const TIMES: [&str; 5] = ["ago", "now", "today", "yesterday", "tomorrow"];

/// Numbers and times change with the data.
fn is_lasting(text: &str) -> bool {
    let is_odd = |c: char| c.is_numeric() || "{}<>\"".contains(c);
    (3..=LONGEST_TEXT).contains(&text.chars().count())
        && text.starts_with(char::is_alphabetic)
        && !text.contains(is_odd)
        && !TIMES.iter().any(|word| contains(text, word))
}

/// The page's text, and that of its headings.
fn texts_of(expedition: &Expedition, sight: Option<&Sight>) -> (String, String) {
    let read = |sight: &Sight| {
        expedition.survey(&sight.snapshot, |survey| {
            let page = survey.page();
            let headings = page.nodes().filter(|node| page[*node].level > 0).map(|node| page.content(node));
            (page.text().to_string(), headings.collect::<Vec<_>>().join("\n"))
        })
    };
    sight.map(read).unwrap_or_default()
}

/// Its heading, one text of its own and one of its list; or else its title.
pub fn of_page(expedition: &Expedition, before: Option<&Sight>, sight: &Sight) -> Vec<Line> {
    let (old_text, old_headings) = texts_of(expedition, before);
    let mut checks = expedition.survey(&sight.snapshot, |survey| {
        let page = survey.page();
        let mut headings = page.main_headings().into_iter().map(|node| collapse(&page.content(node)));
        let heading = headings.find(|own| is_lasting(own) && !contains(&old_headings, own));
        let text = |in_list: bool| {
            let is_own = |node: &usize| {
                page[*node].role == Role::Text
                    && page.visible(*node)
                    && !page[*node].covered
                    && !survey.is_in_frame(*node)
            };
            let texts = page.nodes().filter(is_own).map(|node| (node, collapse(&page[node].text)));
            let mut new = texts.filter(|(_, own)| own.len() > 5 && is_lasting(own) && !contains(&old_text, own));
            let is_more = |own: &String| heading.as_ref().is_none_or(|heading| !contains(heading, own));
            new.find(|(node, own)| is_more(own) && survey.is_in_list(*node) == in_list).map(|(_, own)| Line::sees(&own))
        };
        let texts = [text(false), text(true)];
        let heading = heading.map(|own| Line::Check(format!("I should see the heading {}", quoted(&own))));
        [heading].into_iter().chain(texts).flatten().collect::<Vec<_>>()
    });
    let title = &sight.snapshot.title;
    if checks.is_empty() && is_lasting(title) && before.is_none_or(|own| own.snapshot.title != *title) {
        checks.push(Line::Check(format!("the page title should be {}", quoted(title))));
    }
    checks.dedup();
    checks
}

/// What shows that a form was taken. Empty if it was refused. `values` are the texts that it was sent with.
pub fn of_sending(expedition: &Expedition, before: &Sight, sight: &Sight, values: &[String]) -> Vec<Line> {
    let (old_text, _) = texts_of(expedition, Some(before));
    expedition.survey(&sight.snapshot, |survey| {
        let page = survey.page();
        let is_flagged = page.nodes().any(|node| page[node].invalid && survey.is_usable(node));
        let has_failed = sight.activity.responses.iter().any(|reply| reply.status >= 400);
        // Apps send the browser on after a success, and answer a refusal with the form again.
        let is_sent_back = !sight.can_reload() && values.iter().any(|value| field_with(survey, value).is_some());
        if is_flagged
            || is_sent_back
            || has_failed
            || sight.activity.blocked_submit
            || new_message(page, Tone::Error, &old_text).is_some()
        {
            return Vec::new();
        }
        let praise =
            new_message(page, Tone::Success, &old_text).map(|own| own.trim_matches(|c: char| !c.is_alphabetic()));
        let shown = values.iter().filter(|value| text_with(page, value).is_some()).take(MOST_VALUES);
        let shown: Vec<Line> = shown.map(|value| Line::sees(value)).collect();
        let mut checks: Vec<Line> =
            praise.filter(|own| is_lasting(own)).map(Line::sees).into_iter().chain(shown.clone()).collect();
        // A field holds what was typed, whether or not it was saved, so it counts only after a reload.
        let held = |value: &String| {
            Some(Line::has_value(&survey.words_for(field_with(survey, value)?, Purpose::Fill)?, value))
        };
        let kept = shown.into_iter().next().or_else(|| values.iter().find_map(held));
        if let Some(check) = kept.filter(|_| sight.can_reload() && sight.has_written()) {
            checks.extend([Line::reload(), check]);
        }
        if checks.is_empty() && sight.view.url != before.view.url {
            checks = of_page(expedition, Some(before), sight);
        }
        checks
    })
}
