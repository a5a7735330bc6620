//! A form as its fields describe themselves, for those who ask about it or vary it.

use crate::facts::Node;
use crate::history::History;
use crate::view::View;
use crate::words::text::collapse;
use crate::words::{WordList, markup_words};
use sayso_page::{Action, Area, Choice, Constraints, NameSource, Role, Target};

const LONGEST_HINT: usize = 600;

#[derive(Debug, Clone, Default)]
pub struct Form {
    pub fields: Vec<Field>,
    /// It asks for a password that exists, and makes no account.
    pub logs_in: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum FieldKind {
    #[default]
    Line,
    Lines,
    Select,
    /// All the buttons of one group.
    Radio,
    Checkbox,
    File,
    /// A scripted select or a slider.
    Other,
}

#[derive(Debug, Clone, Default)]
pub struct Field {
    /// As the page shows it, without a colon or required mark.
    pub label: String,
    pub kind: FieldKind,
    pub input_type: String,
    /// The words of its `name` attribute.
    pub markup: String,
    /// An option's label; "yes" for a ticked box. Empty if it has none.
    pub value: String,
    /// For a radio button, `value` is never empty.
    pub options: Vec<Choice>,
    /// The field, or each radio button.
    pub targets: Vec<Target>,
    pub constraints: Constraints,
    pub is_required: bool,
    /// The page says so in words.
    pub is_optional: bool,
    /// Its label, placeholder and the text around it.
    pub hint: String,
    /// Its label says that it repeats another field.
    pub confirms: bool,
    /// A checkbox for terms or the like.
    pub agrees: bool,
    /// The last of the given targets that is this field, by the number that came with it.
    pub named_by: Option<usize>,
}

impl Form {
    /// The form that the action sends. `named` are the targets of the steps since the last submit.
    pub fn sent_by(page: &View, history: &History, action: &Action<Target>, named: &[(usize, Target)]) -> Option<Self> {
        let field = history.field_on(page);
        let form = match action {
            Action::Click { target, .. } => {
                let node = page.node(target.handle?)?;
                let form = page.form_of(field.filter(|_| !page[node].submits).unwrap_or(node))?;
                let is_bare_button = page.holds(form, node)
                    && (page[node].role == Role::Button || page[node].role == Role::Link && page[node].href.is_empty())
                    && !page[node].has_popup
                    && page[node].expanded.is_none()
                    && page.area_of(node, Area::Popup).is_none_or(|popup| page.holds(popup, form));
                let sends = field
                    .is_some_and(|field| page.submit_button(form, field).map_or(is_bare_button, |own| own == node));
                (page[node].submits || sends).then_some(form)?
            }
            Action::Press { keys, .. } if keys == "Enter" => {
                let field = field.filter(|field| page[*field].tag == "input" && page[*field].focused)?;
                page.form_of(field).or(page.parent(field))?
            }
            _ => return None,
        };
        Some(Self::at(page, form, named)).filter(|form| !form.fields.is_empty())
    }

    /// The form of the field that was filled last.
    pub fn being_filled(page: &View, history: &History, named: &[(usize, Target)]) -> Option<Self> {
        let form = Self::at(page, page.form_of(history.field_on(page)?)?, named);
        form.named().next().is_some().then_some(form.clone())
    }

    pub fn named(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.named_by.is_some())
    }

    /// A form that marks some fields as required shows that the others are not.
    pub fn shows_optional(&self, field: &Field) -> bool {
        let is_preference = field.kind == FieldKind::Checkbox && !field.agrees;
        !field.is_required && (field.is_optional || is_preference || self.fields.iter().any(|own| own.is_required))
    }

    /// The empty fields that no step names, and that the form may need.
    pub fn missing(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|own| own.named_by.is_none() && own.value.is_empty() && !self.shows_optional(own))
    }

    pub fn at(page: &View, form: Node, named: &[(usize, Target)]) -> Self {
        let named: Vec<(usize, Node)> =
            named.iter().filter_map(|(number, target)| Some((*number, page.current(target).ok()?))).collect();
        // Some frameworks put one form around the whole page.
        let in_frame = |node: Node| page.in_area(node, Area::Header) && page.area_of(node, Area::Header) > Some(form);
        let is_own = |node: &Node| {
            let element = &page[*node];
            element.role.is_input()
                && page.is_control(*node)
                && (element.form == Some(form) || element.form.is_none() && page.holds(form, *node))
                && page.reachable(*node)
                && !(element.disabled || element.covered || element.readonly && element.role == Role::Textbox)
                && !in_frame(*node)
                && !is_trap(page, *node)
        };
        let mut groups: Vec<Vec<Node>> = Vec::new();
        for node in page.nodes().filter(is_own) {
            let is_sibling = |group: &&mut Vec<Node>| {
                let both_radios = page[node].role == Role::Radio && page[group[0]].role == Role::Radio;
                both_radios && page[group[0]].field_name == page[node].field_name
            };
            match groups.iter_mut().find(is_sibling) {
                Some(group) => group.push(node),
                None => groups.push(vec![node]),
            }
        }
        let fields: Vec<Field> = groups.iter().map(|nodes| field(page, form, nodes, &named)).collect();
        let passwords = fields.iter().filter(|field| field.input_type == "password").count();
        let says_log_in =
            page.subtree(form).any(|node| page[node].role == Role::Button && page.means(node, &["login"]));
        Self { fields, logs_in: passwords == 1 && says_log_in }
    }
}

/// A text field that is parked out of sight catches robots.
fn is_trap(page: &View, node: Node) -> bool {
    page[node].role == Role::Textbox && !page.visible(node)
}

