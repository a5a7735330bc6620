//! From selectors to handles, and from handles to selectors.

use super::documents::in_frame;
use crate::live::scope::{Node, Scope};
use crate::live::session::LiveSession;
use crate::{BrowserError, Result};
use sayso_page::{Handle, Hop, Inquiry, Located, Selector};
use serde_json::json;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

impl LiveSession {
    pub(super) async fn select_everywhere(&self, selector: &Selector) -> Result<Vec<Handle>> {
        self.finish_navigation(Duration::ZERO).await?;
        let top = self.top().await?;
        let (mut handles, frames) = self.select_in(&top, selector).await?;
        let mut frames = VecDeque::from(frames);
        while let Some(frame) = frames.pop_front() {
            let inner = async { self.select_in(&self.inside(&frame).await?, selector).await };
            let (found, deeper) = in_frame(inner).await.unwrap_or_default();
            handles.extend(found);
            frames.extend(deeper);
        }
        Ok(handles)
    }

    /// The matches in one document, and its frames.
    async fn select_in(&self, scope: &Arc<Scope>, selector: &Selector) -> Result<(Vec<Handle>, Vec<Node>)> {
        let matches: Option<Vec<u32>> = self.ask(&scope.document, "matchSelector", json!([selector])).await?;
        let matches = matches.ok_or_else(|| {
            BrowserError::BadInput(match selector {
                Selector::Css(css) => format!("`{css}` is not a valid CSS selector"),
                Selector::XPath(xpath) => format!("`{xpath}` is not a valid XPath to elements"),
            })
        })?;
        let frames: Vec<u32> = self.ask(&scope.document, "matchSelector", json!([{ "css": "iframe, frame" }])).await?;
        Ok((
            matches.into_iter().map(|number| scope.handle(number)).collect(),
            frames.into_iter().map(|number| Node { scope: scope.clone(), number }).collect(),
        ))
    }

    pub(super) async fn address_of(&self, inquiry: &Inquiry) -> Result<Located> {
        let node = self.node(inquiry.elements.first().copied().ok_or(BrowserError::Stale)?)?;
        // A bearing in another document is told by the frame that leads here.
        let is_here = |own: Handle| node.scope.handle(own.0 as u32) == own;
        let mut own = inquiry.clone();
        own.bearings.retain(|bearing| is_here(bearing.container));
        own.label.take_if(|label| !is_here(*label));
        let mut located: Located = self.ask(node.document(), "locate", json!([own.map(|own| own.0 as u32)])).await?;
        for frame in node.frames() {
            let hops: Vec<Hop> = self.ask(frame.document(), "frameHops", json!([frame.number, inquiry.avoid])).await?;
            let others = [&mut located.handling.hover, &mut located.handling.surface].into_iter().flatten();
            others.chain([&mut located.address]).for_each(|own| drop(own.through.splice(..0, hops.clone())));
        }
        Ok(located)
    }
}
