//! All the names that a tester might call an element by.

use crate::facts::{Name, Node};
use crate::view::View;
use crate::words::text::collapse;
use crate::words::{Markup, markup_words};
use sayso_page::{NameSource, Role};

const LONGEST: usize = 250;

impl View<'_> {
    /// Strongest source first.
    pub fn names(&self, node: Node) -> &[Name] {
        self.derived[node].names.get_or_init(|| {
            let mut names: Vec<Name> = Vec::new();
            let mut raw = self.raw_names(node);
            raw.sort_by_key(|(source, _)| *source);
            for (source, text) in raw {
                let text =
                    collapse(text.trim_matches(|c: char| c.is_whitespace() || (text.len() > 3 && "*:：".contains(c))));
                let shorter = if source <= NameSource::Title { shorter_forms(&text) } else { Vec::new() };
                for (text, trimmed) in std::iter::once((text, false)).chain(shorter) {
                    let known = names.iter().any(|name| name.text == text && name.trimmed <= trimmed);
                    if !text.is_empty() && text.len() <= LONGEST && !known {
                        names.push(Name { wording: self.vocabulary.wording(&text), text, source, trimmed });
                    }
                }
            }
            names
        })
    }

    /// The name to call it by in a message or a lock.
    pub fn main_name(&self, node: Node) -> Option<&Name> {
        self.names(node).iter().find(|name| name.source != NameSource::Shown)
    }

    pub fn means(&self, node: Node, concepts: &[&str]) -> bool {
        self.names(node)
            .iter()
            .any(|name| name.source <= NameSource::Icon && concepts.iter().any(|concept| name.wording.means(concept)))
    }

    /// It opens a list to choose from, and is no native select.
    pub fn is_scripted_select(&self, node: Node) -> bool {
        let element = &self[node];
        let by_markup = || {
            element.role == Role::Generic
                && element.clickable
                && (element.has_popup || self.marked(node, Markup::Dropdown))
        };
        element.tag != "select" && (element.role == Role::Combobox || by_markup() || self.is_captioned_opener(node))
    }

    /// A button that opens something, and shows a value, since a caption beside it gives its name.
    fn is_captioned_opener(&self, node: Node) -> bool {
        let element = &self[node];
        let opens = || {
            let pictures =
                markup_words(&element.icon).into_iter().chain(self.text_of(node).chars().last().map(String::from));
            element.has_popup
                || element.expanded.is_some()
                || pictures.filter_map(|own| Markup::icon(&own)).any(|own| own == "arrow" || own == "calendar")
        };
        let is_caption = |text: String| {
            let is_plain = |run: &&crate::TextRun| {
                !self
                    .upward(run.node)
                    .take(3)
                    .any(|own| self[own].role.is_pressable() || (1..=2).contains(&self[own].level))
            };
            let mut runs = self.runs().iter().filter(|run| run.text == text);
            text.len() < 40
                && runs.next().filter(is_plain).is_some()
                && (text.ends_with(':') || !self.in_area(node, sayso_page::Area::Header))
        };
        (element.role == Role::Button || element.role == Role::Generic && element.clickable)
            && !(element.submits && element.form.is_some())
            && element.tag != "summary"
            && opens()
            && (!element.label.is_empty()
                || self.text_of(node).contains(char::is_alphanumeric)
                    && !self
                        .upward(node)
                        .any(|own| matches!(self[own].role, Role::Row | Role::Navigation | Role::Heading))
                    && self.caption(node).is_some_and(is_caption))
    }

    /// The narrow fields in a line that take one code between them, if this is the first.
    pub fn code_boxes(&self, node: Node) -> Vec<Node> {
        let is_box = |own: &Node| {
            self[*own].role == Role::Textbox
                && self[*own].rect.2 < 80
                && self[*own].rect.1.abs_diff(self[node].rect.1) < 5
        };
        let groups = self.upward(node).skip(1).take(3).filter(|_| is_box(&node));
        let boxes = groups.map(|outer| self.fields_in(outer).collect::<Vec<_>>()).find(|own| own.len() >= 4);
        boxes.filter(|own| own[0] == node && own.iter().all(is_box)).unwrap_or_default()
    }

    /// What a field shows as its value.
    pub fn shown_value(&self, node: Node) -> String {
        let element = &self[node];
        if element.value.chars().count() == 1 && !self.code_boxes(node).is_empty() {
            return self.code_boxes(node).iter().map(|own| self[*own].value.as_str()).collect();
        }
        if !self.is_scripted_select(node) || !element.value.is_empty() {
            return element.value.clone();
        }
        let within_widget = |outer: &Node| {
            *outer == node
                || self[*outer].rect.3 < 80
                    && !self.subtree(*outer).any(|inner| {
                        self[inner].role == Role::Label
                            || inner != node
                                && self[inner].role == Role::Textbox
                                && self.visible(inner)
                                && !self.holds(node, inner)
                    })
        };
        let widget = self.upward(node).take(5).take_while(within_widget).find(|outer| !self.text_of(*outer).is_empty());
        let in_list = |inner: Node| {
            self.upward(inner)
                .take_while(|outer| Some(*outer) > widget)
                .any(|outer| matches!(self[outer].role, Role::Listbox | Role::Menu))
        };
        let texts = widget
            .into_iter()
            .flat_map(|widget| self.subtree(widget))
            .filter(|inner| self[*inner].role == Role::Text && !in_list(*inner));
        collapse(&texts.map(|inner| self.text_of(inner)).collect::<Vec<_>>().join(" "))
    }

    fn raw_names(&self, node: Node) -> Vec<(NameSource, String)> {
        use NameSource::*;
        let element = &self[node];
        if element.role == Role::Text {
            return vec![(Name, element.text.clone())];
        }
        let takes_value = element.role.is_input() || self.is_scripted_select(node);
        let mut names = Vec::new();
        if !element.role.is_field() || element.tag == "button" {
            let content = self.without_counts(node);
            names.extend(self.lines(node).into_iter().map(|line| (Line, line)));
            if !element.role.is_field() {
                names.push((Name, content));
            }
        }
        let own = if element.name == element.placeholder {
            Placeholder
        } else if element.name == element.title && element.label.is_empty() {
            Title
        } else {
            Name
        };
        names.extend([(Name, element.label.clone()), (own, element.name.clone())]);
        names.extend([(Placeholder, element.placeholder.clone()), (Title, element.title.clone())]);
        let wordless = !names.iter().any(|(source, text)| *source == Name && text.chars().any(char::is_alphanumeric));
        if takes_value {
            names.extend(self.label_parts(node).into_iter().map(|text| (Line, text)));
            let hidden = self.subtree(node).take(12).filter(|own| self.widget_for(*own) == Some(node));
            names.extend(hidden.map(|own| (Name, self[own].label.clone())));
            // A dropdown that shows no choice shows its own name.
            if element.role == Role::Combobox
                && element.tag != "input"
                && element.tag != "select"
                && element.name.is_empty()
            {
                let own = self.children(node).find(|child| {
                    self.is_control(*child) && self[*child].href.is_empty() && self[*child].role == Role::Link
                });
                names.extend(own.map(|link| (Line, self.content(link))));
            }
            if element.label.is_empty() {
                names.extend(self.caption(node).map(|text| (Caption, text)));
                names.extend(self.shared_label(node).map(|text| (Column, text)));
                let row = self.enclosing(node, Role::Row).filter(|_| element.role.is_field());
                let header = row.and_then(|row| {
                    self.cells(row)
                        .take_while(|cell| *cell < node)
                        .filter(|cell| self[*cell].role == Role::Rowheader)
                        .last()
                });
                names.extend(
                    header.filter(|header| !self.holds(*header, node)).map(|header| (Caption, self.content(header))),
                );
                names.extend(self.column_header(node).map(|header| (Column, self.content(header))));
            }
            if self.is_scripted_select(node) || element.tag == "select" {
                names.push((Shown, self.shown_value(node)));
                // "All statuses" and "Choose a country" say what it is for.
                let shown = || {
                    if element.placeholder.is_empty() { self.shown_value(node) } else { element.placeholder.clone() }
                };
                let prompt = element.choices.first().map_or_else(shown, |own| own.label.clone());
                let named = prompt.split_once(' ').filter(|(first, _)| {
                    element.label.is_empty() && self.vocabulary.is(first, crate::WordList::Prompts)
                });
                names.extend(named.map(|(_, name)| (Column, name.trim_end_matches(['.', '…']).to_string())));
            }
            if ["email", "password", "search", "tel", "url", "date", "time", "color"]
                .contains(&element.input_type.as_str())
            {
                names.push((Attribute, element.input_type.clone()));
            }
            let autocomplete = element.constraints.iter().map(|declared| declared.autocomplete.replace('-', " "));
            names.extend(
                autocomplete
                    .filter(|purpose| !["on", "off"].contains(&purpose.as_str()))
                    .map(|purpose| (Class, purpose)),
            );
        }
        if !element.role.is_input() && (!takes_value || element.role == Role::Button) {
            names.extend(self.icons(node).into_iter().map(|icon| (Icon, icon)));
            let tips = self.subtree(node).skip(1).take(6).filter(|_| wordless);
            names.extend(tips.map(|inner| (Title, self[inner].title.clone())));
        }
        if names.iter().any(|(source, text)| *source <= Placeholder && self.vocabulary.wording(text).means("username"))
        {
            names.extend([(Attribute, "user".into()), (Attribute, "login".into())]);
        } else if element.role == Role::Textbox
            && names.iter().any(|(source, text)| {
                *source <= Placeholder
                    && ["user", "login"].iter().any(|concept| self.vocabulary.wording(text).means(concept))
            })
        {
            names.push((Attribute, "username".into()));
        }
        let spelled = |identifier: &str| markup_words(identifier).join(" ");
        names.push((TestId, spelled(&element.test_id)));
        if takes_value || wordless {
            let last_part = element.field_name.rsplit(['[', '.']).find(|part| part.len() > 1).unwrap_or_default();
            names.extend([
                (Attribute, spelled(&element.field_name)),
                (Attribute, spelled(last_part)),
                (Class, spelled(&element.id)),
            ]);
            names.extend(
                markup_words(&element.field_name)
                    .pop()
                    .filter(|_| element.tag == "select" && element.name.is_empty())
                    .map(|own| (Class, own)),
            );
            names.extend(element.class.split_whitespace().take(4).map(|class| (Class, spelled(class))));
        }
        names
    }

    /// The element's own text without the counts and shortcut keys that stand in it as badges.
    fn without_counts(&self, node: Node) -> String {
        let content = self.content(node);
        let is_count = |inner: &Node| {
            let text = self.content(*inner);
            self[*inner].role != Role::Text
                && !text.is_empty()
                && (self[*inner].tag == "kbd" || text.chars().all(|c| c.is_numeric() || "()+".contains(c)))
        };
        let counts = self.subtree(node).skip(1).take(12).filter(is_count).map(|inner| self.content(inner));
        counts.fold(content, |text, count| {
            let rest = text
                .strip_suffix(&count)
                .or_else(|| text.strip_prefix(&count))
                .filter(|rest| rest.chars().any(char::is_alphabetic));
            rest.map_or_else(|| text.clone(), |rest| rest.trim().into())
        })
    }

    /// The lines of a card that is clicked as a whole.
    fn lines(&self, node: Node) -> Vec<String> {
        let lines: Vec<&str> = self.text_of(node).lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let stacked = || {
            let mut tops = self
                .subtree(node)
                .filter(|inner| self[*inner].role == Role::Text && self.visible(*inner))
                .map(|inner| self[inner].rect.1);
            tops.next().is_some_and(|first| tops.any(|top| top.abs_diff(first) > 10))
        };
        let nested = || {
            self.subtree(node)
                .skip(1)
                .filter(|inner| self[*inner].role.is_pressable() && self.visible(*inner))
                .map(|inner| self.text_of(inner))
                .collect::<Vec<_>>()
        };
        if !(2..=12).contains(&lines.len()) || !stacked() {
            return Vec::new();
        }
        let nested = nested();
        lines.into_iter().filter(|line| !nested.contains(line)).map(String::from).collect()
    }

    /// A label's first line, and the label without the links and notes in it.
    fn label_parts(&self, node: Node) -> Vec<String> {
        let near = node.saturating_sub(40)..self.nodes().end.min(node + 40);
        let labels = near.filter(|label| self[*label].role == Role::Label && self[*label].controls == Some(node));
        let parts = labels.flat_map(|label| {
            let own: Vec<&str> = self
                .children(label)
                .filter(|child| self[*child].role == Role::Text)
                .map(|text| self.text_of(text))
                .collect();
            [self.text_of(label).lines().next().unwrap_or_default().to_string(), own.join(" ")]
        });
        parts.filter(|part| part.chars().any(char::is_alphanumeric)).collect()
    }

    fn icons(&self, node: Node) -> Vec<String> {
        let element = &self[node];
        let content = self.content(node);
        let wordless = !content.chars().any(char::is_alphanumeric) || content.eq_ignore_ascii_case("x");
        let own_classes = if wordless { self.markup(node) } else { &[] };
        let glyphs = element
            .icon
            .chars()
            .chain(content.chars().filter(|_| wordless))
            .filter(|c| !c.is_ascii() || (wordless && "+xX".contains(*c) && content.len() == 1));
        let clues = markup_words(&element.icon)
            .into_iter()
            .chain(own_classes.iter().cloned())
            .chain(glyphs.map(|c| c.to_lowercase().to_string()));
        let mut icons: Vec<String> = clues.filter_map(|clue| Markup::icon(&clue)).map(String::from).collect();
        if wordless && (element.has_popup || self.markup(node).iter().any(|word| word == "toggle")) && icons.is_empty()
        {
            icons.push("arrow".into());
        }
        let words = markup_words(&element.icon);
        let side = ["left", "right", "up", "down"].into_iter().find(|side| words.iter().any(|own| own == side));
        icons.extend(side.filter(|_| icons.iter().any(|own| own == "arrow")).map(|side| format!("{side} arrow")));
        if self.subtree(node).take(8).any(|inner| self.markup(inner).iter().any(|word| word == "avatar")) {
            icons.push("avatar".into());
        }
        icons
    }
}

