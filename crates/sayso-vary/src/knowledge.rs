//! The project's own knowledge base: a TOML file, by feature and field.

use crate::VaryError;
use crate::classes::{Kind, Limit, Scale};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::Value;

const FORMAT: u64 = 1;
const EVERY_FEATURE: &str = "*";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    format: u64,
    ignore: Vec<String>,
    features: BTreeMap<String, Feature>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Feature {
    constraints: Vec<String>,
    ignore: Vec<String>,
    fields: BTreeMap<String, KnownField>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct KnownField {
    kind: Option<String>,
    required: Option<bool>,
    unique: Option<bool>,
    min: Option<Value>,
    max: Option<Value>,
    min_length: Option<usize>,
    max_length: Option<usize>,
    pattern: Option<String>,
    valid: Vec<Example>,
    invalid: Vec<Example>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a value, or { class = \"words\", values = [\"…\"] }")]
enum Example {
    Prose {
        class: String,
        #[serde(default)]
        values: Vec<String>,
    },
    Text(String),
    Whole(i64),
    Fraction(f64),
}

#[derive(Debug, Default)]
pub struct Knowledge {
    path: PathBuf,
    file: File,
}

/// All that is known of one field.
#[derive(Debug, Clone, Default)]
pub struct FieldKnowledge {
    entry: KnownField,
    pub required: Option<bool>,
    pub unique: Option<bool>,
    pub kind: Option<&'static Kind>,
    pub classes: Vec<KnownClass>,
    ignored: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct KnownClass {
    /// A class in prose. It has no values until a model or a person gives it some.
    pub words: Option<String>,
    pub values: Vec<String>,
    pub is_valid: bool,
    /// Its feature's key, its field's, and its index in the list.
    place: (String, String, usize),
}

/// Whatever the case, spacing and punctuation.
pub fn same_name(one: &str, other: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    letters(one) == letters(other)
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

impl Knowledge {
    /// It is empty if there is no such file.
    pub fn read(path: &Path) -> Result<Self, VaryError> {
        let mut knowledge = Self { path: path.into(), file: File::default() };
        if !path.exists() {
            return Ok(knowledge);
        }
        let text = sayso_scenario::read_text(path).map_err(|error| knowledge.fault(error.to_string()))?;
        let format = text.parse::<toml::Table>().ok().and_then(|table| table.get("format")?.as_integer());
        if let Some(newer) = format.filter(|format| *format > FORMAT as i64) {
            return Err(knowledge.fault(format!("it has format {newer}, and this sayso reads up to {FORMAT}")));
        }
        knowledge.file = toml::from_str(&text).map_err(|error| VaryError::Knowledge {
            path: path.into(),
            line: error.span().map(|span| text.bytes().take(span.start).filter(|byte| *byte == b'\n').count() + 1),
            message: error.message().into(),
        })?;
        let entries = knowledge.file.features.values().flat_map(|feature| &feature.fields);
        match entries.filter_map(|(field, entry)| Some((field, entry.fault()?))).next() {
            Some((field, fault)) => Err(knowledge.fault(format!("{field}: {fault}"))),
            None => Ok(knowledge),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn fault(&self, message: String) -> VaryError {
        VaryError::Knowledge { path: self.path.clone(), line: None, message }
    }

    /// Those for every feature come last. `names` are the feature's and the scenario's.
    fn features<'k>(&'k self, names: &'k [String]) -> impl Iterator<Item = (&'k String, &'k Feature)> {
        let own = self
            .file
            .features
            .iter()
            .filter(|(key, _)| *key != EVERY_FEATURE && names.iter().any(|name| same_name(key, name)));
        own.chain(self.file.features.get_key_value(EVERY_FEATURE))
    }

    /// Each with whether it is this feature's own.
    pub(crate) fn constraints<'k>(&'k self, names: &'k [String]) -> impl Iterator<Item = (&'k String, bool)> {
        self.features(names)
            .flat_map(|(key, feature)| feature.constraints.iter().map(move |text| (text, key != EVERY_FEATURE)))
    }

    /// The fields that this feature's own entries name.
    pub(crate) fn labels<'k>(&'k self, names: &'k [String]) -> impl Iterator<Item = &'k String> {
        self.features(names).filter(|(key, _)| *key != EVERY_FEATURE).flat_map(|(_, feature)| feature.fields.keys())
    }

    pub(crate) fn field(&self, names: &[String], label: &str) -> FieldKnowledge {
        let lines = self.features(names).flat_map(|(_, feature)| &feature.ignore).chain(&self.file.ignore);
        let parts = lines.map(|line| line.rsplit_once(": ").unwrap_or((line, "*")));
        let ignored = parts
            .filter(|(field, _)| *field == "*" || same_name(field, label))
            .map(|(_, class)| class.into())
            .collect();
        let mut entries = self
            .features(names)
            .flat_map(|(key, feature)| feature.fields.iter().map(move |(field, entry)| (key, field, entry)));
        let Some((feature, field, entry)) = entries.find(|(_, field, _)| same_name(field, label)) else {
            return FieldKnowledge { ignored, ..FieldKnowledge::default() };
        };
        let class = |is_valid: bool| {
            move |(at, example): (usize, &Example)| {
                let (words, values) = match example.clone() {
                    Example::Prose { class, values } => (Some(class), values),
                    Example::Text(text) => (None, vec![text]),
                    Example::Whole(number) => (None, vec![number.to_string()]),
                    Example::Fraction(number) => (None, vec![number.to_string()]),
                };
                KnownClass { words, values, is_valid, place: (feature.clone(), field.clone(), at) }
            }
        };
        let classes =
            entry.valid.iter().enumerate().map(class(true)).chain(entry.invalid.iter().enumerate().map(class(false)));
        let kind = entry.kind.as_deref().and_then(Kind::named);
        FieldKnowledge {
            required: entry.required,
            unique: entry.unique,
            kind,
            classes: classes.collect(),
            ignored,
            entry: entry.clone(),
        }
    }

    /// Writes a prose class's values into the file, and changes nothing else in it.
    pub(crate) fn store(&self, class: &KnownClass) -> Result<(), VaryError> {
        let write = || -> Option<()> {
            let path = self.path.canonicalize().ok()?;
            let text = std::fs::read_to_string(&path).ok()?;
            let mut document: toml_edit::DocumentMut = text.parse().ok()?;
            let (feature, field, at) = &class.place;
            let list = document.get_mut("features")?.get_mut(feature)?.get_mut("fields")?.get_mut(field)?;
            let item = list.get_mut(if class.is_valid { "valid" } else { "invalid" })?.get_mut(*at)?;
            let table = item.as_table_like_mut()?;
            table.insert("values", toml_edit::value(toml_edit::Array::from_iter(&class.values)));
            table.fmt();
            let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
            sayso_disk::replace(&path, document.to_string().replace("\r\n", "\n").replace('\n', ending)).ok()
        };
        write().ok_or_else(|| {
            self.fault("the model's values cannot be stored in it; it must be writable, and in UTF-8".into())
        })
    }
}

impl KnownField {
    fn fault(&self) -> Option<String> {
        let unknown = self.kind.as_ref().filter(|kind| Kind::named(kind).is_none());
        let no_amount = self.min.iter().chain(&self.max).find(|bound| Scale::of_value(&text_of(bound)).is_none());
        let broken = self.pattern.as_ref().filter(|pattern| !sayso_view::is_pattern(pattern));
        let unknown = unknown.map(|kind| format!("\"{kind}\" is no kind; the kinds are {}", Kind::names().join(", ")));
        unknown
            .or(no_amount.map(|bound| format!("{bound} is no number, date or time")))
            .or(broken.map(|pattern| format!("{pattern} is no pattern that a browser takes")))
    }
}

impl FieldKnowledge {
    pub fn limits(&self) -> Vec<Limit> {
        let entry = &self.entry;
        let bound = |value: &Option<Value>| {
            let text = text_of(value.as_ref()?);
            let scale = Scale::of_value(&text)?;
            Some((scale, scale.parse(&text)?))
        };
        let limits = [
            (self.required == Some(true)).then_some(Limit::Required),
            entry.min_length.map(Limit::MinLength),
            entry.max_length.map(Limit::MaxLength),
            bound(&entry.min).map(|(scale, least)| Limit::Min(scale, least)),
            bound(&entry.max).map(|(scale, most)| Limit::Max(scale, most)),
            entry.pattern.as_deref().map(Limit::pattern),
        ];
        limits.into_iter().flatten().collect()
    }

    /// Whether a line under `ignore` silences the convention of this name.
    pub fn ignores(&self, class: &str) -> bool {
        self.ignored.iter().any(|own| own == "*" || own.trim().eq_ignore_ascii_case(class))
    }
}
