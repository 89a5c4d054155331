//! The n+m+1 card guessing game: values, bluffing strategies and match-ups.
//!
//! ```
//! use cardgame::{Deck, Solution};
//! let solution = Solution::equilibrium(Deck::new(5, 5)?, &zerosum::Silent)?;
//! assert!((solution.value(5, 5) - 0.53885).abs() < 1e-5);
//! assert!((solution.mix(5, 5).bluff - 0.22293).abs() < 1e-5);
//! # Ok::<(), cardgame::Error>(())
//! ```

mod deck;
mod error;
mod grid;
mod limits;
mod meter;
mod naive;
mod solution;
mod stage;

pub use deck::Deck;
pub use error::Error;
pub use solution::Solution;
pub use stage::Mix;
