//! Which model is meant, and where it is.

use crate::ModelError;
use std::fmt::{Display, Formatter};
use std::path::PathBuf;
use std::str::FromStr;
use url::Url;

const OLLAMA_PORT: u16 = 11434;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    OpenAi,
    Anthropic,
    Gemini,
    Ollama,
}

const PROVIDERS: [(&str, Provider); 4] = [
    ("openai", Provider::OpenAi),
    ("anthropic", Provider::Anthropic),
    ("gemini", Provider::Gemini),
    ("ollama", Provider::Ollama),
];

/// `provider:name`, or `transcript:FILE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ModelName {
    Served(Provider, String),
    Transcript(PathBuf),
}

impl FromStr for ModelName {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        let bad = || ModelError::BadName(text.into());
        let (prefix, name) = text.trim().split_once(':').filter(|(_, name)| !name.is_empty()).ok_or_else(bad)?;
        if prefix.eq_ignore_ascii_case("transcript") {
            return Ok(Self::Transcript(name.into()));
        }
        let (_, provider) = PROVIDERS.into_iter().find(|(own, _)| prefix.eq_ignore_ascii_case(own)).ok_or_else(bad)?;
        Ok(Self::Served(provider, name.into()))
    }
}

impl Display for ModelName {
    fn fmt(&self, f: &mut Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Transcript(path) => write!(f, "transcript:{}", path.display()),
            Self::Served(provider, name) => {
                let prefix = PROVIDERS.into_iter().find(|(_, own)| own == provider).map_or("", |(prefix, _)| prefix);
                write!(f, "{prefix}:{name}")
            }
        }
    }
}

/// It has no `Debug`, because it holds the key.
pub struct Endpoint {
    /// With a closing slash.
    pub url: Url,
    pub key: String,
}

impl Provider {
    /// From the variables that the provider's own tools read.
    pub fn endpoint(self, variable: &dyn Fn(&str) -> Option<String>) -> Result<Endpoint, ModelError> {
        let (address_variable, usual, version, key_variables): (_, _, _, &[_]) = match self {
            Self::OpenAi => ("OPENAI_BASE_URL", "https://api.openai.com/v1", "", &["OPENAI_API_KEY"]),
            Self::Anthropic => ("ANTHROPIC_BASE_URL", "https://api.anthropic.com", "v1", &["ANTHROPIC_API_KEY"]),
            Self::Gemini => (
                "GOOGLE_GEMINI_BASE_URL",
                "https://generativelanguage.googleapis.com",
                "v1beta",
                &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
            ),
            Self::Ollama => ("OLLAMA_HOST", "127.0.0.1", "", &["OLLAMA_API_KEY"]),
        };
        let read = |name: &str| variable(name).map(|text| text.trim().to_string()).filter(|text| !text.is_empty());
        let (own, key) = (read(address_variable), key_variables.iter().find_map(|name| read(name)));
        // A server of one's own may need no key.
        if key.is_none() && own.is_none() && self != Self::Ollama {
            return Err(ModelError::NoKey(key_variables[0]));
        }
        let url = self.url(own.as_deref().unwrap_or(usual), version).ok_or(ModelError::BadAddress(address_variable))?;
        Ok(Endpoint { url, key: key.unwrap_or_default() })
    }

    fn url(self, address: &str, version: &str) -> Option<Url> {
        let is_bare = self == Self::Ollama && !address.contains("://");
        let mut url = Url::parse(&format!("{}{address}", if is_bare { "http://" } else { "" })).ok()?;
        if is_bare && url.port().is_none() && !address.ends_with(":80") {
            url.set_port(Some(OLLAMA_PORT)).ok()?;
        }
        let path = url.path().trim_end_matches('/');
        url.set_path(&if path.ends_with(version) { format!("{path}/") } else { format!("{path}/{version}/") });
        matches!(url.scheme(), "http" | "https").then_some(url)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_may_be_written_as_the_providers_own_tools_take_it() {
        for (provider, address, url) in [
            (Provider::Ollama, "gpu-box", "http://gpu-box:11434/"),
            (Provider::Ollama, "127.0.0.1:9", "http://127.0.0.1:9/"),
            (Provider::Ollama, "https://models.test", "https://models.test/"),
            (Provider::OpenAi, "http://localhost:8080/v1", "http://localhost:8080/v1/"),
            (Provider::Anthropic, "https://proxy.test/a/", "https://proxy.test/a/v1/"),
            (Provider::Anthropic, "https://proxy.test/v1", "https://proxy.test/v1/"),
        ] {
            assert_eq!(provider.endpoint(&|_| Some(address.into())).unwrap().url.as_str(), url);
        }
        let error = Provider::OpenAi.endpoint(&|_| Some("localhost:8080".into())).err();
        assert_eq!(error, Some(ModelError::BadAddress("OPENAI_BASE_URL")));
    }

    #[test]
    fn a_name_keeps_its_own_colons() {
        assert_eq!("Ollama:qwen3:8b".parse::<ModelName>().unwrap().to_string(), "ollama:qwen3:8b");
        assert!("gpt-5".parse::<ModelName>().is_err());
    }
}
