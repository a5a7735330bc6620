use crate::words::Token;

/// The URL or path among the words, if there is one.
pub fn address(tokens: &[Token]) -> Option<&Token> {
    tokens.iter().find(|token| is_address(&token.text))
}

fn is_address(text: &str) -> bool {
    let host = text.split(['/', '?']).next().unwrap_or_default();
    let has_port = host.rsplit_once(':').is_some_and(|(name, port)| {
        name.contains(|c: char| c.is_alphabetic() || c == '.') && port.parse::<u16>().is_ok()
    });
    let path = ["/", "./", "../", "#/", "www."].iter().any(|start| text.starts_with(start));
    let scheme =
        text.contains("://") || ["about:", "data:", "javascript:", "file:"].iter().any(|start| text.starts_with(start));
    (path || scheme || has_port) && (path || !text.contains(' '))
}
