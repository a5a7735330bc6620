//! One browser context, from the start page until it has nothing more to show.

use crate::atlas::{Arrival, Outcome};
use crate::clickability::Clickability;
use crate::expedition::Expedition;
use crate::findings::Fault;
use crate::findings::Sighting;
use crate::form::Filling;
use crate::learn::Decision;
use crate::stride::{Hand, Line, Stride};
use crate::view::View;
use crate::view::{Deed, Offer};
use crate::{ExploreError, Key, features, key};
use fastrand::Rng;
use sayso_browser::{BrowserError, Session};
use sayso_page::{Action, Activity, Snapshot};
use sayso_resolve::Survey;
use sayso_view::Recipe;
use sayso_view::Selections;
use std::collections::HashSet;
use url::Url;

/// A longer path takes too long to shrink.
const MOST_STRIDES: usize = 120;
/// After so many decisions with no news, what the context has stored may be what stands in the way.
const MOST_DULL_STRIDES: usize = 60;

const NEW_STATE: f32 = 1.0;
const NEW_FAULT: f32 = 2.0;
const COST_OF_A_STEP: f32 = 0.02;
/// Not a reward, but what a new place counts as in the tallies.
const NEW_PLACE: f32 = 0.1;

/// What a job keeps from one context to the next.
pub struct Job {
    pub rng: Rng,
    pub decisions: Vec<Decision>,
}

struct Sight {
    snapshot: Snapshot,
    view: View,
    arrival: Arrival,
    activity: Activity,
    is_blank: bool,
    is_signed_in: Option<bool>,
}

pub struct Walker<'w> {
    pub expedition: &'w Expedition<'w>,
    pub session: &'w mut dyn Session,
    pub job: &'w mut Job,
    pub strides: Vec<Stride>,
    /// The places that going back leads to, the nearest last.
    pub history: Vec<usize>,
    /// The address that the page was loaded from, if nothing has been done since.
    pub entrance: Option<String>,
}

