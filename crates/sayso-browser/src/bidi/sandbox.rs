//! The isolated world in which our scripts run.

use serde_json::{Value, json};

pub(crate) const SANDBOX: &str = "sayso";

/// The one argument of [`script::BIDI_ISOLATED`].
pub(crate) fn reporter() -> Value {
    json!([{ "type": "channel", "value": { "channel": SANDBOX } }])
}
