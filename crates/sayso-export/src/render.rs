//! Fills a framework's templates, or a user's own.

use crate::model::{Function, Program, Step, Suite};
use crate::names::{camel, capitals};
use crate::syntax::{Syntax, Writer};
use crate::{ExportError, Framework, Project};
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Filled once for each scenario file. Any other `NAME.jinja` is filled once, and becomes `NAME`.
const SUITE: &str = "suite.jinja";

pub fn project(
    program: Program,
    framework: Framework,
    syntax: &'static dyn Syntax,
    own_folder: Option<&Path>,
) -> Result<Project, ExportError> {
    let mut files: BTreeMap<String, Vec<u8>> =
        framework.templates().iter().map(|(name, text)| (name.to_string(), text.as_bytes().into())).collect();
    files.extend(syntax.formatter_files().iter().map(|(name, text)| (name.to_string(), text.as_bytes().into())));
    files.insert("idle.js".into(), include_str!("../templates/idle.js").into());
    for (name, content) in own_folder.map(own_templates).transpose()?.unwrap_or_default() {
        files.remove(name.strip_suffix(".jinja").unwrap_or(&format!("{name}.jinja")));
        files.insert(name, content);
    }

    let environment = environment(syntax);
    let fill = |name: &str, template: &[u8], context: &Value| {
        let filled = environment.render_str(&String::from_utf8_lossy(template), context);
        filled.map(String::into_bytes).map_err(|error| ExportError::Template {
            file: own_folder.unwrap_or(Path::new("")).join(name),
            line: error.line(),
            cause: error.detail().map_or_else(|| error.kind().to_string(), String::from),
        })
    };
    let suites: Vec<Value> =
        program.suites.iter().map(|suite| suite_context(suite, syntax, &program.functions)).collect();
    let functions: Vec<Value> = program.functions.iter().map(|own| function_context(own, syntax)).collect();
    let tests = program.suites.iter().flat_map(|suite| &suite.tests);
    let tags: BTreeSet<String> = tests.flat_map(|test| &test.tags).map(|tag| syntax.tag(tag)).collect();
    let whole = json!({
        "suites": suites, "tags": tags, "settings": program.settings, "functions": functions,
        "uses": uses(suites.iter().chain(&functions)), "functions_use": uses(functions.iter()),
    });
    let mut project = program.uploads;
    for (name, content) in files {
        if name == SUITE {
            for (suite, context) in program.suites.iter().zip(&suites) {
                project.insert(syntax.suite_path(&suite.id), fill(&name, &content, &json!({ "suite": context }))?);
            }
        } else if let Some(stem) = name.strip_suffix(".jinja") {
            let filled = fill(&name, &content, &whole)?;
            project.extend((!filled.trim_ascii().is_empty()).then(|| (stem.into(), filled)));
        } else {
            project.insert(name, content);
        }
    }
    Ok(Project { files: project, gaps: program.gaps })
}

fn own_templates(folder: &Path) -> Result<Vec<(String, Vec<u8>)>, ExportError> {
    std::fs::read_dir(folder).map_err(|error| ExportError::io(folder, "read", error))?;
    let mut templates = Vec::new();
    for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(|entry| entry.file_name() != ".git") {
        let path = entry.map_err(|error| ExportError::io(folder, "read", error))?.into_path();
        if let Some(name) = path.strip_prefix(folder).ok().filter(|_| path.is_file()) {
            let content = std::fs::read(&path).map_err(|error| ExportError::io(&path, "read", error))?;
            templates.push((name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), content));
        }
    }
    Ok(templates)
}

fn environment(syntax: &'static dyn Syntax) -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.set_keep_trailing_newline(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    environment.add_filter("quote", move |text: &str| syntax.quote(text));
    environment.add_filter("comment", move |text: &str| syntax.comment(text));
    environment.add_filter("camel", |name: &str| camel(name));
    environment.add_filter("capitals", |name: &str| capitals(name, " "));
    environment
}

/// The methods of the calls in these contexts, and the names that their code calls or reaches into.
fn uses<'v>(contexts: impl Iterator<Item = &'v Value>) -> BTreeSet<String> {
    let (mut found, mut open) = (BTreeSet::new(), contexts.collect::<Vec<_>>());
    while let Some(own) = open.pop() {
        found.extend(own["method"].as_str().map(|method| format!(":{method}")));
        let lines = own["code"].as_array().into_iter().flatten().filter_map(Value::as_str);
        found.extend(lines.flat_map(called));
        open.extend(
            own.as_array().into_iter().flatten().chain(own.as_object().into_iter().flat_map(|own| own.values())),
        );
    }
    found
}

/// The words of a line outside its strings that no dot leads.
fn called(line: &str) -> Vec<String> {
    let (mut bare, mut quote, mut is_escaped) = (String::new(), None, false);
    for c in line.chars() {
        match quote {
            Some(_) if is_escaped || c == '\\' => is_escaped = !is_escaped,
            Some(own) => quote = quote.filter(|_| c != own),
            None if c == '"' || c == '\'' => quote = Some(c),
            None => bare.push(c),
        }
    }
    let words = bare.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    words.filter_map(|own| own.split('.').next()).filter(|own| !own.is_empty()).map(String::from).collect()
}

fn function_context(function: &Function, syntax: &'static dyn Syntax) -> Value {
    json!({
        "id": function.id,
        "title": function.title,
        "parameters": function.parameters,
        "steps": steps_context(&function.steps, "", syntax, &function.parameters),
    })
}

fn suite_context(suite: &Suite, syntax: &'static dyn Syntax, functions: &[Function]) -> Value {
    let tests = suite.tests.iter().map(|test| {
        let page = suite.background.last().map_or("", |step| &step.page);
        json!({
            "id": test.id,
            "name": test.name,
            "tags": test.tags.iter().map(|tag| syntax.tag(tag)).collect::<Value>(),
            "parameters": test.parameters,
            "rows": test.rows,
            "steps": steps_context(&test.steps, page, syntax, &test.parameters),
        })
    });
    let path = syntax.suite_path(&suite.id);
    let mut context = json!({
        "file_stem": Path::new(&path).file_stem().unwrap_or_default().to_string_lossy(),
        "title": suite.title,
        "source": suite.source,
        "background": steps_context(&suite.background, "", syntax, &[]),
        "tests": tests.collect::<Value>(),
    });
    let used = uses([&context].into_iter());
    let own: BTreeSet<String> =
        functions.iter().map(|own| syntax.name(&own.id, true)).filter(|name| used.contains(name)).collect();
    (context["uses"], context["functions"]) = (json!(used), json!(own));
    context
}

fn steps_context<'s>(
    steps: &'s [Step],
    mut page: &'s str,
    syntax: &'static dyn Syntax,
    parameters: &[String],
) -> Value {
    let mut writer = Writer::new(syntax, steps, parameters);
    let contexts = steps.iter().map(|step| {
        let is_new_page = !step.page.is_empty() && std::mem::replace(&mut page, &step.page) != step.page;
        json!({
            "sentence": step.sentence,
            "line": step.line,
            "page": step.page,
            "is_new_page": is_new_page,
            "calls": step.calls,
            "code": writer.step(step),
        })
    });
    contexts.collect()
}
