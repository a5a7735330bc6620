use crate::facts::{Anchor, Node, TextRun};
use crate::view::View;
use crate::words::text::collapse;
use crate::words::{WordList, Wording};
use sayso_page::Role;

const LONGEST: usize = 300;
/// These part a line into texts of their own: "Ben Okada (admin)", "Status: open".
const DIVIDERS: [&str; 12] = ["(", ")", "[", "]", ": ", ", ", " - ", " – ", " — ", "|", "·", "•"];

/// The title in "12. Broken chair" or "#12 Broken chair".
fn without_number(text: &str) -> Option<&str> {
    let (lead, title) = text.split_once(' ')?;
    let number = lead.trim_start_matches('#').trim_end_matches(['.', ')']);
    (number.len() < lead.len() && number.parse::<u32>().is_ok() && title.starts_with(char::is_uppercase))
        .then_some(title)
}

impl View<'_> {
    pub fn runs(&self) -> &[TextRun] {
        self.caches.runs.get_or_init(|| {
            let mut runs = Vec::new();
            for node in self.nodes().filter(|node| self.visible(*node)) {
                let Some(text) = self.run_text(node) else { continue };
                let run = |text: String, is_detail| TextRun {
                    node,
                    wording: self.vocabulary.wording(&text),
                    text,
                    is_detail,
                };
                runs.push(run(text.clone(), false));
                runs.extend(without_number(&text).map(|title| run(title.into(), false)));
                if DIVIDERS.iter().any(|divider| text.contains(divider)) {
                    let divided = DIVIDERS.iter().fold(text.clone(), |text, divider| text.replace(divider, "\n"));
                    let mut is_detail = false;
                    for part in divided.lines().map(collapse).filter(|part| part.contains(char::is_alphanumeric)) {
                        let is_its_name =
                            self.vocabulary.is(&part, WordList::Naming) && text.contains(&format!("{part}: "));
                        runs.push(run(part, is_detail));
                        is_detail = !is_its_name;
                    }
                }
            }
            runs
        })
    }

    fn run_text(&self, node: Node) -> Option<String> {
        let element = &self[node];
        let text = match element.role {
            Role::Textbox if element.input_type != "password" => element.value.as_str(),
            Role::Img => &element.name,
            Role::Text => self.text_of(node),
            Role::Button if element.tag == "input" => self.text_of(node),
            // An element counts where it joins several texts into one line.
            _ if self.children(node).filter(|child| !self.text_of(*child).is_empty()).nth(1).is_some() => {
                self.text_of(node)
            }
            _ => "",
        };
        (!text.is_empty() && text.len() <= LONGEST && !text.contains('\n')).then(|| collapse(text))
    }

    /// The texts that the words fit.
    pub fn anchors(&self, words: &Wording) -> Vec<Anchor<'_>> {
        let fitting = self.caches.anchors.get(words.plain.clone(), || {
            let touching = self.runs().iter().enumerate().filter(|(_, run)| words.touches(&run.wording));
            touching.filter_map(|(at, run)| Some((at, words.fit(&run.wording)?))).collect()
        });
        fitting.iter().map(|(at, fit)| Anchor { run: &self.runs()[*at], fit: *fit }).collect()
    }

    pub fn runs_in(&self, node: Node) -> impl Iterator<Item = &TextRun> {
        let runs = self.runs();
        let start = runs.partition_point(|run| run.node < node);
        runs[start..].iter().take_while(move |run| self.holds(node, run.node))
    }
}
