//! `sayso mcp`.

mod paths;
mod server;
mod tools;

use super::draft;
use super::frame::{self, Failure};
use crate::args::McpArgs;
use crate::console::{self, Console};
use crate::exit::Exit;
use crate::settings::Settings;
use crate::signals;
use futures_util::FutureExt;
use rmcp::ServiceExt;
use server::{Reply, Server};
use tokio::sync::mpsc;
use tools::Tools;

pub async fn mcp(args: &McpArgs) -> Exit {
    console::reserve_stdout();
    let stop = signals::stop_requested();
    // The agent is the model.
    let settings = Settings::load(&args.settings).map_err(|error| Failure::new(Exit::BadInput, *error));
    let console = frame::console_for(&settings);
    let outcome = async { serve(args, &settings?, stop, &console).await }.await;
    frame::finish(outcome, &[], None, serde_json::Value::Null, &console)
}

async fn serve(
    args: &McpArgs,
    settings: &Settings,
    stop: impl Future<Output = Exit>,
    console: &Console,
) -> Result<Exit, Failure> {
    let plan = draft::empty_plan(None, settings.options.clone())?;
    let (sender, mut calls) = mpsc::channel(1);
    let server = Server::new(sender, settings);
    let client = tokio::spawn(async move { server.serve(rmcp::transport::stdio()).await.ok()?.waiting().await.ok() });
    let ended = async {
        tokio::select! { exit = stop => exit, _ = client => Exit::Passed }
    }
    .shared();
    loop {
        // An agent starts its servers whether or not it will use them, so the browser waits for the first call.
        let mut first = tokio::select! { exit = ended.clone() => return Ok(exit), call = calls.recv() => call };
        if first.is_none() {
            return Ok(Exit::Passed);
        }
        let served = frame::with_browser(settings, args.headed, ended.clone(), async |browser| {
            let mut tools = Tools::new(&plan, settings, browser, console);
            while let Some((call, replier)) = if first.is_some() { first.take() } else { calls.recv().await } {
                let _ = replier.send(tools.answer(call).await);
            }
            Ok(())
        });
        match (served.await, first) {
            (Err(Failure(Exit::Environment | Exit::BadInput, errors)), Some((_, replier))) => {
                drop(replier.send(Reply::refusal(&errors, console)))
            }
            (Ok(()) | Err(Failure(Exit::Passed, _)), _) => return Ok(Exit::Passed),
            (Err(failure), _) => return Err(failure),
        }
    }
}
