//! From one scenario to its variants and, if they are run, to findings.

use crate::finding::{self, Defect, Finding};
use crate::narrow::{Narrower, fails};
use crate::outline::{Writer, one_line};
use crate::parameter::{constraints, parameters};
use crate::subject::{Subject, expects_refusal, main_form};
use crate::table::{Flaw, Row, Table};
use crate::trial::{Observation, Observed, Stage};
use crate::{Basis, Knowledge, VaryError};
use futures_util::{StreamExt, TryStreamExt};
use sayso_browser::Browser;
use sayso_run::{Plan, ScenarioId, Status, Submission, is_allowed_host};
use sayso_view::Vocabulary;

pub struct VaryOptions<'o> {
    /// Submit the rows. Without it, the form is never sent.
    pub runs: bool,
    pub strength: usize,
    pub seed: u64,
    /// Where junk may be sent, besides this machine.
    pub allowed_hosts: &'o [String],
    pub knowledge: &'o Knowledge,
    pub progress: &'o dyn Fn(Progress),
}

#[derive(Debug, Clone, Copy)]
pub enum Progress {
    /// So many more rows are to be played.
    Planned(usize),
    Played,
}

/// Its texts may hold secrets.
pub struct Variation {
    pub variants: Vec<Variant>,
    pub findings: Vec<Finding>,
    /// Gherkin scenarios, without a feature's header.
    pub outlines: String,
    pub notes: Vec<String>,
}

pub struct Variant {
    /// By label.
    pub values: Vec<(String, String)>,
    /// Why the app should refuse it, and on what basis. `None` if it should accept it.
    pub flaw: Option<(String, Basis)>,
    pub observed: Observed,
    pub detail: String,
    pub is_held: bool,
}

pub async fn vary(
    plan: &Plan,
    id: ScenarioId,
    browser: &dyn Browser,
    options: &VaryOptions<'_>,
) -> Result<Variation, VaryError> {
    let (document, scenario) = plan.scenario(id);
    let subject = survey(plan, id, browser, options).await?;
    let (names, mut notes) = ([document.name.clone(), scenario.key.clone()], Vec::new());
    let parameters = parameters(&subject, &names, options.knowledge, plan.options(), &mut notes).await?;
    if parameters.is_empty() {
        return Err(VaryError::NoForm);
    }
    let mut table = Table { constraints: constraints(&parameters, &names, options.knowledge)?, parameters };
    let mut stage = Stage { plan, id, browser, subject: &subject, success: None };
    if options.runs {
        stage.success = learn_success(&stage, &mut table, &mut notes).await?.submit_result;
    }
    let rows = table.rows(options.strength, options.seed)?;
    let observations = if options.runs { play_all(&stage, &table, &rows, options).await? } else { Vec::new() };
    let mut findings = findings(&stage, &table, &rows, &observations, options, &mut notes).await?;

    let writer = Writer { scenario, subject: &subject, table: &table };
    for finding in &mut findings {
        let last_step = (finding.fault == Defect::Crash).then_some("the page should have no errors");
        let first_use =
            matches!(finding.row.flaw, Some(Flaw::Taken(_))).then(|| Row { flaw: None, ..finding.row.clone() });
        let first_use =
            first_use.map(|row| writer.scenarios("The value is used once", &[&row], None)).unwrap_or_default();
        finding.scenario = format!(
            "Feature: {}\n{first_use}{}",
            scenario.name,
            writer.scenarios(&finding.message, &[&finding.row], last_step)
        );
    }
    let variant = |(index, row): (usize, &Row)| {
        let observation = observations.get(index);
        let basis = |flaw: Flaw| match flaw {
            Flaw::Value(at) | Flaw::Taken(at) => row.classes[at].basis,
            Flaw::Constraint(at) => table.constraints[at].basis,
        };
        let label = |at: usize| {
            let own = &table.parameters[at];
            if table.parameters[..at].iter().any(|other| other.field.label == own.field.label) {
                &own.column
            } else {
                &own.field.label
            }
        };
        Variant {
            values: (0..row.classes.len()).map(|at| (label(at).clone(), table.value(row, at))).collect(),
            flaw: row.flaw.map(|flaw| (writer.why(row), basis(flaw))),
            observed: observation.map_or(Observed::Unknown, |own| own.observed),
            detail: observation.map(|own| own.detail.clone()).unwrap_or_default(),
            is_held: observation.is_none_or(|own| own.is_held),
        }
    };
    let variants = rows.iter().enumerate().map(variant).collect();
    Ok(Variation { variants, findings, outlines: outlines(&writer, &rows, &observations), notes })
}

/// Plays the scenario: whole if the rows are to run, and otherwise up to its form.
async fn survey(
    plan: &Plan,
    id: ScenarioId,
    browser: &dyn Browser,
    options: &VaryOptions<'_>,
) -> Result<Subject, VaryError> {
    let (document, scenario) = plan.scenario(id);
    let (runs, hosts) = (options.runs, options.allowed_hosts);
    let gate =
        |own: &Submission| if runs { own.form.logs_in || is_allowed_host(&own.url, hosts) } else { !own.is_last };
    let recording = plan.record(id, browser, &gate).await;
    let submission = main_form(&recording).filter(|own| own.step.is_some()).cloned();
    let is_foreign = |own: &&Submission| runs && !is_allowed_host(&own.url, hosts);
    if let Some(own) = recording
        .submissions
        .last()
        .filter(|_| recording.result.status == Status::Skipped)
        .or(submission.as_ref())
        .filter(is_foreign)
    {
        let host = url::Url::parse(&own.url).ok().and_then(|url| url.host_str().map(String::from));
        return Err(VaryError::HostNotAllowed(host.unwrap_or(own.url.clone())));
    }
    if !matches!(recording.result.status, Status::Passed | Status::Skipped) {
        return Err(VaryError::Stopped(Box::new(recording.result)));
    }
    let submission = submission.ok_or(VaryError::NoForm)?;
    if expects_refusal(
        document,
        scenario,
        submission.step.unwrap_or_default(),
        &Vocabulary::new(&plan.options().synonyms),
    ) {
        return Err(VaryError::Negative);
    }
    let mut moves = recording.moves;
    moves.extend((moves.len() == submission.at).then(|| submission.sending.clone()).flatten());
    Ok(Subject { moves, submission })
}

