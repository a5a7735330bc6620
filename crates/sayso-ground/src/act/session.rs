//! Logging in and out.

use super::click::{activate, enabled};
use super::credentials::{Credentials, IDENTIFIERS};
use super::{goal, reach, submit};
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Scene};
use crate::page::{Node, Page};
use crate::read::Act;
use crate::words::{Token, Verb, text_of};
use sayso_page::{Action, Role, Test};

#[derive(Clone)]
struct Login {
    act: Act,
    user: String,
    password: String,
    more: Vec<Token>,
}

pub(super) fn log_in(scene: Scene, act: &Act) -> Plan {
    if !act.table.is_empty() {
        let (act, fill) = (act.clone(), |act: &Act, scene: Scene| {
            Ok([super::fill::table_pairs(scene, act, &[])?, vec![submit::send(), signed_in(act)]].concat())
        });
        return match password_field(scene.page) {
            Some(_) => fill(&act, scene),
            None => Ok(vec![
                activate(scene, &Found::at(control(scene.page, "login").ok_or_else(no_form)?))?,
                Task::later(move |scene| fill(&act, scene)),
            ]),
        };
    }
    let leads_there = |address: &&Token| {
        act.rest[0] == **address
            || act.rest.windows(2).any(|pair| {
                pair[1] == **address && act.language.has(&pair[0], crate::words::Class::Into) && !pair[0].is("as")
            })
    };
    if let Some(address) = crate::read::address(&act.rest).filter(leads_there) {
        let rest: Vec<Token> = act.rest.iter().filter(|token| *token != address).cloned().collect();
        return Ok(vec![Action::Open { url: address.text.clone() }.into(), act.then(Verb::LogIn, &rest).into()]);
    }
    let help =
        r#"write 'log in as "ann" with password "{{password}}"', or define this step under [phrases] in sayso.toml"#;
    match Credentials::read(scene, act) {
        Some(Credentials { user, password, more }) => {
            Login { act: act.clone(), user, password, more }.attempt(scene, 0)
        }
        None if act.rest.is_empty() && scene.memory.field_on(scene.page).is_some() => {
            Ok(vec![submit::send(), signed_in(act)])
        }
        None => Err(Stop::unread("the step does not give both the user and the password").about(&act.rest).help(help)),
    }
}

fn no_form() -> Stop {
    Stop::unclear("the page has no log-in form, and no link to one")
        .help("open the log-in page in a step before this one")
}

/// The password field of a log-in form; a sign-up form has two.
pub fn password_field(page: &Page) -> Option<Node> {
    let is_password =
        |node: &Node| page[*node].input_type == "password" && page.reachable(*node) && !page[*node].covered;
    let logs_in = |field: &Node| {
        let Some(form) = page.form_of(*field) else { return true };
        let registers = submit::button(page, form, *field)
            .is_some_and(|button| page.means(button, &["register", "save", "add", "update"]));
        page.subtree(form).filter(is_password).count() == 1 && !registers
    };
    page.nodes().filter(is_password).find(logs_in)
}

/// A link or button on show that means `concept`.
fn control(page: &Page, concept: &str) -> Option<Node> {
    let says = |node: &Node| page[*node].role.is_pressable() || page[*node].clickable;
    page.nodes()
        .filter(says)
        .find(|node| page.reachable(*node) && !page[*node].covered && page.means(*node, &[concept]))
}

/// The menu to open next on the way to a control that means `concept`.
fn menu_for(page: &Page, concept: &str, tried: usize) -> Option<Node> {
    let hidden =
        page.nodes().filter(|node| page.is_control(*node) && !page.visible(*node) && page.means(*node, &[concept]));
    let on_demand = || reach::detours(page).into_iter().filter(|node| reach::opens_menu(page, *node)).rev().nth(tried);
    hidden.filter_map(|node| reach::opener(page, node)).next().or_else(on_demand).filter(|_| tried < 4)
}

fn signed_in(act: &Act) -> Task {
    let act = act.clone();
    Task::later(move |scene| {
        let refused_on_purpose = !act.base.is_empty() && goal::refusal_is_expected(scene, &act);
        Ok((!refused_on_purpose)
            .then(|| Task::check(Test::SignedIn { user: String::new() }, false))
            .into_iter()
            .collect())
    })
}

