//! The one place where secrets are hidden. Nothing that a page says is cut short before it has come through here.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use sayso_view::text::{fold, shorten};
use std::collections::{BTreeMap, BTreeSet, HashMap};

const MASK: &str = "•••";
/// A shorter part of a secret, such as a brace, tells nothing and is in too many other texts.
const SHORTEST_PART: usize = 4;
const SHORTEST_BASE64: usize = 6;
const LONGEST_QUOTATION: usize = 160;
const LONGEST_MESSAGE: usize = 2000;
const ENTITIES: [(char, &str); 5] = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&apos;")];

/// Encoders differ in which characters they escape, so each character may be spelt in any of its ways.
#[derive(Clone, Default)]
pub struct Mask {
    secrets: BTreeSet<Vec<char>>,
    spellings: HashMap<char, Vec<String>>,
}

impl Mask {
    pub fn new(secrets: &BTreeMap<String, String>) -> Self {
        let forms = secrets.values().flat_map(|secret| forms(secret)).filter(|form| !MASK.contains(form.as_str()));
        let secrets: BTreeSet<Vec<char>> = forms.map(|form| form.chars().collect()).collect();
        let characters: BTreeSet<char> = secrets.iter().flatten().copied().collect();
        Self { spellings: characters.into_iter().map(|own| (own, spellings(own))).collect(), secrets }
    }

    pub fn apply(&self, text: &str) -> String {
        self.replace(text, |_, _| true)
    }

    /// For a lock, which names a secret that stands as it is, and must keep a label that merely looks like one.
    pub fn apply_to_encoded(&self, text: &str) -> String {
        self.replace(text, |found, secret| !fold(secret).starts_with(&fold(found)))
    }

    /// Masked, and then with its long quotations cut short.
    pub fn abridge(&self, message: &str) -> String {
        let masked = self.apply(message);
        let part = |(at, part): (usize, &str)| match at % 2 == 1 && part.len() > LONGEST_QUOTATION {
            true => shorten(part, LONGEST_QUOTATION),
            false => part.into(),
        };
        let text = masked.split('"').enumerate().map(part).collect::<Vec<_>>().join("\"");
        if text.len() > LONGEST_MESSAGE { shorten(&text, LONGEST_MESSAGE) } else { text }
    }

    fn replace(&self, mut text: &str, hides: impl Fn(&str, &str) -> bool) -> String {
        let mut masked = String::with_capacity(text.len());
        while let Some(first) = text.chars().next() {
            let length_of = |secret: &Vec<char>| {
                self.length_at(text, secret).filter(|length| hides(&text[..*length], &String::from_iter(secret)))
            };
            let length = self.secrets.iter().filter_map(length_of).max();
            masked += if length.is_some() { MASK } else { &text[..first.len_utf8()] };
            text = &text[length.unwrap_or(first.len_utf8())..];
        }
        masked
    }

    /// How much of the start of `text` is the secret, or its beginning before an ellipsis.
    fn length_at(&self, text: &str, secret: &[char]) -> Option<usize> {
        let (mut ends, mut cut) = (BTreeSet::from([0]), None);
        for (done, own) in secret.iter().enumerate() {
            let is_cut = |end: &&usize| ["…", "..."].iter().any(|mark| text[**end..].starts_with(mark));
            cut = ends.iter().rfind(is_cut).copied().filter(|_| done >= SHORTEST_PART).or(cut);
            let after = |end: &usize| {
                let (end, spellings) = (*end, self.spellings.get(own).into_iter().flatten());
                let stands =
                    move |own: &&String| text.get(end..end + own.len()).is_some_and(|it| it.eq_ignore_ascii_case(own));
                spellings.filter(stands).map(move |own| end + own.len())
            };
            ends = ends.iter().flat_map(after).collect();
            if ends.is_empty() {
                return cut;
            }
        }
        ends.last().copied().filter(|length| *length > 0)
    }
}

