//! Payoffs as they are read: as floats for speed, and as written for exact arithmetic.

use dashu_ratio::RBig;
use ndarray::Array2;

use super::{Problem, number};
use crate::{Error, Game};

/// The plain spelling of every payoff, row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spellings {
    text: String,
    ends: Vec<usize>,
}

impl Spellings {
    /// Spellings take more memory than the matrix, so a larger game keeps only its floats.
    pub(crate) const MAX_PAYOFFS: usize = 2_000_000;

    pub(crate) fn exact(&self, index: usize) -> RBig {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        number::exact(&self.text[start..self.ends[index]])
    }
}

/// Collects a game's payoffs, row by row.
#[derive(Default)]
pub(super) struct Payoffs {
    values: Vec<f64>,
    spellings: Spellings,
    rounded: bool,
}

impl Payoffs {
    /// Adds a payoff in its plain spelling.
    pub(super) fn push(&mut self, plain: &str) -> Result<(), Problem> {
        let (value, is_exact) = number::nearest(plain)?;
        self.values.push(value);
        self.rounded |= !is_exact;
        if self.values.len() <= Spellings::MAX_PAYOFFS {
            self.spellings.text.push_str(plain);
            self.spellings.ends.push(self.spellings.text.len());
        }
        Ok(())
    }

    pub(super) fn into_game(mut self, columns: usize) -> Result<Game, Error> {
        let shape = (self.values.len().checked_div(columns).unwrap_or(0), columns);
        Game::check_shape(shape.0, shape.1)?;
        let spellings = (self.values.len() <= Spellings::MAX_PAYOFFS).then_some(self.spellings);
        self.values.shrink_to_fit();
        let matrix =
            Array2::from_shape_vec(shape, self.values).expect("readers refuse ragged rows");
        let game = Game::new(matrix)?;
        Ok(if self.rounded { game.rounded_from(spellings) } else { game })
    }
}
