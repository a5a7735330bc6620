//! `sayso doctor`.

use crate::args::DoctorArgs;
use crate::console::{CYAN, Console, DIM, GREEN, RED, YELLOW, paint};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::report::cost;
use crate::settings::Settings;
use crate::signals;
use sayso_browser::{Browser, BrowserError, ContextOptions, without_credentials};
use sayso_model::Model;
use std::collections::BTreeMap;
use std::time::Duration;
use tokio::net::TcpStream;
use url::Url;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

pub async fn doctor(args: &DoctorArgs) -> Exit {
    let stop = signals::stop_requested();
    let mut launched = None;
    let exit = tokio::select! {
        exit = examine(args, &mut launched) => exit,
        exit = stop => exit,
    };
    if let Some(browser) = launched {
        browser.close().await;
    }
    exit
}

/// Goes on after a fault, so that one call shows them all.
async fn examine(args: &DoctorArgs, launched: &mut Option<Box<dyn Browser>>) -> Exit {
    let (mut settings, fault) = match Settings::load(&args.settings) {
        Ok(settings) => (settings, None),
        Err(error) => (Settings::default(), Some(*error)),
    };
    let console = Console::new(&settings.options.secrets);
    console.print(&format!("sayso {}\n\n", env!("CARGO_PKG_VERSION")));
    let mut exit = Exit::Passed;
    let mut report = |subject: &str, finding: Result<String, Diagnostic>, if_bad: Exit| match finding {
        Ok(found) => console.print(&format!("{}       {subject}: {}\n", paint(GREEN, "ok"), console.safe(&found))),
        Err(problem) => {
            console.print(&problem.render("problem", RED, &console));
            exit = exit.max(if_bad);
        }
    };
    let are_settings_read = fault.is_none();
    let file = settings.file.as_ref().map_or("no sayso.toml here or above".into(), |file| file.display().to_string());
    report("settings", fault.map_or(Ok(file), Err), Exit::BadInput);
    report("browser", try_browser(&settings, launched).await.map_err(Diagnostic::from), Exit::Environment);
    if let Some(fault) = settings.header_fault.clone() {
        report("headers", Err(fault), Exit::BadInput);
    }
    if settings.app.start.is_some() {
        report("app", Ok("sayso starts it for each run".into()), Exit::Environment);
    } else if let Some((url, browser)) =
        settings.options.base_url.as_ref().filter(|url| url.scheme() == "https").zip(launched.as_deref())
    {
        report("app", try_secure_app(url, &settings, browser).await.map_err(Diagnostic::from), Exit::Environment);
    } else if let Some(url) = settings.options.base_url.as_ref().filter(|_| settings.options.network.proxy.is_none()) {
        report("app", try_app(url).await, Exit::Environment);
    }
    let description = are_settings_read.then(|| describe(&settings, &console));
    // What was answered before says nothing of the model today.
    settings.model.has_no_cache = true;
    match settings.with_model().map(|settings| settings.options.model) {
        Ok(None) => {}
        Ok(Some(model)) => report("model", try_model(&model).await, Exit::Environment),
        Err(error) => report("model", Err(*error), Exit::BadInput),
    }
    description.iter().for_each(|text| console.print(text));
    exit
}

/// A model is good enough to rely on if it misses at most one question.
async fn try_model(model: &Model) -> Result<String, Diagnostic> {
    let (questions, mut missed) = (sayso_assist::exam(), Vec::new());
    for question in &questions {
        match model.ask(&question.prompt).await {
            Ok(reply) if question.is_right(&reply) => {}
            Err(error) if !error.is_no_answer() => return Err(error.into()),
            _ => missed.push(question.topic),
        }
    }
    let score = format!("{} of {} questions right ({})", questions.len() - missed.len(), questions.len(), cost(model));
    if missed.len() <= 1 {
        return Ok(format!("good enough to rely on: {score}"));
    }
    let help = format!("use a stronger one; it missed {}", missed.join(", "));
    Err(Diagnostic::new(format!("the model is not good enough to rely on: {score}")).with_help(help))
}

