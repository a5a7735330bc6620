//! `sayso.toml`. Its errors give a line's number but never its text, which may hold a secret.

use super::value;
use crate::diagnostic::Diagnostic;
use crate::settings::all::{SIMPLE, Settings, nearest};
use sayso_run::{Program, Script};
use std::path::{Path, PathBuf};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub const NAME: &str = "sayso.toml";
const TABLES: [&str; 12] = [
    "vars",
    "secrets",
    "phrases",
    "synonyms",
    "once",
    "paths",
    "app",
    "hooks",
    "commands",
    "headers",
    "proxy_bypass",
    "profiles",
];
const APP: [&str; 3] = ["start", "ready", "timeout"];
const HOOKS: [&str; 4] = ["before_run", "after_run", "before_scenario", "after_scenario"];

/// In the working folder or above it, as a relative path, which reads better in messages.
pub fn find() -> Option<PathBuf> {
    let depth = std::env::current_dir().ok()?.ancestors().count();
    (0..depth).map(|up| std::iter::repeat_n("..", up).collect::<PathBuf>().join(NAME)).find(|path| path.is_file())
}

/// What is wrong, and at which byte.
struct ErrorAt(usize, Box<Diagnostic>);

fn fault<T>(at: &Spanned<T>, message: impl Into<String>) -> ErrorAt {
    ErrorAt(at.span().start, Diagnostic::new(message).into())
}

pub fn apply(path: &Path, profile: Option<&str>, settings: &mut Settings) -> Result<(), Box<Diagnostic>> {
    let source = sayso_scenario::read_text(path).map_err(Diagnostic::from)?;
    let has_profile = apply_source(&source, path, profile, settings).map_err(|ErrorAt(offset, diagnostic)| {
        let line = source.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
        Box::new(diagnostic.at(path, Some(line)))
    })?;
    has_profile.map_err(|names| {
        let error = Diagnostic::new(format!("there is no profile \"{}\"", profile.unwrap_or_default())).at(path, None);
        error
            .with_help(if names.is_empty() {
                "add [profiles.NAME]".into()
            } else {
                format!("it has {}", names.join(", "))
            })
            .into()
    })
}

/// The inner error lists the profiles, of which none is the one that was asked for.
fn apply_source(
    source: &str,
    path: &Path,
    profile: Option<&str>,
    settings: &mut Settings,
) -> Result<Result<(), Vec<String>>, ErrorAt> {
    let table = DeTable::parse(source)
        .map_err(|error| ErrorAt(error.span().map_or(0, |span| span.start), Diagnostic::new(error.message()).into()))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    settings.options.artifacts = folder.join(&settings.options.artifacts);
    settings.paths = vec![if folder.as_os_str().is_empty() { ".".into() } else { folder.into() }];
    apply_table(table.get_ref(), path, settings)?;
    let mut names = Vec::new();
    for (name, own) in table.get_ref().get("profiles").map(entries).transpose()?.into_iter().flatten() {
        let own = own.get_ref().as_table().ok_or_else(|| fault(own, "expected [profiles.NAME]"))?;
        // A slip in any profile is told now, and not on the day that it is needed.
        let mut unused = Settings { options: settings.options.clone(), ..Settings::default() };
        apply_table(own, path, if profile == Some(name) { settings } else { &mut unused })?;
        names.push(name.to_owned());
    }
    Ok(if profile.is_none_or(|wanted| names.iter().any(|name| name == wanted)) { Ok(()) } else { Err(names) })
}

fn apply_table(table: &DeTable, path: &Path, settings: &mut Settings) -> Result<(), ErrorAt> {
    let folder = path.parent().unwrap_or(Path::new(""));
    for (key, value) in table {
        match key.get_ref().as_ref() {
            "profiles" | "once" => {}
            "paths" => settings.paths = texts(value)?.iter().map(|path| folder.join(path)).collect(),
            "app" => entries(value)?.try_for_each(|(name, value)| app(name, value, folder, settings))?,
            "hooks" => entries(value)?.try_for_each(|(name, value)| hook(name, value, folder, settings))?,
            "commands" => {
                for (name, value) in entries(value)? {
                    let script = script(format!("the command \"{name}\""), value, folder)?;
                    let script = script.ok_or_else(|| fault(value, "the command is empty"))?;
                    settings.options.commands.insert(name.into(), script);
                }
            }
            "headers" => {
                for (name, value) in entries(value)? {
                    settings.headers.insert(name.to_lowercase(), text(value)?);
                }
            }
            "proxy_bypass" => settings.options.network.proxy_bypass = texts(value)?,
            "vars" => {
                for (name, value) in entries(value)? {
                    settings.define(name, &text(value)?, false);
                }
            }
            "secrets" => entries(value)?.try_for_each(|(name, value)| secret(name, value, settings))?,
            "phrases" => {
                for (phrase, steps) in entries(value)? {
                    settings.options.phrases.retain(|(own, _)| own != phrase);
                    settings.options.phrases.push((phrase.into(), texts(steps)?));
                }
            }
            "synonyms" => settings.options.synonyms = items(value)?.iter().map(texts).collect::<Result<_, _>>()?,
            name if SIMPLE.contains(&name) => {
                let text = match name {
                    "secret_origins" => texts(value)?.join(","),
                    "browser_flags" if value.get_ref().is_array() => texts(value)?.join(" "),
                    _ => text(value)?,
                };
                settings.set(name, &text, folder).map_err(|error| fault(value, format!("{name}: {error}")))?;
                settings.sources.insert(name.into(), path.display().to_string());
            }
            name => return Err(unknown(name, key.span().start, &[SIMPLE.as_slice(), &TABLES].concat())),
        }
    }
    let Some(once) = table.get("once") else { return Ok(()) };
    settings.options.once = texts(once)?;
    let is_known = |phrase: &&String| settings.options.phrases.iter().any(|(own, _)| own == *phrase);
    let unknown = settings.options.once.iter().find(|phrase| !is_known(phrase));
    unknown.map_or(Ok(()), |unknown| Err(fault(once, format!("once: [phrases] has no \"{unknown}\""))))
}

