//! Clicking, hovering and dragging.

use super::documents::{bounded, unless_gone};
use super::reach::{Purpose, Tries};
use crate::driver::{Mouse, Point, Spot};
use crate::live::scope::Node;
use crate::live::session::LiveSession;
use crate::{Obstacle, Result};
use sayso_page::{Button, Landing};
use serde_json::json;
use std::sync::atomic::Ordering;

const PRESS: Mouse = Mouse::Down { right: false, count: 1 };
const RELEASE: Mouse = Mouse::Up { right: false, count: 1 };
/// Far enough for the browser, or any library, to take the move for the start of a drag.
const DRAG_START: f64 = 12.0;
const DRAG_STEPS: u8 = 5;

impl LiveSession {
    pub(super) async fn click(&self, node: &Node, button: Button, tries: &mut Tries) -> Result<()> {
        let events: &[Mouse] = match button {
            Button::Left => &[PRESS, RELEASE],
            Button::Double => {
                &[PRESS, RELEASE, Mouse::Down { right: false, count: 2 }, Mouse::Up { right: false, count: 2 }]
            }
            Button::Right => &[Mouse::Down { right: true, count: 1 }, Mouse::Up { right: true, count: 1 }],
        };
        self.press_on(node, events, tries).await.map(drop)
    }

    /// Sends events that begin with a press, until they land on the node. The page's guard swallows those that don't.
    async fn press_on(&self, node: &Node, events: &[Mouse], tries: &mut Tries) -> Result<Spot> {
        loop {
            let reached = self.reach(node, Purpose::Use, tries).await?;
            self.move_mouse(&reached.spot).await?;
            if reached.restless {
                self.next_frame().await?;
            }
            self.begin().await?;
            if self.ask(node.document(), "arm", json!([])).await? {
                self.ensure_there(node.document())?;
                self.send_input(self.driver.mouse(&reached.spot, events)).await?;
                if unless_gone(self.ask(node.document(), "disarm", json!([])).await)?.unwrap_or(true) {
                    return Ok(reached.spot);
                }
                self.acted.store(false, Ordering::Relaxed);
            }
            self.try_again(tries, Obstacle::Moving).await?;
        }
    }

    pub(super) async fn hover(&self, node: &Node, tries: &mut Tries) -> Result<()> {
        let reached = self.reach(node, Purpose::Hover, tries).await?;
        self.begin().await?;
        self.send_input(self.driver.mouse(&reached.spot, &[Mouse::Move])).await
    }

    pub(super) async fn drag(&self, node: &Node, onto: &Node, landing: Landing, tries: &mut Tries) -> Result<()> {
        if node.document() != onto.document() && !self.driver.drags_between_frames() {
            return Err(super::refused("cannot be dragged into another frame in this browser"));
        }
        self.reach(onto, Purpose::Hover, tries).await?;
        let arrangement = async || {
            let own = unless_gone(self.ask_about::<String>(node, "arrangement").await)?;
            Ok::<_, crate::BrowserError>((own, unless_gone(self.ask_about::<String>(onto, "arrangement").await)?))
        };
        let (before, preparing) = (arrangement().await?, self.preparing());
        let start = self.press_on(node, &[PRESS], tries).await?;
        let carried = self.carry(&start, onto, landing, tries).await;
        drop(preparing);
        let released = self.send_input(self.driver.mouse(carried.as_ref().unwrap_or(&start), &[RELEASE])).await;
        carried.and(released)?;
        self.wait_for_effects(tries.timeout).await?;
        let has_asked = self.journal.read(|state| !state.record.activity.responses.is_empty());
        if !has_asked && arrangement().await? == before {
            Err(super::refused("was dragged, and nothing moved"))
        } else {
            Ok(())
        }
    }

    /// Libraries follow a drag frame by frame, and miss one that jumps.
    async fn carry(&self, start: &Spot, onto: &Node, landing: Landing, tries: &mut Tries) -> Result<Spot> {
        for distance in [DRAG_START / 2.0, DRAG_START] {
            self.drag_to(&shifted(start, distance, 0.0)).await?;
        }
        let mut end = self.reach(onto, Purpose::Drop(landing), tries).await?.spot;
        if end.len() > 1 && end.first().map(|(document, _)| document) != start.first().map(|(document, _)| document) {
            // Only the top page can pass a drag from one frame to another.
            end.drain(..end.len() - 1);
        }
        let (Some((_, from)), Some((_, to))) = (start.last(), end.last()) else { return Ok(end) };
        let (across, down) = (to.x - from.x, to.y - from.y);
        for step in (0..DRAG_STEPS).rev() {
            let left = f64::from(step) / f64::from(DRAG_STEPS);
            self.drag_to(&shifted(&end, -across * left, -down * left)).await?;
        }
        // A sortable list makes room only once the mouse is past the middle of an item.
        let length = across.hypot(down).max(1.0);
        let end = shifted(&end, 2.0 * across / length, 2.0 * down / length);
        self.drag_to(&end).await?;
        Ok(end)
    }

    async fn drag_to(&self, spot: &Spot) -> Result<()> {
        bounded(self.driver.mouse(spot, &[Mouse::Drag])).await?;
        self.next_frame().await
    }
}

fn shifted(spot: &Spot, across: f64, down: f64) -> Spot {
    spot.iter().map(|(document, Point { x, y })| (document.clone(), Point { x: x + across, y: y + down })).collect()
}
