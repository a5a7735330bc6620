//! The role that reads a step into clauses.

use crate::phrases::negates;
use crate::words::{StepWords, words};
use sayso_model::{Role, schema};
use sayso_page::Stop;
use sayso_view::Scene;
use sayso_view::text::{contains, fold};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

const MOST_PARTS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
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

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
pub struct Part {
    pub act: Kind,
    pub target: String,
    pub within: String,
    pub value: String,
}

#[derive(Deserialize, JsonSchema)]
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
    const INSTRUCTIONS: &'static str = include_str!("../prompts/read.txt");
    type Reply = Parts;

    fn question(&self) -> String {
        let gloss =
            |(name, gloss): (&str, &str)| if gloss.is_empty() { name.into() } else { format!("{name} ({gloss})") };
        format!("Acts: {}\nStep: {}", self.kinds().into_iter().map(gloss).collect::<Vec<_>>().join(", "), self.step)
    }

    fn schema(&self) -> Value {
        schema::with_choices::<Parts>(
            "/properties/clauses/items/properties/act",
            self.kinds().into_iter().map(|(name, _)| name),
        )
    }
}

/// What the step's verb can mean, as far as the built-in engine knows it.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowed {
    Anything,
    Acts,
    Commands,
    Values,
    Upload,
}

impl Kind {
    pub fn is_check(self) -> bool {
        matches!(self, Self::See | Self::NotSee | Self::Holds | Self::Check)
    }

    fn suits(self, allowed: Allowed, has_fields: bool) -> bool {
        let gives_a_value = matches!(self, Self::Fill | Self::Clear | Self::Choose | Self::Tick | Self::Untick);
        match allowed {
            Allowed::Anything => true,
            Allowed::Acts => !self.is_check(),
            Allowed::Commands => gives_a_value || matches!(self, Self::Click | Self::Goal),
            Allowed::Values => gives_a_value || self == Self::Goal && !has_fields,
            Allowed::Upload => self == Self::Upload,
        }
    }
}

/// The step's parts, in the tester's own words.
pub fn read(scene: Scene, said: &StepWords, allowed: Allowed) -> Result<Vec<Part>, Stop> {
    let (page, consultant) = (scene.page, &said.consultant);
    let ask = |is_reversed| consultant.ask(&Read { step: said.whole(), is_reversed }).map(|parts| parts.clauses);
    let refuse = |why: String| Stop::unread(format!("the model's reading of the step {why}"));
    let parts = ask(false)?;
    if parts.is_empty() || parts.len() > MOST_PARTS || parts.iter().any(|part| part.act == Kind::Other) {
        return Err(Stop::unread("the model finds in the step nothing that sayso can do"));
    }
    let has_fields = page.nodes().any(|node| page[node].role.is_input() && page.reachable(node));
    if !parts.iter().all(|part| part.act.suits(allowed, has_fields)) {
        return Err(refuse("goes against its verb".into()));
    }
    let checked = parts.iter().map(|part| in_own_words(said, part)).collect::<Result<Vec<_>, _>>();
    let checked = checked.map_err(|words| refuse(format!("has \"{words}\", which the step does not say")))?;
    if let Some(words) = left_out(said, &checked, allowed) {
        return Err(refuse(format!("leaves out \"{words}\"")));
    }
    let gist = |parts: &[Part]| parts.iter().map(|part| (part.act, part.value.clone())).collect::<Vec<_>>();
    if gist(&ask(true)?) != gist(&parts) {
        return Err(refuse("changed when it was asked again".into()));
    }
    Ok(checked)
}

/// The error is words that the step does not have.
fn in_own_words(said: &StepWords, part: &Part) -> Result<Part, String> {
    let step = fold(&said.whole());
    if let Some(foreign) = [&part.target, &part.within].into_iter().find(|words| !has_words(&step, words)) {
        return Err(foreign.clone());
    }
    let value = match part.act {
        Kind::Press => part.value.clone(),
        _ if part.value.is_empty() => String::new(),
        _ => said.own_value(&part.value).ok_or(part.value.clone())?,
    };
    Ok(Part { value, ..part.clone() })
}

/// Quote marks aside, which a model is told to drop.
fn has_words(text: &str, words: &str) -> bool {
    let bare = |text: &str| fold(text).replace(['\'', ' ', '「', '」'], "");
    bare(text).contains(&bare(words))
}

/// A quotation, number, cell or negation that no part has; with a verb that gives values, any word that is no grammar.
fn left_out(said: &StepWords, parts: &[Part], allowed: Allowed) -> Option<String> {
    if matches!(parts, [only] if matches!(only.act, Kind::Goal | Kind::Check)) {
        return None;
    }
    let used: String = parts.iter().map(|part| format!("{}\n{}\n{}\n", part.target, part.within, part.value)).collect();
    let cells = said.table.iter().skip(1).filter_map(|row| row.last().cloned());
    let mut needed: Vec<String> = said.quotations().into_iter().chain(said.numbers()).chain(cells).collect();
    if matches!(allowed, Allowed::Values | Allowed::Acts) {
        needed.extend(sayso_parse::content_words(&said.text).iter().flat_map(|word| words(word)));
    }
    let denies = |part: &Part| matches!(part.act, Kind::NotSee | Kind::Untick | Kind::Dismiss | Kind::Clear);
    let is_denied = negates(&used) || parts.iter().any(denies);
    let negation = (!said.is_native && negates(&said.unquoted()) && !is_denied).then(|| "not".into());
    needed.into_iter().find(|words| !words.trim().is_empty() && !contains(&used, words)).or(negation)
}
