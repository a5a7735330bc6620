//! Labels elements by what a click really does, and gives each source's verdict on them, one JSON line each:
//! `clickability SEED EACH SETUP|- MODEL|- URL...`.

use fastrand::Rng;
use sayso_browser::{BrowserError, ContextOptions, Fence, LaunchOptions, Session};
use sayso_explore::clickability::{Clickability, Oracle, candidates, infer, reaches};
use sayso_model::{Model, ModelOptions};
use sayso_page::{Action, Button, Element, Snapshot, Visibility};
use sayso_resolve::Survey;
use sayso_run::{Options, ScenarioId};
use sayso_view::View;
use sayso_view::Vocabulary;
use std::sync::Arc;
use std::time::Duration;
use url::Url;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const TIMEOUT: Duration = Duration::from_millis(700);

/// Each element on show that has text of its own or nothing inside, but for those that would log out.
fn population(snapshot: &Snapshot) -> Vec<usize> {
    let (vocabulary, selections) = (Vocabulary::new(&[]), Default::default());
    let page = View::new(snapshot, &vocabulary, &selections);
    let (survey, elements) = (Survey::new(&page), &snapshot.elements);
    let is_innermost = |node: usize| {
        let mut children = elements[node..].iter().filter(|own| own.parent == Some(node)).peekable();
        children.peek().is_none() || children.any(|own| !own.text.trim().is_empty())
    };
    let logs_out = |node: usize| {
        std::iter::successors(Some(node), |own| elements[*own].parent).take(3).any(|own| survey.ends_session(own))
    };
    let shows = |own: &Element| !own.tag.is_empty() && own.visibility == Visibility::Visible && !own.covered;
    (1..elements.len()).filter(|node| shows(&elements[*node]) && is_innermost(*node) && !logs_out(*node)).collect()
}

/// All that a person could see change. The focus counts only in a field.
fn looks(snapshot: &Snapshot) -> String {
    let shown = snapshot.elements.iter().filter(|own| own.visibility == Visibility::Visible);
    let shown = shown
        .map(|own| (&own.tag, &own.text, &own.value, own.checked, own.expanded, own.focused && own.role.is_input()));
    format!("{} {:?} {} {:?}", snapshot.url, snapshot.dialog, snapshot.tabs.len(), shown.collect::<Vec<_>>())
}

/// `None` if it cannot be clicked.
async fn click_has_effect(session: &mut dyn Session, element: &Element) -> Result<Option<bool>, BrowserError> {
    let target = element.handle;
    let clicked = async {
        // What the mouse's mere presence does is not the click's doing.
        session.perform(&Action::Hover { target }, TIMEOUT).await?;
        let before = looks(&session.snapshot().await?);
        session.perform(&Action::Click { target, button: Button::Left }, TIMEOUT).await?;
        let (after, activity) = (looks(&session.snapshot().await?), session.activity().await?);
        let did_more = activity.navigated || activity.blocked_submit || !activity.downloads.is_empty();
        Ok(before != after || did_more || !activity.responses.is_empty())
    };
    match clicked.await {
        Err(BrowserError::Obstacle(_) | BrowserError::Stale) => Ok(None),
        other => other.map(Some),
    }
}

async fn load(session: &mut dyn Session, url: &str) -> Outcome<Snapshot> {
    let now = session.snapshot().await?;
    if now.dialog.is_some() {
        session.perform(&Action::Answer { accept: false, text: None }, TIMEOUT).await?;
    } else if now.tabs.len() > 1 {
        session.perform(&Action::CloseTab, TIMEOUT).await?;
    }
    session.perform(&Action::Open { url: url.into() }, Duration::from_secs(5)).await?;
    Ok(session.snapshot().await?)
}

/// The model is asked about the element and what could take the click for it, as exploring would.
async fn models_verdict(oracle: &Oracle, snapshot: &Snapshot, node: usize) -> Outcome<bool> {
    let is_candidate = candidates(snapshot);
    let line = std::iter::successors(Some(node), |own| snapshot.elements[*own].parent);
    for own in line.filter(|own| *own == node || is_candidate[*own]) {
        if oracle.ask(snapshot, own).await? == Some(true) {
            return Ok(true);
        }
    }
    Ok(false)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [seed, each, setup, model, urls @ ..] = &arguments[..] else { return Err("see the file's first lines".into()) };
    let start = Url::parse(urls.first().ok_or("no address")?)?;
    let mut options = Options { base_url: Some(start.join("/")?), ..Options::default() };
    let browser = sayso_browser::launch(&LaunchOptions::default()).await?;
    let mut session = if setup == "-" {
        browser.open(&ContextOptions::default()).await?
    } else {
        let id = ScenarioId { document: 0, scenario: 0 };
        let plan = sayso_run::prepare(vec![sayso_scenario::read(setup)?], vec![id], options.clone())
            .map_err(|_| "bad setup")?;
        plan.enter(id, &*browser).await.map_err(|_| "the setup did not pass")?.0
    };
    if let Ok(name) = model.parse() {
        options.model = Some(Arc::new(Model::new(name, ModelOptions::default(), &|own| std::env::var(own).ok())?));
    }
    let (session, oracle, fence) = (&mut *session, Oracle::new(&options), Fence::new(&start, [].into_iter()));
    session.confine(&fence).await?;
    session.watch_listeners().await?;
    let rng = &mut Rng::with_seed(seed.parse()?);
    for url in urls {
        let mut snapshot = load(session, url).await?;
        let mut order: Vec<usize> = (0..population(&snapshot).len()).collect();
        rng.shuffle(&mut order);
        let mut left: usize = each.parse()?;
        while let Some(place) = order.pop().filter(|_| left > 0) {
            let Some(&node) = population(&snapshot).get(place) else { continue };
            let line: Vec<&Element> = std::iter::successors(Some(node), |own| snapshot.elements[*own].parent)
                .map(|own| &snapshot.elements[own])
                .collect();
            // The fence would keep the click from having its effect.
            if line.iter().any(|own| !own.href.is_empty() && !fence.admits(&own.href)) {
                continue;
            }
            let listeners = Clickability::Listeners.judge(&snapshot, session, &oracle).await?;
            let has_effect = click_has_effect(session, line[0]).await?;
            if let Some(has_effect) = has_effect {
                let llm =
                    if options.model.is_some() { Some(models_verdict(&oracle, &snapshot, node).await?) } else { None };
                let markup: Vec<String> =
                    line.iter().take(3).map(|own| format!("{}.{} {}", own.tag, own.class, own.name)).collect();
                let (builtin, listeners) =
                    (reaches(&snapshot, &infer(&snapshot), node), reaches(&snapshot, &listeners, node));
                let verdicts = serde_json::json!({ "builtin": builtin, "listeners": listeners, "llm": llm });
                println!(
                    "{}",
                    serde_json::json!({ "url": url, "markup": markup, "effect": has_effect, "verdicts": verdicts })
                );
                left -= 1;
            }
            snapshot = if has_effect == Some(true) { load(session, url).await? } else { session.snapshot().await? };
        }
    }
    browser.close().await;
    Ok(())
}
