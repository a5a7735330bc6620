//! The arguments and the environment, as they are before any parsing.

use std::collections::BTreeMap;

pub(crate) fn arguments() -> Vec<String> {
    std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect()
}

/// Whatever may be meant as a secret on the command line, however wrongly it is given.
pub fn secrets_in_arguments() -> Vec<String> {
    let arguments = arguments();
    // With its user name, or a password such as "admin" would hide that word everywhere.
    let credentials = |argument: &String| Some(argument.split_once("://")?.1.rsplit_once('@')?.0.to_owned());
    let mut secrets: Vec<String> = arguments.iter().filter_map(credentials).filter(|own| own.contains(':')).collect();
    for (index, argument) in arguments.iter().enumerate() {
        let (flag, attached) =
            argument.split_once('=').map_or((argument.as_str(), None), |(flag, rest)| (flag, Some(rest)));
        if !flag.starts_with('-') || strsim::osa_distance(flag, "--secret") > 2 {
            continue;
        }
        let mut following = arguments.iter().skip(index + 1).map(String::as_str);
        let Some(given) = attached.or_else(|| following.next()) else { continue };
        match given.split_once('=') {
            Some((_, value)) => secrets.push(value.to_owned()),
            // `--secret name value`
            None => secrets.extend(following.next().filter(|next| !next.starts_with("--")).map(str::to_owned)),
        }
    }
    secrets
}

pub(crate) fn values_of(flag: &str, arguments: &[String]) -> Vec<String> {
    let values = arguments.iter().enumerate().filter_map(|(index, argument)| match argument.strip_prefix(flag)? {
        "" => arguments.get(index + 1).filter(|value| !value.starts_with('-')).cloned(),
        rest => rest.strip_prefix('=').map(str::to_owned),
    });
    values.collect()
}

/// The environment variables that start with `prefix`, without it.
pub fn prefixed(prefix: &str) -> BTreeMap<String, String> {
    let variables = std::env::vars_os();
    variables
        .filter_map(|(name, text)| {
            Some((name.to_str()?.strip_prefix(prefix)?.to_owned(), text.to_string_lossy().into_owned()))
        })
        .collect()
}
