//! The part of JSON Schema that every provider's structured output takes.

use serde_json::{Map, Value, json};

/// Every property is required, and no other is allowed.
pub fn object<const N: usize>(properties: [(&str, Value); N]) -> Value {
    let required: Vec<&str> = properties.iter().map(|(name, _)| *name).collect();
    let properties: Map<String, Value> = properties.iter().map(|(name, own)| (name.to_string(), own.clone())).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

pub fn list(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

pub fn text() -> Value {
    json!({ "type": "string" })
}

pub fn one_of(choices: impl IntoIterator<Item = impl Into<String>>) -> Value {
    json!({ "type": "string", "enum": choices.into_iter().map(Into::into).collect::<Vec<String>>() })
}

/// Not every server enforces the schema that it is sent.
pub(crate) fn fits(schema: &Value, value: &Value) -> bool {
    match (schema["type"].as_str(), value) {
        (Some("string"), Value::String(_)) => schema["enum"].as_array().is_none_or(|choices| choices.contains(value)),
        (Some("array"), Value::Array(items)) => items.iter().all(|item| fits(&schema["items"], item)),
        (Some("object"), Value::Object(own)) => schema["properties"].as_object().is_some_and(|properties| {
            properties.len() == own.len()
                && properties.iter().all(|(name, schema)| own.get(name).is_some_and(|value| fits(schema, value)))
        }),
        _ => false,
    }
}

/// The reply's JSON, if it fits. Some models put a code fence around it.
pub(crate) fn parse(schema: &Value, reply: &str) -> Option<Value> {
    let reply = reply.trim();
    let unfenced = reply.strip_prefix("```").and_then(|rest| rest.trim_start_matches("json").strip_suffix("```"));
    serde_json::from_str(unfenced.unwrap_or(reply)).ok().filter(|value| fits(schema, value))
}
