//! Submitting a form, with values if the step gives any.

use super::assign::assign_all;
use super::click::activate;
use super::{command, fill};
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Scene};
use crate::page::{Node, Page};
use crate::read::Act;
use crate::words::{Class, Token, Verb};
use sayso_page::{Action, Area, Role};

/// A button with one of these in its name does not send the form's values.
const LEAVING: [&str; 8] = ["cancel", "back", "delete", "close", "previous", "reset", "preview", "view"];
const SENDING: [&str; 10] =
    ["submit", "save", "add", "update", "login", "register", "continue", "ok", "search", "next"];

/// The button that sends `form`; `field` is the one last filled in it.
pub fn button(page: &Page, form: Node, field: Node) -> Option<Node> {
    let own = |node: &Node| {
        page[*node].role == Role::Button
            && page.visible(*node)
            && !page[*node].covered
            && (page[*node].form == Some(form) || page.holds(form, *node))
    };
    let says = |node: Node, concepts: &[&str]| {
        page.main_name(node).is_some_and(|name| concepts.iter().any(|concept| name.wording.has(concept)))
    };
    let mut buttons: Vec<Node> = page
        .nodes()
        .filter(own)
        .filter(|node| {
            !says(*node, &LEAVING) && !page[*node].has_popup && (page[*node].submits || says(*node, &SENDING))
        })
        .collect();
    let row = page.records_of(field).next();
    let tests: [&dyn Fn(Node) -> bool; 6] = [
        &|node| page[node].submits,
        &|node| row.is_some_and(|row| page.holds(row, node)),
        &|node| {
            page.main_name(node)
                .is_some_and(|name| name.is_shown() && !page.vocabulary.mentions(&name.text, Class::ChangesAct))
        },
        &|node| node > field,
        &|node| says(node, &SENDING),
        &|node| page.means(node, &SENDING),
    ];
    for test in tests {
        if buttons.iter().any(|node| test(*node)) {
            buttons.retain(|node| test(*node));
        }
    }
    let first = *buttons.first()?;
    buttons
        .iter()
        .all(|node| {
            page[*node].name == page[first].name
                && (row.is_none() || page.records_of(*node).next() == page.records_of(first).next())
        })
        .then_some(first)
}

/// The form being filled, or the only one with fields outside the page's frame.
pub(super) fn only_form(scene: Scene) -> Option<Node> {
    let page = scene.page;
    let in_content = |field: &Node| {
        page[*field].role.is_input()
            && page.reachable(*field)
            && !page[*field].covered
            && !is_search_box(page, *field)
            && page.area_of(*field, Area::Header).is_none()
    };
    let mut forms: Vec<Node> = page.nodes().filter(in_content).filter_map(|field| page.form_of(field)).collect();
    forms.sort_unstable();
    forms.dedup();
    scene.memory.field_on(page).and_then(|field| page.form_of(field)).or((forms.len() == 1).then(|| forms[0]))
}

pub(super) fn is_search_box(page: &Page, field: Node) -> bool {
    let named =
        page.names(field).iter().any(|name| name.wording.has("search") || ["q", "query"].contains(&name.text.as_str()));
    page[field].tag == "input"
        && page[field].role.is_field()
        && (named || page.enclosing(field, Role::Search).is_some())
}

/// Sends the form that is being filled: by its button, or by Enter if it has none.
pub(super) fn send() -> Task {
    Task::later(|scene| {
        let page = scene.page;
        let (form, field) = (only_form(scene), scene.memory.field_on(page));
        let has_buttons = form.is_some_and(|form| {
            page.subtree(form).any(|node| {
                page[node].submits
                    && page.visible(node)
                    && page.records_of(node).next() == field.and_then(|field| page.records_of(field).next())
            })
        });
        match (form.and_then(|form| button(page, form, field.unwrap_or(form))), field) {
            (Some(button), _) => Ok(vec![activate(scene, &Found::at(button))?]),
            (None, Some(field)) if !has_buttons && page[field].tag == "input" => {
                Ok(vec![Action::Press { target: Some(Found::at(field).target(page)), keys: "Enter".into() }.into()])
            }
            _ => Err(Stop::tie("it is not plain which button submits the form").help("name it: click \"Save\"")),
        }
    })
}

