//! Joins the documents of a tab into one snapshot, and tells when that is out of date.

use super::documents::in_frame;
use crate::driver::TabId;
use crate::journal::{State, TabState};
use crate::live::recent::Origin;
use crate::live::recent::Recent;
use crate::live::recent::Seen;
use crate::live::scope::{Node, Scope};
use crate::live::session::LiveSession;
use crate::{BrowserError, Result};
use futures_util::future::{BoxFuture, FutureExt, join_all};
use sayso_page::{Element, Rect, Role, Snapshot, Tab, Visibility};
use serde_json::json;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

const DEEPEST_FRAME: usize = 6;
/// In one document.
const MOST_ELEMENTS: usize = 200_000;
/// An HTML parser stops nesting at 512, so only a script gets this deep.
const MOST_LEVELS: usize = 600;
const MOST_ATTEMPTS: usize = 50;
const LOOK_AGAIN: Duration = Duration::from_millis(20);
/// Some changes give no sign, such as one to a style sheet's rules, so a snapshot is never used again after this long.
const FRESH: Duration = Duration::from_millis(100);

impl LiveSession {
    pub(super) async fn take_snapshot(&self) -> Result<(Snapshot, Seen)> {
        for _ in 0..MOST_ATTEMPTS {
            let page = match self.unless_dialog(self.read_tab()).await {
                Err(BrowserError::Stale) => {
                    tokio::time::sleep(LOOK_AGAIN).await;
                    continue;
                }
                page => page?,
            };
            let (tab, seen) = (self.tab()?, self.journal.read(Seen::now));
            let snapshot = match page {
                Some((read, snapshot)) if read == tab.id && seen.dialog.is_none() => snapshot,
                _ if seen.dialog.is_some() => {
                    Snapshot { url: tab.url.clone(), dialog: seen.dialog.clone(), ..Snapshot::default() }
                }
                _ => continue,
            };
            return Ok((self.with_tabs(snapshot, &tab).await, seen));
        }
        Err(BrowserError::Failed("the page keeps navigating".into()))
    }

    /// Checks in a row can share one snapshot.
    pub(super) async fn still_shows(&self, recent: &Recent) -> bool {
        let is_calm =
            |state: &State| Seen::now(state) == self.seen && state.dialogs.is_empty() && !state.tabs.navigating();
        if recent.taken.elapsed() > FRESH || !self.journal.read(is_calm) {
            return false;
        }
        let answers = self.unless_dialog(self.ask_all::<bool>("differs", json!([]))).await;
        answers == Ok(Some(vec![false])) && self.journal.read(is_calm)
    }

    async fn read_tab(&self) -> Result<(TabId, Snapshot)> {
        self.finish_navigation(Duration::ZERO).await?;
        let tab = self.tab()?;
        let mut snapshot = self.read_document(self.top().await?, 0).await?;
        if tab.error_page {
            // The browser's words are not the app's.
            snapshot =
                Snapshot { url: tab.url, viewport: snapshot.viewport, height: snapshot.height, ..Snapshot::default() };
        }
        Ok((tab.id, snapshot))
    }

