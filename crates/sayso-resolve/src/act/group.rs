//! Several controls that take one value together.

use super::assign::assign;
use super::control::{activate, enabled};
use crate::find::{Found, Query, Want, scopes_of};
use crate::task::{Context, Plan};
use sayso_page::{Action, Choice, Role, Stop};
use sayso_step::{Description, Manner, Ref, Value};
use sayso_view::{Fit, Node, month, quantity};

/// The radio buttons, checkboxes or date parts that stand under a caption.
pub fn group(cx: Context, own: &Description) -> Option<Vec<Node>> {
    let (page, name) = (cx.page, own.name.as_ref().filter(|_| own.noun.is_none() && own.nth.is_none())?);
    let (wording, ways) = (page.vocabulary.wording(&name.text), scopes_of(cx, own).ok()?);
    // A button is a caption only of what it unfolds.
    let commands = |node: Node| page.enclosing(node, Role::Button).is_some_and(|own| page[own].expanded.is_none());
    let anchors = page.anchors(&wording).into_iter().filter(|anchor| anchor.is_whole());
    let captions = anchors
        .map(|anchor| anchor.run.node)
        .filter(|node| !commands(*node) && page.enclosing(*node, Role::Columnheader).is_none());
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
    groups.retain(|nodes| ways.iter().any(|way| page.is_within(nodes[0], way)));
    groups.dedup();
    (groups.len() == 1).then(|| groups.remove(0))
}

/// The page's one row of stars, from the left, where the step gives a rating.
pub fn stars(cx: Context, own: &Description) -> Option<Vec<Node>> {
    let page = cx.page;
    let is_rating =
        own.is_bare() && own.name.as_ref().is_some_and(|name| page.vocabulary.wording(&name.text).means("rating"));
    let is_star = |node: &Node| {
        is_rating
            && page.is_control(*node)
            && page.visible(*node)
            && !page[*node].covered
            && page.means(*node, &["star"])
    };
    let mut row: Vec<Node> = page.nodes().filter(is_star).collect();
    let is_one_line = row.windows(2).all(|pair| page[pair[0]].rect.1.abs_diff(page[pair[1]].rect.1) < 5);
    row.sort_by_key(|star| page[*star].rect.0);
    (is_one_line && row.len() > 2).then_some(row)
}

pub fn assign_group(cx: Context, nodes: &[Node], value: &Value) -> Plan {
    let page = cx.page;
    let first = &page[nodes[0]];
    match value {
        Value::Invented(_) => {
            let own = if first.tag == "select" { nodes } else { &nodes[..1] };
            Ok(own
                .iter()
                .map(|node| assign(cx, &Found::at(*node), value, Manner::Set))
                .collect::<Result<Vec<_>, _>>()?
                .concat())
        }
        Value::Several { each, .. } if first.role == Role::Checkbox => {
            let ticks = each.iter().map(|own| assign_group(cx, nodes, &Value::Given(own.clone())));
            Ok(ticks.collect::<Result<Vec<_>, _>>()?.concat())
        }
        Value::Several { together: Some(value), .. } => assign_group(cx, nodes, &Value::Given(value.clone())),
        Value::Several { .. } | Value::Range { .. } => Err(Stop::absent("these take only one value")),
        Value::Given(value) if first.role.is_tickable() => {
            let option = Ref::from(Description::named(value.clone()));
            let query = Query::new(&option, Want::Tick);
            let found = cx.find_where(query, |found| nodes.contains(&found.node) && found.name.is_some());
            let found = found.map_err(|miss| cx.stop(query, miss, &|words| format!("tick {words}")))?;
            Ok(vec![Action::Tick { target: enabled(cx, &found)?, checked: true }.into()])
        }
        Value::Given(value) if first.tag != "select" => {
            let number = value.text.split(' ').next().and_then(|own| own.parse::<usize>().ok());
            let star = number
                .and_then(|own| nodes.get(own.checked_sub(1)?))
                .ok_or_else(|| Stop::absent(format!("no star stands for {value}")))?;
            Ok(vec![activate(cx, &Found::at(*star))?])
        }
        Value::Given(value) => {
            let date = quantity::date(&value.text, cx.decimal_comma).map_err(|_| {
                Stop::unread("three dropdowns take a date here").about(&value.text).help("write it as 2031-04-05")
            })?;
            let part = |node: &Node| {
                let real: Vec<&Choice> = page[*node]
                    .choices
                    .iter()
                    .filter(|choice| {
                        !choice.value.is_empty()
                            && (choice.label.parse::<u32>().is_ok() || month(&choice.label).is_some())
                    })
                    .collect();
                let by_number = |number: i16| real.iter().find(|choice| choice.label.parse() == Ok(number));
                let choice = match real.len() {
                    12 if by_number(date.year()).is_none() => real.get(date.month() as usize - 1),
                    28..=31 if by_number(1).is_some() => by_number(date.day().into()),
                    _ => by_number(date.year()),
                };
                let choice = choice.ok_or_else(|| Stop::failed(format!("the dropdowns do not offer {date}")))?;
                Ok(Action::Select { target: enabled(cx, &Found::at(*node))?, options: vec![choice.label.clone()] }
                    .into())
            };
            nodes.iter().map(part).collect()
        }
    }
}
