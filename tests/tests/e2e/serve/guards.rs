//! Who is let in, and how much they may ask for.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::time::Duration;

use bluff_tests::bluff;
use serde_json::json;

use super::{Response, Server};

#[test]
fn it_listens_on_loopback_and_serves_the_page() {
    let server = Server::start("");
    assert_eq!(server.url, format!("http://127.0.0.1:{}/", server.port));
    let page = server.ask("GET /", &server.host());
    assert!(page.status == 200 && page.body.contains("<title>Bluff</title>"));
    assert!(page.head.contains("content-security-policy: default-src 'none'"), "{}", page.head);
    server.ask("GET /Cargo.toml", &server.host()).refuses(404, "nothing here");
    server.get("cards/table").refuses(405, "method");

    let second = bluff(&format!("serve --port {}", server.port)).outcome();
    assert!(second.code == Some(1) && second.stderr.contains("--port"), "{second:?}");
    assert!(bluff("serve --host phone").refusal().contains("IP address"));
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start("");
    let (host, port) = (server.host(), server.port);
    assert_eq!(server.ask("GET /", &format!("Host: localhost:{port}\r\n")).status, 200);
    server.ask("GET /", &format!("Host: other.example:{port}\r\n")).refuses(403, "Host");
    server.ask("GET /", "").refuses(403, "Host");

    let from =
        |origin| server.ask("POST /api/v1/cards/table", &format!("{host}Origin: {origin}\r\n"));
    assert_eq!(from(format!("http://127.0.0.1:{port}")).status, 200);
    for origin in ["http://other.example", "null", "http://127.0.0.1:1"] {
        from(origin.to_owned()).refuses(403, "other sites");
    }
}

#[test]
fn a_network_address_needs_the_token() {
    let (server, other) = (Server::start("--host 0.0.0.0"), Server::start("--host 0.0.0.0"));
    assert!(server.base.len() == 34 && !server.url.contains("//0.0.0.0"), "{}", server.url);
    assert_eq!(server.get("about").status, 200);
    for path in ["/", "/app.js", "/api/v1/about", &other.base, &server.base[..20]] {
        server.ask(&format!("GET {path}"), &server.host()).refuses(403, "token");
    }
    let line = format!("GET {}", server.base);
    server.ask(&line, "Host: other.example\r\n").refuses(403, "Host");
    assert_eq!(server.ask(line.trim_end_matches('/'), &server.host()).status, 307);
}

#[test]
fn a_large_body_is_refused_before_it_is_sent() {
    let server = Server::start("");
    let announce = |route, bytes: usize| {
        let headers = format!("{}Content-Length: {bytes}\r\n", server.host());
        server.ask(&format!("POST /api/v1/{route}"), &headers)
    };
    announce("dice/table", (64 << 10) + 1).refuses(413, "64 KiB");
    announce("matrix/solve", (8 << 20) + 1).refuses(413, "8192 KiB");
}

#[test]
fn a_body_is_too_large_only_if_it_is() {
    let server = Server::start("");
    let chunked = "Transfer-Encoding: chunked";
    let large = format!("10001\r\n{}", " ".repeat(0x10001));
    for (framing, body, status, words) in [
        ("Content-Length: 100", "{", 400, "cut short"),
        (chunked, "5\r\n{", 400, "cut short"),
        (chunked, "five\r\n", 400, "badly framed"),
        (chunked, &large, 413, "64 KiB"),
    ] {
        let headers = format!("{}{framing}\r\n", server.host());
        let stream = server.open("POST /api/v1/dice/table", &headers, body);
        if status == 400 {
            stream.shutdown(Shutdown::Write).unwrap();
        }
        Response::read(stream).refuses(status, words);
    }
}

#[test]
fn a_connection_whose_headers_never_end_is_closed() {
    let server = Server::start("");
    let streams = ["", "GET / HTTP/1.1\r\nHost: local"].map(|start| {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream
    });
    assert_eq!(server.get("about").status, 200);
    for mut stream in streams {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn sizes_are_limited() {
    let server = Server::start("");
    let wide = "1 ".repeat(1001) + "\n";
    for (route, body, words) in [
        ("cards/table", json!({"n": 1_000_000_000}), "50 cards"),
        ("cards/games", json!({"hidden": 51}), "50 cards"),
        ("dice/table", json!({"table": {"dice": vec![5; 21]}}), "20 players"),
        ("dice/table", json!({"table": {"dice": [5, 11]}}), "10 dice"),
        ("dice/table", json!({"table": {"sides": 13}}), "12 sides"),
        ("dice/solves", json!({"table": {"dice": [6, 5]}}), "5 dice"),
        ("dice/solves", json!({"time_limit": 1e9}), "300 seconds"),
        ("matrix/solve", json!({"text": wide.repeat(1000)}), "1000000 payoffs"),
    ] {
        server.post(route, body).refuses(413, words);
    }
}

#[test]
fn bad_input_is_named_and_no_route_reads_a_file() {
    let server = Server::start("");
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for (route, body, words) in [
        ("dice/table", json!({"table": {"rules": manifest}}), "no rules are called"),
        ("dice/solves", json!({"out": "strategy.bluff"}), "unknown field `out`"),
        ("dice/table", json!({"bids": "4x4 3x4"}), "lowest legal raise"),
        ("dice/table", json!({"seat": 7, "hand": "12345"}), "no seat"),
        ("dice/table", json!({"hand": "12345", "risk": 2}), "risk"),
        ("dice/solves", json!({"table": {"dice": [1, 1, 1]}}), "bayes"),
        (
            "dice/table",
            json!({"model": "equilibrium", "hand": "1", "table": {"dice": [1, 1, 1]}}),
            "bayes",
        ),
        ("dice/solves", json!({"target": -1}), "target"),
        ("cards/table", json!({"n": -1}), "-1"),
        ("matrix/solve", json!({"text": "1,2\n3,4\n5"}), "line 3"),
    ] {
        server.post(route, body).refuses(400, words);
    }
    let headers = format!("{}Content-Length: 1\r\n", server.host());
    Response::read(server.open("POST /api/v1/cards/table", &headers, "{")).refuses(400, "JSON");
    server.get("dice/solves/0").refuses(404, "no longer");
}
