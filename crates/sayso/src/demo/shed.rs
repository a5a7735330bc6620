//! One visitor's tools. Each sign-in gets a shed of its own, so that scenarios cannot disturb each other.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const CATEGORIES: [&str; 3] = ["Garden", "Painting", "Woodwork"];
const MAX_NAME_LENGTH: usize = 40;
const MAX_DEPOSIT: i32 = 500;

#[derive(Serialize)]
pub struct Tool {
    id: usize,
    name: String,
    category: String,
    deposit: i32,
    needs_training: bool,
    on_loan: bool,
}

/// The "Add a tool" form, as it was typed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    name: String,
    category: String,
    deposit: String,
    needs_training: Option<String>,
}

/// A message for each field that is wrong.
pub type Faults = BTreeMap<&'static str, String>;

pub struct Shed {
    pub tools: Vec<Tool>,
    /// Shown once, on the next page.
    pub notice: Option<String>,
    next_id: usize,
}

impl Shed {
    pub fn stocked() -> Self {
        let stock =
            [("Cordless drill", "Woodwork", 40), ("Hedge trimmer", "Garden", 25), ("Step ladder", "Painting", 15)];
        let tools = stock.into_iter().zip(1..).map(|((name, category, deposit), id)| Tool {
            id,
            name: name.into(),
            category: category.into(),
            deposit,
            needs_training: false,
            on_loan: false,
        });
        Self { tools: tools.collect(), notice: Some("Welcome back, Ada.".into()), next_id: stock.len() + 1 }
    }

    pub fn add(&mut self, draft: &Draft) -> Result<(), Faults> {
        let name = draft.name.trim();
        // The lower bound is left out on purpose, for `sayso vary` to find.
        let deposit = draft.deposit.trim().parse().ok().filter(|deposit| *deposit <= MAX_DEPOSIT);
        let is_taken = self.tools.iter().any(|tool| tool.name.to_lowercase() == name.to_lowercase());
        let rules = [
            (name.is_empty(), "name", "Give the tool a name.".into()),
            (name.chars().count() > MAX_NAME_LENGTH, "name", format!("Keep the name to {MAX_NAME_LENGTH} characters.")),
            (is_taken, "name", format!("The shed already has a tool named {name}.")),
            (!CATEGORIES.contains(&draft.category.as_str()), "category", "Pick one of the categories.".into()),
            (deposit.is_none(), "deposit", format!("The deposit must be a whole number from 0 to {MAX_DEPOSIT}.")),
        ];
        let faults: Faults = rules
            .into_iter()
            .filter(|(is_broken, ..)| *is_broken)
            .map(|(_, field, message)| (field, message))
            .collect();
        let Some(deposit) = deposit.filter(|_| faults.is_empty()) else { return Err(faults) };
        self.tools.push(Tool {
            id: self.next_id,
            name: name.into(),
            category: draft.category.clone(),
            deposit,
            needs_training: draft.needs_training.is_some(),
            on_loan: false,
        });
        self.next_id += 1;
        self.notice = Some(format!("{name} was added."));
        Ok(())
    }

    pub fn set_on_loan(&mut self, id: usize, on_loan: bool) {
        if let Some(tool) = self.tools.iter_mut().find(|tool| tool.id == id) {
            tool.on_loan = on_loan;
            self.notice = Some(format!("{} was {}.", tool.name, if on_loan { "lent out" } else { "returned" }));
        }
    }

    pub fn delete(&mut self, id: usize) {
        if let Some(index) = self.tools.iter().position(|tool| tool.id == id) {
            self.tools.remove(index);
            self.notice = Some("The tool was deleted.".into());
        }
    }
}
