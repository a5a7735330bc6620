//! `sayso.toml`. Its errors give a line's number but never its text, which may hold a secret.

use super::{SIMPLE, Settings, nearest};
use crate::diagnostic::Diagnostic;
use std::path::{Path, PathBuf};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub const NAME: &str = "sayso.toml";
const TABLES: [&str; 5] = ["vars", "secrets", "phrases", "synonyms", "once"];

/// In the working folder or above it, as a relative path, which reads better in messages.
pub fn find() -> Option<PathBuf> {
    let depth = std::env::current_dir().ok()?.ancestors().count();
    (0..depth).map(|up| std::iter::repeat_n("..", up).collect::<PathBuf>().join(NAME)).find(|path| path.is_file())
}

/// What is wrong, and at which byte.
struct Fault(usize, Box<Diagnostic>);

fn fault<T>(at: &Spanned<T>, message: impl Into<String>) -> Fault {
    Fault(at.span().start, Diagnostic::new(message).into())
}

pub fn apply(path: &Path, settings: &mut Settings) -> Result<(), Box<Diagnostic>> {
    let source = std::fs::read_to_string(path)
        .map_err(|error| Diagnostic::new(format!("cannot read the file: {error}")).at(path, None))?;
    let source = source.trim_start_matches('\u{feff}');
    apply_source(source, path, settings).map_err(|Fault(offset, diagnostic)| {
        let line = source.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1;
        diagnostic.at(path, Some(line)).into()
    })
}

fn apply_source(source: &str, path: &Path, settings: &mut Settings) -> Result<(), Fault> {
    let table = DeTable::parse(source)
        .map_err(|error| Fault(error.span().map_or(0, |span| span.start), Diagnostic::new(error.message()).into()))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    settings.options.artifacts = folder.join(&settings.options.artifacts);
    for (key, value) in table.get_ref() {
        match key.get_ref().as_ref() {
            "vars" => {
                for (name, value) in entries(value)? {
                    settings.define(name, &text(value)?, false);
                }
            }
            "secrets" => entries(value)?.try_for_each(|(name, value)| secret(name, value, settings))?,
            "phrases" => {
                for (phrase, steps) in entries(value)? {
                    settings.options.phrases.push((phrase.into(), texts(steps)?));
                }
            }
            "synonyms" => settings.options.synonyms = items(value)?.iter().map(texts).collect::<Result<_, _>>()?,
            "once" => {
                let phrases = table.get_ref().get("phrases").and_then(|phrases| phrases.get_ref().as_table());
                settings.options.once = texts(value)?;
                let is_known = |phrase: &&String| phrases.is_some_and(|phrases| phrases.contains_key(phrase.as_str()));
                if let Some(unknown) = settings.options.once.iter().find(|phrase| !is_known(phrase)) {
                    return Err(fault(value, format!("once: [phrases] has no \"{unknown}\"")));
                }
            }
            name if SIMPLE.contains(&name) => {
                let text = if name == "secret_origins" { texts(value)?.join(",") } else { text(value)? };
                settings.set(name, &text, folder).map_err(|error| fault(value, format!("{name}: {error}")))?;
                settings.sources.insert(name.into(), path.display().to_string());
            }
            name => {
                let known = [SIMPLE.as_slice(), &TABLES].concat();
                let help = match nearest(name, &known) {
                    Some(nearest) => format!("did you mean \"{nearest}\"?"),
                    None => format!("the settings are {}", known.join(", ")),
                };
                return Err(Fault(
                    key.span().start,
                    Diagnostic::new(format!("unknown setting \"{name}\"")).with_help(help).into(),
                ));
            }
        }
    }
    Ok(())
}

type Value<'a> = Spanned<DeValue<'a>>;

fn secret(name: &str, value: &Value, settings: &mut Settings) -> Result<(), Fault> {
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

fn entries<'v, 'a>(value: &'v Value<'a>) -> Result<impl Iterator<Item = (&'v str, &'v Value<'a>)>, Fault> {
    let table = value.get_ref().as_table().ok_or_else(|| fault(value, "expected a [table]"))?;
    // TOML puts every key below a [table] into it, where a setting would silently do nothing.
    let stray = table.keys().find(|key| {
        key.get_ref().contains('_') && SIMPLE.contains(&key.get_ref().as_ref()) && key.get_ref() != "base_url"
    });
    if let Some(key) = stray {
        return Err(fault(key, format!("the setting {} must stand above the first [table]", key.get_ref())));
    }
    Ok(table.iter().map(|(key, value)| (key.get_ref().as_ref(), value)))
}

fn items<'v, 'a>(value: &'v Value<'a>) -> Result<&'v [Value<'a>], Fault> {
    value.get_ref().as_array().map(|items| &items[..]).ok_or_else(|| fault(value, "expected a list in [brackets]"))
}

fn texts(value: &Value) -> Result<Vec<String>, Fault> {
    items(value)?.iter().map(text).collect()
}

/// Numbers stay as they are written: 1.50 is not 1.5 to a form.
fn text(value: &Value) -> Result<String, Fault> {
    match value.get_ref() {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Float(number) => Ok(number.to_string()),
        DeValue::Boolean(switch) => Ok(switch.to_string()),
        DeValue::Datetime(time) => Ok(time.to_string()),
        DeValue::Array(_) | DeValue::Table(_) => Err(fault(value, "expected a single value")),
    }
}
