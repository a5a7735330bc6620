//! The sample project's files.

use super::DEFAULT_PORT;

const FILES: [(&str, &str); 6] = [
    ("sayso.toml", include_str!("../../demo/scenarios/sayso.toml")),
    ("1-sign-in.feature", include_str!("../../demo/scenarios/1-sign-in.feature")),
    ("2-add-a-tool.md", include_str!("../../demo/scenarios/2-add-a-tool.md")),
    ("3-delete-a-tool.txt", include_str!("../../demo/scenarios/3-delete-a-tool.txt")),
    ("4-lend-a-tool.txt", include_str!("../../demo/scenarios/4-lend-a-tool.txt")),
    ("5-vary-me.feature", include_str!("../../demo/scenarios/5-vary-me.feature")),
];

/// Each name with its text.
pub fn project(port: u16) -> [(&'static str, String); 6] {
    FILES.map(|(name, text)| (name, text.replace(&format!(":{DEFAULT_PORT}"), &format!(":{port}"))))
}
