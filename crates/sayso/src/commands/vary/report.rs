//! What `vary` prints, and its JSON.

use crate::console::{Console, DIM, GREEN, RED, YELLOW, count, paint};
use crate::report::cost_line;
use crate::settings::Settings;
use sayso_model::Model;
use sayso_vary::{Basis, Finding, Observed, Variant, Variation};
use serde_json::{Map, Value, json};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

#[derive(Default)]
pub struct Varied {
    pub seed: u64,
    pub ran: bool,
    /// Each with its scenario's name.
    pub variations: Vec<(String, Variation)>,
    pub notes: Vec<String>,
    pub outline: Option<PathBuf>,
    /// One for each finding.
    pub finding_files: Vec<PathBuf>,
    pub model: Option<Arc<Model>>,
    pub duration: Duration,
}

impl Varied {
    pub fn variants(&self) -> impl Iterator<Item = &Variant> {
        self.variations.iter().flat_map(|(_, own)| &own.variants)
    }

    /// Each with the number of variants that earlier scenarios have.
    pub fn findings(&self) -> impl Iterator<Item = (usize, &Finding)> {
        let offset = |at: usize| self.variations[..at].iter().map(|(_, own)| own.variants.len()).sum::<usize>();
        self.variations
            .iter()
            .enumerate()
            .flat_map(move |(at, (_, own))| own.findings.iter().map(move |finding| (offset(at), finding)))
    }

    fn all_notes(&self) -> impl Iterator<Item = &String> {
        self.variations.iter().flat_map(|(_, own)| &own.notes).chain(&self.notes)
    }
}

pub fn print(varied: &Varied, settings: &Settings, console: &Console) {
    varied.all_notes().for_each(|note| console.note(note));
    let mut text = String::new();
    for variant in varied.variants().filter(|own| varied.ran && own.observed == Observed::Unknown && own.is_held) {
        let row = variant.flaw.as_ref().map_or("valid values", |(why, _)| why);
        text += &format!(
            "{}  a row with {}: {}\n",
            paint(YELLOW, "unknown"),
            console.safe(row),
            console.safe(&variant.detail)
        );
    }
    let flag = settings
        .options
        .base_url
        .iter()
        .filter(|_| settings.sources.get("base_url").is_some_and(|own| own.starts_with("--")));
    let flag: String = flag.map(|url| format!(" --base-url {url}")).collect();
    for ((_, finding), path) in varied.findings().zip(&varied.finding_files) {
        let style = if finding.basis == Basis::Convention { YELLOW } else { RED };
        text += &format!("\n{}  {}\n", paint(style, finding.basis.name()), console.safe(&finding.message));
        text += &paint(DIM, format!("  sayso run {}\n", console.safe(&format!("{}{flag}", path.display()))));
        if let Some(line) = &finding.ignore {
            let file = settings.knowledge_path();
            text += &paint(
                DIM,
                format!(
                    "  if that is meant, in {}: ignore = [{}]\n",
                    file.display(),
                    console.safe(&json!(line).to_string())
                ),
            );
        }
    }
    text += "\n";
    text.extend(varied.outline.iter().map(|path| console.wrote(path)));
    text.extend(varied.model.iter().map(|model| cost_line(model, console)));
    let (rows, invalid) = (varied.variants().count(), varied.variants().filter(|own| own.flaw.is_some()).count());
    let verdict = match varied.findings().count() {
        _ if !varied.ran => "--run submits them".into(),
        0 => paint(GREEN, "no findings"),
        findings => paint(RED, count(findings, "finding")),
    };
    let (valid, seconds) = (rows - invalid, varied.duration.as_secs_f64());
    console.print(&format!(
        "{text}{} ({valid} valid, {invalid} with one flaw), seed {}, in {seconds:.1}s: {verdict}\n",
        count(rows, "row"),
        varied.seed
    ));
}

pub fn json(varied: &Varied, console: &Console) -> Value {
    let values = |pairs: &[(String, String)]| {
        pairs.iter().map(|(label, value)| (console.masked(label), console.masked(value).into())).collect::<Map<_, _>>()
    };
    let path = |path: &PathBuf| console.masked(&path.to_string_lossy());
    let variant = |scenario: &String, own: &Variant| {
        json!({
            "values": values(&own.values),
            "expected": if own.flaw.is_some() { "reject" } else { "accept" },
            "observed": own.observed,
            "flaw": own.flaw.as_ref().map(|(why, _)| console.masked(why)),
            "basis": own.flaw.as_ref().map(|(_, basis)| basis),
            "held": own.is_held,
            "detail": console.masked(&own.detail),
            "scenario": console.masked(scenario),
        })
    };
    let finding = |(at, (offset, own)): (usize, (usize, &Finding))| {
        json!({
            "basis": own.basis,
            "kind": own.fault,
            "message": console.masked(&own.message),
            "values": values(&own.values),
            "variants": own.variants.iter().map(|index| offset + index).collect::<Value>(),
            "ignore": own.ignore.as_deref().map(|line| console.masked(line)),
            "scenario": varied.finding_files.get(at).map(path),
        })
    };
    json!({
        "seed": varied.seed,
        "ran": varied.ran,
        "duration_ms": varied.duration.as_millis() as u64,
        "outline": varied.outline.as_ref().map(path),
        "notes": varied.all_notes().map(|note| console.masked(note)).collect::<Value>(),
        "findings": varied.findings().enumerate().map(finding).collect::<Value>(),
        "variants": varied.variations.iter().flat_map(|(name, own)| own.variants.iter().map(move |row| variant(name, row))).collect::<Value>(),
    })
}
