//! The n+m+1 card guessing game: values, bluffing strategies and match-ups.
//!
//! ```
//! use cardgame::{Deck, Solution};
//! let solution = Solution::equilibrium(Deck::new(5, 5)?, &zerosum::Silent)?;
//! assert!((solution.value(5, 5) - 0.53885).abs() < 1e-5);
//! assert!((solution.mix(5, 5).bluff - 0.22293).abs() < 1e-5);
//! # Ok::<(), cardgame::Error>(())
//! ```
//!
//! - [`Value`], [`Table`] and [`Turn`] answer one question each, by any [`Method`].
//! - [`Series`] sets the equilibrium beside the naive recursion, on ever larger decks.
//! - [`Solution`] holds every state of a game, for players to look up.

mod band;
mod closed;
mod deck;
mod enclosure;
mod error;
mod exact;
mod fractions;
mod grid;
mod limits;
mod lp;
mod memo;
mod method;
mod naive;
pub mod play;
mod series;
mod solution;
mod stage;
mod survey;
mod sweep;
mod table;
mod taylor;
mod turn;
mod value;
mod walk;
mod window;

pub use deck::Deck;
pub use error::Error;
pub use method::Method;
pub use series::{Series, SeriesRow};
pub use solution::Solution;
pub use stage::Mix;
pub use table::{Show, Table};
pub use turn::Turn;
pub use value::Value;
pub use window::Window;
