//! Actions as calls.

use super::scenario::Lowering;
use crate::error::Gap;
use crate::model::{Argument, Call, Fragment, Text};
use sayso_lock::Entry;
use sayso_page::{Action, Button, Landing, Role, Scroll, Target, Widget};
use sayso_run::resolve_url;

/// In pixels.
const WHEEL_STEP: i64 = 500;
const TO_THE_END: i64 = 100_000;

impl Lowering<'_> {
    pub fn action(&mut self, action: &Action<Target>, entry: &Entry) -> Result<(), Gap> {
        let (handling, role) = (&entry.handling, action.target().map(|own| own.identity.role));
        if let Action::Answer { accept, text } = action {
            return self.answer(*accept, text.as_deref());
        }
        if let Action::SwitchTab { index } = action {
            self.switch_tab(*index);
            return Ok(());
        }
        // Timers may yet wipe a new page's field, or move the focus that a click has left.
        let before = self.steps.iter().flat_map(|step| &step.calls).next_back().map(|call| call.method);
        if matches!(
            (before, action),
            (Some("open"), Action::Fill { .. }) | (Some("click"), Action::Press { target: None, .. })
        ) {
            self.push(Call::new("settled", []));
            self.is_settled = true;
        }
        // A link works before the page's scripts have run.
        if entry.after_requests && role != Some(Role::Link) && !self.is_settled {
            self.push(Call::new("loaded", []));
        }
        for look in &entry.assertions {
            let call = self.assertion(look, &entry.page)?;
            self.push(call);
        }
        if handling.is_set {
            return Ok(());
        }
        if let Some(outer) = &handling.hover {
            let outer = self.address(outer)?;
            self.push(Call::new("hover", [outer]));
        }
        if let (Action::Fill { target, value }, Widget::Dated) = (action, handling.widget)
            && let Some((from, to)) = value.split_once('/').filter(|(from, to)| from.len() == 10 && to.len() == 10)
        {
            return self.range(target, from, to);
        }
        let surface = handling
            .surface
            .as_ref()
            .filter(|_| matches!(action, Action::Click { .. } | Action::Tick { .. } | Action::Hover { .. }));
        let element = match surface {
            Some(own) => Some(self.address(own)?),
            None => action.target().map(|own| self.target(own)).transpose()?,
        };
        let (method, rest) = match action {
            Action::Open { url } => ("open", vec![self.url(url)?]),
            Action::Back => ("back", vec![]),
            Action::Forward => ("forward", vec![]),
            Action::Reload => ("reload", vec![]),
            Action::Click { button: Button::Left, .. } => ("click", vec![]),
            Action::Click { button: Button::Double, .. } => ("double_click", vec![]),
            Action::Click { button: Button::Right, .. } => ("right_click", vec![]),
            Action::Hover { .. } => ("hover", vec![]),
            Action::Fill { target, value } => self.fill(target, value, handling.widget)?,
            Action::Type { value, .. } => ("append", vec![self.text(value)?]),
            Action::Select { options, .. } => {
                let options = options.iter().map(|option| self.pieces(option)).collect::<Result<Vec<_>, _>>()?;
                match &options[..] {
                    [only] => ("select", vec![Argument::Text(only.clone())]),
                    _ => ("select_several", vec![Argument::List(options)]),
                }
            }
            Action::Tick { .. } if handling.widget == Widget::Keyed => ("press_on", vec![self.keys("Space")?]),
            Action::Tick { .. } if handling.turns_over() => ("click", vec![]),
            Action::Tick { checked, .. } => (if *checked { "tick" } else { "untick" }, vec![]),
            Action::Press { target, keys } => {
                (if target.is_some() { "press_on" } else { "press" }, vec![self.keys(keys)?])
            }
            Action::Upload { target, files } => {
                let files =
                    files.iter().map(|file| self.file(file, &target.identity.name)).collect::<Result<_, _>>()?;
                (
                    if handling.widget == Widget::Chooser { "choose_files" } else { "upload" },
                    vec![Argument::List(files)],
                )
            }
            Action::Drag { target, onto, .. } if target.address.through != onto.address.through => {
                return Err(Gap::of("a drag into another frame or shadow root"));
            }
            Action::Drag { onto, landing, .. } => {
                // How far down the other element it is let go.
                let depth = match landing {
                    Landing::Before => "0.2",
                    Landing::Onto => "0.5",
                    Landing::After => "0.8",
                    Landing::Inside => "1.5",
                };
                ("drag", vec![self.target(onto)?, Argument::Code(depth)])
            }
            Action::ScrollTo { .. } => ("scroll_to", vec![]),
            Action::Scroll { target, to } => {
                let distance = match (to, handling.screen) {
                    (Scroll::Top | Scroll::Bottom, _) => TO_THE_END,
                    (_, 0) => WHEEL_STEP,
                    (_, screen) => screen.into(),
                };
                let sign = if matches!(to, Scroll::Top | Scroll::Up) { -1 } else { 1 };
                (if target.is_some() { "scroll_within" } else { "scroll" }, vec![Argument::Number(sign * distance)])
            }
            Action::Pause { millis } => ("pause", vec![Argument::Number((*millis).min(i32::MAX as u64) as i64)]),
            Action::CloseTab => {
                self.tab = None;
                ("close_tab", vec![])
            }
            Action::Answer { .. } | Action::SwitchTab { .. } => return Ok(()),
        };
        if !matches!(action, Action::Pause { .. } | Action::Scroll { .. } | Action::ScrollTo { .. }) {
            self.last_action =
                (self.steps.len().saturating_sub(1), self.steps.last().map_or(0, |step| step.calls.len()));
            (self.dialog, self.download) = (None, None);
        }
        let is_secret = rest.iter().any(|own| matches!(own, Argument::Text(text) if text.holds_secret()));
        let method = match method {
            "open" if is_secret => "open_secret",
            "fill" | "fill_by_keys" | "fill_editor" if is_secret => "fill_secret",
            _ if is_secret => return Err(Gap::of("this use of a secret")),
            _ => method,
        };
        self.push(Call::new(method, element.into_iter().chain(rest)));
        self.is_settled = false;
        Ok(())
    }

    fn fill(&mut self, target: &Target, value: &str, widget: Widget) -> Result<(&'static str, Vec<Argument>), Gap> {
        let is_date = sayso_view::quantity::date(value, false) != Err(sayso_view::quantity::DateError::NoDate);
        let method = match widget {
            Widget::Calendar => return Err(Gap::of("picking a day from a calendar")),
            Widget::Scripted => "slide",
            Widget::Chooser => return Err(Gap::of("filling a field that a script draws")),
            Widget::Keyed => "fill_by_keys",
            Widget::Editor => "fill_editor",
            Widget::Picked => "pick",
            Widget::Dated if is_date => "fill_date",
            Widget::Dated | Widget::Plain => "fill",
        };
        Ok((method, vec![self.value(value, &target.identity.name)?]))
    }

    /// Both days are typed. The first is read back, since a field that takes another form of date would drop both.
    fn range(&mut self, target: &Target, from: &str, to: &str) -> Result<(), Gap> {
        let (field, tab) = (self.target(target)?, self.keys("Tab")?);
        self.push(Call::new("fill_date", [field.clone(), from.into()]));
        self.push(Call::new("type", [to.into()]));
        self.push(Call::new("press", [tab]));
        self.push(Call::new("settled", []));
        self.push(Call::new("value", [field, from.into()]));
        self.is_settled = true;
        Ok(())
    }

    /// Selenium has its own names for keys.
    fn keys(&mut self, chord: &str) -> Result<Argument, Gap> {
        if self.framework.has_locators() || chord.contains("{{") {
            return self.text(chord);
        }
        let name = |key: &str| match key {
            "Backspace" => "BACK_SPACE".into(),
            _ if key.chars().count() < 2 => key.to_string(),
            _ => key.replace("Arrow", "Arrow_").replace("Page", "Page_").to_uppercase(),
        };
        Ok(chord.split('+').map(name).collect::<Vec<_>>().join("+")[..].into())
    }

    /// An address of the app is a path, so that `BASE_URL` can move it.
    fn url(&mut self, template: &str) -> Result<Argument, Gap> {
        let (text, base) = (self.pieces(template)?, self.locked.base_url.as_ref());
        let Some(url) = text.literal().and_then(|own| resolve_url(own, base).ok()) else {
            let folder = base.map_or("", |own| own.path().trim_end_matches('/'));
            let is_path = matches!(text.0.first(), Some(Fragment::Literal(own)) if own.starts_with('/') && !own.starts_with(folder));
            return Ok(Argument::Text(if is_path { text.after(folder) } else { text }));
        };
        let is_own = self.own_base.is_none() && base.is_some_and(|own| own.origin() == url.origin());
        Ok(if is_own { &url[url::Position::BeforePath..] } else { url.as_str() }.into())
    }

    /// Puts a call before the last action, and gives the variable that takes its result.
    pub fn before_action(&mut self, call: Call, name: &str) -> Result<Fragment, Gap> {
        let (name, (step, at)) = (self.names.identifier(name, "value"), self.last_action);
        let step = self
            .steps
            .get_mut(step)
            .filter(|step| at < step.calls.len())
            .ok_or_else(|| Gap::of("what no action has brought up"))?;
        step.calls.insert(at, Call { assigns: Some(name.clone()), ..call });
        self.last_action.1 += 1;
        Ok(Fragment::Variable(name))
    }

    /// Playwright's click does not return until its dialog is answered, so the answer is given beforehand.
    pub fn dialog(&mut self) -> Result<Vec<Argument>, Gap> {
        if self.dialog.is_none() && self.framework.has_locators() {
            self.dialog = Some(self.before_action(Call::new("will_dismiss", []), "dialog")?);
        }
        Ok(self.dialog.iter().map(|own| Argument::Text(Text(vec![own.clone()]))).collect())
    }

    fn answer(&mut self, accept: bool, text: Option<&str>) -> Result<(), Gap> {
        let typed = text.map(|text| self.text(text)).transpose()?.or(self.prompt.take()).filter(|_| accept);
        let [ahead, after] = match (accept, &typed) {
            (true, Some(_)) => ["will_answer", "answer"],
            (true, None) => ["will_accept", "accept"],
            (false, _) => ["will_dismiss", "dismiss"],
        };
        let dialog = self.dialog()?;
        let Some(Fragment::Variable(name)) = self.dialog.take() else {
            self.push(Call::new(after, typed));
            return Ok(());
        };
        let calls = self.steps.iter_mut().flat_map(|step| &mut step.calls);
        for call in calls.filter(|call| call.assigns.as_ref() == Some(&name)) {
            (call.method, call.arguments) = (ahead, Vec::from_iter(typed.clone()));
        }
        self.push(Call::new("dialog_opens", dialog));
        Ok(())
    }
}
