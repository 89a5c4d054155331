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

// The layers, in order. Each imports only those before it, which `tests/dice/layers.rs` checks.
pub mod rules;

mod input;

mod odds;

pub mod policy;

mod opponents;

pub mod equilibrium;

mod advice;

mod play;

// Public for Bluff's own front ends, which keep the files. It may change in any release.
#[doc(hidden)]
pub mod store;

mod api;

pub use advice::{
    Advice, AdviceOptions, Adviser, Belief, Card, CardRow, CardSection, Choice, Footing, Guarantee,
    HandRow, Model, Opponent, Reason,
};
pub use api::{Error, Player, parse_cups};
pub use odds::{FaceOdds, Odds, Square};
pub use opponents::{Doubtful, Estimate, Habits, Learnt, Log, Profile, Profiles};
pub use play::{
    ArenaOptions, Contender, Decision, Entrant, Learning, MixOptions, Rate, Review, Session,
    ThresholdMix, Tournament, View, Weighted,
};
pub use policy::{Grade, GradeOptions, Leak, ThresholdPolicy};
pub use rules::{
    Action, Bid, Call, Compiled, Game, Hand, Illegal, Match, Position, Referee, Round, Rules,
    Scoreboard, Seat, Showdown,
};
