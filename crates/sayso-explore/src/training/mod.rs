//! Trains the policy ahead of time, on graphs of apps, with no browser.

mod generated;
mod graph;
mod world;

pub use graph::Graph;

use crate::learn::{Learner, Tuning, Weights};
use crate::policy::{self, Policy};
use crate::scout::Track;
use crate::{ExploreError, PolicyKind, SavedPolicy, features};
use world::World;

/// Of an episode. A graph of a few hundred moves has little left to show after more.
const STEPS: usize = 100;

pub struct School {
    worlds: Vec<World>,
}

impl School {
    pub fn new(graphs: impl IntoIterator<Item = Graph>) -> Self {
        Self { worlds: graphs.into_iter().map(World::new).collect() }
    }

    /// Starts from a policy that draws evenly. `listener` hears each episode's reward.
    pub fn train(
        &self,
        episodes: usize,
        seed: u64,
        listener: &mut dyn FnMut(f32),
    ) -> Result<SavedPolicy, ExploreError> {
        let mut track = Track::new(seed);
        let mut weights = Weights::starting(vec![0.0; features::COUNT], &mut track.rng).muted(features::WORDS);
        for learning_rate in [0.02, 0.01, 0.004] {
            let tuning = Tuning { rollout: 1024, minibatch: 128, epochs: 2, learning_rate, ..policy::tuning() };
            let mut policy = Policy::Ppo { learner: Box::new(Learner::new(&weights, tuning)?), learns: true };
            for _ in 0..episodes / 3 {
                let Some(world) = track.rng.choice(&self.worlds) else { break };
                listener(world.episode(STEPS, &mut policy, &mut track)?);
            }
            weights = policy.weights().unwrap_or(weights);
        }
        Ok(SavedPolicy::new(weights, episodes * STEPS))
    }

    /// The mean reward of so many episodes on each graph, with no learning.
    pub fn examine(
        &self,
        kind: PolicyKind,
        saved: Option<&SavedPolicy>,
        episodes: u64,
    ) -> Result<Vec<f32>, ExploreError> {
        let mut policy = Policy::new(kind, saved, false)?;
        let mean = |world: &World| {
            let rewards = (0..episodes).map(|seed| world.episode(STEPS, &mut policy, &mut Track::new(seed)));
            Ok(rewards.sum::<Result<f32, ExploreError>>()? / episodes as f32)
        };
        self.worlds.iter().map(mean).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_policy_beats_both_baselines_on_apps_that_it_was_not_trained_on() {
        let school = School::new((1000..1003).map(Graph::generated));
        let reward = |kind| school.examine(kind, None, 1).unwrap().iter().sum::<f32>();
        let [trained, random, least_tried] = PolicyKind::ALL.map(|(_, kind)| reward(kind));
        assert!(trained > 1.5 * random && trained > 1.2 * least_tried, "{trained} {random} {least_tried}");
    }
}
