//! Each case in `helps/` stops with no model, passes with the replies in the transcript beside it, and then replays.

use crate::harness::case::{Case, all, folder};
use crate::harness::play::{run, set_up};
use crate::harness::stage::HURRY;
use crate::harness::verdict::{Verdict, judge, require};
use libtest_mimic::Trial;

pub fn trials() -> Vec<Trial> {
    let trial = |case: Case| Trial::test(format!("model::helps: {}", case.name), move || Ok(play(&case)?));
    all("model/helps").into_iter().map(trial).collect()
}

fn play(case: &Case) -> Verdict {
    let (stage, scenario) = (set_up(case), &case.scenarios[0]);
    let once = |flags: &str| run(&stage, &[scenario], flags).remove(0);
    let alone = once(HURRY);
    require(alone.status != "passed", "it passes with no model", &alone)?;

    let transcript = folder("model/helps").join(format!("{}.jsonl", case.name));
    let is_recording = std::env::var("RECORD_WITH").ok().filter(|_| !transcript.exists());
    let flags = match &is_recording {
        Some(model) => format!("--model={model} --transcript=talk.jsonl"),
        None => "--model=transcript:talk.jsonl".into(),
    };
    stage.write("sayso.toml", "model_timeout = \"60m\"");
    stage.write("talk.jsonl", &std::fs::read_to_string(&transcript).unwrap_or_default());
    let helped = once(&format!("{flags} --timeout=2s"));
    if is_recording.is_some() {
        std::fs::write(&transcript, stage.project.read("talk.jsonl")).unwrap();
    }
    judge(scenario, &helped)?;
    require(stage.lock().contains("\"engine\": \"model\""), "the lock does not mark the model's steps", &helped)?;

    let replayed = once("--model=transcript:talk.jsonl");
    require(stage.project.json("report.json")["model"]["recalled"] == 0, "the replay asks the model", &replayed)?;
    judge(scenario, &replayed)
}
