//! Waits until a node is visible, still, enabled and on top, in its own document and in each one around it.

use super::documents::bounded;
use crate::driver::{Mouse, Point, Spot};
use crate::live::scope::Node;
use crate::live::session::LiveSession;
use crate::{BrowserError, Obstacle, Result};
use sayso_page::Landing;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::time::{Duration, Instant};

/// Each way of scrolling and hovering gets its turn, however short the timeout.
const FEWEST_TRIES: u32 = 4;
const RETRY_PAUSE: Duration = Duration::from_millis(25);

pub struct Tries {
    pub timeout: Duration,
    start: Instant,
    count: u32,
}

impl Tries {
    pub fn new(timeout: Duration) -> Self {
        Self { timeout, start: Instant::now(), count: 0 }
    }

    pub fn expired(&self) -> bool {
        self.start.elapsed() >= self.timeout
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Use,
    /// The node may be disabled, and a control inside it may take the mouse.
    Hover,
    /// The node may also be covered.
    Drop(Landing),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Aim {
    Ready {
        point: Point,
        restless: bool,
    },
    /// Resting the mouse here may reveal the node.
    Hover(Point),
    Covered {
        by: String,
        node: u32,
    },
    Hidden,
    Disabled,
    Moving,
}

pub struct Reached {
    pub spot: Spot,
    /// The page changed a moment ago, so the node may be on the move.
    pub restless: bool,
}

impl Aim {
    fn point(self, from: &Node) -> Result<Point, Obstacle> {
        match self {
            Self::Ready { point, .. } | Self::Hover(point) => Ok(point),
            Self::Covered { by, node } => Err(Obstacle::Covered { by, handle: Some(from.scope.handle(node)) }),
            Self::Hidden => Err(Obstacle::Hidden),
            Self::Disabled => Err(Obstacle::Disabled),
            Self::Moving => Err(Obstacle::Moving),
        }
    }
}

impl LiveSession {
    pub(super) async fn reach(&self, node: &Node, purpose: Purpose, tries: &mut Tries) -> Result<Reached> {
        loop {
            match self.reach_now(node, purpose, tries.count).await {
                Err(BrowserError::Obstacle(obstacle)) => self.try_again(tries, obstacle).await?,
                outcome => return outcome,
            }
        }
    }

    async fn reach_now(&self, node: &Node, purpose: Purpose, attempt: u32) -> Result<Reached> {
        let method = if matches!(purpose, Purpose::Drop(_)) { "aimDrop" } else { "aim" };
        let aim: Aim = self.ask(node.document(), method, json!([node.number, purpose, attempt])).await?;
        let (reveals, restless) = (matches!(aim, Aim::Hover(_)), matches!(aim, Aim::Ready { restless: true, .. }));
        let mut point = aim.point(node).map_err(BrowserError::Obstacle)?;
        let mut spot = vec![(node.document().clone(), point)];
        for frame in node.frames() {
            let aim: Aim = self.ask(frame.document(), "aimThrough", json!([frame.number, point, attempt])).await?;
            point = aim.point(frame).map_err(BrowserError::Obstacle)?;
            spot.push((frame.document().clone(), point));
        }
        if reveals {
            self.move_mouse(&spot).await?;
            return Err(BrowserError::Obstacle(Obstacle::Hidden));
        }
        Ok(Reached { spot, restless })
    }

    pub(super) async fn move_mouse(&self, spot: &Spot) -> Result<()> {
        bounded(self.driver.mouse(spot, &[Mouse::Move])).await
    }

    /// Lets the page move on, or gives up with the obstacle if the time is over.
    pub(super) async fn try_again(&self, tries: &mut Tries, obstacle: Obstacle) -> Result<()> {
        tries.count += 1;
        if tries.count > FEWEST_TRIES {
            if tries.expired() {
                return Err(BrowserError::Obstacle(obstacle));
            }
            tokio::time::sleep(RETRY_PAUSE).await;
        }
        self.next_frame().await
    }
}
