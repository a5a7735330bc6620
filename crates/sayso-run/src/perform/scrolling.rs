//! Judges a check on each screen of a list that draws only the rows that it is scrolled to.

use crate::halt::Halt;
use crate::player::Player;
use sayso_judge::{Evidence, judge_drawn};
use sayso_page::{Action, Check, Handle, Scroll, Stop};
use sayso_view::{Scene, View};
use std::time::Duration;

const MOST_SCREENS: usize = 300;

impl Player<'_> {
    pub(super) async fn judge_each_screen(
        &mut self,
        check: &Check,
        window: Handle,
        timeout: Duration,
    ) -> Result<Result<Evidence, Stop>, Halt> {
        let scroll = |to| Action::Scroll { target: Some(window), to };
        let (mut to, mut before) = (Scroll::Top, None);
        for _ in 0..MOST_SCREENS {
            self.tab.session.perform(&scroll(to), timeout).await?;
            let (snapshot, selections) = self.look(&[]).await?;
            let page = View::new(&snapshot, &self.plan.vocabulary, &selections);
            let verdict = judge_drawn(Scene { page: &page, history: &self.history }, check);
            if verdict.is_ok() != check.negated {
                return Ok(verdict);
            }
            let rows = page.node(window).into_iter().flat_map(|own| page.subtree(own));
            let position: Vec<_> = rows.map(|own| (page[own].rect, page[own].text.clone())).collect();
            if before.replace(position.clone()) == Some(position) {
                self.tab.session.perform(&scroll(Scroll::Top), timeout).await?;
                return Ok(verdict);
            }
            to = Scroll::Down;
        }
        let stop = Stop::unread(format!("the list is longer than {MOST_SCREENS} screens"));
        Ok(Err(stop.help("search or filter it first")))
    }
}
