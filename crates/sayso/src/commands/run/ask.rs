//! The tester at the terminal, for `--ask`.

use crate::console::{CYAN, Console, DIM, YELLOW, paint};
use async_trait::async_trait;
use sayso_run::{Answer, Question, Tester};
use std::io::IsTerminal;
use std::sync::LazyLock;
use tokio::sync::{Mutex, mpsc};

/// A read cannot be cancelled, so one thread does them all.
static LINES: LazyLock<Mutex<mpsc::UnboundedReceiver<String>>> = LazyLock::new(|| {
    let (sender, lines) = mpsc::unbounded_channel();
    std::thread::spawn(move || std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    Mutex::new(lines)
});

pub struct AtTerminal {
    console: Console,
    is_headed: bool,
}

impl AtTerminal {
    /// `None` if nobody is there.
    pub fn new(console: Console, is_headed: bool) -> Option<Self> {
        (std::io::stdin().is_terminal() && std::io::stdout().is_terminal()).then_some(Self { console, is_headed })
    }
}

#[async_trait]
impl Tester for AtTerminal {
    fn ask(&self, question: &Question) {
        let safe = |text: &str| self.console.safe(text);
        let mut text = format!(
            "\n{}  {}  {}\n  {}\n",
            paint(YELLOW, "unclear"),
            safe(&question.step),
            paint(DIM, safe(&question.place)),
            safe(&question.problem.message)
        );
        text.extend(
            (1..)
                .zip(&question.candidates)
                .map(|(number, own): (u8, _)| format!("  {} {}\n", paint(CYAN, number), safe(own))),
        );
        let thing = if question.is_check { "where to look" } else { "the element" };
        let ways = [
            (!question.candidates.is_empty()).then(|| "type a number".into()),
            (question.takes_element && self.is_headed).then(|| format!("click {thing} in the browser")),
            question.takes_element.then(|| format!("type ? for the outline, then the ref of {thing}")),
            Some("type the step in other words".to_string()),
        ];
        let ways = ways.into_iter().flatten().collect::<Vec<_>>().join("; or ");
        self.console
            .print(&format!("{text}{}\n> ", paint(DIM, format!("  To settle it, {ways}. Enter leaves it unclear."))));
    }

    async fn answer(&self) -> Answer {
        let line = LINES.lock().await.recv().await.unwrap_or_default();
        let words: Vec<String> =
            line.split([' ', ',']).map(|own| own.trim().into()).filter(|own: &String| !own.is_empty()).collect();
        match line.trim() {
            "" => Answer::None,
            "?" => Answer::Outline,
            _ if words.iter().all(|own| own.trim_start_matches('e').parse::<u32>().is_ok()) => Answer::Elements(words),
            text => Answer::Rewording(text.into()),
        }
    }

    fn tell(&self, text: &str) {
        self.console.print(&(self.console.safe_lines(text) + "> "));
    }
}
