//! Why an element was chosen, in words.

use sayso_page::{NameSource, Scope, Target};

pub fn reason(target: &Target) -> String {
    let identity = &target.identity;
    if let Some(selector) = &identity.selector {
        return format!("the only element with {selector}");
    }
    let source = match identity.named_by {
        NameSource::Name => "named",
        NameSource::Line => "whose name has the line",
        NameSource::Caption => "that stands by the text",
        NameSource::Placeholder => "with the placeholder",
        NameSource::Title => "with the tooltip",
        NameSource::Column => "in the column",
        NameSource::Icon => "whose icon means",
        NameSource::Shown => "that shows",
        NameSource::TestId => "with the test id",
        NameSource::Attribute => "whose markup calls it",
        NameSource::Class => "with the class",
    };
    let name = if identity.name.is_empty() { String::new() } else { format!(" {source} \"{}\"", identity.name) };
    let scope = |scope: &Scope| match scope {
        Scope::Key(text) => format!(" in the row or section named \"{text}\""),
        Scope::With(text) | Scope::Mentioning(text) => format!(" in the row or section with \"{text}\""),
        Scope::Submits => " that sends the form".into(),
        Scope::Field(name) => format!(" that is sent as \"{name}\""),
        Scope::LeadsTo(path) => format!(" that leads to {path}"),
        other => other.to_string(),
    };
    let is_by_place = identity.scope.iter().any(|scope| matches!(scope, Scope::Nth(_) | Scope::Among { .. }));
    format!(
        "the {}{}{name}{}{}",
        if is_by_place { "" } else { "only " },
        identity.role.noun(),
        identity.scope.iter().map(scope).collect::<String>(),
        if target.loose { "; the step's words are part of that, and fit nothing else" } else { "" }
    )
}
