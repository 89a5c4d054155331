//! A validated matrix of payoffs.

use dashu_ratio::RBig;
use ndarray::{Array2, ArrayView2};

use crate::Error;
use crate::read::Spellings;

/// A zero-sum game: a non-empty matrix of the row player's payoffs, all finite.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Always row by row in memory.
    payoffs: Array2<f64>,
    /// The least magnitude of a non-zero payoff, or infinity.
    smallest: f64,
    origin: Origin,
}

/// What the true payoffs are.
#[derive(Clone, Debug, PartialEq)]
enum Origin {
    /// The floats themselves.
    Floats,
    /// Numbers in a text, to which the floats are nearest. A large game does not keep them.
    Text(Option<Spellings>),
}

impl Game {
    /// The most payoffs that a game may have: 10,000 × 10,000, or any other shape.
    pub const MAX_PAYOFFS: usize = 100_000_000;

    /// Refuses a shape that no game may have, before its payoffs are gathered.
    pub fn check_shape(rows: usize, columns: usize) -> Result<(), Error> {
        match rows.saturating_mul(columns) {
            0 => Err(Error::Empty),
            1..=Self::MAX_PAYOFFS => Ok(()),
            _ => {
                let advice = "; leave out some strategies";
                Err(Error::TooLarge { rows, columns, limit: Self::MAX_PAYOFFS, advice })
            }
        }
    }

    /// Takes the row player's payoffs.
    pub fn new(payoffs: Array2<f64>) -> Result<Self, Error> {
        let (rows, columns) = payoffs.dim();
        Game::check_shape(rows, columns)?;
        let payoffs = if payoffs.is_standard_layout() {
            payoffs
        } else {
            payoffs.as_standard_layout().into_owned()
        };
        let mut smallest = f64::INFINITY;
        for (index, &payoff) in payoffs.iter().enumerate() {
            if !payoff.is_finite() {
                let (row, column) = (index / columns + 1, index % columns + 1);
                return Err(Error::NotFinite { row, column, payoff });
            }
            if payoff != 0.0 && payoff.abs() < smallest {
                smallest = payoff.abs();
            }
        }
        Ok(Self { payoffs, smallest, origin: Origin::Floats })
    }

    /// Copies the row player's payoffs from rows of equal length.
    pub fn from_rows<R: AsRef<[f64]>>(rows: &[R]) -> Result<Self, Error> {
        Self::new(stack(rows)?)
    }

    /// The row player's payoffs.
    pub fn payoffs(&self) -> ArrayView2<'_, f64> {
        self.payoffs.view()
    }

    /// The number of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        self.payoffs.dim()
    }

    /// Every payoff, row by row.
    pub(crate) fn cells(&self) -> &[f64] {
        self.payoffs.as_slice().expect("`new` makes the layout standard")
    }

    pub(crate) fn row(&self, row: usize) -> &[f64] {
        let columns = self.payoffs.ncols();
        &self.cells()[row * columns..][..columns]
    }

    pub(crate) fn smallest(&self) -> f64 {
        self.smallest
    }

    /// Whether the true payoffs were rounded to make these.
    pub(crate) fn is_rounded(&self) -> bool {
        self.origin != Origin::Floats
    }

    pub(crate) fn rounded_from(self, spellings: Option<Spellings>) -> Self {
        Self { origin: Origin::Text(spellings), ..self }
    }

    /// Whether `exact_payoff` knows the true payoffs.
    pub(crate) fn has_exact_payoffs(&self) -> bool {
        self.origin != Origin::Text(None)
    }

    /// Every true payoff, as a fraction, if they are known.
    #[doc(hidden)]
    pub fn fractions(&self) -> Option<Vec<Vec<String>>> {
        let (rows, columns) = self.shape();
        let row =
            |row| (0..columns).map(|column| self.exact_payoff(row, column).to_string()).collect();
        self.has_exact_payoffs().then(|| (0..rows).map(row).collect())
    }

    /// The true payoff.
    pub(crate) fn exact_payoff(&self, row: usize, column: usize) -> RBig {
        match &self.origin {
            Origin::Text(Some(spellings)) => spellings.exact(row * self.payoffs.ncols() + column),
            _ => RBig::try_from(self.payoffs[[row, column]]).expect("payoffs are finite"),
        }
    }
}

/// Copies rows of equal length into a matrix.
pub(crate) fn stack<T: Clone, R: AsRef<[T]>>(rows: &[R]) -> Result<Array2<T>, Error> {
    let expected = rows.first().map_or(0, |row| row.as_ref().len());
    if let Some(index) = rows.iter().position(|row| row.as_ref().len() != expected) {
        return Err(Error::Ragged { row: index + 1, found: rows[index].as_ref().len(), expected });
    }
    Game::check_shape(rows.len(), expected)?;
    Ok(Array2::from_shape_fn((rows.len(), expected), |(i, j)| rows[i].as_ref()[j].clone()))
}
