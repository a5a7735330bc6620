//! The paper's episodes and rewards, with our policy.

use crate::Outcome;
use crate::world::{Observation, World};
use fastrand::Rng;
use sayso_explore::learn::{Decision, Learner, Rows, Tuning, Weights};

/// For the first, second and third state that an episode's three clicks come to.
const REWARDS: [f32; 3] = [0.1, 0.2, 1.0];
const TEST_EPISODES: usize = 10;
pub const STEPS_PER_TEST: usize = 192;

#[derive(Clone, Copy)]
pub struct Senses {
    pub has_clickability: bool,
    /// The chance that a clickability bit is flipped.
    pub noise: f32,
}

/// For each element: its own two bits, its index, and the whole observation. None is masked.
fn rows(seen: &Observation, senses: Senses, rng: &mut Rng) -> Rows {
    let mut bits = |(shown, clickable): &(bool, bool)| {
        [f32::from(*shown), f32::from(senses.has_clickability && *clickable != (rng.f32() < senses.noise))]
    };
    let bits: Vec<[f32; 2]> = seen.iter().map(&mut bits).collect();
    let index = |element: usize| (0..seen.len()).map(move |other| f32::from(other == element));
    (0..seen.len())
        .map(|element| bits[element].into_iter().chain(index(element)).chain(bits.concat()).collect())
        .collect()
}

/// With `decisions` it draws its clicks and learns; without, it takes the likeliest. Returns the episode's reward.
async fn episode(
    world: &mut impl World,
    learner: &mut Learner,
    mut decisions: Option<&mut Vec<Decision>>,
    senses: Senses,
    rng: &mut Rng,
) -> Outcome<f32> {
    let (mut seen, mut discovered, mut total) = (world.reset().await?, Vec::new(), 0.0);
    for step in 1..=REWARDS.len() {
        let rows = rows(&seen, senses, rng);
        let element = match &mut decisions {
            None => learner.favourite(&rows)?,
            Some(decisions) => {
                decisions.push(learner.decide(rows, rng)?);
                learner.learn(decisions, rng)?;
                decisions.last().map_or(0, |decision| decision.chosen)
            }
        };
        seen = world.click(element).await?;
        let state: Vec<bool> = seen.iter().map(|(shown, _)| *shown).collect();
        let reward = if discovered.contains(&state) { 0.0 } else { REWARDS[discovered.len()] };
        discovered.extend((reward > 0.0).then_some(state));
        total += reward;
        if let Some(decision) = decisions.as_mut().and_then(|decisions| decisions.last_mut()) {
            (decision.reward, decision.ends_episode) = (reward, step == REWARDS.len());
        }
    }
    Ok(total)
}

/// The mean reward of the test episodes, before training and after each [`STEPS_PER_TEST`].
pub async fn train(world: &mut impl World, senses: Senses, seed: u64, tests: usize) -> Outcome<Vec<f32>> {
    let rng = &mut Rng::with_seed(seed);
    let features = 2 + 3 * world.reset().await?.len();
    let mut learner = Learner::new(&Weights::starting(vec![0.0; features], rng), Tuning::default())?;
    let (mut decisions, mut curve) = (Vec::new(), Vec::new());
    for test in 0..=tests {
        for _ in 0..if test == 0 { 0 } else { STEPS_PER_TEST / REWARDS.len() } {
            episode(world, &mut learner, Some(&mut decisions), senses, rng).await?;
        }
        let mut sum = 0.0;
        for _ in 0..TEST_EPISODES {
            sum += episode(world, &mut learner, None, senses, rng).await?;
        }
        curve.push(sum / TEST_EPISODES as f32);
    }
    Ok(curve)
}
