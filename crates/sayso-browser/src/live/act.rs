//! The course of every action: do it, then wait for what it started, unless a dialog comes first.

use super::documents::{bounded, unless_gone};
use super::reach::{Purpose, Tries};
use super::{behind_dialog, refused};
use crate::driver::{Document, Travel};
use crate::journal::Patience;
use crate::keys::Chord;
use crate::live::scope::Node;
use crate::live::session::LiveSession;
use crate::{Obstacle, Result};
use sayso_page::{Action, Handle, Scroll};
use serde_json::json;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// While one lives, input is only a step on the way: a dialog that cuts it short has kept the action from being done.
pub struct Preparing<'a>(&'a AtomicBool);

impl Drop for Preparing<'_> {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

impl LiveSession {
    pub(super) fn preparing(&self) -> Preparing<'_> {
        Preparing(&self.acted)
    }

    pub(super) async fn act(&self, action: &Action<Handle>, timeout: Duration) -> Result<()> {
        self.acted.store(false, Ordering::Relaxed);
        self.journal.write(|state| state.record.drop_read_errors());
        let leaves = matches!(action, Action::Open { .. } | Action::Back | Action::Forward | Action::Reload);
        match action {
            Action::Pause { millis } => {
                tokio::time::sleep(Duration::from_millis(*millis)).await;
                return Ok(());
            }
            Action::Answer { accept, text } => self.answer(*accept, text.as_deref()).await?,
            _ if self.journal.read(|state| !state.dialogs.is_empty()) => return Err(behind_dialog()),
            _ => {}
        }
        let work = Box::pin(self.act_and_wait(action, timeout));
        let finished = if leaves {
            tokio::select! {
                biased;
                asked = self.leave_until_other_dialog() => asked.map(|()| None),
                done = work => done.map(Some),
            }
        } else {
            self.unless_dialog(work).await
        };
        if finished?.is_some() || self.acted.load(Ordering::Relaxed) { Ok(()) } else { Err(behind_dialog()) }
    }

    async fn act_and_wait(&self, action: &Action<Handle>, timeout: Duration) -> Result<()> {
        let tries = &mut Tries::new(timeout);
        let node = |handle: &Handle| self.node(*handle);
        match action {
            Action::Open { url } => self.travel(Travel::To(url), timeout).await?,
            Action::Back => self.travel(Travel::Back, timeout).await?,
            Action::Forward => self.travel(Travel::Forward, timeout).await?,
            Action::Reload => self.travel(Travel::Reload, timeout).await?,
            Action::Click { target, button } => self.click(&node(target)?, *button, tries).await?,
            Action::Hover { target } => self.hover(&node(target)?, tries).await?,
            Action::Drag { target, onto, landing } => {
                return self.drag(&node(target)?, &node(onto)?, *landing, tries).await;
            }
            Action::Type { target, value } => self.type_at_end(&node(target)?, value, tries).await?,
            Action::Press { target, keys } => self.press(target.as_ref().map(node).transpose()?, keys, tries).await?,
            Action::Upload { target, files } => self.upload(&node(target)?, files, tries).await?,
            Action::ScrollTo { target } => self.scroll_to(&node(target)?, tries).await?,
            Action::Scroll { target, to } => self.scroll(target.as_ref().map(node).transpose()?, *to).await?,
            Action::SwitchTab { index } => self.switch_tab(*index, timeout).await?,
            Action::CloseTab => self.close_tab().await?,
            Action::Answer { .. } | Action::Pause { .. } => {}
            // These wait before they read back.
            Action::Fill { target, value } => return self.fill(&node(target)?, value, tries).await,
            Action::Select { target, options } => return self.choose(&node(target)?, options, tries).await,
            Action::Tick { target, checked } => return self.tick(&node(target)?, *checked, tries).await,
        }
        self.wait_for_effects(timeout).await
    }

    pub(super) async fn wait_for_effects(&self, timeout: Duration) -> Result<()> {
        self.wait(Patience::Quick, timeout).await?;
        self.tab()?.failure.map_or(Ok(()), Err)
    }

    /// Starts a fresh activity.
    pub(super) async fn begin(&self) -> Result<()> {
        self.ask_all::<()>("begin", json!([])).await?;
        self.journal.write(|state| state.begin(true));
        Ok(())
    }

    /// Comes just before the input that does the action.
    pub(super) fn note_input(&self) {
        self.acted.store(true, Ordering::Relaxed);
        self.journal.write(|state| state.input_sent());
    }

    /// The input may well close its page before the browser has acknowledged it.
    pub(super) async fn send_input(&self, input: impl Future<Output = Result<()>>) -> Result<()> {
        self.note_input();
        unless_gone(bounded(input).await).map(drop)
    }

    pub(super) async fn press_key(&self, document: &Document, keys: &str) -> Result<()> {
        self.send_input(self.driver.press(document, &Chord::parse(keys)?)).await
    }

    async fn press(&self, target: Option<Node>, keys: &str, tries: &mut Tries) -> Result<()> {
        Chord::parse(keys)?;
        if let Some(node) = &target {
            // The field that has the focus may lie under the list that it opened.
            if !self.ask_about::<bool>(node, "hasFocus").await? {
                self.reach(node, Purpose::Use, tries).await?;
                self.focus(node).await?;
            }
        }
        let document = match target {
            Some(node) => node.scope,
            None => self.top().await?,
        };
        self.begin().await?;
        self.ensure_there(&document.document)?;
        self.press_key(&document.document, keys).await
    }

    pub(super) async fn focus(&self, node: &Node) -> Result<()> {
        if self.ask_about(node, "focus").await? { Ok(()) } else { Err(refused("does not take the keyboard focus")) }
    }

    async fn scroll_to(&self, node: &Node, tries: &mut Tries) -> Result<()> {
        while !self.ask_about::<bool>(node, "scrollToElement").await? {
            self.try_again(tries, Obstacle::Hidden).await?;
        }
        self.note_input();
        self.let_scroll_be_heard().await
    }

    async fn scroll(&self, target: Option<Node>, to: Scroll) -> Result<()> {
        let (scope, number) = match target {
            Some(node) => (node.scope, Some(node.number)),
            None => (self.top().await?, None),
        };
        self.note_input();
        self.tell(&scope.document, "scrollPart", json!([number, to])).await?;
        self.let_scroll_be_heard().await
    }

    /// Observers of what is on screen hear of a scroll one frame late.
    async fn let_scroll_be_heard(&self) -> Result<()> {
        unless_gone(self.next_frame().await).map(drop)
    }
}
