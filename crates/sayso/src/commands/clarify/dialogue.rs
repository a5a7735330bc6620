//! Gets answers: from the command line, then from a person at a terminal.

use crate::console::{CYAN, Console, DIM, paint};
use sayso_run::Options;
use sayso_vary::VaryError;
use sayso_vary::clarify::{Clarifier, Question, Topic, read_answer};
use std::io::IsTerminal;

/// An answer may bring up new questions, as a form that follows a choice does.
const MOST_ROUNDS: usize = 30;

pub struct Dialogue<'d> {
    /// Each `--answer`, with whether it has fitted a question.
    given: Vec<(&'d str, bool)>,
    has_person: bool,
    console: &'d Console,
}

pub fn choices(question: &Question, console: &Console) -> String {
    let line = |(at, choice): (usize, &String)| {
        format!("{} {}\n", paint(DIM, format!("{:>10}", at + 1)), console.safe(choice))
    };
    question.choices.iter().enumerate().map(line).collect()
}

impl<'d> Dialogue<'d> {
    pub fn new(answers: &'d [String], console: &'d Console) -> Self {
        let has_person = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        Self { given: answers.iter().map(|answer| (answer.as_str(), false)).collect(), has_person, console }
    }

    pub fn unused(&self) -> Option<&str> {
        self.given.iter().find(|(_, is_used)| !is_used).map(|(answer, _)| *answer)
    }

    /// Goes on for as long as there are questions that somebody answers.
    pub async fn settle(&mut self, clarifier: &mut Clarifier<'_>, options: &Options) -> Result<(), VaryError> {
        let mut known: Vec<(String, String)> = Vec::new();
        for _ in 0..MOST_ROUNDS {
            for (text, is_used) in self.given.iter_mut().filter(|_| !clarifier.questions.is_empty()) {
                let read = read_answer(text, &clarifier.questions, options).await?;
                *is_used |= !read.is_empty();
                known.extend(read);
            }
            let has_given = !known.is_empty();
            if !has_given {
                known = self.interview(clarifier, options).await?;
            }
            let answer = |question: &Question| {
                known
                    .iter()
                    .find(|(field, _)| *field == question.field)
                    .map(|(_, answer)| (question.clone(), answer.clone()))
            };
            let answers: Vec<_> = clarifier.questions.iter().filter_map(answer).collect();
            if answers.is_empty() && !has_given {
                break;
            }
            known = match clarifier.apply(answers).await {
                Err(VaryError::Answer(why)) if !has_given => {
                    self.console.note(&why);
                    Vec::new()
                }
                later => later?,
            };
        }
        Ok(())
    }

    /// Asks the questions of the first topic. The end of input leaves the rest open.
    async fn interview(
        &mut self,
        clarifier: &Clarifier<'_>,
        options: &Options,
    ) -> Result<Vec<(String, String)>, VaryError> {
        let mut answers: Vec<(String, String)> = Vec::new();
        let Some(first) = clarifier.questions.first().filter(|_| self.has_person) else { return Ok(answers) };
        let questions: Vec<Question> = clarifier
            .questions
            .iter()
            .filter(|own| std::mem::discriminant(&own.topic) == std::mem::discriminant(&first.topic))
            .cloned()
            .collect();
        if matches!(first.topic, Topic::Field(_))
            && let Some(overall) = clarifier.overall_question().await?
        {
            let how = paint(DIM, "Answer one by one, or all in one sentence. An empty answer leaves a field out.");
            self.console.print(&format!("{}\n{how}\n", self.console.safe(&overall)));
        }
        for question in &questions {
            if answers.iter().any(|(field, _)| *field == question.field) {
                continue;
            }
            let prompt = format!(
                "{} {}\n{}",
                paint(CYAN, "?"),
                self.console.safe(&question.text),
                choices(question, self.console)
            );
            let Some(line) = self.read_line(&prompt).await else { break };
            let read = if matches!(question.topic, Topic::Field(_)) {
                read_answer(&line, &questions, options).await?
            } else {
                Vec::new()
            };
            let is_sentence = read.iter().any(|(field, _)| *field == question.field) || read.len() > 1;
            answers.extend(if is_sentence { read } else { vec![(question.field.clone(), line)] });
        }
        Ok(answers)
    }

    pub async fn agrees(&mut self, question: &str) -> bool {
        let answer = self.read_line(&format!("{} [y/N]\n", self.console.safe(question))).await;
        answer.is_some_and(|answer| ["y", "yes"].contains(&answer.to_lowercase().as_str()))
    }

    /// On a thread of its own, so that Ctrl-C is heard meanwhile.
    async fn read_line(&mut self, prompt: &str) -> Option<String> {
        if !self.has_person {
            return None;
        }
        self.console.print(&format!("{prompt}> "));
        drop(std::io::Write::flush(&mut std::io::stdout()));
        let line = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()?.ok()).await.ok().flatten();
        self.has_person = line.is_some();
        line.map(|line| line.trim().into())
    }
}
