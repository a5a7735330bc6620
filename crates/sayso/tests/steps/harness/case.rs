//! Reads a `.case` file.

use std::path::{Path, PathBuf};

pub struct Case {
    /// Its path below its folder, without the suffix.
    pub name: String,
    /// Pages, whose names start with a slash, and files.
    pub parts: Vec<(String, String)>,
    pub scenarios: Vec<Scenario>,
}

#[derive(Clone, Default)]
pub struct Scenario {
    pub name: String,
    /// Each with its table or doc string.
    pub steps: Vec<String>,
    pub effects: Vec<String>,
    pub stop: Option<Stop>,
    /// A step's index, and words of one of its notes.
    pub notes: Vec<(usize, String)>,
}

#[derive(Clone)]
pub struct Stop {
    pub step: usize,
    pub statuses: &'static [&'static str],
    pub words: String,
    pub try_suggestions: bool,
}

/// A folder beside `main.rs`.
pub fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/steps").join(name)
}

pub fn all(name: &str) -> Vec<Case> {
    let root = folder(name);
    let files = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap().with_extension("").to_string_lossy().into();
        Case::parse(name, &std::fs::read_to_string(path).unwrap())
    };
    files.filter(|path| path.extension().is_some_and(|suffix| suffix == "case")).map(read).collect()
}

impl Case {
    fn parse(name: String, text: &str) -> Self {
        let mut case = Self { name, parts: vec![("/".into(), String::new())], scenarios: Vec::new() };
        let mut in_scenario = false;
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.starts_with("# ")) {
            if let Some(name) = line.strip_prefix("=== ") {
                case.parts.push((name.into(), String::new()));
                in_scenario = false;
            } else if let Some(name) = line.strip_prefix("--- ") {
                case.scenarios.push(Scenario { name: name.into(), ..Scenario::default() });
                in_scenario = true;
            } else if in_scenario {
                let read = case.scenarios.last_mut().unwrap().read(line);
                assert!(read.is_some(), "{}.case:{}: cannot read {line:?}", case.name, index + 1);
            } else {
                case.parts.last_mut().unwrap().1 += &format!("{line}\n");
            }
        }
        assert!(!case.scenarios.is_empty(), "{}.case has no scenario", case.name);
        case
    }
}

impl Scenario {
    fn read(&mut self, line: &str) -> Option<()> {
        let last = self.steps.len().checked_sub(1);
        let in_doc_string = self.steps.last().is_some_and(|step| step.matches("\"\"\"").count() == 1);
        match line.trim().split_once(' ').unwrap_or((line.trim(), "")) {
            (mark, _) if in_doc_string || mark.starts_with('|') || mark == "\"\"\"" => {
                self.steps[last?] += &format!("\n{line}");
            }
            ("", _) => {}
            (">", effect) => self.effects.push(effect.into()),
            ("~", words) => self.notes.push((last?, words.into())),
            ("?", "") => self.stop.as_mut()?.try_suggestions = true,
            ("!", rest) => {
                let (status, words) = rest.split_once(' ').unwrap_or((rest, ""));
                let statuses: &[&str] = match status {
                    "failed" => &["failed"],
                    "unclear" => &["unclear"],
                    "stops" => &["failed", "unclear"],
                    _ => return None,
                };
                self.stop = Some(Stop { step: last?, statuses, words: words.into(), try_suggestions: false });
            }
            _ => self.steps.push(line.trim().into()),
        }
        Some(())
    }

    pub fn gherkin(&self) -> String {
        let step = |step: &String| {
            let has_keyword = ["Given ", "When ", "Then ", "And ", "But "].iter().any(|word| step.starts_with(word));
            format!("{}{step}\n", if has_keyword { "" } else { "* " })
        };
        format!("Scenario: {}\n{}", self.name, self.steps.iter().map(step).collect::<String>())
    }
}
