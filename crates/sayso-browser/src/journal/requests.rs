//! Tells the requests that an action started from those that the page makes anyway.

use crate::driver::TabId;
use crate::journal::limits::Patience;
use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

/// A request that follows input this closely is the input's doing, whatever it looks like.
const PROMPT: Duration = Duration::from_millis(60);
/// Until it is renewed, a long poll looks just like a slow read. This is how long each is given.
const READ_AFTER_INPUT: Duration = Duration::from_secs(2);
const READ_AFTER_LOAD: Duration = Duration::from_secs(1);
/// A long poll is renewed as soon as it ends.
const RENEWAL: Duration = Duration::from_millis(100);
/// A body may be a stream, and one that the page never reads is never said to have ended.
const BODY: Duration = Duration::from_millis(250);
const PATIENT_BODY: Duration = Duration::from_secs(1);
const LONG_POLL_MARKS: &[&str] =
    &["longpoll", "long-poll", "long_poll", "transport=polling", "/sockjs", "/cometd", "/signalr"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A tab's top document.
    Page,
    Frame,
    /// `fetch` and XHR.
    Data,
    /// A script or style sheet.
    Code,
    Image,
    Other,
}

impl Purpose {
    pub fn is_document(self) -> bool {
        matches!(self, Self::Page | Self::Frame)
    }
}

#[derive(Debug, Clone)]
pub struct Request {
    pub tab: TabId,
    pub frame: String,
    pub purpose: Purpose,
    pub method: String,
    pub url: String,
    pub body: String,
}

impl Request {
    fn endpoint(&self) -> String {
        format!("{} {}", self.method, self.url.split('?').next().unwrap_or_default())
    }

    /// The same for each round of a poll, although a timestamp in it changes.
    fn signature(&self) -> String {
        let whole = format!("{} {} {}", self.method, self.url, self.body);
        whole
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.len() < 8 || word.parse::<u128>().is_err())
            .collect()
    }
}

struct Pending {
    request: Request,
    sent: Instant,
    answered: Option<Instant>,
    /// The last action started it.
    awaited: bool,
    after_load: bool,
}

pub struct Ended {
    pub request: Request,
    pub answered: bool,
    pub awaited: bool,
}

#[derive(Default)]
pub struct Requests {
    pending: HashMap<String, Pending>,
    /// How many separate times each signature was sent during this action, and when last.
    rounds: HashMap<String, (u32, Instant)>,
    polls: HashSet<String>,
    /// The endpoint of the last long request to end, and when it did.
    last_long: Option<(String, Instant)>,
    last_input: Option<Instant>,
    navigated: bool,
}

impl Requests {
    pub fn begin(&mut self) {
        self.pending.values_mut().for_each(|pending| pending.awaited = false);
        self.rounds.clear();
        (self.last_long, self.navigated) = (None, false);
    }

    pub fn input_sent(&mut self) {
        self.last_input = Some(Instant::now());
    }

    pub fn navigated(&mut self) {
        self.rounds.clear();
        self.polls.clear();
        self.navigated = true;
    }

    pub fn sent(&mut self, id: &str, request: Request) {
        let awaited = match (self.pending.get(id), request.purpose) {
            (Some(redirected), _) => redirected.awaited,
            (_, Purpose::Code) => true,
            (_, Purpose::Data) => !self.is_poll(&request),
            _ => false,
        };
        let pending = Pending { request, sent: Instant::now(), answered: None, awaited, after_load: self.navigated };
        self.pending.insert(id.to_owned(), pending);
    }

    fn is_poll(&mut self, request: &Request) -> bool {
        let url = request.url.to_lowercase();
        let renews =
            |(endpoint, ended): &(String, Instant)| *endpoint == request.endpoint() && ended.elapsed() < RENEWAL;
        if request.method == "GET"
            && (LONG_POLL_MARKS.iter().any(|mark| url.contains(mark)) || self.last_long.as_ref().is_some_and(renews))
        {
            return true;
        }
        if self.last_input.is_some_and(|input| input.elapsed() < PROMPT) {
            return false;
        }
        let signature = request.signature();
        let (count, last) = self.rounds.entry(signature.clone()).or_insert((1, Instant::now()));
        if last.elapsed() > PROMPT / 2 {
            (*count, *last) = (*count + 1, Instant::now());
        }
        if *count >= 3 {
            self.polls.insert(signature.clone());
        }
        self.polls.contains(&signature)
    }

    pub fn answered(&mut self, id: &str, streams: bool) -> Option<Request> {
        let pending = self.pending.get_mut(id)?;
        pending.answered = Some(Instant::now());
        pending.awaited &= !streams;
        Some(pending.request.clone())
    }

    pub fn ended(&mut self, id: &str) -> Option<Ended> {
        let Pending { request, sent, answered, awaited, .. } = self.pending.remove(id)?;
        if request.purpose == Purpose::Data && answered.is_some() && (!awaited || sent.elapsed() > READ_AFTER_INPUT) {
            self.last_long = Some((request.endpoint(), Instant::now()));
        }
        Some(Ended { request, answered: answered.is_some(), awaited })
    }

    pub fn forget(&mut self, gone: impl Fn(&Request) -> bool) {
        self.pending.retain(|_, pending| !gone(&pending.request));
    }

    /// What the last action asked for by script, and has not got. A page that it loaded may start a long poll.
    pub fn unanswered(&self) -> impl Iterator<Item = &Request> {
        let is_open = |own: &&Pending| {
            own.awaited && own.answered.is_none() && !own.after_load && own.request.purpose == Purpose::Data
        };
        self.pending.values().filter(is_open).map(|own| &own.request)
    }

    /// Whether any request is still worth waiting for.
    pub fn pending(&self, patience: Patience, timeout: Duration) -> bool {
        self.pending.values().filter(|pending| pending.awaited).any(|pending| {
            let (since, limit) = match (pending.answered, patience) {
                _ if pending.request.purpose == Purpose::Code => (pending.sent, timeout),
                (Some(answered), Patience::Quick) => (answered, BODY),
                (Some(answered), Patience::Patient) => (answered, PATIENT_BODY),
                (None, Patience::Quick) if pending.after_load => (pending.sent, READ_AFTER_LOAD),
                (None, Patience::Quick) if pending.request.method == "GET" => (pending.sent, READ_AFTER_INPUT),
                (None, _) => return patience == Patience::Patient || pending.sent.elapsed() < timeout,
            };
            since.elapsed() < limit
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(url: &str) -> Request {
        let (tab, frame, body) = Default::default();
        Request { tab, frame, body, purpose: Purpose::Data, method: "GET".into(), url: url.into() }
    }

    fn holds_up(requests: &Requests) -> bool {
        requests.pending(Patience::Patient, Duration::from_secs(60))
    }

    #[test]
    fn only_what_the_last_action_started_is_awaited() {
        let mut requests = Requests::default();
        requests.sent("1", read("/items"));
        assert!(holds_up(&requests));
        requests.begin();
        assert!(!holds_up(&requests));
    }

    #[test]
    fn a_stream_is_awaited_only_until_it_opens() {
        let mut requests = Requests::default();
        requests.sent("1", read("/news"));
        requests.answered("1", true);
        assert!(!holds_up(&requests));
    }

    #[test]
    fn a_timestamp_does_not_disguise_a_poll() {
        assert_eq!(read("/news?_=1700000000001").signature(), read("/news?_=1700000000502").signature());
        assert_ne!(read("/item?id=1").signature(), read("/item?id=2").signature());
    }
}
