//! The HTML reports: one file each, made from the JSON report, whose texts are masked already.

mod pictures;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use minijinja::{Environment, Value as Piece, context};
use sayso_run::Picture;
use serde_json::Value;
use sha2::{Digest, Sha256};

/// The names end in `.html`, so all that is put into them is escaped.
const TEMPLATES: [(&str, &str); 4] = [
    ("layout.html", include_str!("page/layout.html")),
    ("run.html", include_str!("page/run.html")),
    ("vary.html", include_str!("page/vary.html")),
    ("explore.html", include_str!("page/explore.html")),
];
const SCRIPT: &str = include_str!("page/report.js");
const WORST_FIRST: [&str; 7] = ["failed", "error", "unclear", "flaky", "passed", "skipped", "manual"];

fn render(template: &str, report: &Value, more: Piece) -> Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    TEMPLATES.into_iter().try_for_each(|(name, source)| environment.add_template(name, source))?;
    environment.add_filter("time", |milliseconds: Option<f64>| match milliseconds.unwrap_or(0.0) {
        short @ ..1000.0 => format!("{short:.0} ms"),
        usual @ ..120_000.0 => format!("{:.1} s", usual / 1000.0),
        long => format!("{:.0} min", long / 60_000.0),
    });
    environment.get_template(template)?.render(context! {
        report,
        version => env!("CARGO_PKG_VERSION"),
        style => Piece::from_safe_string(include_str!("page/report.css").into()),
        script => Piece::from_safe_string(SCRIPT.into()),
        script_hash => Piece::from_safe_string(STANDARD.encode(Sha256::digest(SCRIPT))),
        ..more
    })
}

/// `pictures` has one for each step of each scenario, or is empty.
pub fn run(report: &Value, pictures: &[Vec<Option<Picture>>]) -> Result<String, minijinja::Error> {
    let kind = |scenario: &Value| {
        let mark = ["flaky", "manual"].into_iter().find(|mark| scenario[mark] == true);
        WORST_FIRST.into_iter().position(|own| own == mark.or(scenario["status"].as_str()).unwrap_or_default())
    };
    let scenarios = report["scenarios"].as_array().into_iter().flatten();
    let mut order: Vec<(usize, usize)> = scenarios.enumerate().map(|(at, own)| (kind(own).unwrap_or(0), at)).collect();
    order.sort_unstable();
    let tally = |(rank, word): (usize, &'static str)| (word, order.iter().filter(|(own, _)| *own == rank).count());
    let counts: Vec<_> = WORST_FIRST.into_iter().enumerate().map(tally).filter(|(_, count)| *count > 0).collect();
    let mut album = pictures::Album::default();
    let entry = |(rank, index): &(usize, usize)| {
        let pictures: Vec<Piece> =
            pictures.get(*index).into_iter().flatten().map(|own| album.add(own.as_ref())).collect();
        context! { index, kind => WORST_FIRST[*rank], pictures }
    };
    let entries: Vec<Piece> = order.iter().map(entry).collect();
    render("run.html", report, context! { entries, counts, left_out => album.left_out })
}

pub fn vary(report: &Value) -> Result<String, minijinja::Error> {
    // A template would sort a row's fields by their names, and the form's order reads better.
    let pairs = |own: &Value| {
        own["values"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(label, value)| (label.clone(), value.clone()))
            .collect::<Vec<_>>()
    };
    let values = |key: &str| report[key].as_array().into_iter().flatten().map(pairs).collect::<Vec<_>>();
    render("vary.html", report, context! { row_values => values("variants"), finding_values => values("findings") })
}

/// `map` is the picture that sayso drew, whose texts are escaped.
pub fn explore(report: &Value, map: &str) -> Result<String, minijinja::Error> {
    render("explore.html", report, context! { map => Piece::from_safe_string(map.into()) })
}
