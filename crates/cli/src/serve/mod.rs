//! `bluff serve`: the local web page, and the JSON routes behind it.

mod assets;
mod guard;
mod http;
mod refusal;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use app::Host;
use app::page::Page;
use serde::Serialize;

use self::guard::Guard;
use crate::context::Context;
use crate::failure::Failure;

const USUAL_PORT: u16 = 8642;

#[derive(clap::Args)]
pub struct Command {
    /// The port to listen on; 0 picks a free one [default: 8642, or a free one if that is taken]
    #[arg(long, value_name = "P")]
    port: Option<u16>,

    /// The address to listen on. 0.0.0.0 opens the page to a phone on the same network, behind a
    /// random token in the URL
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
}

#[derive(Serialize)]
struct Listening {
    url: String,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (listener, host) = (self.listen()?, Host::system());
        let guard = if self.host.is_loopback() {
            Guard::open()
        } else {
            Guard::with_token(&host.secret()?)
        };
        let port = listener.local_addr()?.port();
        let url = |ip| format!("http://{}{}/", SocketAddr::new(ip, port), guard.base());

        let addresses = reachable(self.host);
        let listening = Listening { url: url(addresses[0]) };
        context.emit(&listening, |out| writeln!(out, "{}", listening.url))?;
        for &other in &addresses[1..] {
            context.note(format_args!("also at {}", url(other)));
        }
        if !self.host.is_loopback() {
            context.note("Anyone on this network who has the URL can use the page.");
        }
        context.note("Open the URL in a browser. Ctrl-C stops the server.");
        Ok(http::serve(listener, guard, Page::new(host))?)
    }

    fn listen(&self) -> Result<TcpListener, Failure> {
        use io::ErrorKind::{AddrInUse, AddrNotAvailable, PermissionDenied};
        let address = SocketAddr::new(self.host, self.port.unwrap_or(USUAL_PORT));
        TcpListener::bind(address)
            .or_else(|cause| match self.port {
                None if cause.kind() == AddrInUse => TcpListener::bind((self.host, 0)),
                _ => Err(cause),
            })
            .map_err(|cause| {
                let fix = match cause.kind() {
                    AddrInUse | PermissionDenied => "; choose another --port, or 0 for a free one",
                    AddrNotAvailable => "; give one of this machine's addresses, or 0.0.0.0",
                    _ => "",
                };
                let message = format!("cannot listen on {address}: {cause}{fix}");
                if cause.kind() == AddrNotAvailable {
                    Failure::bad_input(message)
                } else {
                    Failure::other(message)
                }
            })
    }
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    let bare = text.trim_start_matches('[').trim_end_matches(']');
    bare.parse().map_err(|_| "give an IP address of this machine, or 0.0.0.0 for all of them")
}

/// The addresses to show for a listener on `host`, the likeliest to suit a phone first. Never empty.
fn reachable(host: IpAddr) -> Vec<IpAddr> {
    if !host.is_unspecified() {
        return vec![host];
    }
    let mut addresses: Vec<IpAddr> = (if_addrs::get_if_addrs().unwrap_or_default().iter())
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        .map(if_addrs::Interface::ip)
        .filter(|ip| ip.is_ipv4() == host.is_ipv4())
        .collect();
    // Home networks use 192.168, where containers and tunnels tend to use the other private ranges.
    addresses
        .sort_by_key(|ip| !matches!(ip, IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168])));
    addresses.push(match host {
        IpAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(_) => std::net::Ipv6Addr::LOCALHOST.into(),
    });
    addresses
}