impl Walker<'_> {
    /// Returns when the budget is spent or a fresh context is due.
    pub async fn walk(&mut self) -> Result<(), ExploreError> {
        let start = self.expedition.options.start.to_string();
        let Some(mut here) = self.start(&start).await? else { return Ok(()) };
        let was_signed_in = self.expedition.options.setup.is_some() && here.is_signed_in == Some(true);
        let (mut earlier, mut dull) = (HashSet::new(), 0);
        while self.expedition.has_budget() && self.strides.len() < MOST_STRIDES && dull < MOST_DULL_STRIDES {
            let Some(offer) = self.choose(&here, &earlier)? else { break };
            earlier = here.view.offers.iter().map(|offer| offer.own).collect();
            let Some((next, has_news)) = self.stride(&here, &offer).await? else { break };
            (here, dull) = (next, if has_news { 0 } else { dull + 1 });
            if was_signed_in && here.is_signed_in == Some(false) {
                break;
            }
        }
        Ok(())
    }

    async fn start(&mut self, start: &str) -> Result<Option<Sight>, ExploreError> {
        if !self.expedition.spend() {
            return Ok(None);
        }
        let before = self.session.snapshot().await?.url;
        self.session.perform(&Action::Open { url: start.into() }, self.expedition.options.timeout).await?;
        self.strides.push(Stride { lines: vec![Line::Open(start.into())], ..Stride::default() });
        let sight = self.look(0).await?;
        let sight = sight.filter(|own| own.activity.navigated || own.snapshot.url != before || before == start);
        let sight = sight.ok_or_else(|| ExploreError::Fenced(start.into()))?;
        self.expedition.atlas.borrow_mut().note_entrance(start, sight.arrival.place);
        self.entrance = Some(start.into());
        self.note_faults(
            Fault::all_in(&sight.activity, sight.is_blank, &sight.snapshot.url),
            key(&sight.view.route),
            &[],
            sight.arrival,
        );
        Ok(Some(sight))
    }

    fn choose(&mut self, here: &Sight, earlier: &HashSet<Key>) -> Result<Option<Offer>, ExploreError> {
        let (mut offers, can_travel) = (here.view.offers.clone(), here.snapshot.dialog.is_none());
        let before = self.history.last().copied();
        let all = self.expedition.atlas.borrow_mut().prospects(here.arrival, &mut offers, can_travel, before);
        let (mut offers, prospects): (Vec<_>, Vec<_>) =
            offers.into_iter().zip(all).filter(|(_, own)| !own.hangs).unzip();
        if offers.is_empty() {
            return Ok(None);
        }
        let is_fresh =
            |offer: &Offer| !earlier.contains(&offer.own) && !matches!(offer.deed, Deed::Open(_) | Deed::Back);
        let rows = || features::rows(&offers, &prospects, is_fresh);
        let chosen =
            self.expedition.policy.borrow_mut().choose(&prospects, rows, &mut self.job.decisions, &mut self.job.rng)?;
        Ok(Some(offers.swap_remove(chosen)))
    }

    /// The page that it led to, and whether there was news. `None` if the context is of no more use.
    async fn stride(&mut self, here: &Sight, offer: &Offer) -> Result<Option<(Sight, bool)>, ExploreError> {
        let (done, typed) = self.act(here, offer).await;
        let is_missed = matches!(done, Err(BrowserError::Obstacle(_) | BrowserError::Stale));
        let seen = match done {
            Err(error) if !is_missed => Err(error.into()),
            _ => self.look(offer.kind).await,
        };
        let (next, faults) = match seen {
            Ok(None) => (None, Vec::new()),
            Ok(Some(next)) => {
                let faults = Fault::all_in(&next.activity, next.is_blank, &next.snapshot.url);
                (Some(next), faults)
            }
            Err(ExploreError::Browser(error)) if error.is_pages_fault() => (None, vec![Fault::of_loss(&error)]),
            Err(error) => return Err(error),
        };
        let arrival = next.as_ref().map(|own| own.arrival);
        let loaded = next.as_ref().filter(|own| is_loaded(own, offer));
        let cause = loaded.map_or(offer.kind, |own| key(&own.view.route));
        let new_faults = self.note_faults(faults, cause, &typed, arrival.unwrap_or(here.arrival));

        let is_new_state = arrival.is_some_and(|own| own.is_new_state);
        let steps = self.strides.last().map_or(1, |own| own.lines.len());
        let reward = NEW_STATE * f32::from(is_new_state) + NEW_FAULT * f32::from(new_faults > 0);
        let reward = reward - COST_OF_A_STEP * steps as f32;
        self.job.decisions.last_mut().into_iter().for_each(|decision| decision.reward = reward);
        self.expedition.note_reward(reward);

        let has_news = is_new_state || new_faults > 0;
        let outcome = match &next {
            None => Outcome::Hung,
            Some(_) if is_missed => Outcome::Missed,
            Some(next) => Outcome::Done {
                had_effect: (next.view.place, next.view.content) != (here.view.place, here.view.content)
                    || !next.activity.responses.is_empty(),
                news: f32::from(has_news).max(NEW_PLACE * f32::from(next.arrival.is_new_place && typed.is_empty())),
            },
        };
        let mut atlas = self.expedition.atlas.borrow_mut();
        atlas.record(here.arrival, offer, arrival, outcome);
        loaded.into_iter().for_each(|own| atlas.note_entrance(&own.snapshot.url, own.arrival.place));
        let entrance = loaded.map(|own| own.snapshot.url.clone());
        match (&next, &offer.deed) {
            (_, Deed::Back) => drop(self.history.pop()),
            (Some(next), _) if next.snapshot.tab != here.snapshot.tab => self.history.clear(),
            (Some(next), _)
                if entrance.is_some() && next.snapshot.url != here.snapshot.url && self.entrance.is_some() =>
            {
                self.history.push(here.arrival.place)
            }
            // Going back to a form's reply would ask to send it again.
            (Some(next), _) if next.activity.navigated || next.snapshot.url != here.snapshot.url => {
                self.history.clear()
            }
            _ => {}
        }
        self.entrance = entrance;
        Ok(next.map(|next| (next, has_news)))
    }

    /// With the values that were typed.
    async fn act(&mut self, here: &Sight, offer: &Offer) -> (Result<(), BrowserError>, Vec<String>) {
        let (expedition, selections) = (self.expedition, Selections::new());
        let page = sayso_view::View::new(&here.snapshot, &expedition.vocabulary, &selections);
        let (survey, seed) = (&Survey::new(&page), self.job.rng.u64(..));
        let form =
            if let Deed::Send { form, at_edges, .. } = offer.deed { Some((survey.form(form), at_edges)) } else { None };
        let (round, keeps_passwords) =
            (expedition.atlas.borrow_mut().rounds(offer), expedition.options.setup.is_some());
        let filling = form.as_ref().map(|(form, at_edges)| Filling {
            survey,
            form,
            round,
            at_edges: *at_edges,
            seed,
            keeps_passwords,
        });
        let mut hand = Hand {
            session: self.session,
            survey,
            timeout: expedition.options.timeout,
            scratch: expedition.scratch.path(),
            spend: &|| expedition.spend(),
            lines: Vec::new(),
            typed: Vec::new(),
        };
        let done = hand.play(&offer.deed, filling, &mut self.job.rng).await;
        let tag = form.is_some().then(|| Recipe::parse(sayso_run::UNIQUE).make(seed));
        let mut routes = expedition.routes.borrow_mut();
        let is_untagged = |value: &&String| tag.as_ref().is_none_or(|tag| !value.contains(tag));
        hand.typed.iter().filter(is_untagged).chain(&tag).for_each(|value| routes.note_typed(value));
        let (from, entrance) = (Some(here.arrival.place), self.entrance.clone());
        self.strides.push(Stride { lines: hand.lines, from, entrance, tag });
        (done, hand.typed)
    }

    /// `None` if no tab is left on the app. `opener` is the kind of what was done last.
    async fn look(&mut self, opener: Key) -> Result<Option<Sight>, ExploreError> {
        let (expedition, selections) = (self.expedition, Selections::new());
        let timeout = expedition.options.timeout;
        let mut snapshot = self.session.snapshot().await?;
        if snapshot.is_blank() {
            self.session.settle(timeout).await?;
            self.session.changed(timeout).await?;
            snapshot = self.session.snapshot().await?;
        }
        let is_ours = |snapshot: &Snapshot| {
            Url::parse(&snapshot.url).is_ok_and(|url| url.origin() == expedition.options.start.origin())
        };
        let activity = self.session.activity().await?;
        if !is_ours(&snapshot) && snapshot.tabs.len() > 1 && snapshot.dialog.is_none() {
            self.session.perform(&Action::CloseTab, timeout).await?;
            self.strides.last_mut().into_iter().for_each(|own| own.lines.push(Line::Step("I close the tab".into())));
            snapshot = self.session.snapshot().await?;
        }
        let Some(url) = Url::parse(&snapshot.url).ok().filter(|_| is_ours(&snapshot)) else { return Ok(None) };
        let source = if snapshot.dialog.is_some() { Clickability::Builtin } else { expedition.options.clickability };
        let takes_clicks = source.judge(&snapshot, self.session, &expedition.oracle).await?;
        let page = sayso_view::View::new(&snapshot, &expedition.vocabulary, &selections);
        let (survey, mut routes) = (Survey::new(&page), expedition.routes.borrow_mut());
        let view = View::of_dialog(&snapshot, opener, &routes, &url)
            .unwrap_or_else(|| View::of(&survey, &takes_clicks, &mut routes, &expedition.fence, &url));
        let arrival = expedition.atlas.borrow_mut().arrive(&view, &snapshot.url);
        let is_signed_in = expedition.options.setup.and_then(|_| survey.is_signed_in());
        Ok(Some(Sight { is_blank: snapshot.is_blank(), snapshot, view, arrival, activity, is_signed_in }))
    }

    /// Returns how many are new.
    fn note_faults(&self, faults: Vec<Fault>, cause: Key, typed: &[String], at: Arrival) -> usize {
        let mut findings = self.expedition.findings.borrow_mut();
        let mask = sayso_run::Mask::new(&self.expedition.options.run.secrets);
        let masked = faults.into_iter().map(|fault| Fault { message: mask.apply(&fault.message), ..fault });
        let sightings = masked.map(|fault| Sighting { fault, cause, typed, state: at.state, strides: &self.strides });
        sightings.map(|sighting| usize::from(findings.note(sighting))).sum()
    }
}

/// Whether opening the page's address would bring the same page up.
fn is_loaded(sight: &Sight, offer: &Offer) -> bool {
    let url = sight.snapshot.url.split('#').next().unwrap_or_default();
    let by_get =
        sight.activity.responses.iter().any(|reply| reply.method == "GET" && reply.url.split('#').next() == Some(url));
    let by_link =
        matches!(&offer.deed, Deed::Follow(_, address) | Deed::Open(address) if *address == sight.snapshot.url);
    sight.snapshot.dialog.is_none() && (by_link || sight.activity.navigated && by_get)
}
