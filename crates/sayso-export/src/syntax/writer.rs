//! Writes the calls of one test or function, by a framework's table of statements.

use super::{LINE_WIDTH, Syntax};
use crate::model::{Argument, Call, Step};
use crate::names::Names;
use unicode_width::UnicodeWidthStr;

/// No template indents further.
const DEEPEST_INDENT: usize = 4;

pub struct Writer {
    syntax: &'static dyn Syntax,
    statements: toml::Table,
    names: Names,
    /// The locators that have a name, with it.
    locals: Vec<(String, String)>,
    lines: Vec<String>,
}

impl Writer {
    pub fn new(syntax: &'static dyn Syntax, steps: &[Step], taken: &[String]) -> Self {
        let mut names = Names::default();
        let assigned = steps.iter().flat_map(|step| &step.calls).flat_map(|call| &call.assigns);
        assigned.chain(taken).for_each(|name| drop(names.identifier(name, "value")));
        Self {
            syntax,
            statements: syntax.statements().parse().unwrap_or_default(),
            names,
            locals: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// The name of a constant that holds the locator, which is declared unless it has been.
    pub(super) fn local(&mut self, words: &str, code: String) -> String {
        if let Some((name, _)) = self.locals.iter().find(|(_, own)| *own == code) {
            return name.clone();
        }
        let name = self.syntax.name(&self.names.identifier(words, "locator"), false);
        self.write("local", false, &name, std::slice::from_ref(&code));
        self.locals.push((name.clone(), code));
        name
    }

    /// Its lines, without the indentation that the template adds.
    pub fn step(&mut self, step: &Step) -> Vec<String> {
        step.calls.iter().for_each(|call| self.call(call));
        let mut lines = std::mem::take(&mut self.lines);
        lines.dedup_by(|one, other| {
            one == other
                && step
                    .calls
                    .iter()
                    .all(|call| call.method == "count" || call.method == "settled" || call.method == "contains")
        });
        lines
    }

    fn call(&mut self, call: &Call) {
        let syntax = self.syntax;
        let argument = |argument: &Argument| match argument {
            Argument::Text(text) => syntax.text(text),
            Argument::Number(number) => number.to_string(),
            Argument::Element(element) => syntax.element(element, self),
            Argument::List(texts) => {
                texts.iter().map(|own| syntax.text(own)).collect::<Vec<_>>().join(syntax.separator())
            }
            Argument::Function(name) => syntax.name(name, true),
            Argument::Code(code) => code.to_string(),
        };
        let arguments: Vec<String> = call.arguments.iter().map(argument).collect();
        let method = if call.method == "call" && arguments.last().is_some_and(String::is_empty) {
            "call_bare"
        } else {
            call.method
        };
        self.write(
            method,
            call.negated,
            &call.assigns.as_ref().map(|own| syntax.name(own, false)).unwrap_or_default(),
            &arguments,
        );
        if method == "switch_tab" {
            self.locals.clear();
        }
    }

    /// In a statement, `§0` is the first argument, `§v` the variable, and `§n` the table's `not` if the call is negated.
    /// A negated call takes the statement `not_METHOD` if there is one.
    fn write(&mut self, method: &str, negated: bool, variable: &str, arguments: &[String]) {
        let get = |key: &str| self.statements.get(key).and_then(toml::Value::as_str);
        let statement = get(&format!("not_{method}"))
            .filter(|_| negated)
            .or(get(method).filter(|own| !negated || own.contains("§n")));
        let missing = || {
            (
                get("fail").unwrap_or_default(),
                vec![self.syntax.quote(&format!("this step cannot be exported: there is no code for {method}"))],
            )
        };
        let (statement, arguments) = statement.map_or_else(missing, |own| (own, arguments.to_vec()));
        let fill = |line: &str| {
            let mut parts = line.split('§');
            let start = parts.next().unwrap_or_default().to_string();
            parts.fold(start, |line, part| {
                let (key, rest) = part.split_at_checked(1).unwrap_or_default();
                let own = match key {
                    "v" => variable,
                    "n" => get(if negated { "not" } else { "is" }).unwrap_or_default(),
                    _ => key.parse().ok().and_then(|at: usize| arguments.get(at)).map_or("", String::as_str),
                };
                line + own + rest
            })
        };
        let fit = |line: String| {
            if line.width() + DEEPEST_INDENT > LINE_WIDTH { self.syntax.long_line(line) } else { vec![line] }
        };
        let lines: Vec<String> = statement.lines().map(fill).flat_map(fit).collect();
        self.lines.extend(lines);
    }
}
