//! Tables and fenced blocks: steps in their own right, or the data of the step above.

use super::{Gatherer, intent};
use crate::error::SyntaxError;
use crate::piece::Piece;
use crate::plain::block::Fence;
use crate::plain::case::TITLE_LEVEL;
use crate::plain::line::Label;
use crate::plain::list::field;
use crate::plain::sentence::Passage;
use crate::plain::table::{Table, cell_lines, value};
use crate::{Intent, Step, detect, gherkin};

impl Gatherer<'_> {
    /// The step that a table or a fenced block here would belong to. An introduction has none, unless it says so.
    fn last_step(&mut self) -> Option<&mut Step> {
        let in_notes = self.in_notes() && (self.section != Some(Label::Data) || self.section_level.is_some());
        let lead_in = self.case.introduction.last_mut().filter(|step| !step.template.ends_with('.'));
        self.case.steps.last_mut().or(lead_in).filter(|_| !in_notes)
    }

    pub(super) fn table(&mut self, table: &Table) {
        let is_nested = table.indent > 0 && self.case.has_layout;
        if let Some(columns) = table.columns().filter(|_| !is_nested) {
            self.section = None;
            table.rows.iter().skip(1).for_each(|(line, cells)| self.step_row(*line, cells, &columns));
        } else if let Some(step) = self.last_step().filter(|step| step.table.is_empty()) {
            step.table = table.texts();
        } else {
            self.skip(table.rows.iter().map(|(line, _)| line.line));
        }
    }

    fn step_row(&mut self, line: Piece, cells: &[Piece], columns: &[Option<Label>]) {
        let under = |wanted: Option<Label>| -> Vec<Piece> {
            let cells = cells.iter().zip(columns).filter(|(_, label)| **label == wanted);
            cells.flat_map(|(cell, _)| cell_lines(*cell)).collect()
        };
        let title = under(Some(Label::Title)).iter().map(|cell| cell.text).collect::<Vec<_>>().join(" ");
        if !title.is_empty() && title != self.case.name {
            self.open(&title, line.line, TITLE_LEVEL);
        }
        self.case.has_layout = true;
        let mut data = under(Some(Label::Data));
        for label in [Label::Context, Label::Steps, Label::Outcome] {
            let intent = if label == Label::Steps { Intent::Action } else { intent(Some(label)) };
            let cells = under(Some(label));
            for cell in &cells {
                let mut step = self.step(&Passage::new(*cell), 0..cell.text.len(), intent);
                step.template = step.template.replace("\\|", "|");
                // Among several actions in one cell, nothing says whose the data is.
                if label == Label::Steps && cells.len() == 1 {
                    step.table = data_table(&std::mem::take(&mut data));
                }
                self.case.steps.push(step);
            }
        }
        if !data.is_empty() || !under(None).is_empty() {
            self.skip([line.line]);
        }
    }

    pub(super) fn fence(&mut self, fence: &Fence) -> Result<(), SyntaxError> {
        let info = fence.opener.trim().skip_while(|c| matches!(c, '`' | '~' | '"')).trim().text.to_lowercase();
        let is_named = matches!(info.as_str(), "gherkin" | "feature" | "cucumber");
        let is_data = self.case.has_layout && self.last_step().is_some() && (fence.opener.indent() > 0 || !is_named);
        let dialect =
            if !is_data && (is_named || info.is_empty()) { detect::gherkin_dialect(&fence.lines)? } else { None };
        let fallback = || crate::gherkin::likeliest::likeliest_dialect(&[]).filter(|_| is_named && !is_data);
        if let Some(dialect) = dialect.or_else(fallback) {
            gherkin::read(&fence.lines, dialect, self.document)?;
            self.case.embedded.append(&mut self.document.scenarios);
            self.case.has_layout = true;
        } else if let Some(step) = self.last_step().filter(|step| step.doc_string.is_none()) {
            let lines: Vec<_> = fence.lines.iter().map(|line| gherkin::dedent(*line, fence.opener)).collect();
            step.doc_string = Some(lines.join("\n"));
        } else {
            self.skip(fence.lines.iter().filter(|line| !line.trim().is_empty()).map(|line| line.line));
        }
        Ok(())
    }
}

/// `Name: Ada` lines become rows of two cells, and anything else rows of one.
fn data_table(lines: &[Piece]) -> Vec<Vec<String>> {
    let fields: Option<_> = lines.iter().map(|line| field(line.text)).collect();
    fields.unwrap_or_else(|| lines.iter().map(|line| vec![value(line.text)]).collect())
}
