//! Values on and beside a limit, made from a value that is known to be good.

use super::rule::Limit;
use super::scale::Scale;

/// A longer limit is not worth typing out.
const LONGEST: usize = 70_000;

/// Each with a name. Whether one is valid is for all the field's limits to say.
pub fn around(limit: &Limit, all: &[Limit], sample: &str) -> Vec<(String, String)> {
    let of_length = |length: usize| Some((format!("{length} characters"), resized(sample, length, all)?));
    let amount = |scale: &Scale, amount: f64| scale.show(amount).map(|value| (value.clone(), value));
    let unit = all.iter().find_map(|own| if let Limit::Step { size, .. } = own { Some(*size) } else { None });
    let unit = |bound: f64| unit.unwrap_or(if sample.contains('.') || bound.fract() != 0.0 { 0.01 } else { 1.0 });
    let named = |name: &str, value: &str| Some((name.to_string(), value.to_string()));
    let values = match limit {
        Limit::MinLength(least) => vec![of_length(*least), of_length(least.saturating_sub(1))],
        Limit::MaxLength(most) => vec![of_length(*most), of_length(most.saturating_add(1))],
        Limit::Min(scale, least) => vec![amount(scale, *least), amount(scale, least - unit(*least))],
        Limit::Max(scale, most) => vec![amount(scale, *most), amount(scale, most + unit(*most))],
        Limit::Step { size, .. } => {
            let halves = [0.5, -0.5].map(|share| amount(&Scale::Number, Scale::Number.parse(sample)? + size * share));
            vec![
                halves.into_iter().flatten().find(|(_, value)| all.iter().all(|own| own == limit || own.admits(value))),
            ]
        }
        Limit::Pattern { .. } => {
            mutations(sample).into_iter().filter(|(_, value)| !limit.admits(value)).map(Some).collect()
        }
        Limit::Email => vec![named("no @", &sample.replace('@', "."))],
        Limit::Url => vec![named("no scheme or dot", "example")],
        Limit::Required | Limit::On(_) => Vec::new(),
    };
    values.into_iter().flatten().filter(|(_, value)| !value.is_empty()).collect()
}

/// The sample at another length, with the same kinds of character as far as can be.
fn resized(sample: &str, length: usize, all: &[Limit]) -> Option<String> {
    let (head, tail) = sample.split_at(sample.rfind('@').filter(|_| sample.contains('.')).unwrap_or(sample.len()));
    let wanted = length.checked_sub(tail.encode_utf16().count()).filter(|wanted| (1..=LONGEST).contains(wanted))?;
    let chars: Vec<char> = head.chars().filter(|c| c.len_utf16() == 1).collect();
    let cut: String = chars.iter().take(wanted).collect();
    let cut = cut.trim_end();
    let last = chars.iter().rev().find(|c| c.is_ascii_alphanumeric());
    let own_padding = if last.is_some_and(char::is_ascii_uppercase) { "XKQ" } else { "xkq" };
    let paddings = if chars.iter().any(|c| c.is_alphabetic()) { [own_padding, "739"] } else { ["739", own_padding] };
    let padded = |padding: &str| cut.chars().chain(padding.chars().cycle()).take(wanted).collect::<String>() + tail;
    let fits_patterns =
        |value: &String| all.iter().filter(|own| matches!(own, Limit::Pattern { .. })).all(|own| own.admits(value));
    paddings.into_iter().map(padded).find(fits_patterns).or_else(|| Some(padded(paddings[0])))
}

/// Small changes, most of which keep the length.
fn mutations(sample: &str) -> Vec<(String, String)> {
    let without =
        |is: fn(char) -> bool, new: char| sample.chars().map(|c| if is(c) { new } else { c }).collect::<String>();
    let chars: Vec<char> = sample.chars().collect();
    // Inside the value, since an app may trim its ends.
    let (head, tail) = chars.split_at(chars.len().div_ceil(2));
    let (head, tail) =
        if chars.len() > 2 { (&head[..head.len() - 1], tail) } else { (head, &chars[chars.len().saturating_sub(1)..]) };
    let with = |new: char| head.iter().chain([&new]).chain(tail).collect::<String>();
    let last = sample.chars().last().unwrap_or('x');
    let changes = [
        ("a symbol", with('#')),
        ("a space", with(' ')),
        ("a digit", with('7')),
        ("no digit", without(char::is_numeric, 'x')),
        ("no capital", sample.to_lowercase()),
        ("no lower-case letter", sample.to_uppercase()),
        ("no symbol", without(|c| !c.is_alphanumeric(), 'x')),
        ("one character more", format!("{sample}{last}")),
        ("one character fewer", sample.strip_suffix(last).unwrap_or_default().into()),
        ("a fraction", Scale::Number.parse(sample).map_or(sample.into(), |_| format!("{sample}.5"))),
    ];
    changes.into_iter().map(|(name, value)| (name.into(), value)).collect()
}