async fn try_browser(settings: &Settings, launched: &mut Option<Box<dyn Browser>>) -> Result<String, BrowserError> {
    let browser = launched.insert(settings.launcher(false).launch().await?);
    let place = browser.program().map(|own| format!(" at {}", own.display())).unwrap_or_default();
    let notes: String = browser.notes().iter().map(|note| format!("; {note}")).collect();
    browser.open(&ContextOptions::default()).await.map(|_| browser.version() + &place + &notes)
}

/// Only the browser knows which certificates it trusts.
async fn try_secure_app(url: &Url, settings: &Settings, browser: &dyn Browser) -> Result<String, BrowserError> {
    let mut session = browser.open(&settings.options.context(Some(url))).await?;
    session.perform(&sayso_page::Action::Open { url: url.to_string() }, settings.options.timeout).await?;
    Ok(format!("the browser opens {}", without_credentials(url)))
}

async fn try_app(url: &Url) -> Result<String, Diagnostic> {
    let (Some(host), Some(port)) = (url.host_str(), url.port_or_known_default()) else { return Ok(url.to_string()) };
    let cause = match tokio::time::timeout(CONNECT_TIMEOUT, TcpStream::connect(format!("{host}:{port}"))).await {
        Ok(Ok(_)) => return Ok(format!("something listens at {host}:{port}")),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "no answer".into(),
    };
    Err(Diagnostic::new(format!("cannot reach {host}:{port}: {cause}"))
        .with_help("start the app, or correct the base URL"))
}

fn describe(settings: &Settings, console: &Console) -> String {
    let options = &settings.options;
    let names = |values: &BTreeMap<String, String>| values.keys().cloned().collect::<Vec<_>>().join(", ");
    let rows = [
        ("base_url", options.base_url.as_ref().map(Url::to_string).unwrap_or_default()),
        ("timeout", format!("{:?}", options.timeout)),
        ("jobs", options.jobs.to_string()),
        ("retries", options.retries.to_string()),
        ("browser", format!("{:?}", settings.browser).to_lowercase()),
        ("grid", settings.grid.iter().map(|url| without_credentials(url).to_string()).collect()),
        ("viewport", format!("{}x{}", options.viewport.0, options.viewport.1)),
        ("strict", options.strict.to_string()),
        ("browser_path", settings.browser_path.as_ref().map(|path| path.display().to_string()).unwrap_or_default()),
        ("browser_flags", settings.browser_flags.join(" ")),
        ("trust_certificate", settings.trusts_certificate.to_string()),
        ("artifacts", options.artifacts.display().to_string()),
        ("secret_origins", options.secret_origins.iter().map(Url::as_str).collect::<Vec<_>>().join(", ")),
        ("model", settings.model.name.as_ref().map(ToString::to_string).unwrap_or_default()),
        ("model_mode", format!("{:?}", options.model_mode).to_lowercase()),
        ("locale", options.network.locale.clone().unwrap_or_default()),
        ("proxy", options.network.proxy.iter().map(|url| without_credentials(url).to_string()).collect()),
        ("headers", options.network.headers.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")),
        ("commands", options.commands.keys().cloned().collect::<Vec<_>>().join(", ")),
        ("vars", names(&options.variables)),
        ("secrets", names(&options.secrets)),
        ("phrases", options.phrases.len().to_string()),
        ("synonyms", options.synonyms.len().to_string()),
    ];
    let mut text = String::from("\n");
    for (name, value) in rows {
        let value = if value.is_empty() { paint(DIM, "none") } else { console.safe(&value) };
        let source =
            settings.sources.get(name).map(|source| paint(DIM, format!("  (from {source})"))).unwrap_or_default();
        text += &format!("  {} {value}{source}\n", paint(CYAN, format!("{name:<17}")));
    }
    let unset =
        settings.unset_secrets.iter().map(|(name, variable)| format!("the secret {name} has no value: set {variable}"));
    let ignored = settings.ignored_variables.iter().map(|name| format!("{name} is no setting, and is ignored"));
    text.extend(
        unset.chain(ignored).map(|warning| format!("{}  {}\n", paint(YELLOW, "warning"), console.safe(&warning))),
    );
    text
}
