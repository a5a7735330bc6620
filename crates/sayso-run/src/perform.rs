//! One operation against the browser, and the waiting around it.

use crate::NoteKind;
use crate::files::{resolve_url, sample, under_base, upload_path};
use crate::player::{Halt, Player};
use crate::reason::reason;
use sayso_browser::{BrowserError, Obstacle};
use sayso_ground::{Decision, MadeUp, Page, Selections, Stop, close_banner, judge, locate, read_place};
use sayso_lock::Entry;
use sayso_page::{Action, Check, Handle, Operation, Selector, Snapshot, Target, Test, UrlPart};
use std::time::{Duration, Instant};
use url::Url;

/// A page that needs more fresh starts than this for one operation will not come to rest.
const MOST_RESTARTS: usize = 20;

pub enum Attempt {
    /// With the element that a check read.
    Done(Option<Handle>),
    /// Look at the page again, at once.
    Again,
    /// It cannot be done, or does not hold, on the page as it is.
    Not(Stop),
}

/// How long one operation may still wait, and what has been tried for it.
pub struct Patience {
    timeout: Duration,
    deadline: Instant,
    settled: bool,
    restarts: usize,
    closed_banner: bool,
    refilled: bool,
}

impl Patience {
    pub fn new(timeout: Duration) -> Self {
        Self {
            timeout,
            deadline: Instant::now() + timeout,
            settled: false,
            restarts: 0,
            closed_banner: false,
            refilled: false,
        }
    }

    pub fn spent(timeout: Duration) -> Self {
        Self { deadline: Instant::now(), ..Self::new(timeout) }
    }

    fn restart(&mut self, why: &str) -> Result<Attempt, Halt> {
        self.restarts += 1;
        if self.restarts > MOST_RESTARTS { Err(Stop::failed(why).into()) } else { Ok(Attempt::Again) }
    }
}

/// A check that an unfinished page would pass too easily.
fn needs_rest(check: &Check) -> bool {
    check.negated
        || matches!(check.test, Test::Count { .. } | Test::Accepted | Test::SignedIn { .. } | Test::Sorted { .. })
}

