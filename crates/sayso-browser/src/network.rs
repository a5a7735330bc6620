//! What a context adds to its requests, and how they travel.

use percent_encoding::percent_decode_str;
use std::collections::HashSet;
use url::{Origin, Url};

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Network {
    pub headers: Vec<(String, String)>,
    /// Only these get the headers, which are often as good as a password.
    pub origins: Vec<Origin>,
    /// With its user and password, if it asks for them.
    pub proxy: Option<Url>,
    /// Hosts that are reached without the proxy.
    pub proxy_bypass: Vec<String>,
    /// As in `de-DE`.
    pub locale: Option<String>,
}

impl std::fmt::Debug for Network {
    /// Without what is secret.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Network").field("locale", &self.locale).finish_non_exhaustive()
    }
}

/// The requests that were given the proxy's password. If one asks again, that was wrong.
#[derive(Default)]
pub(crate) struct ProxyLogins(HashSet<String>);

impl ProxyLogins {
    pub fn first_for(&mut self, request: &str, network: &Network) -> Option<(String, String)> {
        network.proxy_login().filter(|_| self.0.insert(request.into()))
    }
}

impl Network {
    /// Each request has to wait for our word.
    pub(crate) fn holds_requests(&self) -> bool {
        !self.headers.is_empty() || self.proxy_login().is_some()
    }

    pub(crate) fn proxy_address(&self) -> Option<String> {
        let proxy = self.proxy.as_ref()?;
        Some(format!("{}:{}", proxy.host_str()?, proxy.port_or_known_default().unwrap_or(1080)))
    }

    pub(crate) fn proxy_login(&self) -> Option<(String, String)> {
        let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let proxy = self.proxy.as_ref().filter(|proxy| !proxy.username().is_empty())?;
        Some((decoded(proxy.username()), decoded(proxy.password().unwrap_or_default())))
    }

    /// All the headers to send, where they differ from the request's own.
    pub(crate) fn headers_for(&self, address: &str, own: Vec<(String, String)>) -> Option<Vec<(String, String)>> {
        let is_ours = Url::parse(address).is_ok_and(|url| self.origins.contains(&url.origin()));
        let is_alike = |one: &str, other: &str| one.eq_ignore_ascii_case(other);
        // The app's own token is not replaced. A browser may carry our headers over a redirect, and they are taken off.
        let gives_way = |(name, value): &(String, String)| {
            let is_token = is_alike(name, "authorization");
            self.headers.iter().any(|ours| is_alike(&ours.0, name) && (ours.1 == *value || is_ours && !is_token))
        };
        let mut headers: Vec<_> = own.iter().filter(|header| !gives_way(header)).cloned().collect();
        let is_lacking = |ours: &&(String, String)| is_ours && !headers.iter().any(|(name, _)| is_alike(name, &ours.0));
        let added: Vec<_> = self.headers.iter().filter(is_lacking).cloned().collect();
        headers.extend(added);
        (headers != own).then_some(headers)
    }
}
