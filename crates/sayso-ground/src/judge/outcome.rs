//! What became of the last submit, and whether someone is logged in.

use super::{Finding, new_lines};
use crate::Stop;
use crate::act::password_field;
use crate::find::Scene;
use crate::page::Node;
use crate::words::Class;
use crate::words::text::contains;
use sayso_page::{Role, Tone};

/// A reply with no more new lines than this says nothing but what became of the form.
const BRIEF_REPLY: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    Accepted,
    /// With the app's own words, or the sign by which it showed.
    Refused(String),
    Crashed(String),
    Unknown,
}

pub fn outcome(scene: Scene) -> Outcome {
    let Scene { page, memory } = scene;
    let (before, activity) = (&memory.before, &memory.activity);
    let sent = || activity.responses.iter().filter(|response| response.method != "GET");
    let shown_status = page.snapshot.status.filter(|_| activity.navigated);
    if let Some(status) = sent().map(|response| response.status).chain(shown_status).find(|status| *status >= 500) {
        return Outcome::Crashed(format!("it answered {status}"));
    }
    if !before.could_submit {
        return Outcome::Unknown;
    }
    let fields: Vec<Node> = page.nodes().filter(|node| page[*node].role.is_field() && page.reachable(*node)).collect();
    let field = |key: &String| fields.iter().copied().find(|field| page.field_key(*field) == *key);
    let form_stays = !before.form.is_empty() && before.form.iter().all(|(key, _)| field(key).is_some());
    if activity.blocked_submit {
        return Outcome::Refused(
            fields
                .iter()
                .map(|field| page[*field].validation.clone())
                .find(|why| !why.is_empty())
                .unwrap_or_else(|| "the browser found a field invalid".into()),
        );
    }
    // A page that is drawn anew repeats its standing notices; on a form that stays, an old error is an error again.
    let is_new = |node: Node, text: &String, tone: Tone| {
        !before
            .messages
            .iter()
            .any(|(handle, old)| old == text && (*handle == page[node].handle || tone != Tone::Error || !form_stays))
    };
    let messages: Vec<_> =
        page.messages().iter().filter(|message| is_new(message.node, &message.text, message.tone)).collect();
    let address = page.snapshot.url.split('#').next().unwrap_or_default();
    let source = activity.responses.iter().rfind(|response| response.url == address);
    // Apps send the browser on after a success, and answer a refusal on the spot.
    let is_reply = activity.navigated && source.is_some_and(|response| response.method != "GET");
    let same_page = form_stays
        || !activity.navigated && before.url == page.snapshot.url
        || is_reply && new_lines(scene).len() <= BRIEF_REPLY;
    let own_words = |line: &&str| {
        line.len() < 300
            && !memory.values.iter().any(|value| value.trim() == line.trim())
            && !page.messages().iter().any(|message| message.text.contains(line.trim()))
    };
    let lines: Vec<&str> = new_lines(scene)
        .into_iter()
        .filter(own_words)
        .filter(|line| same_page || activity.appeared.iter().any(|text| text == line))
        .collect();
    let said = |tone: Tone| {
        let marked = messages.iter().filter(|message| message.tone == tone).map(|message| message.text.as_str());
        marked
            .chain(lines.iter().copied().filter(|line| page.vocabulary.tone(line) == tone))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let (errors, successes) = (said(Tone::Error), said(Tone::Success));
    let refused_status = sent().map(|response| response.status).chain(shown_status).find(|status| *status >= 400);
    let flagged = form_stays && fields.iter().any(|field| page[*field].invalid);
    let went_through = sent().next().is_some() || activity.navigated || before.url != page.snapshot.url;
    let emptied = before.form.iter().any(|(_, held)| *held)
        && before
            .form
            .iter()
            .filter_map(|(key, _)| field(key))
            .all(|field| page[field].value.is_empty() || page[field].tag == "select");
    let is_shown = |value: &String| contains(page.text(), value) && !contains(&before.text, value);
    let shows_it = memory.values.last().is_some_and(is_shown);
    let leads_back = activity.navigated
        && new_lines(scene).iter().any(|line| line.len() < 300 && page.vocabulary.mentions(line, Class::WayBack));
    let is_doubtful = is_reply && leads_back || (is_reply || leads_back) && !memory.values.iter().any(is_shown);
    let error_page = !form_stays
        && page.nodes().any(|node| {
            (1..=2).contains(&page[node].level)
                && page.visible(node)
                && page.vocabulary.tone(page.text_of(node)) == Tone::Error
                && !memory.values.iter().any(|value| contains(page.text_of(node), value))
        });
    match refused_status {
        _ if !errors.is_empty() && !successes.is_empty() && !form_stays && refused_status.is_none() => Outcome::Unknown,
        _ if !errors.is_empty() => Outcome::Refused(errors),
        Some(status) if lines.is_empty() && messages.is_empty() => Outcome::Refused(format!("it answered {status}")),
        Some(status) => Outcome::Refused(format!("it answered {status}\n{}", said(Tone::Any))),
        None if flagged => Outcome::Refused("a field is marked invalid".into()),
        None if error_page => Outcome::Unknown,
        None if !successes.is_empty() => Outcome::Accepted,
        None if is_doubtful && !form_stays => Outcome::Unknown,
        None if !before.form.is_empty() && !form_stays && (went_through || shows_it) => Outcome::Accepted,
        None if form_stays && emptied && shows_it => Outcome::Accepted,
        None => Outcome::Unknown,
    }
}

pub(super) fn signed_in(scene: Scene, user: &str) -> Result<Finding, Stop> {
    let Scene { page, memory } = scene;
    let offers = |concept: &str, shown: bool| {
        page.nodes().any(|node| {
            (page[node].role.is_pressable() || page[node].clickable)
                && (page.visible(node) || !shown)
                && page.means(node, &[concept])
        })
    };
    let asks = password_field(page).is_some() && (offers("login", true) || memory.before.had_password);
    let after_login = if memory.before.had_password { outcome(scene) } else { Outcome::Unknown };
    let is_in = match after_login {
        Outcome::Crashed(why) => return Err(Stop::failed(format!("the app crashed: {why}"))),
        Outcome::Refused(why) if asks || !offers("logout", false) => {
            return Ok(Finding::new(false, format!("the app refused it: {why}")));
        }
        _ if offers("logout", true) => true,
        _ if asks || offers("login", true) => false,
        _ if offers("logout", false) => true,
        Outcome::Accepted
            if !page.nodes().any(|node| {
                page[node].role == Role::Textbox && page.names(node).iter().any(|name| name.wording.has("code"))
            }) =>
        {
            true
        }
        _ => {
            return Err(Stop::unclear("the page shows no way to log in or out")
                .help("check for a text that only a logged-in user sees"));
        }
    };
    let named = user.is_empty()
        || contains(page.text(), user)
        || page
            .nodes()
            .any(|node| page.is_control(node) && contains(&format!("{} {}", page[node].name, page[node].title), user));
    Ok(Finding::new(is_in && named, if is_in && !named { "the page does not name that user" } else { "" }))
}
