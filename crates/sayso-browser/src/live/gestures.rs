//! Fetches what a person has done from the document in which they did it.

use super::documents::in_frame;
use crate::journal::{Sign, State};
use crate::live::session::LiveSession;
use crate::{Result, lock};
use sayso_page::Gesture;
use serde_json::json;

impl LiveSession {
    pub(super) async fn await_gesture(&self) -> Result<Gesture> {
        loop {
            let has_news = |state: &State| {
                state.signs.first().is_some() || state.fault.is_some() || state.tabs.current().is_none()
            };
            self.journal.until(has_news).await;
            let current = self.tab()?.id;
            let elsewhere = self.journal.read(|state| match state.signs.first() {
                Some(Sign::InPage(tab)) if *tab != current => state.tabs.open.iter().position(|own| own.id == *tab),
                _ => None,
            });
            if let Some(index) = elsewhere {
                return Ok(Gesture::EnterTab { index });
            }
            let gesture = match self.journal.write(|state| state.signs.take()) {
                Some(Sign::InBrowser(gesture)) => Some(gesture),
                _ => self.unless_dialog(self.take_from_page()).await?.flatten(),
            };
            if let Some(gesture) = gesture {
                return Ok(gesture);
            }
        }
    }

    async fn take_from_page(&self) -> Result<Option<Gesture>> {
        // Only a snapshot gives a new frame its handles.
        self.take_snapshot().await?;
        let documents = self.driver.documents(&self.tab()?.id);
        let scopes: Vec<_> =
            lock(&self.scopes.0).iter().filter(|own| documents.contains(&own.document)).cloned().collect();
        for scope in scopes {
            let taken: Option<Option<Gesture>> = in_frame(self.ask(&scope.document, "takeGesture", json!([]))).await;
            if let Some(mut gesture) = taken.flatten() {
                gesture.handles_mut().into_iter().for_each(|own| *own = scope.handle(own.0 as u32));
                return Ok(Some(gesture));
            }
        }
        Ok(None)
    }
}
