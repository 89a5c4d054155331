//! HTTP: connections in, and the page's files and routes out.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use app::page::{Page, Reply};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};

use super::assets;
use super::guard::{Guard, HEADERS};
use super::refusal::Refusal;

/// A connection is closed if its next request's headers take longer.
const HEADER_TIME: Duration = Duration::from_secs(10);
const BODY_TIME: Duration = Duration::from_secs(20);

/// The pause after a connection could not be accepted, as when no file descriptor is left.
const BREATHER: Duration = Duration::from_millis(100);

const JSON: &str = "application/json";

type Response = hyper::Response<Full<Bytes>>;

struct Server {
    guard: Guard,
    page: Page,
}

/// One thread moves all the bytes, and every computation runs elsewhere.
pub fn serve(listener: TcpListener, guard: Guard, page: Page) -> io::Result<()> {
    let server = Arc::new(Server { guard, page });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(BREATHER).await;
                continue;
            };
            let arrival = stream.local_addr().ok().map(|address| address.ip().to_canonical());
            let server = Arc::clone(&server);
            let service = service_fn(move |request| Arc::clone(&server).respond(request, arrival));
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
        }
    })
}

impl Server {
    async fn respond(
        self: Arc<Self>,
        request: Request<Incoming>,
        arrival: Option<IpAddr>,
    ) -> Result<Response, Infallible> {
        let mut response = self.route(request, arrival).await.unwrap_or_else(|refusal| {
            let (status, report) = refusal.report();
            response(status, JSON, report.to_string())
        });
        response
            .headers_mut()
            .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
        Ok(response)
    }

    async fn route(
        self: Arc<Self>,
        request: Request<Incoming>,
        arrival: Option<IpAddr>,
    ) -> Result<Response, Refusal> {
        let (request, body) = request.into_parts();
        self.guard.check(&request.headers, request.uri.path(), arrival)?;
        let method = if request.method == Method::HEAD { Method::GET } else { request.method };
        let path = &request.uri.path()[self.guard.base().len()..];
        if path.is_empty() {
            // The page's links are relative, so they keep the token only if a slash follows it.
            let mut moved = response(StatusCode::TEMPORARY_REDIRECT, "text/plain", "");
            let place = HeaderValue::try_from(format!("{}/", self.guard.base()))
                .map_err(app::Error::failed)?;
            moved.headers_mut().insert(header::LOCATION, place);
            return Ok(moved);
        }
        let Some(route) = path.strip_prefix("/api/v1/").map(str::to_owned) else {
            return match path.strip_prefix('/').and_then(assets::find) {
                Some((kind, content)) if method == Method::GET => {
                    Ok(response(StatusCode::OK, kind, content))
                }
                file => Err(Page::no_route(file.is_some()).into()),
            };
        };
        let body = read(body, Page::body_limit(&route)).await?;
        // When the client leaves, this future is dropped, and `wanted` with it.
        let wanted = Arc::new(());
        let watch = Arc::downgrade(&wanted);
        let monitor = Arc::new(move |_| watch.strong_count() > 0);
        let answer = tokio::task::spawn_blocking(move || {
            self.page.call(method.as_str(), &route, &body, monitor)
        });
        Ok(match answer.await.map_err(app::Error::failed)?? {
            Reply::Json(text) => response(StatusCode::OK, JSON, text),
            Reply::File(bytes) => response(StatusCode::OK, "application/octet-stream", bytes),
        })
    }
}

/// A body of at most `limit` bytes. One that says it is longer is refused before it is read.
async fn read(body: Incoming, limit: usize) -> Result<Bytes, Refusal> {
    if body.size_hint().lower() > limit as u64 {
        return Err(Refusal::Body { limit });
    }
    let reading = tokio::time::timeout(BODY_TIME, Limited::new(body, limit).collect());
    let body = reading.await.map_err(|_| Refusal::SlowBody)?;
    match body {
        Ok(body) => Ok(body.to_bytes()),
        Err(cause) if cause.is::<LengthLimitError>() => Err(Refusal::Body { limit }),
        Err(_) => Err(Refusal::BrokenBody),
    }
}

fn response(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}
