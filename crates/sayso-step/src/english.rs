//! The canonical English of a step. Of several readings it gives the likeliest.

use crate::act::{Act, Input, Invented, Manner, Tab, Value};
use crate::claim::{Claim, Comparison, Predicate, Subject};
use crate::goal::Goal;
use crate::phrase::Phrase;
use crate::reference::{Description, Hint, Kind, Quantity, Ref, Relation, Within};
use crate::step::Clause;
use sayso_page::{Button, Look, Tone, lower, ordinal};
use std::fmt::{Display, Formatter, Result};

impl Display for Phrase {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "\"{}\"", self.text)
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Radio => write!(f, "radio button"),
            Self::Home => write!(f, "home page"),
            Self::Message(Tone::Any) => write!(f, "message"),
            Self::Message(tone) => write!(f, "{} message", lower(tone)),
            Self::Toast(Tone::Any) => write!(f, "toast"),
            Self::Toast(tone) => write!(f, "{} toast", lower(tone)),
            Self::Area(area) => write!(f, "{}", lower(area)),
            other => write!(f, "{}", lower(other)),
        }
    }
}

impl Display for Within {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let place = &self.place;
        match &self.relation {
            Relation::In if place.kind.is_none() => write!(f, "for {place}"),
            Relation::In => write!(f, "in {place}"),
            Relation::With => write!(f, "with {place}"),
            Relation::Cell(column) => write!(f, "whose {column} is {place}"),
            Relation::Beside(side) => write!(f, "{side} {place}"),
            Relation::Adjoining(side) => write!(f, "directly {side} {place}"),
            Relation::Except => write!(f, "except {place}"),
            Relation::Alias => write!(f, "({place})"),
        }
    }
}

impl Display for Description {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (mut before, mut after) = (Vec::from_iter(self.nth.map(ordinal)), Vec::new());
        for hint in &self.hints {
            match hint {
                Hint::Look(look @ (Look::Toward(_) | Look::Painted(..))) => after.push(look.to_string()),
                Hint::Look(look) => before.push(look.to_string()),
                Hint::Picture(picture) => after.push(format!("(the {})", picture.text)),
            }
        }
        let name = self.name.as_ref().map(Phrase::to_string);
        let (name, part) = if self.is_partial { (None, name) } else { (name, None) };
        let kinds = self.noun.iter().map(|noun| noun.text.clone()).chain(self.kind.map(|kind| kind.to_string()));
        let selector = self.selector.iter().map(|selector| format!("element with {selector}"));
        let is_only_named = before.is_empty() && self.noun.is_none() && self.kind.is_none() && name.is_some();
        before.extend(name.into_iter().chain(kinds).chain(selector));
        let article = match self.quantity {
            Some(Quantity::All { of: Some(2) }) => "both".into(),
            Some(Quantity::All { .. }) => "every".into(),
            Some(Quantity::Only) => "only".into(),
            Some(Quantity::Count(bound, number)) => format!("{bound}{number} ×"),
            None if self.is_earlier => if before.is_empty() { "it" } else { "that" }.into(),
            None if is_only_named => String::new(),
            None => if before.is_empty() { "the one" } else { "the" }.into(),
        };
        let part = part.map(|part| format!("containing {part}"));
        let all = [article].into_iter().chain(before).chain(part).chain(after);
        let words: Vec<String> = all.chain(self.within.iter().map(Within::to_string)).collect();
        write!(f, "{}", words.join(" ").trim())
    }
}

impl Display for Ref {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.0.first().map_or(Ok(()), |likeliest| likeliest.fmt(f))
    }
}

impl Display for Input {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Some(likeliest) = self.0.first() else { return Ok(()) };
        match &likeliest.value {
            Value::Given(value) => write!(f, "{} to {value}", likeliest.field),
            Value::Several { each, .. } => write!(f, "{} to {}", likeliest.field, list(each)),
            Value::Range { from, to } => write!(f, "{} from {from} to {to}", likeliest.field),
            Value::Invented(Invented::Valid) => write!(f, "{} to a made-up value", likeliest.field),
            Value::Invented(how) => write!(f, "{} to a made-up {} value", likeliest.field, lower(how)),
        }
    }
}

