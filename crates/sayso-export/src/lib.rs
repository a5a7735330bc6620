//! Turns locked scenarios into a project for another framework. `docs/exporting.md` is its manual.
//!
//! `lower` makes calls of the lock's operations, `syntax` writes those in a language, `render` puts them into the
//! framework's templates, and `Project` saves the result.

mod error;
mod framework;
mod genia;
mod lower;
mod model;
mod names;
mod project;
mod render;
mod syntax;

pub use error::ExportError;
pub use framework::Framework;
pub use project::{Project, Saved};

use sayso_run::{LockedScenario, Options};
use std::path::Path;

/// A step that the framework cannot express makes its test fail, and is among the project's `gaps`. `templates` is a user's own folder.
pub fn export(
    scenarios: &[LockedScenario],
    framework: Framework,
    options: &Options,
    templates: Option<&Path>,
) -> Result<Project, Vec<ExportError>> {
    match framework.syntax() {
        None if templates.is_some() => Err(vec![ExportError::TakesNoTemplate(framework)]),
        None => genia::project(scenarios),
        Some(syntax) => {
            let program = lower::program(scenarios, framework, options)?;
            render::project(program, framework, syntax, templates).map_err(|error| vec![error])
        }
    }
}
