//! A game whose payoffs are fractions.

use base::Budget;
use dashu_ratio::RBig;
use ndarray::{Array2, ArrayView2};

use crate::exact::{Effort, SMALL, nearest, solve};
use crate::game::stack;
use crate::search::Search;
use crate::{Error, ExactSolution, Game, Method, Monitor, Options, Silent};

/// A zero-sum game whose payoffs are fractions.
///
/// ```
/// use dashu_ratio::RBig;
/// let rows = [[7, 2], [3, 5]].map(|row| row.map(RBig::from));
/// assert_eq!(zerosum::ExactGame::from_rows(&rows)?.solve()?.value.to_string(), "29/7");
/// # Ok::<(), zerosum::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExactGame {
    payoffs: Array2<RBig>,
}

impl ExactGame {
    /// Takes the row player's payoffs.
    pub fn new(payoffs: Array2<RBig>) -> Result<Self, Error> {
        Game::check_shape(payoffs.nrows(), payoffs.ncols())?;
        Ok(Self { payoffs })
    }

    /// Copies the row player's payoffs from rows of equal length.
    pub fn from_rows<R: AsRef<[RBig]>>(rows: &[R]) -> Result<Self, Error> {
        Self::new(stack(rows)?)
    }

    /// The row player's payoffs.
    pub fn payoffs(&self) -> ArrayView2<'_, RBig> {
        self.payoffs.view()
    }

    /// Finds the value and an optimal strategy for each player.
    pub fn solve(&self) -> Result<ExactSolution, Error> {
        self.solve_with(&Options::default(), &Silent)
    }

    /// The same, with a time limit and a monitor. The options' method makes the first guess.
    pub fn solve_with(
        &self,
        options: &Options,
        monitor: &dyn Monitor,
    ) -> Result<ExactSolution, Error> {
        self.solve_within(options.method, &options.budget(monitor)?)
    }

    pub(crate) fn solve_within(
        &self,
        first: Method,
        budget: &Budget,
    ) -> Result<ExactSolution, Error> {
        let payoff = |row, column| self.payoffs[[row, column]].clone();
        let (rows, columns) = self.payoffs.dim();
        if rows * columns <= SMALL {
            let everything = (&[1.0; SMALL][..rows], &[1.0; SMALL][..columns]);
            return solve(&payoff, everything, Effort::Requested, budget);
        }
        let rounded = Game::new(self.payoffs.map(|a| nearest(a).clamp(f64::MIN, f64::MAX)))?;
        let mut search = Search::new(&rounded, budget);
        search.in_floats(first)?;
        search.move_to_vertex()?;
        solve(&payoff, search.strategies(), Effort::Requested, budget)
    }
}
