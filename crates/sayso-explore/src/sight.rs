//! One look at the page.

use crate::clickability::Clickability;
use crate::expedition::Expedition;
use crate::view::{Deed, Offer, View};
use crate::{ExploreError, Key};
use sayso_browser::Session;
use sayso_page::{Action, Activity, Response, Snapshot};
use sayso_resolve::Survey;
use sayso_view::Selections;
use url::Url;

pub struct Sight {
    pub snapshot: Snapshot,
    pub view: View,
    pub activity: Activity,
    pub is_signed_in: Option<bool>,
    /// A tab of another site had to be closed first.
    pub has_closed_tab: bool,
}

impl Sight {
    fn is_fetched_by(&self, is_get: bool) -> bool {
        let url = self.snapshot.url.split('#').next();
        let is_source = |reply: &&Response| reply.url.split('#').next() == url;
        let source = self.activity.responses.iter().rfind(is_source);
        self.activity.navigated && source.is_some_and(|reply| (reply.method == "GET") == is_get)
    }

    /// The page's address, if opening that would bring the same page up.
    pub fn entrance(&self, offer: &Offer) -> Option<String> {
        let url = &self.snapshot.url;
        let by_link = matches!(&offer.deed, Deed::Follow(_, address) | Deed::Open(address) if address == url);
        (self.snapshot.dialog.is_none() && (by_link || self.is_fetched_by(true))).then(|| url.clone())
    }

    /// To reload a form's reply would send the form again.
    pub fn can_reload(&self) -> bool {
        self.snapshot.dialog.is_none() && !self.is_fetched_by(false)
    }

    /// The last action sent the app something, and was not turned away.
    pub fn has_written(&self) -> bool {
        let mut writes = self.activity.responses.iter().filter(|reply| reply.method != "GET").peekable();
        writes.peek().is_some() && writes.all(|reply| reply.status < 400)
    }
}

impl Expedition<'_> {
    pub(crate) fn survey<T>(&self, snapshot: &Snapshot, read: impl FnOnce(&Survey) -> T) -> T {
        read(&Survey::new(&sayso_view::View::new(snapshot, &self.vocabulary, &Selections::new())))
    }

    /// `None` if no tab is left on the app. `opener` is the kind of what was done last.
    pub(crate) async fn look(&self, session: &mut dyn Session, opener: Key) -> Result<Option<Sight>, ExploreError> {
        let timeout = self.options.timeout;
        let mut snapshot = session.snapshot().await?;
        if snapshot.is_blank() {
            session.settle(timeout).await?;
            session.changed(timeout).await?;
            snapshot = session.snapshot().await?;
        }
        let activity = session.activity().await?;
        let has_closed_tab =
            self.own_url(&snapshot.url).is_none() && snapshot.tabs.len() > 1 && snapshot.dialog.is_none();
        if has_closed_tab {
            session.perform(&Action::CloseTab, timeout).await?;
            snapshot = session.snapshot().await?;
        }
        let Some(url) = self.own_url(&snapshot.url) else { return Ok(None) };
        let source = if snapshot.dialog.is_some() { Clickability::Builtin } else { self.options.clickability };
        let takes_clicks = source.judge(&snapshot, session, &self.oracle).await?;
        let (view, is_signed_in) = self.survey(&snapshot, |survey| {
            let mut routes = self.routes.borrow_mut();
            let view = View::of_dialog(&snapshot, opener, &routes, &url)
                .unwrap_or_else(|| View::of(survey, &takes_clicks, &mut routes, &self.fence, &url));
            (view, self.options.setup.and_then(|_| survey.is_signed_in()))
        });
        Ok(Some(Sight { snapshot, view, activity, is_signed_in, has_closed_tab }))
    }

    pub(crate) fn own_url(&self, address: &str) -> Option<Url> {
        Url::parse(address).ok().filter(|url| url.origin() == self.options.start.origin())
    }
}
