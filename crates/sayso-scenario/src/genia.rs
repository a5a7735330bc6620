//! The JSON test specification of the GenIA-E2ETest paper. Its steps are run by their words; its XPaths are not used.

use crate::error::{Cause, SyntaxError};
use crate::piece::Piece;
use crate::{Document, Format, Intent, Scenario, Step};
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct GeniaCase<'s> {
    #[serde(rename = "testCase", default)]
    name: String,
    #[serde(borrow)]
    modules: Vec<Module<'s>>,
    #[serde(default)]
    tags: Vec<String>,
    language: Option<String>,
    base_url: Option<String>,
}

#[derive(Deserialize)]
struct Module<'s> {
    #[serde(default)]
    url: String,
    #[serde(borrow)]
    execution_steps: Vec<ExecutionStep<'s>>,
}

#[derive(Deserialize)]
struct ExecutionStep<'s> {
    /// Raw, because its place in the source gives the line.
    #[serde(borrow)]
    step: &'s RawValue,
    intent: Option<String>,
    #[serde(default)]
    table: Vec<Vec<String>>,
    doc_string: Option<String>,
}

pub fn is_genia(source: &str) -> bool {
    source.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub fn read(lines: &[Piece], document: &mut Document) -> Result<(), SyntaxError> {
    let source = document.source.clone();
    let fault = |line: usize, cause: Cause| {
        let piece = lines.iter().find(|piece| piece.line == line).or(lines.last());
        SyntaxError::at(piece.copied().unwrap_or(Piece { line: 1, start: 0, text: "" }).trim(), cause)
    };
    let case: GeniaCase =
        serde_json::from_str(&source).map_err(|error| fault(error.line(), Cause::BadJson(error.to_string())))?;
    let urls = case.modules.iter().map(|module| module.url.clone()).filter(|url| url.contains("://"));
    document.urls = case.base_url.into_iter().chain(urls).collect();
    let mut steps = Vec::new();
    for ExecutionStep { step, intent, table, doc_string } in
        case.modules.into_iter().flat_map(|module| module.execution_steps)
    {
        let start = step.get().as_ptr().addr() - source.as_ptr().addr();
        let line = lines.iter().take_while(|piece| piece.start <= start).count();
        let template: String = serde_json::from_str(step.get())
            .map_err(|_| fault(line, Cause::BadJson("a step must be a string".into())))?;
        if template.trim().is_empty() {
            return Err(fault(line, Cause::EmptyStep));
        }
        let intent = match intent.as_deref() {
            Some("context") => Intent::Context,
            Some("action") => Intent::Action,
            Some("outcome") => Intent::Outcome,
            _ => Intent::Unknown,
        };
        let span = start + 1..start + step.get().len() - 1;
        steps.push(Step { line, span, template, table, doc_string, intent, ..Step::default() });
    }
    (document.format, document.language, document.name) = (Format::GeniaJson, case.language, case.name.clone());
    let (name, tags) = (case.name, case.tags);
    document.scenarios.push(Scenario { key: name.clone(), name, line: 1, tags, steps, ..Scenario::default() });
    Ok(())
}
