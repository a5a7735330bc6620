//! Deleting a record: by its row's button, its row's menu or box, or on its own page.

use super::confirm::{Keys, confirm};
use super::proof::{lasting, refusal_is_expected};
use super::record::{in_row, keys_of, list_link, own_link, own_page, row};
use crate::act::{activate, enabled, look_inside};
use crate::find::{Found, Miss, Query, Want};
use crate::task::{Context, Plan, Task};
use sayso_judge::{controls, holds};
use sayso_page::{Action, Bound, ControlKind, Controls, Countable, Place, Role, Stop, Test, Tone};
use sayso_step::Ref;
use sayso_view::{Node, WordList};

#[derive(Clone)]
struct Deletion {
    record: Ref,
    control: Ref,
    keys: Keys,
    /// How it has come to this page.
    way: Way,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Start,
    ToList,
    ToMenu,
    ToRecord,
}

pub fn delete(cx: Context, record: &Ref, control: &Ref) -> Plan {
    Deletion { record: record.clone(), control: control.clone(), keys: Keys::default(), way: Way::Start }.attempt(cx)
}

impl Deletion {
    fn then(&self, first: Task, way: Way) -> Plan {
        let next = Self { way, ..self.clone() };
        Ok(vec![first, Task::later(move |cx| next.clone().attempt(cx))])
    }

    fn attempt(mut self, cx: Context) -> Plan {
        let (page, query) = (cx.page, Query::new(&self.control, Want::Command));
        let own_page = own_page(cx, &self.record);
        let miss = match cx.find(query) {
            Ok(button) => {
                let row = page.item_of(button.node).filter(|_| own_page.is_none() && !button.scope.is_empty());
                let own = own_page.as_ref().map(|(name, _)| name.clone()).or(self.keys.own.clone());
                self.keys = row.map_or(Keys { own, ..self.keys.clone() }, |row| keys_of(cx, row, &button.scope));
                return self.press(cx, own_page.map(|(_, check)| check), &button);
            }
            Err(miss @ Miss::Absent) => miss,
            Err(other) => return Err(cx.stop(query, other, &|words| format!("click {words}"))),
        };
        let stop = cx.stop(query, miss, &|words| format!("click {words}"));
        if let Some((row, scopes)) = row(cx, &self.record).filter(|_| matches!(self.way, Way::Start | Way::ToList)) {
            self.keys = keys_of(cx, row, &scopes);
            return self.by_row(cx, row).unwrap_or(Err(stop));
        }
        // Its menu, or its own page, has one thing to delete.
        let is_named =
            self.keys.own.as_ref().is_some_and(|key| {
                page.runs().iter().any(|run| run.text == *key && page.data_row_of(run.node).is_none())
            });
        let is_there = |node: &Node| match self.way {
            Way::ToMenu => cx.history.in_fresh_layer(page, *node),
            _ => {
                (own_page.is_some() || self.way == Way::ToRecord && is_named)
                    && page.enclosing(*node, Role::Row).is_none()
            }
        };
        let mut buttons: Vec<Node> = page.nodes().filter(|node| self.deletes_it(cx, *node)).filter(is_there).collect();
        buttons.dedup_by(|one, other| page.same_outcome(*one, *other));
        if let [button] = buttons[..] {
            let on_page = self
                .keys
                .own
                .clone()
                .filter(|_| self.way == Way::ToRecord)
                .map(|text| Task::check(Test::Text { text, place: Place::Page, whole: false }, false))
                .filter(|_| self.keys.own.as_ref().is_some_and(|key| sayso_view::text::contains(page.text(), key)));
            self.keys.own = self.keys.own.or(own_page.as_ref().map(|(name, _)| name.clone()));
            return self.press(cx, own_page.map(|(_, check)| check).or(on_page), &Found::at(button));
        }
        let noun = self.record.0.iter().filter(|own| own.name.is_some()).find_map(|own| own.noun.as_ref());
        match noun.and_then(|noun| list_link(cx, noun)).filter(|_| self.way == Way::Start) {
            Some(list) => self.then(activate(cx, &list)?, Way::ToList),
            None => Err(stop),
        }
    }

