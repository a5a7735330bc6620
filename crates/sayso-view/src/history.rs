//! What a scenario has done so far, as far as later steps can refer to it.

use crate::facts::Node;
use crate::view::View;
use crate::words::text::{contains, path_of};
use sayso_page::{Action, Activity, Appearance, Handle, PageError, Role, Scope, Target};
use std::collections::HashSet;
use std::sync::Arc;

const TEXTS_KEPT: usize = 40;

/// The same whether the earlier steps were resolved or replayed.
#[derive(Debug, Clone, Default)]
pub struct History {
    /// What has happened since the last action began. The runner keeps it fresh.
    pub activity: Activity,
    /// The errors of the page before that.
    pub earlier_errors: Vec<PageError>,
    /// Where opening the app's own address led: its home page.
    pub start: Option<String>,
    /// The last element acted on: "it".
    pub last: Option<Handle>,
    /// The last action only pointed at it, so that its row is the one meant next.
    pub pointed: bool,
    /// The row or section that was last named: "that row".
    pub last_scope: Vec<Scope>,
    /// The actions of the last step that had any: "do the same".
    pub last_step: Vec<Action<Target>>,
    this_step: Vec<Action<Target>>,
    /// The last field given a value.
    pub field: Option<Handle>,
    /// Everything typed or chosen so far.
    pub values: Vec<String>,
    pub before: Before,
    /// The messages that were there before the first action since the last submit.
    pub standing: Vec<(Handle, String)>,
    /// The text of the page before each action.
    pub seen: Vec<Arc<str>>,
}

/// The page just before the last action.
#[derive(Debug, Clone, Default)]
pub struct Before {
    pub url: String,
    pub text: Arc<str>,
    /// What it was about, with the name of the control that was used.
    pub topic: String,
    pub heading: String,
    pub tabs: usize,
    /// `None` after opening an address, which is nothing that a page reacts to.
    pub appearance: Option<Appearance>,
    pub visible: HashSet<Handle>,
    pub messages: Vec<(Handle, String)>,
    /// The action was one that can submit: a click, Enter, or the answer to a dialog.
    pub could_submit: bool,
    /// The names of the fields of the form that the action was in, and whether each had a value.
    pub form: Vec<(String, bool)>,
    pub had_password: bool,
}

/// The page now, and what came before.
#[derive(Clone, Copy)]
pub struct Scene<'s> {
    pub page: &'s View<'s>,
    pub history: &'s History,
}

impl<'s> Scene<'s> {
    /// Whether the page shows the words, or showed them before an earlier action.
    pub fn has_seen(self, words: &str) -> bool {
        contains(self.page.text(), words) || self.history.seen.iter().any(|text| contains(text, words))
    }

    /// This is where the app's own address leads, or it calls itself the start.
    pub fn is_home(self) -> bool {
        let (page, path) = (self.page, path_of(&self.page.snapshot.url));
        let is_called_so = |line: &str| {
            page.vocabulary.wording(line).concepts().last().is_some_and(|own| own == "home" || own == "start")
        };
        self.history.start.as_ref() == Some(&page.snapshot.url)
            || path.trim_end_matches(['/', '#']).is_empty()
            || page.topic().lines().skip(1).any(is_called_so)
    }

    /// The lines that the last action brought up, those that have gone again too.
    pub fn new_lines(self) -> Vec<&'s str> {
        let old: HashSet<&str> = self.history.before.text.lines().map(str::trim).collect();
        let shown = self.page.text().lines().map(str::trim).filter(|line| !line.is_empty() && !old.contains(line));
        shown.chain(self.history.activity.appeared.iter().map(String::as_str)).collect()
    }
}

impl History {
    pub fn this_step(&self) -> &[Action<Target>] {
        &self.this_step
    }

    /// All that the scenario's pages have had.
    pub fn errors(&self) -> impl Iterator<Item = &PageError> {
        self.earlier_errors.iter().chain(&self.activity.errors)
    }

    pub fn begin_step(&mut self) {
        if !self.this_step.is_empty() {
            self.last_step = std::mem::take(&mut self.this_step);
        }
    }

