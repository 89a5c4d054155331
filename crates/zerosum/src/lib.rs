//! Two-player zero-sum matrix games, solved with a certificate.
//!
//! ```
//! let game = zerosum::Game::from_rows(&[[7.0, 2.0], [3.0, 5.0]])?;
//! let solution = game.solve()?;
//! assert!(solution.tight && (solution.value - 29.0 / 7.0).abs() < 1e-12);
//! assert!((solution.row[0] - 2.0 / 7.0).abs() < 1e-12);
//! # Ok::<(), zerosum::Error>(())
//! ```
//!
//! The row player maximises. Whatever method finds the strategies, they are checked against the
//! original payoffs, and the [`Solution`] carries the bounds that they prove.
//!
//! - [`Game`] holds floating-point payoffs, and [`ExactGame`] fractions.
//! - [`LabelledGame`] reads tables, arrays, JSON and Gambit's `.nfg`.
//! - [`solve_2x2`] and [`solve_2xn`] serve inner loops: no allocation, and no certificate.

mod analysis;
mod cascade;
mod certificate;
mod dense;
mod error;
mod exact;
mod exact_game;
mod game;
mod kernels;
mod lp;
mod options;
mod read;
mod scale;
mod search;
mod simplex;
mod solution;
mod stage;
mod sum;
mod tolerance;

pub use base::{Monitor, Progress, Silent};
pub use cells::{Decimal, Delimiter};
pub use error::Error;
pub use exact::ExactSolution;
pub use exact_game::ExactGame;
pub use game::Game;
pub use options::{Method, Options};
pub use read::{
    LabelledGame, LabelledSolution, Labels, Problem, ReadOptions, Skipped, SkippedKind,
};
pub use solution::{Analysis, Dominance, Solution};
pub use stage::{StageSolution, solve_2x2, solve_2xn};
// For Bluff's own page, which translates it. It may change in any release.
#[doc(hidden)]
pub use read::note::Note;
