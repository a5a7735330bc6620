//! Columns, in tables and in grids that only look like one.

use crate::facts::Node;
use crate::view::View;
use sayso_page::Role;

impl View<'_> {
    pub fn cells(&self, row: Node) -> impl Iterator<Item = Node> {
        self.children(row).filter(|cell| matches!(self[*cell].role, Role::Cell | Role::Columnheader | Role::Rowheader))
    }

    /// A header cell that has a row to itself, and so is the title of the rows below.
    pub fn is_table_title(&self, node: Node) -> bool {
        self[node].tag == "th"
            && self[node].span > 1
            && self.parent(node).is_some_and(|row| self.cells(row).count() == 1)
    }

    /// The header of the column that the element is in.
    pub fn column_header(&self, node: Node) -> Option<Node> {
        match self.upward(node).find(|outer| matches!(self[*outer].role, Role::Cell | Role::Rowheader)) {
            Some(cell) => self.table_header(cell),
            None => self.records_of(node).find_map(|record| self.header_above(node, record)),
        }
    }

    fn table_header(&self, cell: Node) -> Option<Node> {
        let row = self.parent(cell)?;
        let table = self.enclosing(row, Role::Table)?;
        let width = |cell: Node| usize::from(self[cell].span.max(1));
        let column: usize = self.cells(row).take_while(|other| *other != cell).map(width).sum();
        let heads = |other: &Node| {
            let in_head = self.parent(*other).is_some_and(|parent| self[parent].tag == "thead");
            self[*other].role == Role::Row
                && self.cells(*other).count() > 1
                && (in_head
                    || self
                        .cells(*other)
                        .filter(|cell| !self.text_of(*cell).is_empty())
                        .all(|cell| self[cell].role != Role::Cell))
        };
        // Tables with a fixed header keep it in a table of its own, just before.
        let is_headless = self.subtree(table).take(60).all(|own| self[own].role != Role::Columnheader);
        let is_as_wide = |outer: &Node| self[*outer].rect.3 < self[table].rect.3.saturating_add(120);
        let around = self.upward(table).take(7).take_while(is_as_wide).filter(|_| is_headless);
        let start = self.upward(table).take(3).chain(around).min().unwrap_or(table);
        let all = self.caches.header_rows.get_or_init(|| self.nodes().filter(heads).collect());
        let between = |from: Node, to: Node| {
            all[all.partition_point(|own| *own < from)..all.partition_point(|own| *own < to)].iter().rev().copied()
        };
        let rows = between(table, row).chain(between(start, table).take(1));
        let header_in = |head: Node| {
            let mut end = 0;
            self.cells(head).find(|header| {
                end += width(*header);
                end > column
            })
        };
        // A row of filters may stand between the headers and the data.
        let is_filters = |head: &Node| {
            self.fields_in(*head).next().is_some() && self.cells(*head).all(|own| self[own].role == Role::Cell)
        };
        rows.filter(|head| !self.text_of(*head).is_empty() && !is_filters(head))
            .find_map(header_in)
            .filter(|header| !self.content(*header).is_empty())
    }

    /// A short text over the element, in a line of several just above the first record.
    fn header_above(&self, node: Node, record: Node) -> Option<Node> {
        let first = *self.list_of(record).first()?;
        let (own, top) = (self[node].rect, self[first].rect.1);
        let line: Vec<Node> = (first.saturating_sub(60)..first)
            .filter(|text| {
                self[*text].role == Role::Text && self.visible(*text) && (1..40).contains(&self.text_of(*text).len())
            })
            .filter(|text| (0..90).contains(&top.saturating_sub(self[*text].rect.1)))
            .collect();
        let last = *line.last()?;
        let line: Vec<Node> =
            line.into_iter().filter(|text| self[*text].rect.1.abs_diff(self[last].rect.1) < 6).collect();
        let over = |text: &Node| {
            let cell = self.upward(*text).skip(1).find(|outer| !self[*outer].inline).map(|cell| self[cell].rect);
            cell.is_some_and(|cell| {
                cell.2 < self[first].rect.2
                    && (cell.0..cell.0.saturating_add(cell.2)).contains(&own.0.saturating_add(own.2 / 2))
            })
        };
        if line.len() < 2 { None } else { line.into_iter().find(over) }
    }
}
