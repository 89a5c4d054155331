//! Who may talk to the server.
//!
//! Any web page can make its visitor's browser send requests to this machine. A foreign `Origin`
//! gives such a request away, and a foreign `Host` gives away a name that was pointed at us.

use std::net::IpAddr;

use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::http::uri::Authority;

use super::refusal::Refusal;

/// The page runs only its own files, talks only to its own server, and cannot be framed.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// What every response carries.
pub const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// The check on every request.
pub struct Guard {
    base: String,
}

impl Guard {
    /// For the loopback address, which only this machine can reach.
    pub fn open() -> Self {
        Self { base: String::new() }
    }

    /// For a network. The token is a path prefix: a cookie would also go to the host's other ports.
    pub fn with_token(token: &str) -> Self {
        Self { base: format!("/{token}") }
    }

    /// What every path starts with: nothing, or `/TOKEN`.
    pub fn base(&self) -> &str {
        &self.base
    }

    /// Checks a request that came to our address `arrival`.
    pub fn check(
        &self,
        headers: &HeaderMap,
        path: &str,
        arrival: Option<IpAddr>,
    ) -> Result<(), Refusal> {
        let mut hosts = headers.get_all(header::HOST).iter();
        let host = match (hosts.next().and_then(|host| host.to_str().ok()), hosts.next()) {
            (Some(host), None) if is_ours(host, arrival) => host,
            _ => return Err(Refusal::ForeignHost),
        };
        let own = format!("http://{host}");
        let is_own = |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes());
        if !headers.get_all(header::ORIGIN).iter().all(is_own) {
            return Err(Refusal::ForeignOrigin);
        }
        // Every byte is compared, so that the time taken does not tell how many were right.
        let wrong = path.bytes().zip(self.base.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b));
        if wrong != 0 || path.len() < self.base.len() {
            return Err(Refusal::Token);
        }
        Ok(())
    }
}

/// The port is free, since a tunnel such as `ssh -L` may change it.
fn is_ours(host: &str, arrival: Option<IpAddr>) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host();
    let is_our_address = |ip: IpAddr| ip.is_loopback() || Some(ip) == arrival;
    !host.contains('@')
        && (name.eq_ignore_ascii_case("localhost")
            || name.trim_matches(['[', ']']).parse().is_ok_and(is_our_address))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_ours_only_if_it_is_loopback_or_the_address_reached() {
        let arrival = "192.168.1.5".parse().ok();
        for host in ["localhost:1", "LOCALHOST", "127.0.0.1:80", "[::1]:9", "192.168.1.5:8642"] {
            assert!(is_ours(host, arrival), "{host}");
        }
        for host in ["", "192.168.1.6", "localhost.example", "127.0.0.1.example", "a@localhost"] {
            assert!(!is_ours(host, arrival), "{host}");
        }
    }
}