/// "Due date (optional)" is also "Due date", and "Login or register" also "Login". A count costs nothing.
fn shorter_forms(text: &str) -> Vec<(String, bool)> {
    let mut forms = Vec::new();
    if let Some((head, aside)) =
        text.split_once(['(', '[']).filter(|(_, aside)| aside.trim_end_matches(['.', ' ']).ends_with([')', ']']))
    {
        let count = aside.chars().all(|c| c.is_numeric() || ")]".contains(c));
        forms.push((head.trim().to_string(), !count));
    }
    // "#12 Fix the door" and "3. Payment" are numbered.
    let numbered = text.split_once(' ').filter(|(first, _)| {
        first.contains(char::is_numeric)
            && !first.contains(char::is_alphabetic)
            && first.contains(['#', '.', ')', '}', ']', ':'])
            && !first.contains(['$', '€', '£'])
    });
    forms.extend(
        numbered
            .filter(|(first, _)| first.parse::<f64>().is_err() || first.ends_with('.'))
            .map(|(_, name)| (name.to_string(), true)),
    );
    // "State, selected option: Active" tells a screen reader the value after the name.
    forms.extend(
        text.split_once([',', ':'])
            .filter(|(head, tail)| head.split(' ').count() <= 4 && tail.contains("selected"))
            .map(|(head, _)| (head.to_string(), true)),
    );
    for divider in [" or ", " / ", "/", " oder ", " ou "] {
        if let Some((left, right)) = text
            .split_once(divider)
            .filter(|_| text.split(' ').count() <= 6 && !text.contains(|c: char| c.is_numeric() || c == '.'))
            && (divider != "/" || left.starts_with(char::is_uppercase))
        {
            forms.extend([(left.trim().to_string(), true), (right.trim().to_string(), true)]);
            break;
        }
    }
    forms
}
