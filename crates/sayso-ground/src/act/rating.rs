//! A row of stars, which has no field to take its value.

use super::click::activate;
use crate::agenda::Plan;
use crate::find::{Found, Scene};
use crate::page::Node;
use crate::read::Act;
use crate::words::text_of;

/// "Give it 3 stars" clicks the third star, if the page has one row of them.
pub(super) fn rate(scene: Scene, act: &Act) -> Option<Plan> {
    let page = scene.page;
    let said = page.vocabulary.wording(&text_of(&act.as_name()));
    let stars = act
        .rest
        .iter()
        .find_map(|token| act.language.number(token))
        .filter(|_| ["star", "rating", "rate"].iter().any(|concept| said.has(concept)))?;
    let is_star = |node: &Node| {
        page.is_control(*node) && page.visible(*node) && !page[*node].covered && page.means(*node, &["star"])
    };
    let all: Vec<Node> = page.nodes().filter(is_star).collect();
    let in_one_line = all.windows(2).all(|pair| page[pair[0]].rect.1.abs_diff(page[pair[1]].rect.1) < 5);
    let mut row = all;
    // Some widgets lay their stars out from the right.
    row.sort_by_key(|star| page[*star].rect.0);
    let star = row.get(stars.checked_sub(1)?).filter(|_| in_one_line && row.len() > 2)?;
    Some(activate(scene, &Found::at(*star)).map(|task| vec![task]))
}
