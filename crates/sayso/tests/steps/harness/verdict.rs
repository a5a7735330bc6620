//! Holds what a scenario came to against what its case expects.

use super::case::Scenario;
use super::stage::{Played, texts};

pub type Verdict = Result<(), String>;

pub fn require(holds: bool, complaint: &str, played: &Played) -> Verdict {
    if holds { Ok(()) } else { Err(format!("{complaint}\n{played}")) }
}

pub fn judge(scenario: &Scenario, played: &Played) -> Verdict {
    match &scenario.stop {
        None => require(played.status == "passed", "it should pass", played)?,
        Some(stop) => {
            let step = &played.steps[stop.step];
            require(step["status"] != "passed", &format!("FALSE PASS of step {}", stop.step + 1), played)?;
            let complaint = format!("step {} should be {}", stop.step + 1, stop.statuses.join(" or "));
            require(stop.statuses.iter().any(|status| step["status"] == *status), &complaint, played)?;
            let problem = &step["problem"];
            let said = [&problem["message"], &problem["help"]].map(|text| text.as_str().unwrap_or_default()).join("\n");
            let says = (said + &texts(&problem["suggestions"]).join("\n")).contains(&stop.words);
            require(says, &format!("the stop should say: {}", stop.words), played)?;
        }
    }
    let as_expected = played.effects.len() == scenario.effects.len()
        && scenario.effects.iter().zip(&played.effects).all(|(pattern, effect)| fits(pattern, effect));
    require(as_expected, &format!("WRONG EFFECTS, expected: {:?}", scenario.effects), played)?;
    scenario.notes.iter().try_for_each(|(step, words)| {
        let notes = played.steps[*step]["notes"].as_array().unwrap();
        let noted = notes.iter().any(|note| note["message"].as_str().unwrap().contains(words));
        require(noted, &format!("step {} should note: {words}", step + 1), played)
    })
}

/// A `*` stands for one character or more.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(start)
        .is_some_and(|text| text.char_indices().any(|(at, last)| fits(rest, &text[at + last.len_utf8()..])))
}