    fn read_document(&self, scope: Arc<Scope>, depth: usize) -> BoxFuture<'_, Result<Snapshot>> {
        async move {
            let snapshot: Option<Snapshot> =
                self.ask(&scope.document, "snapshot", json!([MOST_ELEMENTS, MOST_LEVELS])).await?;
            let too_large = || {
                BrowserError::Failed(format!(
                    "too large a page: the limit is {MOST_ELEMENTS} elements, nested {MOST_LEVELS} deep"
                ))
            };
            let mut snapshot = snapshot.ok_or_else(too_large)?;
            let Rect(left, top, ..) = if depth == 0 { snapshot.viewport } else { Rect::default() };
            let frames = snapshot
                .elements
                .iter()
                .enumerate()
                .filter(|(_, element)| element.role == Role::Frame && depth < DEEPEST_FRAME);
            let contents = frames.map(|(index, element)| {
                let frame = Node { scope: scope.clone(), number: element.handle.0 as u32 };
                in_frame(async move { Ok((index, self.read_frame(&frame, (left, top), depth).await?)) })
            });
            let contents: HashMap<_, _> = join_all(contents.collect::<Vec<_>>()).await.into_iter().flatten().collect();
            for element in &mut snapshot.elements {
                element.handle = scope.handle(element.handle.0 as u32);
            }
            if !contents.is_empty() {
                snapshot.elements = stitch(snapshot.elements, contents);
            }
            Ok(snapshot)
        }
        .boxed()
    }

    /// The elements in a frame, placed as its document sees them when scrolled by `scroll`.
    async fn read_frame(&self, frame: &Node, scroll: (i32, i32), depth: usize) -> Result<Vec<Element>> {
        let inner = self.read_document(self.inside(frame).await?, depth + 1).await?;
        if inner.url.starts_with("chrome-error:") {
            return Ok(Vec::new());
        }
        let Origin { x, y, scale } = self.ask_about(frame, "frameOrigin").await?;
        let scaled = |length: i32, offset: f64| (f64::from(length) * scale + offset).round() as i32;
        let (x, y) = (x + f64::from(scroll.0), y + f64::from(scroll.1));
        let mut elements = inner.elements;
        if let Some(body) = elements.first_mut().filter(|_| !inner.url.starts_with("about:")) {
            body.href = inner.url;
        }
        for element in elements.iter_mut().filter(|element| element.rect != Rect::default()) {
            let Rect(left, top, width, height) = element.rect;
            element.rect = Rect(scaled(left, x), scaled(top, y), scaled(width, 0.0), scaled(height, 0.0));
        }
        Ok(elements)
    }

    async fn with_tabs(&self, mut snapshot: Snapshot, current: &TabState) -> Snapshot {
        snapshot.status = current.status;
        for (index, tab) in self.journal.read(|state| state.tabs.open.clone()).into_iter().enumerate() {
            if tab.id == current.id {
                snapshot.tab = index;
                snapshot.tabs.push(Tab { url: snapshot.url.clone(), title: snapshot.title.clone() });
            } else {
                let title = in_frame(self.unless_dialog(self.title_of(&tab.id))).await.flatten();
                snapshot.tabs.push(Tab { url: tab.url, title: title.unwrap_or_default() });
            }
        }
        snapshot
    }

    async fn title_of(&self, tab: &TabId) -> Result<String> {
        self.ask(&self.driver.top_document(tab).await?, "title", json!([])).await
    }

    pub(super) async fn until_changed(&self) -> Result<()> {
        let differs = async {
            loop {
                // Sleeping first keeps a caller from spinning on a page that never rests.
                tokio::time::sleep(LOOK_AGAIN).await;
                if self.seen.dialog.is_none() && self.ask_all::<bool>("differs", json!([])).await?.contains(&true) {
                    return Ok(());
                }
            }
        };
        tokio::select! {
            () = self.journal.until(|state| Seen::now(state) != self.seen) => Ok(()),
            result = differs => result,
        }
    }
}

/// Puts each frame's elements right after the frame, whose index is their key.
fn stitch(outer: Vec<Element>, mut contents: HashMap<usize, Vec<Element>>) -> Vec<Element> {
    let mut next = 0;
    let places: Vec<usize> = (0..outer.len())
        .map(|index| {
            let place = next;
            next += 1 + contents.get(&index).map_or(0, Vec::len);
            place
        })
        .collect();
    let mut elements = Vec::with_capacity(next);
    for (index, mut element) in outer.into_iter().enumerate() {
        reindex(&mut element, |index| places.get(index).copied());
        let (place, covered, visibility) = (elements.len(), element.covered, element.visibility);
        elements.push(element);
        for mut inner in contents.remove(&index).unwrap_or_default() {
            reindex(&mut inner, |index| Some(place + 1 + index));
            inner.parent = inner.parent.or(Some(place));
            inner.covered |= covered;
            inner.visibility = std::cmp::max_by_key(inner.visibility, visibility, |&visibility| obscurity(visibility));
            elements.push(inner);
        }
    }
    elements
}

fn reindex(element: &mut Element, moved: impl Fn(usize) -> Option<usize>) {
    for index in [&mut element.parent, &mut element.form, &mut element.controls] {
        *index = index.and_then(&moved);
    }
}

fn obscurity(visibility: Visibility) -> u8 {
    match visibility {
        Visibility::Visible => 0,
        Visibility::Transparent => 1,
        Visibility::OnHover => 2,
        Visibility::Hidden => 3,
    }
}
