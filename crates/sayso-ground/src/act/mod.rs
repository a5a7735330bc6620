//! Turns an act into operations. Each file is one skill, and knows nothing of any one app.

mod afterword;
mod assign;
mod browse;
mod choose;
mod click;
mod command;
mod create;
mod credentials;
mod delete;
mod dialog;
mod edit;
mod fill;
mod goal;
mod group;
mod list;
mod pairs;
mod picker;
mod rating;
mod reach;
mod search;
mod select;
mod session;
mod submit;
mod tick;
mod upload;

pub use assign::give;
pub use browse::remembered_name;
pub use click::{activate, enabled};
pub use dialog::{answer_native, close_banner, open_dialog};
pub use group::group;
pub use session::password_field;
pub use submit::button as submit_button;
pub use upload::file_names;

use crate::Stop;
use crate::agenda::Plan;
use crate::find::{Found, Query, Scene, Want};
use crate::read::Act;
use crate::words::{Class, Token, Verb};
use sayso_page::{Action, Button, Role};

pub fn plan(scene: Scene, act: &Act) -> Plan {
    if let Some(words) = condition(act) {
        let stop = Stop::unread("a step cannot have a condition").about(words);
        return Err(stop.help("check for it in a step before this one, or put a value with \"if\" in quotes"));
    }
    if let Some(plan) = reach::lead_first(scene, act) {
        return plan;
    }
    // "Select A and B using their checkboxes".
    let by_boxes = act.language.find(&act.rest, &[Class::Using]).filter(|(at, len)| {
        act.verb == Verb::Choose
            && *at > 0
            && act.rest.len() > at + len
            && act.language.only(&act.rest[at + len..], &[Class::Determiner, Class::Checkbox, Class::AnyBox])
    });
    if let Some((at, _)) = by_boxes {
        return Ok(vec![act.then(Verb::Tick, &act.rest[..at]).into()]);
    }
    if let Some(click) = named_means(scene, act) {
        return Ok(vec![click.into()]);
    }
    let gives_a_value = matches!(act.verb, Verb::Fill | Verb::Set | Verb::Choose | Verb::Command);
    let plan = by_verb(scene, act).map(|tasks| browse::expecting_a_tab(scene, act, tasks));
    if plan.is_err() && gives_a_value { rating::rate(scene, act).unwrap_or(plan) } else { plan }
}

/// "If it is empty"; but not "if it is shown", which finding the element settles.
fn condition(act: &Act) -> Option<&[Token]> {
    let language = act.language;
    let is_it = |token: &Token| language.has(token, Class::Condition) && !token.is_capitalised() && !token.aside;
    let at = act.rest.iter().position(is_it).filter(|at| *at > 0 && !matches!(act.verb, Verb::Check | Verb::Wait))?;
    let words = &act.rest[at..];
    let is_settled = language.ends_any(words, &[Class::Shown, Class::Possible]).is_some()
        && language.find(words, &[Class::Not]).is_none()
        && words.len() < 5
        && !words.iter().any(Token::is_proper);
    (!is_settled).then_some(words)
}

fn by_verb(scene: Scene, act: &Act) -> Plan {
    let needs_no_page = |action: Action<_>| Ok(vec![action.into()]);
    let only_the_page = act.language.only(
        &act.rest,
        &[
            Class::Determiner,
            Class::Page,
            Class::BrowserTab,
            Class::It,
            Class::Same,
            Class::Earlier,
            Class::Into,
            Class::Using,
            Class::Button,
            Class::Filler,
        ],
    );
    match act.verb {
        Verb::Start if act.rest.is_empty() => Ok(Vec::new()),
        Verb::Start | Verb::Open => browse::open(scene, act),
        Verb::Back if only_the_page => needs_no_page(Action::Back),
        Verb::Forward if only_the_page => needs_no_page(Action::Forward),
        Verb::Reload if only_the_page => needs_no_page(Action::Reload),
        Verb::Click => click::click(scene, act, Button::Left),
        Verb::DoubleClick => click::click(scene, act, Button::Double),
        Verb::RightClick => click::click(scene, act, Button::Right),
        Verb::Press => click::press(scene, act),
        Verb::Hover => click::hover(scene, act),
        Verb::Drag => click::drag(scene, act),
        Verb::Expand => click::unfold(scene, act, true),
        Verb::Collapse => click::unfold(scene, act, false),
        Verb::Fill | Verb::Set | Verb::Append => fill::fill(scene, act),
        Verb::Name => edit::name_it(scene, act),
        Verb::Clear => fill::clear(scene, act),
        Verb::Leave => fill::leave(scene, act),
        Verb::Choose => choose::choose(scene, act),
        Verb::Tick => tick::tick(scene, act, Some(true)),
        Verb::Untick => tick::tick(scene, act, Some(false)),
        Verb::Toggle => tick::tick(scene, act, None),
        Verb::Check => tick::check(scene, act),
        Verb::Mark => tick::mark(scene, act),
        Verb::Upload => upload::upload(scene, act),
        Verb::Find => browse::find(scene, act),
        Verb::Scroll => browse::scroll(scene, act),
        Verb::Wait => browse::wait(act),
        Verb::Remember => browse::remember(scene, act),
        Verb::Accept | Verb::Answer => dialog::accept(scene, act),
        Verb::Dismiss => dialog::dismiss(scene, act),
        Verb::Same => click::same(scene, act),
        Verb::LogIn => session::log_in(scene, act),
        Verb::LogOut => session::log_out(scene, act),
        Verb::Search => search::search(scene, act),
        Verb::Sort | Verb::Filter => list::arrange(scene, act),
        Verb::Rename => list::rename(scene, act),
        Verb::Submit => submit::submit(scene, act),
        Verb::Create => create::create(scene, act),
        Verb::Delete => delete::delete(scene, act),
        Verb::Command | Verb::Back | Verb::Forward | Verb::Reload => command::command(scene, act),
    }
}

