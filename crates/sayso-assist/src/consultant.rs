use sayso_model::{Prompt, Role};
use sayso_page::Stop;
use sayso_view::text::shorten;
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ModelMode {
    /// Ask only where the built-in engine is unsure.
    #[default]
    Assist,
    /// Also ask about each step that it is sure of, and stop where the two disagree.
    Always,
}

type Mask = Arc<dyn Fn(&str) -> String + Send + Sync>;

/// What a model has said during the step under way, and what it must never be shown. Its clones share that.
#[derive(Clone)]
pub struct Consultant {
    pub mode: ModelMode,
    /// Placeholders with their values, longest value first.
    secrets: Vec<(String, String)>,
    mask: Mask,
    exchanges: Arc<Mutex<Exchanges>>,
}

#[derive(Default)]
struct Exchanges {
    replies: HashMap<(&'static str, String), Value>,
    unanswered: Option<Prompt>,
}

impl Consultant {
    /// `mask` hides secrets in the other forms that they may take.
    pub fn new(
        mode: ModelMode,
        secrets: &BTreeMap<String, String>,
        mask: impl Fn(&str) -> String + Send + Sync + 'static,
    ) -> Self {
        let named = secrets.iter().filter(|(_, value)| !value.is_empty());
        let mut secrets: Vec<_> = named.map(|(name, value)| (format!("{{{{{name}}}}}"), value.clone())).collect();
        secrets.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        Self { mode, secrets, mask: Arc::new(mask), exchanges: Arc::default() }
    }

    fn exchanges(&self) -> MutexGuard<'_, Exchanges> {
        self.exchanges.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The question at which the last plan stopped.
    pub fn take_question(&self) -> Option<Prompt> {
        self.exchanges().unanswered.take()
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.exchanges().unanswered.is_some()
    }

    /// `Null` says that the question got no answer.
    pub fn learn(&self, prompt: &Prompt, reply: Value) {
        self.exchanges().replies.insert((prompt.role, prompt.question.clone()), reply);
    }

    /// How many questions this step has cost.
    pub fn asked(&self) -> usize {
        self.exchanges().replies.len()
    }

    pub(crate) fn ask<R: Role>(&self, role: &R) -> Result<R::Reply, Stop> {
        let prompt = role.prompt();
        let mut exchanges = self.exchanges();
        match exchanges.replies.get(&(prompt.role, prompt.question.clone())) {
            Some(reply) => serde_json::from_value(reply.clone()).map_err(|_| Stop::unread("the model gave no answer")),
            None => {
                exchanges.unanswered.get_or_insert(prompt);
                Err(Stop::unread("the model has not been asked"))
            }
        }
    }

    /// Each secret becomes its `{{name}}`, which a model can hand back as a value.
    pub(crate) fn veil(&self, text: &str) -> String {
        fn hide(text: &str, secrets: &[(String, String)], mask: &Mask) -> String {
            let Some(((name, value), rest)) = secrets.split_first() else { return mask(text) };
            text.split(value.as_str()).map(|part| hide(part, rest, mask)).collect::<Vec<_>>().join(name)
        }
        hide(text, &self.secrets, &self.mask)
    }

    pub(crate) fn unveil(&self, text: &str) -> String {
        self.secrets.iter().fold(text.into(), |text: String, (name, value)| text.replace(name, value))
    }

    /// A page's text as a model is shown it. It is veiled before it is cut, or half a secret would slip through.
    pub(crate) fn quote(&self, text: &str, limit: usize) -> String {
        Value::from(shorten(&self.veil(text), limit)).to_string()
    }
}
