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
mod error;
mod exploit;
pub(crate) mod lock;
mod matches;
pub(crate) mod options;
mod overview;
pub(crate) mod plan;
mod policy;
mod resolve;
mod solve;
pub(crate) mod solver;
pub(crate) mod strategy;
mod track;
mod verify;

pub use chart::{
    Bluffing, ChallengeRow, ChallengeTable, Chart, CriticalOpening, Opening, OpeningFace,
    OpeningHabit, OpeningRow,
};
pub(crate) use error::Error;
pub use error::{EquilibriumError, FileFault};
pub(crate) use exploit::Study;
pub use exploit::{Exploit, ExploitOptions, Tradeoff};
pub(crate) use matches::Ladder;
pub use matches::{
    MatchBounds, MatchRound, MatchSolution, MatchSolver, MatchStrategy, MatchValues,
};
pub use options::{Limits, Options, budget};
pub use overview::Overview;
pub(crate) use policy::AsStored;
pub use policy::{Analysis, Policy};
pub(crate) use resolve::Stage;
pub use resolve::TOLERANCE;
pub use solve::{Mark, Solution, Stopped};
pub use solver::{Locks, Solver, check_solvable};
pub use strategy::Strategy;
pub use verify::Certificate;
pub(crate) use verify::{answered, verify};

pub use crate::api::equilibrium::solve;

#[cfg(test)]
mod tests;
