use std::collections::BTreeMap;

const MASK: &str = "•••";
/// A shorter line of a secret, such as a brace, tells nothing and is in too many other texts.
const SHORTEST_LINE: usize = 4;

/// Hides secrets in text, in each form that they may take there.
#[derive(Clone, Default)]
pub struct Mask {
    /// Longest first.
    forms: Vec<String>,
}

impl Mask {
    pub fn new(secrets: &BTreeMap<String, String>) -> Self {
        let mut forms: Vec<String> =
            secrets.values().filter(|secret| !secret.is_empty()).flat_map(|secret| forms(secret)).collect();
        forms.sort_by(|one, other| other.len().cmp(&one.len()).then(one.cmp(other)));
        forms.dedup();
        forms.retain(|form| !form.is_empty() && !MASK.contains(form.as_str()));
        Self { forms }
    }

    pub fn apply(&self, text: &str) -> String {
        self.forms.iter().fold(text.to_string(), |text, form| text.replace(form, MASK))
    }
}

fn forms(secret: &str) -> Vec<String> {
    let in_form: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
    let in_url = |set: fn(&mut url::Url, &str), get: fn(&url::Url) -> &str| {
        let mut url = url::Url::parse("http://host/").ok()?;
        set(&mut url, secret);
        Some(get(&url).trim_start_matches('/').to_string())
    };
    let in_json = serde_json::to_string(secret).unwrap_or_default();
    let in_html = secret.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    let collapsed = secret.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut forms = vec![
        secret.into(),
        secret.to_lowercase(),
        secret.to_uppercase(),
        collapsed,
        in_form.replace('+', "%20"),
        in_form,
        in_html,
    ];
    // A message may show only some lines of a key, or join them.
    forms.extend(secret.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE).map(String::from));
    forms.extend(in_json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map(String::from));
    forms.extend(in_url(|url, secret| url.set_path(secret), |url| url.path()));
    forms.extend(in_url(|url, secret| url.set_query(Some(secret)), |url| url.query().unwrap_or_default()));
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_hidden_however_it_is_escaped() {
        let mask = Mask::new(&BTreeMap::from([("key".into(), "a \"b\"&c".into())]));
        assert_eq!(mask.apply(r#"a "b"&c, a+%22b%22%26c, a%20%22b%22%26c, a \"b\"&c"#), "•••, •••, •••, •••");
    }

    #[test]
    fn each_line_of_a_secret_is_hidden() {
        let mask = Mask::new(&BTreeMap::from([("key".into(), "{\n  first\r\n  second\n}".into())]));
        assert_eq!(mask.apply("first ⏎ second ⏎ }"), "••• ⏎ ••• ⏎ }");
    }
}
