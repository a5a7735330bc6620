//! Words of position and colour.

use crate::page::{Node, Page};
use crate::words::Class;

pub const PLACES: [Class; 4] = [Class::Top, Class::Bottom, Class::Left, Class::Right];
pub const COLOURS: [Class; 4] = [Class::Red, Class::Green, Class::Blue, Class::Yellow];

/// How far the element is toward that side of the page, in hundredths.
pub fn toward(page: &Page, node: Node, side: Class) -> i64 {
    let (rect, view) = (page[node].rect, page.snapshot.viewport);
    let centre = |start: i32, len: i32| i64::from(start) + i64::from(len) / 2;
    let across = centre(rect.0, rect.2) * 100 / i64::from(view.2.max(1));
    let content = page
        .nodes()
        .filter(|node| page.visible(*node) && page.subtree(*node).len() == 1)
        .map(|node| page[node].rect.1.saturating_add(page[node].rect.3))
        .max();
    let on_screen = page.upward(node).any(|outer| page[outer].floating)
        && (view.1..view.1.saturating_add(view.3)).contains(&rect.1);
    let (top, height) = if on_screen { (view.1, view.3) } else { (0, content.unwrap_or(view.3)) };
    let down = (centre(rect.1, rect.3) - i64::from(top)) * 100 / i64::from(height.max(1));
    match side {
        Class::Top | Class::Up => 100 - down,
        Class::Bottom | Class::Down => down,
        Class::Left => 100 - across,
        _ => across,
    }
}

pub fn size(page: &Page, node: Node) -> i64 {
    i64::from(page[node].rect.2) * i64::from(page[node].rect.3)
}

pub fn has_colour(page: &Page, node: Node, colour: Class) -> bool {
    page[node].colours.iter().any(|rgb| hue(*rgb) == Some(colour))
}

/// The page plainly says otherwise.
pub fn contradicts(page: &Page, node: Node, hint: Class) -> bool {
    if COLOURS.contains(&hint) {
        let coloured = page[node].colours.iter().any(|rgb| hue(*rgb).is_some());
        return coloured && !has_colour(page, node, hint);
    }
    let high_up = hint == Class::Top && page[node].rect.1 < page.snapshot.viewport.3 / 3;
    // A plain page keeps all on its left, so "right" is wrong only where something is further right.
    let further = || {
        page.nodes().any(|other| {
            page.visible(other)
                && page.is_control(other)
                && i64::from(page[other].rect.0) > i64::from(page[node].rect.0) + 300
        })
    };
    !high_up && toward(page, node, hint) < 25 && (hint != Class::Right || further())
}

fn hue(rgb: u32) -> Option<Class> {
    let [_, red, green, blue] = rgb.to_be_bytes().map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    match () {
        _ if most - least < 40 => None,
        _ if most == red && (green - least) * 3 > most - least => Some(Class::Yellow),
        _ if most == red => Some(Class::Red),
        _ if most == green => Some(Class::Green),
        _ => Some(Class::Blue),
    }
}
