//! Games from text: tables, arrays, JSON and Gambit's `.nfg`.

mod json;
mod labelled;
mod labels;
mod literal;
mod nfg;
pub(crate) mod note;
mod number;
mod options;
mod payoffs;
mod place;
mod problem;
mod spellings;
mod sums;
mod table;

use crate::{Error, Monitor, Options};
pub use labelled::{LabelledGame, LabelledSolution};
pub use labels::{Labels, Skipped, SkippedKind};
use literal::Literal;
pub use options::{Decimal, Delimiter, ReadOptions};
pub use problem::Problem;
use problem::excerpt;
pub(crate) use spellings::Spellings;

impl LabelledGame {
    /// The longest text that is read: 2 GiB.
    pub const MAX_BYTES: u64 = 2 << 30;

    /// Reads a table, an array in square brackets or a Gambit `.nfg` game, whichever the text is.
    ///
    /// The text must be decoded already.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Self, Error> {
        if text.len() as u64 > Self::MAX_BYTES {
            return Err(Error::TooLong);
        }
        let text = text.trim_start_matches('\u{feff}');
        if let Some(offset) = text.find('\0') {
            Err(Problem::NotText.at(text, offset, None))
        } else if nfg::recognises(text) {
            nfg::parse(text)
        } else if let Some(literal) = Literal::find(text).filter(|_| !json::is_valid(text)) {
            literal.parse(options)
        } else if json::recognises(text) {
            json::parse(text)
        } else {
            table::parse(text, options)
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
