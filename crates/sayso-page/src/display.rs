//! Operations in words, for reports.

use crate::{
    Action, Bound, Button, Check, Controls, Countable, Identity, Landing, Look, Operation, Place, Role, Scope, Scroll,
    Selector, Side, State, Surface, Target, Test, Tone, UrlPart,
};
use std::fmt::{Debug, Display, Formatter, Result};

/// The name of a variant, as a word.
pub fn lower(value: impl Debug) -> String {
    format!("{value:?}").to_lowercase()
}

/// 1 is the first, -1 the last.
pub fn ordinal(nth: i32) -> String {
    match nth {
        1 => "first".into(),
        2 => "second".into(),
        3 => "third".into(),
        -1 => "last".into(),
        ..=0 => format!("{}th last", nth.unsigned_abs()),
        _ => format!("{nth}th"),
    }
}

impl Role {
    /// What a tester calls it.
    pub fn noun(self) -> String {
        match self {
            Self::Textbox => "field".into(),
            Self::Combobox | Self::Listbox => "dropdown".into(),
            Self::Radio => "radio button".into(),
            Self::File => "file field".into(),
            Self::Menuitem => "menu item".into(),
            Self::Img => "image".into(),
            Self::Generic => "element".into(),
            other => lower(other),
        }
    }
}

impl Display for Bound {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Exactly => "",
            Self::AtLeast => "at least ",
            Self::AtMost => "at most ",
            Self::MoreThan => "more than ",
            Self::FewerThan => "fewer than ",
        })
    }
}

impl Display for State {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if *self == Self::ReadOnly { f.write_str("read-only") } else { f.write_str(&lower(self)) }
    }
}

impl Display for Scroll {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let lead = if matches!(self, Self::Top | Self::Bottom) { "to the " } else { "" };
        write!(f, "{lead}{}", lower(self))
    }
}

impl Display for Landing {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if *self == Self::Inside { f.write_str("into") } else { f.write_str(&lower(self)) }
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Left | Self::Right => write!(f, "to the {} of", lower(self)),
            Self::Next => f.write_str("next to"),
            other => f.write_str(&lower(other)),
        }
    }
}

impl Display for Look {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Colour(colour) => f.write_str(&lower(colour)),
            Self::Painted(Surface::Text, colour) => write!(f, "in {} text", lower(colour)),
            Self::Painted(Surface::Box, colour) => write!(f, "in a {} box", lower(colour)),
            Self::Painted(surface, colour) => write!(f, "with a {} {}", lower(colour), lower(surface)),
            Self::Toward(Side::Above) => f.write_str("at the top"),
            Self::Toward(Side::Below) => f.write_str("at the bottom"),
            Self::Toward(side) => write!(f, "on the {}", lower(side)),
            Self::Struck => f.write_str("crossed-out"),
            size => f.write_str(&lower(size)),
        }
    }
}

impl Display for Selector {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Css(css) => write!(f, "CSS \"{css}\""),
            Self::XPath(xpath) => write!(f, "XPath \"{xpath}\""),
        }
    }
}

impl Display for Scope {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Key(text) | Self::With(text) | Self::Mentioning(text) => write!(f, " for \"{text}\""),
            Self::Cell { column, text } => write!(f, " whose \"{column}\" is \"{text}\""),
            Self::Column(header) => write!(f, " in the \"{header}\" column"),
            Self::Beside { side, of } => write!(f, " {side} {of}"),
            Self::Of(field) => write!(f, " for {field}"),
            Self::Looks(look) => write!(f, " ({look})"),
            Self::Is(state) => write!(f, " ({state})"),
            Self::Not(scope) => write!(f, ", but not{scope}"),
            Self::Inside(name) | Self::Section(name) => write!(f, " in \"{name}\""),
            Self::In(area) => write!(f, " in the {}", lower(area)),
            Self::Row(nth) => write!(f, " in the {} row", ordinal(*nth)),
            Self::Nth(nth) => write!(f, " (the {})", ordinal(*nth)),
            Self::Among { nth, of } => write!(f, " ({nth} of {of})"),
            Self::Submits | Self::Field(_) | Self::LeadsTo(_) => Ok(()),
        }
    }
}

