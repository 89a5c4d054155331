//! Liar's Dice: house rules, odds, advice, opponent models and certified equilibria.
//!
//! ```
//! let game = dice::Game::new(dice::Rules::preset("dahua")?, &[5, 5], 6)?;
//! let round = game.parse_round("three fours, 4x6")?;
//! assert_eq!(round.to_string(), "3x4 4x6");
//! # Ok::<(), dice::Error>(())
//! ```

mod bid;
mod compiled;
mod error;
mod game;
mod hand;
mod input;
mod order;
mod round;
pub mod rules;
mod tally;

pub use bid::{Action, Bid};
pub use compiled::{Compiled, Position, Seat};
pub use error::{Error, Illegal};
pub use game::Game;
pub use hand::Hand;
pub use round::Round;
pub use rules::Rules;
