//! Games from text: tables, arrays, JSON and Gambit's `.nfg`.
//!
//! [`table`], [`list`] and [`array`] each find where the payoffs stand, and [`game`] reads them.

mod array;
mod cell;
mod chart;
mod edges;
mod game;
mod grid;
mod holes;
mod labelled;
mod labels;
mod layout;
mod list;
mod nfg;
mod notation;
pub(crate) mod note;
mod number;
mod options;
mod payoffs;
mod place;
mod problem;
mod results;
mod spellings;
mod summary;
mod sums;
mod table;

use crate::{Error, Monitor, Options};
pub use labelled::{LabelledGame, LabelledSolution};
pub use labels::{Labels, Skipped, SkippedKind};
pub use options::ReadOptions;
pub use problem::Problem;
use problem::excerpt;
pub(crate) use spellings::Spellings;

impl LabelledGame {
    /// The longest text that is read: 2 GiB.
    pub const MAX_BYTES: u64 = 2 << 30;

    /// Reads a table, an array, a JSON object or a Gambit `.nfg` game, whichever the text is.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        if text.len() as u64 > Self::MAX_BYTES {
            Err(Error::TooLong)
        } else if nfg::recognises(text) {
            nfg::parse(text)
        } else {
            array::parse(text, options).unwrap_or_else(|| table::parse(text, options))
        }
    }

    /// Solves the game, as [`Game::solve_with`](crate::Game::solve_with) does, and attaches the labels.
    pub fn solve_with(
        &self,
        options: &Options,
        monitor: &dyn Monitor,
    ) -> Result<LabelledSolution, Error> {
        let solution = self.game.solve_with(options, monitor)?;
        Ok(LabelledSolution { solution, labels: self.labels.clone() })
    }
}