impl Display for Identity {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.selector {
            Some(selector) => write!(f, "the element with {selector}")?,
            None if self.name.is_empty() => write!(f, "the {}", self.role.noun())?,
            None => write!(f, "the \"{}\" {}", self.name, self.role.noun())?,
        }
        self.scope.iter().try_for_each(|scope| write!(f, "{scope}"))
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Display::fmt(&self.identity, f)
    }
}

impl Display for Action<Target> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Open { url } if url.is_empty() => write!(f, "open the base URL"),
            Self::Open { url } => write!(f, "open {url}"),
            Self::Back => write!(f, "go back"),
            Self::Forward => write!(f, "go forward"),
            Self::Reload => write!(f, "reload"),
            Self::Click { target, button: Button::Left } => write!(f, "click {target}"),
            Self::Click { target, button } => write!(f, "{}-click {target}", lower(button)),
            Self::Hover { target } => write!(f, "hover over {target}"),
            Self::Fill { target, value } => write!(f, "fill {target} with \"{value}\""),
            Self::Type { target, value } => write!(f, "type \"{value}\" into {target}"),
            Self::Select { target, options } => write!(f, "choose \"{}\" in {target}", options.join("\", \"")),
            Self::Tick { target, checked } => write!(f, "{} {target}", if *checked { "tick" } else { "untick" }),
            Self::Press { target: Some(target), keys } => write!(f, "press {keys} in {target}"),
            Self::Press { target: None, keys } => write!(f, "press {keys}"),
            Self::Upload { target, files } => write!(f, "upload {} to {target}", files.join(", ")),
            Self::Drag { target, onto, landing } => write!(f, "drag {target} {landing} {onto}"),
            Self::ScrollTo { target } => write!(f, "scroll to {target}"),
            Self::Scroll { to, .. } => write!(f, "scroll ({})", lower(to)),
            Self::Answer { accept, .. } => write!(f, "{} the dialog", if *accept { "accept" } else { "dismiss" }),
            Self::SwitchTab { index } => write!(f, "switch to tab {}", index.saturating_add(1)),
            Self::CloseTab => write!(f, "close the tab"),
            Self::Pause { millis } => write!(f, "wait {millis} ms"),
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Page | Self::Content => write!(f, "the page"),
            Self::Rows => write!(f, "the list"),
            Self::Heading => write!(f, "a heading"),
            Self::Message(Tone::Any) => write!(f, "a message"),
            Self::Message(Tone::Error) => write!(f, "an error message"),
            Self::Message(Tone::Success) => write!(f, "a success message"),
            Self::ColumnHeader => write!(f, "a column header"),
            Self::MainHeading => write!(f, "the main heading"),
            Self::Toast(Tone::Any) => write!(f, "a toast"),
            Self::Toast(tone) => write!(f, "a toast of {}", lower(tone)),
            Self::Badge(name) if name.is_empty() => write!(f, "a badge"),
            Self::Badge(name) => write!(f, "the \"{name}\" badge"),
            Self::Where { of, scope } => {
                match **of {
                    Self::Page => write!(f, "a text")?,
                    Self::Rows => write!(f, "a row")?,
                    _ => write!(f, "{of}")?,
                }
                scope.iter().try_for_each(|scope| write!(f, "{scope}"))
            }
            Self::Area(area) => write!(f, "the {}", lower(area)),
            Self::Section(name) => write!(f, "the \"{name}\" section"),
            Self::Item(text) => write!(f, "the row for \"{text}\""),
            Self::Row { nth, .. } => write!(f, "the {} row", ordinal(*nth)),
            Self::Labelled { label, item: None } => write!(f, "\"{label}\""),
            Self::Labelled { label, item: Some(item) } => write!(f, "\"{label}\"{item}"),
            Self::Element(target) => write!(f, "{target}"),
        }
    }
}

impl Display for Controls {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let kind = if self.kind == crate::ControlKind::Clickable { "control".into() } else { lower(self.kind) };
        if self.name.is_empty() {
            write!(f, "{kind}")?
        } else {
            write!(f, "\"{}\" {kind}", self.name)?
        }
        self.scope.iter().try_for_each(|scope| write!(f, "{scope}"))
    }
}

