use crate::finding::Finding;
use sayso_page::{Download, Stop};
use sayso_view::text::contains;

pub(crate) fn downloaded(
    files: &[Download],
    name: &str,
    text: &str,
    whole: bool,
    negated: bool,
) -> Result<Finding, Stop> {
    let is_named =
        |file: &&Download| name.is_empty() || if whole { file.name == name } else { contains(&file.name, name) };
    let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    let instead = format!("downloaded: {}", if names.is_empty() { "nothing".into() } else { names.join(", ") });
    match files.iter().rfind(is_named) {
        Some(_) if text.is_empty() => Ok(Finding::new(true, instead)),
        Some(Download { text: Some(held), .. }) => Ok(Finding::of_text(contains(held, text), held)),
        Some(file) => Err(Stop::unread(format!("the text of {} cannot be read", file.name))
            .help("it must be text in UTF-8, of at most 10 MB, from a browser on this machine")),
        // What a file lacks can be judged only where there is one.
        None if negated && !text.is_empty() => Err(Stop::failed(instead)),
        None => Ok(Finding::new(false, instead)),
    }
}
