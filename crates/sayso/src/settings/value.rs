//! The kinds of value that settings take.

use sayso_assist::ModelMode;
use sayso_browser::BrowserKind;
use sayso_model::ModelName;
use std::path::{Path, PathBuf};
use std::time::Duration;
use thiserror::Error;
use url::Url;

const MAX_JOBS: usize = 256;
const MAX_RETRIES: usize = 10;
const DEVICES: [(&str, (u32, u32)); 4] =
    [("phone", (390, 844)), ("tablet", (820, 1180)), ("laptop", (1280, 720)), ("desktop", (1920, 1080))];
const MAX_TIMEOUT: Duration = Duration::from_secs(3600);

#[derive(Debug, PartialEq, Eq, Error)]
#[error("\"{found}\" is not {expected}")]
pub struct ValueError {
    found: String,
    expected: &'static str,
}

fn expect<T>(value: Option<T>, found: &str, expected: &'static str) -> Result<T, ValueError> {
    value.ok_or_else(|| ValueError { found: found.into(), expected })
}

pub fn url(text: &str) -> Result<Url, ValueError> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "file"));
    expect(url, text, "a full address, such as http://localhost:3000")
}

pub fn urls(text: &str) -> Result<Vec<Url>, ValueError> {
    text.split([',', ' ']).filter(|part| !part.is_empty()).map(url).collect()
}

/// A bare number counts seconds.
pub fn duration(text: &str) -> Result<Duration, ValueError> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let scale = match unit.trim() {
        "ms" => Some(0.001),
        "" | "s" | "sec" | "second" | "seconds" => Some(1.0),
        "m" | "min" | "minute" | "minutes" => Some(60.0),
        _ => None,
    };
    let seconds = number.trim().parse::<f64>().ok().zip(scale).map(|(number, scale)| number * scale);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = duration.filter(|duration| !duration.is_zero() && *duration <= MAX_TIMEOUT);
    expect(duration, text, "a duration of up to an hour, such as 500ms, 10s or 2m")
}

/// A flag starts at each dash after a space, so that a value may hold spaces.
pub fn flags(text: &str) -> Result<Vec<String>, ValueError> {
    let spaced = format!(" {}", text.trim());
    let flags = spaced.split(" -").skip(1).map(|flag| format!("-{}", flag.trim()));
    expect(
        (text.trim().is_empty() || spaced.starts_with(" -")).then(|| flags.collect()),
        text,
        "a list of flags, such as --no-sandbox",
    )
}

pub fn jobs(text: &str) -> Result<usize, ValueError> {
    expect(text.trim().parse().ok().filter(|jobs| (1..=MAX_JOBS).contains(jobs)), text, "a number from 1 to 256")
}

pub fn retries(text: &str) -> Result<usize, ValueError> {
    expect(text.trim().parse().ok().filter(|retries| *retries <= MAX_RETRIES), text, "a number from 0 to 10")
}

pub fn browser(text: &str) -> Result<BrowserKind, ValueError> {
    let kind = match text.to_lowercase().as_str() {
        "chromium" | "chrome" => Some(BrowserKind::Chromium),
        "firefox" => Some(BrowserKind::Firefox),
        _ => None,
    };
    expect(kind, text, "chromium or firefox")
}

/// An error does not quote the text, which may hold a password.
pub fn grid(text: &str) -> Result<Option<Url>, ValueError> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    // An unescaped `/`, `?` or `#` in a password would leave the rest of it in a part that is shown.
    let is_sound =
        |url: &Url| url.has_host() && url.query().is_none() && url.fragment().is_none() && !url.path().contains('@');
    let expected = "an address such as http://localhost:4444, with any / ? # in its password written %2F %3F %23";
    expect(url(text).ok().filter(is_sound), "…", expected).map(Some)
}

/// Like [`grid`], it does not quote the text.
pub fn proxy(text: &str) -> Result<Option<Url>, ValueError> {
    if text.is_empty() || text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let url = Url::parse(&if text.contains("://") { text.into() } else { format!("http://{text}") }).ok();
    let is_sound =
        |url: &Url| url.has_host() && (url.scheme() == "http" || url.scheme() == "socks5" && url.username().is_empty());
    expect(url.filter(is_sound), "…", "an address such as http://user:password@proxy:3128 or socks5://proxy:1080")
        .map(Some)
}

pub fn locale(text: &str) -> Result<String, ValueError> {
    let is_part = |part: &str| (2..=8).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric());
    let is_sound = |tag: &String| tag.split('-').all(is_part) && tag.find('-').unwrap_or(tag.len()) <= 3;
    expect(Some(text.replace('_', "-")).filter(is_sound), text, "a language tag, such as de-DE")
}

pub fn viewport(text: &str) -> Result<(u32, u32), ValueError> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| (100..=8192).contains(pixels));
    let named = DEVICES.into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name)).map(|(_, size)| size);
    let size =
        named.or_else(|| text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height))));
    expect(size, text, "phone, tablet, laptop, desktop, or a size from 100x100 to 8192x8192")
}

/// A transcript's path starts at `folder`.
pub fn model(text: &str, folder: &Path) -> Result<Option<ModelName>, ValueError> {
    let expected = "openai:NAME, anthropic:NAME, gemini:NAME, ollama:NAME, transcript:FILE or none";
    match text.parse() {
        _ if text.eq_ignore_ascii_case("none") => Ok(None),
        Ok(ModelName::Transcript(path)) => Ok(Some(ModelName::Transcript(folder.join(path)))),
        name => expect(name.ok(), text, expected).map(Some),
    }
}

pub fn model_mode(text: &str) -> Result<ModelMode, ValueError> {
    let modes = [("assist", ModelMode::Assist), ("always", ModelMode::Always)];
    expect(
        modes.into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name)).map(|(_, mode)| mode),
        text,
        "assist or always",
    )
}

pub fn file(text: &str, folder: &Path) -> Result<PathBuf, ValueError> {
    expect(Some(folder.join(text)).filter(|path| path.is_file()), text, "a file that exists")
}

pub fn tokens(text: &str) -> Result<u64, ValueError> {
    expect(text.replace([',', '_'], "").trim().parse().ok(), text, "a number of tokens")
}

pub fn switch(text: &str) -> Result<bool, ValueError> {
    let on = match text.to_lowercase().as_str() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    };
    expect(on, text, "true or false")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_have_units_and_bounds() {
        for (text, millis) in [("500ms", 500), ("10", 10_000), ("1.5 s", 1500), ("2m", 120_000)] {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)));
        }
        for text in ["", "0", "-1s", "soon", "5000", "1e99", "inf", "5 days"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }
}
