//! Whether a column is in order, as dates, as numbers or as text.

use crate::finding::Finding;
use crate::labelled::labelled;
use jiff::civil::Date;
use sayso_page::Stop;
use sayso_view::View;
use sayso_view::quantity::{self, DateError};
use sayso_view::text::fold;

pub(crate) fn sorted(page: &View, by: &str, descending: bool) -> Result<Finding, Stop> {
    // Apps put empty cells at either end. One in between is out of order.
    let is_empty = |text: &String| !text.contains(char::is_alphanumeric);
    let cells = labelled(page, by, &[]).into_iter().map(|region| fold(&region.text));
    let mut values: Vec<String> = cells.skip_while(is_empty).collect();
    while values.pop_if(|text| is_empty(text)).is_some() {}
    if values.len() < 2 {
        return Err(Stop::absent(format!("the page has no column of several \"{by}\" values")));
    }
    let instead = format!("they are {}", values.join(", "));
    if descending {
        values.reverse();
    }
    let is_true = ascend(&values).ok_or_else(|| {
        Stop::absent(format!("it is not plain how the \"{by}\" values compare: {instead}"))
            .help("check two of the rows: \"A\" comes before \"B\"")
    })?;
    Ok(Finding::new(is_true, instead))
}

/// `None` if the values are mostly dates or numbers, but cannot all be compared as such.
fn ascend(values: &[String]) -> Option<bool> {
    let are_most = |count: usize| count * 2 > values.len();
    let is_iso = |value: &str| value.get(..10).is_some_and(|day| day.contains('-') && day.parse::<Date>().is_ok());
    // Such dates sort as text, unless an "am" or "pm" follows.
    if values.iter().all(|value| is_iso(value) && !value.contains('m')) {
        return Some(values.is_sorted());
    }
    let dated: Vec<_> = values.iter().filter_map(|value| day_and_clock(value)).collect();
    if are_most(dated.len()) {
        let in_order = |day_first: bool| {
            let moments = dated.iter().map(|(day, clock)| moment(day, clock, day_first));
            Some(moments.collect::<Option<Vec<_>>>()?.is_sorted())
        };
        let mut verdicts: Vec<bool> = [true, false].into_iter().filter_map(in_order).collect();
        verdicts.dedup();
        return (dated.len() == values.len() && verdicts.len() == 1).then(|| verdicts[0]);
    }
    let numeric = values.iter().filter(|value| !value.starts_with(char::is_alphabetic));
    let (numbers, units): (Vec<f64>, Vec<String>) = numeric.filter_map(|value| quantity::split_number(value)).unzip();
    if are_most(numbers.len()) {
        let one_unit = units.iter().all(|unit| unit.trim_end_matches('s') == units[0].trim_end_matches('s'));
        return (numbers.len() == values.len() && one_unit).then(|| numbers.is_sorted());
    }
    Some(values.is_sorted())
}

/// The date that a value starts with, and the rest.
fn day_and_clock(value: &str) -> Option<(&str, &str)> {
    let cuts = value.match_indices(' ').map(|(at, _)| at).chain([value.len()]).take(6);
    cuts.map(|at| value.split_at(at)).find(|(day, _)| quantity::date(day, false) != Err(DateError::NoDate))
}

/// `day_first` says how to read a date such as 03/04/2031.
fn moment(day: &str, clock: &str, day_first: bool) -> Option<(Date, String)> {
    let date = match day.trim_end_matches(',').split(['/', '-']).collect::<Vec<_>>()[..] {
        [one, other, year] if one.len() <= 2 && other.len() <= 2 => {
            let (day, month) = if day_first { (one, other) } else { (other, one) };
            Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()?
        }
        _ => quantity::date(day, false).ok()?,
    };
    Some((date, if clock.is_empty() { String::new() } else { quantity::time(clock)? }))
}
