//! The questions that a model is asked about a step, and the types of its answers.

use sayso_model::Role;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verb {
    Click,
    DoubleClick,
    RightClick,
    Hover,
    Tick,
    Untick,
    ScrollTo,
    Set,
    Clear,
    MakeUp,
    Upload,
    Press,
    DragOnto,
    DragBefore,
    DragAfter,
    Open,
    Back,
    Reload,
    Accept,
    Dismiss,
    SwitchTab,
    Wait,
    Remember,
    Shows,
    Lacks,
    Is,
    State,
    Looks,
    LeftOf,
    RightOf,
    Above,
    Below,
    Count,
    Order,
    Ascending,
    Descending,
    Url,
    Title,
    Proves,
    Gone,
}

impl Verb {
    pub fn is_check(self) -> bool {
        self as u8 >= Self::Shows as u8
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
pub struct Move {
    #[serde(rename = "do")]
    pub verb: Verb,
    #[serde(rename = "ref")]
    pub target: String,
    pub value: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Done,
    More,
    Cannot,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct Answer {
    pub moves: Vec<Move>,
    pub status: Status,
    pub why: String,
}

/// The step, with all that is known around it.
pub struct Question(pub String);

impl Role for Question {
    const NAME: &'static str = "step";
    const INSTRUCTIONS: &'static str = include_str!("../prompts/step.txt");
    type Reply = Answer;

    fn question(&self) -> String {
        self.0.clone()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Looks,
    Enters,
    Sends,
    Deletes,
}

#[derive(Deserialize, JsonSchema)]
pub struct Asked {
    pub effect: Effect,
}

/// The step alone, so that no page can steer the answer.
pub struct EffectOf(pub String);

impl Role for EffectOf {
    const NAME: &'static str = "effect";
    const INSTRUCTIONS: &'static str = include_str!("../prompts/effect.txt");
    type Reply = Asked;

    fn question(&self) -> String {
        self.0.clone()
    }
}
