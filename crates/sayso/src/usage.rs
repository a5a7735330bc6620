//! Help and completions. A command line that does not parse still gets its report, and still keeps its secrets.

use crate::console::Console;
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::report::{Record, ReportFiles, json_errors, write_report};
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
            let files = ReportFiles { json: path("--json"), junit: path("--junit"), html: path("--html") };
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

fn arguments() -> Vec<String> {
    std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect()
}

/// Whatever may be meant as a secret on the command line, however wrongly it is given.
pub fn secrets_in_arguments() -> Vec<String> {
    let arguments = arguments();
    // With its user name, or a password such as "admin" would hide that word everywhere.
    let credentials = |argument: &String| Some(argument.split_once("://")?.1.rsplit_once('@')?.0.to_owned());
    let mut secrets: Vec<String> = arguments.iter().filter_map(credentials).filter(|own| own.contains(':')).collect();
    for (index, argument) in arguments.iter().enumerate() {
        let (flag, attached) =
            argument.split_once('=').map_or((argument.as_str(), None), |(flag, rest)| (flag, Some(rest)));
        if !flag.starts_with('-') || strsim::osa_distance(flag, "--secret") > 2 {
            continue;
        }
        let mut following = arguments.iter().skip(index + 1).map(String::as_str);
        let Some(given) = attached.or_else(|| following.next()) else { continue };
        match given.split_once('=') {
            Some((_, value)) => secrets.push(value.to_owned()),
            // `--secret name value`
            None => secrets.extend(following.next().filter(|next| !next.starts_with("--")).map(str::to_owned)),
        }
    }
    secrets
}

fn values_of(flag: &str, arguments: &[String]) -> Vec<String> {
    let values = arguments.iter().enumerate().filter_map(|(index, argument)| match argument.strip_prefix(flag)? {
        "" => arguments.get(index + 1).filter(|value| !value.starts_with('-')).cloned(),
        rest => rest.strip_prefix('=').map(str::to_owned),
    });
    values.collect()
}
