//! A game with the words around it.

use serde::Serialize;

use super::Labels;
use crate::{Game, Solution};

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
