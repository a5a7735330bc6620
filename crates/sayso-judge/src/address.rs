use sayso_page::UrlPart;
use sayso_view::text::path_of;

/// A path is compared with the URL's path, and with its query and fragment only if it has them itself.
pub fn url_matches(url: &str, wanted: &str, part: UrlPart) -> bool {
    let decoded = |text: &str| {
        url::form_urlencoded::parse(format!("u={}", text.replace('&', "%26").replace('+', "%2B")).as_bytes())
            .map(|(_, value)| value.into_owned())
            .collect::<String>()
    };
    let (url, wanted) = (decoded(url), decoded(wanted));
    let own = if wanted.contains("://") { &url } else { path_of(&url) };
    let cut = |text: &'_ str| {
        ['#', '?']
            .into_iter()
            .filter(|mark| !wanted.contains(*mark) && (*mark == '#' || !wanted.contains('#')))
            .fold(text.to_string(), |text, mark| text.split(mark).next().unwrap_or_default().into())
    };
    let bare = |text: &str| text.trim_end_matches('/').to_string();
    // A link to a bare `#` goes nowhere, and least of all home.
    let route = own.rsplit_once('#').map(|(_, route)| route).filter(|route| !route.is_empty()).unwrap_or(own);
    match part {
        UrlPart::Contains => url.contains(&wanted),
        UrlPart::Starts => own.starts_with(&wanted),
        UrlPart::Ends => [url.clone(), cut(&url)]
            .iter()
            .any(|url| bare(url).ends_with(&bare(&wanted)) && !bare(&wanted).is_empty() || url.ends_with(&wanted)),
        UrlPart::Is => [own.to_string(), cut(own), route.into()]
            .iter()
            .any(|own| bare(own).trim_start_matches('/') == bare(&wanted).trim_start_matches('/')),
    }
}
