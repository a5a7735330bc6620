//! `{{today}}`, `{{today+3}}`, `{{today-2w}}`, `{{today+1m:DD.MM.YYYY}}`.

use jiff::Span;
use jiff::civil::Date;

/// The longer marks come first.
const MARKS: [(&str, &str); 8] = [
    ("YYYY", "%Y"),
    ("YY", "%y"),
    ("MMMM", "%B"),
    ("MMM", "%b"),
    ("MM", "%m"),
    ("M", "%-m"),
    ("DD", "%d"),
    ("D", "%-d"),
];

/// What follows "today" in a name that is meant for a date, however wrongly.
pub fn after_today(name: &str) -> Option<&str> {
    let rest = name.get(5..).filter(|_| name[..5].eq_ignore_ascii_case("today"))?.trim_start();
    (rest.is_empty() || rest.starts_with(['+', '-', ':'])).then_some(rest)
}

pub fn date(name: &str, today: Date) -> Option<String> {
    let rest = after_today(name)?;
    let (shift, mut format) = rest.split_once(':').unwrap_or((rest, "YYYY-MM-DD"));
    let shift = shift.replace(' ', "").to_lowercase();
    let (number, unit) = shift.split_at(shift.find(char::is_alphabetic).unwrap_or(shift.len()));
    let number: i64 = if shift.is_empty() { 0 } else { number.parse().ok()? };
    let span = match unit.trim_end_matches('s') {
        "" | "d" | "day" => Span::new().try_days(number),
        "w" | "week" => Span::new().try_weeks(number),
        "m" | "month" => Span::new().try_months(number),
        "y" | "year" => Span::new().try_years(number),
        _ => return None,
    };
    let (date, mut text) = (today.checked_add(span.ok()?).ok()?, String::new());
    format = format.trim_start();
    while let Some(first) = format.chars().next() {
        let mark =
            MARKS.iter().find(|(mark, _)| format.get(..mark.len()).is_some_and(|own| own.eq_ignore_ascii_case(mark)));
        text += &mark.map_or(first.into(), |(_, code)| date.strftime(code).to_string());
        format = &format[mark.map_or(first.len_utf8(), |(mark, _)| mark.len())..];
    }
    Some(text).filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_shifted_and_written_as_asked() {
        let of = |name| date(name, Date::constant(2028, 1, 31));
        for (name, text) in [
            ("today", "2028-01-31"),
            ("today+3", "2028-02-03"),
            ("Today - 2 weeks", "2028-01-17"),
            ("today+1m:DD.MM.YYYY", "29.02.2028"),
            ("today+1y:d MMMM yy", "31 January 29"),
        ] {
            assert_eq!(of(name).as_deref(), Some(text));
        }
        assert_eq!(
            ["today+", "today+3x", "todays", "today+99999999999", "today:", "toda€"].map(of),
            [const { None }; 6]
        );
    }
}
