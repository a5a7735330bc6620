//! The paper's page as an environment: in a live browser, or from transitions recorded there.

use crate::Outcome;
use sayso_browser::Session;
use sayso_explore::clickability::{Clickability, Oracle};
use sayso_page::{Action, Button, Snapshot};
use std::time::Duration;

const PAGE: &str = include_str!("page.html");
const TIMEOUT: Duration = Duration::from_secs(5);

/// For each element of the dictionary: whether it is on screen, and whether it is clickable.
pub type Observation = Vec<(bool, bool)>;

pub trait World {
    async fn reset(&mut self) -> Outcome<Observation>;
    async fn click(&mut self, element: usize) -> Outcome<Observation>;
}

pub struct Live<'l> {
    pub session: &'l mut dyn Session,
    pub source: Clickability,
    pub oracle: &'l Oracle,
    /// Every element that has been seen, by its tag, id and own text.
    pub dictionary: Vec<String>,
}

fn entries(snapshot: &Snapshot) -> impl Iterator<Item = (usize, String)> {
    let elements = snapshot.elements.iter().enumerate().filter(|(_, own)| !own.tag.is_empty());
    elements.map(|(node, own)| {
        let texts = snapshot.elements.iter().filter(|text| text.parent == Some(node));
        (node, format!("{} {} {}", own.tag, own.id, texts.map(|text| text.text.trim()).collect::<String>()))
    })
}

impl Live<'_> {
    async fn observe(&mut self) -> Outcome<Observation> {
        let snapshot = self.session.snapshot().await?;
        let takes_clicks = self.source.judge(&snapshot, self.session, self.oracle).await?;
        let shown: Vec<(usize, String)> = entries(&snapshot).collect();
        for (_, entry) in &shown {
            self.dictionary.extend((!self.dictionary.contains(entry)).then(|| entry.clone()));
        }
        let node = |entry: &String| shown.iter().find(|(_, own)| own == entry).map(|(node, _)| *node);
        Ok(self
            .dictionary
            .iter()
            .map(node)
            .map(|node| (node.is_some(), node.is_some_and(|node| takes_clicks[node])))
            .collect())
    }

    /// Clicks every element in every state. The dictionary is whole after the first pass.
    pub async fn record(&mut self) -> Outcome<Recorded> {
        let start = self.reset().await?;
        for element in 0..start.len() {
            self.click(element).await?;
        }
        let mut states = vec![(self.reset().await?, None)];
        let mut transitions: Vec<Vec<usize>> = Vec::new();
        while let Some((_, way_in)) = states.get(transitions.len()).cloned() {
            let mut row = Vec::new();
            for element in 0..self.dictionary.len() {
                self.reset().await?;
                if let Some(way_in) = way_in {
                    self.click(way_in).await?;
                }
                let seen = self.click(element).await?;
                let known = states.iter().position(|(own, _)| *own == seen);
                row.push(known.unwrap_or(states.len()));
                states.extend(known.is_none().then_some((seen, Some(element))));
            }
            transitions.push(row);
        }
        Ok(Recorded { states: states.into_iter().map(|(seen, _)| seen).collect(), transitions, now: 0 })
    }
}

impl World for Live<'_> {
    async fn reset(&mut self) -> Outcome<Observation> {
        let url = format!("data:text/html,{}", PAGE.replace('\n', " "));
        self.session.perform(&Action::Open { url }, TIMEOUT).await?;
        self.observe().await
    }

    async fn click(&mut self, element: usize) -> Outcome<Observation> {
        let snapshot = self.session.snapshot().await?;
        if let Some((node, _)) = entries(&snapshot).find(|(_, entry)| *entry == self.dictionary[element]) {
            let target = snapshot.elements[node].handle;
            self.session.perform(&Action::Click { target, button: Button::Left }, TIMEOUT).await?;
        }
        self.observe().await
    }
}

#[derive(Clone)]
pub struct Recorded {
    pub states: Vec<Observation>,
    transitions: Vec<Vec<usize>>,
    now: usize,
}

impl World for Recorded {
    async fn reset(&mut self) -> Outcome<Observation> {
        self.now = 0;
        Ok(self.states[0].clone())
    }

    async fn click(&mut self, element: usize) -> Outcome<Observation> {
        self.now = self.transitions[self.now][element];
        Ok(self.states[self.now].clone())
    }
}
