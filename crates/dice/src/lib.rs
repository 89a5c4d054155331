//! Liar's Dice: house rules, odds, advice, opponent models and certified equilibria.
//!
//! ```
//! let game = dice::Game::new(dice::Rules::preset("dahua")?, &[5, 5], 6)?;
//! let round = game.parse_round("three fours, 4x6")?;
//! let hand = game.parse_hand(game.turn(&round), "12336")?;
//! let odds = game.odds(&round, Some((0, &hand)))?;
//! assert_eq!(odds.exact.as_deref(), Some("131/243"));
//! # Ok::<(), dice::Error>(())
//! ```
//!
//! [`Referee`] runs a round and [`Match`] a match, [`policy::Policy`] is a player of your own, and [`equilibrium`] solves.

// The layers, in order. Each imports only those before it, which a test checks.
mod error;

mod rules;

mod input;

mod odds;

pub mod policy;

mod opponents;

mod strategy;

mod solver;

mod resolve;

mod exploit;

mod matches;

mod advice;

mod play;

mod format;

pub use advice::{
    Advice, AdviceOptions, Adviser, Belief, Card, CardCell, CardHint, CardLookup, CardMove,
    CardPolicy, CardRow, CardTerms, CardText, Choice, Footing, Guarantee, HandRow, Model, OddsRow,
    OddsSection, OddsTable, Opponent, Reason,
};
pub use base::{Budget, Monitor, Progress, Silent, Stop};
pub use error::{Error, FormatError, InputError, LogError, PlayError, RulesError, SolveError};
pub use input::Log;
pub use odds::{FaceOdds, Odds};
pub use opponents::{Doubtful, Estimate, Habits, Learnt, Profile, Profiles};
pub use play::{
    ArenaOptions, Decision, Learning, Player, Rate, Review, Score, Session, Tournament, View,
};
pub use policy::{grade::Grade, leaks::Leak};
pub use rules::{
    Action, Bid, Call, Game, Hand, Match, Referee, Round, Rules, Scoreboard, Showdown, Standing,
};

/// Two-player equilibria, each with bounds that hold in the full game.
///
/// ```
/// use dice::equilibrium::{Options, solve};
/// let game = dice::Game::new(dice::Rules::preset("plain")?, &[1, 1], 6)?;
/// let bounds = solve(&game, &Options::default().target(1e-3), &dice::Silent)?.certificate;
/// assert!(bounds.lower < 4.0 / 9.0 && 4.0 / 9.0 < bounds.upper);
/// # Ok::<(), dice::Error>(())
/// ```
pub mod equilibrium {
    pub use crate::exploit::{Exploit, ExploitOptions, Tradeoff};
    pub use crate::format::MatchIndex;
    pub use crate::matches::{
        MatchBounds, MatchRound, MatchSolution, MatchSolver, MatchStrategy, MatchValues,
    };
    pub use crate::resolve::Resolver;
    pub use crate::solver::{BoundsSample, Limits, Options, Solution, Solver, Stopped, solve};
    pub use crate::strategy::chart::*;
    pub use crate::strategy::{Analysis, Certificate, Locks, Mixes, Strategy};
}

#[cfg(test)]
mod tests;
