//! Requests that wait for our word: to be held against a fence, to get headers, or to log in to a proxy.

use crate::network::ProxyLogins;
use crate::rpc::text;
use crate::{Fence, Network};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Gate {
    pub fence: Option<Fence>,
    pub network: Network,
    logins: ProxyLogins,
}

impl Gate {
    pub fn new(network: Network) -> Self {
        Self { network, ..Self::default() }
    }

    /// The parameters of `Fetch.enable`, if any request has to wait.
    pub fn holding(&self) -> Option<Value> {
        match () {
            _ if self.network.holds_requests() => {
                Some(json!({ "handleAuthRequests": self.network.proxy_login().is_some() }))
            }
            _ => self.fence.as_ref().map(|_| json!({ "patterns": [{ "resourceType": "Document" }] })),
        }
    }

    /// The command that answers `Fetch.requestPaused`.
    pub fn pass(&self, paused: &Value, is_top: bool) -> (&'static str, Value) {
        let (request, mut answer) = (&paused["request"], json!({ "requestId": paused["requestId"] }));
        let lets_load = |fence: &Fence| fence.lets_load(text(&request["url"]), text(&request["method"]), is_top);
        if paused["resourceType"] == "Document" && !self.fence.as_ref().is_none_or(lets_load) {
            answer["errorReason"] = "Aborted".into();
            return ("Fetch.failRequest", answer);
        }
        let own = request["headers"].as_object().into_iter().flatten();
        let own = own.map(|(name, value)| (name.clone(), text(value).into())).collect();
        if let Some(headers) = self.network.headers_for(text(&request["url"]), own) {
            answer["headers"] = headers.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect();
        }
        ("Fetch.continueRequest", answer)
    }

    /// The parameters that answer `Fetch.authRequired`.
    pub fn log_in(&mut self, asked: &Value) -> Value {
        let is_proxy = asked["authChallenge"]["source"] == "Proxy";
        let response = match is_proxy.then(|| self.logins.first_for(text(&asked["requestId"]), &self.network)).flatten()
        {
            Some((user, password)) => {
                json!({ "response": "ProvideCredentials", "username": user, "password": password })
            }
            None => json!({ "response": "CancelAuth" }),
        };
        json!({ "requestId": asked["requestId"], "authChallengeResponse": response })
    }
}

/// The parameters of `Target.createBrowserContext`.
pub fn context_with(network: &Network) -> Value {
    let Some((proxy, address)) = network.proxy.as_ref().zip(network.proxy_address()) else { return json!({}) };
    // Without the first rule, Chromium reaches this machine past any proxy.
    let bypass = ["<-loopback>"].into_iter().chain(network.proxy_bypass.iter().map(String::as_str)).collect::<Vec<_>>();
    json!({ "proxyServer": format!("{}://{address}", proxy.scheme()), "proxyBypassList": bypass.join(",") })
}
