//! Deleting a named item: by its row's button, its row's box, or on its own page. Then its confirmation.

use super::click::{activate, enabled};
use super::{command, goal, reach};
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::find::{Found, Miss, Scene, Want};
use crate::page::{Node, Page};
use crate::read::Act;
use crate::words::{Class, Token, Verb, text_of};
use sayso_page::{Action, Area, Place, Role, Test};

pub(super) fn delete(scene: Scene, act: &Act) -> Plan {
    let language = act.language;
    let end = language
        .find(&act.rest, &[Class::Near])
        .filter(|(at, len)| {
            language.only(&act.rest[at + len..], &[Class::Determiner, Class::List, Class::Kind, Class::Page])
        })
        .map_or(act.rest.len(), |(at, _)| at);
    let plain = language.skip(&act.rest[..end], &[Class::Determiner]);
    let kindless = (0..plain.len()).find(|at| {
        plain[*at].is_proper()
            || language.starts_any(&plain[*at..], &[Class::Kind, Class::Naming, Class::Row, Class::It]).is_none()
    });
    let item = language.skip_end(&plain[kindless.unwrap_or(plain.len())..], &[Class::Kind, Class::Row]).to_vec();
    let deletion = Deletion { act: act.then(act.verb, &act.rest[..end]), item };
    if let Ok(found) = command::control(scene, act, false) {
        return deletion.press(scene, &found);
    }
    // The list of such things is where one is deleted.
    let kind = language.skip_end(&plain[..kindless.unwrap_or(0)], &[Class::Naming]);
    if let Some(list) = reach::list_of(scene, act, kind).filter(|_| !deletion.is_mentioned(scene.page)) {
        return Ok(vec![activate(scene, &list)?, Task::later(move |scene| deletion.attempt(scene, 0))]);
    }
    deletion.attempt(scene, 0)
}

#[derive(Clone)]
struct Deletion {
    act: Act,
    item: Vec<Token>,
}

impl Deletion {
    fn again(&self, hops: usize) -> Task {
        let this = self.clone();
        Task::later(move |scene| this.attempt(scene, hops + 1))
    }

    fn is_mentioned(&self, page: &Page) -> bool {
        self.item
            .iter()
            .any(|token| token.is_proper() && !page.anchors(&page.vocabulary.wording(&token.text)).is_empty())
            || !self.item.iter().any(Token::is_proper)
    }

    /// The item's name as the page has it.
    fn listed_as(&self, page: &Page) -> Option<(Node, String)> {
        let anchors = page.anchors(&page.vocabulary.wording(&text_of(&self.item)));
        let anchor = anchors.iter().find(|anchor| {
            anchor.is_whole()
                && page.enclosing(anchor.piece.node, Role::Navigation).is_none()
                && page.message_at(anchor.piece.node).is_none()
                && page.area_of(anchor.piece.node, Area::Header).is_none()
        })?;
        Some((anchor.piece.node, anchor.piece.text.clone()))
    }

    fn press(&self, scene: Scene, button: &Found) -> Plan {
        let gone = self
            .listed_as(scene.page)
            .map(|(_, text)| Task::check(Test::Text { text, place: Place::Rows, whole: true }, true));
        let then = [self.not_turned_down()].into_iter().chain(gone).collect();
        Ok(vec![activate(scene, button)?, goal::confirm(&self.act, "delete", then)])
    }

    /// A page headed "Cannot delete" lists the item no more than one where it is gone.
    fn not_turned_down(&self) -> Task {
        let act = self.act.clone();
        Task::later(move |scene| {
            let page = scene.page;
            let refuses = |text: &String| {
                page.vocabulary.wording(text).has("delete") && page.vocabulary.mentions(text, Class::ErrorWords)
            };
            let headings = page.nodes().filter(|node| page.visible(*node) && (1..=2).contains(&page[*node].level));
            let refusal = headings.map(|heading| page.content(heading)).find(refuses);
            match refusal.filter(|_| scene.memory.activity.navigated && !goal::refusal_is_expected(scene, &act)) {
                Some(text) => Err(Stop::failed(format!("the app says \"{text}\""))),
                None => Ok(Vec::new()),
            }
        })
    }

