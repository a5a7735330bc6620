//! Trains a policy on graphs that `sayso explore --graph` recorded, and on made-up ones.
//!
//! `train POLICY EPISODES GRAPH…` writes the policy, and prints how it does beside the one that is shipped.

use sayso_explore::PolicyKind;
use sayso_explore::training::{Graph, School};
use std::error::Error;
use std::time::Instant;

const GENERATED: u64 = 12;
/// Each recorded app is drawn so many times as often as a made-up one.
const WEIGHT_OF_AN_APP: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [out, episodes, files @ ..] = &arguments[..] else {
        return Err("usage: train POLICY EPISODES GRAPH…".into());
    };
    let recorded = || -> Result<Vec<Graph>, Box<dyn Error>> {
        files.iter().map(|file| Ok(serde_json::from_slice(&std::fs::read(file)?)?)).collect()
    };
    let mut graphs: Vec<Graph> = (0..GENERATED).map(Graph::generated).collect();
    for _ in 0..WEIGHT_OF_AN_APP {
        graphs.extend(recorded()?);
    }
    let (started, mut rewards) = (Instant::now(), Vec::new());
    let policy = School::new(graphs).train(episodes.parse()?, 1, &mut |reward| {
        rewards.push(reward);
        if rewards.len() == 200 {
            println!("{:4.0?}: mean reward {:.1}", started.elapsed(), rewards.drain(..).sum::<f32>() / 200.0);
        }
    })?;
    println!("{:.0} steps a second", policy.steps as f32 / started.elapsed().as_secs_f32());
    std::fs::write(out, policy.to_json())?;
    let school = School::new(recorded()?);
    let rivals = [
        ("random", PolicyKind::Random, None),
        ("shipped", PolicyKind::Ppo, None),
        ("trained", PolicyKind::Ppo, Some(&policy)),
    ];
    for (name, kind, saved) in rivals {
        println!("{name:8} {:5.1?}", school.examine(kind, saved, 10)?);
    }
    Ok(())
}