impl Display for Check {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let is = if self.negated { "is not" } else { "is" };
        let verb = |base: &str| if self.negated { format!("does not {base}") } else { format!("{base}s") };
        let has = |whole: &bool| if *whole { is.to_string() } else { verb("contain") };
        match &self.test {
            Test::Text { text, place, whole: true } => write!(f, "{place} {} \"{text}\"", verb("read")),
            Test::Text { text, place, .. } => write!(f, "{place} {} \"{text}\"", verb("show")),
            Test::Says { words, place } => write!(f, "{place} {} that {words}", verb("say")),
            Test::Shown { place } => write!(f, "{place} {is} shown"),
            Test::Title { text, whole } => write!(f, "the title {} \"{text}\"", has(whole)),
            Test::Url { text, part: UrlPart::Ends } => write!(f, "the URL {} with \"{text}\"", verb("end")),
            Test::Url { text, part: UrlPart::Starts } => write!(f, "the URL {} with \"{text}\"", verb("start")),
            Test::Url { text, part } => write!(f, "the URL {} \"{text}\"", has(&(*part == UrlPart::Is))),
            Test::Value { target, value, whole } => write!(f, "the value of {target} {} \"{value}\"", has(whole)),
            Test::Offers { target, option } => write!(f, "{target} {} \"{option}\"", verb("offer")),
            Test::State { target, state } => write!(f, "{target} {is} {state}"),
            Test::Control { control } => write!(f, "a {control} {is} shown"),
            Test::Count { of, bound, number } => {
                let things = match of {
                    Countable::Rows(_) => "rows".into(),
                    Countable::RowsWhere { scope, .. } => {
                        scope.iter().fold("rows".into(), |text, own| format!("{text}{own}"))
                    }
                    Countable::Controls(controls) => format!("{controls}s"),
                    Countable::Text(text) => format!("\"{text}\" texts"),
                    Countable::Matches(selector) => format!("elements with {selector}"),
                    Countable::Tabs => "tabs".into(),
                };
                write!(f, "the number of {things} {is} {bound}{number}")
            }
            Test::Order { texts, adjacent, scope } => {
                let (scope, apart) =
                    (scope.iter().map(Scope::to_string), if *adjacent { ", with none between" } else { "" });
                write!(f, "the order{} {is} \"{}\"{apart}", scope.collect::<String>(), texts.join("\", \""))
            }
            Test::Sorted { by, descending } => {
                write!(f, "the list {is} sorted by \"{by}\", {}", if *descending { "descending" } else { "ascending" })
            }
            Test::Accepted => write!(f, "the submit is {}", if self.negated { "refused" } else { "accepted" }),
            Test::SignedIn { user } if user.is_empty() => write!(f, "the user {is} logged in"),
            Test::SignedIn { user } => write!(f, "\"{user}\" {is} logged in"),
            Test::Loaded => write!(f, "the page {is} loaded"),
            Test::Reacted => write!(f, "the page {}", verb("react")),
            Test::Errors => write!(f, "the page has {}errors", if self.negated { "no " } else { "" }),
            Test::Dialog { text } if text.is_empty() => write!(f, "a dialog {is} open"),
            Test::Dialog { text } => write!(f, "the dialog {} \"{text}\"", verb("say")),
            Test::Downloaded { name, text, .. } => {
                let file = if name.is_empty() { "a file".into() } else { format!("\"{name}\"") };
                let holding = if text.is_empty() { String::new() } else { format!(" with \"{text}\" in it") };
                write!(f, "{file}{holding} {is} downloaded")
            }
            Test::Clipboard { text, whole } => write!(f, "the clipboard {} \"{text}\"", has(whole)),
            Test::Looks { look } => write!(f, "the page {is} {look}"),
            Test::Scrolled { to } => write!(f, "the page {is} scrolled ({})", lower(to)),
        }
    }
}

impl Display for Operation {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Act(action) => write!(f, "{action}"),
            Self::Check(check) => write!(f, "check that {check}"),
            Self::Note { note } => write!(f, "nothing for \"{note}\""),
            Self::Conditional { conditional } => write!(f, "see whether \"{conditional}\" applies"),
            Self::Prompt { prompt } => write!(f, "type \"{prompt}\" into the prompt"),
            Self::Run { run, with, remember } => {
                write!(f, "run the command \"{run}\"")?;
                with.iter().try_for_each(|argument| write!(f, " \"{argument}\""))?;
                remember.iter().try_for_each(|name| write!(f, ", and remember its output as {{{{{name}}}}}"))
            }
            Self::Remember { remember, from } => write!(f, "remember {from} as {{{{{remember}}}}}"),
        }
    }
}
