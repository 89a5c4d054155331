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

mod advice;
mod bid;
mod compiled;
pub mod equilibrium;
mod error;
mod game;
mod hand;
mod input;
mod odds;
mod opponents;
mod order;
mod play;
mod round;
pub mod rules;
mod tally;
mod thresholds;

pub use advice::{Advice, AdviceOptions, Belief, Choice, Footing, Guarantee, Model, Reason};
pub use bid::{Action, Bid};
pub use compiled::{Compiled, Position, Seat};
pub use error::{Error, Illegal};
pub use game::Game;
pub use hand::Hand;
pub use input::parse_cups;
pub use odds::{FaceOdds, Odds, Square};
pub use opponents::{Estimate, Habits, Learnt, Log, Profile, Profiles};
pub use play::{
    ArenaOptions, Decision, Entrant, Learning, Player, Rate, Review, Session, Showdown, Tournament,
    View,
};
pub use round::Round;
pub use rules::Rules;
pub use thresholds::{
    Card, CardRow, CardSection, HandRow, MixOptions, ThresholdMix, ThresholdPolicy, Weighted,
};
