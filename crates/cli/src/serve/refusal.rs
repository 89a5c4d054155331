//! Why a request was not served, as a status and a JSON document.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use zerosum::Problem;

use super::limits::Limit;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the Host header does not name this server; use the URL that `bluff serve` printed")]
    ForeignHost,
    #[error("requests from other sites are refused")]
    ForeignOrigin,
    #[error("the token is missing or wrong; use the whole URL that `bluff serve` printed")]
    Token,
    #[error("there is nothing here; the page is at the URL that `bluff serve` printed")]
    NoRoute,
    #[error("this route does not take that method")]
    Method,
    #[error("the request is past this route's limit of {} KiB", limit >> 10)]
    Body { limit: usize },
    #[error("the request's body took too long to arrive")]
    SlowBody,
    #[error("the request is not the JSON that this route takes: {0}")]
    Json(serde_json::Error),
    #[error("the page takes at most {} {}, not {asked}; the `bluff` commands go further", limit.most, limit.what)]
    Size { limit: Limit, asked: usize },
    #[error("{limit} {what} are already running; wait for one to end, or cancel it")]
    Busy { what: &'static str, limit: usize },
    #[error("the server no longer has that {what}; start a new one")]
    Forgotten { what: &'static str },
    #[error("that solve has no strategy: it is still running, or it failed")]
    Unsolved,
    #[error("the equilibrium model needs a strategy; give the id of a finished solve as `solve`")]
    NoSolve,
    #[error(transparent)]
    Matrix(#[from] zerosum::Error),
    #[error(transparent)]
    Cards(#[from] cardgame::Error),
    #[error(transparent)]
    CardPlay(#[from] cardgame::play::Error),
    #[error(transparent)]
    Dice(#[from] dice::Error),
    #[error("the server failed: {0}")]
    Internal(String),
}

/// A refusal as a client sees it. `kind` and the place let the page say it in another language.
#[derive(Serialize)]
struct Report {
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl Refusal {
    pub fn internal(cause: impl Display) -> Self {
        Self::Internal(cause.to_string())
    }

    fn report(&self) -> Report {
        let line = match self {
            Self::Matrix(zerosum::Error::Unreadable { line, .. }) => Some(*line),
            _ => None,
        };
        Report { code: self.status().1, message: self.to_string(), kind: self.kind(), line }
    }

    fn status(&self) -> (StatusCode, &'static str) {
        let library = |is_bad_input| match is_bad_input {
            true => (StatusCode::BAD_REQUEST, "bad_input"),
            false => (StatusCode::INTERNAL_SERVER_ERROR, "failed"),
        };
        match self {
            Self::ForeignHost | Self::ForeignOrigin => (StatusCode::FORBIDDEN, "foreign"),
            Self::Token => (StatusCode::FORBIDDEN, "token"),
            Self::NoRoute => (StatusCode::NOT_FOUND, "no_route"),
            Self::Method => (StatusCode::METHOD_NOT_ALLOWED, "no_route"),
            Self::Body { .. } | Self::Size { .. } => (StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            Self::SlowBody => (StatusCode::REQUEST_TIMEOUT, "too_slow"),
            Self::Busy { .. } => (StatusCode::TOO_MANY_REQUESTS, "busy"),
            Self::Forgotten { .. } => (StatusCode::NOT_FOUND, "forgotten"),
            Self::Unsolved => (StatusCode::CONFLICT, "unsolved"),
            Self::Json(_) | Self::NoSolve => library(true),
            Self::Matrix(error) => library(error.is_bad_input()),
            Self::Cards(error) => library(error.is_bad_input()),
            Self::CardPlay(error) => library(error.is_bad_input()),
            Self::Dice(error) => library(error.is_bad_input()),
            Self::Internal(_) => library(false),
        }
    }

    /// Names the mistakes that can be made with the page's own controls.
    fn kind(&self) -> Option<&'static str> {
        Some(match self {
            Self::Matrix(zerosum::Error::Empty) => "no_payoffs",
            Self::Matrix(zerosum::Error::Unreadable { problem, .. }) => match problem {
                Problem::EmptyCell => "empty_cell",
                Problem::NotANumber(_) | Problem::NotFinite(_) => "not_a_number",
                Problem::Ragged { .. } | Problem::LabelCount { .. } => "ragged",
                Problem::AmbiguousNumber(_)
                | Problem::SplitNumber(_)
                | Problem::AmbiguousRowLabels(_)
                | Problem::AmbiguousHeader
                | Problem::SplitLabel(_) => "ambiguous",
                _ => "unreadable",
            },
            Self::Dice(dice::Error::ZhaiWithoutWildOnes) => "zhai_without_wild_ones",
            Self::Dice(dice::Error::ZhaiWithHalvedOnes) => "zhai_with_halved_ones",
            Self::Dice(dice::Error::Loop { .. }) => "loop",
            Self::Dice(dice::Error::NoOpening { .. }) => "no_opening",
            Self::Dice(dice::Error::IllegalBid { .. }) => "illegal_bid",
            Self::Dice(dice::Error::Rerolled { .. }) => "rerolled",
            _ => return None,
        })
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status().0, Json(serde_json::json!({ "error": self.report() }))).into_response()
    }
}
