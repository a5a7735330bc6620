//! Trusting the one certificate that a test system shows. Every other is checked as usual.

use crate::{BrowserError, Network, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};
use std::time::Duration;
use url::Url;

const ANSWER: Duration = Duration::from_secs(30);

#[derive(Debug, Clone)]
pub struct Certificate {
    /// As `host:port`.
    server: String,
    der: Vec<u8>,
    public_key: Vec<u8>,
}

impl Certificate {
    /// It asks for the site's root with no credentials, since nothing is known yet of who answers.
    pub async fn of(url: &Url, network: &Network) -> Result<Self> {
        let (origin, host) = (url.origin().ascii_serialization(), url.host_str().unwrap_or_default());
        let unreachable = |cause: String| BrowserError::Unreachable { url: origin.clone(), cause };
        let fetch = async {
            let builder =
                reqwest::Client::builder().tls_danger_accept_invalid_certs(true).tls_info(true).timeout(ANSWER);
            let builder = builder.redirect(reqwest::redirect::Policy::none()).no_proxy();
            let builder = match network.proxy.as_ref().filter(|_| !network.proxy_bypass.iter().any(|own| own == host)) {
                Some(proxy) => builder.proxy(reqwest::Proxy::all(proxy.as_str())?),
                None => builder,
            };
            builder.build()?.get(&origin).send().await
        };
        let reply = fetch.await.map_err(|error| unreachable(error.without_url().to_string()))?;
        let der = reply.extensions().get::<reqwest::tls::TlsInfo>().and_then(|info| info.peer_certificate());
        let der = der.unwrap_or_default().to_vec();
        let parsed = webpki::anchor_from_trusted_cert(&der.as_slice().into())
            .map(|anchor| anchor.subject_public_key_info.to_vec());
        let key = parsed.map_err(|error| unreachable(format!("its certificate cannot be read: {error}")))?;
        let server = format!("{host}:{}", url.port_or_known_default().unwrap_or_default());
        Ok(Self { server, public_key: sequence(&key), der })
    }

    pub fn chromium_flag(&self) -> String {
        format!("--ignore-certificate-errors-spki-list={}", STANDARD.encode(Sha256::digest(&self.public_key)))
    }

    /// The content of a profile's `cert_override.txt`.
    pub fn firefox_exception(&self) -> String {
        let fingerprint: Vec<String> = Sha256::digest(&self.der).iter().map(|byte| format!("{byte:02X}")).collect();
        format!("{}:\tOID.2.16.840.1.101.3.4.2.1\t{}\t\n", self.server, fingerprint.join(":"))
    }
}

/// A trust anchor's key comes without the DER header that is part of its digest.
fn sequence(content: &[u8]) -> Vec<u8> {
    let length: Vec<u8> = content.len().to_be_bytes().into_iter().skip_while(|byte| *byte == 0).collect();
    let form = (content.len() > 127).then_some(0x80 | length.len() as u8);
    [0x30].into_iter().chain(form).chain(length).chain(content.iter().copied()).collect()
}
