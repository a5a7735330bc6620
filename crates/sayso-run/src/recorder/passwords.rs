//! The passwords that a person types. Steps name them, and are resolved with stand-ins.

use sayso_page::Handle;
use std::collections::BTreeMap;

const MOST: usize = 9;
/// A shorter one is in too many other texts to be looked for in them.
const SHORTEST: usize = 4;

fn names() -> impl Iterator<Item = String> {
    (1..=MOST).map(|number| if number == 1 { "password".into() } else { format!("password{number}") })
}

/// The project's secrets, and a stand-in for each name that a recorded password may get. None is ever typed.
pub fn with_stand_ins(secrets: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    names()
        .map(|name| (name.clone(), format!("\u{e000}{}\u{e000}", name.to_uppercase())))
        .chain(secrets.clone())
        .collect()
}

/// Each field's password, with its name.
#[derive(Default)]
pub struct Passwords(Vec<(Handle, String, String)>);

impl Passwords {
    /// It stays a password's field when the page shows what it holds.
    pub fn is_in(&self, field: Handle) -> bool {
        self.0.iter().any(|(own, ..)| *own == field)
    }

    /// `known` are the project's own secrets. With `replaces`, the field's last password was only a part of this one.
    pub fn name(
        &mut self,
        field: Handle,
        value: &str,
        replaces: bool,
        known: &BTreeMap<String, String>,
    ) -> Option<String> {
        self.0.pop_if(|(own, ..)| replaces && *own == field);
        let all = || {
            known
                .iter()
                .filter(|(_, own)| !own.starts_with('\u{e000}'))
                .chain(self.0.iter().map(|(_, name, own)| (name, own)))
        };
        let same = all().find(|(_, own)| *own == value).map(|(name, _)| name.clone());
        let name = same.or_else(|| names().find(|name| all().all(|(own, _)| own != name)))?;
        self.0.push((field, name.clone(), value.into()));
        Some(name)
    }

    pub fn by_name(&self) -> BTreeMap<String, String> {
        self.0
            .iter()
            .filter(|(.., own)| own.len() >= SHORTEST)
            .map(|(_, name, own)| (name.clone(), own.clone()))
            .collect()
    }
}
