//! From valid rows that fail to the values at fault.

use crate::classes::Class;
use crate::table::{Row, Table};
use crate::trial::{Observation, Observed, Stage};
use sayso_run::Setback;

/// The fewest values that make a valid row fail, among the scenario's own.
pub struct Culprit {
    pub parameters: Vec<usize>,
    pub row: Row,
    pub observation: Observation,
    /// The indexes of the table's rows that have these values.
    pub rows: Vec<usize>,
}

pub struct Narrower<'n> {
    pub stage: &'n Stage<'n>,
    pub table: &'n Table,
    pub serials: fastrand::Rng,
    /// Each set of classes that has been played, with what came of it.
    pub known: Vec<(Vec<Class>, Observation)>,
    pub on_play: &'n dyn Fn(),
}

/// A value that the browser will not hold keeps the rest of its row from being tried, as a refused one does.
pub fn fails(observation: &Observation) -> bool {
    !observation.is_held || matches!(observation.observed, Observed::Reject | Observed::Crash)
}

impl Narrower<'_> {
    /// A row is played again without each culprit that is found in it, so that one fault hides no other.
    pub async fn culprits(&mut self, failing: Vec<(usize, Row)>) -> Result<Vec<Culprit>, Setback> {
        let (mut culprits, baseline) = (Vec::<Culprit>::new(), self.table.baseline());
        for (index, mut row) in failing {
            loop {
                for culprit in &mut culprits {
                    if culprit.parameters.iter().all(|at| row.classes[*at] == culprit.row.classes[*at]) {
                        culprit.rows.push(index);
                        culprit.parameters.iter().for_each(|at| row.classes[*at] = baseline.classes[*at].clone());
                    }
                }
                if !self.table.broken(&row).is_empty() || row.classes == baseline.classes {
                    break;
                }
                let observation = self.play(&row).await?;
                if !fails(&observation) {
                    break;
                }
                culprits.push(self.least(row.clone(), observation).await?);
            }
        }
        Ok(culprits)
    }

    /// Puts the scenario's value back in one field after another, wherever the row then fails as before.
    async fn least(&mut self, mut row: Row, mut observation: Observation) -> Result<Culprit, Setback> {
        let baseline = self.table.baseline();
        for at in 0..row.classes.len() {
            let mut simpler = row.clone();
            simpler.classes[at] = baseline.classes[at].clone();
            if simpler == row || simpler.classes == baseline.classes || !self.table.broken(&simpler).is_empty() {
                continue;
            }
            let now = self.play(&simpler).await?;
            if (now.observed, now.is_held) == (observation.observed, observation.is_held) {
                (row, observation) = (simpler, now);
            }
        }
        let parameters = (0..row.classes.len()).filter(|at| row.classes[*at] != baseline.classes[*at]).collect();
        Ok(Culprit { parameters, row, observation, rows: Vec::new() })
    }

    async fn play(&mut self, row: &Row) -> Result<Observation, Setback> {
        if let Some((_, observation)) = self.known.iter().find(|(classes, _)| *classes == row.classes) {
            return Ok(observation.clone());
        }
        (self.on_play)();
        let observation = self.stage.play(self.table, &Row { serial: self.serials.u64(..), ..row.clone() }).await?;
        self.known.push((row.classes.clone(), observation.clone()));
        Ok(observation)
    }
}
