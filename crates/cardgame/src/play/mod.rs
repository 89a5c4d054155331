//! The game with real cards: a referee, strategies, match-ups, advice and a game to play.
//!
//! ```
//! use cardgame::{Deck, play::{Builtin, Player, match_up}};
//! let deck = Deck::new(5, 5)?;
//! let naive = Player::builtin(Builtin::Naive, deck, &zerosum::Silent)?;
//! let bluffer = Player::builtin("always-bluff".parse()?, deck, &zerosum::Silent)?;
//! assert_eq!(match_up(deck, &bluffer, &naive, 0, &zerosum::Silent)?.win, 1.0);
//! # Ok::<(), cardgame::play::Error>(())
//! ```
//!
//! A strategy of your own is a [`Policy`], which is evaluated exactly, or a [`Strategy`], which
//! sees every card and may learn, and is simulated.

mod adaptive;
mod advise;
mod builtin;
mod chance;
mod compare;
mod error;
mod exact;
mod history;
mod limits;
mod moves;
mod names;
mod player;
mod policies;
mod policy;
mod probe;
mod rates;
mod referee;
mod response;
mod review;
mod seat;
mod session;
mod simulate;
mod strategy;
#[cfg(test)]
mod tests;
mod tree;
mod view;

pub use advise::{Advice, Recommendation, advise};
pub use builtin::Builtin;
pub use chance::Chance;
pub use compare::{Claims, Comparison, Figure, by_size, compare, match_up, worst_case};
pub use error::Error;
pub use history::Position;
pub use moves::{Action, Move, Turn};
pub use player::Player;
pub use policy::{Last, Plan, Policy, Situation};
pub use referee::{Outcome, Referee};
pub use review::{Decision, Prospect, Review};
pub use seat::{Card, Seat};
pub use session::{Session, Snapshot};
pub use simulate::{Schedule, Simulation, simulate};
pub use strategy::Strategy;
pub use tree::{Guess, tree};
pub use view::View;