impl Player<'_> {
    pub async fn look(&mut self, selectors: &[Selector]) -> Result<(Snapshot, Selections), Halt> {
        // Until something is opened, there is only a blank tab.
        let blank = || Snapshot { url: "about:blank".into(), ..Snapshot::default() };
        let snapshot = if self.is_blank { blank() } else { self.session.snapshot().await? };
        let mut selections = Selections::new();
        for selector in selectors.iter().filter(|_| snapshot.dialog.is_none()) {
            selections.insert(selector.clone(), self.session.select(selector).await?);
        }
        self.memory.activity = self.session.activity().await?;
        Ok((snapshot, selections))
    }

    async fn settle(&mut self, patience: &mut Patience) -> Result<(), Halt> {
        self.session.settle(patience.timeout).await?;
        *patience = Patience { settled: true, ..Patience::new(patience.timeout) };
        Ok(())
    }

    /// Saves the look at the page that would only show that it has to come to rest first.
    pub async fn settle_for(&mut self, operation: &Operation, patience: &mut Patience) -> Result<(), Halt> {
        match operation {
            Operation::Check(check) if needs_rest(check) => self.settle(patience).await,
            _ => Ok(()),
        }
    }

    /// Returns once it is worth looking again; with the stop, once it is not.
    pub async fn wait_out(&mut self, page: &Page<'_>, stop: Stop, patience: &mut Patience) -> Result<(), Halt> {
        if page.snapshot.elements.iter().any(|element| element.covered) && self.close_banner(page, patience).await? {
            return Ok(());
        }
        let left = patience.deadline.saturating_duration_since(Instant::now());
        if !stop.may_change || left.is_zero() {
            return Err(stop.into());
        }
        Ok(self.session.changed(left).await?)
    }

    pub async fn open_base(&mut self, timeout: Duration) -> Result<(), Halt> {
        let (snapshot, selections) = (Snapshot::default(), Selections::new());
        let open = Decision { operation: Operation::Act(Action::Open { url: String::new() }), made_up: None };
        self.trail.push(&Entry::of(open.operation.clone()), open.operation.clone());
        self.attempt(&Page::new(&snapshot, &self.plan.vocabulary, &selections), open, &mut Patience::new(timeout))
            .await
            .map(drop)
    }

    pub async fn dismiss_dialog(&mut self, page: &Page<'_>, patience: &mut Patience) -> Result<(), Halt> {
        patience.restart("the page opens one dialog after another")?;
        patience.settled = false;
        let message = page.snapshot.dialog.as_ref().map_or("", |dialog| &dialog.message);
        self.note(NoteKind::Dismissed, format!("no step answers the dialog \"{message}\", so it was dismissed"));
        self.aside(page, Action::Answer { accept: false, text: None }, patience.timeout).await
    }

    async fn close_banner(&mut self, page: &Page<'_>, patience: &mut Patience) -> Result<bool, Halt> {
        let Some(action) = close_banner(page).filter(|_| !patience.closed_banner) else { return Ok(false) };
        self.note(NoteKind::Dismissed, format!("a cookie banner was in the way: {action}"));
        if let Some(button) = action.target().and_then(|target| target.handle) {
            self.banner = self.session.address(button, &[], &self.values.fleeting()).await.ok();
        }
        self.aside(page, action, patience.timeout).await?;
        *patience = Patience { closed_banner: true, ..Patience::new(patience.timeout) };
        Ok(true)
    }

    /// An action that no step asked for; if the page no longer needs it, all the better.
    async fn aside(&mut self, page: &Page<'_>, action: Action<Target>, timeout: Duration) -> Result<(), Halt> {
        let Some(live) = action.map(|target| target.handle) else { return Ok(()) };
        self.note_errors();
        self.memory.record(page, &Action::Pause { millis: 0 });
        match self.session.perform(&live, timeout).await {
            Err(BrowserError::Stale | BrowserError::Obstacle(_)) | Ok(()) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    pub async fn attempt(
        &mut self,
        page: &Page<'_>,
        decision: Decision,
        patience: &mut Patience,
    ) -> Result<Attempt, Halt> {
        let Decision { mut operation, made_up } = decision;
        let read = match &mut operation {
            Operation::Act(action) => match self.act(page, action, made_up, patience).await? {
                Attempt::Done(read) => read,
                other => return Ok(other),
            },
            Operation::Check(check) if needs_rest(check) && !patience.settled && page.snapshot.dialog.is_none() => {
                self.settle(patience).await?;
                return Ok(Attempt::Again);
            }
            Operation::Check(check) => {
                if let (Test::Url { text, part: UrlPart::Is }, Some(base)) = (&mut check.test, &self.base) {
                    *text = under_base(text, base);
                }
                self.has_checked = true;
                match judge(page, &self.memory, check) {
                    Ok(evidence) => evidence.element,
                    // Errors that have happened will not go away.
                    Err(stop) => {
                        let has_errors =
                            !(self.memory.earlier_errors.is_empty() && self.memory.activity.errors.is_empty());
                        let is_final = check.test == Test::Errors && check.negated && has_errors;
                        return Ok(Attempt::Not(Stop { may_change: stop.may_change && !is_final, ..stop }));
                    }
                }
            }
            Operation::Run { run, with, remember } => {
                self.run_command(run, with, remember.as_deref()).await?;
                None
            }
            Operation::Prompt { prompt } => {
                self.prompt = Some(prompt.clone());
                None
            }
            Operation::Remember { remember, from } => match read_place(page, &self.memory, from) {
                Ok((value, evidence)) => {
                    self.values.remember(remember, value);
                    evidence.element
                }
                Err(stop) => return Ok(Attempt::Not(stop)),
            },
        };
        self.step.did.push(operation.to_string());
        self.step.reasons.extend(operation.targets_mut().into_iter().map(|target| reason(target)));
        // A goal's closing check has no element, and would replace the picture of its last click.
        if matches!(operation, Operation::Check(_) | Operation::Remember { .. }) && self.step.picture.is_none() {
            self.take_picture(read, false).await;
        }
        Ok(Attempt::Done(read))
    }

    async fn act(
        &mut self,
        page: &Page<'_>,
        action: &mut Action<Target>,
        made_up: Option<MadeUp>,
        patience: &mut Patience,
    ) -> Result<Attempt, Halt> {
        if matches!(action, Action::Answer { .. }) && page.snapshot.dialog.is_none() {
            return Ok(Attempt::Not(Stop::failed("no dialog is open")));
        }
        if let Some(again) = self.refill(page, action, patience).await? {
            return Ok(again);
        }
        self.note_submission(page, action)?;
        let to_base = matches!(action, Action::Open { url } if url.is_empty() || url == "/");
        let mut live = self.make_live(action, made_up.as_ref())?;
        self.guard_secret(page, &live)?;
        if let Action::Answer { accept: true, text: text @ None } = &mut live {
            *text = self.prompt.take();
        }
        self.note_errors();
        let before = self.memory.clone();
        self.memory.record(page, action);
        let subject = action.target().map_or_else(|| "the tab".into(), Target::to_string);
        // A banner over the target is found out sooner by a short first try.
        let has_banner = !patience.closed_banner && close_banner(page).is_some();
        let timeout = if has_banner { patience.timeout.min(Duration::from_millis(300)) } else { patience.timeout };
        // What a click is aimed at may be gone after it, and what is typed shows only then.
        let (element, shows_after) =
            (live.target().copied(), !matches!(live, Action::Click { .. } | Action::Press { .. }));
        if element.is_some() && !shows_after {
            self.take_picture(element, matches!(live, Action::Click { .. })).await;
        }
        (self.is_blank, self.seen_replies) = (false, 0);
        let refusal = match self.session.perform(&live, timeout).await {
            Ok(()) => None,
            Err(BrowserError::Obstacle(obstacle)) => Some(Some(obstacle)),
            Err(BrowserError::Stale) => Some(None),
            Err(error) => return Err(error.into()),
        };
        if let Some(obstacle) = refusal {
            self.memory = before;
            return match obstacle {
                None | Some(Obstacle::Covered { handle: None, .. })
                    if Instant::now() < patience.deadline + patience.timeout =>
                {
                    patience.restart(&format!("{subject} keeps being replaced or covered"))
                }
                Some(Obstacle::Covered { .. }) if self.close_banner(page, patience).await? => Ok(Attempt::Again),
                Some(Obstacle::Hidden | Obstacle::Disabled | Obstacle::Moving) if has_banner => {
                    patience.closed_banner = true;
                    Ok(Attempt::Again)
                }
                // An option or a tab may be yet to come.
                Some(Obstacle::Refused(why)) if matches!(action, Action::Select { .. } | Action::SwitchTab { .. }) => {
                    Ok(Attempt::Not(Stop::failed(format!("{subject} {why}"))))
                }
                obstacle => Err(Stop::failed(format!(
                    "{subject} {}",
                    obstacle.map_or("keeps being replaced".into(), |obstacle| obstacle.to_string())
                ))
                .into()),
            };
        }
        self.has_page = true;
        if element.is_some() && shows_after {
            self.take_picture(element, false).await;
        }
        if to_base {
            self.memory.start = Some(self.session.snapshot().await?.url);
        }
        match action {
            Action::Fill { target, value } => {
                self.filled.retain(|(other, _)| other.handle != target.handle);
                self.filled.push((target.clone(), value.clone()));
            }
            Action::Select { .. }
            | Action::Tick { .. }
            | Action::Hover { .. }
            | Action::Scroll { .. }
            | Action::ScrollTo { .. }
            | Action::Pause { .. } => {}
            _ => self.filled.clear(),
        }
        if made_up.is_some() {
            self.note(NoteKind::MadeUp, format!("the step gives no value: {action}"));
        }
        Ok(Attempt::Done(None))
    }

    /// Before a submit: types once more what the page has wiped since it was typed.
    async fn refill(
        &mut self,
        page: &Page<'_>,
        action: &Action<Target>,
        patience: &mut Patience,
    ) -> Result<Option<Attempt>, Halt> {
        let element = |target: &Target| {
            target
                .handle
                .and_then(|handle| page.element(handle))
                .or_else(|| page.snapshot.elements.get(locate(page, &target.identity).ok()?))
        };
        let submits = match action {
            Action::Click { target, .. } => element(target).is_some_and(|button| button.submits),
            Action::Press { keys, .. } => keys == "Enter",
            _ => false,
        };
        let wiped = |(target, value): &(Target, String)| {
            let field = element(target).filter(|field| {
                submits && field.value.is_empty() && !value.is_empty() && field.role == sayso_page::Role::Textbox
            })?;
            Some(Action::Fill { target: Target { handle: Some(field.handle), ..target.clone() }, value: value.clone() })
        };
        let refills: Vec<Action<Target>> = self.filled.iter().filter_map(wiped).collect();
        let Some(first) = refills.first().and_then(Action::target) else { return Ok(None) };
        if std::mem::replace(&mut patience.refilled, true) {
            return Err(Stop::failed(format!("the page keeps wiping {first}")).into());
        }
        for refill in refills {
            self.note(NoteKind::Warning, format!("the page wiped a field, so once more: {refill}"));
            self.aside(page, refill, patience.timeout).await?;
        }
        Ok(Some(Attempt::Again))
    }

    /// The action as the browser takes it. A made-up value goes into `action` too.
    fn make_live(&mut self, action: &mut Action<Target>, made_up: Option<&MadeUp>) -> Result<Action<Handle>, Halt> {
        let recipe = made_up.and_then(|how| if let MadeUp::Value(recipe) = how { Some(recipe) } else { None });
        match (&mut *action, recipe) {
            (Action::Fill { target, value }, Some(recipe)) => *value = self.values.make(recipe, &target.identity.name),
            (Action::Upload { target, files }, Some(recipe)) => {
                *files = vec![self.values.make(recipe, &target.identity.name)]
            }
            _ => {}
        }
        let mut live = action.map(|target| target.handle).ok_or(BrowserError::Stale)?;
        match &mut live {
            Action::Open { url } => {
                let absolute = resolve_url(url, self.base.as_ref()).map_err(Halt::BadInput)?;
                self.base.get_or_insert_with(|| absolute.join("/").unwrap_or(absolute.clone()));
                *url = absolute.into();
            }
            Action::Upload { files, .. } => {
                for name in files {
                    let path = if recipe.is_some() {
                        self.write_sample(name)
                            .map_err(|cause| BrowserError::Failed(format!("cannot write {name}: {cause}")))?
                    } else {
                        upload_path(name, &self.document.path).map_err(Halt::BadInput)?
                    };
                    *name = path.to_string_lossy().into();
                }
            }
            _ => {}
        }
        Ok(live)
    }

    fn write_sample(&mut self, name: &str) -> std::io::Result<std::path::PathBuf> {
        let folder = self.scratch.take().map_or_else(tempfile::tempdir, Ok)?;
        let path = self.scratch.insert(folder).path().join(name.replace(['/', '\\'], "-"));
        std::fs::write(&path, sample(name)).map(|()| path)
    }

    fn guard_secret(&self, page: &Page, action: &Action<Handle>) -> Result<(), Halt> {
        let (text, address) = match action {
            Action::Open { url } => (url, url.as_str()),
            Action::Fill { target, value } | Action::Type { target, value } => (value, page.address_of(*target)),
            Action::Answer { text, .. } if let Some(text) = text.as_ref().or(self.prompt.as_ref()) => {
                (text, page.snapshot.url.as_str())
            }
            _ => return Ok(()),
        };
        let origin = Url::parse(address).map(|url| url.origin()).ok();
        let trusted = self.base.iter().chain(&self.plan.options.secret_origins).any(|url| Some(url.origin()) == origin);
        if trusted || self.plan.mask.apply(text) == *text {
            return Ok(());
        }
        let origin = origin.map_or("an unknown origin".into(), |origin| origin.ascii_serialization());
        Err(Stop::failed(format!("a secret is not typed at {origin}"))
            .help("if it belongs there, list that origin under secret_origins in sayso.toml")
            .into())
    }

    /// Notes the errors of the page that are new.
    fn note_errors(&mut self) {
        let replies = self.memory.activity.responses.iter().skip(self.seen_replies).filter(|reply| reply.status >= 400);
        let failed = replies.map(|reply| format!("{} {} gave {}", reply.method, reply.url, reply.status));
        let failed: Vec<String> = failed.filter(|own| !self.step.failed_requests.contains(own)).collect();
        self.step.failed_requests.extend(failed);
        self.seen_replies = self.memory.activity.responses.len();
        for error in self.memory.activity.errors.clone() {
            if self.reported_errors.insert(error.message.clone()) {
                self.note(NoteKind::PageError, error.message);
            }
        }
    }

    /// At the end of a step: its page errors are warnings, and under `--strict` a failure.
    pub async fn report_errors(&mut self) -> Result<(), Halt> {
        self.memory.activity = self.session.activity().await?;
        self.note_errors();
        match self.step.notes.iter().find(|note| note.kind == NoteKind::PageError).filter(|_| self.plan.options.strict)
        {
            Some(error) => Err(Stop::failed(format!("the page had an error: {}", error.message)).into()),
            None => Ok(()),
        }
    }
}
