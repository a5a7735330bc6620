//! All that tells what became of a submit, for those who compare one submit with another.

use crate::outcome::{Outcome, outcome};
use sayso_page::{PageErrorKind, Tone};
use sayso_view::Scene;

#[derive(Debug, Clone)]
pub struct SubmitResult {
    pub outcome: Outcome,
    pub url: String,
    pub has_navigated: bool,
    /// All the form's fields are still there.
    pub keeps_form: bool,
    /// The message of a native dialog that is up, with its tone.
    pub dialog: Option<(String, Tone)>,
    /// The new lines that read like an error.
    pub complaints: Vec<String>,
    /// What a script threw.
    pub exception: Option<String>,
}

impl SubmitResult {
    pub fn of(scene: Scene) -> Self {
        let Scene { page, history } = scene;
        let fields = || page.nodes().filter(|node| page[*node].role.is_field() && page.reachable(*node));
        let form = &history.before.form;
        let thrown = [PageErrorKind::Exception, PageErrorKind::UnhandledRejection];
        let complaints = scene.new_lines().into_iter().filter(|line| page.vocabulary.tone(line) == Tone::Error);
        Self {
            outcome: outcome(scene),
            url: page.snapshot.url.clone(),
            has_navigated: history.activity.navigated,
            keeps_form: !form.is_empty()
                && form.iter().all(|(key, _)| fields().any(|field| page.field_key(field) == *key)),
            dialog: page.snapshot.dialog.as_ref().map(|own| (own.message.clone(), page.vocabulary.tone(&own.message))),
            complaints: complaints.map(String::from).collect(),
            exception: history
                .activity
                .errors
                .iter()
                .find(|error| thrown.contains(&error.kind))
                .map(|error| error.message.clone()),
        }
    }
}