/// "Start the import with the Go button" and "save it by pressing Enter" say themselves what to press.
fn named_means(scene: Scene, act: &Act) -> Option<Act> {
    use Verb::*;
    let language = act.language;
    let (at, len) = language.find(&act.rest, &[Class::Using])?;
    let (what, means) = (&act.rest[..at], &act.rest[at + len..]);
    let is_control = len > 1
        || language.find(means, &[Class::Button, Class::Link, Class::Icon]).is_some()
            && !means.iter().any(|token| token.is(","));
    let is_key = crate::read::keys(means, language).is_some_and(|keys| !keys.doubtful);
    let goal = matches!(
        act.verb,
        Create | Command | Submit | Delete | Accept | Dismiss | LogIn | LogOut | Open | Back | Reload
    );
    // A control that is a row's own must be in the row that the step names.
    let is_in_a_row = || {
        let readings = scene.readings(act.query(means, Want::Command));
        readings.iter().any(|found| found.is_whole() && scene.page.enclosing(found.node, Role::Row).is_some())
    };
    let whose = if what.iter().any(Token::is_proper) && (act.verb == Delete || is_control && is_in_a_row()) {
        [&[Token::word("for")], what].concat()
    } else {
        Vec::new()
    };
    (goal && (is_control || is_key) && act.table.is_empty()).then(|| act.then(Press, &[means, &whose].concat()))
}

/// If the act and the clause after it are one name on the page, as "Save and continue" is: the plan for both.
pub fn plan_joined(scene: Scene, act: &Act) -> Option<Plan> {
    let names_a_control =
        matches!(act.verb, Verb::Click | Verb::Press | Verb::Open | Verb::Choose | Verb::Tick | Verb::Check);
    let both = Act { rest: act.joined.clone(), ..act.clone() };
    let words = if names_a_control { both.rest.clone() } else { both.as_name() };
    let spans_both = |found: &Found| {
        found.is_whole()
            && found.scope.is_empty()
            && found.name.as_ref().is_some_and(|(name, _)| name.wording.len() > 2)
    };
    let found =
        (!act.joined.is_empty()).then(|| scene.find_where(act.query(&words, Want::Click), spans_both).ok())??;
    Some(click::activate(scene, &found).map(|task| vec![task]))
}

impl Act {
    fn query<'t>(&'t self, words: &'t [Token], want: Want) -> Query<'t> {
        Query::new(self.language, words, want).within(&self.lead)
    }

    /// The one element that the words mean. `verb` is how a step that would work begins.
    fn find(&self, scene: Scene, words: &[Token], want: Want, verb: &str) -> Result<Found, Stop> {
        if words.is_empty() {
            return Err(Stop::unread(format!("the step does not say what to {verb}")));
        }
        let query = self.query(words, want);
        scene.find(query).map_err(|miss| scene.stop(query, miss, &|words| format!("{verb} {words}")))
    }
}

/// The runs of words between "and"s and commas.
fn split_list<'t>(words: &'t [Token], language: &crate::words::Language) -> Vec<&'t [Token]> {
    let parts = words.split(|token| {
        !token.aside && (token.is(",") || token.is("/") || token.is(";") || language.has(token, Class::And))
    });
    parts.filter(|part| !part.is_empty()).collect()
}
