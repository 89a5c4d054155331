//! Why a request was not served, as a status and a JSON document.

use app::Code;
use hyper::StatusCode;
use serde_json::{Value, json};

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
    pub fn report(&self) -> (StatusCode, Value) {
        let (status, code) = match self {
            Self::ForeignHost | Self::ForeignOrigin => (StatusCode::FORBIDDEN, "foreign"),
            Self::Token => (StatusCode::FORBIDDEN, "token"),
            Self::Body { .. } => (StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            Self::SlowBody => (StatusCode::REQUEST_TIMEOUT, "too_slow"),
            Self::BrokenBody => (StatusCode::BAD_REQUEST, "bad_input"),
            Self::Page(error) => return (status(error.code), error.report()),
        };
        (status, json!({ "error": { "code": code, "message": self.to_string() } }))
    }
}

fn status(code: Code) -> StatusCode {
    match code {
        Code::BadInput => StatusCode::BAD_REQUEST,
        Code::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::Busy => StatusCode::TOO_MANY_REQUESTS,
        Code::Forgotten | Code::NoRoute => StatusCode::NOT_FOUND,
        Code::Unsolved => StatusCode::CONFLICT,
        Code::NoMethod => StatusCode::METHOD_NOT_ALLOWED,
    }
}
