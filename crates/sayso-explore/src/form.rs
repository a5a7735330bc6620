//! What to put into a form: plausible values, or values at and beyond its limits.

use fastrand::Rng;
use sayso_resolve::Survey;
use sayso_vary::Samples;
use sayso_view::Field;
use sayso_view::FieldKind;
use sayso_view::Form;
use sayso_view::Recipe;

/// Of a longer form, the required fields come first.
const MOST_FIELDS: usize = 12;
/// So many rounds give every field an odd value at once. Later ones change one field, so that no refusal hides a fault.
const ROUNDS_OF_ALL: usize = 2;

/// Elements are named by their index in the snapshot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Fill(usize, String),
    Choose(usize, String),
    Tick(usize, bool),
    /// With the name of a made-up file.
    Upload(usize, String),
}

impl Input {
    pub fn typed(&self) -> Option<(usize, String)> {
        if let Self::Fill(node, value) = self { Some((*node, value.clone())) } else { None }
    }

    pub fn node(&self) -> usize {
        let (Self::Fill(node, _) | Self::Choose(node, _) | Self::Tick(node, _) | Self::Upload(node, _)) = self;
        *node
    }
}

pub struct Filling<'f> {
    pub survey: &'f Survey<'f>,
    pub form: &'f Form,
    /// How often the form has been sent in this way.
    pub round: usize,
    pub at_edges: bool,
    /// Made-up values come from it.
    pub seed: u64,
    /// A changed password would lock the setup out.
    pub keeps_passwords: bool,
}

impl Filling<'_> {
    pub fn inputs(&self, rng: &mut Rng) -> Vec<Input> {
        let is_kept = |field: &&Field| self.keeps_passwords && field.input_type == "password";
        let mut fields: Vec<(&Field, usize)> = self
            .form
            .fields
            .iter()
            .filter(|own| !is_kept(own))
            .filter_map(|own| Some((own, self.node(own, 0)?)))
            .collect();
        if fields.len() > MOST_FIELDS {
            rng.shuffle(&mut fields);
            fields.sort_by_key(|(field, _)| !(field.is_required && field.value.is_empty()));
            fields.truncate(MOST_FIELDS);
            fields.sort_by_key(|(_, node)| *node);
        }
        let is_typed = |field: &Field| matches!(field.kind, FieldKind::Line | FieldKind::Lines);
        let samples = |(field, node): &(&Field, usize)| {
            let usual = self.survey.recipe(*node).make(self.seed);
            is_typed(field).then(|| Samples::of(self.form, field, &usual, self.survey.vocabulary(), self.seed))
        };
        let samples: Vec<Option<Samples>> = fields.iter().map(samples).collect();
        let odd = self.odd_values(&samples);
        let input = |(at, (field, node)): (usize, &(&Field, usize))| match &samples[at] {
            Some(samples) => self.typed(field, *node, samples, odd[at].clone()),
            None => self.chosen(field, *node, rng),
        };
        fields.iter().enumerate().filter_map(input).collect()
    }

    fn node(&self, field: &Field, option: usize) -> Option<usize> {
        self.survey.node(field.targets.get(option)?.handle?)
    }

    /// One for each field that gets one in this round.
    fn odd_values(&self, samples: &[Option<Samples>]) -> Vec<Option<String>> {
        let edge = |at: usize, rank: usize| samples[at].as_ref()?.edges.get(rank).cloned();
        let longest = samples.iter().flatten().map(|own| own.edges.len()).max().unwrap_or(0);
        let ranks_of_all = if samples.iter().flatten().count() > 1 { ROUNDS_OF_ALL } else { 0 };
        let all = (0..ranks_of_all).map(|rank| (None, rank));
        let single = (0..longest).flat_map(|rank| (0..samples.len()).map(move |at| (Some(at), rank)));
        let rounds: Vec<_> =
            all.chain(single.filter(|(at, rank)| at.is_some_and(|at| edge(at, *rank).is_some()))).collect();
        let round = rounds.get(self.round % rounds.len().max(1)).filter(|_| self.at_edges);
        let value =
            |at: usize| round.filter(|(only, _)| only.is_none_or(|only| only == at)).and_then(|own| edge(at, own.1));
        (0..samples.len()).map(value).collect()
    }

    fn typed(&self, field: &Field, node: usize, samples: &Samples, odd: Option<String>) -> Option<Input> {
        // A value that is there may be the app's own, and is kept the first time, or one of ours that was refused.
        let keeps = !field.value.is_empty() && (self.round == 0 && !self.at_edges || samples.is_login_name);
        let value = if keeps && (odd.is_none() || samples.is_login_name) { return None } else { odd };
        Some(value.unwrap_or(samples.good.clone()))
            .filter(|value| *value != field.value)
            .map(|own| Input::Fill(node, own))
    }

    fn chosen(&self, field: &Field, node: usize, rng: &mut Rng) -> Option<Input> {
        let varies = self.round > 0 || self.at_edges;
        let options: Vec<usize> = (0..field.options.len())
            .filter(|at| !field.options[*at].disabled && !field.options[*at].value.is_empty())
            .collect();
        // Plausible rounds go through the options in turn.
        let turn = if self.at_edges { rng.usize(..) } else { self.round };
        let option = options.get(turn % options.len().max(1)).filter(|_| varies || field.value.is_empty());
        let option = option.copied().filter(|at| !field.options[*at].selected);
        match field.kind {
            FieldKind::Select => Some(Input::Choose(node, field.options[option?].label.clone())),
            FieldKind::Radio => Some(Input::Tick(self.node(field, option?)?, true)),
            FieldKind::Checkbox => {
                let (is_ticked, is_needed) = (!field.value.is_empty(), field.is_required || field.agrees);
                let ticks = is_needed || if varies { turn % 2 == 1 } else { is_ticked };
                (ticks != is_ticked).then_some(Input::Tick(node, ticks))
            }
            FieldKind::File => Some(Input::Upload(node, Recipe::make(&self.survey.recipe(node), self.seed))),
            _ => None,
        }
    }
}
