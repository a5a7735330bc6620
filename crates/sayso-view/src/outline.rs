//! The page as an indented tree of roles, names, states and text, for a model, an agent or a person to read.

use crate::facts::Node;
use crate::history::Scene;
use crate::words::Wording;
use crate::words::text::{contains, shorten};
use sayso_page::{Area, NameSource, Role};

const LONGEST_NAME: usize = 70;
const LONGEST_TEXT: usize = 160;
const ROWS_KEPT: usize = 6;
const PARTS_OF_A_LINE: usize = 14;
const OPTIONS_KEPT: usize = 12;

/// How an outline is to be written.
pub struct Outline<'o> {
    pub scene: Scene<'o>,
    /// Lines that share words with this are the last to be left out.
    pub about: &'o str,
    /// In bytes.
    pub room: usize,
    /// Otherwise a text field shows its value only if the scenario has typed it.
    pub shows_values: bool,
    /// Hides secrets. It sees each text before that is cut.
    pub veil: &'o dyn Fn(&str) -> String,
    pub ref_of: &'o dyn Fn(Node) -> String,
}

struct Line {
    depth: usize,
    text: String,
    /// The least are left out first.
    worth: u8,
}

/// How an outline names an element.
pub fn ref_of(node: Node) -> String {
    format!("e{node}")
}

pub fn node_of(reference: &str) -> Option<Node> {
    reference.trim().strip_prefix('e')?.parse().ok()
}

