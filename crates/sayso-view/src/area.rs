use crate::facts::Node;
use crate::view::View;
use crate::words::Markup;
use sayso_page::{Area, Role, Side};

impl View<'_> {
    /// The innermost part of that kind that holds the element.
    pub fn area_of(&self, node: Node, area: Area) -> Option<Node> {
        self.upward(node).find(|outer| self.is_area(*outer, area))
    }

    pub fn is_area(&self, node: Node, area: Area) -> bool {
        *self.derived[node].areas[area as usize].get_or_init(|| self.looks_like_area(node, area))
    }

    /// Also where the page does not mark that part, but the element stands where it would be.
    pub fn in_area(&self, node: Node, area: Area) -> bool {
        self.area_of(node, area).is_some()
            || match area {
                Area::Header => {
                    self[node].rect.1 < 160
                        && self.enclosing(node, Role::Main).is_none()
                        && self.enclosing(node, Role::Row).is_none()
                        && self.main_headings().first().is_some_and(|heading| node < *heading)
                }
                Area::Sidebar => {
                    let is_narrow = |outer: &Node| self[*outer].rect.2 < self.snapshot.viewport.2 / 3;
                    [Side::Left, Side::Right].into_iter().any(|side| self.toward(node, side) > 78)
                        && self.enclosing(node, Role::Row).is_none()
                        && self.upward(node).take_while(is_narrow).last().is_some_and(|own| self[own].rect.3 > 100)
                }
                _ => false,
            }
    }

    /// It is in the page's header, footer, sidebar or a menu.
    pub fn in_chrome(&self, node: Node) -> bool {
        [Area::Menu, Area::Header, Area::Footer, Area::Sidebar].iter().any(|area| self.area_of(node, *area).is_some())
    }

    fn looks_like_area(&self, node: Node, area: Area) -> bool {
        let element = &self[node];
        // Classes such as `has-sidebar` stand on boxes that hold the whole page.
        let a_part = || {
            node > 0
                && self.text_of(node).len() * 10 < self.text().len() * 9
                && !self.subtree(node).any(|inner| self[inner].role == Role::Main)
        };
        let marked =
            |markup| element.role != Role::Text && !element.role.is_input() && self.marked(node, markup) && a_part();
        match area {
            Area::Dialog => {
                let floats = || self.upward(node).take(3).any(|outer| self[outer].floating);
                element.role == Role::Dialog
                    || (node > 0 && self.marked(node, Markup::Dialog) && floats())
                    || self.is_bare_modal(node)
            }
            Area::Popup => {
                element.floating
                    && (!element.role.is_input() || element.role == Role::Listbox)
                    && self.subtree(node).len() > 1
                    && a_part()
            }
            Area::Header => {
                element.role == Role::Banner
                    || self.is_top_strip(node)
                    || (marked(Markup::Header) && element.rect.1 < 120 && element.rect.3 < 300)
            }
            Area::Footer => element.role == Role::Contentinfo || element.tag == "footer" || marked(Markup::Footer),
            Area::Sidebar => {
                element.role == Role::Complementary || marked(Markup::Sidebar) || self.is_side_column(node)
            }
            Area::Menu => {
                matches!(element.role, Role::Navigation | Role::Menu | Role::Tablist | Role::Listbox)
                    || marked(Markup::Menu)
            }
            Area::Form => element.role == Role::Form || element.tag == "form",
            Area::Main => element.role == Role::Main,
            Area::Frame => element.role == Role::Frame,
            Area::Table => element.role == Role::Table,
        }
    }

    /// A low strip of links across the very top of a page that has much more below it.
    fn is_top_strip(&self, node: Node) -> bool {
        let rect = self[node].rect;
        let spans = rect.1 < 5 && (10..100).contains(&rect.3) && rect.2 > self.snapshot.viewport.2 / 10 * 9;
        spans
            && self.text_of(node).len() * 2 < self.text().len()
            && self.subtree(node).filter(|inner| self[*inner].role == Role::Link).count() > 2
    }

    /// A floating box that stays usable while the rest of the page is covered.
    fn is_bare_modal(&self, node: Node) -> bool {
        let element = &self[node];
        element.floating
            && !element.covered
            && self.visible(node)
            && !self.text_of(node).is_empty()
            && *self.caches.covers_controls.get_or_init(|| {
                self.nodes().any(|other| self[other].covered && self.visible(other) && self.is_control(other))
            })
    }

    /// A narrow column beside one at least twice as wide.
    fn is_side_column(&self, node: Node) -> bool {
        let own = self[node].rect;
        let beside = |other: Node| {
            let rect = self[other].rect;
            other != node && rect.2 >= own.2.saturating_mul(2) && rect.2 > 500 && rect.1.abs_diff(own.1) < 40
        };
        let layout = !matches!(self[node].role, Role::Cell | Role::Text) && (100..420).contains(&own.2) && own.3 > 150;
        let at_an_edge = own.0 < 30 || own.0.saturating_add(own.2) > self.snapshot.viewport.2.saturating_sub(30);
        let set_aside = || {
            at_an_edge
                && own.1 < 200
                && self.enclosing(node, Role::Table).is_none()
                && self[node].role != Role::Table
                && self.nodes().any(|other| {
                    self.visible(other)
                        && self[other].role == Role::Heading
                        && !self.holds(node, other)
                        && self[other].rect.0.abs_diff(own.0) > 150
                        && self[other].rect.1 > own.1.saturating_sub(100)
                })
                && self.subtree(node).filter(|inner| self[*inner].role == Role::Link).count() > 2
        };
        layout
            && (set_aside()
                || self.parent(node).is_some_and(|parent| !self.is_record(parent) && self.children(parent).any(beside)))
    }

    /// The outermost visible parts of that kind.
    pub fn areas(&self, area: Area) -> Vec<Node> {
        let mut found: Vec<Node> = Vec::new();
        for node in self.nodes().filter(|node| self.visible(*node) && !self.text_of(*node).is_empty()) {
            if !found.last().is_some_and(|outer| self.holds(*outer, node)) && self.is_area(node, area) {
                found.push(node);
            }
        }
        found
    }

    /// The form that a control belongs to, or where there is none, the smallest box that holds it and a button.
    pub fn form_of(&self, node: Node) -> Option<Node> {
        let has_button = |outer: &Node| {
            self.subtree(*outer).any(|inner| self[inner].role == Role::Button && !self.text_of(inner).is_empty())
        };
        let declared = self[node].form.filter(|form| self.nodes().contains(form));
        declared
            .or_else(|| self.area_of(node, Area::Form))
            .or_else(|| self.area_of(node, Area::Dialog))
            .or_else(|| self.upward(node).skip(1).find(has_button))
    }
}
