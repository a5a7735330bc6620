//! Screenshots, with no secret in them.

use super::documents::{bounded, unless_gone};
use crate::driver::{Document, Quality};
use crate::journal::Phase;
use crate::live::recent::Origin;
use crate::live::scope::Node;
use crate::live::session::LiveSession;
use crate::{Picture, Result};
use sayso_page::Handle;
use serde_json::json;
use std::time::Duration;

impl LiveSession {
    pub(super) async fn masked_screenshot(&self, masked: &[String], quality: Quality) -> Result<Vec<u8>> {
        let tab = self.tab()?;
        if tab.phase == Phase::Fetching {
            self.finish_navigation(Duration::ZERO).await?;
        }
        let masked: Vec<_> = masked.iter().filter(|text| !text.trim().is_empty()).collect();
        let documents: Vec<Document> = if masked.is_empty() { Vec::new() } else { self.driver.documents(&tab.id) };
        let shot = async {
            // Better no picture than one with a secret in it, so no frame may fail here.
            for document in &documents {
                self.tell(document, "mask", json!([masked])).await?;
            }
            if documents.len() > 1 {
                self.ask_all::<()>("nextFrame", json!([])).await?;
            }
            let shot = bounded(self.driver.screenshot(&tab.id, quality)).await?;
            // A document that has come since is not masked.
            let is_masked = self.driver.documents(&tab.id).iter().all(|own| documents.contains(own));
            if is_masked || masked.is_empty() { Ok(shot) } else { Err(crate::BrowserError::Stale) }
        };
        let shot = shot.await;
        for document in &documents {
            unless_gone(self.tell(document, "unmask", json!([])).await)?;
        }
        shot
    }

    pub(super) async fn outlined(&self, masked: &[String], element: Option<Handle>, scrolls: bool) -> Result<Picture> {
        let outline = match element.and_then(|handle| self.node(handle).ok()) {
            Some(node) => unless_gone(self.place_of(&node, scrolls).await)?,
            None => None,
        };
        Ok(Picture { image: self.masked_screenshot(masked, Quality::Small).await?, outline })
    }

    async fn place_of(&self, node: &Node, scrolls: bool) -> Result<[f64; 4]> {
        let [mut left, mut top, mut width, mut height]: [f64; 4] =
            self.ask(node.document(), "boxOf", json!([node.number, scrolls])).await?;
        for frame in node.frames() {
            let Origin { x, y, scale } = self.ask_about(frame, "frameOrigin").await?;
            [left, top, width, height] = [x + left * scale, y + top * scale, width * scale, height * scale];
        }
        Ok([left, top, width, height])
    }
}
