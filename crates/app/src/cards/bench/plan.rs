//! The cases of a benchmark, and why some are skipped.

use std::fmt::Display;

use cardgame::{Deck, Method};
use serde::Serialize;

/// Each method is to solve each deck on each number of threads. The last two lists rise.
pub(super) struct Plan {
    pub methods: Vec<Method>,
    pub decks: Vec<Deck>,
    pub thread_counts: Vec<usize>,
    pub repeats: usize,
    pub budget: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Case {
    pub(super) method: Method,
    pub(super) deck: Deck,
    pub(super) threads: usize,
}

#[derive(Clone, Serialize)]
pub struct Skipped {
    pub method: Method,
    pub n: usize,
    pub m: usize,
    pub threads: usize,
    pub cause: Cause,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Budget,
    Limit,
}

impl Skipped {
    pub(super) fn new(
        Case { method, deck, threads }: Case,
        cause: Cause,
        why: impl Display,
    ) -> Self {
        Self { method, n: deck.n(), m: deck.m(), threads, cause, reason: why.to_string() }
    }
}

/// The memoised recursion of the game that a method solves.
pub(super) fn yardstick(method: Method) -> Method {
    if method.is_naive() { Method::NaiveMemo } else { Method::Memo }
}
