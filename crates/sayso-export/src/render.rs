//! Fills a framework's templates, or a user's own.

use crate::model::{Program, Step, Suite};
use crate::names::{camel, capitals};
use crate::syntax::Syntax;
use crate::{ExportError, Framework, Project, judge};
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
    files.insert("sayso.js".into(), judge::script().into());
    files.insert("sayso.json".into(), format!("{:#}\n", json!(program.settings)).into());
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
    let suites: Vec<Value> = program.suites.iter().map(|suite| suite_context(suite, syntax)).collect();
    let tests = program.suites.iter().flat_map(|suite| &suite.tests);
    let tags: BTreeSet<String> = tests.flat_map(|test| &test.tags).map(|tag| syntax.tag(tag)).collect();
    let whole = json!({ "suites": suites, "tags": tags, "settings": program.settings });
    let mut project = program.uploads;
    for (name, content) in files {
        if name == SUITE {
            for (suite, context) in program.suites.iter().zip(&suites) {
                project.insert(syntax.suite_path(&suite.id), fill(&name, &content, &json!({ "suite": context }))?);
            }
        } else if let Some(stem) = name.strip_suffix(".jinja") {
            project.insert(stem.into(), fill(&name, &content, &whole)?);
        } else {
            project.insert(name, content);
        }
    }
    Ok(Project(project))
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

fn suite_context(suite: &Suite, syntax: &dyn Syntax) -> Value {
    let tests = suite.tests.iter().map(|test| {
        let page = suite.background.last().map_or("", |step| &step.page);
        json!({
            "id": test.id,
            "name": test.name,
            "tags": test.tags.iter().map(|tag| syntax.tag(tag)).collect::<Value>(),
            "parameters": test.parameters,
            "rows": test.rows,
            "steps": steps_context(&test.steps, page, syntax, !test.parameters.is_empty()),
        })
    });
    let path = syntax.suite_path(&suite.id);
    json!({
        "file_stem": Path::new(&path).file_stem().unwrap_or_default().to_string_lossy(),
        "title": suite.title,
        "source": suite.source,
        "background": steps_context(&suite.background, "", syntax, false),
        "tests": tests.collect::<Value>(),
    })
}

fn steps_context<'s>(steps: &'s [Step], mut page: &'s str, syntax: &dyn Syntax, in_outline: bool) -> Value {
    let contexts = steps.iter().map(|step| {
        let is_new_page = !step.page.is_empty() && std::mem::replace(&mut page, &step.page) != step.page;
        json!({
            "sentence": step.sentence,
            "line": step.line,
            "page": step.page,
            "is_new_page": is_new_page,
            "calls": step.calls,
            "code": step.calls.iter().flat_map(|call| syntax.statement(call, in_outline)).collect::<Value>(),
        })
    });
    contexts.collect()
}
