//! One small network scores each option by its own features. Another values a decision by all of them.

use super::Rows;
use candle_core::{Device, Result, Tensor, Var};
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use std::ops::Range;

pub(super) const HIDDEN: usize = 32;
/// The score of a row that only pads a batch.
const MASKED: f32 = -1e4;
const LAYERS: usize = 7;

/// Each matrix row by row, with a row for each input.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// From the features straight to the score.
    pub direct: Vec<f32>,
    pub hidden: Vec<f32>,
    pub hidden_bias: Vec<f32>,
    pub score: Vec<f32>,
    /// From the mean and then the maximum of each feature.
    pub value_hidden: Vec<f32>,
    pub value_bias: Vec<f32>,
    pub value: Vec<f32>,
}

impl Weights {
    /// A policy that, until it has learnt, scores by `direct` alone.
    pub fn starting(direct: Vec<f32>, rng: &mut Rng) -> Self {
        let mut layer = |inputs: usize| -> Vec<f32> {
            (0..inputs * HIDDEN).map(|_| (2.0 * rng.f32() - 1.0) * (3.0 / inputs as f32).sqrt()).collect()
        };
        let (hidden, value_hidden) = (layer(direct.len()), layer(2 * direct.len()));
        let zeros = || vec![0.0; HIDDEN];
        Self { direct, hidden, hidden_bias: zeros(), score: zeros(), value_hidden, value_bias: zeros(), value: zeros() }
    }

    /// The same policy with more features, which it pays no heed to yet.
    pub fn widened(mut self, features: usize) -> Self {
        let mut maxima = self.value_hidden.split_off(self.value_hidden.len() / 2);
        for layer in [&mut self.hidden, &mut self.value_hidden, &mut maxima] {
            layer.resize(features * HIDDEN, 0.0);
        }
        self.value_hidden.extend(maxima);
        self.direct.resize(features, 0.0);
        self
    }

    /// The same policy, paying no heed to these features.
    pub fn muted(mut self, features: Range<usize>) -> Self {
        let (rows, maxima) = (features.start * HIDDEN..features.end * HIDDEN, self.hidden.len());
        self.direct[features].fill(0.0);
        self.hidden[rows.clone()].fill(0.0);
        self.value_hidden[maxima..][rows.clone()].fill(0.0);
        self.value_hidden[rows].fill(0.0);
        self
    }

    /// Whether they are finite numbers for a network with so many features.
    pub fn fit(&self, features: usize) -> bool {
        let fits = |(layer, (rows, columns)): (&Vec<f32>, (usize, usize))| {
            layer.len() == rows * columns && layer.iter().all(|weight| weight.abs() < 1e3)
        };
        self.layers().into_iter().zip(shapes(features)).all(fits)
    }

    pub(super) fn layers(&self) -> [&Vec<f32>; LAYERS] {
        [&self.direct, &self.hidden, &self.hidden_bias, &self.score, &self.value_hidden, &self.value_bias, &self.value]
    }
}

fn shapes(features: usize) -> [(usize, usize); LAYERS] {
    [(features, 1), (features, HIDDEN), (1, HIDDEN), (HIDDEN, 1), (2 * features, HIDDEN), (1, HIDDEN), (HIDDEN, 1)]
}

pub struct Network {
    features: usize,
    /// In the order of [`Weights`].
    layers: Vec<Var>,
}

impl Network {
    pub fn new(weights: &Weights) -> Result<Self> {
        let features = weights.direct.len();
        let layers = weights.layers().into_iter().zip(shapes(features));
        let layers = layers.map(|(layer, shape)| Var::from_slice(layer, shape, &Device::Cpu));
        Ok(Self { features, layers: layers.collect::<Result<_>>()? })
    }

    pub fn variables(&self) -> Vec<Var> {
        self.layers.clone()
    }

    pub fn weights(&self) -> Result<Weights> {
        let flat = |layer: usize| self.layers[layer].flatten_all()?.to_vec1();
        Ok(Weights {
            direct: flat(0)?,
            hidden: flat(1)?,
            hidden_bias: flat(2)?,
            score: flat(3)?,
            value_hidden: flat(4)?,
            value_bias: flat(5)?,
            value: flat(6)?,
        })
    }

    /// For each decision, the logarithm of each option's chance, padded to the longest; and its value.
    pub fn forward(&self, batch: &[&Rows]) -> Result<(Tensor, Tensor)> {
        let [direct, hidden, hidden_bias, score, value_hidden, value_bias, value] = &self.layers[..] else {
            candle_core::bail!("the network lacks a layer")
        };
        let (count, longest) = (batch.len(), batch.iter().map(|rows| rows.len()).max().unwrap_or(0));
        let (mut options, mut mask, mut summaries) = (Vec::new(), Vec::new(), Vec::new());
        for (at, rows) in batch.iter().enumerate() {
            options.extend(rows.iter().flatten());
            options.resize((at + 1) * longest * self.features, 0f32);
            mask.extend((0..longest).map(|row| if row < rows.len() { 0.0 } else { MASKED }));
            let column = |feature: usize| rows.iter().map(move |row| row[feature]);
            summaries.extend((0..self.features).map(|feature| column(feature).sum::<f32>() / rows.len() as f32));
            summaries.extend((0..self.features).map(|feature| column(feature).fold(f32::MIN, f32::max)));
        }
        let options = Tensor::from_vec(options, (count * longest, self.features), &Device::Cpu)?;
        let mask = Tensor::from_vec(mask, (count, longest), &Device::Cpu)?;
        let summaries = Tensor::from_vec(summaries, (count, 2 * self.features), &Device::Cpu)?;

        let scores = options.matmul(hidden)?.broadcast_add(hidden_bias)?.tanh()?.matmul(score)?;
        let scores = ((scores + options.matmul(direct)?)?.reshape((count, longest))? + mask)?;
        let values = summaries.matmul(value_hidden)?.broadcast_add(value_bias)?.tanh()?.matmul(value)?;
        Ok((candle_nn::ops::log_softmax(&scores, 1)?, values.squeeze(1)?))
    }
}