/// Sends the form, unless the tester's next words go on with it.
pub(super) fn send_unless_next(act: &Act) -> Task {
    let next = act.next_clause();
    Task::later(move |scene| {
        let goes_on = match &next {
            Some(crate::read::Clause::Act(next)) => match next.verb {
                Verb::Submit => true,
                Verb::Press
                    if crate::read::keys(&next.rest, next.language).is_some_and(|keys| keys.chord == "Enter") =>
                {
                    true
                }
                Verb::Command
                | Verb::Create
                | Verb::Click
                | Verb::Press
                | Verb::Fill
                | Verb::Set
                | Verb::Choose
                | Verb::Tick
                | Verb::Untick
                | Verb::Check
                | Verb::Upload => {
                    let first = super::plan(scene, next).ok().and_then(|tasks| tasks.into_iter().next());
                    let in_form = |target: &sayso_page::Target| {
                        target.handle.and_then(|handle| scene.page.node(handle)).is_some_and(|node| {
                            scene.page[node].role != Role::Link && scene.page.form_of(node) == only_form(scene)
                        })
                    };
                    match first {
                        Some(Task::Do(decision)) => {
                            matches!(&decision.operation, sayso_page::Operation::Act(action) if action.target().is_some_and(in_form) && (next.verb != Verb::Create || next.rest.len() < 3))
                        }
                        Some(Task::Later(_)) => matches!(next.verb, Verb::Fill | Verb::Set | Verb::Choose),
                        _ => false,
                    }
                }
                _ => false,
            },
            _ => false,
        };
        Ok(if goes_on { Vec::new() } else { vec![send()] })
    })
}

/// Repeats each password or address just typed in its empty "confirm" twin.
pub(super) fn fill_twins() -> Task {
    Task::later(|scene| {
        let page = scene.page;
        let fields: Vec<Node> = only_form(scene).into_iter().flat_map(|form| page.fields_in(form)).collect();
        let twins = fields.windows(2).filter(|pair| {
            let (first, twin) = (&page[pair[0]], &page[pair[1]]);
            let confirms = page.names(pair[1]).iter().any(|name| name.wording.has("confirm"));
            confirms
                && first.input_type == twin.input_type
                && twin.value.is_empty()
                && scene.memory.values.contains(&first.value)
                && !first.value.is_empty()
        });
        Ok(twins
            .map(|pair| {
                Action::Fill { target: Found::at(pair[1]).target(page), value: page[pair[0]].value.clone() }.into()
            })
            .collect())
    })
}

pub(super) fn submit(scene: Scene, act: &Act) -> Plan {
    let language = act.language;
    if !act.table.is_empty() {
        return Ok([fill::table_pairs(scene, act, &act.rest)?, vec![fill_twins(), send()]].concat());
    }
    if let Some((at, len)) = language.find(&act.rest, &[Class::Using]) {
        let means = &act.rest[at + len..];
        if language.only(means, &[Class::Determiner, Class::Blank, Class::Following, Class::Filler, Class::Not]) {
            return Ok(vec![send()]);
        }
        let led = Act { lead: fill::form_scope(scene, act, &act.rest[..at]), ..act.clone() };
        return Ok([assign_all(scene, &led, fill::pairs(scene, &led, means)?)?, vec![fill_twins(), send()]].concat());
    }
    if let Some(plan) = command::by_name(scene, act) {
        return plan;
    }
    let scope = fill::form_scope(scene, &Act { lead: Vec::new(), ..act.clone() }, &act.rest);
    if scope.is_empty() && !act.rest.iter().any(Token::is_proper) {
        return Ok(vec![send()]);
    }
    // A form that is named must be the one whose button is pressed.
    let words = [&[Token::word("button")], &scope[..]].concat();
    let query = crate::find::Query::new(&crate::words::languages()[0], &words, crate::find::Want::Command);
    let found = scene.find_where(query, |found| {
        scene.page.form_of(found.node).and_then(|form| button(scene.page, form, form)) == Some(found.node)
    });
    Ok(vec![activate(
        scene,
        &found.map_err(|miss| scene.stop(query, miss, &|words| format!("click {words}")).about(&act.rest))?,
    )?])
}