fn unknown(name: &str, offset: usize, known: &[&str]) -> ErrorAt {
    let help = match nearest(name, known) {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None => format!("the settings here are {}", known.join(", ")),
    };
    ErrorAt(offset, Diagnostic::new(format!("unknown setting \"{name}\"")).with_help(help).into())
}

fn app(name: &str, value: &Value, folder: &Path, settings: &mut Settings) -> Result<(), ErrorAt> {
    let bad = |error| fault(value, format!("app.{name}: {error}"));
    match name {
        "start" => settings.app.start = script("app.start".into(), value, folder)?,
        "ready" => settings.app.ready = Some(value::url(&text(value)?).map_err(bad)?),
        "timeout" => settings.app.timeout = value::duration(&text(value)?).map_err(bad)?,
        _ => return Err(unknown(name, value.span().start, &APP)),
    }
    Ok(())
}

fn hook(name: &str, value: &Value, folder: &Path, settings: &mut Settings) -> Result<(), ErrorAt> {
    *match name {
        "before_run" => &mut settings.app.before_run,
        "after_run" => &mut settings.app.after_run,
        "before_scenario" => &mut settings.options.before_scenario,
        "after_scenario" => &mut settings.options.after_scenario,
        _ => return Err(unknown(name, value.span().start, &HOOKS)),
    } = script(format!("the hook {name}"), value, folder)?;
    Ok(())
}

/// A line for the shell, or a list of a program and its arguments. An empty one is none, so that a profile can drop it.
fn script(name: String, value: &Value, folder: &Path) -> Result<Option<Script>, ErrorAt> {
    let program = match value.get_ref().as_array() {
        Some(_) => Some(texts(value)?).filter(|words| !words.is_empty()).map(Program::Direct),
        None => Some(text(value)?).filter(|line| !line.trim().is_empty()).map(Program::Shell),
    };
    Ok(program.map(|program| Script { name, program, folder: folder.into() }))
}

type Value<'a> = Spanned<DeValue<'a>>;

fn secret(name: &str, value: &Value, settings: &mut Settings) -> Result<(), ErrorAt> {
    let Some(table) = value.get_ref().as_table() else {
        settings.define(name, &text(value)?, true);
        return Ok(());
    };
    let Some(variable) = table.get("env").filter(|_| table.len() == 1) else {
        return Err(fault(value, "expected a text in quotes, or { env = \"VARIABLE\" }"));
    };
    let variable = text(variable)?;
    match std::env::var(&variable).ok().filter(|text| !text.is_empty()) {
        Some(text) => settings.define(name, &text, true),
        None => {
            settings.secret_names.insert(name.into());
            settings.unset_secrets.insert(name.into(), variable);
        }
    }
    Ok(())
}

fn entries<'v, 'a>(value: &'v Value<'a>) -> Result<impl Iterator<Item = (&'v str, &'v Value<'a>)>, ErrorAt> {
    let table = value.get_ref().as_table().ok_or_else(|| fault(value, "expected a [table]"))?;
    // TOML puts every key below a [table] into it, where a setting would silently do nothing.
    let stray = table.keys().find(|key| key.get_ref().contains('_') && SIMPLE.contains(&key.get_ref().as_ref()));
    if let Some(key) = stray {
        return Err(fault(key, format!("the setting {} must stand above the first [table]", key.get_ref())));
    }
    Ok(table.iter().map(|(key, value)| (key.get_ref().as_ref(), value)))
}

fn items<'v, 'a>(value: &'v Value<'a>) -> Result<&'v [Value<'a>], ErrorAt> {
    value.get_ref().as_array().map(|items| &items[..]).ok_or_else(|| fault(value, "expected a list in [brackets]"))
}

fn texts(value: &Value) -> Result<Vec<String>, ErrorAt> {
    items(value)?.iter().map(text).collect()
}

/// Numbers stay as they are written: 1.50 is not 1.5 to a form.
fn text(value: &Value) -> Result<String, ErrorAt> {
    match value.get_ref() {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Float(number) => Ok(number.to_string()),
        DeValue::Boolean(switch) => Ok(switch.to_string()),
        DeValue::Datetime(time) => Ok(time.to_string()),
        DeValue::Array(_) | DeValue::Table(_) => Err(fault(value, "expected a single value")),
    }
}
