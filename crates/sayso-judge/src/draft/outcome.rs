//! The signs by which this app showed what became of a submit, or who is logged in.

use super::bearings::inquiry_for;
use super::presence::{self, on_page, steady};
use super::{Draft, Drafts, Narrowing, absence, seeking, states};
use crate::outcome::{Outcome, outcome};
use sayso_page::{Fact, Inquiry, Locator, Place, Role, Sought, Tone};
use sayso_view::text::{contains, path_of};
use sayso_view::{Node, Scene};

fn answered() -> Draft {
    Draft::new(Inquiry::default(), Fact::Answered)
}

/// A new line with that tone.
fn said(scene: Scene, tone: Tone) -> Option<Vec<Draft>> {
    let page = scene.page;
    let marked = page.messages().iter().filter(|own| own.tone == tone).flat_map(|own| page.text_of(own.node).lines());
    let unmarked = scene.new_lines().into_iter().filter(|own| own.len() < 300 && page.vocabulary.tone(own) == tone);
    let text = marked.chain(unmarked).find_map(|line| steady(scene, line))?;
    presence::text(scene, &text, &Place::Message(tone), false).ok()
}

/// An export takes any part of a path in the place of a number, so "/orders/7" stands for "/orders/new" too.
fn may_stand_for(path: &str, other: &str) -> bool {
    let mut parts = path.split('/').zip(other.split('/'));
    path.matches('/').count() == other.matches('/').count()
        && parts.all(|(own, other)| own == other || own.contains(char::is_numeric))
}

pub(super) fn accepted(scene: Scene) -> Drafts {
    let Scene { page, history } = scene;
    if let Some(drafts) = said(scene, Tone::Success) {
        return Ok(drafts.into_iter().chain(absence::no_error(page, seeking(Sought::Place, 0))).collect());
    }
    let path = |url| path_of(url).split(['?', '#']).next().unwrap_or_default();
    let here = path(&page.snapshot.url).to_lowercase();
    let names_value = history
        .values
        .iter()
        .flat_map(|own| own.split(|c: char| !c.is_alphanumeric()))
        .any(|own| own.len() > 2 && here.contains(&own.to_lowercase()));
    let is_new = |line: &&str| !history.before.text.contains(line);
    let line = || {
        scene
            .new_lines()
            .into_iter()
            .filter_map(|own| steady(scene, own))
            .find(|own| is_new(&own.as_str()) && contains(page.text(), own))
    };
    let typed = || {
        history
            .values
            .iter()
            .rev()
            .flat_map(|own| own.lines())
            .map(|own| own.trim_matches(|c: char| !c.is_alphanumeric()))
    };
    let sign = match history.field_on(page) {
        _ if !may_stand_for(path(&page.snapshot.url), path(&history.before.url)) && !names_value => {
            vec![Draft::new(Inquiry::default(), Fact::Arrived)]
        }
        Some(field) if page[field].value.is_empty() && page[field].role == Role::Textbox => {
            states::value(page, inquiry_for(page, field, &[]), "", true, false)?
        }
        _ => vec![on_page(
            0,
            &line()
                .or_else(|| typed().find(|own| own.len() > 1 && contains(page.text(), own)).map(String::from))
                .ok_or("a success that shows in no text")?,
        )],
    };
    // A page may make a request of its own that is always turned down.
    let is_clean = history.activity.responses.iter().all(|own| own.status < 400);
    let status = if is_clean { answered() } else { Draft::new(Inquiry::default(), Fact::Served) };
    Ok(sign.into_iter().chain([status]).chain(absence::no_error(page, seeking(Sought::Place, 0))).collect())
}

pub(super) fn refused(scene: Scene) -> Drafts {
    let Scene { page, history } = scene;
    let field = |test: &dyn Fn(Node) -> bool| {
        page.nodes().find(|own| page[*own].role.is_input() && page.reachable(*own) && test(*own))
    };
    if let Some(own) =
        field(&|own| page[own].focused && !page[own].validation.is_empty()).filter(|_| history.activity.blocked_submit)
    {
        return Ok(vec![states::refused_by_browser(page, own)]);
    }
    let by_field = || {
        states::state(page, inquiry_for(page, field(&|own| page[own].invalid)?, &[]), sayso_page::State::Invalid, false)
            .ok()
    };
    let by_status = || {
        matches!(outcome(scene), Outcome::Refused(why) if why.starts_with("it answered"))
            .then(|| vec![answered().denied(true)])
    };
    said(scene, Tone::Error).or_else(by_field).or_else(by_status).ok_or("a refusal that shows in no text")
}

pub(super) fn session(scene: Scene, user: &str, negated: bool) -> Drafts {
    let page = scene.page;
    let offers = |concept: &str| {
        let all = page
            .nodes()
            .filter(|own| (page[*own].role.is_pressable() || page[*own].clickable) && page.means(*own, &[concept]));
        all.min_by_key(|own| !page.visible(*own))
    };
    let there = |node: Node| {
        Draft::new(inquiry_for(page, node, &[]), if page.visible(node) { Fact::Visible } else { Fact::Present })
    };
    if negated {
        let way_in = page.password_field().or_else(|| offers("login")).map(|own| vec![there(own)]);
        return way_in.filter(|_| user.is_empty()).map_or_else(|| refused(scene), Ok);
    }
    let no_password = || {
        let locator = Locator { text: "input[type=password]".into(), visible: true, ..Locator::default() };
        Draft::none(seeking(Sought::Place, 0), Narrowing { locator, xpath: "//input[@type='password']".into() })
    };
    let mut drafts = match offers("logout") {
        Some(own) => vec![there(own)],
        None => [no_password()].into_iter().chain(accepted(scene)?).collect(),
    };
    let names =
        |node: &Node| [&page[*node].text, &page[*node].name, &page[*node].title].iter().any(|own| contains(own, user));
    if let Some(node) =
        page.nodes().filter(|_| !user.is_empty()).filter(names).min_by_key(|own| !contains(page.text_of(*own), user))
    {
        let header =
            page.area_of(node, sayso_page::Area::Header).map(|_| sayso_page::Scope::In(sayso_page::Area::Header));
        let shown =
            Draft::new(super::bearings::part(page, node, header.as_slice()), Fact::Contains { text: user.into() });
        drafts.push(if contains(page.text_of(node), user) {
            shown
        } else {
            Draft::new(seeking(Sought::Text, node), Fact::Present)
        });
    }
    Ok(drafts)
}
