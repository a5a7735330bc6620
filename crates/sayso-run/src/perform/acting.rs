//! An action, from its guards to what the browser says of it.

use super::waiting::{Attempt, Patience};
use crate::NoteKind;
use crate::files::{resolve_url, sample, upload_path};
use crate::halt::Halt;
use crate::player::Player;
use sayso_browser::{BrowserError, Obstacle};
use sayso_page::Stop;
use sayso_page::{Action, Handle, Target};
use sayso_resolve::MadeUp;
use sayso_resolve::close_banner;
use sayso_view::View;
use std::time::{Duration, Instant};
use url::Url;

impl Player<'_> {
    pub(super) async fn act(
        &mut self,
        page: &View<'_>,
        action: &mut Action<Target>,
        made_up: Option<MadeUp>,
        patience: &mut Patience,
    ) -> Result<Attempt, Halt> {
        if matches!(action, Action::Answer { .. }) && page.snapshot.dialog.is_none() {
            return Ok(Attempt::Not(Stop::failed("no dialog is open")));
        }
        if self.is_dry {
            self.history.record(page, action);
            return Ok(Attempt::Done);
        }
        if let Some(again) = self.refill(page, action, patience).await? {
            return Ok(again);
        }
        self.note_submission(page, action)?;
        let to_base = matches!(action, Action::Open { url } if url.is_empty() || url == "/");
        let mut live = self.make_live(action, made_up.as_ref())?;
        self.guard_secret(page, &live)?;
        if let Action::Answer { accept: true, text: text @ None } = &mut live {
            *text = self.pending.prompt.take();
        }
        self.note_errors();
        let before = self.history.clone();
        self.history.record(page, action);
        let subject = action.target().map_or_else(|| "the tab".into(), Target::to_string);
        // A banner over the target is found out sooner by a short first try.
        let has_banner = !patience.closed_banner && close_banner(page).is_some();
        let timeout = if has_banner { patience.timeout.min(Duration::from_millis(300)) } else { patience.timeout };
        // What a click is aimed at may be gone after it, and what is typed shows only then.
        let (element, shows_after) =
            (live.target().copied(), !matches!(live, Action::Click { .. } | Action::Press { .. }));
        if element.is_some() && !shows_after {
            self.take_picture(element, matches!(live, Action::Click { .. })).await;
        }
        (self.tab.is_blank, self.log.replies) = (false, 0);
        let refusal = match self.tab.session.perform(&live, timeout).await {
            Ok(()) => None,
            Err(BrowserError::Obstacle(obstacle)) => Some(Some(obstacle)),
            Err(BrowserError::Stale) => Some(None),
            Err(error) => return Err(error.into()),
        };
        if let Some(obstacle) = refusal {
            self.history = before;
            return match obstacle {
                None | Some(Obstacle::Covered { handle: None, .. })
                    if Instant::now() < patience.deadline + patience.timeout =>
                {
                    patience.restart(&format!("{subject} keeps being replaced or covered"))
                }
                Some(Obstacle::Covered { .. }) if self.close_banner(page, patience).await? => Ok(Attempt::Again),
                Some(Obstacle::Covered { .. }) if self.close_own_menu(page, patience).await? => Ok(Attempt::Again),
                Some(Obstacle::Hidden | Obstacle::Disabled | Obstacle::Moving) if has_banner => {
                    patience.closed_banner = true;
                    Ok(Attempt::Again)
                }
                // An option or a tab may be yet to come.
                Some(Obstacle::Refused(why)) if matches!(action, Action::Select { .. } | Action::SwitchTab { .. }) => {
                    Ok(Attempt::Not(Stop::failed(format!("{subject} {why}"))))
                }
                obstacle => Err(Stop::failed(format!(
                    "{subject} {}",
                    obstacle.map_or("keeps being replaced".into(), |obstacle| obstacle.to_string())
                ))
                .into()),
            };
        }
        self.tab.has_page = true;
        if element.is_some() && shows_after {
            self.take_picture(element, false).await;
        }
        if to_base {
            self.history.start = Some(self.tab.session.snapshot().await?.url);
        }
        match action {
            Action::Fill { target, value } => {
                self.pending.filled.retain(|(other, _)| other.handle != target.handle);
                self.pending.filled.push((target.clone(), value.clone()));
            }
            Action::Select { .. }
            | Action::Tick { .. }
            | Action::Hover { .. }
            | Action::Scroll { .. }
            | Action::ScrollTo { .. }
            | Action::Pause { .. } => {}
            _ => self.pending.filled.clear(),
        }
        if made_up.is_some() {
            self.note(NoteKind::MadeUp, format!("the step gives no value: {action}"));
        }
        Ok(Attempt::Done)
    }

    /// Before a submit: types once more what the page has wiped since it was typed.
    async fn refill(
        &mut self,
        page: &View<'_>,
        action: &Action<Target>,
        patience: &mut Patience,
    ) -> Result<Option<Attempt>, Halt> {
        let element = |target: &Target| {
            target
                .handle
                .and_then(|handle| page.element(handle))
                .or_else(|| page.snapshot.elements.get(page.locate(&target.identity).ok()?))
        };
        let submits = match action {
            Action::Click { target, .. } => element(target).is_some_and(|button| button.submits),
            Action::Press { keys, .. } => keys == "Enter",
            _ => false,
        };
        let wiped = |(target, value): &(Target, String)| {
            let field = element(target).filter(|field| {
                submits && field.value.is_empty() && !value.is_empty() && field.role == sayso_page::Role::Textbox
            })?;
            Some(Action::Fill { target: Target { handle: Some(field.handle), ..target.clone() }, value: value.clone() })
        };
        let refills: Vec<Action<Target>> = self.pending.filled.iter().filter_map(wiped).collect();
        let Some(first) = refills.first().and_then(Action::target) else { return Ok(None) };
        if std::mem::replace(&mut patience.refilled, true) {
            return Err(Stop::failed(format!("the page keeps wiping {first}")).into());
        }
        for refill in refills {
            self.note(NoteKind::Warning, format!("the page wiped a field, so once more: {refill}"));
            self.aside(page, refill, patience.timeout).await?;
        }
        Ok(Some(Attempt::Again))
    }

    /// The action as the browser takes it. A made-up value goes into `action` too.
    fn make_live(&mut self, action: &mut Action<Target>, made_up: Option<&MadeUp>) -> Result<Action<Handle>, Halt> {
        let recipe = made_up.and_then(|how| if let MadeUp::Value(recipe) = how { Some(recipe) } else { None });
        match (&mut *action, recipe) {
            (Action::Fill { target, value }, Some(recipe)) => *value = self.values.make(recipe, &target.identity.name),
            (Action::Upload { target, files }, Some(recipe)) => {
                *files = vec![self.values.make(recipe, &target.identity.name)]
            }
            _ => {}
        }
        let mut live = action.map(|target| target.handle).ok_or(BrowserError::Stale)?;
        match &mut live {
            Action::Open { url } => {
                let absolute = resolve_url(url, self.tab.base.as_ref()).map_err(Halt::BadInput)?;
                self.tab.base.get_or_insert_with(|| absolute.join("/").unwrap_or(absolute.clone()));
                *url = absolute.into();
            }
            Action::Upload { files, .. } => {
                for name in files {
                    let path = if recipe.is_some() {
                        self.write_sample(name)
                            .map_err(|cause| BrowserError::Failed(format!("cannot write {name}: {cause}")))?
                    } else {
                        upload_path(name, &self.document().path).map_err(Halt::BadInput)?
                    };
                    *name = path.to_string_lossy().into();
                }
            }
            _ => {}
        }
        Ok(live)
    }

    fn write_sample(&mut self, name: &str) -> std::io::Result<std::path::PathBuf> {
        let folder = self.tab.scratch.take().map_or_else(sayso_disk::Scratch::new, Ok)?;
        let path = self.tab.scratch.insert(folder).path().join(name.replace(['/', '\\'], "-"));
        std::fs::write(&path, sample(name)).map(|()| path)
    }

    fn guard_secret(&self, page: &View, action: &Action<Handle>) -> Result<(), Halt> {
        let (text, address) = match action {
            Action::Open { url } => (url, url.as_str()),
            Action::Fill { target, value } | Action::Type { target, value } => (value, page.address_of(*target)),
            Action::Answer { text, .. } if let Some(text) = text.as_ref().or(self.pending.prompt.as_ref()) => {
                (text, page.snapshot.url.as_str())
            }
            _ => return Ok(()),
        };
        let origin = Url::parse(address).map(|url| url.origin()).ok();
        // A file could name any address, so its own counts only on this machine.
        let options = &self.plan.options;
        let base =
            self.tab.base.iter().filter(|own| options.base_url.is_some() || crate::is_allowed_host(own.as_str(), &[]));
        let trusted = base.chain(&options.secret_origins).any(|url| Some(url.origin()) == origin);
        if trusted || self.plan.mask.apply(text) == *text {
            return Ok(());
        }
        let origin = origin.map_or("an unknown origin".into(), |origin| origin.ascii_serialization());
        Err(Stop::failed(format!("a secret is not typed at {origin}"))
            .help("if it belongs there, make that the base URL, or list it under secret_origins in sayso.toml")
            .into())
    }
}
