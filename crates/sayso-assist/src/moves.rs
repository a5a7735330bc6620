//! Takes a model's moves one by one, each on the page as it is by then.

use crate::answer::{Move, Verb};
use crate::words::StepWords;
use crate::{acts, checks};
use sayso_judge::{Outcome, outcome};
use sayso_page::{Handle, Stop, Test};
use sayso_resolve::{Context, Plan, Query, Task, Want, refusal_is_expected};
use sayso_step::{Description, Form, Phrase};
use sayso_view::text::contains;
use sayso_view::{Node, View, node_of};
use std::sync::{Arc, Mutex, PoisonError};

/// Stands among the used words once a check has been made.
const CHECKED: &str = "\n\u{1}\n";

#[derive(Clone)]
pub struct Moves {
    pub words: StepWords,
    pub all: Vec<Move>,
    pub left: Vec<Move>,
    /// The model says that they finish the step.
    pub is_last: bool,
    /// By the number in a ref.
    pub handles: Arc<Vec<Handle>>,
    /// The step is a check, and may change nothing.
    pub only_looks: bool,
    pub needs_check: bool,
    /// The step was read as an act, which no check can stand in for.
    pub needs_act: bool,
    /// "Both fields" takes two.
    pub least_acts: usize,
    /// It only says which page one is on, or goes to.
    pub is_arrival: bool,
    pub used: Arc<Mutex<String>>,
}

/// It ends the step: a model is not asked to try again at what code has refused.
pub fn refused(why: impl std::fmt::Display) -> Stop {
    Stop::unread(format!("the answer is refused: {why}"))
}

/// All that names the element, or the row, column and sections that it is in.
pub fn context_of(page: &View, node: Node) -> String {
    let names = page.names(node).iter().map(|own| own.text.clone());
    let row = page.data_row_of(node).map(|row| page.content(row));
    let header = page.column_header(node).map(|own| page.content(own));
    let near = page.upward(node).take_while(|own| page.text_of(*own).len() < page.text_of(node).len() + 80).last();
    let boxes = page.upward(node).filter(|own| !page.is_control(*own)).map(|own| page[own].name.clone());
    let around = [near.map(|own| page.content(own)), row, header, page.caption(node), Some(page.topic_at(node))];
    names.chain(around.into_iter().flatten()).chain(boxes).collect::<Vec<_>>().join("\n")
}

/// Whether the text has these words, or words that mean the same.
pub fn has_words(page: &View, text: &str, words: &str) -> bool {
    let own = page.vocabulary.wording(text);
    contains(text, words)
        || !words.contains([' ', '-', '@', '.'])
            && page.vocabulary.wording(words).concepts().iter().all(|word| own.has_form_of(word))
}

impl Moves {
    pub fn task(self) -> Task {
        Task::answering(move |cx| self.next(cx))
    }

    /// The element that a ref or a label names. One that has gone, or has yet to come, is asked about again.
    pub fn element(&self, cx: Context, target: &str) -> Result<Node, Stop> {
        let page = cx.page;
        let Some(at) = node_of(target) else {
            let name =
                Description::named(Phrase::new(self.words.consultant.unveil(target.trim_matches('"')), Form::Quoted));
            let found = cx.find(Query::new(&name.into(), Want::Click));
            return found
                .map(|own| own.node)
                .map_err(|_| Stop::absent(format!("the page has no one thing called {target}")));
        };
        let handle = self.handles.get(at).ok_or_else(|| refused(format!("the page has no {target}")))?;
        page.node(*handle).filter(|own| page.reachable(*own)).ok_or_else(|| Stop::absent("the page has changed"))
    }

    fn note(&self, text: &str) -> String {
        let mut used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        if !used.contains(text) {
            used.push_str(text);
        }
        used.clone()
    }

