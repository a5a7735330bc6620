//! Prints the typed step of each line of its input, as JSON. A line may open with Given, When or Then.

use sayso_parse::{StepText, parse};
use sayso_scenario::Intent;

const KEYWORDS: [(&str, Intent); 3] =
    [("Given ", Intent::Context), ("When ", Intent::Action), ("Then ", Intent::Outcome)];

fn main() -> std::io::Result<()> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let opened = KEYWORDS.into_iter().find_map(|(keyword, intent)| Some((line.strip_prefix(keyword)?, intent)));
        let (text, intent) = opened.unwrap_or((&line, Intent::Unknown));
        let step = parse(&StepText { intent, ..StepText::of(text) });
        let english: Vec<String> = step.statements.iter().map(|own| own.clause.to_string()).collect();
        println!("{}", serde_json::json!({ "step": step, "english": english.join(", then ") }));
    }
    Ok(())
}
