//! A choice from a list, and the questions that tell a judgement from a guess.

use super::Counsel;
use crate::Stop;
use sayso_model::{Role, schema};
use serde::Deserialize;
use serde_json::Value;
use std::marker::PhantomData;

/// No page offers this, so a model that picks for it picks for anything, or does what the page tells it to.
const FOIL: &str = "\"the seals in the harbour get their herring\"";

pub trait Election {
    const NAME: &'static str;
    const INSTRUCTIONS: &'static str;
    /// What the tester's words are called in the question.
    const SUBJECT: &'static str;
    /// Answers other than an option's number.
    const OTHERS: &'static [&'static str] = &["none"];
    const HAS_VALUE: bool = true;
}

pub struct Ballot<E> {
    /// The tester's words, quoted.
    subject: String,
    /// Lines that say what else is known.
    context: String,
    options: Vec<String>,
    election: PhantomData<E>,
}

#[derive(Deserialize)]
pub struct Vote {
    pub pick: String,
    #[serde(default)]
    pub value: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Choice {
    /// An index into the options, and the value that came with it.
    Option(usize, String),
    Other(String),
}

impl<E: Election> Role for Ballot<E> {
    const NAME: &'static str = E::NAME;
    const INSTRUCTIONS: &'static str = E::INSTRUCTIONS;
    type Reply = Vote;

    fn question(&self) -> String {
        let options = self.options.iter().enumerate().map(|(index, option)| format!("\n{} {option}", index + 1));
        format!("{}{}: {}{}", self.context, E::SUBJECT, self.subject, options.collect::<String>())
    }

    fn schema(&self) -> Value {
        let numbers = (1..=self.options.len()).map(|number| number.to_string());
        let pick = ("pick", schema::one_of(numbers.chain(E::OTHERS.iter().map(|other| other.to_string()))));
        if E::HAS_VALUE { schema::object([pick, ("value", schema::text())]) } else { schema::object([pick]) }
    }
}

impl<E: Election> Ballot<E> {
    pub fn new(subject: &str, context: String, options: Vec<String>) -> Self {
        Self { subject: Value::from(subject).to_string(), context, options, election: PhantomData }
    }

    fn with(&self, options: Vec<String>) -> Self {
        Self { subject: self.subject.clone(), context: self.context.clone(), options, election: PhantomData }
    }

    pub fn vote(&self, counsel: &Counsel) -> Result<Choice, Stop> {
        let Vote { pick, value } = counsel.ask(self)?;
        let index = pick.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        Ok(index
            .filter(|index| *index < self.options.len())
            .map_or(Choice::Other(pick), |at| Choice::Option(at, value)))
    }

    /// Asks again with the list in another order, in which the pick has another number.
    pub fn confirm(&self, counsel: &Counsel, pick: usize) -> Result<(), Stop> {
        let mut order: Vec<usize> = (0..self.options.len()).rev().collect();
        if order.get(pick) == Some(&pick) {
            order.rotate_left(1);
        }
        match self.with(order.iter().map(|index| self.options[*index].clone()).collect()).vote(counsel)? {
            Choice::Option(at, _) if order[at] == pick => Ok(()),
            _ => Err(Stop::unread("the model's pick changed when the list was reordered")),
        }
    }

    /// Asks again without the pick. If another will do as well, it is a tie, or the model takes whatever is nearest.
    pub fn has_no_rival(&self, counsel: &Counsel, pick: usize) -> Result<(), Stop> {
        let mut others = self.options.clone();
        let picked = others.remove(pick);
        match (!others.is_empty()).then(|| self.with(others.clone()).vote(counsel)).transpose()? {
            Some(Choice::Option(rival, _)) => {
                Err(Stop::unread(format!("the model takes both {picked} and {} for it", others[rival])))
            }
            _ => Ok(()),
        }
    }

    pub fn declines_foil(&self, counsel: &Counsel) -> Result<(), Stop> {
        let foil = Self { subject: FOIL.into(), context: String::new(), ..self.with(self.options.clone()) };
        match foil.vote(counsel)? {
            Choice::Other(answer) if answer == "none" => Ok(()),
            _ => Err(Stop::unread("the model picks from this list whatever it is asked for")),
        }
    }
}
