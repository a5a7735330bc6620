//! The states and their connections as a picture: a tree of the shortest ways, with the other ways behind it.

use crate::{Edge, Report};
use std::collections::VecDeque;

const WIDTH: usize = 210;
const HEIGHT: usize = 42;
const COLUMN: usize = WIDTH + 130;
const ROW: usize = HEIGHT + 14;
const MARGIN: usize = 20;
const STYLE: &str = "\
.map{font:12px system-ui,sans-serif;--paper:#fff;--ink:#1f2430;--dim:#5d6575;--box:#f3f5f9;--red:#b3261e;--pale:#fdecea;--green:#1b7a3d}\
@media(prefers-color-scheme:dark){.map{--paper:#14171d;--ink:#e6e9ef;--dim:#9aa3b5;--box:#20252f;--red:#ff8a80;--pale:#3a1f1f;--green:#7fd99a}}\
.map .paper{fill:var(--paper)}.map text{fill:var(--dim)}.map .name{fill:var(--ink);font-weight:600}\
.map .state rect{fill:var(--box);stroke:var(--dim)}.map .faulty rect{fill:var(--pale);stroke:var(--red);stroke-width:2}\
.map .tested:not(.faulty) rect{stroke:var(--green);stroke-width:2}\
.map path{fill:none;stroke:var(--dim)}.map .other{opacity:.15}.map .other:hover{opacity:1}";

struct Node<'e> {
    column: usize,
    row: usize,
    way_in: Option<&'e Edge>,
}

/// `shown` masks the secrets in a text.
pub fn map_svg(report: &Report, shown: &dyn Fn(&str) -> String) -> String {
    let nodes = lay_out(report.states.len(), &report.edges);
    let corner = |state: usize| (MARGIN + nodes[state].column * COLUMN, MARGIN + nodes[state].row * ROW);
    let text = |text: &str, most: usize| escaped(&shown(text), most);
    let mut body = String::new();
    for edge in &report.edges {
        let ((left, top), (x, y)) = (corner(edge.from), corner(edge.to));
        let (from_x, from_y, y) = (left + WIDTH, top + HEIGHT / 2, y + HEIGHT / 2);
        let is_way_in = nodes[edge.to].way_in == Some(edge);
        let (class, bend) = if is_way_in { ("way", x - 110.min(x)) } else { ("other", x - 60.min(x)) };
        let line = format!("M{from_x} {from_y}C{} {from_y} {from_x} {y} {bend} {y}H{x}", from_x + 20);
        body += &format!("<path class=\"{class}\" d=\"{line}\"><title>{}</title></path>\n", text(&edge.label, 80));
        if is_way_in {
            body += &format!(
                "<text x=\"{}\" y=\"{}\" text-anchor=\"end\">{}</text>\n",
                x - 4,
                y - 4,
                text(&edge.label, 17)
            );
        }
    }
    for (index, state) in report.states.iter().enumerate() {
        let findings: Vec<String> = report
            .findings
            .iter()
            .filter(|own| own.state == index)
            .map(|own| format!("\n{}", text(&own.message, 200)))
            .collect();
        let tests = report.suite.iter().filter(|own| own.state == index);
        let tests: Vec<String> = tests.map(|own| format!("\n{}", text(&own.name, 200))).collect();
        let ((x, y), mut class, mut mark) = (corner(index), String::from("state"), String::new());
        for (all, name, sign) in [(&findings, "faulty", '✗'), (&tests, "tested", '✓')] {
            if !all.is_empty() {
                class += &format!(" {name}");
                mark += &format!("{sign}{} ", all.len());
            }
        }
        body += &format!(
            "<g class=\"{class}\" transform=\"translate({x} {y})\"><title>{}{}</title>\
             <rect width=\"{WIDTH}\" height=\"{HEIGHT}\" rx=\"6\"/>\
             <text class=\"name\" x=\"8\" y=\"17\">{mark}{}</text><text x=\"8\" y=\"33\">{}</text></g>\n",
            text(&state.url, 200),
            findings.concat() + &tests.concat(),
            text(&state.title, 25),
            text(&state.route, 30)
        );
    }
    let width = 2 * MARGIN + WIDTH + nodes.iter().map(|node| node.column * COLUMN).max().unwrap_or(0);
    let height = 2 * MARGIN + HEIGHT + nodes.iter().map(|node| node.row * ROW).max().unwrap_or(0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"map\" width=\"{width}\" height=\"{height}\" role=\"img\" \
         aria-label=\"A map of {} states\">\n<style>{STYLE}</style>\n\
         <rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n{body}</svg>\n",
        nodes.len()
    )
}

/// A state's column is its distance from the start, and its first follower shares its row.
fn lay_out(count: usize, edges: &[Edge]) -> Vec<Node<'_>> {
    let mut nodes: Vec<Node> = (0..count).map(|_| Node { column: 0, row: 0, way_in: None }).collect();
    let (mut is_placed, mut roots, mut followers) = (vec![false; count], Vec::new(), vec![Vec::new(); count]);
    for root in 0..count {
        let mut queue: VecDeque<usize> =
            (!std::mem::replace(&mut is_placed[root], true)).then_some(root).into_iter().collect();
        roots.extend(&queue);
        while let Some(from) = queue.pop_front() {
            for edge in
                edges.iter().filter(|edge| edge.from == from && !std::mem::replace(&mut is_placed[edge.to], true))
            {
                nodes[edge.to] = Node { column: nodes[from].column + 1, row: 0, way_in: Some(edge) };
                followers[from].push(edge.to);
                queue.push_back(edge.to);
            }
        }
    }
    let (mut row, mut stack): (usize, Vec<usize>) = (0, roots.into_iter().rev().collect());
    while let Some(state) = stack.pop() {
        nodes[state].row = row;
        row += usize::from(followers[state].is_empty());
        stack.extend(followers[state].iter().rev());
    }
    nodes
}

fn escaped(text: &str, most: usize) -> String {
    let cut = text.chars().take(most).chain((text.chars().count() > most).then_some('…'));
    cut.map(|c| match c {
        '<' | '>' | '&' | '"' => format!("&#{};", u32::from(c)),
        _ if c.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&c) => " ".into(),
        _ => c.into(),
    })
    .collect()
}
