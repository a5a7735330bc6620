//! The role that reads a step into clauses.

use super::wish::{Wish, words};
use crate::Stop;
use crate::find::Scene;
use crate::read::Act;
use crate::words::text::{contains, fold};
use crate::words::{Verb, negates};
use sayso_model::{Role, schema};
use serde::Deserialize;
use serde_json::Value;

const MOST_PARTS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Open,
    Click,
    DoubleClick,
    RightClick,
    Hover,
    Fill,
    Clear,
    Choose,
    Tick,
    Untick,
    Upload,
    Press,
    Accept,
    Dismiss,
    Back,
    Reload,
    Goal,
    See,
    NotSee,
    Holds,
    Check,
    Other,
}

/// Each kind's name, and what it does not say by itself.
const KINDS: [(&str, &str); 22] = [
    ("open", "a URL or path"),
    ("click", ""),
    ("double-click", ""),
    ("right-click", ""),
    ("hover", ""),
    ("fill", ""),
    ("clear", ""),
    ("choose", "an option"),
    ("tick", ""),
    ("untick", ""),
    ("upload", ""),
    ("press", "a key, in English"),
    ("accept", "a browser dialog"),
    ("dismiss", "a browser dialog"),
    ("back", ""),
    ("reload", ""),
    ("goal", "may take several acts; all its words as target"),
    ("see", "this very text"),
    ("not-see", "this very text"),
    ("holds", "a field has a value"),
    ("check", "any other claim; all its words as target"),
    ("other", ""),
];

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Part {
    pub act: Kind,
    pub target: String,
    pub within: String,
    pub value: String,
}

#[derive(Deserialize)]
pub struct Parts {
    pub clauses: Vec<Part>,
}

pub struct Read {
    pub step: String,
    pub is_reversed: bool,
}

impl Read {
    fn kinds(&self) -> Vec<(&'static str, &'static str)> {
        if self.is_reversed { KINDS.into_iter().rev().collect() } else { KINDS.into() }
    }
}

impl Role for Read {
    const NAME: &'static str = "read";
    const INSTRUCTIONS: &'static str = include_str!("../../prompts/read.txt");
    type Reply = Parts;

    fn question(&self) -> String {
        let gloss =
            |(name, gloss): (&str, &str)| if gloss.is_empty() { name.into() } else { format!("{name} ({gloss})") };
        format!("Acts: {}\nStep: {}", self.kinds().into_iter().map(gloss).collect::<Vec<_>>().join(", "), self.step)
    }

    fn schema(&self) -> Value {
        let act = ("act", schema::one_of(self.kinds().into_iter().map(|(name, _)| name)));
        let part =
            schema::object([act, ("target", schema::text()), ("within", schema::text()), ("value", schema::text())]);
        schema::object([("clauses", schema::list(part))])
    }
}

impl Kind {
    pub fn is_check(self) -> bool {
        matches!(self, Self::See | Self::NotSee | Self::Holds | Self::Check)
    }

    /// Whether a verb that the built-in engine knows can mean this.
    fn suits(self, act: &Act, has_fields: bool) -> bool {
        let gives_a_value = matches!(self, Self::Fill | Self::Choose | Self::Tick | Self::Untick);
        match act.verb {
            Verb::Fill | Verb::Set | Verb::Choose | Verb::Name => gives_a_value || self == Self::Goal && !has_fields,
            Verb::Clear => self == Self::Clear,
            Verb::Upload => self == Self::Upload,
            _ if act.base.is_empty() => true,
            _ => gives_a_value || matches!(self, Self::Click | Self::Goal),
        }
    }
}

/// The step's parts, in the tester's own words. `act` is what the built-in engine made of it.
pub fn read(scene: Scene, wish: &Wish, act: Option<&Act>) -> Result<Vec<Part>, Stop> {
    let (page, counsel) = (scene.page, super::pick::counsel(scene)?);
    let ask = |is_reversed| counsel.ask(&Read { step: wish.whole(), is_reversed }).map(|parts| parts.clauses);
    let refuse = |why: String| Stop::unread(format!("the model's reading of the step {why}"));
    let parts = ask(false)?;
    if parts.is_empty() || parts.len() > MOST_PARTS || parts.iter().any(|part| part.act == Kind::Other) {
        return Err(Stop::unread("the model finds in the step nothing that sayso can do"));
    }
    let has_fields = page.nodes().any(|node| page[node].role.is_input() && page.reachable(node));
    if act.is_some_and(|act| !parts.iter().all(|part| part.act.suits(act, has_fields))) {
        return Err(refuse("goes against its verb".into()));
    }
    let checked = parts.iter().map(|part| in_own_words(wish, part)).collect::<Result<Vec<_>, _>>();
    let checked = checked.map_err(|words| refuse(format!("has \"{words}\", which the step does not say")))?;
    if let Some(words) = left_out(wish, &checked, act) {
        return Err(refuse(format!("leaves out \"{words}\"")));
    }
    let gist = |parts: &[Part]| parts.iter().map(|part| (part.act, part.value.clone())).collect::<Vec<_>>();
    if gist(&ask(true)?) != gist(&parts) {
        return Err(refuse("changed when it was asked again".into()));
    }
    Ok(checked)
}

/// The error is words that the step does not have.
fn in_own_words(wish: &Wish, part: &Part) -> Result<Part, String> {
    let step = fold(&wish.whole());
    if let Some(foreign) = [&part.target, &part.within].into_iter().find(|words| !has_words(&step, words)) {
        return Err(foreign.clone());
    }
    let value = match part.act {
        Kind::Press => part.value.clone(),
        _ if part.value.is_empty() => String::new(),
        _ => wish.own_value(&part.value).ok_or(part.value.clone())?,
    };
    Ok(Part { value, ..part.clone() })
}

/// Quote marks aside, which a model is told to drop.
fn has_words(text: &str, words: &str) -> bool {
    let bare = |text: &str| fold(text).replace(['\'', ' ', '「', '」'], "");
    bare(text).contains(&bare(words))
}

/// A quotation, number, cell or negation that no part has; with a verb that gives values, any word that is no grammar.
fn left_out(wish: &Wish, parts: &[Part], act: Option<&Act>) -> Option<String> {
    if matches!(parts, [only] if matches!(only.act, Kind::Goal | Kind::Check)) {
        return None;
    }
    let used: String = parts.iter().map(|part| format!("{}\n{}\n{}\n", part.target, part.within, part.value)).collect();
    let cells = wish.table.iter().skip(1).filter_map(|row| row.last().cloned());
    let mut needed: Vec<String> = wish.quotations().into_iter().chain(wish.numbers()).chain(cells).collect();
    if let Some(act) = act.filter(|act| matches!(act.verb, Verb::Fill | Verb::Set | Verb::Choose | Verb::Clear)) {
        let content = act.rest.iter().filter(|token| !token.quoted && !act.language.knows(token));
        needed.extend(content.flat_map(|token| words(&token.text)));
    }
    let denies = |part: &Part| matches!(part.act, Kind::NotSee | Kind::Untick | Kind::Dismiss | Kind::Clear);
    let is_denied = negates(&used) || parts.iter().any(denies);
    let negation = (!wish.is_native && negates(&wish.unquoted()) && !is_denied).then(|| "not".into());
    needed.into_iter().find(|words| !words.trim().is_empty() && !contains(&used, words)).or(negation)
}
