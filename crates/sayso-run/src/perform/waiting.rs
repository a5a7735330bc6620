//! Waiting for the page, and clearing away what stands in an operation's way.

use crate::NoteKind;
use crate::halt::Halt;
use crate::player::Player;
use sayso_browser::BrowserError;
use sayso_page::Stop;
use sayso_page::{Action, Cause, Inquiry, Operation, Role, Target};
use sayso_resolve::close_banner;
use sayso_view::View;
use std::time::{Duration, Instant};

/// A page that needs more fresh starts than this for one operation will not come to rest.
const MOST_RESTARTS: usize = 20;
/// Even the shortest timeout leaves time for one look at the page.
const GRACE: Duration = Duration::from_millis(1500);

/// Unclear words wait for this share of the timeout on a page that has come to rest.
const QUIET_SHARE: u32 = 3;

pub enum Attempt {
    Done,
    /// Look at the page again, at once.
    Again,
    /// It cannot be done, or does not hold, on the page as it is.
    Not(Stop),
}

/// How long one operation may still wait, and what has been tried for it.
pub struct Patience {
    pub(super) timeout: Duration,
    pub(super) deadline: Instant,
    pub(super) settled: bool,
    restarts: usize,
    pub(super) closed_banner: bool,
    pub(super) refilled: bool,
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

    pub fn settled(timeout: Duration) -> Self {
        Self { settled: true, ..Self::new(timeout) }
    }

    fn until(&mut self, deadline: Instant) -> &mut Self {
        self.deadline = deadline;
        self
    }

    pub fn is_settled(&self) -> bool {
        self.settled
    }

    pub fn spent(timeout: Duration) -> Self {
        Self { deadline: Instant::now(), ..Self::new(timeout) }
    }

    /// How long may be spent on working out one look at the page.
    pub fn for_computing(&self) -> Duration {
        self.timeout + GRACE
    }

    pub(super) fn restart(&mut self, why: &str) -> Result<Attempt, Halt> {
        self.restarts += 1;
        if self.restarts > MOST_RESTARTS { Err(Stop::failed(why).into()) } else { Ok(Attempt::Again) }
    }
}

impl Player<'_> {
    pub async fn settle(&mut self, patience: &mut Patience) -> Result<(), Halt> {
        self.tab.session.settle(patience.timeout).await?;
        *patience = Patience::settled(patience.timeout);
        Ok(())
    }

    /// Saves the look at the page that would only show that it has to come to rest first.
    pub async fn settle_for(&mut self, operation: &Operation, patience: &mut Patience) -> Result<(), Halt> {
        match operation {
            Operation::Check(check) if check.needs_rest() => self.settle(patience).await,
            _ => Ok(()),
        }
    }

    /// Returns once it is worth looking again; with the stop, once it is not.
    pub async fn wait_out(&mut self, page: &View<'_>, stop: Stop, patience: &mut Patience) -> Result<(), Halt> {
        if page.snapshot.elements.iter().any(|element| element.covered) && self.close_banner(page, patience).await? {
            return Ok(());
        }
        let left = patience.deadline.saturating_duration_since(Instant::now());
        if stop.cause == Cause::Final || left.is_zero() {
            return Err(stop.into());
        }
        Ok(self.tab.session.changed(left).await?)
    }

    /// Like `wait_out`, for words that may be at fault: it gives up once the page has stayed quiet.
    pub async fn wait_while_busy(&mut self, page: &View<'_>, stop: Stop, patience: &mut Patience) -> Result<(), Halt> {
        let (deadline, quiet) = (patience.deadline, patience.timeout / QUIET_SHARE);
        let is_working = page.nodes().any(|node| page[node].role == Role::Progressbar && page.visible(node));
        if stop.cause == Cause::Final || is_working || deadline <= Instant::now() + quiet {
            return self.wait_out(page, stop, patience).await;
        }
        self.tab.session.settle(deadline.saturating_duration_since(Instant::now())).await?;
        let started = Instant::now();
        self.wait_out(page, stop.clone(), patience.until(started + quiet)).await?;
        let has_changed = started.elapsed() < quiet;
        patience.until(deadline);
        if has_changed { Ok(()) } else { Err(stop.into()) }
    }

    pub async fn dismiss_dialog(&mut self, page: &View<'_>, patience: &mut Patience) -> Result<(), Halt> {
        patience.restart("the page opens one dialog after another")?;
        patience.settled = false;
        let message = page.snapshot.dialog.as_ref().map_or("", |dialog| &dialog.message);
        self.note(NoteKind::Dismissed, format!("no step answers the dialog \"{message}\", so it was dismissed"));
        self.aside(page, Action::Answer { accept: false, text: None }, patience.timeout).await
    }

    pub(super) async fn close_banner(&mut self, page: &View<'_>, patience: &mut Patience) -> Result<bool, Halt> {
        let Some(action) = close_banner(page).filter(|_| !patience.closed_banner) else { return Ok(false) };
        self.note(NoteKind::Dismissed, format!("a cookie banner was in the way: {action}"));
        if let Some(button) = action.target().and_then(|target| target.handle) {
            self.pending.banner = self
                .tab
                .session
                .locate(&Inquiry { avoid: self.values.fleeting(), ..Inquiry::of(button) })
                .await
                .ok()
                .map(|own| own.address);
        }
        self.aside(page, action, patience.timeout).await?;
        *patience = Patience { closed_banner: true, ..Patience::new(patience.timeout) };
        Ok(true)
    }

    /// A menu that this step has opened, and has no use for, may lie over its target.
    pub(super) async fn close_own_menu(&mut self, page: &View<'_>, patience: &mut Patience) -> Result<bool, Halt> {
        let is_open = |own: &&Action<Target>| matches!(own, Action::Click { target, .. } if target.handle.and_then(|own| page.element(own)).is_some_and(|own| own.expanded == Some(true)));
        let Some(click) = self.history.this_step().iter().rfind(is_open).cloned() else { return Ok(false) };
        patience.restart("a menu stays in the way")?;
        self.note(NoteKind::Dismissed, format!("a menu was in the way: {click}"));
        self.aside(page, click, patience.timeout).await.map(|()| true)
    }

    /// An action that no step asked for; if the page no longer needs it, all the better.
    pub(super) async fn aside(
        &mut self,
        page: &View<'_>,
        action: Action<Target>,
        timeout: Duration,
    ) -> Result<(), Halt> {
        let Some(live) = action.map(|target| target.handle) else { return Ok(()) };
        self.note_errors();
        self.history.record(page, &Action::Pause { millis: 0 });
        match self.tab.session.perform(&live, timeout).await {
            Err(BrowserError::Stale | BrowserError::Obstacle(_)) | Ok(()) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
