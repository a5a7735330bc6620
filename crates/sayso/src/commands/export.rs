//! `sayso export`.

use super::frame::{console_for, explain};
use super::run::run;
use crate::args::{ExportArgs, RunArgs};
use crate::console::{Console, GREEN, count, paint};
use crate::diagnostic::Diagnostic;
use crate::exit::Exit;
use crate::load::Suite;
use crate::settings::Settings;
use sayso_export::ExportError;

pub async fn export(args: &ExportArgs) -> Exit {
    if args.run {
        let first =
            RunArgs { selection: args.selection.clone(), settings: args.settings.clone(), ..RunArgs::default() };
        let exit = run(&first).await;
        if exit != Exit::Passed {
            Console::default().note("nothing was exported, as the run did not pass");
            return exit;
        }
    }
    let settings = Settings::load(&args.settings);
    let console = console_for(&settings);
    match settings.map_err(|error| vec![*error]).and_then(|settings| write(args, &settings, &console)) {
        Ok(()) => Exit::Passed,
        Err(errors) => {
            console.errors(&errors);
            Exit::BadInput
        }
    }
}

fn write(args: &ExportArgs, settings: &Settings, console: &Console) -> Result<(), Vec<Diagnostic>> {
    let (suite, options) = (Suite::load(&settings.selection(&args.selection))?, &settings.options);
    let scenarios = sayso_run::locked(&suite.documents, &suite.selected, options)
        .map_err(|errors| explain(errors, &suite, settings))?;
    let out = args.out.clone().unwrap_or_else(|| format!("sayso-{}", args.to).into());
    let (saved, gaps) = sayso_export::export(&scenarios, args.to, options, args.template.as_deref())
        .and_then(|project| Ok((project.save(&out, args.force)?, project.gaps)))
        .map_err(|errors| errors.iter().map(|error| diagnose(error, &suite)).collect::<Vec<_>>())?;
    for (gap, own) in gaps.iter().map(|gap| (gap, diagnose(gap, &suite))) {
        let advice = gap.help().map(|help| format!("; {help}")).unwrap_or_default();
        console.note(&format!("{}: a test fails here, as {gap}{advice}", own.place().unwrap_or_default()));
    }
    if !args.run {
        suite.skips().iter().for_each(|skip| console.note(skip));
    }
    let has_hooks = [&settings.app.start, &settings.app.before_run, &options.before_scenario, &options.after_scenario]
        .iter()
        .any(|own| own.is_some());
    if has_hooks || options.network != Default::default() {
        console.note("the export has none of the app, hooks, headers, proxy or locale of sayso.toml");
    }
    for name in &saved.left_over {
        console.note(&format!("{} is from an earlier export, and was left as it is", out.join(name).display()));
    }
    console.print(&format!(
        "{} {} to {}, as {}. To run it there: {}\n",
        paint(GREEN, "exported"),
        count(scenarios.len(), "scenario"),
        console.safe(&out.to_string_lossy()),
        count(saved.files, "file"),
        args.to.command(),
    ));
    Ok(())
}

fn diagnose(error: &ExportError, suite: &Suite) -> Diagnostic {
    let mut diagnostic = Diagnostic::new(error.to_string());
    diagnostic.help = error.help().map(String::from);
    let Some((file, line)) = error.place() else { return diagnostic };
    let diagnostic = diagnostic.at(file, line);
    match suite.documents.iter().find(|document| document.path == *file) {
        Some(document) => diagnostic.quoting(document),
        None => diagnostic,
    }
}
