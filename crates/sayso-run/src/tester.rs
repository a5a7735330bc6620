//! The person who settles unclear steps.

use crate::Problem;
use async_trait::async_trait;

/// Secrets are masked in it.
pub struct Question {
    /// The step's file and line.
    pub place: String,
    pub step: String,
    pub problem: Problem,
    /// They are outlined on the page, numbered from 1.
    pub candidates: Vec<String>,
    /// Otherwise only other words can settle it.
    pub takes_element: bool,
    pub is_check: bool,
}

pub enum Answer {
    /// By their numbers, or by their refs in the outline.
    Elements(Vec<String>),
    Outline,
    Rewording(String),
    /// The step stays unclear.
    None,
}

#[async_trait]
pub trait Tester: Send + Sync {
    fn ask(&self, question: &Question);

    /// It is cancelled when the tester clicks in the browser instead, and must lose no input by that.
    async fn answer(&self) -> Answer;

    fn tell(&self, text: &str);
}
