//! A lock's texts say where their values come from: `Hello {{column:name}}`.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Column,
    Variable,
    Secret,
    Recipe,
    Remembered,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    Literal(String),
    From(Source, String),
}

const SOURCES: [(Source, &str); 5] = [
    (Source::Column, "column"),
    (Source::Variable, "variable"),
    (Source::Secret, "secret"),
    (Source::Recipe, "recipe"),
    (Source::Remembered, "remembered"),
];

/// How a literal `{{` is written.
const BRACES: &str = "{{}}";

pub fn render(parts: &[Part]) -> String {
    let one = |part: &Part| match part {
        Part::Literal(text) => text.replace("{{", BRACES),
        Part::From(source, name) => {
            let label = SOURCES.iter().find(|(own, _)| own == source).map_or("", |(_, label)| label);
            format!("{{{{{label}:{name}}}}}")
        }
    };
    parts.iter().map(one).collect()
}

pub fn parse(mut template: &str) -> Vec<Part> {
    let (mut parts, mut literal) = (Vec::new(), String::new());
    while let Some(first) = template.chars().next() {
        if let Some(rest) = template.strip_prefix(BRACES) {
            literal.push_str("{{");
            template = rest;
        } else if let Some((part, rest)) = reference(template) {
            parts.extend((!literal.is_empty()).then(|| Part::Literal(std::mem::take(&mut literal))));
            parts.push(part);
            template = rest;
        } else {
            literal.push(first);
            template = &template[first.len_utf8()..];
        }
    }
    parts.extend((!literal.is_empty()).then_some(Part::Literal(literal)));
    parts
}

fn reference(template: &str) -> Option<(Part, &str)> {
    let inner = template.strip_prefix("{{")?;
    let (source, named) =
        SOURCES.iter().find_map(|(source, label)| Some((*source, inner.strip_prefix(label)?.strip_prefix(':')?)))?;
    let (name, rest) = named.split_once("}}")?;
    Some((Part::From(source, name.into()), rest))
}