/// Plays the scenario's values once more. If they are refused now, finds the field that takes a value only once.
async fn learn_success(
    stage: &Stage<'_>,
    table: &mut Table,
    notes: &mut Vec<String>,
) -> Result<Observation, VaryError> {
    let play = async |table: &Table| stage.play(table, &Row { serial: fastrand::u64(..), ..table.baseline() }).await;
    let again = play(table).await?;
    let is_accepted =
        |own: &Observation| matches!(own.observed, Observed::Accept | Observed::Unknown) && own.submit_result.is_some();
    if is_accepted(&again) {
        return Ok(again);
    }
    let may_be = |at: &usize| {
        let own = &table.parameters[*at];
        own.is_typed()
            && !own.is_unique
            && own.twin_of.is_none()
            && own.knowledge.unique.is_none()
            && own.field.input_type != "password"
    };
    let suspects: Vec<usize> = (0..table.parameters.len()).filter(may_be).collect();
    let original = table.parameters.clone();
    for chosen in suspects.iter().map(|at| vec![*at]).chain((suspects.len() > 1).then(|| suspects.clone())) {
        table.parameters.clone_from(&original);
        for at in &chosen {
            table.parameters[*at].is_unique = true;
            table.parameters[*at].partition(&stage.subject.submission.form);
        }
        let fresh = play(table).await?;
        if is_accepted(&fresh) {
            notes.extend(chosen.iter().map(|at| {
                format!("{} gets a new value in each row, as the app takes each only once", original[*at].field.label)
            }));
            return Ok(fresh);
        }
    }
    Err(VaryError::NotRepeatable(again.detail))
}

async fn play_all(
    stage: &Stage<'_>,
    table: &Table,
    rows: &[Row],
    options: &VaryOptions<'_>,
) -> Result<Vec<Observation>, VaryError> {
    (options.progress)(Progress::Planned(rows.len()));
    let plays =
        futures_util::stream::iter(rows).map(|row| stage.play(table, row)).buffered(stage.plan.options().jobs.max(1));
    Ok(plays.inspect(|_| (options.progress)(Progress::Played)).try_collect().await?)
}

async fn findings(
    stage: &Stage<'_>,
    table: &Table,
    rows: &[Row],
    observations: &[Observation],
    options: &VaryOptions<'_>,
    notes: &mut Vec<String>,
) -> Result<Vec<Finding>, VaryError> {
    let played = || rows.iter().zip(observations).enumerate();
    let valid = || played().filter(|(_, (row, _))| row.flaw.is_none());
    let on_play = || [Progress::Planned(1), Progress::Played].into_iter().for_each(options.progress);
    let known = valid().map(|(_, (row, observation))| (row.classes.clone(), observation.clone())).collect();
    let mut narrower = Narrower { stage, table, serials: fastrand::Rng::new(), known, on_play: &on_play };
    let failing = valid().filter(|(_, (_, own))| fails(own));
    let (used_up, failing): (Vec<_>, Vec<_>) =
        failing.partition(|(_, (_, own))| own.observed == Observed::Reject && says_taken(&own.detail));
    if !used_up.is_empty() {
        notes.push(format!(
            "{} valid rows were refused as duplicates, which is no finding; use fresh data or another --seed",
            used_up.len()
        ));
    }
    let culprits =
        narrower.culprits(failing.into_iter().map(|(index, (row, _))| (index, row.clone())).collect()).await?;
    let (culprits, unheld): (Vec<_>, Vec<_>) = culprits.into_iter().partition(|own| own.observation.is_held);
    notes.extend(unheld.iter().map(|own| finding::unheld(table, own)));
    let of_valid = culprits.into_iter().map(|culprit| finding::of_culprit(table, culprit));
    let of_invalid =
        played().filter_map(|(index, (row, observation))| finding::of_invalid(table, index, row, observation));
    Ok(finding::merged(of_invalid.chain(of_valid).collect()))
}

fn says_taken(words: &str) -> bool {
    ["already", "is taken", "duplicate", "in use"].iter().any(|sign| words.to_lowercase().contains(sign))
}

fn outlines(writer: &Writer, rows: &[Row], observations: &[Observation]) -> String {
    let (mut valid, mut invalid, mut comments) = (Vec::new(), Vec::new(), String::new());
    for (index, row) in rows.iter().enumerate() {
        let unsent = observations.get(index).filter(|own| own.submit_result.is_none()).map(|own| own.detail.clone());
        match writer.obstacle(row).or(unsent) {
            Some(obstacle) => comments += &writer.comment(row, &obstacle),
            None if row.flaw.is_none() => valid.push(row),
            None => invalid.push(row),
        }
    }
    let name = &writer.scenario.name;
    let outlines = [("valid values", valid), ("one flaw", invalid)]
        .map(|(kind, rows)| writer.scenarios(&format!("{name}, with {kind}"), &rows, None));
    outlines.concat() + &comments.replace("\n\n", "\n")
}

/// One file for all the scenarios that were varied.
pub fn feature<'v>(title: &str, variations: impl Iterator<Item = &'v Variation>) -> String {
    variations.fold(format!("Feature: {}\n", one_line(title)), |text, own| text + &own.outlines)
}
