//! Games from text: tables, arrays, JSON and Gambit's `.nfg`.

mod json;
mod labels;
mod literal;
mod nfg;
pub(crate) mod note;
mod number;
mod options;
mod payoffs;
mod problem;
mod sums;
mod table;

use serde::Serialize;

use crate::{Error, Game, Monitor, Options, Solution};
pub use labels::{Labels, Skipped, SkippedKind};
use literal::Literal;
pub use options::{Decimal, Delimiter, ReadOptions};
pub(crate) use payoffs::Spellings;
pub use problem::Problem;
use problem::excerpt;

/// A game as read from text.
///
/// Its bounds and exact answers hold for the payoffs as written: `0.1` is one tenth.
///
/// ```
/// use zerosum::{LabelledGame, Method, Options, ReadOptions, Silent};
/// let game = LabelledGame::parse(";left;right\nup;0,1;0\ndown;0;1/3", &ReadOptions::default())?;
/// let answer = game.solve_with(&Options::default().method(Method::Exact), &Silent)?;
/// assert_eq!(answer.solution.exact.unwrap(), "1/13");
/// assert_eq!(answer.labels.row(1), "down");
/// # Ok::<(), zerosum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LabelledGame {
    /// The payoffs.
    pub game: Game,
    /// The words around them.
    pub labels: Labels,
}

/// A solution with its game's labels. It serialises as one flat object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LabelledSolution {
    /// The answer.
    #[serde(flatten)]
    pub solution: Solution,
    /// The game's labels.
    #[serde(flatten)]
    pub labels: Labels,
}

impl LabelledGame {
    /// The longest text that is read: 2 GiB.
    pub const MAX_BYTES: u64 = 2 << 30;

    /// Reads a table, an array in square brackets or a Gambit `.nfg` game, whichever the text is.
    ///
    /// [`files::decode`](crate::files::decode) turns the bytes of a file into text.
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

    /// Solves the game, as [`Game::solve_with`] does, and attaches the labels.
    pub fn solve_with(
        &self,
        options: &Options,
        monitor: &dyn Monitor,
    ) -> Result<LabelledSolution, Error> {
        let solution = self.game.solve_with(options, monitor)?;
        Ok(LabelledSolution { solution, labels: self.labels.clone() })
    }
}
