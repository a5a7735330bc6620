use sayso_view::Node;
use sayso_view::text::collapse;

/// Whether the test is true, and what was there instead.
pub struct Finding {
    pub is_true: bool,
    pub instead: String,
    pub node: Option<Node>,
}

impl Finding {
    pub fn new(is_true: bool, instead: impl Into<String>) -> Self {
        Self { is_true, instead: instead.into(), node: None }
    }

    pub fn of_text(is_true: bool, text: &str) -> Self {
        Self::new(is_true, format!("it is \"{}\"", collapse(text)))
    }
}
