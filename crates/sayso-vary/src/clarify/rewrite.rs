//! Ways to write answers into a scenario, in its own voice, the most natural first.

use super::question::form_in_question;
use super::{Question, Topic};
use crate::VaryError;
use crate::subject::{occurrences, replace_words};
use sayso_page::{Action, Operation};
use sayso_parse::{StepText, parse};
use sayso_run::{Options, Recording, Submission};
use sayso_scenario::{Document, Intent, Scenario, Step};
use sayso_view::Field;
use sayso_view::FieldKind;

struct Editor<'e> {
    document: &'e Document,
    scenario: &'e Scenario,
}

/// Each is the whole new source. The answers are of one topic.
pub fn candidates(
    document: &Document,
    scenario: &Scenario,
    recording: Option<&Recording>,
    answers: &[(Question, String)],
    options: &Options,
) -> Result<Vec<String>, VaryError> {
    let editor = Editor { document, scenario };
    let (Some((question, answer)), Some(first), Some(last)) =
        (answers.first(), scenario.steps.first(), scenario.steps.last())
    else {
        return Ok(Vec::new());
    };
    if let Some((question, _)) = answers.iter().find(|(_, answer)| answer.contains(['\n', '\r'])) {
        return Err(VaryError::Answer(format!("the answer for {} has more than one line", question.field)));
    }
    let sources = match &question.topic {
        Topic::Address => {
            vec![document.insert_before(first, true, &editor.voiced(&format!("open {}", editor.quoted(answer))))]
        }
        Topic::Check => vec![document.insert_after(last, Intent::Outcome, &editor.check(answer))],
        Topic::Choice { step } => editor.choosing(&scenario.steps[*step], question, chosen(question, answer)?),
        Topic::Field(_) => {
            let mut fields = Vec::new();
            for (question, answer) in answers {
                let Topic::Field(field) = &question.topic else { continue };
                let secret = options.secrets.iter().find(|(_, value)| *value == answer && !value.is_empty());
                let value =
                    if question.choices.is_empty() || answer.is_empty() { answer } else { chosen(question, answer)? };
                let value = if field.kind == FieldKind::Checkbox && value == "no" { "" } else { value };
                fields.push((&**field, secret.map_or(value.into(), |(name, _)| format!("{{{{{name}}}}}"))));
            }
            recording.and_then(|own| Some(editor.filling(own, form_in_question(own)?, &fields))).unwrap_or_default()
        }
    };
    Ok(sources.into_iter().flatten().collect())
}

/// By its words, its number, or words that only one choice has.
fn chosen<'q>(question: &'q Question, answer: &str) -> Result<&'q str, VaryError> {
    let (choices, answer) = (&question.choices, answer.trim().to_lowercase());
    let mut holding = choices.iter().filter(|choice| choice.to_lowercase().contains(&answer));
    let exact = choices.iter().find(|choice| choice.to_lowercase() == answer);
    let numbered = || choices.get(answer.parse::<usize>().ok()?.checked_sub(1)?);
    let choice = exact.or_else(numbered).or_else(|| holding.next().filter(|_| holding.next().is_none()));
    choice.map(String::as_str).ok_or_else(|| {
        VaryError::Answer(format!(
            "\"{answer}\" is not one of the choices for {}: {}",
            question.field,
            choices.join(", ")
        ))
    })
}

