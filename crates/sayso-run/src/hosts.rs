//! Where junk may be sent.

use url::{Host, Url};

/// Whether the address is on this machine, or its host is one of `allowed`, with or without a port.
pub fn is_allowed_host(address: &str, allowed: &[String]) -> bool {
    let Ok(url) = Url::parse(address) else { return false };
    let is_local = match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => url.scheme() == "file",
    };
    let host = url.host_str().unwrap_or_default();
    let with_port = format!("{host}:{}", url.port_or_known_default().unwrap_or_default());
    is_local || allowed.iter().any(|own| own.eq_ignore_ascii_case(host) || own.eq_ignore_ascii_case(&with_port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_and_named_hosts_are_allowed() {
        let allowed = ["Staging.test".to_string(), "qa.test:8080".to_string()];
        for address in [
            "http://127.0.0.1:1/",
            "http://[::1]/",
            "http://app.localhost/",
            "https://staging.test/",
            "http://qa.test:8080/",
        ] {
            assert!(is_allowed_host(address, &allowed), "{address}");
        }
        for address in ["http://localhost.shop.test/", "http://127.0.0.1@shop.test/", "http://qa.test/", "about:blank"]
        {
            assert!(!is_allowed_host(address, &allowed), "{address}");
        }
    }
}