fn field(page: &View, form: Node, nodes: &[Node], named: &[(usize, Node)]) -> Field {
    let (node, element) = (nodes[0], &page[nodes[0]]);
    let name = |node: Node| page.main_name(node).map(|name| name.text.clone()).unwrap_or_default();
    let kind = match element.role {
        _ if element.tag == "select" => FieldKind::Select,
        Role::Textbox if element.tag == "input" => FieldKind::Line,
        Role::Textbox => FieldKind::Lines,
        Role::Combobox if !element.choices.is_empty() => FieldKind::Line,
        Role::Radio => FieldKind::Radio,
        Role::File => FieldKind::File,
        role if role.is_tickable() => FieldKind::Checkbox,
        _ => FieldKind::Other,
    };
    let radio = |node: &Node| Choice {
        label: name(*node),
        value: name(*node),
        selected: page[*node].checked == Some(true),
        disabled: false,
    };
    let options = if kind == FieldKind::Radio { nodes.iter().map(radio).collect() } else { element.choices.clone() };
    let chosen = options.iter().find(|option| option.selected && !option.value.is_empty());
    let value = match kind {
        FieldKind::Select | FieldKind::Radio => chosen.map(|option| option.label.clone()).unwrap_or_default(),
        FieldKind::Checkbox => if element.checked == Some(true) { "yes" } else { "" }.into(),
        _ => page.shown_value(node),
    };
    let own_box = own_box(page, form, nodes);
    let caption = if kind == FieldKind::Radio { group_label(page, node, own_box) } else { shown_label(page, node) };
    let label = collapse(caption.trim_matches(|c: char| c.is_whitespace() || "*:：".contains(c)));
    let around = if kind == FieldKind::Radio { String::new() } else { text_around(page, form, node, own_box) };
    let hint = [&caption, &element.placeholder, &element.title, &around].map(|text| text.trim()).join("\n");
    let says = |text: &str, class| page.vocabulary.mentions(text, class);
    let is_optional = says(&hint, WordList::Optional);
    let marked_by_class = || {
        let labels =
            page.nodes().filter(|label| page[*label].role == Role::Label && page[*label].controls == Some(node));
        labels
            .chain(page.upward(node).take_while(|outer| *outer >= own_box))
            .any(|own| page.markup(own).iter().any(|word| word == "required"))
    };
    let is_starred = caption.contains('*') || around.lines().any(|line| line.trim() == "*");
    let is_marked =
        element.required || !is_optional && (is_starred || says(&caption, WordList::Required) || marked_by_class());
    let is_it = |target: Node| nodes.contains(&target) || kind == FieldKind::Other && page.holds(own_box, target);
    Field {
        confirms: page.vocabulary.wording(&label).has("confirm"),
        agrees: kind == FieldKind::Checkbox && says(&label, WordList::Agreement),
        label,
        kind,
        input_type: element.input_type.clone(),
        markup: markup_words(&element.field_name).join(" "),
        value,
        options,
        targets: nodes.iter().map(|node| page.target(*node)).collect(),
        constraints: element.constraints.as_deref().cloned().unwrap_or_default(),
        is_required: is_marked,
        is_optional,
        hint,
        named_by: named.iter().rev().find(|(_, target)| is_it(*target)).map(|(number, _)| *number),
    }
}

/// The label's first line, with its marks.
fn shown_label(page: &View, node: Node) -> String {
    let names = page.names(node);
    let main = page.main_name(node).map(|name| name.text.as_str()).unwrap_or_default();
    // A label around a field also holds its hint and its options.
    let shorter =
        names.iter().filter(|name| name.source == NameSource::Line && !name.trimmed && main.starts_with(&name.text));
    let text = shorter.min_by_key(|name| name.text.len()).map_or(main, |name| &name.text);
    let is_starred =
        [page[node].label.clone(), page.caption(node).filter(|_| page[node].label.is_empty()).unwrap_or_default()]
            .iter()
            .any(|label| label.contains('*'));
    format!("{text}{}", if is_starred { "*" } else { "" })
}

/// The largest box inside the form that holds this field and no other.
fn own_box(page: &View, form: Node, nodes: &[Node]) -> Node {
    let inner = nodes.iter().fold(nodes[0], |outer, node| page.common_ancestor(outer, *node));
    let is_other = |node: Node| {
        (page[node].role.is_input() && !nodes.contains(&node) && page.reachable(node)) || page[node].submits
    };
    let alone = page.upward(inner).take_while(|outer| *outer > form && !page.subtree(*outer).any(is_other));
    alone.last().unwrap_or(nodes[0])
}

fn group_label(page: &View, first: Node, own_box: Node) -> String {
    let by_role = page.upward(first).find(|outer| page[*outer].role == Role::Group && !page[*outer].name.is_empty());
    let start = page.enclosing(first, Role::Label).unwrap_or(first);
    let before = page.text_in(&(own_box.min(start.saturating_sub(8))..start)).lines().last().map(String::from);
    let by_role = by_role.filter(|group| *group >= own_box).map(|group| page[group].name.clone());
    by_role.or(before).unwrap_or_else(|| markup_words(&page[first].field_name).join(" "))
}

/// What its own box says, and where that is only the field or its label, the text up to the next field.
fn text_around(page: &View, form: Node, node: Node, own_box: Node) -> String {
    let (end, form_end) = (page.subtree(own_box).end, page.subtree(form).end);
    let is_next =
        |other: &Node| page.subtree(*other).any(|inner| page[inner].role == Role::Label || page.is_control(inner));
    let is_flat = own_box == node || page[own_box].role == Role::Label;
    let stop = (end..form_end).find(is_next).filter(|_| is_flat).unwrap_or(end);
    page.text_in(&(own_box..stop)).chars().take(LONGEST_HINT).collect()
}