impl Editor<'_> {
    fn words(&self, step: &Step) -> &str {
        self.document.source.get(step.span.clone()).unwrap_or_default()
    }

    /// With the subject or the capital that the scenario's steps start with.
    fn voiced(&self, command: &str) -> String {
        let starts = |test: fn(&str) -> bool| self.scenario.steps.iter().any(|step| test(&step.template));
        let mut chars = command.chars();
        match () {
            _ if starts(|text| text.starts_with("I ")) => format!("I {command}"),
            _ if starts(|text| text.starts_with(char::is_uppercase)) => {
                chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
            }
            _ => command.into(),
        }
    }

    /// In the quotes that the scenario uses, unless the text has those.
    fn quoted(&self, text: &str) -> String {
        let uses = |mark: &str| self.scenario.steps.iter().any(|step| self.words(step).contains(mark));
        let own = [("\"", '"', '"'), ("“", '“', '”'), (" '", '\'', '\''), ("`", '`', '`')]
            .into_iter()
            .filter(|(mark, ..)| uses(mark));
        let mut marks = own.map(|(_, open, close)| (open, close)).chain([('"', '"'), ('`', '`'), ('«', '»')]);
        let (open, close) = marks.find(|(_, close)| !text.contains(*close)).unwrap_or(('"', '"'));
        format!("{open}{text}{close}")
    }

    /// A whole check as it is, and anything else as a text to look for.
    fn check(&self, answer: &str) -> String {
        let is_check = occurrences(answer, "should").iter().any(|at| *at > 0)
            || answer.contains('"') && parse(&StepText::of(answer)).has_check();
        match self.voiced("should") {
            _ if is_check && !answer.starts_with('"') => answer.into(),
            _ if answer.is_empty() => self.voiced("verify that the form is accepted"),
            subject if subject.starts_with("I ") => format!("{subject} see {}", self.quoted(answer.trim_matches('"'))),
            _ => self.voiced(&format!("verify that {} is shown", self.quoted(answer.trim_matches('"')))),
        }
    }

    /// The words that tell the choice apart go in the place of the step's own, and else the whole suggestion does.
    fn choosing(&self, step: &Step, question: &Question, suggestion: &str) -> Vec<Option<String>> {
        let words = self.words(step);
        let own =
            [format!("\"{}\"", question.field), question.field.clone()].into_iter().find(|own| words.contains(own));
        let description =
            suggestion.find(['"', '`']).into_iter().chain(suggestion.find("the ")).min().map(|at| &suggestion[at..]);
        let in_place =
            own.zip(description).filter(|_| suggestion.starts_with("click ")).and_then(|(own, description)| {
                let start = step.span.start + words.find(&own)?;
                self.document.splice(start..start + own.len(), description)
            });
        let is_one_act = parse(&StepText::of(&step.template)).statements.len() == 1;
        vec![in_place, self.document.splice(step.span.clone(), &self.voiced(suggestion)).filter(|_| is_one_act)]
    }

    fn filling(&self, recording: &Recording, sent: &Submission, fields: &[(&Field, String)]) -> Vec<Option<String>> {
        let last = sent.form.named().max_by_key(|field| field.named_by);
        let last_step = last.and_then(|field| Some(recording.moves[field.named_by?].step));
        let Some(index) = last_step.or(sent.step) else { return Vec::new() };
        let step = &self.scenario.steps[index];
        let alone = recording.moves.iter().filter(|own| {
            own.step == index
                && matches!(own.done, Operation::Act(_))
                && !matches!(own.done, Operation::Act(Action::Open { .. }))
        });
        let is_simple = alone.count() <= 1 && (sent.step != Some(index) || last.is_none());
        let sentences = |fields: &[&(&Field, String)]| {
            fields
                .iter()
                .map(|(field, value)| self.sentence(field, value, step, last.filter(|_| is_simple)))
                .collect::<Vec<_>>()
        };
        let all: Vec<_> = fields.iter().collect();
        let (unchosen, typed): (Vec<_>, Vec<_>) = fields
            .iter()
            .partition(|(field, value)| value.is_empty() && !matches!(field.kind, FieldKind::Line | FieldKind::Lines));
        let (blank, given): (Vec<_>, Vec<_>) = fields.iter().partition(|(_, value)| value.is_empty());
        let after = if sent.step == Some(index) { index } else { index + 1 };
        let as_steps = self.inserting(&self.document.source, after, &sentences(&all));
        let mut sources = vec![as_steps.clone().filter(|_| is_simple)];
        for (inline, apart) in [(given, blank), (typed, unchosen)] {
            let inlined = self.inline(step, last, &inline).into_iter().flatten();
            sources.extend(inlined.map(|source| self.inserting(&source, after, &sentences(&apart))));
        }
        sources
            .extend([as_steps.filter(|_| !is_simple), self.inserting(&self.document.source, index, &sentences(&all))]);
        sources.dedup();
        sources
    }

    /// New steps before the one with this index, or at the end.
    fn inserting(&self, source: &str, index: usize, sentences: &[String]) -> Option<String> {
        let own = self.document.scenarios.iter().position(|own| std::ptr::eq(own, self.scenario))?;
        sentences.iter().enumerate().try_fold(source.to_string(), |source, (count, text)| {
            let document = sayso_scenario::parse(&self.document.path, &source).ok()?;
            let steps = &document.scenarios.get(own)?.steps;
            match steps.get(index + count) {
                Some(next) => document.insert_before(
                    next,
                    steps[..index + count].iter().all(|step| step.background != next.background),
                    text,
                ),
                None => document.insert_after(steps.last()?, Intent::Action, text),
            }
        })
    }

    /// Like the step that fills `model`, if that is of the same kind and names its field and value in so many words.
    fn sentence(&self, field: &Field, value: &str, step: &Step, model: Option<&Field>) -> String {
        let (words, label) = (self.words(step).trim_end_matches('.'), self.quoted(&field.label));
        let imitated = model
            .filter(|own| own.kind == field.kind && !value.is_empty() && words.contains(&self.quoted(&own.value)))
            .and_then(|own| {
                let names =
                    [(own.label.clone(), field.label.clone()), (own.label.to_lowercase(), field.label.to_lowercase())];
                let name = names.into_iter().find(|(old, _)| !occurrences(words, old).is_empty())?;
                Some(replace_words(words, &[(self.quoted(&own.value), self.quoted(value)), name]))
            });
        let value_words = self.quoted(value);
        imitated.unwrap_or_else(|| {
            self.voiced(&match field.kind {
                FieldKind::Checkbox if value.is_empty() => format!("leave {label} unticked"),
                _ if value.is_empty() => format!("leave {label} empty"),
                FieldKind::Checkbox => format!("tick {label}"),
                FieldKind::File => format!("upload {value_words} to {label}"),
                FieldKind::Line | FieldKind::Lines => format!("enter {value_words} into {label}"),
                _ => format!("select {value_words} for {label}"),
            })
        })
    }

    /// In the step's table, after the last value in its sentence, or at its end.
    fn inline(&self, step: &Step, last: Option<&Field>, fields: &[&(&Field, String)]) -> Vec<Option<String>> {
        if fields.is_empty() {
            return vec![Some(self.document.source.clone())];
        }
        if !step.table.is_empty() {
            let pairs: Vec<_> = fields.iter().map(|(field, value)| (field.label.clone(), value.clone())).collect();
            let as_rows = self.document.extend_table(step, &pairs, true).filter(|_| step.table[0].len() == 2);
            return vec![as_rows, self.document.extend_table(step, &pairs, false).filter(|_| step.table.len() == 2)];
        }
        let words = self.words(step);
        let in_lower_case = last.is_none_or(|own| !words.contains(&own.label));
        let pair = |(field, value): &&(&Field, String)| {
            format!(
                "{} {}",
                if in_lower_case { field.label.to_lowercase() } else { field.label.clone() },
                self.quoted(value)
            )
        };
        let mut pairs: Vec<String> = fields.iter().map(pair).collect();
        let final_pair = pairs.pop().unwrap_or_default();
        let list = format!("{} and {final_pair}", pairs.iter().map(|pair| format!(", {pair}")).collect::<String>());
        let after_value = last.and_then(|own| Some(occurrences(words, &own.value).last()? + own.value.len()));
        let after_value =
            after_value.map(|end| words.len() - words[end..].trim_start_matches(['"', '”', '\'', '’', '`']).len());
        let splice = |at: usize, text: &str| self.document.splice(step.span.start + at..step.span.start + at, text);
        let end = words.trim_end_matches('.').len();
        let with = format!(" with {}", list.trim_start_matches([',', ' ']).trim_start_matches("and "));
        vec![after_value.and_then(|at| splice(at, &list)), splice(end, if last.is_some() { &list } else { &with })]
    }
}
