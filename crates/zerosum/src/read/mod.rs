//! Games from text: tables, JSON and Gambit's `.nfg`.

mod json;
mod layout;
mod nfg;
mod number;
mod options;
mod payoffs;
mod problem;
mod records;
mod table;

use base::words::Setting;
use serde::Serialize;

use crate::{Error, Game, Monitor, Options, Solution};
pub use options::{Decimal, Delimiter, ReadOptions};
pub(crate) use payoffs::Spellings;
pub use problem::Problem;
use problem::excerpt;

/// The words that came with a game. They are the user's text: escape them before showing them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Labels {
    /// What stood above the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The names of the row player and the column player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<[String; 2]>,
    /// One label for each row.
    #[serde(rename = "row_labels", skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<String>>,
    /// One label for each column.
    #[serde(rename = "column_labels", skip_serializing_if = "Option::is_none")]
    pub columns: Option<Vec<String>>,
    /// What the user should know about how the text was read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Labels {
    /// Each note, with the setting of [`ReadOptions`] that would read the text the other way.
    pub fn remarks(&self) -> impl Iterator<Item = (&str, Option<Setting>)> {
        let setting = |note: &str| layout::DOUBTS.iter().find(|doubt| doubt.0 == note);
        self.notes.iter().map(move |note| (&**note, setting(note).map(|doubt| doubt.1)))
    }

    /// The label of the row at `index`, or else its number, counting from 1.
    pub fn row(&self, index: usize) -> String {
        label(self.rows.as_deref(), index)
    }

    /// The label of the column at `index`, or else its number, counting from 1.
    pub fn column(&self, index: usize) -> String {
        label(self.columns.as_deref(), index)
    }
}

fn label(labels: Option<&[String]>, index: usize) -> String {
    let given = labels.and_then(|labels| labels.get(index)).filter(|label| !label.is_empty());
    given.cloned().unwrap_or_else(|| (index + 1).to_string())
}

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

    /// Reads a table, a JSON array of rows or a Gambit `.nfg` game, whichever the text is.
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
