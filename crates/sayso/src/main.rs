//! The `sayso` command: arguments, settings, reporters and the demo.

mod app;
mod args;
mod commands;
mod console;
mod demo;
mod diagnostic;
mod examples;
mod exit;
mod extensions;
mod load;
mod process;
mod report;
mod settings;
mod shard;
mod signals;
mod usage;
mod writing;

use args::{Cli, Command};
use clap::Parser;
use console::Console;
use diagnostic::Diagnostic;
use exit::Exit;
use std::process::ExitCode;

fn main() -> ExitCode {
    signals::end_browsers_on_panic();
    let exit = match Cli::try_parse() {
        Ok(cli) => std::panic::catch_unwind(|| execute(cli.command)).unwrap_or(Exit::Bug),
        Err(error) => usage::refuse(&error),
    };
    sayso_browser::kill_all();
    let Some(error) = console::lost_output() else { return exit.into() };
    Console::default().errors(&[Diagnostic::new(format!("cannot write the output: {error}"))]);
    exit.max(Exit::Environment).into()
}

fn execute(command: Command) -> Exit {
    let runtime = match tokio::runtime::Runtime::new() {
        Ok(runtime) => runtime,
        Err(error) => {
            Console::default().errors(&[Diagnostic::new(format!("cannot start threads: {error}"))]);
            return Exit::Environment;
        }
    };
    let exit = runtime.block_on(async {
        match command {
            Command::Run(args) => commands::run(&args).await,
            Command::Check(args) => commands::check(&args),
            Command::Init(args) => commands::init(&args),
            Command::Repl(args) => commands::repl(&args).await,
            Command::Record(args) => commands::record(&args).await,
            Command::Mcp(args) => commands::mcp(&args).await,
            Command::Completions { shell } => usage::completions(shell),
            Command::Export(args) => commands::export(&args).await,
            Command::Clarify(args) => commands::clarify(&args).await,
            Command::Vary(args) => commands::vary(&args).await,
            Command::Explore(args) => commands::explore(&args).await,
            Command::Report(args) => commands::report(&args),
            Command::Demo(args) => commands::demo(&args).await,
            Command::Doctor(args) => commands::doctor(&args).await,
        }
    });
    // After a signal, nothing that is still under way is worth waiting for.
    runtime.shutdown_background();
    exit
}
