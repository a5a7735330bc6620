//! Cucumber Messages, one JSON object a line. Each scenario of any format is told as one of a Gherkin document.

use serde_json::{Value, json};

const PROTOCOL: &str = "35.0.0";

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn millis(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

fn time(millis: f64) -> Value {
    json!({ "seconds": (millis / 1e3) as u64, "nanos": (millis % 1e3 * 1e6) as u64 })
}

fn location(own: &Value) -> Value {
    json!({ "line": own["line"].as_u64().unwrap_or(1).max(1) })
}

/// `report` is a JSON report.
pub fn render(report: &Value) -> String {
    let product = |name: &str| json!({ "name": name });
    let mut all = vec![json!({ "meta": {
        "protocolVersion": PROTOCOL,
        "implementation": { "name": "sayso", "version": env!("CARGO_PKG_VERSION") },
        "runtime": product("rust"),
        "os": product(std::env::consts::OS),
        "cpu": product(std::env::consts::ARCH),
    } })];
    let scenarios: Vec<(usize, &Value)> = items(&report["scenarios"]).enumerate().collect();
    for file in scenarios.chunk_by(|one, other| one.1["file"] == other.1["file"]) {
        all.push(document(file));
        all.extend(file.iter().map(|(at, own)| pickle(*at, own)));
    }
    let start = millis(&report["started_ms"]);
    all.push(json!({ "testRunStarted": { "id": "run", "timestamp": time(start) } }));
    let mut clock = start;
    all.extend(scenarios.iter().flat_map(|(at, own)| test_case(*at, own, &mut clock)));
    let errors: Vec<&str> = items(&report["errors"]).filter_map(|own| own["message"].as_str()).collect();
    let end = time(clock.max(start + millis(&report["duration_ms"])));
    all.push(json!({ "testRunFinished": { "testRunStartedId": "run", "success": report["exit_code"] == 0, "message": errors.join("\n"), "timestamp": end } }));
    all.iter().map(|own| format!("{own}\n")).collect()
}

fn tags(at: usize, scenario: &Value) -> impl Iterator<Item = (String, String)> {
    items(&scenario["tags"])
        .filter_map(Value::as_str)
        .enumerate()
        .map(move |(nth, name)| (format!("tag-{at}-{nth}"), format!("@{name}")))
}

fn document(scenarios: &[(usize, &Value)]) -> Value {
    let child = |(at, scenario): &(usize, &Value)| {
        let step = |(nth, own): (usize, &Value)| {
            let keyword = own["keyword"].as_str().filter(|own| !own.is_empty()).unwrap_or("*");
            json!({ "id": format!("step-{at}-{nth}"), "location": location(own), "keyword": format!("{} ", keyword.trim()), "text": own["text"] })
        };
        let tag = |(id, name)| json!({ "id": id, "name": name, "location": location(scenario) });
        json!({ "scenario": {
            "id": format!("scenario-{at}"),
            "location": location(scenario),
            "keyword": "Scenario",
            "name": scenario["name"],
            "description": "",
            "tags": tags(*at, scenario).map(tag).collect::<Value>(),
            "steps": items(&scenario["steps"]).enumerate().map(step).collect::<Value>(),
            "examples": [],
        } })
    };
    let file = scenarios.first().map(|(_, own)| &own["file"]);
    json!({ "gherkinDocument": { "uri": file, "comments": [], "feature": {
        "location": { "line": 1 },
        "language": "en",
        "keyword": "Feature",
        "name": file,
        "description": "",
        "tags": [],
        "children": scenarios.iter().map(child).collect::<Value>(),
    } } })
}

fn pickle(at: usize, scenario: &Value) -> Value {
    let step = |(nth, own): (usize, &Value)| json!({ "id": format!("pickle-step-{at}-{nth}"), "astNodeIds": [format!("step-{at}-{nth}")], "text": own["text"] });
    json!({ "pickle": {
        "id": format!("pickle-{at}"),
        "uri": scenario["file"],
        "name": scenario["name"],
        "language": "en",
        "astNodeIds": [format!("scenario-{at}")],
        "tags": tags(at, scenario).map(|(id, name)| json!({ "astNodeId": id, "name": name })).collect::<Value>(),
        "steps": items(&scenario["steps"]).enumerate().map(step).collect::<Value>(),
    } })
}

/// A report has each step's duration but not its start, so steps are told as if one followed the other.
fn test_case(at: usize, scenario: &Value, clock: &mut f64) -> Vec<Value> {
    let (case, started) = (format!("case-{at}"), format!("started-{at}"));
    let steps = || items(&scenario["steps"]).enumerate().map(|(nth, own)| (format!("test-step-{at}-{nth}"), nth, own));
    let planned = steps().map(|(id, nth, _)| json!({ "id": id, "pickleStepId": format!("pickle-step-{at}-{nth}"), "stepDefinitionIds": [], "stepMatchArgumentsLists": [] }));
    let attempt = items(&scenario["earlier_tries"]).count();
    let mut all = vec![
        json!({ "testCase": { "id": case, "pickleId": format!("pickle-{at}"), "testRunStartedId": "run", "testSteps": planned.collect::<Value>() } }),
        json!({ "testCaseStarted": { "id": started, "testCaseId": case, "attempt": attempt, "timestamp": time(*clock) } }),
    ];
    for (id, _, step) in steps() {
        all.push(
            json!({ "testStepStarted": { "testCaseStartedId": started, "testStepId": id, "timestamp": time(*clock) } }),
        );
        *clock += millis(&step["duration_ms"]);
        let status = match step["status"].as_str() {
            Some("passed") => "PASSED",
            Some("skipped") => "SKIPPED",
            Some("unclear") if step["problem"]["is_tie"] == true => "AMBIGUOUS",
            Some("unclear") => "UNDEFINED",
            _ => "FAILED",
        };
        let mut result = json!({ "status": status, "duration": time(millis(&step["duration_ms"])) });
        if let Some(message) = step["problem"]["message"].as_str() {
            result["message"] = message.into();
        }
        all.push(json!({ "testStepFinished": { "testCaseStartedId": started, "testStepId": id, "testStepResult": result, "timestamp": time(*clock) } }));
    }
    all.push(json!({ "testCaseFinished": { "testCaseStartedId": started, "willBeRetried": false, "timestamp": time(*clock) } }));
    all
}