    fn words_of(&self, cx: Context, own: &Move) -> String {
        let elements = [&own.target, &own.value].into_iter().filter(|own| node_of(own).is_some());
        let contexts = elements.filter_map(|own| self.element(cx, own).ok()).map(|node| context_of(cx.page, node));
        let label = node_of(&own.target).is_none().then(|| own.target.clone());
        // A value that is given with a click goes nowhere.
        let takes_value = own.verb.is_check()
            || matches!(
                own.verb,
                Verb::Set
                    | Verb::Upload
                    | Verb::Press
                    | Verb::Open
                    | Verb::Accept
                    | Verb::SwitchTab
                    | Verb::Wait
                    | Verb::Remember
            );
        let value = (takes_value && node_of(&own.value).is_none()).then(|| self.words.consultant.unveil(&own.value));
        contexts.chain(label).chain(value).map(|own| own + "\n").collect()
    }

    /// In "X is saved and published", a check that X is there says nothing of the last word.
    fn unchecked_part(&self) -> Option<&String> {
        let [_, .., (last, _)] = &self.words.signs.parts[..] else { return None };
        let is_elsewhere = |own: &Move| {
            matches!(own.verb, Verb::Shows | Verb::Is) && !contains(last, &own.value) && !contains(&own.value, last)
        };
        (self.only_looks && self.words.is_native && self.all.iter().all(is_elsewhere)).then_some(last)
    }

    /// Before the last moves are made, they and the earlier ones must account for the whole step.
    fn require_all_used(&self, cx: Context) -> Result<(), Stop> {
        let done = cx.history.this_step().iter().map(|own| format!("{own}\n"));
        let coming = self.left.iter().map(|own| self.words_of(cx, own));
        let used: String = [self.note(&cx.page.topic())].into_iter().chain(done).chain(coming).collect();
        if self.needs_check && !used.contains(CHECKED) && !self.left.iter().any(|own| own.verb.is_check()) {
            return Err(refused("it checks nothing"));
        }
        if self.needs_act && cx.history.this_step().is_empty() && self.all.iter().all(|own| own.verb.is_check()) {
            return Err(refused("the step asks for an act, and it only checks"));
        }
        if cx.history.this_step().len() + self.left.iter().filter(|own| !own.verb.is_check()).count() < self.least_acts
        {
            return Err(refused("it acts on fewer things than the step says"));
        }
        if let Some(part) = self.unchecked_part() {
            return Err(refused(format!("it does not check \"{part}\"")));
        }
        let unused = self.words.essentials().into_iter().find(|own| !has_words(cx.page, &used, own));
        unused.map_or(Ok(()), |own| Err(refused(format!("it leaves out \"{own}\""))))
    }

    fn next(&self, cx: Context) -> Plan {
        if self.is_last {
            self.require_all_used(cx)?;
        }
        let Some((own, rest)) = self.left.split_first() else {
            return if self.is_last { self.finish(cx) } else { Err(Stop::absent("")) };
        };
        let only_looks = matches!(own.verb, Verb::Hover | Verb::ScrollTo | Verb::Wait | Verb::Remember);
        let mut tasks = match own.verb.is_check() {
            true => checks::plan(cx, self, own)?,
            false if self.only_looks && !only_looks => return Err(refused("the step is a check, and it would act")),
            false => acts::plan(cx, self, own)?,
        };
        self.note(&self.words_of(cx, own));
        self.note(if own.verb.is_check() { CHECKED } else { "" });
        tasks.push(Self { left: rest.to_vec(), ..self.clone() }.task());
        Ok(tasks)
    }

    /// The model's word that a goal is reached counts for nothing. What was sent must have been taken.
    fn finish(&self, cx: Context) -> Plan {
        let is_sent = cx.history.this_step().len() > 1 && acts::has_committed(cx);
        let is_proven = self.note("").contains(CHECKED) || refusal_is_expected(cx) || cx.page.snapshot.dialog.is_some();
        match outcome(cx.scene()) {
            _ if !is_sent || is_proven => Ok(Vec::new()),
            Outcome::Unknown if cx.next.is_some_and(|next| !next.gives_values()) => Ok(Vec::new()),
            Outcome::Unknown => Err(Stop::absent("nothing shows yet that it worked: give a check that proves it")),
            _ => Ok(vec![Task::check(Test::Accepted, false)]),
        }
    }
}
