//! The best strategies that the methods have found so far.

use base::Budget;

use crate::certificate::Certificate;
use crate::kernels::{least, vectorised};
use crate::{Game, Method, Solution};

/// The row player's strategy, and the column player's.
pub(crate) type Strategies = [Vec<f64>; 2];

/// The best strategies so far.
pub(crate) struct Search<'a> {
    pub(crate) game: &'a Game,
    pub(crate) budget: &'a Budget<'a>,
    pub(crate) best: Certificate,
    pub(crate) method: Method,
    pub(crate) tight: bool,
}

impl<'a> Search<'a> {
    /// Starts from each player's safest pure strategy.
    pub(crate) fn new(game: &'a Game, budget: &'a Budget<'a>) -> Self {
        let (row, column) = safest_pure_strategies(game);
        let best = Certificate::new(game, row, column);
        Self { game, budget, best, method: Method::ClosedForm, tight: false }
    }

    pub(crate) fn strategies(&self) -> (&[f64], &[f64]) {
        (&self.best.row.strategy, &self.best.column.strategy)
    }

    pub(crate) fn bounds(&self) -> (f64, f64) {
        (self.best.lower(), self.best.upper())
    }

    pub(crate) fn is_tight(&self) -> bool {
        self.tight
    }

    /// Checks a method's answer, keeps what is good in it, and says whether the search is over.
    pub(crate) fn offer(&mut self, method: Method, row: Vec<f64>, column: Vec<f64>) -> bool {
        let candidate = Certificate::new(self.game, row, column);
        if candidate.is_tight(self.game) {
            (self.best, self.method, self.tight) = (candidate, method, true);
        } else if self.best.improve(candidate) {
            (self.method, self.tight) = (method, self.best.is_tight(self.game));
        }
        self.tight
    }

    pub(crate) fn finish(self, timed_out: bool) -> Solution {
        Solution {
            value: self.best.value(self.tight),
            lower: self.best.lower(),
            upper: self.best.upper(),
            tight: self.tight,
            timed_out: timed_out && !self.tight,
            row: self.best.row.strategy,
            column: self.best.column.strategy,
            method: self.method,
            seconds: self.budget.elapsed(),
            exact: None,
            exact_row: None,
            exact_column: None,
            analysis: None,
        }
    }
}

/// The row with the highest minimum, and the column with the lowest maximum.
fn safest_pure_strategies(game: &Game) -> (Vec<f64>, Vec<f64>) {
    let (rows, columns) = game.shape();
    let (mut floors, mut ceilings) = (vec![f64::MAX; rows], vec![f64::MIN; columns]);
    vectorised(
        #[inline(always)]
        || {
            for (floor, payoffs) in floors.iter_mut().zip(game.cells().chunks(columns)) {
                *floor = least(payoffs, 1.0);
                for (ceiling, &payoff) in ceilings.iter_mut().zip(payoffs) {
                    *ceiling = if payoff > *ceiling { payoff } else { *ceiling };
                }
            }
        },
    );
    let row = (0..rows).reduce(|best, i| if floors[i] > floors[best] { i } else { best });
    let column = (0..columns).reduce(|best, j| if ceilings[j] < ceilings[best] { j } else { best });
    let pure = |length, choice| (0..length).map(|k| f64::from(Some(k) == choice)).collect();
    (pure(rows, row), pure(columns, column))
}
