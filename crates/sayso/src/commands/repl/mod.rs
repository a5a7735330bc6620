//! `sayso repl`.

mod prompt;

use super::draft::{self, Draft, SCENARIO, lost};
use super::frame::{self, Failure};
use crate::args::ReplArgs;
use crate::console::{Console, DIM, count, paint};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::report::step_lines;
use crate::settings::Settings;
use crate::signals;
use prompt::Prompt;
use sayso_run::{Desk, Status, read_step};
use std::path::Path;

const MOST_LISTED: usize = 50;
/// In bytes.
const OUTLINE_ROOM: usize = 8000;
const HELP: &str = "\
Write a step, such as: click \"Sign in\". One that works is kept.
  :look [WORDS]   the outline of the page
  :list [WORDS]   what can be acted on
  :steps          the steps so far
  :undo           forget the last step
  :save [FILE]    write them as a scenario, with its lock
  :quit           or Ctrl-D
";

pub async fn repl(args: &ReplArgs) -> Exit {
    let stop = signals::stop_requested();
    let (settings, console) = frame::settings(&args.settings);
    let outcome = async { work(args, &settings?, stop, &console).await }.await;
    frame::finish(outcome, &[], None, serde_json::Value::Null, &console)
}

async fn work(
    args: &ReplArgs,
    settings: &Settings,
    stop: impl Future<Output = Exit>,
    console: &Console,
) -> Result<Exit, Failure> {
    let (opening, options) = draft::start_at(args.url.as_deref().unwrap_or_default(), settings)?;
    let plan = draft::empty_plan(args.out.as_deref(), options)?;
    let mut draft = Draft::new(args.out.as_deref(), &plan).map_err(|error| Failure::new(Exit::BadInput, *error))?;
    let ended = frame::with_browser(settings, args.headed, stop, async |browser| {
        let mut desk = plan.desk(SCENARIO, browser, false).await.map_err(lost)?;
        if try_step(&opening, &mut desk, &mut draft, console).await != Status::Passed {
            return Err(Failure(Exit::Environment, Vec::new()));
        }
        console.print(&format!("\n{HELP}\n"));
        let mut prompt = Prompt::start();
        while let Some(line) = prompt.line().await {
            let line = line.trim();
            match line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim())) {
                ("", _) => {}
                (":quit" | ":q" | ":exit", _) | ("quit" | "exit", "") => break,
                (":list" | ":ls" | ":l", words) => list(words, &mut desk, console).await,
                (":look", words) => match desk.outline(words, OUTLINE_ROOM).await {
                    Ok(outline) => console.print(&console.safe_lines(&outline)),
                    Err(setback) => console.errors(&lost(setback).1),
                },
                (":steps", _) => console.print(&draft.listing(console)),
                (":undo", _) => console.note(&draft.undo()),
                (":save" | ":w", file) => save(&mut draft, Some(Path::new(file)).filter(|_| !file.is_empty()), console),
                (word, _) if word.starts_with(':') || ["help", "?"].contains(&line) => console.print(HELP),
                _ => drop(try_step(line, &mut desk, &mut draft, console).await),
            }
        }
        Ok(Exit::Passed)
    });
    let ended = ended.await;
    if draft.has_unsaved_steps() {
        save(&mut draft, None, console);
    }
    if draft.has_unsaved_steps() {
        console.print(&draft.listing(console));
        return ended.map(|exit| exit.max(Exit::BadInput));
    }
    ended
}

async fn try_step(line: &str, desk: &mut Desk<'_>, draft: &mut Draft<'_>, console: &Console) -> Status {
    let step = match read_step(line) {
        Ok(Some(step)) => step,
        Ok(None) => return Status::Skipped,
        Err(error) => {
            console.errors(&[Diagnostic::new(error.cause.to_string())]);
            return Status::Error;
        }
    };
    let (result, kept) = desk.try_step(&step, &[]).await;
    console.print(&step_lines(&result, console));
    if kept.is_none() && !result.did.is_empty() {
        console.note("part of the step was done and is not kept, so a saved scenario may not come to this page");
    }
    draft.steps.extend(kept);
    result.status
}

async fn list(words: &str, desk: &mut Desk<'_>, console: &Console) {
    match desk.offers(words, MOST_LISTED + 1).await {
        Err(setback) => console.errors(&lost(setback).1),
        Ok((url, offers)) => {
            let lines: String =
                offers.iter().take(MOST_LISTED).map(|offer| format!("  {}\n", console.safe(offer))).collect();
            let end = if offers.len() > MOST_LISTED {
                "there are more; add a word to narrow them".into()
            } else {
                count(offers.len(), "control")
            };
            console.print(&format!("{lines}{}\n", paint(DIM, format!("  {end}, at {}", console.safe(&url)))));
        }
    }
}

fn save(draft: &mut Draft, file: Option<&Path>, console: &Console) {
    match draft.save(file, false) {
        Ok(path) => console.print(&console.wrote(&path)),
        Err(error) => console.errors(&[*error]),
    }
}
