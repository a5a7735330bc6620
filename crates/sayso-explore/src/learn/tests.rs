use super::network::HIDDEN;
use super::*;

fn decision(reward: f32, value: f32, ends_episode: bool) -> Decision {
    Decision { chosen: 0, reward, ends_episode, steps: 1, rows: Vec::new(), log_chance: 0.0, value }
}

#[test]
fn advantages_are_those_worked_out_on_paper() {
    let decisions = [
        decision(1.0, 0.5, false),
        decision(0.0, 0.4, true),
        decision(2.0, 0.3, false),
        decision(-1.0, 0.2, false),
        decision(9.0, 0.6, false),
    ];
    // The errors are 1 + 0.9·0.4 − 0.5, −0.4, 2 + 0.9·0.2 − 0.3 and −1 + 0.9·0.6 − 0.2. Each adds 0.72 of the next.
    let expected = [0.86 + 0.72 * -0.4, -0.4, 1.88 + 0.72 * -0.66, -0.66];
    let advantages = advantage::estimate(&decisions, 0.9, 0.8);
    assert_eq!(advantages.len(), 4);
    assert!(advantages.iter().zip(expected).all(|(own, expected)| (own - expected).abs() < 1e-6), "{advantages:?}");
}

/// The loss from its definition, with no tensors and no padding.
fn plain_loss(layers: &[Vec<f64>], lessons: &[Lesson], tuning: &Tuning) -> f64 {
    let through = |inputs: &[f64], first: usize| -> f64 {
        let sum = |unit: usize| (0..inputs.len()).map(|at| inputs[at] * layers[first][at * HIDDEN + unit]).sum::<f64>();
        (0..HIDDEN).map(|unit| (sum(unit) + layers[first + 1][unit]).tanh() * layers[first + 2][unit]).sum()
    };
    let one = |lesson: &Lesson| {
        let widened = |row: &Vec<f32>| row.iter().map(|own| f64::from(*own)).collect();
        let rows: Vec<Vec<f64>> = lesson.decision.rows.iter().map(widened).collect();
        let direct = |row: &[f64]| row.iter().zip(&layers[0]).map(|(own, weight)| own * weight).sum::<f64>();
        let weights: Vec<f64> = rows.iter().map(|row| (through(row, 1) + direct(row)).exp()).collect();
        let chances: Vec<f64> = weights.iter().map(|own| own / weights.iter().sum::<f64>()).collect();
        let means = (0..3).map(|at| rows.iter().map(|row| row[at]).sum::<f64>() / rows.len() as f64);
        let maxima = (0..3).map(|at| rows.iter().map(|row| row[at]).fold(f64::MIN, f64::max));
        let value = through(&means.chain(maxima).collect::<Vec<_>>(), 4);

        let ratio = chances[lesson.decision.chosen] / f64::from(lesson.decision.log_chance).exp();
        let advantage = f64::from(lesson.advantage);
        let objective = (ratio * advantage).min(ratio.clamp(1.0 - tuning.clip, 1.0 + tuning.clip) * advantage);
        let entropy = -chances.iter().map(|chance| chance * chance.ln()).sum::<f64>();
        tuning.value_weight * (value - f64::from(lesson.outcome)).powi(2) - objective - tuning.entropy_weight * entropy
    };
    lessons.iter().map(one).sum::<f64>() / lessons.len() as f64
}

#[test]
fn gradients_are_the_slopes_of_the_loss_as_it_is_defined() {
    let rng = &mut Rng::with_seed(1);
    let mut noise = |count: usize| -> Vec<f32> { (0..count).map(|_| rng.f32() - 0.5).collect() };
    let (hidden_bias, score, value_bias, value) = (noise(HIDDEN), noise(HIDDEN), noise(HIDDEN), noise(HIDDEN));
    let rest = Weights::starting(noise(3), &mut Rng::with_seed(2));
    let weights = Weights { hidden_bias, score, value_bias, value, ..rest };
    let tuning = Tuning { entropy_weight: 0.3, ..Tuning::default() };
    let learner = Learner::new(&weights, tuning).unwrap();
    // Ratios below, inside and above the clip, each with both signs of advantage, and with 1 to 6 options.
    let cases = [(0.5, 1.0), (0.5, -1.0), (1.1, 0.7), (0.9, -0.4), (1.6, 1.2), (1.6, -0.8)];
    let mut decisions = Vec::new();
    for (at, (ratio, _)) in cases.iter().enumerate() {
        let made = learner.decide((0..6 - at).rev().map(|_| noise(3)).collect(), &mut Rng::with_seed(3)).unwrap();
        decisions.push(Decision { log_chance: made.log_chance - f32::ln(*ratio), ..made });
    }
    let lesson = |(decision, (_, advantage))| Lesson { decision, advantage, outcome: 0.4 };
    let lessons: Vec<Lesson> = decisions.iter().zip(cases).map(lesson).collect();

    let loss = loss::loss(&learner.network, &lessons, &tuning).unwrap();
    let layers = weights.layers().map(|layer| layer.iter().map(|own| f64::from(*own)).collect::<Vec<_>>());
    assert!((f64::from(loss.to_scalar::<f32>().unwrap()) - plain_loss(&layers, &lessons, &tuning)).abs() < 1e-5);
    let gradients = loss.backward().unwrap();
    for (layer, variable) in learner.network.variables().iter().enumerate() {
        let gradient: Vec<f32> = gradients.get(variable).unwrap().flatten_all().unwrap().to_vec1().unwrap();
        assert!(gradient.iter().any(|own| own.abs() > 1e-3), "layer {layer} gets no gradient");
        for (at, own) in gradient.iter().enumerate() {
            let nudged = |by: f64| {
                let mut layers = layers.clone();
                layers[layer][at] += by;
                plain_loss(&layers, &lessons, &tuning)
            };
            let slope = (nudged(1e-5) - nudged(-1e-5)) / 2e-5;
            assert!((f64::from(*own) - slope).abs() < 1e-5, "layer {layer}, weight {at}: {own} for {slope}");
        }
    }
}

#[test]
fn it_learns_which_feature_pays_among_any_number_of_options() {
    let rng = &mut Rng::with_seed(4);
    let mut learner = Learner::new(&Weights::starting(vec![0.0; 2], rng), Tuning::default()).unwrap();
    let rows = |count: usize, paying: usize| (0..count).map(|at| vec![f32::from(at == paying), 1.0]).collect::<Rows>();
    let mut decisions = Vec::new();
    for _ in 0..300 {
        let count = rng.usize(2..7);
        let paying = rng.usize(..count);
        let made = learner.decide(rows(count, paying), rng).unwrap();
        decisions.push(Decision { reward: f32::from(made.chosen == paying), ends_episode: true, ..made });
        learner.learn(&mut decisions, rng).unwrap();
    }
    assert_eq!(learner.favourite(&rows(500, 123)).unwrap(), 123);
}