/// The secret, each of its lines, and those with their white space collapsed; and what Base64 makes of it at any offset.
fn forms(secret: &str) -> Vec<String> {
    let lines = secret.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_PART);
    let plain = lines.chain([secret]).flat_map(|own| [own.into(), sayso_view::text::collapse(own)]);
    let encoded = (0..3).flat_map(|offset| {
        let bytes = [&[0; 2][..offset], secret.as_bytes()].concat();
        // The digits at either end also depend on the bytes around it.
        let own = (offset * 8).div_ceil(6)..bytes.len() * 8 / 6;
        [STANDARD_NO_PAD, URL_SAFE_NO_PAD]
            .map(|engine| engine.encode(&bytes).get(own.clone()).unwrap_or_default().to_owned())
    });
    plain.chain(encoded.filter(|own| own.len() >= SHORTEST_BASE64)).collect()
}

/// As itself in either case, and as a URL, a form, JSON, a script or HTML writes it. ASCII case does not count.
fn spellings(own: char) -> Vec<String> {
    let (plain, code) = (own.to_string(), u32::from(own));
    let in_url = |mark: &str| plain.bytes().map(|byte| format!("{mark}{byte:02x}")).collect::<String>();
    let units =
        |mark: &str| own.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("{mark}{unit:04x}")).collect::<String>();
    let in_json = serde_json::Value::from(plain.as_str()).to_string();
    let mut all = vec![
        own.to_lowercase().collect(),
        own.to_uppercase().collect(),
        fold(&plain),
        in_url("%"),
        in_url("%25"),
        units("\\u"),
        units("%u"),
        format!("%{code:02x}"),
        format!("\\x{code:02x}"),
        format!("&#{code};"),
        format!("&#{code:03};"),
        format!("&#x{code:x};"),
        in_json[1..in_json.len() - 1].into(),
    ];
    all.extend(ENTITIES.iter().filter(|(of, _)| *of == own).map(|(_, name)| name.to_string()));
    all.extend(own.is_ascii_punctuation().then(|| format!("\\{own}")));
    all.extend(["+", "%2b", "\u{a0}", "&nbsp;"].map(String::from).into_iter().filter(|_| own == ' '));
    all.extend(["\r\n", "%0d%0a"].map(String::from).into_iter().filter(|_| own == '\n'));
    all.push(plain);
    all.retain(|spelling| !spelling.is_empty());
    all.sort();
    all.dedup();
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn mask(secret: &str) -> Mask {
        Mask::new(&[("pin".into(), secret.into())].into())
    }

    fn escaped(text: &str, kept: &str, escape: fn(char) -> String) -> String {
        text.chars().map(|c| if c.is_ascii_alphanumeric() || kept.contains(c) { c.into() } else { escape(c) }).collect()
    }

    fn percent(c: char) -> String {
        c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect()
    }

    fn encodings(text: &str) -> Vec<String> {
        let component = escaped(text, "-_.!~*'()", percent);
        vec![
            text.to_uppercase(),
            fold(text),
            escaped(&component, "-_.!~*'()", percent),
            component,
            escaped(text, "-_.!~*'();/?:@&=+$,#", percent),
            escaped(text, "-_.~", |c| percent(c).to_lowercase()),
            url::form_urlencoded::byte_serialize(text.as_bytes()).collect(),
            serde_json::to_string(text).unwrap_or_default().replace('/', "\\/"),
            escaped(text, " ", |c| format!("\\u{:04X}", u32::from(c))),
            escaped(text, " ", |c| format!("&#x{:X};", u32::from(c))),
            escaped(text, " ", |c| format!("&#{};", u32::from(c))),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_encoding_and_no_cut_shows_a_secret(middle in "[ -~é€]{0,12}", before in 100..200_usize) {
            let secret = format!("Zq7k{middle}Vv9x");
            for form in encodings(&secret) {
                let shown = mask(&secret).abridge(&format!("it is \"{}{form} and more\"", "y".repeat(before))).to_lowercase();
                prop_assert!(!shown.contains("zq") && !shown.contains("9x"), "{form}: {shown}");
            }
            let token = STANDARD_NO_PAD.encode(format!("{}:{secret}", "u".repeat(before % 3)));
            prop_assert!(mask(&secret).apply(&token).replace(MASK, "").len() <= 6);
        }
    }

    #[test]
    fn what_a_page_has_cut_short_is_hidden_too() {
        assert_eq!(mask("open-sesame").apply("key open-se… for open doors"), "key •••… for open doors");
    }

    #[test]
    fn a_lock_keeps_a_label_that_is_spelt_like_a_secret() {
        assert_eq!(mask("admin 1").apply_to_encoded("Admin 1 at /?p=admin%201"), "Admin 1 at /?p=•••");
    }
}
