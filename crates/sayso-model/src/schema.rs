//! The part of JSON Schema that every provider's structured output takes.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

/// It has no references and no annotations. Every property is required, and no other is allowed.
pub fn of<T: JsonSchema>() -> Value {
    let make_strict = |schema: &mut Schema| {
        for annotation in ["title", "description", "default"] {
            schema.remove(annotation);
        }
        if let Some(Value::Object(properties)) = schema.get("properties") {
            schema.insert("required".into(), properties.keys().cloned().collect());
            schema.insert("additionalProperties".into(), false.into());
        }
    };
    let settings = SchemaSettings::default().with(|own| (own.inline_subschemas, own.meta_schema) = (true, None));
    settings.with_transform(RecursiveTransform(make_strict)).into_generator().into_root_schema_for::<T>().into()
}

/// The same, where the text at this JSON pointer is one of the choices.
pub fn with_choices<T: JsonSchema>(pointer: &str, choices: impl IntoIterator<Item = impl Into<Value>>) -> Value {
    let mut schema = of::<T>();
    if let Some(text) = schema.pointer_mut(pointer) {
        let choices: Vec<Value> = choices.into_iter().map(Into::into).collect();
        // OpenAI refuses a schema in which a choice has a quote or a line break. The caller must then compare.
        if !choices.iter().filter_map(Value::as_str).any(|own| own.contains(['"', '\n', '\\'])) {
            text["enum"] = choices.into();
        }
    }
    schema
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
