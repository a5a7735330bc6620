//! The fields that a scenario gives a value, each with its classes.

use crate::classes::{Class, Kind, Partition, Scale};
use crate::constraint::Constraint;
use crate::knowledge::{FieldKnowledge, same_name};
use crate::roles::{Classify, Instantiate, ask};
use crate::subject::Subject;
use crate::{Basis, Knowledge, VaryError};
use sayso_page::{Action, Operation};
use sayso_run::{Mask, Options};
use sayso_view::Field;
use sayso_view::FieldKind;
use sayso_view::Form;
use sayso_view::Vocabulary;

const MOST_EXAMPLES: usize = 5;
/// Words for the two ends of a span.
const ENDS: [(&str, &str); 7] = [
    ("start", "end"),
    ("from", "to"),
    ("from", "until"),
    ("in", "out"),
    ("arrival", "departure"),
    ("departure", "return"),
    ("min", "max"),
];

#[derive(Debug, Clone)]
pub struct Parameter {
    pub field: Field,
    /// The label, made fit and unique for an Outline's header.
    pub column: String,
    /// The index of the move that gives it its value.
    pub at: usize,
    /// The parameter whose value it repeats.
    pub twin_of: Option<usize>,
    pub is_unique: bool,
    /// The scenario's value is a secret.
    pub is_secret: bool,
    /// The first is the scenario's own value.
    pub classes: Vec<Class>,
    pub knowledge: FieldKnowledge,
    kind: Option<&'static Kind>,
    examples: Vec<(bool, String, String)>,
}

impl Parameter {
    pub fn is_typed(&self) -> bool {
        matches!(self.field.kind, FieldKind::Line | FieldKind::Lines)
    }

    pub fn partition(&mut self, form: &Form) {
        let Self { field, knowledge, examples, .. } = &*self;
        let (kind, is_unique, is_secret) = (self.kind, self.is_unique, self.is_secret);
        self.classes = Partition { form, field, knowledge, kind, is_unique, is_secret, examples }.classes();
        if self.twin_of.is_some() {
            self.classes.truncate(1);
        }
    }

    /// Fills in the classes that the knowledge base has only in prose, and those of a field of no known kind.
    async fn consult(&mut self, options: &Options, base: &Knowledge, notes: &mut Vec<String>) -> Result<(), VaryError> {
        let (label, is_private) = (&self.field.label, self.is_secret || self.field.input_type == "password");
        let sample = if is_private { "" } else { &self.field.value };
        for class in self.knowledge.classes.iter_mut().filter(|class| class.values.is_empty()) {
            let words = class.words.clone().unwrap_or_default();
            let values = ask(options, &Instantiate { label, class: &words, sample }).await?.map(|reply| reply.values);
            class.values =
                values.into_iter().flatten().filter(|value| class.is_valid || value != sample).take(3).collect();
            if class.values.is_empty() {
                notes.push(format!(
                    "{label}: the class \"{words}\" is not tried; give it values, or set a model to make them"
                ));
            } else {
                base.store(class)?;
                notes.push(format!(
                    "{label}: a model made values for \"{words}\"; review them in {}",
                    base.path().display()
                ));
            }
        }
        let is_unknown =
            self.is_typed() && self.kind.is_none() && self.twin_of.is_none() && self.knowledge.classes.is_empty();
        if is_unknown && let Some(reply) = ask(options, &Classify { label, hint: &self.field.hint, sample }).await? {
            for (is_valid, examples) in [(true, reply.accepted), (false, reply.refused)] {
                let sound =
                    examples.into_iter().filter(|own| !own.value.contains(char::is_control)).take(MOST_EXAMPLES);
                self.examples.extend(sound.map(|own| (is_valid, format!("{} (by a model)", own.name), own.value)));
            }
        }
        Ok(())
    }
}

