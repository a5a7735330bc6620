//! Help and completions. A command line that does not parse still gets its report, and still keeps its secrets.

use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::process::arguments;
use crate::process::values_of;
use crate::report::Record;
use crate::report::{ReportFiles, json_errors, write_report};
use clap::CommandFactory;
use serde_json::json;
use std::path::PathBuf;

pub fn refuse(error: &clap::Error) -> Exit {
    if !error.use_stderr() {
        // Help and the version. A closed pipe is no fault.
        let _ = error.print();
        return Exit::Passed;
    }
    let arguments = arguments();
    let console = Console::default();
    let message = console.masked(&error.render().to_string());
    console.error_text(&message);
    let path = |flag| values_of(flag, &arguments).pop().map(PathBuf::from);
    let errors = vec![Diagnostic::new(message.lines().next().unwrap_or_default().trim_start_matches("error: "))];
    let mut report = match arguments.first().map(String::as_str) {
        Some("run") => {
            let files = ReportFiles {
                json: path("--json"),
                junit: path("--junit"),
                html: path("--html"),
                messages: path("--messages"),
            };
            console.errors(
                &files.write(&Record { errors, ..Record::default() }.json(Some(Exit::BadInput), &console), &[]),
            );
            return Exit::BadInput;
        }
        Some("clarify") => json!({ "questions": [] }),
        Some("vary") => json!({ "variants": [], "findings": [] }),
        Some("explore") => json!({ "findings": [] }),
        _ => return Exit::BadInput,
    };
    (report["format"], report["exit_code"]) = (1.into(), Exit::BadInput.code().into());
    report["errors"] = json_errors(&errors, &console);
    if let Some(Err(error)) = path("--json").map(|path| write_report(&path, &format!("{report:#}\n"))) {
        console.errors(&[*error]);
    }
    Exit::BadInput
}

pub fn completions(shell: clap_complete::Shell) -> Exit {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::args::Cli::command(), "sayso", &mut script);
    Console::default().print(&String::from_utf8_lossy(&script));
    Exit::Passed
}
