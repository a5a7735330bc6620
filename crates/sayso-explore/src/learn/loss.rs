//! What an update minimises: the clipped objective, with its value and entropy terms.

use super::network::Network;
use super::{Decision, Rows, Tuning};
use candle_core::{Device, Result, Tensor};

pub struct Lesson<'d> {
    pub decision: &'d Decision,
    pub advantage: f32,
    /// What the value should have been.
    pub outcome: f32,
}

pub fn loss(network: &Network, lessons: &[Lesson], tuning: &Tuning) -> Result<Tensor> {
    let column = |read: fn(&Lesson) -> f32| Tensor::from_iter(lessons.iter().map(read), &Device::Cpu);
    let rows: Vec<&Rows> = lessons.iter().map(|lesson| &lesson.decision.rows).collect();
    let (log_chances, values) = network.forward(&rows)?;

    let chosen = Tensor::from_iter(lessons.iter().map(|lesson| lesson.decision.chosen as u32), &Device::Cpu)?;
    let now = log_chances.gather(&chosen.unsqueeze(1)?, 1)?.squeeze(1)?;
    let ratio = (now - column(|lesson| lesson.decision.log_chance)?)?.exp()?;
    let advantage = column(|lesson| lesson.advantage)?;
    let clipped = ratio.clamp((1.0 - tuning.clip) as f32, (1.0 + tuning.clip) as f32)?;
    let objective = (ratio * &advantage)?.minimum(&(clipped * &advantage)?)?.mean_all()?;

    let value_error = (values - column(|lesson| lesson.outcome)?)?.sqr()?.mean_all()?;
    let entropy = (log_chances.exp()? * &log_chances)?.sum(1)?.mean_all()?.neg()?;
    ((value_error * tuning.value_weight)? - objective)? - (entropy * tuning.entropy_weight)?
}
