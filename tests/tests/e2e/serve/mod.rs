//! `bluff serve`, over HTTP. The page itself is tested in a browser, by `tests/browser`.

mod evening;
mod guards;
mod routes;
mod solves;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::Child;

use bluff_tests::bluff;
use serde_json::Value;

/// A server of the test's own, always reached over the loopback address.
pub struct Server {
    process: Child,
    url: String,
    port: u16,
    /// `/`, or `/TOKEN/`.
    base: String,
}

pub struct Response {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Server {
    pub fn start(arguments: &str) -> Self {
        let mut process = bluff(&format!("serve --port 0 {arguments}")).command().spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        let url = url.trim().to_owned();
        let (port, path) = url.rsplit_once(':').unwrap().1.split_once('/').unwrap();
        Self { process, port: port.parse().unwrap(), base: format!("/{path}"), url }
    }

    /// Sends a request, without waiting for the answer. `headers` each end in CRLF.
    fn open(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let request = format!("{line} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    fn open_post(&self, route: &str, body: &Value) -> TcpStream {
        let body = body.to_string();
        let headers = format!("{}Content-Length: {}\r\n", self.host(), body.len());
        self.open(&format!("POST {}api/v1/{route}", self.base), &headers, &body)
    }

    pub fn post(&self, route: &str, body: Value) -> Response {
        Response::read(self.open_post(route, &body))
    }

    pub fn get(&self, route: &str) -> Response {
        self.ask(&format!("GET {}api/v1/{route}", self.base), &self.host())
    }

    fn ask(&self, line: &str, headers: &str) -> Response {
        Response::read(self.open(line, headers, ""))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).expect("the server stops");
    }
}

impl Response {
    fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    /// Asserts a refusal with this status, whose message has these words.
    #[track_caller]
    fn refuses(&self, status: u16, words: &str) {
        let report: Value = serde_json::from_str(&self.body).unwrap();
        let message = report["error"]["message"].as_str().unwrap_or_default();
        assert!(self.status == status && message.contains(words), "{} {report}", self.status);
    }
}

/// The route of the solve or game that `answer` describes.
fn route_of(collection: &str, answer: &Value) -> String {
    format!("{collection}/{}", answer["id"].as_str().unwrap())
}
