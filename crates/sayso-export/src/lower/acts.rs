//! Actions as calls.

use super::scenario::Lowering;
use crate::error::Gap;
use crate::model::{Argument, Call};
use sayso_page::{Action, Button, Hop, Scroll, Target};
use sayso_run::resolve_url;

impl Lowering<'_> {
    pub fn action(&mut self, action: &Action<Target>) -> Result<(), Gap> {
        let mut arguments: Vec<Argument> =
            action.target().map(|target| self.target(target)).into_iter().collect::<Result<_, _>>()?;
        let (method, rest) = match action {
            Action::Open { url } => ("open", vec![self.url(url)?]),
            Action::Back => ("back", vec![]),
            Action::Forward => ("forward", vec![]),
            Action::Reload => ("reload", vec![]),
            Action::Click { button: Button::Left, .. } => ("click", vec![]),
            Action::Click { button: Button::Double, .. } => ("double_click", vec![]),
            Action::Click { button: Button::Right, .. } => ("right_click", vec![]),
            Action::Hover { .. } => ("hover", vec![]),
            Action::Fill { target, value } => ("fill", vec![self.value(value, &target.identity.name)?]),
            Action::Type { value, .. } => ("type", vec![self.text(value)?]),
            Action::Select { options, .. } => {
                ("select", options.iter().map(|option| self.text(option)).collect::<Result<_, _>>()?)
            }
            Action::Tick { checked, .. } => (if *checked { "tick" } else { "untick" }, vec![]),
            Action::Press { target, keys } => {
                (if target.is_some() { "press_on" } else { "press" }, vec![self.text(keys)?])
            }
            Action::Upload { target, files } => {
                ("upload", files.iter().map(|file| self.file(file, &target.identity.name)).collect::<Result<_, _>>()?)
            }
            Action::Drag { landing: sayso_page::Landing::Before | sayso_page::Landing::After, .. } => {
                return Err(Gap::Unsupported("a drag to a place in a list"));
            }
            Action::Drag { target, onto, .. } if target.address.through != onto.address.through => {
                return Err(Gap::Unsupported("a drag into another frame or shadow root"));
            }
            Action::Drag { onto, .. } => ("drag", vec![self.target(onto)?]),
            Action::ScrollTo { .. } => ("scroll_to", vec![]),
            Action::Scroll { target, to } => {
                (if target.is_some() { "scroll_within" } else { "scroll" }, vec![direction(*to).into()])
            }
            Action::Pause { millis } => ("pause", vec![Argument::Number((*millis).min(i32::MAX as u64) as i64)]),
            Action::CloseTab => {
                self.tab = None;
                ("close_tab", vec![])
            }
            Action::Answer { accept, text } => return self.answer(*accept, text.as_deref()),
            Action::SwitchTab { index } => {
                self.switch_tab(*index);
                return Ok(());
            }
        };
        if !matches!(action, Action::Pause { .. } | Action::Scroll { .. } | Action::ScrollTo { .. }) {
            let calls = self.steps.last().map_or(0, |step| step.calls.len());
            self.last_action = (self.steps.len().saturating_sub(1), calls);
            let in_frame = |target: &Target| target.address.through.iter().any(|hop| matches!(hop, Hop::Frame(_)));
            self.acted_in_frame = action.target().map_or(self.acted_in_frame && method == "press", in_frame);
        }
        arguments.extend(rest);
        self.push(Call::new(method, arguments));
        Ok(())
    }

    /// A relative address stays one, so that `BASE_URL` can move it.
    fn url(&mut self, template: &str) -> Result<Argument, Gap> {
        let text = self.pieces(template)?;
        let absolute =
            text.literal().filter(|url| !url.contains("://")).and_then(|url| resolve_url(url, self.own_base).ok());
        Ok(absolute.map_or(Argument::Text(text), |url| url.as_str().into()))
    }

    fn answer(&mut self, accept: bool, text: Option<&str>) -> Result<(), Gap> {
        let typed = text.map(|text| self.text(text)).transpose()?.or(self.prompt.take()).filter(|_| accept);
        if !self.framework.answers_dialogs_ahead() {
            self.push(Call::new(if accept { "accept_dialog" } else { "dismiss_dialog" }, typed));
            return Ok(());
        }
        let answer =
            Call::new("on_dialog", [if accept { "accept" } else { "dismiss" }.into()].into_iter().chain(typed));
        let (step, call) = self.last_action;
        let Some(step) = self.steps.get_mut(step).filter(|step| call < step.calls.len()) else {
            return Err(Gap::Unsupported("a dialog that no action opened"));
        };
        step.calls.insert(call, answer);
        self.last_action.1 += 1;
        self.push(Call::new("dialog_should_be_answered", []));
        Ok(())
    }
}

pub fn direction(to: Scroll) -> &'static str {
    match to {
        Scroll::Top => "top",
        Scroll::Bottom => "bottom",
        Scroll::Up => "up",
        Scroll::Down => "down",
    }
}
