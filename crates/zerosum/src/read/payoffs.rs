//! Payoffs as they are read: as floats for speed, and as written for exact arithmetic.

use ndarray::{Array2, ArrayView2};

use super::{Problem, Spellings, number};
use crate::{Error, Game};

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
        self.rounded |= !is_exact;
        self.push_spelt(value, Some(plain));
        Ok(())
    }

    /// Holds the place of a payoff that [`Self::select`] will fill in or leave out.
    pub(super) fn push_unknown(&mut self) {
        self.push_spelt(f64::NAN, Some(""));
    }

    fn push_spelt(&mut self, value: f64, plain: Option<&str>) {
        let is_kept =
            self.spellings.ends.len() == self.len() && self.len() < Spellings::MAX_PAYOFFS;
        self.values.push(value);
        if let Some(plain) = plain.filter(|_| is_kept) {
            self.spellings.text.push_str(plain);
            self.spellings.ends.push(self.spellings.text.len());
        }
    }

    pub(super) fn last(&self) -> f64 {
        self.values.last().copied().unwrap_or(f64::NAN)
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    /// The payoffs, with NaN for the unknown ones.
    pub(super) fn view(&self, columns: usize) -> ArrayView2<'_, f64> {
        ArrayView2::from_shape((self.len() / columns, columns), &self.values)
            .expect("rows are whole")
    }

    /// The payoffs at these indices, with the plain spelling `unknown` for the unknown ones.
    pub(super) fn select(&self, indices: impl Iterator<Item = usize>, unknown: &str) -> Self {
        let filling = number::nearest(unknown).unwrap_or((f64::NAN, true));
        let mut kept = Self { rounded: self.rounded || !filling.1, ..Self::default() };
        for index in indices {
            match self.values[index] {
                value if value.is_nan() => kept.push_spelt(filling.0, Some(unknown)),
                value => kept.push_spelt(value, self.spellings.get(index)),
            }
        }
        kept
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
