//! Proximal policy optimisation over any number of options, each of which is a row of features.

mod advantage;
mod loss;
mod network;
#[cfg(test)]
mod tests;

pub use network::Weights;

use candle_core::backprop::GradStore;
use candle_core::{Result, Var};
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use fastrand::Rng;
use loss::Lesson;
use network::Network;

/// The options of one decision. Each row has one number for each feature.
pub type Rows = Vec<Vec<f32>>;

const LONGEST_GRADIENT: f32 = 0.5;

#[derive(Debug, Clone, Copy)]
pub struct Tuning {
    /// How many decisions make one update.
    pub rollout: usize,
    pub minibatch: usize,
    pub epochs: usize,
    pub learning_rate: f64,
    pub discount: f32,
    /// The lambda of generalised advantage estimation.
    pub trace: f32,
    pub clip: f64,
    pub value_weight: f64,
    pub entropy_weight: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            rollout: 48,
            minibatch: 48,
            epochs: 4,
            learning_rate: 0.01,
            discount: 0.8,
            trace: 0.7,
            clip: 0.2,
            value_weight: 0.5,
            entropy_weight: 0.01,
        }
    }
}

/// One decision. Whoever acts on it fills in `reward`, `ends_episode` and `steps`.
#[derive(Debug, Clone)]
pub struct Decision {
    pub chosen: usize,
    pub reward: f32,
    pub ends_episode: bool,
    /// How many steps it took, each of which is discounted.
    pub steps: i32,
    rows: Rows,
    log_chance: f32,
    value: f32,
}

pub struct Learner {
    network: Network,
    optimizer: AdamW,
    tuning: Tuning,
}

impl Learner {
    pub fn new(weights: &Weights, tuning: Tuning) -> Result<Self> {
        let network = Network::new(weights)?;
        let settings = ParamsAdamW { lr: tuning.learning_rate, eps: 1e-5, weight_decay: 0.0, ..ParamsAdamW::default() };
        Ok(Self { optimizer: AdamW::new(network.variables(), settings)?, network, tuning })
    }

    pub fn weights(&self) -> Result<Weights> {
        self.network.weights()
    }

    /// Draws one of the rows, of which there must be at least one.
    pub fn decide(&self, rows: Rows, rng: &mut Rng) -> Result<Decision> {
        let (log_chances, value) = self.assess(&rows)?;
        let mut left = rng.f32();
        let drawn = log_chances.iter().position(|own| {
            left -= own.exp();
            left < 0.0
        });
        let chosen = drawn.unwrap_or_else(|| likeliest(&log_chances));
        Ok(Decision {
            chosen,
            reward: 0.0,
            ends_episode: false,
            steps: 1,
            log_chance: log_chances[chosen],
            rows,
            value,
        })
    }

    /// The row with the highest chance.
    pub fn favourite(&self, rows: &Rows) -> Result<usize> {
        Ok(likeliest(&self.assess(rows)?.0))
    }

    fn assess(&self, rows: &Rows) -> Result<(Vec<f32>, f32)> {
        let (log_chances, values) = self.network.forward(&[rows])?;
        Ok((log_chances.flatten_all()?.to_vec1()?, values.sum_all()?.to_scalar()?))
    }

    /// Once there are enough, learns from all decisions but the newest, and removes them. The newest needs no reward
    /// yet: its value stands for all that follows.
    pub fn learn(&mut self, decisions: &mut Vec<Decision>, rng: &mut Rng) -> Result<()> {
        if decisions.len() <= self.tuning.rollout {
            return Ok(());
        }
        let advantages = advantage::estimate(decisions, self.tuning.discount, self.tuning.trace);
        let done: Vec<Decision> = decisions.drain(..advantages.len()).collect();
        let mut lessons: Vec<Lesson> = done
            .iter()
            .zip(advantage::standardised(&advantages).into_iter().zip(&advantages))
            .map(|(decision, (advantage, raw))| Lesson { decision, advantage, outcome: decision.value + raw })
            .collect();
        for _ in 0..self.tuning.epochs {
            rng.shuffle(&mut lessons);
            for batch in lessons.chunks(self.tuning.minibatch.max(1)) {
                let mut gradients = loss::loss(&self.network, batch, &self.tuning)?.backward()?;
                shorten(&mut gradients, &self.network.variables())?;
                self.optimizer.step(&gradients)?;
            }
        }
        Ok(())
    }
}

fn likeliest(log_chances: &[f32]) -> usize {
    (0..log_chances.len()).max_by(|one, other| log_chances[*one].total_cmp(&log_chances[*other])).unwrap_or(0)
}

fn shorten(gradients: &mut GradStore, variables: &[Var]) -> Result<()> {
    let mut squares = 0.0;
    for gradient in variables.iter().filter_map(|variable| gradients.get(variable)) {
        squares += gradient.sqr()?.sum_all()?.to_scalar::<f32>()?;
    }
    let scale = f64::from((LONGEST_GRADIENT / squares.sqrt()).min(1.0));
    for variable in variables {
        if let Some(gradient) = gradients.remove(variable) {
            gradients.insert(variable, (gradient * scale)?);
        }
    }
    Ok(())
}
