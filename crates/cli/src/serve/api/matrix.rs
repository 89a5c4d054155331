//! Solving a pasted matrix.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use zerosum::{LabelledGame, LabelledSolution, Method, Options, ReadOptions};

use super::{Reply, Shared};
use crate::serve::body::Body;
use crate::serve::{limits, work};

/// A game of at most this many rows and columns is sent back, to show how it was read.
const ECHOED_SIDE: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    text: String,
    #[serde(default)]
    exact: bool,
    #[serde(default)]
    layout: ReadOptions,
}

#[derive(Serialize)]
pub struct Answer {
    #[serde(flatten)]
    solution: LabelledSolution,
    payoffs: Option<Vec<Vec<f64>>>,
}

pub async fn solve(
    State(server): Shared,
    Body(request): Body<Request, { limits::MATRIX_BODY_BYTES }>,
) -> Reply<Answer> {
    // When the client leaves, this future is dropped, and `wanted` with it.
    let wanted = Arc::new(());
    let watch = Arc::downgrade(&wanted);
    let solve = move || {
        let read = LabelledGame::parse(&request.text, &request.layout)?;
        let (rows, columns) = read.game.shape();
        limits::PAYOFFS.check(rows * columns)?;
        let method = if request.exact { Method::Exact } else { Method::Auto };
        let options = Options::default().method(method).time_limit(limits::MATRIX_SECONDS);
        let solution = read.solve_with(&options, &|_| watch.strong_count() > 0)?;
        let echo = || read.game.payoffs().outer_iter().map(|row| row.to_vec()).collect();
        Ok(Answer { solution, payoffs: (rows.max(columns) <= ECHOED_SIDE).then(echo) })
    };
    server.matrix_solves.run(|| work::apart(solve)).await.map(Json)
}
