//! Why a request was not served, as a status and a JSON document.

use app::Code;
use hyper::StatusCode;
use serde_json::{Map, Value, json};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the Host header does not name this server; use the URL that `bluff serve` printed")]
    ForeignHost,
    #[error("requests from other sites are refused")]
    ForeignOrigin,
    #[error("the token is missing or wrong; use the whole URL that `bluff serve` printed")]
    Token,
    #[error("the request is past this route's limit of {} KiB", limit >> 10)]
    Body { limit: usize },
    #[error("the request's body took too long to arrive")]
    SlowBody,
    #[error("the request's body is cut short or badly framed; send all that its headers announce")]
    BrokenBody,
    #[error(transparent)]
    Page(#[from] app::Error),
}

impl Refusal {
    /// `kind` and `line` let the page say it in another language.
    pub fn report(&self) -> (StatusCode, Value) {
        let (status, code) = self.status();
        let mut report = Map::from_iter([
            ("code".into(), code.into()),
            ("message".into(), self.to_string().into()),
        ]);
        if let Self::Page(error) = self {
            report.extend(error.kind.map(|kind| ("kind".into(), kind.into())));
            report.extend(error.line.map(|line| ("line".into(), line.into())));
        }
        (status, json!({ "error": report }))
    }

    fn status(&self) -> (StatusCode, &'static str) {
        match self {
            Self::ForeignHost | Self::ForeignOrigin => (StatusCode::FORBIDDEN, "foreign"),
            Self::Token => (StatusCode::FORBIDDEN, "token"),
            Self::Body { .. } => (StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            Self::SlowBody => (StatusCode::REQUEST_TIMEOUT, "too_slow"),
            Self::BrokenBody => (StatusCode::BAD_REQUEST, "bad_input"),
            Self::Page(error) => match error.code {
                Code::BadInput => (StatusCode::BAD_REQUEST, "bad_input"),
                Code::Failed => (StatusCode::INTERNAL_SERVER_ERROR, "failed"),
                Code::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
                Code::Busy => (StatusCode::TOO_MANY_REQUESTS, "busy"),
                Code::Forgotten => (StatusCode::NOT_FOUND, "forgotten"),
                Code::Unsolved => (StatusCode::CONFLICT, "unsolved"),
                Code::NoRoute => (StatusCode::NOT_FOUND, "no_route"),
                Code::NoMethod => (StatusCode::METHOD_NOT_ALLOWED, "no_route"),
            },
        }
    }
}