fn list<T: Display>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(" and ")
}

/// Nothing if there is no value.
fn led<T: Display>(lead: &str, value: &Option<T>) -> String {
    value.as_ref().map(|value| format!(" {lead} {value}")).unwrap_or_default()
}

fn setting(inputs: &[Input]) -> String {
    if inputs.is_empty() { String::new() } else { format!(", setting {}", list(inputs)) }
}

impl Display for Act {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let repeated = |times: &usize| if *times == 1 { String::new() } else { format!(" {times} times") };
        match self {
            Self::Open { address } => write!(f, "open {address}"),
            Self::Back => write!(f, "go back"),
            Self::Forward => write!(f, "go forward"),
            Self::Reload => write!(f, "reload the page"),
            Self::Click { target, button: Button::Left, times } => write!(f, "click {target}{}", repeated(times)),
            Self::Click { target, button, times } => write!(f, "{}-click {target}{}", lower(button), repeated(times)),
            Self::Hover { target } => write!(f, "hover over {target}"),
            Self::Fill { inputs, manner: Manner::Append } => write!(f, "add on to {}", list(inputs)),
            Self::Fill { inputs, .. } => write!(f, "set {}", list(inputs)),
            Self::Choose { option } => write!(f, "choose {option}"),
            Self::Tick { target, checked: None } => write!(f, "toggle {target}"),
            Self::Tick { target, checked: Some(true) } => write!(f, "tick {target}"),
            Self::Tick { target, checked: Some(false) } => write!(f, "untick {target}"),
            Self::Press { keys, target, times } => {
                write!(f, "press the {} key{}{}", keys.text, led("in", target), repeated(times))
            }
            Self::Upload { files, target } if files.is_empty() => write!(f, "upload a file{}", led("to", target)),
            Self::Upload { files, target } => write!(f, "upload {}{}", list(files), led("to", target)),
            Self::Drag { target, onto, landing } => write!(f, "drag {target} {landing} {onto}"),
            Self::Scroll { to } => write!(f, "scroll {to}"),
            Self::ScrollTo { target } => write!(f, "scroll to {target}"),
            Self::Unfold { target, open } => write!(f, "{} {target}", if *open { "expand" } else { "collapse" }),
            Self::Answer { text: Some(text), .. } => write!(f, "answer the prompt with {text}"),
            Self::Answer { accept, about, .. } => {
                write!(f, "{} the dialog{}", if *accept { "accept" } else { "dismiss" }, led("about", about))
            }
            Self::Close { target } => write!(f, "close {target}"),
            Self::SwitchTab { to: Tab::Nth(nth) } => write!(f, "switch to the {} tab", ordinal(*nth)),
            Self::SwitchTab { to: Tab::Other } => write!(f, "switch to the other tab"),
            Self::CloseTab => write!(f, "close the tab"),
            Self::Wait { millis } => write!(f, "wait {millis} ms"),
            Self::Repeat { row } => write!(f, "do the same for {row}"),
        }
    }
}