impl Outline<'_> {
    pub fn write(&self) -> String {
        let (page, about) = (self.scene.page, self.scene.page.vocabulary.wording(self.about));
        if let Some(dialog) = &page.snapshot.dialog {
            return format!(
                "browser dialog ({}) {}",
                sayso_page::lower(dialog.kind),
                self.quote(&dialog.message, LONGEST_TEXT)
            );
        }
        let mut lines = Vec::new();
        page.nodes().take(1).for_each(|root| self.walk(root, 0, &about, &mut lines));
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|at| std::cmp::Reverse(lines[*at].worth));
        let (mut kept, mut used) = (vec![false; lines.len()], 0);
        for at in order {
            let size = lines[at].depth + lines[at].text.len() + 1;
            kept[at] = used + size <= self.room;
            used += size * usize::from(kept[at]);
        }
        let mut text = format!(
            "title {}, at {}",
            self.quote(&page.snapshot.title, LONGEST_NAME),
            self.quote(crate::text::path_of(&page.snapshot.url), LONGEST_NAME)
        );
        text.extend(
            (page.snapshot.tabs.len() > 1)
                .then(|| format!(", tab {} of {}", page.snapshot.tab + 1, page.snapshot.tabs.len())),
        );
        for (at, line) in lines.iter().enumerate().filter(|(at, _)| kept[*at] || *at == 0 || kept[at - 1]) {
            text += &format!("\n{}{}", " ".repeat(line.depth), if kept[at] { &line.text } else { "…" });
        }
        text
    }

    /// One element, with the row or dialog that it is in.
    pub fn line_of(&self, node: Node) -> String {
        let page = self.scene.page;
        let own = self
            .leaf(node)
            .unwrap_or_else(|| format!("{} {}", self.quote(page.text_of(node), LONGEST_NAME), (self.ref_of)(node)));
        let around = page.row_of(node).and_then(|row| page.key_of(row)).map(|key| key.text.clone());
        let around = around.or_else(|| page.distinguishing_texts(node).into_iter().next());
        around.map_or(own.clone(), |text| format!("{own}, by {}", self.quote(&text, LONGEST_NAME)))
    }

    fn quote(&self, text: &str, limit: usize) -> String {
        format!("\"{}\"", shorten(&(self.veil)(text), limit).replace('"', "'"))
    }

    fn is_on_show(&self, node: Node) -> bool {
        let page = self.scene.page;
        page.is_open_to_use(node) && (page.visible(node) || page.is_control(node))
    }

    /// A control, a picture with a name, or a text that holds no control.
    fn leaf(&self, node: Node) -> Option<String> {
        let (page, element) = (self.scene.page, &self.scene.page[node]);
        let mut inner = page.subtree(node).skip(1).filter(|own| page.reachable(*own));
        let text = page.text_of(node);
        let is_wrapper = element.role == Role::Generic || element.role == Role::Treeitem || text.len() > LONGEST_TEXT;
        if page.is_control(node) && !(is_wrapper && !element.role.is_input() && inner.any(|own| page.is_control(own))) {
            return Some(self.control(node));
        }
        let (is_heading, is_said) = (element.level > 0, text.contains(|c: char| c.is_alphanumeric()));
        let is_one_line = !text.contains('\n') && !matches!(element.role, Role::Row | Role::Table | Role::Dialog);
        match element.role {
            Role::Img => page
                .main_name(node)
                .filter(|name| name.source <= NameSource::Icon)
                .map(|name| format!("image {} {}", self.quote(&name.text, LONGEST_NAME), (self.ref_of)(node))),
            _ if !is_said
                || !is_one_line
                || page.subtree(node).any(|own| page.is_control(own) && page.reachable(own)) =>
            {
                None
            }
            _ => {
                let message = page.message_at(node).map(|own| {
                    format!("{} ", sayso_page::Place::Message(own.tone)).replacen("an ", "", 1).replacen("a ", "", 1)
                });
                let kind = message.or(is_heading.then(|| "heading ".into())).unwrap_or_default();
                let is_new = self.scene.history.activity.appeared.iter().any(|own| own == text);
                Some(format!(
                    "{kind}{} {}{}",
                    self.quote(text, LONGEST_TEXT),
                    (self.ref_of)(node),
                    if is_new { " new" } else { "" }
                ))
            }
        }
    }

    fn control(&self, node: Node) -> String {
        let (page, element) = (self.scene.page, &self.scene.page[node]);
        let names = page.names(node);
        let is_select = page.is_scripted_select(node);
        let caption =
            names.iter().find(|name| name.source == NameSource::Caption && is_select && element.label.is_empty());
        let name = caption.or(page.main_name(node)).map(|name| match name.source {
            NameSource::Icon => format!(" icon:{}", name.text),
            _ => format!(" {}", self.quote(&name.text, LONGEST_NAME)),
        });
        let noun = match element.role {
            _ if is_select => "dropdown".into(),
            Role::Generic => "clickable".into(),
            Role::Textbox if !["", "text"].contains(&element.input_type.as_str()) => {
                format!("{} field", element.input_type)
            }
            role => role.noun(),
        };
        let mut line = format!("{noun}{} {}", name.unwrap_or_default(), (self.ref_of)(node));
        let value = page.shown_value(node);
        if (element.role.is_field() || is_select || element.role == Role::File) && !value.is_empty() {
            let is_known = self.shows_values
                || element.role != Role::Textbox
                || element.readonly
                || self.scene.history.values.contains(&value);
            line += &if is_known && element.input_type != "password" {
                format!(" = {}", self.quote(&value, LONGEST_NAME))
            } else {
                " filled".into()
            };
        }
        let states = [
            (element.checked == Some(true), " ticked"),
            (element.checked.is_none() && page.is_checked(node), " selected"),
            (page.is_disabled(node), " disabled"),
            (element.expanded == Some(true), " open"),
            (element.expanded == Some(false) && !is_select, " closed"),
            (element.required, " required"),
            (element.invalid, " invalid"),
        ];
        line.extend(states.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word));
        let mut options: Vec<String> = element.choices.iter().map(|own| own.label.clone()).collect();
        let is_hidden = |own: &Node| !page.reachable(*own) && page[*own].role.is_pressable();
        let menu = element
            .controls
            .filter(|own| page.nodes().contains(own))
            .or_else(|| page.siblings_after(node).find(|own| page[*own].role != Role::Text));
        let items =
            menu.filter(|_| page.discloses(node)).into_iter().flat_map(|own| page.subtree(own)).filter(is_hidden);
        options.extend(items.filter_map(|own| Some(page.main_name(own)?.text.clone())));
        options.sort_by_key(|own| !contains(self.about, own));
        let listed: Vec<String> = options.iter().take(OPTIONS_KEPT).map(|own| shorten(&(self.veil)(own), 30)).collect();
        line.extend(
            (!listed.is_empty())
                .then(|| format!(" ({}{})", listed.join(", "), if options.len() > listed.len() { ", …" } else { "" })),
        );
        line
    }

    fn leaves(&self, node: Node, into: &mut Vec<String>) {
        let page = self.scene.page;
        // A field's line has its label.
        let is_repeated = page[node].role == Role::Label
            && page[node]
                .controls
                .is_some_and(|own| page.nodes().contains(&own) && page.reachable(own) && !page.holds(node, own));
        match self.is_on_show(node).then(|| self.leaf(node)).flatten() {
            _ if is_repeated => {}
            Some(leaf) => into.push(leaf),
            None => page.children(node).for_each(|child| self.leaves(child, into)),
        }
    }

    /// What a part of the page is called, if it gets a line of its own.
    fn container(&self, node: Node) -> Option<String> {
        let (page, element) = (self.scene.page, &self.scene.page[node]);
        let is_list = page
            .children(node)
            .find(|own| page[*own].role != Role::Text)
            .is_some_and(|first| page.data_row_of(first) == Some(first));
        let noun = match element.role {
            _ if !self.is_on_show(node) || page.text_of(node).is_empty() => return None,
            _ if page.is_area(node, Area::Dialog)
                && !page.upward(node).skip(1).any(|own| page.is_area(own, Area::Dialog)) =>
            {
                "dialog"
            }
            Role::Table => "table",
            Role::Banner => "header",
            Role::Contentinfo => "footer",
            Role::Complementary => "sidebar",
            Role::Navigation | Role::Menu | Role::Listbox | Role::Tablist => "menu",
            Role::Form => "form",
            Role::Frame => "frame",
            Role::Group | Role::Region if !element.name.is_empty() => "section",
            _ if is_list && page.enclosing(node, Role::Table).is_none() => "list",
            _ => return None,
        };
        let name = Some(&element.name).filter(|own| !own.is_empty() && own.len() < LONGEST_NAME);
        Some(format!(
            "{noun}{} {}",
            name.map(|own| format!(" {}", self.quote(own, LONGEST_NAME))).unwrap_or_default(),
            (self.ref_of)(node)
        ))
    }

    fn worth(&self, node: Node, text: &str, about: &Wording) -> u8 {
        let Scene { page, history } = self.scene;
        let words = page.vocabulary.wording(text);
        let shared = about.concepts().iter().filter(|own| own.len() > 2 && words.has_form_of(own)).count().min(2) as u8;
        let is_news = history.is_fresh(page, node)
            || page.message_at(node).is_some()
            || page.area_of(node, Area::Dialog).is_some();
        let is_worked = page[node].level > 0
            || page.subtree(node).any(|own| page[own].role.is_input() || page[own].role == Role::Button);
        let is_framing = page.area_of(node, Area::Footer).is_some();
        2 * shared
            + 3 * u8::from(is_news)
            + u8::from(is_worked)
            + u8::from(text.len() < 100)
            + 2 * u8::from(!is_framing)
    }

    fn walk(&self, node: Node, depth: usize, about: &Wording, lines: &mut Vec<Line>) {
        let page = self.scene.page;
        let container = self.container(node);
        let is_row = page.visible(node)
            && page.text_of(node).len() < 600
            && (page[node].role == Role::Row || page.data_row_of(node) == Some(node));
        let is_links = || {
            page.subtree(node).all(|own| !page[own].role.is_input() && page[own].level == 0)
                && page.text_of(node).len() < 200
        };
        let is_line = is_row
            || container.as_ref().map_or_else(
                || {
                    page[node].role == Role::Text
                        || page.is_control(node)
                        || !page.text_of(node).contains('\n') && page.subtree(node).len() < 30
                },
                |own| own.starts_with("menu") && is_links(),
            );
        let mut parts = Vec::new();
        if is_line {
            self.leaves(node, &mut parts);
        }
        if is_line && parts.len() <= PARTS_OF_A_LINE {
            let lead = container
                .or(is_row.then(|| format!("row {}", (self.ref_of)(node))))
                .filter(|_| parts.len() > 1 || page[node].role == Role::Row);
            let text = format!("{}{}", lead.map(|own| own + ": ").unwrap_or_default(), parts.join(" | "));
            lines.extend((!parts.is_empty()).then(|| Line { depth, worth: self.worth(node, &text, about), text }));
            return;
        }
        let depth = depth + usize::from(container.is_some());
        lines.extend(container.map(|text| Line { depth: depth - 1, text, worth: 6 }));
        let (mut rows, mut folded) = (0, 0);
        let has_rare_word = |row: Node| {
            let words = self
                .about
                .split(|c: char| !c.is_alphanumeric())
                .filter(|own| own.len() > 3 && contains(page.text_of(row), own));
            words
                .into_iter()
                .any(|word| page.children(node).filter(|own| contains(page.text_of(*own), word)).nth(2).is_none())
        };
        for child in page.children(node) {
            let is_listed = page.visible(child) && page.data_row_of(child) == Some(child);
            rows += usize::from(is_listed);
            let is_named = || {
                page.runs_in(child).take(12).any(|run| run.text.len() > 2 && contains(self.about, &run.text))
                    || has_rare_word(child)
            };
            if is_listed
                && rows > ROWS_KEPT
                && self.room < 3 * page.text().len()
                && !is_named()
                && page.siblings_after(child).any(|own| page[own].role != Role::Text)
            {
                folded += 1;
                continue;
            }
            self.walk(child, depth, about, lines);
        }
        lines.extend((folded > 0).then(|| Line { depth, text: format!("… {folded} more of {rows} rows"), worth: 6 }));
    }
}
