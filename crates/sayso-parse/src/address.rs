/// A URL or a path.
pub fn is_address(text: &str) -> bool {
    let host = text.split(['/', '?']).next().unwrap_or_default();
    let has_port = host.rsplit_once(':').is_some_and(|(name, port)| {
        name.contains(|c: char| c.is_alphabetic() || c == '.') && port.parse::<u16>().is_ok()
    });
    let path = ["/", "./", "../", "#/", "www."].iter().any(|start| text.starts_with(start));
    let scheme =
        text.contains("://") || ["about:", "data:", "javascript:", "file:"].iter().any(|start| text.starts_with(start));
    (path || scheme || has_port) && (path || !text.contains(' '))
}

pub fn is_file_name(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(stem, extension)| {
        !stem.is_empty()
            && !["e.g", "i.e"].contains(&text)
            && (1..=5).contains(&extension.len())
            && extension.chars().all(|c| c.is_ascii_alphanumeric())
            && extension.contains(char::is_alphabetic)
    })
}
