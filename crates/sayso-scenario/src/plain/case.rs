//! What stands under one title, and the scenario that it becomes.

use crate::error::SyntaxError;
use crate::limits::Count;
use crate::piece::Piece;
use crate::{Document, Intent, Scenario, Step};

/// The level of a title that is not a Markdown heading: below them all.
pub const TITLE_LEVEL: usize = 100;

#[derive(Debug, Default)]
pub struct Case {
    pub name: String,
    pub line: usize,
    /// That of its heading. What comes before any title has level 0.
    pub level: usize,
    pub tags: Vec<String>,
    pub steps: Vec<Step>,
    /// Sentences above any list or section, with their lines. They are the steps if there are no others.
    pub introduction: Vec<Step>,
    pub introduction_lines: Vec<usize>,
    /// Scenarios from Gherkin in a fenced block.
    pub embedded: Vec<Scenario>,
    /// It has a list, table or section of steps, so its introduction is only that.
    pub has_layout: bool,
}

impl Case {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.introduction.is_empty() && self.embedded.is_empty()
    }
}

/// A title with further cases under it hands down its tags and preconditions.
struct Parent {
    level: usize,
    tags: Vec<String>,
    background: Vec<Step>,
}

pub fn add_scenarios(cases: Vec<Case>, document: &mut Document) -> Result<(), SyntaxError> {
    let mut count = Count::default();
    document.name = cases.iter().map(|case| case.name.clone()).find(|name| !name.is_empty()).unwrap_or_default();
    let mut parents: Vec<Parent> = Vec::new();
    let mut cases = cases.into_iter().peekable();
    while let Some(mut case) = cases.next() {
        let is_parent = cases.peek().is_some_and(|next| next.level > case.level);
        parents.retain(|parent| parent.level < case.level);
        let tags: Vec<_> = parents.iter().flat_map(|parent| parent.tags.clone()).chain(case.tags.clone()).collect();
        let background: Vec<_> = parents.iter().flat_map(|parent| parent.background.clone()).collect();

        let written_out = case.embedded.iter().map(|own| own.steps.len()).chain([case.introduction.len()]);
        for steps in written_out {
            count
                .add(1, background.len() + case.steps.len() + steps)
                .map_err(|cause| SyntaxError::on(case.line.max(1), cause))?;
        }

        let mut steps = std::mem::take(&mut case.steps);
        if case.has_layout || is_parent {
            document.skipped_lines.append(&mut case.introduction_lines);
        } else {
            steps.splice(..0, case.introduction.drain(..));
        }
        steps.sort_by_key(|step| step.intent != Intent::Context);
        let is_background =
            (is_parent || !case.embedded.is_empty()) && steps.iter().all(|step| step.intent == Intent::Context);
        let mut handed_down = Vec::new();
        if is_background {
            handed_down.extend(steps.drain(..).map(|step| Step { background: true, ..step }));
        }
        take_gherkin_keywords(&mut steps);

        // A title with nothing under it is kept where it promises a test, so that it is refused rather than lost.
        if !steps.is_empty() || case.level == TITLE_LEVEL && case.embedded.is_empty() {
            let line = if case.line == 0 { steps.first().map_or(1, |step| step.line) } else { case.line };
            let steps = if steps.is_empty() { steps } else { [background.clone(), steps].concat() };
            let name = case.name.clone();
            document.scenarios.push(Scenario {
                key: name.clone(),
                name,
                line,
                tags: tags.clone(),
                steps,
                ..Scenario::default()
            });
        } else if !is_parent && case.embedded.is_empty() && case.line > 0 {
            document.skipped_lines.push(case.line);
        }
        for mut scenario in case.embedded {
            if scenario.key.is_empty() {
                (scenario.key, scenario.name) = (case.name.clone(), case.name.clone());
            }
            scenario.tags.splice(..0, tags.clone());
            if !scenario.steps.is_empty() {
                scenario.steps.splice(..0, background.iter().chain(&handed_down).cloned());
            }
            document.scenarios.push(scenario);
        }
        parents.push(Parent { level: case.level, tags: case.tags, background: handed_down });
    }
    Ok(())
}

/// Given, When and Then are keywords only if every step has one: "Then click Save" is no outcome.
pub fn take_gherkin_keywords(steps: &mut [Step]) {
    let templates: Vec<_> = steps.iter().map(|step| unquote_first_word(&step.template)).collect();
    let lines: Vec<_> = templates.iter().map(|text| Piece { line: 0, start: 0, text }).collect();
    let Some(dialect) = crate::gherkin::likeliest::likeliest_dialect(&lines) else { return };
    let parsed: Option<Vec<_>> =
        lines.iter().map(|line| dialect.step(*line).filter(|step| !step.words.is_empty())).collect();
    let Some(parsed) = parsed.filter(|parsed| parsed.first().is_some_and(|first| first.intent.is_some())) else {
        return;
    };
    let mut intent = Intent::Unknown;
    for (step, parsed) in steps.iter_mut().zip(parsed) {
        intent = parsed.intent.unwrap_or(intent);
        // Markup makes the template differ from the source, and then the span keeps the keyword.
        if step.span.len() == parsed.words.span().end && !step.template.contains('`') {
            step.span.start += parsed.words.start;
        }
        (step.keyword, step.template, step.intent) = (parsed.keyword.text.into(), parsed.words.text.into(), intent);
    }
}

/// A keyword in bold has become one in backticks.
fn unquote_first_word(template: &str) -> String {
    if template.starts_with('`') { template.replacen('`', "", 2) } else { template.to_owned() }
}
