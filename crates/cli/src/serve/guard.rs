//! Who may talk to the server.
//!
//! Any web page can make its visitor's browser send requests to this machine. A foreign `Origin`
//! gives such a request away, and a foreign `Host` gives away a name that was pointed at us.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::connect_info::Connected;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::serve::IncomingStream;
use tokio::net::TcpListener;

use super::refusal::Refusal;
use super::store::secret;

/// The page runs only its own files, talks only to its own server, and cannot be framed.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// The address of ours that a connection came to.
#[derive(Clone, Copy)]
pub struct Arrival(Option<IpAddr>);

impl Connected<IncomingStream<'_, TcpListener>> for Arrival {
    fn connect_info(stream: IncomingStream<'_, TcpListener>) -> Self {
        Self(stream.io().local_addr().ok().map(|address| address.ip().to_canonical()))
    }
}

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
    pub fn with_token() -> io::Result<Self> {
        Ok(Self { base: format!("/{}", secret()?) })
    }

    /// What every path starts with: nothing, or `/TOKEN`.
    pub fn base(&self) -> &str {
        &self.base
    }

    fn check(&self, headers: &HeaderMap, path: &str, arrival: Arrival) -> Result<(), Refusal> {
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
fn is_ours(host: &str, Arrival(arrival): Arrival) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host();
    let is_our_address = |ip: IpAddr| ip.is_loopback() || Some(ip) == arrival;
    !host.contains('@')
        && (name.eq_ignore_ascii_case("localhost")
            || name.trim_matches(['[', ']']).parse().is_ok_and(is_our_address))
}

/// The middleware that applies the guard.
pub async fn admit(
    State(guard): State<Arc<Guard>>,
    ConnectInfo(arrival): ConnectInfo<Arrival>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.check(request.headers(), request.uri().path(), arrival) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_ours_only_if_it_is_loopback_or_the_address_reached() {
        let arrival = Arrival("192.168.1.5".parse().ok());
        for host in ["localhost:1", "LOCALHOST", "127.0.0.1:80", "[::1]:9", "192.168.1.5:8642"] {
            assert!(is_ours(host, arrival), "{host}");
        }
        for host in ["", "192.168.1.6", "localhost.example", "127.0.0.1.example", "a@localhost"] {
            assert!(!is_ours(host, arrival), "{host}");
        }
    }
}
