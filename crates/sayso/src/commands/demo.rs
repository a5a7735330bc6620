//! `sayso demo`.

use crate::args::{DemoArgs, RunArgs, Selection, SettingFlags};
use crate::console::{CYAN, Console, paint};
use crate::demo::{self, DEFAULT_PORT, Server};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::settings::Settings;
use crate::signals;
use std::io;
use std::path::Path;

type Outcome = Result<Exit, (Exit, Box<Diagnostic>)>;

pub async fn demo(args: &DemoArgs) -> Exit {
    let console = Console::default();
    let outcome = async {
        match (&args.init, args.serve) {
            (None, false) => tour(args, &console).await,
            (None, true) => serve(args.port, &console).await,
            (Some(folder), false) => init(folder, DEFAULT_PORT, &console),
            (Some(folder), true) => {
                init(folder, args.port, &console)?;
                serve(args.port, &console).await
            }
        }
    };
    outcome.await.unwrap_or_else(|(exit, error)| {
        console.errors(&[*error]);
        exit
    })
}

fn environment(what: &'static str) -> impl Fn(io::Error) -> (Exit, Box<Diagnostic>) {
    move |error| (Exit::Environment, Diagnostic::new(format!("cannot {what}: {error}")).into())
}

fn init(folder: &Path, port: u16, console: &Console) -> Outcome {
    super::init::create_all(folder, &demo::project(port), console).map_err(|error| (Exit::BadInput, error))?;
    console.print(&format!("\nStart the app with `sayso demo --serve`. Then, in {}: sayso run .\n", folder.display()));
    Ok(Exit::Passed)
}

async fn serve(port: u16, console: &Console) -> Outcome {
    let stop = signals::stop_requested();
    let server = Server::start(port).await.map_err(|error| {
        let diagnostic = Diagnostic::new(format!("cannot serve on port {port}: {error}"));
        (Exit::Environment, diagnostic.with_help("choose another with --port").into())
    })?;
    console.print(&format!("The sample app is at {}\n", server.url()));
    console.print(&format!("Sign in as {} with the password {}. Ctrl-C stops it.\n", demo::EMAIL, demo::PASSWORD));
    stop.await;
    Ok(Exit::Passed)
}

/// Runs the sample project in a folder of its own, where the tester's `sayso.toml` has no say but for the browser.
async fn tour(args: &DemoArgs, console: &Console) -> Outcome {
    let flags = SettingFlags { browser_path: args.browser_path.clone(), ..SettingFlags::default() };
    let settings = Settings::load(&flags).map_err(|error| (Exit::BadInput, error))?;
    let browser_path =
        settings.browser_path.map(|path| path.canonicalize().unwrap_or(path).to_string_lossy().into_owned());
    let server = Server::start(0).await.map_err(environment("serve the sample app"))?;
    let folder = tempfile::Builder::new().prefix("sayso-demo-").tempdir().map_err(environment("make a folder"))?;
    let write = |(name, text)| std::fs::write(folder.path().join(name), text);
    demo::project(server.port).into_iter().try_for_each(write).map_err(environment("write the sample project"))?;
    let home = std::env::current_dir().map_err(environment("find the working folder"))?;
    std::env::set_current_dir(&folder).map_err(environment("enter the sample project"))?;

    let mut run = RunArgs {
        selection: Selection { paths: vec![".".into()], tags: None },
        settings: SettingFlags {
            base_url: Some(server.url()),
            secrets: vec![format!("password={}", demo::PASSWORD)],
            browser_path,
            ..SettingFlags::default()
        },
        headed: args.headed,
        verbose: true,
        ..RunArgs::default()
    };
    console.print(&paint(CYAN, "First run: sayso works each step out on the live page.\n\n"));
    let mut exit = super::run(&run).await;
    if exit == Exit::Passed {
        console.print(&paint(CYAN, "\nSecond run: it replays the lock files that the first one wrote.\n\n"));
        (run.frozen, run.verbose) = (true, false);
        exit = super::run(&run).await;
    }
    std::env::set_current_dir(home).map_err(environment("leave the sample project"))?;
    match exit {
        Exit::Passed => {
            console.print("\nTo edit these scenarios: `sayso demo --init tour`, then `sayso demo --serve`.\n")
        }
        Exit::Failed | Exit::Unclear => console.note(&format!("the files are kept in {}", folder.keep().display())),
        _ => {}
    }
    Ok(exit)
}