    /// The row has no button of its own for it.
    fn by_row(&self, cx: Context, row: Node) -> Option<Plan> {
        let page = cx.page;
        let hidden = cx
            .find(Query::new(&self.control, Want::Command).among_hidden())
            .ok()
            .and_then(|found| page.opener(found.node));
        if let Some(menu) = hidden.or(in_row(cx, &self.record, &["actions", "more"])
            .map(|found| found.node)
            .filter(|node| page.discloses(*node)))
        {
            return Some(look_inside(cx, menu).and_then(|open| self.then(open, Way::ToMenu)));
        }
        let is_bulk = |node: &Node| {
            page[*node].role == Role::Button
                && page.visible(*node)
                && page.main_name(*node).is_some_and(|name| name.wording.concepts() == ["delete", "selected"])
        };
        let none_ticked =
            !page.nodes().any(|node| page[node].checked == Some(true) && page.enclosing(node, Role::Row).is_some());
        let own_box = cx
            .find(Query::new(&self.record, Want::Tick))
            .ok()
            .filter(|found| none_ticked && page.holds(row, found.node));
        if let Some((own_box, button)) = own_box.zip(page.nodes().find(is_bulk)) {
            let (this, target) = (self.clone(), page.target(button));
            let press = Task::later(move |cx| this.press(cx, None, &Found::at(cx.page.current(&target)?)));
            return Some(
                enabled(cx, &own_box).map(|target| vec![Action::Tick { target, checked: true }.into(), press]),
            );
        }
        let link = in_row(cx, &self.record, &["edit"])
            .filter(|own| !page[own.node].href.is_empty())
            .or_else(|| own_link(cx, &self.record))?;
        Some(activate(cx, &link).and_then(|open| self.then(open, Way::ToRecord)))
    }

    /// "Delete" or "Delete user account", but not "Delete avatar".
    fn deletes_it(&self, cx: Context, node: Node) -> bool {
        let page = cx.page;
        let nouns: Vec<&str> = self.record.0.iter().filter_map(|own| Some(own.noun.as_ref()?.text.as_str())).collect();
        let is_about = |concept: &String| {
            page.vocabulary.wording(&format!("{} {}", nouns.join(" "), page.topic_at(node))).has(concept)
        };
        let says_so = |name: &sayso_view::Name| matches!(name.wording.concepts(), [first, rest @ ..] if first == "delete" && rest.iter().all(is_about));
        page[node].role.is_pressable()
            && page.visible(node)
            && !page[node].covered
            && page.main_name(node).is_some_and(says_so)
    }

    /// `guard` holds a replay to the record's own page.
    fn press(&self, cx: Context, guard: Option<Task>, button: &Found) -> Plan {
        let (page, target) = (cx.page, button.target(cx.page));
        let gone = match &self.keys.own {
            Some(key)
                if page
                    .runs()
                    .iter()
                    .filter(|run| run.text == *key)
                    .filter_map(|run| page.data_row_of(run.node))
                    .collect::<std::collections::HashSet<_>>()
                    .len()
                    > 1 =>
            {
                // The name stands in other rows too, so it is this row's own button that must go.
                let control =
                    Controls { kind: ControlKind::Clickable, name: target.identity.name.clone(), scope: Vec::new() };
                Proof::Fewer(controls(page, &control)?.len(), control)
            }
            Some(key) => Proof::Gone(key.clone()),
            None => {
                let control =
                    Controls { kind: ControlKind::Clickable, name: target.identity.name.clone(), scope: Vec::new() };
                Proof::Fewer(controls(page, &control)?.len(), control)
            }
        };
        let prove = Task::later(move |cx| gone.check(cx));
        Ok(guard
            .into_iter()
            .chain([activate(cx, button)?, confirm("delete", self.keys.clone(), vec![prove])])
            .collect())
    }
}

#[derive(Clone)]
enum Proof {
    Gone(String),
    /// There were so many buttons of that name.
    Fewer(usize, Controls),
}

impl Proof {
    fn check(&self, cx: Context) -> Plan {
        let page = cx.page;
        if refusal_is_expected(cx) {
            return Ok(Vec::new());
        }
        // A page headed "Cannot delete" lists the record no more than one where it is gone.
        let refuses = |text: &String| {
            page.vocabulary.wording(text).has("delete") && page.vocabulary.mentions(text, WordList::ErrorWords)
        };
        if let Some(text) = page.main_headings().into_iter().map(|own| page.content(own)).find(refuses) {
            return Err(Stop::failed(format!("the app says \"{text}\"")));
        }
        let success = Test::Shown { place: Place::Message(Tone::Success) };
        Ok(vec![match self {
            Self::Gone(key) => lasting(Test::Text { text: key.clone(), place: Place::Content, whole: true }, true),
            Self::Fewer(..) if cx.history.activity.navigated && holds(cx.scene(), &success) => {
                Task::check(success, false)
            }
            Self::Fewer(before, control) => lasting(
                Test::Count {
                    of: Countable::Controls(control.clone()),
                    bound: Bound::FewerThan,
                    number: before.to_string(),
                },
                false,
            ),
        }])
    }
}
