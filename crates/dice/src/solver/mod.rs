//! Finds an equilibrium of a two-player round, by CFR+ inside a double oracle.
//!
//! Five dice each have 2⁶⁰ histories, so counterfactual regret minimisation (CFR) cannot visit them all. As in
//! a double oracle (McMahan, Gordon and Blum 2003; for game trees, Bošanský et al. 2014), it runs on a
//! *restricted game*, and best responses in the full game say what to add to that. A hand may always
//! challenge, and has only the raises that the restricted game lists for it.
//!
//! The work goes in *epochs*, and [`Solver::step`] runs a few of them:
//!
//! 1. `cfr` runs some tens of iterations of CFR+ (Tammelin 2014) on the restricted game in `tree`.
//! 2. `oracle` computes best responses over every legal bid, and notes the raises that the tree lacks.
//! 3. `grow` adds each raise whose gain exceeds a falling threshold, and removes raises that go unplayed.
//! 4. `transfer` copies well-used lines from each of the two searches to the other.
//!
//! Then `export` turns the average strategies into plans, and the verifier in `strategy` bounds them.
//!
//! It departs from the usual double oracle in three main ways. The restricted game is never solved to the end,
//! since regrets carry over from epoch to epoch. Each seat has a restricted game of its own (`seat_search`).
//! And a seat answers several of the other's low bids alike until it pays to tell them apart (`merge`).
//! `docs/methods/dice-solver.md` gives the reasons.

mod cfr;
mod dense;
mod export;
mod flat_game;
mod gadget;
mod grow;
mod locked;
mod merge;
mod options;
mod oracle;
mod payoffs;
mod pieces;
mod search;
mod seat_search;
mod solution;
mod solve;
mod split;
mod transfer;
mod tree;
pub(crate) mod tuning;

pub(crate) use flat_game::FlatGame;
pub(crate) use gadget::Gadget;
pub use options::{Limits, Options};
pub(crate) use payoffs::FixedPayoffs;
pub(crate) use search::Search;
pub(crate) use seat_search::{Counters, SeatSearch, threshold};
pub use solution::{BoundsSample, Solution, Stopped};
pub(crate) use solve::{BASE_BYTES, cutoff, fixed_bytes, next_evaluation};
pub use solve::{Solver, solve};
pub(crate) use tree::{Entry, Node, START};