impl Login {
    /// Submits the form, unless the step goes on to say so itself.
    fn finish(&self) -> Vec<Task> {
        let submits_next = match self.act.next_clause() {
            Some(crate::read::Clause::Act(next)) if matches!(next.verb, Verb::Submit | Verb::LogIn) => {
                next.language.only(
                    &next.rest,
                    &[crate::words::Class::It, crate::words::Class::Determiner, crate::words::Class::Form],
                )
            }
            _ => false,
        };
        if submits_next { Vec::new() } else { vec![submit::send(), signed_in(&self.act)] }
    }
    /// Words beside the credentials give further fields their values, or else only name the app.
    fn further_fields(&self, scene: Scene, password: Node) -> Plan {
        let (page, language) = (scene.page, self.act.language);
        let act = Act { lead: Vec::new(), ..self.act.then(Verb::Fill, &self.more) };
        let about = page.vocabulary.wording(&format!("{} {}", page.topic(), page.text()));
        let names_the_app = self.more.iter().all(|token| {
            !token.quoted
                && (page.vocabulary.wording(&token.text).fit(&about).is_some()
                    || !token.is_proper() && language.has(token, crate::words::Class::Kind))
        });
        let mut empty =
            page.form_of(password).into_iter().flat_map(|form| page.fields_in(form)).filter(|field| {
                *field > password && page[*field].role == Role::Textbox && page[*field].value.is_empty()
            });
        match (&self.more[..], empty.next().filter(|_| empty.next().is_none())) {
            ([], _) => Ok(Vec::new()),
            ([value], Some(field)) if !names_the_app => Ok(vec![
                Action::Fill { target: Found::at(field).target(page), value: text_of(std::slice::from_ref(value)) }
                    .into(),
            ]),
            ([_], _) if names_the_app => Ok(Vec::new()),
            _ => {
                let pairs =
                    self.more.chunks(2).flat_map(|pair| [pair, &[Token::word(",")][..]].concat()).collect::<Vec<_>>();
                let parsed = super::fill::pairs(scene, &act, &self.more)
                    .or_else(|_| super::fill::pairs(scene, &act, &pairs[..pairs.len() - 1]));
                let given = parsed.ok().filter(|pairs| {
                    pairs.iter().all(|pair| {
                        !pair.field_words.is_empty()
                            && pair.field() != Some(password)
                            && matches!(pair.value, super::assign::Value::Given(_))
                    })
                });
                match given {
                    Some(pairs) => super::assign::assign_all(scene, &act, pairs),
                    None if names_the_app => Ok(Vec::new()),
                    None => Err(Stop::unclear(format!("the log-in form has no place for {}", text_of(&self.more)))
                        .help("put the user and the password in quotes")),
                }
            }
        }
    }
    fn attempt(&self, scene: Scene, hops: usize) -> Plan {
        let page = scene.page;
        let this = self.clone();
        let again = Task::later(move |scene| this.attempt(scene, hops + 1));
        let fill = |node: Node, value: &str| {
            Ok::<Task, Stop>(Action::Fill { target: enabled(scene, &Found::at(node))?, value: value.into() }.into())
        };
        let identifies = |node: &Node| {
            page.names(*node).iter().any(|name| IDENTIFIERS.iter().any(|concept| name.wording.has(concept)))
        };
        let typed_in = |node: &Node| {
            page[*node].role == Role::Textbox
                && page.visible(*node)
                && !page[*node].covered
                && !page[*node].readonly
                && page[*node].input_type != "password"
        };
        if let Some(password) = password_field(page) {
            let before: Vec<Node> = page
                .form_of(password)
                .into_iter()
                .flat_map(|form| page.fields_in(form))
                .filter(|node| *node < password)
                .filter(typed_in)
                .collect();
            let user = before.iter().copied().rfind(identifies).or(before.last().copied());
            if user.is_none() && !scene.memory.values.contains(&self.user) {
                return Err(Stop::unclear("the log-in form has no field for the user"));
            }
            let user = user.map(|user| fill(user, &self.user)).transpose()?;
            let rest = [vec![fill(password, &self.password)?], self.further_fields(scene, password)?, self.finish()];
            return Ok(user.into_iter().chain(rest.concat()).collect());
        }
        // Some forms ask for the user first, and for the password on the next page.
        let asks_user = page.nodes().filter(typed_in).find(identifies).filter(|field| {
            let sends = page.form_of(*field).and_then(|form| submit::button(page, form, *field));
            page.vocabulary.wording(&page.topic()).has("login")
                && sends.is_some_and(|button| page.means(button, &["next", "continue", "login"]))
                && !scene.memory.values.contains(&self.user)
        });
        if let Some(field) = asks_user {
            return Ok(vec![fill(field, &self.user)?, submit::send(), again]);
        }
        let way = control(page, "login").or_else(|| menu_for(page, "login", hops)).filter(|_| hops < 3);
        Ok(vec![activate(scene, &Found::at(way.ok_or_else(no_form)?))?, again])
    }
}

pub(super) fn log_out(scene: Scene, act: &Act) -> Plan {
    leave(scene, act, 0)
}

fn leave(scene: Scene, act: &Act, hops: usize) -> Plan {
    let page = scene.page;
    if let Some(link) = control(page, "logout") {
        return Ok(vec![
            activate(scene, &Found::at(link))?,
            goal::confirm(act, "logout", vec![Task::check(Test::SignedIn { user: String::new() }, true)]),
        ]);
    }
    let menu = menu_for(page, "logout", hops).ok_or_else(|| Stop::unclear("the page has no way to log out"))?;
    let act = act.clone();
    Ok(vec![activate(scene, &Found::at(menu))?, Task::later(move |scene| leave(scene, &act, hops + 1))])
}
