//! Makes one function of the steps that a phrase, a log-in or a shared Background comes to.

use crate::model::{Argument, Call, Fragment, Function, Step, Suite, Text};
use crate::names::{Names, one_line};
use sayso_lock::Entry;
use sayso_page::{Action, Check, Operation, Test};
use sayso_run::PhraseUse;

/// A step that logs in is a phrase that every project has.
pub fn log_in(index: usize, step: &Step, entries: &[Entry]) -> Option<PhraseUse> {
    let is_proved = matches!(
        entries.last()?.operation,
        Operation::Check(Check { test: Test::SignedIn { .. }, negated: false, .. })
    );
    let typed = entries.iter().filter_map(|own| {
        if let Operation::Act(Action::Fill { value, .. }) = &own.operation { Some(value.clone()) } else { None }
    });
    let arguments: Vec<(String, String)> = ["user", "password"].map(String::from).into_iter().zip(typed).collect();
    let pattern = "log in as {user} with {password}".into();
    (is_proved && arguments.len() == 2).then(|| PhraseUse {
        index,
        sentence: step.sentence.clone(),
        pattern,
        arguments,
    })
}

#[derive(Default)]
pub struct Library {
    pub functions: Vec<Function>,
    ids: Names,
}

fn calls(steps: &[Step]) -> impl Iterator<Item = &Call> {
    steps.iter().flat_map(|step| &step.calls)
}

/// They stay on one tab, go on to their end, and hand no value to the others.
pub fn stand_alone(steps: &[Step], others: &[Step]) -> bool {
    let is_own = |piece: &Fragment| matches!(piece, Fragment::Variable(name) if calls(steps).any(|call| call.assigns.as_ref() == Some(name)));
    calls(steps).next().is_some()
        && calls(steps).all(|call| !["switch_tab", "close_tab", "fail"].contains(&call.method))
        && !calls(others).any(|call| call.pieces().iter().any(is_own))
}

/// Puts the parameter in the place of the value, where that is all of a text or a string in an XPath.
fn parametrise(text: &mut Text, value: &str, name: &str) -> bool {
    let (own, quoted) = (Fragment::Variable(name.into()), format!("'{value}'"));
    let before = text.clone();
    for piece in std::mem::take(&mut text.0) {
        match piece {
            Fragment::Literal(all) if all == value => text.push(own.clone()),
            Fragment::Literal(all) if all.starts_with(['/', '(']) => {
                for (at, part) in all.split(&quoted).enumerate() {
                    let inner = [Fragment::Literal("'".into()), own.clone(), Fragment::Literal("'".into())];
                    inner
                        .into_iter()
                        .filter(|_| at > 0)
                        .chain([Fragment::Literal(part.into())])
                        .for_each(|piece| text.push(piece));
                }
            }
            other => text.push(other),
        }
    }
    *text != before
}

impl Library {
    /// The call that takes the steps' place.
    fn lift(&mut self, mut steps: Vec<Step>, title: &str, slots: &[(String, String)]) -> Call {
        let (mut names, mut passed) = (Names::default(), Vec::<(String, Fragment)>::new());
        let assigned: Vec<String> = calls(&steps).filter_map(|call| call.assigns.clone()).collect();
        assigned.iter().for_each(|name| drop(names.identifier(name, "value")));
        for piece in calls(&steps).flat_map(Call::pieces) {
            if let Fragment::Parameter(name) | Fragment::Variable(name) = &piece
                && !assigned.contains(name)
                && passed.iter().all(|(_, own)| *own != piece)
            {
                passed.push((names.identifier(name, "value"), piece));
            }
        }
        for piece in
            steps.iter_mut().flat_map(|step| &mut step.calls).flat_map(Call::texts_mut).flat_map(|text| &mut text.0)
        {
            *piece = passed
                .iter()
                .find(|(_, own)| own == piece)
                .map_or(piece.clone(), |(name, _)| Fragment::Variable(name.clone()));
        }
        for (slot, value) in slots.iter().filter(|(_, value)| !value.is_empty()) {
            let name = names.identifier(slot, "value");
            let texts = steps.iter_mut().flat_map(|step| &mut step.calls).flat_map(Call::texts_mut);
            let uses = texts.map(|text| parametrise(text, value, &name)).filter(|own| *own).count();
            if uses > 0 {
                steps.iter_mut().for_each(|step| step.sentence = step.sentence.replace(value, &format!("{{{slot}}}")));
                passed.push((name, Fragment::Literal(value.clone())));
            }
        }
        let (parameters, values): (Vec<String>, Vec<Fragment>) = passed.into_iter().unzip();
        let is_same =
            |own: &&Function| own.title == title && own.parameters == parameters && calls(&own.steps).eq(calls(&steps));
        let id = self.functions.iter().find(is_same).map(|own| own.id.clone()).unwrap_or_else(|| {
            let words = title.split(['{', '"']).next().unwrap_or_default().trim_start_matches("I ").trim();
            let id = self.ids.identifier(words.trim_end_matches(" as").trim_end_matches(" with"), "steps");
            self.functions.push(Function { id: id.clone(), title: title.into(), parameters, steps });
            id
        });
        Call::new(
            "call",
            [Argument::Function(id), Argument::List(values.into_iter().map(|own| Text(vec![own])).collect())],
        )
    }

    pub fn lift_phrases(&mut self, steps: &mut Vec<Step>) {
        let mut at = 0;
        while let Some(first) = steps.get(at).cloned() {
            let len = steps[at..]
                .iter()
                .take_while(|own| own.part_of == first.part_of && first.part_of.is_some())
                .count()
                .max(1);
            match first.part_of.as_ref().filter(|_| stand_alone(&steps[at..at + len], &steps[at + len..])) {
                Some(phrase) => {
                    let mut own: Vec<Step> = steps.drain(at..at + len).collect();
                    // The page is opened by the test.
                    let is_opening =
                        |call: &mut Call| call.method == "open" && at == 0 && phrase.sentence == first.sentence;
                    let opening: Vec<Call> = own[0].calls.extract_if(..1.min(first.calls.len()), is_opening).collect();
                    let call = self.lift(own, &phrase.pattern, &phrase.arguments);
                    steps.insert(
                        at,
                        Step {
                            sentence: one_line(&phrase.sentence),
                            calls: [opening, vec![call]].concat(),
                            part_of: None,
                            ..first
                        },
                    );
                    at += 1;
                }
                None => at += len,
            }
        }
    }

    /// A Background that several files have is written once.
    pub fn lift_backgrounds(&mut self, suites: &mut [Suite]) {
        let all: Vec<Vec<Call>> = suites.iter().map(|suite| calls(&suite.background).cloned().collect()).collect();
        for (suite, own) in suites.iter_mut().zip(&all) {
            if let Some(first) = suite
                .background
                .first()
                .cloned()
                .filter(|_| own.len() > 2 && all.iter().filter(|other| *other == own).count() > 1)
            {
                let call = self.lift(std::mem::take(&mut suite.background), "common background", &[]);
                suite.background.push(Step {
                    sentence: "The Background that several files share".into(),
                    calls: vec![call],
                    ..first
                });
            }
        }
    }
}
