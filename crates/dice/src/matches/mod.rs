//! A match of two players: a strategy for each of its rounds, and what they prove together.
//!
//! A match is a stochastic game whose *stages* are the tables that it can come to. Winning a round is all that
//! matters within it, so each stage is solved as a single round. Backward induction then carries the rounds'
//! bounds to the match, in affine arithmetic so that errors which cancel are not counted twice.
//! `docs/methods/dice-matches.md` has the argument.

mod affine;
mod bounds;
mod graph;
mod solve;
mod strategy;

pub use bounds::MatchBounds;
pub use solve::{MatchSolution, MatchSolver};
pub use strategy::{MatchRound, MatchStrategy, MatchValues};
