//! Values that have an order: numbers, dates and times.

use jiff::civil::{Date, DateTime, Time, date};
use jiff::{Span, Unit};

const EPOCH: Date = date(1970, 1, 1);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Number,
    /// In days.
    Date,
    Month,
    /// In minutes, as the next is.
    Time,
    DateTime,
}

impl Scale {
    pub fn of_input(input_type: &str) -> Option<Self> {
        Some(match input_type {
            "number" | "range" => Self::Number,
            "date" => Self::Date,
            "month" => Self::Month,
            "time" => Self::Time,
            "datetime-local" => Self::DateTime,
            _ => return None,
        })
    }

    pub fn of_value(value: &str) -> Option<Self> {
        [Self::Number, Self::Date, Self::Time, Self::DateTime].into_iter().find(|scale| scale.parse(value).is_some())
    }

    pub fn parse(self, text: &str) -> Option<f64> {
        let text = text.trim();
        let days = |day: Date| Some(f64::from(day.since((Unit::Day, EPOCH)).ok()?.get_days()));
        let minutes = |time: Time| f64::from(time.hour()) * 60.0 + f64::from(time.minute());
        match self {
            Self::Number => text.parse().ok().filter(|number: &f64| number.is_finite()),
            Self::Date => days(text.parse().ok().filter(|_| text.len() == 10)?),
            Self::Month => {
                let day: Date = format!("{text}-01").parse().ok()?;
                Some(f64::from(day.year()) * 12.0 + f64::from(day.month() - 1))
            }
            Self::Time => text.parse().ok().filter(|_| text.len() <= 8 && text.contains(':')).map(minutes),
            Self::DateTime => {
                let moment: DateTime = text.parse().ok()?;
                Some(days(moment.date())? * 1440.0 + minutes(moment.time()))
            }
        }
    }

    /// `None` if it is off the scale.
    pub fn show(self, amount: f64) -> Option<String> {
        let whole = amount.round() as i64;
        let day = |days: i64| EPOCH.checked_add(Span::new().try_days(days).ok()?).ok().filter(|day| day.year() > 0);
        let clock = |minutes: i64| format!("{:02}:{:02}", minutes / 60, minutes % 60);
        match self {
            // Rounding hides what binary fractions add.
            Self::Number => Some(
                format!("{:.9}", amount + 0.0)
                    .trim_end_matches('0')
                    .trim_end_matches('.')
                    .replace("-0", if amount.abs() < 1e-9 { "0" } else { "-0" }),
            ),
            Self::Date => day(whole).map(|day| day.to_string()),
            Self::Month => Some(format!("{:04}-{:02}", whole / 12, whole % 12 + 1)),
            Self::Time => (0..1440).contains(&whole).then(|| clock(whole)),
            Self::DateTime => Some(format!("{}T{}", day(whole.div_euclid(1440))?, clock(whole.rem_euclid(1440)))),
        }
    }
}
