//! Writing a date, a time or a number as a field takes it.

use sayso_page::Stop;
use sayso_view::quantity::{self, DateError};
use sayso_view::{Node, View};

/// The value as this kind of field takes it. Only the notation changes.
pub fn typed_form(page: &View, field: Node, text: &str, decimal_comma: bool) -> Result<String, Stop> {
    let date = |text: &str| match quantity::date(text, decimal_comma) {
        Ok(date) => Ok(date.to_string()),
        Err(DateError::DayOrMonth) => Err(Stop::unread(format!("in {text}, either number could be the month"))
            .help("write the date as 2031-04-05 or as 5 April 2031")),
        Err(DateError::NoDate) => Ok(text.to_string()),
    };
    Ok(match page[field].input_type.as_str() {
        _ if text.is_empty() => String::new(),
        "date" => date(text)?,
        "time" => quantity::time(text).unwrap_or_else(|| text.into()),
        "datetime-local" => {
            let clock = text.find(':').and_then(|colon| text[..colon].rfind([' ', 'T']));
            match clock.and_then(|at| Some((text[..at].trim_end_matches(" at"), quantity::time(&text[at + 1..])?))) {
                Some((day, time)) => format!("{}T{time}", date(day)?),
                None => text.into(),
            }
        }
        "number" | "range" => quantity::plain_number(text, decimal_comma),
        _ if let Some(pattern) = date_pattern(page, field)
            && let Ok(date) = quantity::date(text, decimal_comma)
            && (text.contains(char::is_alphabetic) || text == date.to_string()) =>
        {
            pattern
                .replace("yyyy", &format!("{:04}", date.year()))
                .replace("mm", &format!("{:02}", date.month()))
                .replace("dd", &format!("{:02}", date.day()))
        }
        _ => text.into(),
    })
}

/// How a text field wants a date: as it says, or in ISO form if it is a date picker that says nothing.
fn date_pattern(page: &View, field: Node) -> Option<String> {
    // A field made of parts shows the pattern in them.
    let parts = page.upward(field).skip(1).take(2).map(|outer| {
        page.subtree(outer)
            .flat_map(|inner| [&page[inner].text, &page[inner].value])
            .flat_map(|text| text.chars())
            .filter(char::is_ascii_graphic)
            .collect::<String>()
    });
    let said = format!(
        "{} {} {} {}",
        page[field].placeholder,
        page[field].label,
        page[field].title,
        parts.filter_map(|text| text.get(..10).map(String::from)).collect::<Vec<_>>().join(" ")
    )
    .to_lowercase()
    .replace("jjjj", "yyyy")
    .replace("aaaa", "yyyy")
    .replace("tt", "dd");
    let is_pattern = |word: &&str| word.len() == 10 && ["yyyy", "mm", "dd"].iter().all(|part| word.contains(part));
    said.split([' ', '(', ')'])
        .find(is_pattern)
        .map(String::from)
        .or_else(|| is_picker(page, field).then(|| "yyyy-mm-dd".into()))
}

/// It, or a box just around it, is named for a calendar.
pub fn is_picker(page: &View, field: Node) -> bool {
    let names_one = |word: &String| ["picker", "pickr", "calendar", "dateinput"].iter().any(|own| word.contains(own));
    page.upward(field).take(4).any(|outer| page.markup(outer).iter().any(names_one))
}
