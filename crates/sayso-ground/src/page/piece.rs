use super::{Node, Page};
use crate::words::text::collapse;
use crate::words::{Fit, Wording};
use sayso_page::Role;

const LONGEST: usize = 300;
/// These part a line into texts of their own: "Ben Okada (admin)", "Status: open".
const DIVIDERS: [&str; 12] = ["(", ")", "[", "]", ": ", ", ", " - ", " – ", " — ", "|", "·", "•"];

/// A visible text that can name a row, a section or a value.
#[derive(Debug)]
pub struct Piece {
    pub node: Node,
    pub text: String,
    pub wording: Wording,
}

/// A piece that some words of a step fit.
#[derive(Debug, Clone, Copy)]
pub struct Anchor<'p> {
    pub piece: &'p Piece,
    pub fit: Fit,
}

impl Anchor<'_> {
    pub fn is_whole(&self) -> bool {
        self.fit >= Fit::Synonym
    }
}

impl Page<'_> {
    pub(crate) fn pieces(&self) -> &[Piece] {
        self.pieces.get_or_init(|| {
            let mut pieces = Vec::new();
            for node in self.nodes().filter(|node| self.visible(*node)) {
                let Some(text) = self.piece_text(node) else { continue };
                let mut parts = vec![text.clone()];
                if DIVIDERS.iter().any(|divider| text.contains(divider)) {
                    let divided = DIVIDERS.iter().fold(text, |text, divider| text.replace(divider, "\n"));
                    parts.extend(divided.lines().map(collapse).filter(|part| part.chars().any(char::is_alphanumeric)));
                }
                pieces.extend(parts.into_iter().map(|text| Piece {
                    node,
                    wording: self.vocabulary.wording(&text),
                    text,
                }));
            }
            pieces
        })
    }

    fn piece_text(&self, node: Node) -> Option<String> {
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

    pub(crate) fn anchors(&self, words: &Wording) -> Vec<Anchor<'_>> {
        let touching = self.pieces().iter().filter(|piece| words.touches(&piece.wording));
        touching.filter_map(|piece| Some(Anchor { piece, fit: words.fit(&piece.wording)? })).collect()
    }

    pub(crate) fn pieces_in(&self, node: Node) -> impl Iterator<Item = &Piece> {
        let pieces = self.pieces();
        let start = pieces.partition_point(|piece| piece.node < node);
        pieces[start..].iter().take_while(move |piece| self.holds(node, piece.node))
    }
}
