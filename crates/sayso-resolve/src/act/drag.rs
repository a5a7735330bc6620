//! Dragging. It ends in a check of where the thing lies, where the page can show that.

use crate::find::{Found, Want};
use crate::task::{Context, Plan, Task};
use sayso_page::{Action, Check, Landing, Operation, Place, Role, Stop, Test};
use sayso_step::{Description, Ref};

pub fn drag(cx: Context, target: &Ref, onto: &Ref, landing: Landing) -> Plan {
    let page = cx.page;
    let by_name = onto.map(|own| Description { kind: own.kind.filter(|kind| kind.is_control()), ..own });
    let (from, to) = (cx.require(target, Want::Point, "drag")?, cx.require(&by_name, Want::Point, "drag it onto")?);
    let text =
        |found: &Found| found.name.as_ref().map_or_else(|| page.content(found.node), |(name, _)| name.text.clone());
    let drag =
        |to: &Found, landing| Task::from(Action::Drag { target: from.target(page), onto: to.target(page), landing });
    let proof = |test| Task::from(Operation::Check(Check { still: true, ..Check::new(test, false) }));
    if landing == Landing::Onto {
        let is_heading = page.heading_of(to.node).is_some()
            && page.data_row_of(to.node).is_none_or(|row| page[row].role != Role::Listitem);
        let lies_there = Test::Text { text: text(&from), place: Place::Section(text(&to)), whole: false };
        let is_section = is_heading && !text(&from).is_empty();
        return Ok(if is_section {
            vec![drag(&to, Landing::Inside), proof(lies_there)]
        } else {
            vec![drag(&to, landing)]
        });
    }
    let (rows, is_before) =
        (page.item_of(to.node).map(|row| page.list_of(row)).unwrap_or_default(), landing == Landing::Before);
    let place = |found: &Found| rows.iter().position(|row| page.holds(*row, found.node));
    let texts = if is_before { vec![text(&from), text(&to)] } else { vec![text(&to), text(&from)] };
    // A scripted list puts the thing beyond the row that the mouse has entered, so that row is the one short of the place.
    let is_scripted = !page.upward(from.node).any(|own| page[own].draggable);
    let (near, landing) = match (place(&from), place(&to)) {
        (Some(own), Some(other)) if (own < other) == is_before && (is_scripted || own.abs_diff(other) == 1) => {
            let short = if is_before { other - 1 } else { other + 1 };
            let key = rows.get(short).filter(|_| short != own).and_then(|row| page.key_of(*row));
            let key = key.ok_or_else(|| Stop::absent(format!("{target} is there already")))?;
            (Found::at(key.node), if is_before { Landing::After } else { Landing::Before })
        }
        _ => (to.clone(), landing),
    };
    Ok(vec![drag(&near, landing), proof(Test::Order { texts, adjacent: !rows.is_empty(), scope: Vec::new() })])
}