    fn attempt(&self, scene: Scene, hops: usize) -> Plan {
        let (page, act) = (scene.page, &self.act);
        match command::control(scene, act, false) {
            Ok(found) => return self.press(scene, &found),
            Err(Miss::Absent) if !self.item.is_empty() && hops < 3 => {}
            Err(_) => return command::command(scene, act),
        }
        let deletes = |node: &Node| {
            page[*node].role.is_pressable()
                && page.visible(*node)
                && !page[*node].covered
                && page
                    .main_name(*node)
                    .is_some_and(|name| name.wording.concepts().first().is_some_and(|first| first == "delete"))
        };
        let in_row = |name: &str, want| {
            scene
                .find_where(
                    act.query(&[&[Token::word(name), Token::word("for")], &self.item[..]].concat(), want),
                    |found| !found.scope.is_empty() && page.item_of(found.node).is_some(),
                )
                .ok()
        };
        if hops > 0 {
            // The item's own page, or its row's menu, has one thing to delete: the item.
            let of_the_item = |node: &Node| {
                (scene.memory.in_fresh_layer(page, *node) && self.names_only_the_item(page, *node))
                    || (scene.memory.activity.navigated
                        && self.listed_as(page).is_some()
                        && page.enclosing(*node, Role::Row).is_none()
                        && self.names_only_the_item(page, *node))
            };
            if let [button] = page.nodes().filter(deletes).filter(of_the_item).collect::<Vec<_>>()[..] {
                return self.press(scene, &Found::at(button));
            }
        }
        let menu =
            command::control(scene, act, true).ok().and_then(|found| reach::opener(page, found.node)).map(Found::at);
        if let Some(menu) = menu
            .or_else(|| ["actions", "more"].into_iter().find_map(|name| in_row(name, Want::Command)))
            .filter(|_| hops == 0)
        {
            return Ok(vec![activate(scene, &menu)?, self.again(hops)]);
        }
        let own_menus: Vec<Node> = page
            .nodes()
            .filter(|node| {
                page[*node].role == Role::Button
                    && page.visible(*node)
                    && page.means(*node, &["actions", "more"])
                    && page.enclosing(*node, Role::Row).is_none()
            })
            .collect();
        if let [menu, ..] = own_menus[..]
            && hops == 1
            && scene.memory.activity.navigated
            && self.listed_as(page).is_some()
        {
            return Ok(vec![activate(scene, &Found::at(menu))?, self.again(hops)]);
        }
        let bulk: Vec<Node> = page
            .nodes()
            .filter(deletes)
            .filter(|node| {
                page.main_name(*node).is_some_and(|name| name.wording.has("selected"))
                    && page
                        .records_of(*node)
                        .next()
                        .is_none_or(|row| !page.subtree(row).any(|inner| page[inner].role == Role::Checkbox))
            })
            .collect();
        let none_ticked =
            !page.nodes().any(|node| page[node].checked == Some(true) && page.enclosing(node, Role::Row).is_some());
        if let ([button], Some(tick)) = (&bulk[..], in_row("checkbox", Want::Tick).filter(|_| none_ticked)) {
            let (this, target) = (self.clone(), Found::at(*button).target(page));
            let press = Task::later(move |scene| {
                this.press(scene, &Found::at(crate::find::identity::current(scene.page, &target)?))
            });
            return Ok(vec![Action::Tick { target: enabled(scene, &tick)?, checked: true }.into(), press]);
        }
        // The item's own page may keep its Delete behind an Edit.
        let edits = || {
            scene
                .find_where(act.query(&[Token::word("edit")], Want::Command), |found| {
                    found.score >= 100 && !page[found.node].href.is_empty()
                })
                .ok()
                .filter(|_| hops == 1 && scene.memory.activity.navigated && self.listed_as(page).is_some())
        };
        match in_row("edit", Want::Command)
            .filter(Found::is_whole)
            .or_else(|| reach::own_link(scene, act, &self.item))
            .filter(|_| hops == 0)
            .or_else(edits)
        {
            Some(link) => Ok(vec![activate(scene, &link)?, self.again(hops)]),
            None => command::command(scene, &act.then(Verb::Command, &act.rest)),
        }
    }

    /// "Delete" or "Delete user account", but not "Delete avatar".
    fn names_only_the_item(&self, page: &Page, button: Node) -> bool {
        let said = page.vocabulary.wording(&format!("{} {}", text_of(&self.act.rest), page.topic()));
        page.main_name(button)
            .is_some_and(|name| name.wording.concepts().iter().skip(1).all(|concept| said.has(concept)))
    }
}
