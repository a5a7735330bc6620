//! Several controls under one caption.

use super::assign::{Value, assign};
use super::click::enabled;
use super::split_list;
use crate::Stop;
use crate::agenda::Plan;
use crate::find::{Found, Scene, Want};
use crate::page::Node;
use crate::read::Act;
use crate::words::quantity::{self};
use crate::words::{Class, Fit, Language, Token, text_of};
use sayso_page::{Action, Choice, Role};

/// The radio buttons, checkboxes or date parts that stand under a caption.
pub fn group(scene: Scene, words: &[Token], language: &Language) -> Option<Vec<Node>> {
    let page = scene.page;
    let name = language.skip_end(
        language.skip(words, &[Class::Determiner, Class::Indefinite]),
        &[Class::Radio, Class::Choice, Class::Field, Class::Section],
    );
    let wording = page.vocabulary.wording(&text_of(name));
    // A button is a caption only of what it unfolds.
    let commands = |node: Node| page.enclosing(node, Role::Button).is_some_and(|own| page[own].expanded.is_none());
    let anchors = page.anchors(&wording).into_iter().filter(|anchor| anchor.is_whole());
    let captions = anchors.map(|anchor| anchor.piece.node).filter(|node| !commands(*node));
    let named = page.nodes().filter(|node| {
        page[*node].role == Role::Group
            && wording.fit(&page.vocabulary.wording(&page[*node].name)) >= Some(Fit::Synonym)
    });
    let mut groups = captions
        .chain(named)
        .filter_map(|caption| {
            let inputs = |outer: Node| {
                page.subtree(outer)
                    .filter(|node| {
                        *node > caption && page[*node].role.is_input() && page.reachable(*node) && !page[*node].covered
                    })
                    .collect::<Vec<_>>()
            };
            let mut nodes = page.upward(caption).take(5).map(inputs).find(|nodes| !nodes.is_empty())?;
            let first = &page[nodes[0]];
            let alike = |node: &Node| {
                page[*node].role == first.role
                    && (first.role != Role::Radio || page[*node].field_name == first.field_name)
            };
            let all_alike = nodes.iter().all(alike);
            nodes.retain(alike);
            let labels_one = page
                .enclosing(caption, Role::Label)
                .and_then(|label| page[label].controls)
                .is_some_and(|control| page.nodes().contains(&control) && page[control].role.is_tickable());
            let date_parts = first.tag == "select" && nodes.len() == 3 && all_alike;
            (nodes.len() > 1
                && !labels_one
                && (first.role == Role::Radio || (first.role == Role::Checkbox && all_alike) || date_parts))
                .then_some(nodes)
        })
        .collect::<Vec<_>>();
    groups.dedup();
    (groups.len() == 1).then(|| groups.remove(0))
}

pub(super) fn assign_group(scene: Scene, act: &Act, nodes: &[Node], value: &Value) -> Plan {
    let page = scene.page;
    let ticks = page[nodes[0]].role.is_tickable();
    let each = |nodes: &[Node]| {
        Ok(nodes
            .iter()
            .map(|node| assign(scene, act, &Found::at(*node), value))
            .collect::<Result<Vec<_>, _>>()?
            .concat())
    };
    match value {
        Value::MadeUp(_) => each(if ticks { &nodes[..1] } else { nodes }),
        Value::Given(words) if ticks => {
            let tick = |words: &[Token]| {
                let query = crate::find::Query::new(act.language, words, Want::Tick);
                let mut found = scene
                    .find_where(query, |found| nodes.contains(&found.node) && found.name.is_some())
                    .map_err(|miss| scene.stop(query, miss, &|words| format!("tick {words}")))?;
                found.scope.clear();
                Ok(Action::Tick { target: enabled(scene, &found)?, checked: true }.into())
            };
            tick(words)
                .map(|task| vec![task])
                .or_else(|_: Stop| split_list(words, act.language).into_iter().map(tick).collect())
        }
        Value::Given(words) => {
            let date = quantity::date(&text_of(words), act.language).map_err(|_| {
                Stop::unread("three dropdowns take a date here").about(words).help("write it as 2031-04-05")
            })?;
            let part = |node: &Node| {
                let real: Vec<&Choice> = page[*node]
                    .choices
                    .iter()
                    .filter(|choice| {
                        !choice.value.is_empty()
                            && (choice.label.parse::<u32>().is_ok() || act.language.month(&choice.label).is_some())
                    })
                    .collect();
                let by_number = |number: i16| real.iter().find(|choice| choice.label.parse() == Ok(number));
                let choice = match real.len() {
                    12 if by_number(date.year()).is_none() => real.get(date.month() as usize - 1),
                    28..=31 if by_number(1).is_some() => by_number(date.day().into()),
                    _ => by_number(date.year()),
                };
                let choice = choice.ok_or_else(|| Stop::failed(format!("the dropdowns do not offer {date}")))?;
                Ok(Action::Select { target: enabled(scene, &Found::at(*node))?, options: vec![choice.label.clone()] }
                    .into())
            };
            nodes.iter().map(part).collect()
        }
    }
}
