//! An element's state, colour, size and place.

use crate::facts::Node;
use crate::view::View;
use crate::words::Markup;
use sayso_page::{Colour, Look, Rect, Role, Side, State};

/// Further apart than this, in pixels, two things on one line are not next to each other.
const NEAR_ACROSS: i64 = 320;
const NEAR_DOWN: i64 = 24;
/// How far below or above a field its own messages may stand.
const FIELD_REACH: i64 = 90;

impl View<'_> {
    pub fn is_checked(&self, node: Node) -> bool {
        let element = &self[node];
        let own_boxes = self.upward(node).take(3).take_while(|outer| {
            self.text_of(*outer) == self.text_of(node) || self.is_record(*outer) && self.item_of(node) == Some(*outer)
        });
        let by_markup = own_boxes
            .into_iter()
            .any(|outer| self[outer].selected || self[outer].struck || self.marked(outer, Markup::Selected));
        element.checked.unwrap_or(by_markup)
    }

    pub fn has_state(&self, node: Node, state: State) -> bool {
        let element = &self[node];
        match state {
            State::Visible => self.visible(node) || element.role.is_input() && self.reachable(node),
            State::Checked => self.is_checked(node),
            State::Enabled => !self.is_disabled(node),
            State::Focused => element.focused,
            State::Expanded => element.expanded == Some(true),
            State::Required => element.required,
            State::ReadOnly => element.readonly,
            State::Masked => element.input_type == "password",
            State::Editable => element.role.is_input() && !element.readonly && !self.is_disabled(node),
            State::Invalid => {
                element.invalid
                    || !element.validation.is_empty()
                    || self
                        .upward(node)
                        .take(3)
                        .take_while(|outer| self.fields_in(*outer).nth(1).is_none())
                        .any(|outer| self.marked(outer, Markup::Error))
            }
        }
    }

    pub fn has_look(&self, node: Node, look: Look) -> bool {
        let Rect(_, top, width, height) = self[node].rect;
        // A text looks as the boxes do that hold little else.
        let own_boxes = || {
            let most = self.text_of(node).len() * 2 + 40;
            self.upward(node).take(4).take_while(move |outer| *outer > 0 && self.text_of(*outer).len() <= most)
        };
        match look {
            Look::Colour(colour) => own_boxes().enumerate().any(|(depth, own)| {
                // The text colour of an outer box may have been overridden.
                let is_outer = depth > usize::from(self[node].role == Role::Text);
                self[own].colours.iter().skip(usize::from(is_outer)).any(|rgb| colour_of(*rgb) == Some(colour))
            }),
            Look::Struck => own_boxes().any(|own| self[own].struck),
            Look::Small => height <= 60 && width <= 160,
            Look::Large => height >= 40 || width >= 240,
            Look::Toward(Side::Above) if top < self.snapshot.viewport.3 / 3 => true,
            // A plain page keeps everything on its left, so there the last control of its line is on the right.
            Look::Toward(Side::Right) if self.toward(node, Side::Right) <= 50 => !self.nodes().any(|other| {
                self.visible(other)
                    && self.is_control(other)
                    && gaps(self[node].rect, self[other].rect).0 > 0
                    && self[other].rect.0 > self[node].rect.0
            }),
            Look::Toward(side) => self.toward(node, side) > 50,
        }
    }

    /// How far the element is toward that edge of the page, in hundredths.
    pub fn toward(&self, node: Node, side: Side) -> i64 {
        let (rect, view) = (self[node].rect, self.snapshot.viewport);
        let centre = |start: i32, len: i32| i64::from(start) + i64::from(len) / 2;
        let across = centre(rect.0, rect.2) * 100 / i64::from(view.2.max(1));
        let floats = self.upward(node).any(|outer| self[outer].floating);
        let on_screen = floats && (view.1..view.1.saturating_add(view.3)).contains(&rect.1);
        let (top, height) = if on_screen { (view.1, view.3) } else { (0, self.bottom()) };
        let down = (centre(rect.1, rect.3) - i64::from(top)) * 100 / i64::from(height.max(1));
        match side {
            Side::Above => 100 - down,
            Side::Below => down,
            Side::Left => 100 - across,
            Side::Right | Side::Next => across,
        }
    }

    fn bottom(&self) -> i32 {
        *self.caches.bottom.get_or_init(|| {
            let leaves = self.nodes().filter(|node| self.visible(*node) && self.subtree(*node).len() == 1);
            leaves.map(|node| self[node].rect.1.saturating_add(self[node].rect.3)).max().unwrap_or(0)
        })
    }

    /// How far the element is from `other`, if it is on that side of it.
    pub fn distance(&self, node: Node, side: Side, other: Node) -> Option<i64> {
        let (own, rect) = (self[node].rect, self[other].rect);
        let (across, down) = gaps(own, rect);
        let (in_line, in_column) = (down < 0, across < 0);
        let is_there = match side {
            _ if self.holds(node, other) || self.holds(other, node) => false,
            Side::Left => in_line && own.0 < rect.0,
            Side::Right => in_line && own.0 > rect.0,
            Side::Above => in_column && down > -4 && own.1 < rect.1,
            Side::Below => in_column && down > -4 && own.1 > rect.1,
            Side::Next => in_line && across < NEAR_ACROSS || in_column && down < NEAR_DOWN && self.is_control(other),
        };
        // What stands beyond the next field, or that field's label, is that field's.
        let is_anothers = || {
            let (first, last) = (node.min(other), node.max(other));
            let is_field = |own: Node| self[own].role.is_input() && self.reachable(own);
            let is_other = |own: Node| {
                is_field(own)
                    || self[own].role == Role::Label
                        && self[own].controls.is_some_and(|field| field != other && field != node)
            };
            down > FIELD_REACH
                || (self.subtree(first).end..last).any(is_other)
                || side != Side::Above && node < other && !in_line
        };
        (is_there && !(self[other].role.is_input() && !self.is_control(node) && is_anothers()))
            .then_some(across.max(0) + 5 * down.max(0))
    }
}

/// The space between two boxes, across and down. It is negative where they overlap.
fn gaps(one: Rect, other: Rect) -> (i64, i64) {
    let gap = |start: i32, len: i32, other: i32, other_len: i32| {
        i64::from(start.max(other)) - (i64::from(start) + i64::from(len)).min(i64::from(other) + i64::from(other_len))
    };
    (gap(one.0, one.2, other.0, other.2), gap(one.1, one.3, other.1, other.3))
}

/// `None` for black and white.
fn colour_of(rgb: u32) -> Option<Colour> {
    let [_, red, green, blue] = rgb.to_be_bytes().map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let spread = most - least;
    Some(match () {
        _ if spread < 24 => return (70..245).contains(&most).then_some(Colour::Grey),
        _ if most == green && red * 10 < most * 9 => Colour::Green,
        _ if least == blue && (green - least) * 3 > spread => Colour::Yellow,
        _ if least == green && (red.min(blue) - least) * 2 > spread => Colour::Purple,
        _ if most == red => Colour::Red,
        _ => Colour::Blue,
    })
}
