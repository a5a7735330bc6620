//! A page's controls in a few words each.

use crate::consultant::Consultant;
use crate::words::StepWords;
use sayso_page::{Area, Role};
use sayso_resolve::Want;
use sayso_view::text::{contains, fold, same};
use sayso_view::{Node, Scene, View};

/// No page has more controls than this worked through.
const MOST_CONTROLS: usize = 600;
const MOST_TWINS: usize = 3;

/// What a model is told of a control, or of a dropdown's option.
#[derive(Debug, Clone, Default)]
pub struct Listed {
    pub node: Node,
    pub name: String,
    /// Texts of its row, then the headings above it.
    pub context: Vec<String>,
    /// It lies in a row or card that has words of its own.
    pub is_in_row: bool,
    /// The contexts of the other controls that have its role and name.
    pub twins: Vec<Vec<String>>,
    pub line: String,
}

/// The controls that afford any of `wants`: the likeliest that fit in `room` characters, in the order of the page.
pub fn controls(scene: Scene, consultant: &Consultant, said: &StepWords, wants: &[Want], room: usize) -> Vec<Listed> {
    let page = scene.page;
    let affords = |node: Node| wants.iter().any(|want| want.cost(page, node).is_some_and(|cost| cost < 10));
    let usable =
        |node: &Node| page.is_control(*node) && affords(*node) && page.reachable(*node) && !page[*node].covered;
    let mut all: Vec<Listed> = Vec::new();
    for node in page.nodes().filter(usable).take(MOST_CONTROLS) {
        match all.iter().position(|other| page.same_outcome(other.node, node)) {
            Some(at) if all[at].name.is_empty() || page.holds(all[at].node, node) => all[at] = listed(page, node),
            Some(_) => {}
            None => all.push(listed(page, node)),
        }
    }
    let is_twin = |one: &Listed, other: &Listed| {
        one.node != other.node && page[one.node].role == page[other.node].role && fold(&one.name) == fold(&other.name)
    };
    let mut ranked: Vec<(f64, &Listed)> = all.iter().map(|own| (likelihood(scene, said, own), own)).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (mut kept, mut used) = (Vec::<Listed>::new(), 0);
    for (_, own) in ranked {
        if kept.iter().filter(|other| is_twin(own, other)).count() >= MOST_TWINS {
            continue;
        }
        let twins = all.iter().filter(|other| is_twin(own, other)).map(|twin| twin.context.clone()).collect();
        let mut own = Listed { twins, ..own.clone() };
        own.line = line(page, consultant, &own);
        used += own.line.len() + 4;
        if used > room {
            break;
        }
        kept.push(own);
    }
    kept.sort_by_key(|own| own.node);
    kept
}

fn listed(page: &View, node: Node) -> Listed {
    let name = page.main_name(node).map(|name| name.text.clone()).unwrap_or_default();
    let is_labelled = !page[node].label.is_empty();
    let mut context = page.distinguishing_texts(node);
    context.retain(|text| !(is_labelled && contains(&name, text)));
    // A label with its box is a row of a kind, but not one of data.
    let is_data = |row: &Node| {
        page.names_itself(*row) && page.area_of(*row, Area::Menu).is_none() && !same(page.text_of(*row), &name)
    };
    let is_in_row = !page[node].role.is_field() && page.records_of(node).next().filter(is_data).is_some();
    Listed { node, name, context, is_in_row, ..Listed::default() }
}

/// Likeness of spelling says little across languages, so the page's content comes before its frame.
fn likelihood(scene: Scene, said: &StepWords, own: &Listed) -> f64 {
    let Scene { page, history } = scene;
    let bonus = |holds: bool, worth: f64| if holds { worth } else { 0.0 };
    let in_frame = [Area::Header, Area::Footer].into_iter().any(|area| page.in_area(own.node, area));
    strsim::sorensen_dice(&fold(&said.text), &fold(&own.name))
        + bonus(own.context.iter().chain([&own.name]).any(|text| contains(&said.text, text)), 1.0)
        + bonus(history.is_fresh(page, own.node), 0.5)
        + bonus(page[own.node].role != Role::Link, 0.3)
        + bonus(!in_frame, 0.2)
        - bonus(own.name.is_empty(), 0.3)
}

fn line(page: &View, consultant: &Consultant, own: &Listed) -> String {
    let element = &page[own.node];
    let mut line = format!("{} {}", element.role.noun(), consultant.quote(&own.name, 60));
    if let Some(place) = own.context.first().filter(|_| own.is_in_row || !own.twins.is_empty()) {
        line += &format!(" for {}", consultant.quote(place, 40));
    }
    // What a field holds may be private, and is not needed.
    let states = [
        (page.is_disabled(own.node), " disabled"),
        (element.checked == Some(true), " ticked"),
        (element.role == Role::Textbox && !element.value.is_empty(), " filled"),
    ];
    line.extend(states.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word));
    if element.tag == "select" {
        line += &format!(" showing {}", consultant.quote(&element.value, 30));
    }
    line
}

/// The main heading, then the messages and what the last action brought up, each on a line.
pub fn situation(scene: Scene, consultant: &Consultant) -> String {
    let page = scene.page;
    let is_heading = |node: &Node| page[*node].level > 0 && page.visible(*node) && !page[*node].covered;
    let heading = page.nodes().filter(is_heading).min_by_key(|node| page[*node].level);
    let topic = heading.map_or(page.snapshot.title.as_str(), |node| page.text_of(node));
    let is_prose = |line: &&str| *line != topic && line.split(' ').count() > 1 && !is_all_controls(page, line);
    let fresh = scene.new_lines().into_iter().filter(is_prose).filter(|_| !scene.history.this_step().is_empty());
    let mut said: Vec<&str> = page.messages().iter().map(|message| message.text.as_str()).collect();
    for line in fresh {
        if !said.iter().any(|old| old.contains(line)) {
            said.push(line);
        }
    }
    let said = said.into_iter().take(2).map(|text| format!("It says: {}\n", consultant.quote(text, 120)));
    format!("Page: {}\n{}", consultant.quote(topic, 80), said.collect::<String>())
}

fn is_all_controls(page: &View, line: &str) -> bool {
    let is_own =
        |node: &Node| page[*node].role == Role::Text && page.visible(*node) && line.contains(page.text_of(*node));
    let in_control =
        |node: Node| page.upward(node).any(|outer| page.is_control(outer) || page[outer].role == Role::Label);
    let mut texts = page.nodes().filter(|node| !page.text_of(*node).is_empty()).filter(is_own).peekable();
    texts.peek().is_some() && texts.all(in_control)
}