/// `names` are the feature's and the scenario's.
pub async fn parameters(
    subject: &Subject,
    names: &[String],
    base: &Knowledge,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Vec<Parameter>, VaryError> {
    let (form, vocabulary) = (&subject.submission.form, Vocabulary::new(&options.synonyms));
    let mut parameters: Vec<Parameter> = Vec::new();
    for (field, at) in form.fields.iter().filter_map(|field| Some((field, field.named_by?))) {
        let sets_it = matches!(
            subject.moves[at].done,
            Operation::Act(Action::Fill { .. } | Action::Select { .. } | Action::Tick { .. })
        );
        if !sets_it || matches!(field.kind, FieldKind::File | FieldKind::Other) {
            notes.extend(
                (!field.value.is_empty()).then(|| format!("{} keeps the scenario's value in every row", field.label)),
            );
            continue;
        }
        let knowledge = base.field(names, &field.label);
        let kind = knowledge.kind.or_else(|| Kind::of(field, &field.value, &vocabulary));
        let repeats = |other: &Parameter| {
            let is_alike = field.confirms || field.input_type == "password" && other.field.input_type == "password";
            is_alike && other.is_typed() && other.field.value == field.value && !field.value.is_empty()
        };
        let name: String = field.label.chars().filter(|c| !"<>|\\\"{}".contains(*c)).collect();
        let name = if name.trim().is_empty() { "field" } else { name.trim() };
        let mut columns = (1..).map(|count| if count == 1 { name.into() } else { format!("{name} {count}") });
        let mut parameter = Parameter {
            field: field.clone(),
            column: columns.find(|column| parameters.iter().all(|other| other.column != *column)).unwrap_or_default(),
            at,
            twin_of: parameters.iter().rposition(repeats),
            is_unique: knowledge.unique.unwrap_or(kind.is_some_and(|kind| kind.unique) && !form.logs_in),
            is_secret: Mask::new(&options.secrets).apply(&field.value) != field.value,
            classes: Vec::new(),
            knowledge,
            kind,
            examples: Vec::new(),
        };
        parameter.consult(options, base, notes).await?;
        parameter.partition(form);
        parameters.push(parameter);
    }
    let unused = base.labels(names).filter(|label| !parameters.iter().any(|own| same_name(label, &own.field.label)));
    notes.extend(
        unused.map(|label| format!("the knowledge base has \"{label}\", and the scenario fills no such field")),
    );
    Ok(parameters)
}

/// The knowledge base's, then that a span must not end before it starts.
pub fn constraints(parameters: &[Parameter], names: &[String], base: &Knowledge) -> Result<Vec<Constraint>, VaryError> {
    let find =
        |label: &str| parameters.iter().position(|own| same_name(label, &own.field.label) || label == own.column);
    let own_value = |at: usize| Some(parameters[at].field.value.as_str());
    let mut constraints = Vec::new();
    for (text, is_own) in base.constraints(names) {
        match Constraint::parse(text, Basis::KnowledgeBase, &find) {
            Ok(constraint) if constraint.is_broken(&|at| own_value(at)) => {
                return Err(base.fault(format!("the scenario's own values break the constraint '{text}'")));
            }
            Ok(constraint) => constraints.push(constraint),
            Err(why) if is_own => return Err(base.fault(format!("the constraint '{text}': {why}"))),
            Err(_) => {}
        }
    }
    let says = |own: &Parameter, word: &str| {
        own.field
            .label
            .to_lowercase()
            .split([' ', '-'])
            .any(|part| part == word || word.len() == 3 && part == format!("{word}imum"))
    };
    for (first, last) in parameters.iter().flat_map(|first| parameters.iter().map(move |last| (first, last))) {
        let scale =
            Scale::of_value(&first.field.value).filter(|scale| Scale::of_value(&last.field.value) == Some(*scale));
        let is_span = scale.is_some()
            && first.at != last.at
            && ENDS.iter().any(|(start, end)| says(first, start) && says(last, end));
        let text = format!("{} > {}", last.column, first.column);
        let span = Constraint::parse(&text, Basis::Convention, &find)
            .ok()
            .filter(|own| is_span && !own.is_broken(&|at| own_value(at)));
        let is_known =
            |span: &Constraint| constraints.iter().any(|own| span.fields().iter().all(|at| own.fields().contains(at)));
        let span = span.filter(|span| !is_known(span) && !last.knowledge.ignores("order"));
        constraints.extend(span);
    }
    Ok(constraints)
}