impl Display for Goal {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::GoTo { place } => write!(f, "go to {place}"),
            Self::LogIn { user, password, inputs } => {
                write!(f, "log in{}{}{}", led("as", user), led("with password", password), setting(inputs))
            }
            Self::LogOut => write!(f, "log out"),
            Self::Search { term, field } => write!(f, "search for {term} in {field}"),
            Self::Submit { form, inputs } => write!(f, "submit {form}{}", setting(inputs)),
            Self::Create { verb, noun, name, inputs } => {
                let noun = noun.as_ref().map_or("record", |noun| &noun.text);
                let verb = verb.as_ref().map_or("add", |verb| &verb.text);
                write!(f, "{verb} a new {noun}{}{}", led("named", name), setting(inputs))
            }
            Self::Edit { record, input } => write!(f, "edit {record}, setting {input}"),
            Self::Rename { record, name } => write!(f, "rename {record} to {name}"),
            Self::Delete { record, .. } => write!(f, "delete {record}"),
            Self::Sort { noun, by, descending } => {
                let way = descending.map_or("", |own| if own { ", descending" } else { ", ascending" });
                write!(f, "sort{} by {by}{way}", led("the", noun))
            }
            Self::Filter { noun, by, .. } => write!(f, "filter{} by {by}", led("the", noun)),
            Self::Other { control, .. } => write!(f, "click {control}, and confirm if asked"),
        }
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let still = if self.still { "still " } else { "" };
        let is = format!("is {still}{}", if self.negated { "not " } else { "" });
        let does =
            |verb: &str| if self.negated { format!("{still}does not {verb}") } else { format!("{still}{verb}s") };
        let subject = match (&self.subject, &self.predicate) {
            (Subject::Page, Predicate::SignedIn { .. } | Predicate::At { .. }) => "the user".into(),
            (Subject::Page, Predicate::Accepted) => "the form".into(),
            (Subject::Page, Predicate::Downloaded) => "a file".into(),
            (Subject::Page, _) => "the page".into(),
            (Subject::Title, _) => "the title".into(),
            (Subject::Url, _) => "the URL".into(),
            (Subject::Clipboard, _) => "the clipboard".into(),
            (Subject::Download, _) => "the downloaded file".into(),
            (Subject::DownloadName, _) => "the name of the downloaded file".into(),
            (Subject::Thing(thing), _) => thing.to_string(),
        };
        let predicate = match &self.predicate {
            Predicate::Matches { how: Comparison::Is, value } => format!("{is}{value}"),
            Predicate::Matches { how: Comparison::Contains, value } => format!("{} {value}", does("contain")),
            Predicate::Matches { how: Comparison::Starts, value } => format!("{} with {value}", does("start")),
            Predicate::Matches { how: Comparison::Ends, value } => format!("{} with {value}", does("end")),
            Predicate::Means { gist } => format!("{} that {}", does("say"), gist.text),
            Predicate::Order { items } => format!("{} {} in this order", does("list"), list(items)),
            Predicate::Looks { look } => format!("{is}{look}"),
            Predicate::State { state } => format!("{is}{state}"),
            Predicate::Offers { option } => format!("{} {option}", does("offer")),
            Predicate::Sorted { by, descending } => {
                format!("{is}sorted by {by}, {}", if *descending { "descending" } else { "ascending" })
            }
            Predicate::SignedIn { user } => format!("{is}logged in{}", led("as", user)),
            Predicate::At { place } => format!("{is}on {place}"),
            Predicate::InNewTab => format!("{is}in a new tab"),
            Predicate::Reacted => format!("should {}react", if self.negated { "not " } else { "" }),
            Predicate::HasErrors => format!("has {}errors", if self.negated { "no " } else { "" }),
            Predicate::Scrolled { to } => format!("{is}scrolled {to}"),
            other => format!("{is}{}", lower(other)),
        };
        write!(f, "{subject} {predicate}")
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Do(act) => act.fmt(f),
            Self::Reach(goal) => goal.fmt(f),
            Self::Expect(claim) => write!(f, "check that {claim}"),
            Self::Remember { what, name } => write!(f, "remember {what} as {name}"),
            Self::If { condition, then } if condition.is_empty() => write!(f, "{}, if it is there", list(then)),
            Self::If { condition, then } => {
                write!(f, "if {}, {}", list(condition).replace("check that ", ""), list(then))
            }
            Self::Note(note) => write!(f, "(a note: {})", note.text),
            Self::OneOf(readings) => {
                let each =
                    |reading: &Vec<Self>| reading.iter().map(Self::to_string).collect::<Vec<_>>().join(", then ");
                write!(f, "{}", readings.iter().map(each).collect::<Vec<_>>().join("; or else "))
            }
        }
    }
}
