//! An element's state, size and place.

use crate::facts::Node;
use crate::view::View;
use crate::words::Markup;
use sayso_page::{Look, Rect, Role, Side, State, Surface};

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
            .any(|outer| self[outer].selected || self[outer].struck || self.is_marked_selected(outer));
        element.checked.unwrap_or(by_markup)
    }

    /// A class that says so counts only where few have it: some libraries give one such as `active` to every button.
    fn is_marked_selected(&self, node: Node) -> bool {
        let says_so =
            |name: &str| crate::markup_words(name).iter().any(|word| Markup::of(word).contains(&Markup::Selected));
        let is_rare = |class: &str| {
            let peers = self.nodes().filter(|own| {
                self[*own].role == self[node].role && self[*own].tag == self[node].tag && self.visible(*own)
            });
            let (with, all) = peers.take(40).fold((0, 0), |(with, all), own| {
                (with + usize::from(self[own].class.split(' ').any(|name| name == class)), all + 1)
            });
            !self[node].role.is_pressable() || with < 3 || with * 2 <= all
        };
        self.marked(node, Markup::Selected) && self[node].class.split(' ').filter(|own| says_so(own)).all(is_rare)
    }

    pub fn has_state(&self, node: Node, state: State) -> bool {
        let element = &self[node];
        match state {
            State::Visible => self.visible(node) || element.role.is_input() && self.reachable(node),
            State::Checked => self.is_checked(node),
            State::Enabled => !self.is_disabled(node),
            State::Focused => element.focused,
            State::Expanded => element.expanded == Some(true),
            State::Required => element.required || element.label.contains('*'),
            State::Empty => {
                self.shown_value(node).is_empty()
                    || element.choices.iter().any(|own| own.selected && own.value.is_empty())
            }
            State::Broken => self.subtree(node).any(|inner| self[inner].broken),
            State::ReadOnly => element.readonly,
            State::Masked => element.input_type == "password",
            State::Editable => element.role.is_input() && !element.readonly && !self.is_disabled(node),
            State::Invalid => {
                element.invalid
                    || element.user_invalid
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
        match look {
            Look::Colour(colour) => [Surface::Text, Surface::Box].iter().any(|own| self.is_painted(node, *own, colour)),
            Look::Painted(surface, colour) => self.is_painted(node, surface, colour),
            Look::Struck => self.is_written(node, |own| own.struck),
            Look::Bold => self.is_written(node, |own| own.bold),
            Look::Italic => self.is_written(node, |own| own.italic),
            Look::Underlined => self.is_written(node, |own| own.underlined),
            Look::Dark => self.is_dark(node),
            Look::Light => !self.is_dark(node),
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
            // A sidebar may run on below the content, so the last of its kind in its column is at the bottom too.
            Look::Toward(Side::Below) if self.toward(node, Side::Below) <= 50 => {
                let is_lower = |other: Node| {
                    self[other].role == self[node].role
                        && self.visible(other)
                        && self[other].rect.1 > top
                        && gaps(self[node].rect, self[other].rect).0 < 0
                };
                top > self.snapshot.viewport.3 / 2 && !self.nodes().any(is_lower)
            }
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

    /// Whether the element is the field's own hint, error or button.
    pub fn belongs_to(&self, node: Node, field: Node) -> bool {
        let is_alone = |outer: &Node| {
            let is_other = |own: Node| {
                own != field && self[own].role.is_input() && self.reachable(own)
                    || self[own].submits
                    || self[own].level > 0
            };
            self[*outer].role != Role::Form && *outer > 0 && !self.subtree(*outer).any(is_other)
        };
        self.upward(field).take(5).take_while(is_alone).any(|outer| self.holds(outer, node))
            || [Side::Below, Side::Right].into_iter().any(|side| self.distance(node, side, field).is_some())
    }

    /// How far the element is from `other`, if it is on that side of it.
    pub fn distance(&self, node: Node, side: Side, other: Node) -> Option<i64> {
        let (own, rect) = (self[node].rect, self[other].rect);
        let (across, down) = gaps(own, rect);
        let (in_line, in_column) = (down < 0, across < 0);
        let is_there = match side {
            _ if self.holds(node, other) || self.holds(other, node) => false,
            // An icon may lie in the field, at one end.
            Side::Left => {
                in_line && (own.0 < rect.0 || own.0.saturating_add(own.2) < rect.0.saturating_add(rect.2 / 5))
            }
            Side::Right => in_line && own.0 > rect.0.saturating_add(rect.2 / 2),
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
