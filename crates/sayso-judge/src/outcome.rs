//! What became of the last submit, and whether someone is logged in.

use crate::finding::Finding;
use sayso_page::{Area, Role, Stop, Tone};
use sayso_view::text::contains;
use sayso_view::{Node, Scene, View, WordList};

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
    let Scene { page, history } = scene;
    let (before, activity) = (&history.before, &history.activity);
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
        || is_reply && scene.new_lines().len() <= BRIEF_REPLY;
    let own_words = |line: &&str| {
        line.len() < 300
            && !history.values.iter().any(|value| value.trim() == line.trim())
            && !page.messages().iter().any(|message| message.text.contains(line.trim()))
    };
    let lines: Vec<&str> = scene
        .new_lines()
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
    let has_moved_on = activity.navigated || before.url != page.snapshot.url;
    let emptied = before.form.iter().any(|(_, held)| *held)
        && before
            .form
            .iter()
            .filter_map(|(key, _)| field(key))
            .all(|field| page[field].value.is_empty() || page[field].tag == "select");
    let is_shown = |value: &String| contains(page.text(), value) && !contains(&before.text, value);
    let shows_it = history.values.last().is_some_and(is_shown);
    let leads_back = activity.navigated
        && scene.new_lines().iter().any(|line| line.len() < 300 && page.vocabulary.mentions(line, WordList::WayBack));
    let is_doubtful = is_reply && leads_back || (is_reply || leads_back) && !history.values.iter().any(is_shown);
    let error_page = !form_stays
        && page.nodes().any(|node| {
            (1..=2).contains(&page[node].level)
                && page.visible(node)
                && page.vocabulary.tone(page.text_of(node)) == Tone::Error
                && !history.values.iter().any(|value| contains(page.text_of(node), value))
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
        None if !before.form.is_empty() && !form_stays && (has_moved_on || history.values.iter().any(is_shown)) => {
            Outcome::Accepted
        }
        None if form_stays && emptied && shows_it => Outcome::Accepted,
        None => Outcome::Unknown,
    }
}

pub(crate) fn signed_in(scene: Scene, user: &str) -> Result<Finding, Stop> {
    let Scene { page, history } = scene;
    let offers = |concept: &str, shown: bool| {
        page.nodes().any(|node| {
            (page[node].role.is_pressable() || page[node].clickable)
                && (page.visible(node) || !shown)
                && page.means(node, &[concept])
        })
    };
    let asks = page.password_field().is_some() && (offers("login", true) || history.before.had_password);
    let after_login = if history.before.had_password { outcome(scene) } else { Outcome::Unknown };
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
            return Err(Stop::absent("the page shows no way to log in or out")
                .help("check for a text that only a logged-in user sees"));
        }
    };
    let named = user.is_empty() || names_user(page, user);
    Ok(Finding::new(is_in && named, if is_in && !named { "the page does not name that user" } else { "" }))
}

/// The page names its user in its header, beside the way to log out, or in a greeting. Elsewhere it may name anyone.
fn names_user(page: &View, user: &str) -> bool {
    let logs_out = |node: &Node| page.is_control(*node) && page.means(*node, &["logout"]);
    let around = page
        .nodes()
        .filter(logs_out)
        .flat_map(|node| page.upward(node).take(4).filter(|own| *own > 0 && page.text_of(*own).len() < 200));
    let mut own_parts = page.areas(Area::Header).into_iter().chain(around).flat_map(|own| page.subtree(own));
    let greets = |line: &str| {
        let words = page.vocabulary.wording(line);
        line.len() < 80 && ["greeting", "logged-in"].iter().any(|concept| words.has(concept)) && contains(line, user)
    };
    own_parts
        .any(|node| [&page[node].text, &page[node].name, &page[node].title].iter().any(|text| contains(text, user)))
        || page.text().lines().any(greets)
}
