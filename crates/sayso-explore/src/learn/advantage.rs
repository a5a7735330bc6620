//! Generalised advantage estimation.

use super::Decision;

/// One for each decision but the last, of which only the value is read.
pub fn estimate(decisions: &[Decision], discount: f32, trace: f32) -> Vec<f32> {
    let mut later = 0.0;
    let advantage = |pair: &[Decision]| {
        let carries = if pair[0].ends_episode { 0.0 } else { discount.powi(pair[0].steps) };
        later = pair[0].reward + carries * pair[1].value - pair[0].value + carries * trace * later;
        later
    };
    let mut advantages: Vec<f32> = decisions.windows(2).rev().map(advantage).collect();
    advantages.reverse();
    advantages
}

pub fn standardised(values: &[f32]) -> Vec<f32> {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    let spread = (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt();
    // Where nothing was found, the advantages are noise, which must not be blown up.
    values.iter().map(|value| (value - mean) / spread.max(0.1)).collect()
}
