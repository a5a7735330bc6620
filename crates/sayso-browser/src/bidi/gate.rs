//! Requests that wait for our word: to be held against a fence, to get headers, or to log in to a proxy.

use crate::network::ProxyLogins;
use crate::rpc::text;
use crate::{Fence, Network};
use serde_json::{Value, json};

const PROXY_ASKS: u64 = 407;

#[derive(Default)]
pub struct Gate {
    pub fence: Option<Fence>,
    network: Network,
    logins: ProxyLogins,
}

impl Gate {
    pub fn new(network: Network) -> Self {
        Self { network, ..Self::default() }
    }

    /// The command that lets a blocked request go on, or calls it off.
    pub fn answer(&mut self, event: &str, params: &Value, is_top: bool) -> (&'static str, Value) {
        let (request, mut answer) = (&params["request"], json!({ "request": params["request"]["request"] }));
        if event == "network.authRequired" {
            let is_proxy = params["response"]["status"] == PROXY_ASKS;
            let login = is_proxy.then(|| self.logins.first_for(text(&request["request"]), &self.network)).flatten();
            answer["action"] = if login.is_some() { "provideCredentials" } else { "cancel" }.into();
            if let Some((user, password)) = login {
                answer["credentials"] = json!({ "type": "password", "username": user, "password": password });
            }
            return ("network.continueWithAuth", answer);
        }
        let lets_load = |fence: &Fence| fence.lets_load(text(&request["url"]), text(&request["method"]), is_top);
        if params["navigation"].is_string() && !self.fence.as_ref().is_none_or(lets_load) {
            return ("network.failRequest", answer);
        }
        let own = request["headers"].as_array().into_iter().flatten();
        let own = own.map(|own| (text(&own["name"]).into(), text(&own["value"]["value"]).into())).collect();
        if let Some(headers) = self.network.headers_for(text(&request["url"]), own) {
            let header = |(name, value): &(String, String)| json!({ "name": name, "value": { "type": "string", "value": value } });
            answer["headers"] = headers.iter().map(header).collect();
        }
        ("network.continueRequest", answer)
    }
}

/// The parameters of `browser.createUserContext`.
pub fn context_with(network: &Network) -> Value {
    let Some((proxy, address)) = network.proxy.as_ref().zip(network.proxy_address()) else { return json!({}) };
    let mut proxy = match proxy.scheme() {
        "socks5" => json!({ "socksProxy": address, "socksVersion": 5 }),
        _ => json!({ "httpProxy": address, "sslProxy": address }),
    };
    (proxy["proxyType"], proxy["noProxy"]) = ("manual".into(), json!(network.proxy_bypass));
    json!({ "proxy": proxy })
}
