//! Headers and basic authentication, whose values may name variables and secrets.

use crate::diagnostic::Diagnostic;
use crate::settings::all::Settings;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use reqwest::header::{HeaderName, HeaderValue};

impl Settings {
    /// To be called once all sources have been read.
    pub(super) fn settle_headers(&mut self) -> Result<(), Box<Diagnostic>> {
        for (name, template) in self.headers.clone() {
            let value = self.filled(&template, &name)?;
            if HeaderName::try_from(&name).is_err() || HeaderValue::try_from(&value).is_err() {
                return Err(Diagnostic::new(format!("the header \"{name}\" has a character that no header can")).into());
            }
            self.options.network.headers.push((name, value));
        }
        if let Some(template) = self.basic_auth.clone().filter(|own| !own.is_empty()) {
            let login = self.filled(&template, "basic_auth")?;
            if !login.contains(':') {
                return Err(Diagnostic::new("basic_auth takes USER:PASSWORD").into());
            }
            let token = STANDARD.encode(login);
            self.options.network.headers.push(("Authorization".into(), format!("Basic {token}")));
            // A page may show the header that it was sent.
            self.options.secrets.insert("basic-auth-token".into(), token);
        }
        Ok(())
    }

    fn filled(&self, mut template: &str, setting: &str) -> Result<String, Box<Diagnostic>> {
        let mut text = String::new();
        while let Some((before, (name, rest))) =
            template.split_once("{{").and_then(|(before, rest)| Some((before, rest.split_once("}}")?)))
        {
            let name = name.trim();
            let Some(value) = self.options.secrets.get(name).or(self.options.variables.get(name)) else {
                let variable = self.unset_secrets.get(name).cloned();
                let variable = variable.unwrap_or_else(|| format!("SAYSO_SECRET_{}", name.to_uppercase()));
                let error = Diagnostic::new(format!("{setting} needs {{{{{name}}}}}, which is not defined"));
                return Err(error.with_help(format!("set the environment variable {variable}")).into());
            };
            text += &format!("{before}{value}");
            template = rest;
        }
        Ok(text + template)
    }
}
