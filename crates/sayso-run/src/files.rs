//! Addresses and files that a step names.

use std::path::{Path, PathBuf};
use url::Url;

/// A path is taken from the base URL's own path on, unless it starts with that already.
pub fn resolve_url(address: &str, base: Option<&Url>) -> Result<Url, String> {
    let has_scheme = address.split_once("://").is_some_and(|(scheme, _)| !scheme.contains(['/', '?', '#']))
        || ["about:", "data:", "javascript:", "file:"].iter().any(|scheme| address.starts_with(scheme));
    let is_host = address.starts_with("www.")
        || !address.starts_with(['/', '.', '#']) && address.split('/').next().is_some_and(|host| host.contains(':'));
    let url = match base {
        _ if has_scheme => Url::parse(address),
        _ if is_host => Url::parse(&format!("http://{address}")),
        None if address.is_empty() => return Err("the scenario opens no address, and there is no base URL".into()),
        None => return Err(format!("{address} is a relative URL, and there is no base URL")),
        Some(base) if address.is_empty() => Ok(base.clone()),
        Some(base) => base.join(&under_base(address, base)),
    };
    let url = url.map_err(|cause| format!("{address} is no URL: {cause}"))?;
    if ["http", "https"].contains(&url.scheme()) {
        Ok(url)
    } else {
        Err(format!("{address} cannot be opened: only http and https addresses can"))
    }
}

/// As a path if that means the same, so that `--base-url` can move the scenario. `None` if no step may open it.
pub fn address_in_step(address: &str, base: Option<&Url>) -> Option<String> {
    let url = resolve_url(address, base).ok().filter(|own| own.password().is_none())?;
    let path = &url[url::Position::BeforePath..];
    Some(if resolve_url(path, base).is_ok_and(|own| own == url) { path.into() } else { url.into() })
}

pub fn under_base(path: &str, base: &Url) -> String {
    let names_file = base.path().rsplit('/').next().is_some_and(|last| last.contains('.'));
    let folder = if names_file {
        base.path().rsplit_once('/').map_or("", |(folder, _)| folder)
    } else {
        base.path().trim_end_matches('/')
    };
    let has_folder = path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '?', '#']));
    match path.strip_prefix('/') {
        Some(rest) if !has_folder || folder.is_empty() => format!("{folder}/{}", rest.trim_start_matches('/')),
        _ => path.into(),
    }
}

/// A page's path for the lock, without what looks generated.
pub fn page_path(url: &str) -> String {
    let generated = |part: &str| {
        part.chars().filter(char::is_ascii_digit).count() * 3 >= part.len().max(1)
            || part.len() > 24 && part.contains(char::is_numeric)
    };
    let Some(url) = Url::parse(url).ok().filter(Url::has_host) else { return String::new() };
    url.path().split('/').map(|part| if generated(part) { "*" } else { part }).collect::<Vec<_>>().join("/")
}

/// A file to upload lies beside its scenario or below the working folder, and nowhere else.
pub fn upload_path(name: &str, scenario_file: &Path) -> Result<PathBuf, String> {
    let beside = sayso_disk::folder_of(scenario_file);
    let roots: Vec<PathBuf> = [beside, Path::new(".")].iter().filter_map(|root| root.canonicalize().ok()).collect();
    let file = roots.iter().filter_map(|root| root.join(name).canonicalize().ok()).find(|file| file.is_file());
    match file {
        Some(file) if roots.iter().any(|root| file.starts_with(root)) => Ok(file),
        Some(_) => Err(format!("{name} lies outside the project, and is not uploaded")),
        None => Err(format!("there is no file {name} beside the scenario or in the working folder")),
    }
}

/// The content of a made-up file.
pub fn sample(name: &str) -> &'static [u8] {
    match name.rsplit('.').next() {
        Some("png") => include_bytes!("../samples/sample.png"),
        Some("pdf") => include_bytes!("../samples/sample.pdf"),
        Some("csv") => b"name,value\nsample,1\n",
        _ => b"A sample file.\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_relative_to_the_base_url() {
        let base = Url::parse("http://host/app/").unwrap();
        for (address, url) in [
            ("/login", "/app/login"),
            ("/app/login", "/app/login"),
            ("/apple", "/app/apple"),
            ("", "/app/"),
            ("/login?next=http://host/", "/app/login?next=http://host/"),
            ("//other/x", "/app/other/x"),
        ] {
            assert_eq!(resolve_url(address, Some(&base)).unwrap().as_str(), format!("http://host{url}"));
        }
        assert!(resolve_url("file:///etc/hosts", Some(&base)).is_err());
    }
}
