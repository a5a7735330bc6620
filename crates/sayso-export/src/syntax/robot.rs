use super::{Syntax, Writer, is_unseen};
use crate::model::{Element, Fragment, Text};
use crate::names::capitals;

const GAP: &str = "    ";

/// Robot Framework's space-separated format.
pub struct Robot;

impl Syntax for Robot {
    fn suite_path(&self, id: &str) -> String {
        format!("tests/{id}.robot")
    }

    fn quote(&self, text: &str) -> String {
        cell(&text.into())
    }

    fn statements(&self) -> &'static str {
        include_str!("../../templates/robot/statements.toml")
    }

    fn text(&self, text: &Text) -> String {
        cell(text)
    }

    fn element(&self, element: &Element, _: &mut Writer) -> String {
        let hosts: String = element.hosts().map(|css| format!("css:{css} >> ")).collect();
        let strategy = if element.is_css {
            "css:"
        } else if hosts.is_empty() {
            ""
        } else {
            "xpath:"
        };
        cell(&element.path.after(&(hosts + strategy)))
    }

    fn name(&self, snake: &str, is_function: bool) -> String {
        if is_function { capitals(snake, " ") } else { format!("${{{snake}}}") }
    }

    fn separator(&self) -> &'static str {
        GAP
    }

    fn long_line(&self, line: String) -> Vec<String> {
        let mut cells: Vec<&str> = line.split(GAP).collect();
        let keyword =
            if line.starts_with("Wait Until Keyword") { 4 } else { 1 + usize::from(cells[0].ends_with(" =")) };
        let rest = cells.split_off(keyword.min(cells.len()));
        [cells.join(GAP)].into_iter().chain(rest.into_iter().map(|own| format!("...{GAP}{own}"))).collect()
    }

    fn comment(&self, text: &str) -> String {
        format!("# {text}")
    }
}

/// One cell that Robot Framework reads back as this text, and never as syntax.
fn cell(text: &Text) -> String {
    let piece = |piece: &Fragment| match piece {
        Fragment::Literal(text) => literal(text),
        Fragment::Secret(variable) => format!("%{{{variable}}}"),
        Fragment::Parameter(name) | Fragment::Variable(name) => format!("${{{name}}}"),
    };
    let mut cell: String = text.0.iter().map(piece).collect();
    // What comes before the first `=` would name an argument, if it can be a name.
    let can_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_$%{}".contains(c));
    if cell.split_once('=').is_some_and(|(name, _)| can_name(name)) {
        cell = cell.replace('=', r"\=");
    }
    if let Some(rest) = cell.strip_prefix(' ') {
        cell = format!("${{SPACE}}{rest}");
    }
    if let Some(rest) = cell.strip_suffix(' ') {
        cell = format!("{rest}${{SPACE}}");
    }
    match cell.as_str() {
        "" => "${EMPTY}".into(),
        _ if cell.starts_with(['#', '*', '|']) || cell.starts_with("...") => format!("\\{cell}"),
        _ => cell,
    }
}

fn literal(text: &str) -> String {
    let (mut cell, mut characters) = (String::new(), text.chars().peekable());
    while let Some(c) = characters.next() {
        match c {
            '\\' => cell.push_str(r"\\"),
            '\n' => cell.push_str(r"\n"),
            '\t' => cell.push_str(r"\t"),
            ' ' if cell.ends_with(' ') => cell.push_str("${SPACE}"),
            '$' | '@' | '&' | '%' if characters.peek() == Some(&'{') => cell.extend(['\\', c]),
            // After a variable, it would pick an item of it.
            '[' if cell.is_empty() || cell.ends_with("${SPACE}") || cell == " " => cell.push_str(r"\["),
            c if is_unseen(c) => cell.push_str(&format!("\\u{:04x}", u32::from(c))),
            c => cell.push(c),
        }
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_never_syntax() {
        for (text, written) in [
            ("", "${EMPTY}"),
            (" a   b ", "${SPACE}a ${SPACE} b${SPACE}"),
            ("#1 ${x} %{y}", r"\#1 \${x} \%{y}"),
            ("value=1", r"value\=1"),
            ("//a[@id='x']", "//a[@id='x']"),
            ("...", r"\..."),
            ("a  [0]", r"a ${SPACE}\[0]"),
        ] {
            assert_eq!(Robot.quote(text), written);
        }
    }
}
