//! Checks of play against the rules alone.

mod brute_force;
mod figures;
mod input;
mod sessions;
mod tree;

use base::Silent;

use super::{Builtin, Player};
use crate::Deck;

/// Two exact computations of one probability agree this closely.
const ROUNDING: f64 = 1e-12;

/// A seeded simulation lies within this many standard errors of the truth.
const SIGMAS: f64 = 4.5;

/// Every built-in strategy, and parameters that make each behave differently.
fn strategies() -> Vec<Builtin> {
    let more = "uniform:0.6,echo:unshown,fixed:0.7:0.4,adaptive:1:3,adaptive:0.5:2:folk";
    Builtin::ALL.iter().copied().chain(Builtin::parse_list(more).unwrap()).collect()
}

fn deck(n: usize, m: usize, hidden: usize) -> Deck {
    Deck::new(n, m).unwrap().with_hidden(hidden).unwrap()
}

fn player(name: &str, deck: Deck) -> Player {
    Player::builtin(name.parse().unwrap(), deck, &Silent).unwrap()
}

#[track_caller]
fn assert_close(actual: f64, expected: f64, tolerance: f64, case: impl std::fmt::Debug) {
    assert!((actual - expected).abs() <= tolerance, "{case:?}: {actual} against {expected}");
}
