//! A model with its retries, cache, budget and transcript.

use crate::cache::Cache;
use crate::client::Client;
use crate::role::estimate;
use crate::transcript::{Recorder, Replay};
use crate::{ModelError, ModelName, Prompt, schema};
use serde_json::Value;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A reply is a few dozen tokens, but a model's thoughts count too. A weak model may run on without end.
const REPLY_TOKENS: u32 = 4096;
/// For the second try of a model that spent them all on thinking.
const THINKING_TOKENS: u32 = 16_384;
const MOST_RETRIES: u32 = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(60);

#[derive(Debug, Clone)]
pub struct ModelOptions {
    /// For one request.
    pub timeout: Duration,
    /// The wait before the first retry, where the provider names none. It doubles each time.
    pub backoff: Duration,
    /// No question is sent that would take a run past so many tokens.
    pub budget: u64,
    pub cache: Option<PathBuf>,
    /// Where to record each exchange.
    pub transcript: Option<PathBuf>,
}

impl Default for ModelOptions {
    fn default() -> Self {
        let (timeout, backoff) = (Duration::from_secs(60), Duration::from_millis(500));
        Self { timeout, backoff, budget: 200_000, cache: None, transcript: None }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    /// Requests sent, retries too.
    pub calls: u64,
    /// Questions answered from the cache or a transcript.
    pub recalled: u64,
    pub prompt_tokens: u64,
    pub reply_tokens: u64,
    pub time: Duration,
}

enum Source {
    Served(Box<Client>, Option<Cache>),
    Transcript(Replay),
}

pub struct Model {
    name: ModelName,
    source: Source,
    options: ModelOptions,
    recorder: Option<Mutex<Recorder>>,
    usage: Mutex<Usage>,
    /// A fault that each further question would only meet again.
    down: Mutex<Option<ModelError>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Model {
    /// It sends nothing yet. `variable` reads the environment.
    pub fn new(
        name: ModelName,
        options: ModelOptions,
        variable: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Self, ModelError> {
        let source = match &name {
            ModelName::Transcript(path) => Source::Transcript(Replay::read(path)?),
            ModelName::Served(provider, own) => {
                let client = Client::new(*provider, own, provider.endpoint(variable)?, options.timeout)?;
                let cache = options.cache.clone().map(|folder| Cache { folder, model: client.identity() });
                Source::Served(Box::new(client), cache)
            }
        };
        let recorder = options.transcript.as_ref().map(|path| Recorder::open(path, &name.to_string())).transpose()?;
        let recorder = recorder.map(Mutex::new);
        Ok(Self { name, source, options, recorder, usage: Mutex::default(), down: Mutex::default() })
    }

    pub fn name(&self) -> &ModelName {
        &self.name
    }

    pub fn usage(&self) -> Usage {
        *lock(&self.usage)
    }

    /// The reply fits the prompt's schema.
    pub async fn ask(&self, prompt: &Prompt) -> Result<Value, ModelError> {
        self.ask_counting(prompt, &mut Usage::default()).await
    }

    /// The same, and adds its calls and tokens to `spent`.
    pub async fn ask_counting(&self, prompt: &Prompt, spent: &mut Usage) -> Result<Value, ModelError> {
        let recall = |_: &Value| lock(&self.usage).recalled += 1;
        let reply = match &self.source {
            Source::Transcript(replay) => replay.reply(prompt).inspect(recall),
            Source::Served(client, cache) => match cache.as_ref().and_then(|cache| cache.get(prompt)).inspect(recall) {
                Some(reply) => Ok(reply),
                None => {
                    let reply = self.insist(client, prompt, spent).await;
                    reply.inspect(|reply| cache.iter().for_each(|cache| cache.put(prompt, reply)))
                }
            },
        };
        self.recorder.iter().try_for_each(|recorder| lock(recorder).record(prompt, &reply))?;
        reply
    }

    async fn insist(&self, client: &Client, prompt: &Prompt, spent: &mut Usage) -> Result<Value, ModelError> {
        use ModelError::*;
        let (mut retries, mut room, mut has_had_bad_reply) = (0, REPLY_TOKENS, false);
        loop {
            lock(&self.down).clone().map_or(Ok(()), Err)?;
            let error = match self.call(client, prompt, &mut room, spent).await {
                Ok(reply) => return Ok(reply),
                Err(error) => error,
            };
            let backoff = self.options.backoff * 2u32.pow(retries);
            let wait = match &error {
                CutOff | Malformed if !has_had_bad_reply => {
                    has_had_bad_reply = true;
                    continue;
                }
                CutOff | Malformed | Refused | OverBudget(_) | Overfull(_) => return Err(error),
                Busy { retry_after, .. } => Some(retry_after.unwrap_or(backoff)),
                Unreachable(_) => Some(backoff),
                TimedOut => (retries == 0).then_some(backoff),
                _ => None,
            };
            let Some(wait) = wait.filter(|wait| retries < MOST_RETRIES && *wait <= LONGEST_WAIT) else {
                return Err(lock(&self.down).insert(error).clone());
            };
            retries += 1;
            tokio::time::sleep(wait).await;
        }
    }

    /// `room` is the most tokens that the reply may have. It grows if they were too few.
    async fn call(
        &self,
        client: &Client,
        prompt: &Prompt,
        room: &mut u32,
        spent: &mut Usage,
    ) -> Result<Value, ModelError> {
        let used = self.usage();
        if used.prompt_tokens + used.reply_tokens + prompt.estimated_tokens() > self.options.budget {
            return Err(ModelError::OverBudget(self.options.budget));
        }
        let started = Instant::now();
        let completion = client.complete(prompt, *room).await;
        let mut usage = lock(&self.usage);
        (usage.calls, spent.calls) = (usage.calls + 1, spent.calls + 1);
        usage.time += started.elapsed();
        let completion = completion?;
        if completion.text == Err(ModelError::CutOff) && !completion.has_begun {
            *room = THINKING_TOKENS;
        }
        let counted = |tokens: Option<u64>| tokens.filter(|tokens| (1..u64::from(u32::MAX)).contains(tokens));
        for own in [&mut *usage, spent] {
            own.prompt_tokens += counted(completion.prompt_tokens).unwrap_or(prompt.estimated_tokens());
            own.reply_tokens +=
                counted(completion.reply_tokens).unwrap_or(completion.text.as_deref().map_or(0, estimate));
        }
        schema::parse(&prompt.schema, &completion.text?).ok_or(ModelError::Malformed)
    }
}
