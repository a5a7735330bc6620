//! The step for each kind of gesture.

use super::wording::{checks, clicked, node_among, typing, words};
use super::{Opened, Recorder, uploads};
use crate::desk::read_step;
use crate::halt::Halt;
use sayso_page::{Action, Area, Button, Gesture, Handle, Landing, Role, Stop, Travelled, ordinal};
use sayso_resolve::Purpose;
use sayso_scenario::quoted;
use sayso_view::{Node, View, quantity};
use std::time::Duration;

/// What is pointed at is there already.
const CHECK_TIMEOUT: Duration = Duration::from_millis(200);

impl Recorder<'_> {
    pub(super) async fn record(&mut self, gesture: Gesture) -> Result<(), Halt> {
        let session = &mut self.desk.player.tab.session;
        match gesture {
            Gesture::AddCheck => session.set_pointing(true).await?,
            Gesture::Answer { accept, text } => self.answer(accept, text),
            Gesture::Travel { url, by } => self.travel(&url, by),
            gesture => self.record_in_page(gesture).await?,
        }
        Ok(())
    }

    async fn record_in_page(&mut self, gesture: Gesture) -> Result<(), Halt> {
        let plan = self.desk.player.plan;
        self.desk.player.tab.session.stand_aside(true).await?;
        let (snapshot, selections) = self.desk.player.look(&[]).await?;
        let page = &View::new(&snapshot, &plan.vocabulary, &selections);
        let switch = |index: usize| format!("switch to the {} tab", ordinal(index as i32 + 1));
        if snapshot.tabs.len() < self.tabs.1 {
            self.keep(&switch(snapshot.tab), Action::SwitchTab { index: snapshot.tab });
        }
        let node = |on: &[Handle]| {
            node_among(page, on).ok_or_else(|| Stop::unread("a gesture is not kept: its element has gone"))
        };
        match gesture {
            Gesture::EnterTab { index } => {
                self.desk.player.tab.session.perform(&Action::SwitchTab { index }, plan.options.timeout).await?;
                self.keep(&switch(index), Action::SwitchTab { index });
            }
            Gesture::Point { on } => self.check(page, node(&on)?).await?,
            Gesture::Type { on } => self.type_into(page, node(&on)?).await,
            Gesture::Click { on, button, passed, entered } => {
                let node = clicked(page, node(&on)?);
                self.reveal(page, node, &passed, &entered).await;
                self.click(page, node, button).await?;
            }
            Gesture::Drag { on, onto, landing } => {
                let [from, to] = [node(&on)?, node(&onto)?].map(|own| clicked(page, own));
                let link = match landing {
                    Landing::Before => "above",
                    Landing::After => "below",
                    _ => "onto",
                };
                let text =
                    format!("drag {} {link} {}", words(page, from, Purpose::Point), words(page, to, Purpose::Point));
                self.enact_or_tell(&text, &[page[from].handle, page[to].handle], false).await;
            }
            Gesture::Select { on, options } => {
                let (node, quotations) = (node(&on)?, options.iter().map(|own| quoted(own)).collect::<Vec<_>>());
                let text = format!("select {} from {}", quotations.join(" and "), words(page, node, Purpose::Choose));
                self.enact_or_do(&text, Action::Select { target: page[node].handle, options }).await?;
            }
            Gesture::Upload { on, files } => {
                let (node, scenario) = (node(&on)?, &self.desk.player.document().path);
                let keep = |(name, content): &(String, Option<String>)| {
                    let kept = uploads::keep(scenario, name, content.as_deref());
                    kept.map(|own| quoted(&own))
                        .map_err(|cause| Stop::unread(format!("{name} is not uploaded: {cause}")))
                };
                let names = files.iter().map(keep).collect::<Result<Vec<_>, _>>()?.join(" and ");
                let is_alone = page.nodes().filter(|own| page[*own].role == Role::File).count() == 1;
                let field =
                    if is_alone { String::new() } else { format!(" to {}", words(page, node, Purpose::Upload)) };
                self.enact_or_tell(&format!("upload {names}{field}"), &[page[node].handle], false).await;
            }
            Gesture::Press { on, keys, has_arrived } => {
                let field = node_among(page, &on)
                    .filter(|own| page[*own].role.is_field() && self.typing != Some(page[*own].handle));
                let place =
                    field.filter(|_| keys == "Enter").map(|own| format!(" in {}", words(page, own, Purpose::Click)));
                let text = format!("press the {keys} key{}", place.unwrap_or_default());
                if has_arrived {
                    self.enact_or_tell(&text, &[], true).await;
                } else {
                    self.enact_or_do(&text, Action::Press { target: None, keys }).await?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The app gets the gesture even if no step comes of it.
    async fn enact_or_do(&mut self, text: &str, action: Action<Handle>) -> Result<bool, Halt> {
        let moves = self.desk.player.trail.moves.len();
        let is_kept = self.enact_or_tell(text, &Vec::from_iter(action.target().copied()), false).await;
        let player = &mut self.desk.player;
        if !is_kept && player.trail.moves.len() == moves {
            player.tab.session.perform(&action, player.timeout).await?;
        }
        Ok(is_kept)
    }

    /// What was not there after the last step was brought up by a click in a field, or by resting the mouse.
    async fn reveal(&mut self, page: &View<'_>, node: Node, passed: &[Handle], entered: &[Handle]) {
        if self.known.contains(&page[node].handle) {
            return;
        }
        if let Some(field) = node_among(page, entered) {
            let opened = self.opening(page, field);
            if self
                .enact(&format!("click {}", words(page, field, Purpose::Click)), &[page[field].handle], true)
                .await
                .is_ok()
            {
                self.opened = opened;
            }
            return;
        }
        let is_in_layer = page.upward(node).any(|own| page[own].floating) && page.area_of(node, Area::Dialog).is_none();
        let rested = passed.iter().filter(|own| self.known.contains(own)).find_map(|own| page.node(*own));
        let is_near = |own: &Node| {
            is_in_layer
                || page.upward(*own).take(3).any(|outer| page.holds(outer, node) && page.subtree(outer).len() < 60)
        };
        let opener = rested
            .filter(is_near)
            .map(|own| clicked(page, own))
            .filter(|own| !page[*own].role.is_input() && *own != node);
        if let Some(opener) = opener.filter(|own| self.desk.player.history.last != Some(page[*own].handle)) {
            let _ = self
                .enact(&format!("hover over {}", words(page, opener, Purpose::Point)), &[page[opener].handle], true)
                .await;
        }
    }

    fn opening(&self, page: &View, field: Node) -> Option<Opened> {
        let words = sayso_resolve::Survey::new(page).words_for(field, Purpose::Choose)?;
        Some(Opened { field: page[field].handle, words, value: page.shown_value(field), step: self.steps.len() })
    }

    async fn click(&mut self, page: &View<'_>, node: Node, button: Button) -> Result<(), Halt> {
        let element = &page[node];
        let (verb, purpose) = match button {
            Button::Double => ("double-click", Purpose::Point),
            Button::Right => ("right-click", Purpose::Point),
            _ if !element.role.is_tickable() => ("click", Purpose::Click),
            _ if page.is_checked(node) && element.role != Role::Radio => ("untick", Purpose::Tick),
            _ => ("tick", Purpose::Tick),
        };
        let is_field = element.role.is_field() || page.is_scripted_select(node);
        let (is_in_layer, earlier) = (page.upward(node).any(|own| page[own].floating), self.opened.take());
        let opening = is_field.then(|| self.opening(page, node)).flatten();
        let text = format!("{verb} {}", words(page, node, purpose));
        if !self.enact_or_do(&text, Action::Click { target: element.handle, button }).await? {
            return Ok(());
        }
        self.opened = opening;
        match earlier.filter(|_| is_in_layer && !is_field) {
            Some(opened) => self.pick(opened, (element.role == Role::Option).then(|| page.content(node))).await,
            None => Ok(()),
        }
    }

    /// Clicks that have given a field its value become one step.
    async fn pick(&mut self, opened: Opened, option: Option<String>) -> Result<(), Halt> {
        let (snapshot, selections) = self.desk.player.look(&[]).await?;
        let page = View::new(&snapshot, &self.desk.player.plan.vocabulary, &selections);
        let value = page.node(opened.field).map(|own| page.shown_value(own)).filter(|own| *own != opened.value);
        let option = option.filter(|own| {
            self.steps.len() == opened.step + 2 && value.as_ref().is_some_and(|value| value.contains(own))
        });
        if let Some(step) =
            option.and_then(|own| read_step(&format!("select {} from {}", quoted(&own), opened.words)).ok()?)
        {
            let entries: Vec<_> = self
                .steps
                .drain(opened.step + 1..)
                .flat_map(|own| own.resolved)
                .flat_map(|own| own.step.operations)
                .collect();
            if let Some(first) = self.steps.last_mut() {
                first.resolved.iter_mut().for_each(|own| own.step.operations.extend(entries.clone()));
                first.step = step;
            }
        } else if let Some(value) = value {
            // The days that a calendar shows depend on today.
            let is_date = quantity::date(&value, false) != Err(quantity::DateError::NoDate);
            if is_date
                && self
                    .enact(&format!("set {} to {}", opened.words, quoted(&value)), &[opened.field], true)
                    .await
                    .is_ok()
            {
                self.steps.drain(opened.step..self.steps.len() - 1);
            }
        } else {
            self.opened = Some(opened);
        }
        Ok(())
    }

    /// One step for a field, however it is typed.
    async fn type_into(&mut self, page: &View<'_>, node: Node) {
        let field = page.upward(node).find(|own| page[*own].role.is_field() && page.reachable(*own)).unwrap_or(node);
        let mut firsts =
            page.upward(field).nth(3).or(page.parent(field)).into_iter().flat_map(|own| page.fields_in(own));
        let boxes =
            firsts.find_map(|own| Some(page.code_boxes(own)).filter(|all| all.contains(&field))).unwrap_or(vec![field]);
        let (field, mut value) = (boxes[0], boxes.iter().map(|own| page[*own].value.as_str()).collect::<String>());
        let handle = page[field].handle;
        let replaces = self.typing == Some(handle);
        // The page has taken the text, as a box for tags does.
        if value.is_empty() && replaces && page[field].role == Role::Combobox {
            return;
        }
        if !value.is_empty() && (page[field].input_type == "password" || self.passwords.is_in(handle)) {
            let Some(name) = self.passwords.name(handle, &value, replaces, &self.desk.player.plan.options.secrets)
            else {
                return self.losses.push("a password is not kept: the limit is 9 different ones".into());
            };
            value = format!("{{{{{name}}}}}");
        } else if value.contains("{{") {
            return self.losses.push("a text with {{ in it is not kept: it would be taken for a variable".into());
        }
        let text = match page[field].role {
            Role::Slider => format!("set {} to {}", words(page, field, Purpose::Choose), quoted(&value)),
            _ => typing(&value, &words(page, field, Purpose::Fill)),
        };
        let earlier = self.steps.pop_if(|_| replaces);
        if !self.enact_or_tell(&text, &[handle], true).await {
            self.steps.extend(earlier);
            return;
        }
        (self.typing, self.opened) = (Some(handle), None);
    }

    async fn check(&mut self, page: &View<'_>, node: Node) -> Result<(), Halt> {
        self.desk.player.tab.session.set_pointing(false).await?;
        let (timeout, before) = (std::mem::replace(&mut self.desk.player.timeout, CHECK_TIMEOUT), self.steps.len());
        for text in checks(page, node) {
            if self.enact(&format!("Then {text}"), &[], false).await.is_ok() {
                break;
            }
        }
        (self.desk.player.timeout, self.opened) = (timeout, None);
        self.losses.extend((self.steps.len() == before).then(|| "there is nothing that can be checked there".into()));
        Ok(())
    }

    fn answer(&mut self, accept: bool, text: String) {
        let text = Some(text).filter(|own| accept && !own.is_empty());
        let step = match &text {
            Some(text) => format!("answer the prompt with {}", quoted(text)),
            None => format!("{} the dialog", if accept { "accept" } else { "dismiss" }),
        };
        self.keep(&step, Action::Answer { accept, text });
    }

    fn travel(&mut self, url: &str, by: Travelled) {
        let is_back = by == Travelled::History && self.visited.iter().rev().nth(1).is_some_and(|own| own == url);
        match crate::files::address_in_step(url, self.desk.player.tab.base.as_ref()) {
            _ if by == Travelled::Reload => self.keep("reload the page", Action::Reload),
            _ if is_back => {
                self.visited.pop();
                self.keep("go back", Action::Back);
            }
            Some(url) => self.keep(&format!("open {}", quoted(&url)), Action::Open { url }),
            None => {}
        }
    }
}
