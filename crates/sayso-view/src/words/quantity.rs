//! Numbers, dates and times as people write them.

use super::lexicon;
use super::text::{fold, same};
use jiff::civil::Date;

/// The one number in a text, with what stands around it.
pub fn split_number(text: &str) -> Option<(f64, String)> {
    let text = fold(text);
    let start = text.find(|c: char| c.is_ascii_digit())?;
    let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
    let digits = &text[start..end];
    let groups: Vec<&str> = digits.split(['.', ',', ' ', '\'']).collect();
    let (last, leading) = groups.split_last()?;
    let marks: Vec<char> = digits.chars().filter(|c| !c.is_ascii_digit()).collect();
    if marks.len() != leading.len() {
        return None;
    }
    // One mark before three digits groups thousands, unless it is a lone point.
    let fraction = match marks.as_slice() {
        [] | [.., ' ' | '\''] => false,
        [mark] => last.len() != 3 || *mark == '.' || leading == ["0"],
        [.., before, mark] => before != mark,
    };
    let whole = if fraction { leading } else { &groups[..] };
    if whole.iter().skip(1).any(|group| group.len() != 3) || (whole[0].len() > 1 && whole[0].starts_with('0')) {
        return None;
    }
    let number: f64 = format!("{}.{}", whole.concat(), if fraction { last } else { "0" }).parse().ok()?;
    let unit: String = text[..start].chars().chain(text[end..].chars()).filter(|c| !" -:".contains(*c)).collect();
    Some((if text[..start].contains('-') { -number } else { number }, unit))
}

pub fn number(text: &str) -> Option<f64> {
    split_number(text).map(|(number, _)| number)
}

/// Whether a shown value is the wanted one: the same text, number or date. A currency sign may be left unsaid.
pub fn equal(shown: &str, wanted: &str) -> bool {
    let same_number = || {
        let ((left, shown_unit), (right, wanted_unit)) = (split_number(shown)?, split_number(wanted)?);
        let only_sign = !shown_unit.is_empty() && shown_unit.chars().all(|c| "$€£¥₹".contains(c));
        let exact = left.abs() < 1e15;
        Some(exact && left == right && (shown_unit == wanted_unit || (wanted_unit.is_empty() && only_sign)))
    };
    let same_date = || Some(date(shown, false).ok()? == date(wanted, false).ok()?);
    same(shown, wanted) || same_number().or_else(same_date).unwrap_or(false)
}

/// A number as a number field takes it.
pub fn plain_number(text: &str, decimal_comma: bool) -> String {
    if text.parse::<f64>().is_ok() {
        return text.into();
    }
    let swapped: String = text
        .chars()
        .map(|c| match c {
            ',' => '.',
            '.' => ',',
            c => c,
        })
        .collect();
    match split_number(if decimal_comma { &swapped } else { text }) {
        Some((number, unit)) if !unit.chars().any(char::is_alphanumeric) => number.to_string(),
        _ => text.into(),
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum DateError {
    NoDate,
    /// 03/04/2031 is March in some countries and April in others.
    DayOrMonth,
}

pub fn date(text: &str, day_first: bool) -> Result<Date, DateError> {
    let parts: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
    let month = parts.iter().find_map(|part| lexicon::month(part));
    let digits = |part: &&str| part.trim_end_matches(char::is_alphabetic).parse::<usize>().ok();
    let numbers: Vec<usize> = parts.iter().filter_map(digits).collect();
    let (year, month, day) = match (month, numbers.as_slice()) {
        _ if parts.len() > 6 => return Err(DateError::NoDate),
        (Some(month), &[day, year @ 1000..=9999] | &[year @ 1000..=9999, day]) => (year, month, day),
        (None, _) if parts.len() != 3 => return Err(DateError::NoDate),
        (None, &[year @ 1000..=9999, month, day]) => (year, month, day),
        (None, &[day, month, year @ 1000..=9999]) if day > 12 || day == month || text.contains('.') || day_first => {
            (year, month, day)
        }
        (None, &[month, day @ 13..=31, year @ 1000..=9999]) => (year, month, day),
        (None, &[_, _, 1000..=9999]) => return Err(DateError::DayOrMonth),
        _ => return Err(DateError::NoDate),
    };
    format!("{year:04}-{month:02}-{day:02}").parse().map_err(|_| DateError::NoDate)
}

/// "2:30 pm" as "14:30".
pub fn time(text: &str) -> Option<String> {
    let text = fold(text).replace("a.m", "am").replace("p.m", "pm");
    let numbers: Vec<u32> = text.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect();
    let (&hour, rest) = numbers.split_first()?;
    let hour = match (text.contains("am"), text.contains("pm")) {
        (true, _) if hour <= 12 => hour % 12,
        (_, true) if hour <= 12 => hour % 12 + 12,
        _ => hour,
    };
    match *rest {
        _ if hour > 23 || rest.iter().any(|part| *part > 59) => None,
        [] => Some(format!("{hour:02}:00")),
        [minute] => Some(format!("{hour:02}:{minute:02}")),
        [minute, second] => Some(format!("{hour:02}:{minute:02}:{second:02}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_equal_as_numbers_and_dates() {
        assert!(equal("£1,017.50", "1017.5"));
        assert!(equal("1.017,50 €", "€1017.50"));
        assert!(equal("5 April 2031", "2031-04-05"));
        assert!(!equal("£17.50", "$17.50"));
        assert!(!equal("-3", "3"));
        assert!(!equal("007", "7"));
        assert!(!equal("3 of 30", "3"));
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(7),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn any_text_equals_itself_and_not_a_longer_number(text in "[0-9.,:' £é世a/-]{0,9}") {
            proptest::prop_assert!(equal(&text, &text));
            let (shorter, longer) = (format!("1{text}"), format!("21{text}"));
            proptest::prop_assert!(!equal(&longer, &shorter));
            let _ = (time(&text), plain_number(&text, true));
        }
    }

    #[test]
    fn a_date_that_reads_two_ways_is_refused() {
        assert_eq!(date("03/04/2031", false), Err(DateError::DayOrMonth));
        for text in ["13/04/2031", "4/13/2031", "April 13th, 2031", "13.4.2031", "13 de abril de 2031"] {
            assert_eq!(date(text, false).unwrap().to_string(), "2031-04-13");
        }
        assert_eq!(time("2:30 PM").unwrap(), "14:30");
    }
}
