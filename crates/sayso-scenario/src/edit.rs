//! Changes to a document's steps that leave its other lines as they are. Each gives the new source.

use crate::gherkin::Dialect;
use crate::plain::list_number;
use crate::{Document, Format, Intent, Step};
use std::ops::Range;

impl Document {
    /// Puts `text` in the place of a range of the source that lies in a step's words.
    pub fn splice(&self, range: Range<usize>, text: &str) -> Option<String> {
        let in_table = self.line_at(range.start).trim_start().starts_with('|');
        let text = match self.format {
            Format::GeniaJson => serde_json::to_string(text).ok()?.get(1..)?.strip_suffix('"')?.to_string(),
            _ if in_table => text.replace('|', "\\|"),
            _ => text.into(),
        };
        Some(format!("{}{text}{}", self.source.get(..range.start)?, self.source.get(range.end..)?))
    }

    /// A new step just before `next`.
    pub fn insert_before(&self, next: &Step, is_first: bool, text: &str) -> Option<String> {
        let start = self.line_start(next.span.start);
        let keyword = if is_first { next.keyword.clone() } else { self.keyword(None) };
        match self.sibling_line(next, &keyword, text, -1) {
            Some(line) => Some(format!("{}{line}\n{}", self.source.get(..start)?, self.source.get(start..)?)),
            None => self.splice(next.span.start..next.span.start, &format!("{text}. ")),
        }
    }

    /// A new step after `last` and all that belongs to it.
    pub fn insert_after(&self, last: &Step, intent: Intent, text: &str) -> Option<String> {
        let keyword = self.keyword(Some(intent).filter(|intent| *intent != last.intent));
        let Some(line) = self.sibling_line(last, &keyword, text, 1) else {
            let has_stop = self.source.get(last.span.clone())?.ends_with('.');
            let joined = if has_stop { format!(" {text}.") } else { format!(". {text}") };
            return self.splice(last.span.end..last.span.end, &joined);
        };
        let indent = |line: &str| line.len() - line.trim_start().len();
        let own_line = self.line_at(last.span.start);
        let mut end = self.line_start(last.span.end) + self.line_at(last.span.end).len();
        let (mut in_doc_string, rest) = (false, self.source.get(end + 1..).unwrap_or_default());
        for line in rest.lines() {
            let is_fence = ["\"\"\"", "```"].iter().any(|fence| line.trim_start().starts_with(fence));
            let is_its_table = !last.table.is_empty() && line.trim_start().starts_with('|') && !own_line.contains('|');
            if !(in_doc_string
                || is_fence
                || is_its_table
                || indent(line) > indent(own_line) && !line.trim().is_empty())
            {
                break;
            }
            in_doc_string ^= is_fence;
            end += line.len() + 1;
        }
        Some(format!("{}\n{line}{}", self.source.get(..end)?, self.source.get(end..)?))
    }

    /// More fields and values in the table under a step, as rows or as columns.
    pub fn extend_table(&self, step: &Step, pairs: &[(String, String)], as_rows: bool) -> Option<String> {
        let mut lines: Vec<String> = self.source.split('\n').map(String::from).collect();
        let first = (step.line..lines.len()).find(|at| lines[*at].trim_start().starts_with('|'))?;
        let count = lines[first..].iter().take_while(|line| line.trim_start().starts_with('|')).count();
        let cell = |text: &String| text.replace('\\', "\\\\").replace('|', "\\|");
        let last = first + count - 1;
        if as_rows {
            let (indent, cells) = lines[last].split_once('|')?;
            let widths: Vec<usize> = cells.split('|').map(|cell| cell.chars().count().saturating_sub(2)).collect();
            let (indent, left, right) = (indent.to_string(), *widths.first()?, *widths.get(1)?);
            let row =
                |(name, value): &(String, String)| format!("{indent}| {:left$} | {:right$} |", cell(name), cell(value));
            lines.splice(last + 1..last + 1, pairs.iter().map(row));
        } else {
            for (name, value) in pairs {
                let width = name.chars().count().max(value.chars().count());
                for (at, line) in lines.iter_mut().enumerate().take(last + 1).skip(first) {
                    let text = if at == first {
                        cell(name)
                    } else if at == last {
                        cell(value)
                    } else {
                        "-".repeat(width)
                    };
                    *line = format!("{} {text:width$} |", line.trim_end());
                }
            }
        }
        Some(lines.join("\n"))
    }

    fn line_start(&self, offset: usize) -> usize {
        self.source.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1)
    }

    fn line_at(&self, offset: usize) -> &str {
        self.source.get(self.line_start(offset)..).and_then(|rest| rest.lines().next()).unwrap_or_default()
    }

    /// `None` is "And".
    fn keyword(&self, intent: Option<Intent>) -> String {
        let dialect = Dialect::named(self.language.as_deref().unwrap_or("en"));
        dialect.and_then(|dialect| dialect.keyword(intent)).unwrap_or("*").into()
    }

    /// A line shaped like that of `step`. `None` where steps run on in one line. `shift` is added to a list's number.
    fn sibling_line(&self, step: &Step, keyword: &str, text: &str, shift: isize) -> Option<String> {
        let (line, start) = (self.line_at(step.span.start), self.line_start(step.span.start));
        let before = self.source.get(start..step.span.start)?;
        let indent = &line[..line.len() - line.trim_start().len()];
        let stop = if line.trim_end().ends_with('.') { "." } else { "" };
        match self.format {
            Format::GeniaJson | Format::Sheet => None,
            Format::Gherkin => Some(format!("{indent}{keyword} {text}")),
            _ if line.trim_start().starts_with('|') => {
                let (own, count) =
                    (before.matches('|').count(), line.matches('|').count() - line.matches("\\|").count());
                let cell = |at: usize| if at == own { format!(" {} |", text.replace('|', "\\|")) } else { " |".into() };
                Some(format!("{indent}|{}", (1..count.max(own + 1)).map(cell).collect::<String>()))
            }
            _ if before.trim().is_empty() => (self.format != Format::Prose
                || line.trim_end().len() <= step.span.end - start + 1)
                .then(|| format!("{indent}{text}{stop}")),
            // The number of the step before stands twice, so that no other line changes.
            _ => Some(match list_number(before)? {
                Some(number) => {
                    let new = number.saturating_add_signed(shift);
                    format!("{}{text}{stop}", before.replacen(&number.to_string(), &new.to_string(), 1))
                }
                None => format!("{before}{text}{stop}"),
            }),
        }
    }
}
