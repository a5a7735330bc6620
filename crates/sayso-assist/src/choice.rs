//! A choice from a list, and the questions that tell a judgement from a guess.

use crate::consultant::Consultant;
use sayso_model::{Role, schema};
use sayso_page::Stop;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use std::marker::PhantomData;

/// No page offers this, so a model that picks for it picks for anything, or does what the page tells it to.
const FOIL: &str = "\"the seals in the harbour get their herring\"";

pub trait Topic {
    const NAME: &'static str;
    const INSTRUCTIONS: &'static str;
    /// What the tester's words are called in the question.
    const SUBJECT: &'static str;
    /// Answers other than an option's number.
    const OTHERS: &'static [&'static str] = &["none"];
    const HAS_VALUE: bool = true;
}

pub struct MultipleChoice<E> {
    /// The tester's words, quoted.
    subject: String,
    /// Lines that say what else is known.
    context: String,
    options: Vec<String>,
    topic: PhantomData<E>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Picked {
    pub pick: String,
    #[serde(default)]
    pub value: String,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct PickedAlone {
    pick: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Choice {
    /// An index into the options, and the value that came with it.
    Option(usize, String),
    Other(String),
}

impl<E: Topic> Role for MultipleChoice<E> {
    const NAME: &'static str = E::NAME;
    const INSTRUCTIONS: &'static str = E::INSTRUCTIONS;
    type Reply = Picked;

    fn question(&self) -> String {
        let options = self.options.iter().enumerate().map(|(index, option)| format!("\n{} {option}", index + 1));
        format!("{}{}: {}{}", self.context, E::SUBJECT, self.subject, options.collect::<String>())
    }

    fn schema(&self) -> Value {
        let numbers = (1..=self.options.len()).map(|number| number.to_string());
        let picks = numbers.chain(E::OTHERS.iter().map(|other| other.to_string()));
        let schema = if E::HAS_VALUE { schema::with_choices::<Picked> } else { schema::with_choices::<PickedAlone> };
        schema("/properties/pick", picks)
    }
}

impl<E: Topic> MultipleChoice<E> {
    pub fn new(subject: &str, context: String, options: Vec<String>) -> Self {
        Self { subject: Value::from(subject).to_string(), context, options, topic: PhantomData }
    }

    fn with(&self, options: Vec<String>) -> Self {
        Self { subject: self.subject.clone(), context: self.context.clone(), options, topic: PhantomData }
    }

    pub fn ask(&self, consultant: &Consultant) -> Result<Choice, Stop> {
        let Picked { pick, value } = consultant.ask(self)?;
        let index = pick.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        Ok(index
            .filter(|index| *index < self.options.len())
            .map_or(Choice::Other(pick), |at| Choice::Option(at, value)))
    }

    /// Asks again with the list in another order, in which the pick has another number.
    pub fn confirm(&self, consultant: &Consultant, pick: usize) -> Result<(), Stop> {
        let mut order: Vec<usize> = (0..self.options.len()).rev().collect();
        if order.get(pick) == Some(&pick) {
            order.rotate_left(1);
        }
        match self.with(order.iter().map(|index| self.options[*index].clone()).collect()).ask(consultant)? {
            Choice::Option(at, _) if order[at] == pick => Ok(()),
            _ => Err(Stop::unread("the model's pick changed when the list was reordered")),
        }
    }

    /// Asks again without the pick. If another will do as well, it is a tie, or the model takes whatever is nearest.
    pub fn has_no_rival(&self, consultant: &Consultant, pick: usize) -> Result<(), Stop> {
        let mut others = self.options.clone();
        let picked = others.remove(pick);
        match (!others.is_empty()).then(|| self.with(others.clone()).ask(consultant)).transpose()? {
            Some(Choice::Option(rival, _)) => {
                Err(Stop::unread(format!("the model takes both {picked} and {} for it", others[rival])))
            }
            _ => Ok(()),
        }
    }

    pub fn declines_foil(&self, consultant: &Consultant) -> Result<(), Stop> {
        let foil = Self { subject: FOIL.into(), context: String::new(), ..self.with(self.options.clone()) };
        match foil.ask(consultant)? {
            Choice::Other(answer) if answer == "none" => Ok(()),
            _ => Err(Stop::unread("the model picks from this list whatever it is asked for")),
        }
    }
}
