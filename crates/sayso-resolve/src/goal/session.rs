//! Logging in and out.

use super::confirm::{Keys, confirm};
use super::navigate::menus_to_search;
use super::proof::refusal_is_expected;
use super::submit::{goes_on, send};
use crate::act::{activate, enabled, field_for, fill, look_inside};
use crate::find::Found;
use crate::task::{Context, Plan, Task};
use sayso_page::{Action, Role, Stop, Test};
use sayso_step::{Input, Manner, Phrase};
use sayso_view::{Node, View};

/// What a field that takes the user is called.
const IDENTIFIERS: [&str; 6] = ["username", "user", "email", "login", "account", "name"];
const MOST_HOPS: usize = 4;

#[derive(Clone)]
struct Login {
    user: Option<String>,
    password: Option<String>,
    inputs: Vec<Input>,
}

pub fn log_in(cx: Context, user: Option<&Phrase>, password: Option<&Phrase>, inputs: &[Input]) -> Plan {
    let text = |own: Option<&Phrase>| own.map(|own| own.text.clone());
    if user.is_none() && password.is_none() && inputs.is_empty() && cx.history.field_on(cx.page).is_none() {
        let (message, help) = sayso_step::Reason::MissingCredentials.explain("");
        return Err(Stop::unread(message).help(help));
    }
    Login { user: text(user), password: text(password), inputs: inputs.to_vec() }.attempt(cx, 0)
}

/// The click toward a control that means `concept`: on it, or on a menu that may hold it.
fn toward(cx: Context, concept: &str, hops: usize) -> Option<Result<(Task, bool), Stop>> {
    let page = cx.page;
    let means_it =
        |node: &Node| (page[*node].role.is_pressable() || page[*node].clickable) && page.means(*node, &[concept]);
    if let Some(control) = page.nodes().filter(means_it).find(|node| page.is_open_to_use(*node)) {
        return Some(activate(cx, &Found::at(control)).map(|click| (click, true)));
    }
    let opener = page.nodes().filter(means_it).find_map(|node| page.opener(node));
    let menu = opener.or_else(|| menus_to_search(page).into_iter().rev().nth(hops)).filter(|_| hops < MOST_HOPS)?;
    Some(look_inside(cx, menu).map(|click| (click, false)))
}

fn is_typed_in(page: &View, node: Node) -> bool {
    page[node].role == Role::Textbox
        && page.visible(node)
        && !page[node].covered
        && !page[node].readonly
        && page[node].input_type != "password"
}

impl Login {
    fn attempt(&self, cx: Context, hops: usize) -> Plan {
        let (page, this) = (cx.page, self.clone());
        let again = Task::later(move |cx| this.attempt(cx, hops + 1));
        let put = |node: Node, value: &String| {
            Ok::<Task, Stop>(Action::Fill { target: enabled(cx, &Found::at(node))?, value: value.clone() }.into())
        };
        let identifies = |node: &Node| {
            page.names(*node).iter().any(|name| IDENTIFIERS.iter().any(|concept| name.wording.has(concept)))
        };
        let user = self.user.as_ref().filter(|user| {
            hops == 0
                || !cx.history.this_step().iter().any(|own| matches!(own, Action::Fill { value, .. } if value == *user))
        });
        if let Some(password) = page.password_field() {
            let form = page.form_of(password);
            let before: Vec<Node> = form
                .into_iter()
                .flat_map(|form| page.fields_in(form))
                .filter(|node| *node < password && is_typed_in(page, *node))
                .collect();
            let field = before
                .iter()
                .copied()
                .rfind(identifies)
                .or(before.last().copied())
                .ok_or_else(|| Stop::absent("the log-in form has no field for the user"));
            // Nothing is typed for a step whose next words fit no field.
            if let Some(first) = self.inputs.first() {
                field_for(cx, first, Manner::Set, form)?;
            }
            let mut tasks = Vec::from_iter(user.map(|user| put(field?, user)).transpose()?);
            tasks.extend(self.password.as_ref().map(|value| put(password, value)).transpose()?);
            let (inputs, form) = (self.inputs.clone(), form.map(|form| page[form].handle));
            let prove = Task::later(|cx| {
                Ok(Vec::from_iter(
                    (!refusal_is_expected(cx)).then(|| Task::check(Test::SignedIn { user: String::new() }, false)),
                ))
            });
            let finish = move |cx: Context| {
                Ok(if goes_on(cx) && !cx.next.is_some_and(sayso_step::Clause::gives_values) {
                    Vec::new()
                } else {
                    vec![send(), prove.clone()]
                })
            };
            tasks.extend([Task::later(move |cx| fill(cx, &inputs, Manner::Set, form)), Task::later(finish)]);
            return Ok(tasks);
        }
        // Some forms ask for the user first, and for the password on the next page.
        let asks_user = page.nodes().filter(|node| is_typed_in(page, *node)).find(identifies).filter(|field| {
            let sends = page.form_of(*field).and_then(|form| page.submit_button(form, *field));
            page.vocabulary.wording(&page.topic()).has("login")
                && sends.is_some_and(|button| page.means(button, &["next", "continue", "login"]))
        });
        if let Some((field, user)) = asks_user.zip(user) {
            return Ok(vec![put(field, user)?, send(), again]);
        }
        let no_form = || {
            Stop::absent("the page has no log-in form, and no link to one")
                .help("open the log-in page in a step before this one")
        };
        Ok(vec![toward(cx, "login", hops).filter(|_| hops < MOST_HOPS - 1).ok_or_else(no_form)??.0, again])
    }
}

pub fn log_out(cx: Context, hops: usize) -> Plan {
    let (click, is_it) = toward(cx, "logout", hops).ok_or_else(|| Stop::absent("the page has no way to log out"))??;
    let is_out = Task::check(Test::SignedIn { user: String::new() }, true);
    Ok(vec![
        click,
        if is_it {
            confirm("logout", Keys::default(), vec![is_out])
        } else {
            Task::later(move |cx| log_out(cx, hops + 1))
        },
    ])
}
