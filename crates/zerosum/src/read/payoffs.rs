//! Payoffs as they are read: as floats for speed, and as written for exact arithmetic.

use ndarray::Array2;

use super::{Problem, Spellings, number};
use crate::{Error, Game};

/// Collects a game's payoffs, row by row.
#[derive(Default)]
pub(super) struct Payoffs {
    pub(super) values: Vec<f64>,
    spellings: Spellings,
    /// Whether any float may differ from what was written.
    rounded: bool,
}

impl Payoffs {
    /// Adds a payoff in its plain spelling, or NaN to hold the place of one.
    pub(super) fn push(&mut self, plain: Option<&str>) -> Result<(), Problem> {
        let (value, is_exact) = plain.map_or(Ok((f64::NAN, true)), number::nearest)?;
        self.rounded |= !is_exact;
        self.push_value(value, plain.or(Some("")));
        Ok(())
    }

    /// Adds one of another's payoffs.
    pub(super) fn copy(&mut self, other: &Self, index: usize) {
        self.rounded |= other.rounded;
        self.push_value(other.values[index], other.spellings.get(index));
    }

    /// A payoff's plain spelling.
    pub(super) fn spelling(&self, index: usize) -> String {
        self.spellings.get(index).map_or_else(|| self.values[index].to_string(), str::to_owned)
    }

    fn push_value(&mut self, value: f64, plain: Option<&str>) {
        let count = self.values.len();
        let is_kept = self.spellings.ends.len() == count && count < Spellings::MAX_PAYOFFS;
        self.values.push(value);
        if let Some(plain) = plain.filter(|_| is_kept) {
            self.spellings.text.push_str(plain);
            self.spellings.ends.push(self.spellings.text.len());
        }
    }

    pub(super) fn into_game(mut self, columns: usize) -> Result<Game, Error> {
        let shape = (self.values.len().checked_div(columns).unwrap_or(0), columns);
        Game::check_shape(shape.0, shape.1)?;
        let spellings = (self.spellings.ends.len() == self.values.len()).then_some(self.spellings);
        self.values.shrink_to_fit();
        let matrix =
            Array2::from_shape_vec(shape, self.values).expect("readers refuse ragged rows");
        let game = Game::new(matrix)?;
        Ok(if self.rounded { game.rounded_from(spellings) } else { game })
    }
}