    /// To be called with the page as it was just before `action`.
    pub fn record(&mut self, page: &View, action: &Action<Target>) {
        self.earlier_errors.append(&mut self.activity.errors);
        let looks_on = matches!(action, Action::Pause { .. } | Action::Scroll { .. } | Action::ScrollTo { .. });
        if looks_on || page.snapshot.dialog.is_some() {
            return;
        }
        self.this_step.push(action.clone());
        self.pointed = matches!(action, Action::Hover { .. });
        let node = action.target().and_then(|target| page.node(target.handle?));
        if let Some((target, node)) = action.target().zip(node) {
            self.last = target.handle;
            if target.identity.scope.iter().any(|scope| scope.anchor().is_some() || matches!(scope, Scope::Row(_))) {
                let names_row = |scope: &&Scope| scope.anchor().is_some() || matches!(scope, Scope::Row(_));
                self.last_scope = target.identity.scope.iter().filter(names_row).cloned().collect();
            } else if let Some(run) = page.item_of(node).and_then(|item| page.key_of(item)) {
                self.last_scope = vec![Scope::Key(run.text.clone())];
            }
            if page[node].role.is_input() {
                self.field = target.handle;
            }
        }
        match action {
            Action::Fill { value, .. } | Action::Type { value, .. } => self.values.push(value.clone()),
            Action::Select { options, .. } => self.values.extend(options.iter().cloned()),
            _ => {}
        }
        let form = node.or_else(|| self.field_on(page)).and_then(|node| page.form_of(node));
        let fields = || form.into_iter().flat_map(|form| page.fields_in(form));
        let messages: Vec<_> = page.messages().iter().map(|own| (page[own.node].handle, own.text.clone())).collect();
        if self.before.could_submit || self.activity.navigated {
            self.standing.clone_from(&messages);
        }
        self.before = Before {
            url: page.snapshot.url.clone(),
            text: page.text().into(),
            topic: format!("{}\n{}", page.topic(), action.target().map_or("", |target| &target.identity.name)),
            tabs: page.snapshot.tabs.len(),
            appearance: (!matches!(action, Action::Open { .. })).then(|| Appearance::of(page.snapshot, &self.activity)),
            heading: page.main_headings().first().map(|heading| page.content(*heading)).unwrap_or_default(),
            visible: page.nodes().filter(|node| page.visible(*node)).map(|node| page[node].handle).collect(),
            messages,
            could_submit: matches!(action, Action::Click { .. } | Action::Press { .. }),
            form: fields().map(|field| (page.field_key(field), !page[field].value.is_empty())).collect(),
            had_password: fields().any(|field| page[field].input_type == "password"),
        };
        if self.seen.last() != Some(&self.before.text) {
            self.seen.push(self.before.text.clone());
            self.seen.drain(..self.seen.len().saturating_sub(TEXTS_KEPT));
        }
    }

    /// The field last filled, if it is still there.
    pub fn field_on(&self, page: &View) -> Option<Node> {
        page.node(self.field?).filter(|node| page.reachable(*node) && !page[*node].covered)
    }

    pub fn last_on(&self, page: &View) -> Option<Node> {
        page.node(self.last?).filter(|node| page.reachable(*node))
    }

    /// The last action brought it up on the same page.
    pub fn is_fresh(&self, page: &View, node: Node) -> bool {
        let same_page = page.nodes().next().is_some_and(|body| self.before.visible.contains(&page[body].handle));
        same_page && page.visible(node) && !self.before.visible.contains(&page[node].handle)
    }

    /// It is in a menu, list or dialog that the last action opened.
    pub fn in_fresh_layer(&self, page: &View, node: Node) -> bool {
        // A list of several choices stays open after the first.
        let just_used = |list: &Node| {
            matches!(page[*list].role, Role::Listbox | Role::Menu)
                && page[*list].floating
                && self.last_on(page).is_some_and(|last| page.holds(*list, last))
        };
        if page.visible(node) && page.upward(node).any(|outer| just_used(&outer)) {
            return true;
        }
        let mut fresh =
            page.upward(node).skip_while(|inner| !page.visible(*inner)).take_while(|outer| self.is_fresh(page, *outer));
        fresh.any(|outer| page[outer].floating || matches!(page[outer].role, Role::Listbox | Role::Menu | Role::Dialog))
    }
}

impl View<'_> {
    /// The typed and chosen fields that a person can reach in it.
    pub fn fields_in(&self, outer: Node) -> impl Iterator<Item = Node> {
        self.subtree(outer).filter(|node| self[*node].role.is_field() && self.reachable(*node))
    }

    /// Tells a form's fields apart, and stays the same when the form is drawn anew.
    pub fn field_key(&self, field: Node) -> String {
        let element = &self[field];
        [&element.field_name, &element.label, &element.placeholder, &element.input_type]
            .into_iter()
            .find(|key| !key.is_empty())
            .cloned()
            .unwrap_or_default()
    }
}
