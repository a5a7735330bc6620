//! Identifiers, made from a tester's words.

use std::collections::HashSet;

const LONGEST: usize = 60;

/// Taken in TypeScript, Python, Java or Robot Framework, or by the templates.
const RESERVED: &str = "abstract and app arguments as assert async await background boolean break browser byte case \
    catch char class const context continue curdir debugger def default del delete do double elif else empty enum eval \
    except execdir export extends false final finally float for from function global goto if implements import in \
    instanceof int interface is lambda let long name native new none nonlocal not null options or package page pass \
    playwright private protected public pytest raise request return row short space static strictfp super switch \
    synchronized tempdir test this throw throws transient true try typeof var void volatile while with yield \
    base_url expect words url settled loaded secret tab steps find click fill open driver path re os device wait notify clone finalize to_string hash_code get_class notify_all \
    content copied held message output_dir page_errors page_title shown timeout width";

/// Hands out names that differ even where case and underscores don't count.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// A name in snake case that may start with a digit.
    pub fn file(&mut self, words: &str) -> String {
        let name = snake(words);
        self.unique(if name.is_empty() { "scenario" } else { &name }, |name, count| format!("{name}_{count}"))
    }

    /// A name in snake case that every language takes. `kind` mends one that they would not.
    pub fn identifier(&mut self, words: &str, kind: &str) -> String {
        let name = match snake(words) {
            name if name.is_empty() => kind.into(),
            name if name.len() == 1 || name.starts_with(|c: char| c.is_ascii_digit()) => format!("{kind}_{name}"),
            name if RESERVED.split_whitespace().any(|word| word.replace('_', "") == name.replace('_', "")) => {
                format!("{name}_{kind}")
            }
            name => name,
        };
        self.unique(&name, |name, count| format!("{name}_{count}"))
    }

    pub fn title(&mut self, title: &str) -> String {
        self.unique(&one_line(title), |title, count| format!("{title} ({count})"))
    }

    fn unique(&mut self, name: &str, numbered: impl Fn(&str, usize) -> String) -> String {
        let mut candidates = std::iter::once(name.into()).chain((2..).map(|count| numbered(name, count)));
        candidates.find(|name| self.0.insert(name.to_lowercase().replace(['_', ' '], ""))).unwrap_or_default()
    }
}

pub fn snake(words: &str) -> String {
    let words = words.split(|c: char| !c.is_alphanumeric()).map(|word| word.replace(|c: char| !c.is_ascii(), ""));
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_ascii_lowercase();
    name.truncate(LONGEST);
    name.trim_end_matches('_').into()
}

fn capitalised(word: &str) -> String {
    word.chars().enumerate().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }).collect()
}

pub fn camel(snake: &str) -> String {
    snake.split('_').enumerate().map(|(at, word)| if at == 0 { word.into() } else { capitalised(word) }).collect()
}

/// Each word with a capital, and `gap` between them.
pub fn capitals(snake: &str, gap: &str) -> String {
    snake.split('_').map(capitalised).collect::<Vec<_>>().join(gap)
}

/// Fit for a comment or a title: nothing in it ends the line.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_are_valid_and_differ() {
        let mut names = Names::default();
        let made = ["First name", "firstname", "class", "2nd", "名前"].map(|words| names.identifier(words, "value"));
        assert_eq!(made, ["first_name", "firstname_2", "class_value", "value_2nd", "value"]);
    }

    #[test]
    fn no_value_gets_the_name_of_a_variable_that_robots_statements_use() {
        let statements = include_str!("../templates/robot/statements.toml").split("${").skip(1);
        let variables = statements.filter_map(|own| Some(own.split_once('}')?.0.to_lowercase()));
        let plain: Vec<String> = variables.filter(|own| *own == snake(own)).collect();
        assert!(plain.contains(&"message".into()));
        plain.iter().for_each(|own| assert_ne!(Names::default().identifier(own, "value"), *own));
    }
}
