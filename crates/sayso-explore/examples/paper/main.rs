//! Repeats the four experiments of "Using LLM-Based Deep Reinforcement Learning Agents to Detect Bugs in Web
//! Applications" (ICAART 2025): `paper [MODEL]`.

mod training;
mod world;

use sayso_browser::{ContextOptions, LaunchOptions};
use sayso_explore::clickability::{Clickability, Oracle};
use sayso_model::{Model, ModelOptions};
use std::sync::Arc;
use training::{STEPS_PER_TEST, Senses, train};
use world::{Live, Recorded};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const TESTS: usize = 20;
const SHOWN_TESTS: [usize; 7] = [0, 1, 2, 4, 8, 12, 20];
const LIVE_TESTS: usize = 4;
const PLAIN: Senses = Senses { has_clickability: true, noise: 0.0 };

async fn print_row(name: &str, world: &Recorded, senses: Senses) -> Outcome<()> {
    let mut curves = Vec::new();
    for seed in 1..=5 {
        curves.push(train(&mut world.clone(), senses, seed, TESTS).await?);
    }
    let steps = |curve: &Vec<f32>| {
        curve
            .iter()
            .position(|reward| *reward > 1.299)
            .map_or("never".into(), |test| (test * STEPS_PER_TEST).to_string())
    };
    let mean = |test: usize| format!("{:.2}", curves.iter().map(|curve| curve[test]).sum::<f32>() / 5.0);
    let steps: Vec<String> = curves.iter().map(steps).collect();
    println!("| {name} | {} | {} |", steps.join(", "), SHOWN_TESTS.map(mean).join(" | "));
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome<()> {
    let mut options = sayso_run::Options::default();
    if let Some(name) = std::env::args().nth(1) {
        let name = name.parse().map_err(|_| "no such model")?;
        options.model = Some(Arc::new(Model::new(name, ModelOptions::default(), &|own| std::env::var(own).ok())?));
    }
    let (browser, oracle) = (sayso_browser::launch(&LaunchOptions::default()).await?, Oracle::new(&options));
    let mut session = browser.open(&ContextOptions::default()).await?;
    session.watch_listeners().await?;
    let mut live =
        Live { session: &mut *session, source: Clickability::Listeners, oracle: &oracle, dictionary: Vec::new() };
    let real = live.record().await?;

    println!("{} elements, {} states", live.dictionary.len(), real.states.len());
    println!(
        "| clickability | steps to 1.3, by seed | {} |",
        SHOWN_TESTS.map(|at| (at * STEPS_PER_TEST).to_string()).join(" | ")
    );
    print_row("none", &real, Senses { has_clickability: false, ..PLAIN }).await?;
    print_row("listeners", &real, PLAIN).await?;
    print_row("listeners, 10% noise", &real, Senses { noise: 0.1, ..PLAIN }).await?;
    print_row("listeners, 20% noise", &real, Senses { noise: 0.2, ..PLAIN }).await?;
    let llm = options.model.as_ref().map(|_| ("the model's", Clickability::Llm));
    for (name, source) in [("built-in", Clickability::Builtin)].into_iter().chain(llm) {
        live.source = source;
        let inferred = live.record().await?;
        let pairs: Vec<_> = real.states[0].iter().zip(&inferred.states[0]).filter(|(real, _)| real.0).collect();
        let right = pairs.iter().filter(|(real, inferred)| real == inferred).count();
        print_row(&format!("{name} inference, right on {right} of {}", pairs.len()), &inferred, PLAIN).await?;
    }

    live.source = Clickability::Listeners;
    let (seen, recorded) =
        (train(&mut live, PLAIN, 1, LIVE_TESTS).await?, train(&mut real.clone(), PLAIN, 1, LIVE_TESTS).await?);
    println!("live:     {seen:.2?}\nrecorded: {recorded:.2?}");
    browser.close().await;
    if seen == recorded { Ok(()) } else { Err("the live run disagrees".into()) }
}
