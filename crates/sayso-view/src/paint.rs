//! The colours and the type face that a person would name.

use crate::facts::Node;
use crate::view::View;
use sayso_page::{Colour, Element, Role, Surface};

const WHITE: u32 = 0xff_ffff;

impl View<'_> {
    fn texts_of(&self, node: Node) -> impl Iterator<Item = Node> {
        self.subtree(node).filter(|own| self.visible(*own) && self[*own].text.contains(|c: char| !c.is_whitespace()))
    }

    /// Whether most of its text is so.
    pub(crate) fn is_written(&self, node: Node, test: impl Fn(&Element) -> bool) -> bool {
        self.is_mostly(node, |text| test(&self[text])).unwrap_or_else(|| test(&self[node]))
    }

    /// `None` if it has no text.
    fn is_mostly(&self, node: Node, test: impl Fn(Node) -> bool) -> Option<bool> {
        let (some, all) = self.texts_of(node).fold((0, 0), |(some, all), text| {
            let length = self[text].text.len();
            (some + length * usize::from(test(text)), all + length)
        });
        (all > 0).then_some(some * 2 > all)
    }

    fn text_colour(&self, node: Node) -> u32 {
        self.upward(node).find_map(|own| self[own].colour).unwrap_or(0)
    }

    /// The element and the boxes around it that hold little else.
    fn own_boxes(&self, node: Node) -> impl Iterator<Item = Node> {
        let most = self.text_of(node).len() * 2 + 40;
        let is_own = move |outer: &Node| {
            let is_its_row = self[*outer].role == Role::Row;
            let has_other_field = self[node].role.is_field() && self.fields_in(*outer).nth(1).is_some();
            *outer > 0 && !has_other_field && (is_its_row || self.text_of(*outer).len() <= most)
        };
        self.upward(node).take(5).take_while(is_own)
    }

    pub(crate) fn is_painted(&self, node: Node, surface: Surface, colour: Colour) -> bool {
        let is_it = |rgb: u32| colour_of(rgb) == colour;
        match surface {
            Surface::Text => {
                let has_it = |text: Node| is_it(self.text_colour(text));
                self.is_mostly(node, has_it).unwrap_or_else(|| has_it(node))
            }
            Surface::Background => {
                let has_it = |own: Node| self.own_boxes(own).find_map(|own| self[own].background).is_some_and(is_it);
                let is_behind = matches!(colour, Colour::Black | Colour::White) && is_it(self.backdrop(node));
                // A row is often coloured cell by cell.
                is_behind || has_it(node) || self.is_mostly(node, has_it) == Some(true)
            }
            Surface::Border => self.own_boxes(node).find_map(|own| self[own].border).is_some_and(is_it),
            Surface::Box => {
                [Surface::Background, Surface::Border].iter().any(|own| self.is_painted(node, *own, colour))
            }
        }
    }

    /// The colour behind it. A page that sets none is dark where its text is light.
    fn backdrop(&self, node: Node) -> u32 {
        let plain = || if is_dark(self.text_colour(node)) { WHITE } else { 0 };
        self.upward(node).find_map(|own| self[own].background).unwrap_or_else(plain)
    }

    pub(crate) fn is_dark(&self, node: Node) -> bool {
        is_dark(self.backdrop(node))
    }

    /// The innermost box that fills most of the screen.
    pub fn canvas(&self) -> Option<Node> {
        let area = |rect: sayso_page::Rect| i64::from(rect.2) * i64::from(rect.3);
        let fills = |node: &Node| {
            let own = &self[*node];
            *node == 0 || self.visible(*node) && !own.floating && area(own.rect) * 5 >= area(self.snapshot.viewport) * 3
        };
        self.nodes().rfind(fills)
    }
}

fn is_dark(rgb: u32) -> bool {
    let [_, red, green, blue] = rgb.to_be_bytes().map(u32::from);
    (red * 3 + green * 6 + blue) / 10 < 110
}

fn colour_of(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes().map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let spread = most - least;
    // A pale tint needs less to be told from grey.
    match () {
        _ if spread < if least > 215 { 11 } else { 28 } => match most {
            ..70 => Colour::Black,
            248.. => Colour::White,
            _ => Colour::Grey,
        },
        _ if most == green && (most - red) * 3 > spread && (most - blue) * 6 > spread => Colour::Green,
        _ if least == blue && (green - least) * 3 > spread => Colour::Yellow,
        _ if least == green && (red.min(blue) - least) * 2 > spread => Colour::Purple,
        _ if most == red => Colour::Red,
        _ => Colour::Blue,
    }
}
