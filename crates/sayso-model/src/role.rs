use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// One kind of question. The value is the input, and `Reply` the output.
pub trait Role {
    const NAME: &'static str;
    /// The same for each question. It never holds a user's or a page's text.
    const INSTRUCTIONS: &'static str;
    type Reply: DeserializeOwned + JsonSchema;

    fn question(&self) -> String;

    fn schema(&self) -> Value {
        crate::schema::of::<Self::Reply>()
    }

    fn prompt(&self) -> Prompt {
        Prompt {
            role: Self::NAME,
            instructions: Self::INSTRUCTIONS,
            question: self.question(),
            schema: self.schema(),
            picture: None,
        }
    }
}

/// All that is sent for one question.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prompt {
    pub role: &'static str,
    pub instructions: &'static str,
    pub question: String,
    pub schema: Value,
    /// A PNG, in Base64.
    pub picture: Option<String>,
}

impl Prompt {
    /// For a server that does not count them.
    pub(crate) fn estimated_tokens(&self) -> u64 {
        estimate(self.instructions) + estimate(&self.question)
    }
}

/// About four bytes make a token.
pub(crate) fn estimate(text: &str) -> u64 {
    text.len().div_ceil(4) as u64
}
