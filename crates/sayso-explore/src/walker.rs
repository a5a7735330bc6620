//! One browser context, from the start page until it has nothing more to show.

use crate::atlas::Arrival;
use crate::expedition::Expedition;
use crate::findings::{Fault, Saving, Sighting, dead_control};
use crate::form::{Filling, Input};
use crate::scout::{Track, Upshot, WayBack};
use crate::sight::Sight;
use crate::stride::{Hand, Line, Stride};
use crate::values::{self, Extent};
use crate::view::{Deed, Offer, View};
use crate::{ExploreError, Key, key};
use sayso_browser::{BrowserError, Session};
use sayso_page::{Action, Appearance, PageError};
use sayso_resolve::Survey;
use sayso_view::{Recipe, Selections};

struct Stand {
    sight: Sight,
    /// What the scout gets to choose from.
    view: View,
    arrival: Arrival,
}

pub struct Walker<'w> {
    pub expedition: &'w Expedition<'w>,
    pub session: &'w mut dyn Session,
    pub track: &'w mut Track,
    pub strides: Vec<Stride>,
    /// The address that the page was loaded from, if nothing has been done since.
    pub entrance: Option<String>,
}

impl Walker<'_> {
    /// Returns when the budget is spent or a fresh context is due. `errors` are those of the setup.
    pub async fn walk(&mut self, errors: &[PageError]) -> Result<(), ExploreError> {
        let expedition = self.expedition;
        let Some(mut here) = self.start().await? else { return Ok(()) };
        self.note_faults(errors.iter().map(Fault::of_error).collect(), key("setup"), &[], here.arrival);
        let was_signed_in = here.sight.is_signed_in == Some(true);
        while expedition.has_budget() && !self.track.needs_fresh_context() {
            let at = (&here.view, here.arrival);
            let offer = expedition.scout.borrow_mut().choose(at, &mut expedition.policy.borrow_mut(), self.track)?;
            let Some(offer) = offer else { break };
            let Some(next) = self.stride(&here, &offer).await? else { break };
            here = next;
            if was_signed_in && here.sight.is_signed_in == Some(false) {
                break;
            }
        }
        Ok(())
    }

    async fn start(&mut self) -> Result<Option<Stand>, ExploreError> {
        let (expedition, start) = (self.expedition, self.expedition.options.start.to_string());
        if !expedition.spend() {
            return Ok(None);
        }
        self.track.restart();
        let (before, refusals) = (self.session.snapshot().await?.url, expedition.fence.refusals());
        self.session.perform(&Action::Open { url: start.clone() }, expedition.options.timeout).await?;
        self.strides.push(Stride { lines: vec![Line::Open(start.clone())], ..Stride::default() });
        let has_come = |own: &Sight| own.activity.navigated || own.snapshot.url != before || before == start;
        let sight = expedition.look(self.session, 0).await?.filter(has_come);
        let cause = if expedition.fence.refusals() > refusals { ExploreError::Fenced } else { ExploreError::NoPage };
        let here = self.arrive(sight.ok_or_else(|| cause(start.clone()))?);
        expedition.scout.borrow_mut().atlas.note_entrance(&start, here.arrival.place);
        self.entrance = Some(start);
        self.note_faults(expedition.faults_in(&here.sight), key(&here.view.route), &[], here.arrival);
        self.draft(None, &here);
        Ok(Some(here))
    }

    fn arrive(&mut self, sight: Sight) -> Stand {
        if sight.has_closed_tab {
            self.note_line(Line::Step("I close the tab".into()));
        }
        let view = if self.expedition.is_surveying() { sight.view.gently(&sight.snapshot) } else { sight.view.clone() };
        let arrival = self.expedition.scout.borrow_mut().atlas.arrive(&view);
        Stand { sight, view, arrival }
    }

    fn note_line(&mut self, line: Line) {
        self.strides.last_mut().into_iter().for_each(|own| own.lines.push(line.clone()));
    }

    /// The page that it led to. `None` if the context is of no more use.
    async fn stride(&mut self, here: &Stand, offer: &Offer) -> Result<Option<Stand>, ExploreError> {
        let (expedition, refusals) = (self.expedition, self.expedition.fence.refusals());
        let (done, typed) = self.act(here, offer).await;
        let is_missed = matches!(done, Err(BrowserError::Obstacle(_) | BrowserError::Stale));
        let seen = match done {
            Err(error) if !is_missed => Err(error.into()),
            _ => self.inspect(&here.sight, offer, refusals).await,
        };
        let (next, faults) = match seen {
            Ok(Some((sight, faults))) => (Some(self.arrive(sight)), faults),
            Ok(None) => (None, Vec::new()),
            Err(ExploreError::Browser(error)) if error.is_pages_fault() => (None, vec![Fault::of_loss(&error)]),
            Err(error) => return Err(error),
        };
        let steps = self.strides.last().map_or(1, |own| own.lines.len());
        let upshot = Upshot { steps, is_missed, has_typed: !typed.is_empty(), ..Upshot::default() };
        let upshot = next.as_ref().map_or(upshot.clone(), |next| self.upshot(&here.sight, offer, &next.sight, upshot));
        let cause = next.as_ref().filter(|_| upshot.entrance.is_some()).map_or(offer.kind, |own| key(&own.view.route));
        let is_new_fault = self.note_faults(faults, cause, &typed, next.as_ref().unwrap_or(here).arrival);

        let (from, to) = ((&here.view, here.arrival), next.as_ref().map(|own| (&own.view, own.arrival)));
        let reward = expedition.scout.borrow_mut().learn(from, offer, to, &upshot, is_new_fault, self.track);
        expedition.note_reward(reward);
        if let Some(graph) = expedition.graph.borrow_mut().as_mut() {
            graph.record(from.0, offer, to.map(|(view, _)| view), &upshot);
        }
        self.entrance = upshot.entrance;
        // What follows a change to the data would not replay. A page that loads may post just to read, as with GraphQL.
        let is_spoilt = |next: &Stand| expedition.is_surveying() && next.sight.has_written() && self.entrance.is_none();
        let next = next.filter(|next| !is_spoilt(next));
        next.iter().for_each(|next| self.draft(Some(&here.sight), next));
        Ok(next)
    }

    /// The page after an action, with all that is wrong there. The fence had made `refusals` before.
    async fn inspect(
        &mut self,
        before: &Sight,
        offer: &Offer,
        refusals: usize,
    ) -> Result<Option<(Sight, Vec<Fault>)>, ExploreError> {
        let expedition = self.expedition;
        let Some(mut sight) = expedition.look(self.session, offer.kind).await? else { return Ok(None) };
        let appearance = Appearance::of(&before.snapshot, &before.activity);
        let is_idle = |sight: &Sight| {
            let is_quiet = sight.activity.errors.is_empty() && expedition.fence.refusals() == refusals;
            is_quiet && !sight.activity.is_reaction(appearance, &sight.snapshot)
        };
        let is_done = self.strides.last().is_some_and(|own| !own.lines.is_empty());
        let mut suspicion = None;
        if is_done && is_idle(&sight) {
            suspicion = expedition.survey(&before.snapshot, |survey| dead_control(survey, offer));
        } else if is_done {
            expedition.findings.borrow_mut().note_working(offer.kind);
        }
        if suspicion.is_some() {
            self.session.settle(expedition.options.timeout).await?;
            let Some(later) = expedition.look(self.session, offer.kind).await? else { return Ok(None) };
            (suspicion, sight) = (suspicion.filter(|_| is_idle(&later)), later);
        }
        let mut faults = expedition.faults_in(&sight);
        faults.extend(suspicion);
        // No link is broken if an address that we remembered has gone since, as that of a deleted record has.
        if matches!(offer.deed, Deed::Open(_) | Deed::Back)
            && sight.snapshot.status.is_some_and(|own| (400..500).contains(&own))
        {
            faults.clear();
        }

        let texts = self.strides.last().filter(|_| faults.is_empty()).map_or(&[][..], |own| &own.texts);
        match Saving::of(expedition, before, offer, &sight, texts) {
            Some(Saving::Ignored(fault)) => faults.push(fault),
            Some(Saving::Shown(shown))
                if expedition.findings.borrow_mut().is_first_saving(offer.kind) && expedition.spend() =>
            {
                self.session.perform(&Action::Reload, expedition.options.timeout).await?;
                self.session.settle(expedition.options.timeout).await?;
                let Some(reloaded) = expedition.look(self.session, offer.kind).await? else { return Ok(None) };
                let loss = shown.lost_in(expedition, &sight, &reloaded);
                // A loss has the reload among its checks.
                if loss.is_none() {
                    self.note_line(Line::reload());
                }
                faults.extend(loss);
                sight = Sight { activity: sight.activity, ..reloaded };
            }
            _ => {}
        }
        Ok(Some((sight, faults)))
    }

    fn upshot(&self, before: &Sight, offer: &Offer, after: &Sight, known: Upshot) -> Upshot {
        let (routes, replies) = (self.expedition.routes.borrow(), &after.activity.responses);
        let taken = replies.iter().filter(|reply| reply.status < 400);
        let endpoints =
            taken.filter_map(|own| Some(key((&own.method, routes.of(&self.expedition.own_url(&own.url)?)))));
        let (entrance, has_moved) = (after.entrance(offer), after.snapshot.url != before.snapshot.url);
        Upshot {
            has_effect: (after.view.place, after.view.content) != (before.view.place, before.view.content)
                || !replies.is_empty(),
            endpoints: endpoints.collect(),
            has_written: after.has_written(),
            way_back: match () {
                _ if after.snapshot.tab != before.snapshot.tab => WayBack::Nowhere,
                _ if entrance.is_some() && has_moved && self.entrance.is_some() => WayBack::ToTheLastPage,
                // Going back to a form's reply would ask to send it again.
                _ if after.activity.navigated || has_moved => WayBack::Nowhere,
                _ => WayBack::AsBefore,
            },
            entrance,
            ..known
        }
    }

    /// With the values that were typed.
    async fn act(&mut self, here: &Stand, offer: &Offer) -> (Result<(), BrowserError>, Vec<String>) {
        let (expedition, selections) = (self.expedition, Selections::new());
        let page = sayso_view::View::new(&here.sight.snapshot, &expedition.vocabulary, &selections);
        let (survey, seed) = (&Survey::new(&page), self.track.rng.u64(..));
        let (mut inputs, mut tag) = (Vec::new(), None);
        if let Deed::Send { form, at_edges, .. } = offer.deed {
            let (round, keeps_passwords) =
                (expedition.scout.borrow_mut().atlas.rounds(offer), expedition.options.setup.is_some());
            let filling = Filling { survey, form: &survey.form(form), round, at_edges, seed, keeps_passwords };
            inputs = match (round, at_edges) {
                (0, false) => values::inputs(survey, form, Extent::WithChoices, seed, keeps_passwords),
                _ => filling.inputs(&mut self.track.rng),
            };
            tag = Some(Recipe::parse(sayso_run::UNIQUE).make(seed));
        }
        let spend = || expedition.spend();
        let mut hand = Hand::new(expedition, self.session, survey, &spend);
        let done = hand.play(&offer.deed, &inputs).await;
        let mut routes = expedition.routes.borrow_mut();
        let is_untagged = |value: &&String| tag.as_ref().is_none_or(|tag| !value.contains(tag));
        hand.typed.iter().filter(is_untagged).chain(&tag).for_each(|value| routes.note_typed(value));
        expedition.findings.borrow_mut().note_typed(&hand.typed);
        let (from, entrance) = (Some(here.arrival.place), self.entrance.clone());
        // An address may be kept back until it is confirmed, so only plain texts are looked for later.
        let is_text = |value: &String| {
            hand.typed.contains(value)
                && !value.contains(['@', '/', '!'])
                && tag.as_ref().is_some_and(|tag| value.contains(tag))
        };
        let texts = inputs.iter().filter_map(Input::typed).filter(|(_, value)| is_text(value)).collect();
        self.strides.push(Stride { lines: hand.lines, offer: offer.own, from, entrance, tag, texts });
        (done, hand.typed)
    }

    fn draft(&self, before: Option<&Sight>, here: &Stand) {
        if self.expedition.is_surveying() {
            let way = (&self.strides[..], self.entrance.as_ref());
            self.expedition.drafts.borrow_mut().note(self.expedition, before, &here.sight, here.arrival.state, way);
        }
    }

    /// Returns whether any is new.
    fn note_faults(&self, faults: Vec<Fault>, cause: Key, typed: &[String], at: Arrival) -> bool {
        let mut findings = self.expedition.findings.borrow_mut();
        let mask = sayso_run::Mask::new(&self.expedition.options.run.secrets);
        let masked = faults.into_iter().map(|fault| Fault { message: mask.apply(&fault.message), ..fault });
        let sightings = masked.map(|fault| Sighting { fault, cause, typed, state: at.state, strides: &self.strides });
        sightings.map(|sighting| usize::from(findings.note(sighting))).sum::<usize>() > 0
    }
}
