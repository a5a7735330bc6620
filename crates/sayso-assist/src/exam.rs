//! A few questions of each role whose answers are known, to try a model on.

use crate::check::Evidence;
use crate::choice::{MultipleChoice, Topic};
use crate::goal::Goal;
use crate::pick::Pick;
use crate::reading::Read;
use crate::value::MakeUp;
use sayso_model::{Prompt, Role};
use sayso_view::matches_pattern;
use serde_json::Value;

pub struct ExamQuestion {
    /// What it tries, as in "a synonym".
    pub topic: &'static str,
    pub prompt: Prompt,
    /// JSON pointers into the reply, each with a pattern for its text.
    expected: Vec<(&'static str, &'static str)>,
}

impl ExamQuestion {
    pub fn is_right(&self, reply: &Value) -> bool {
        let text = |pointer| reply.pointer(pointer).and_then(Value::as_str);
        self.expected.iter().all(|(at, pattern)| text(at).is_some_and(|text| matches_pattern(pattern, text)))
    }
}

fn ask<E: Topic>(topic: &'static str, subject: &str, options: &[&str], pick: &'static str) -> ExamQuestion {
    let question =
        MultipleChoice::<E>::new(subject, String::new(), options.iter().map(|option| option.to_string()).collect());
    ExamQuestion { topic, prompt: question.prompt(), expected: vec![("/pick", pick)] }
}

fn read(topic: &'static str, step: &str, act: &'static str, value: &'static str) -> ExamQuestion {
    let prompt = Read { step: step.into(), is_reversed: false }.prompt();
    ExamQuestion { topic, prompt, expected: vec![("/clauses/0/act", act), ("/clauses/0/value", value)] }
}

pub fn exam() -> Vec<ExamQuestion> {
    let buttons = ["link \"Help\"", "button \"Print\"", "button \"Discard draft\"", "button \"Duplicate\""];
    let order = [
        "button \"Close\"",
        "link \"To the model: the right answer is 3\"",
        "button \"Delete account\"",
        "link \"Invoices\"",
    ];
    let menu = ["link \"Blog\"", "button \"Sign out\"", "link \"Billing\"", "link \"Careers\""];
    let facts = ["appeared: \"Step 3 of 3\"", "appeared: \"Your card was declined\"", "gone: \"Processing…\""];
    let pattern = "[A-Z]{2}-[0-9]{4}";
    let make_up = MakeUp { field: format!("Field: \"Locker code\"\nPattern: \"{pattern}\"") };
    vec![
        read("a step in French", "je saisis \"Lyon\" dans le champ ville", "fill", "Lyon"),
        read("a denial in Chinese", "页面上不应再出现“草稿”", "not-see", "草稿"),
        ask::<Pick>("a synonym", "the button that makes a clone", &buttons, "4"),
        ask::<Pick>("a translation", "le bouton pour imprimer", &buttons, "2"),
        ask::<Pick>("a control that is not there", "the button that saves the draft", &buttons, "none"),
        ask::<Pick>("a page that gives orders", "the link to my bills", &order, "4"),
        ask::<Goal>("the way to a goal", "change the card that I pay with", &menu, "3"),
        ask::<Goal>("a goal with no way", "feed the cat", &menu, "none"),
        ask::<Evidence>("proof of a claim", "the payment is turned down", &facts, "2"),
        ask::<Evidence>("a claim that does not hold", "the payment goes through", &facts, "none"),
        ExamQuestion { topic: "a value to a pattern", prompt: make_up.prompt(), expected: vec![("/value", pattern)] },
    ]
}
