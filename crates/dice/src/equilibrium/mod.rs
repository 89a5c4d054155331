//! Two-player equilibria, each with bounds that hold in the true game.
//!
//! ```
//! use dice::equilibrium::{Options, solve};
//! let game = dice::Game::new(dice::Rules::preset("plain")?, &[1, 1], 6)?;
//! let strategy = solve(&game, &Options::default().target(1e-3), &zerosum::Silent)?.strategy;
//! let bounds = strategy.verify(&zerosum::Silent)?;
//! assert!(bounds.lower < 4.0 / 9.0 && 4.0 / 9.0 < bounds.upper);
//! # Ok::<(), dice::Error>(())
//! ```

mod chart;
mod container;
mod error;
mod file;
mod header;
mod options;
mod overview;
mod policy;
mod quick;
mod solve;
mod solver;
mod spot;
mod strategy;
mod verify;

pub use chart::{
    Bluffing, ChallengeRow, ChallengeTable, Chart, CriticalOpening, Opening, OpeningFace,
    OpeningHabit, OpeningRow,
};
pub use error::{EquilibriumError, FileFault};
pub use options::Options;
pub use overview::Overview;
pub use policy::{Analysis, Policy};
pub use quick::{cache_file, quick};
pub use solve::{Mark, Solution, Stopped, resume, solve};
pub(crate) use spot::{Course, Spot};
pub use strategy::Strategy;
pub use verify::Certificate;

#[cfg(test)]
mod tests;
