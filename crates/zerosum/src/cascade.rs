//! Tries one method after another, until the certificate is tight.

use std::cell::LazyCell;

use base::Budget;

use crate::certificate::support;
use crate::exact::{self, Effort};
use crate::read::Spellings;
use crate::scale::Scale;
use crate::search::Search;
use crate::stage::solve_two_rows;
use crate::{
    Error, Game, Method, Monitor, Options, Silent, Solution, analysis, dense, lp, simplex,
};

/// Up to this many payoffs, the general path is the LP.
const SMALL: usize = 400;

/// Up to this many payoffs, pivoting to a vertex takes seconds.
const PIVOTABLE: usize = 2_000_000;

impl Game {
    /// Solves the game by the fastest method that proves tight bounds.
    pub fn solve(&self) -> Result<Solution, Error> {
        self.solve_with(&Options::default(), &Silent)
    }

    /// Solves the game on the current rayon pool, with the same result for any thread count.
    ///
    /// Bounds that no method could make tight are not an error: see [`Solution::tight`].
    pub fn solve_with(&self, options: &Options, monitor: &dyn Monitor) -> Result<Solution, Error> {
        let budget = options.budget(monitor)?;
        if !options.analyse {
            return solve(self, options, &budget);
        }
        analysis::check(self)?;
        let solution = solve(self, options, &budget)?;
        Ok(Solution { analysis: Some(analysis::of(self, &solution, &budget)?), ..solution })
    }
}

fn solve(game: &Game, options: &Options, budget: &Budget) -> Result<Solution, Error> {
    let (rows, columns) = game.shape();
    if options.method == Method::Lp && rows * columns > lp::MAX_PAYOFFS {
        let advice = " for the lp method; use the dense method";
        return Err(Error::TooLarge { rows, columns, limit: lp::MAX_PAYOFFS, advice });
    }
    let wants_exact = options.exact || options.method == Method::Exact;
    if wants_exact && !game.has_exact_payoffs() {
        let advice = " for exact decimals and fractions; scale them to whole numbers";
        return Err(Error::TooLarge { rows, columns, limit: Spellings::MAX_PAYOFFS, advice });
    }
    let mut search = Search::new(game, budget);
    let outcome = search.in_floats(options.method).and_then(|()| {
        // A small game is so cheap in fractions that it need not settle for a blurred zero.
        let is_blurred = rows * columns <= SMALL && search.best.is_blurred_at_zero(game);
        if !wants_exact && (search.tight && !is_blurred || !game.has_exact_payoffs()) {
            return Ok(None);
        }
        if wants_exact {
            search.move_to_vertex()?;
        }
        let effort = if wants_exact { Effort::Requested } else { Effort::Fallback };
        let payoff = |row, column| game.exact_payoff(row, column);
        exact::solve(&payoff, search.strategies(), effort, budget).map(Some)
    });
    match outcome {
        Ok(Some(exact)) => Ok(exact.rounded(budget.elapsed())),
        Ok(None) => Ok(search.finish(false)),
        Err(Error::TooHard { .. }) if !wants_exact => Ok(search.finish(false)),
        Err(Error::OutOfTime) if !wants_exact => Ok(search.finish(true)),
        Err(error) => Err(error),
    }
}

impl Search<'_> {
    /// Runs the floating-point methods, `first` before the others, until one is tight.
    pub(crate) fn in_floats(&mut self, first: Method) -> Result<(), Error> {
        use Method::{ClosedForm, Dense, Lp, Simplex};
        let order: &[Method] = match first {
            Lp => &[Lp, ClosedForm, Dense],
            Simplex => &[Simplex, ClosedForm, Dense],
            Dense => &[Dense, ClosedForm],
            _ if self.game.cells().len() <= SMALL => &[ClosedForm, Lp, Dense],
            _ => &[ClosedForm, Simplex, Dense],
        };
        let game = self.game;
        let scales = LazyCell::new(|| Scale::candidates(game));
        for &method in order {
            // A saddle point, if there is one, is where the search started.
            if method == ClosedForm && self.best.is_tight(self.game) {
                self.tight = true;
                return Ok(());
            }
            // The simplex method only scales by a power of two, which changes none of its pivots.
            for &scale in scales.iter().take(if method == Simplex { 1 } else { usize::MAX }) {
                let done = match method {
                    Simplex if first == Simplex => simplex::solve(self, scale, usize::MAX)?,
                    Simplex => simplex::solve(self, scale, simplex::allowance(game))?,
                    Dense => dense::solve(self, scale)?,
                    Lp => lp::solve(game, scale, self.budget)?
                        .is_some_and(|(row, column)| self.offer(Lp, row, column)),
                    _ => closed_form(game, scale)
                        .is_some_and(|(row, column)| self.offer(ClosedForm, row, column)),
                };
                if done {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Trades the interior point's mix of all equilibria for one vertex. In a degenerate game that
    /// plays far fewer strategies, and the cost of fractions grows steeply with their count.
    pub(crate) fn move_to_vertex(&mut self) -> Result<(), Error> {
        let guess = [self.best.row.strategy.clone(), self.best.column.strategy.clone()];
        let played = support(&guess[0]).len() * support(&guess[1]).len();
        if self.method == Method::Dense && played > SMALL && self.game.cells().len() <= PIVOTABLE {
            self.tight = false;
            simplex::crossover::solve(self, Scale::candidates(self.game)[0], guess)?;
        }
        Ok(())
    }
}

/// Solves a game with two rows or two columns.
fn closed_form(game: &Game, scale: Scale) -> Option<(Vec<f64>, Vec<f64>)> {
    let transposed = match game.shape() {
        (2, _) => false,
        (_, 2) => true,
        _ => return None,
    };
    let (payoffs, sign) =
        if transposed { (game.payoffs().reversed_axes(), -1.0) } else { (game.payoffs(), 1.0) };
    let line = |i| payoffs.row(i).iter().map(|&a| sign * scale.apply(a)).collect::<Vec<_>>();
    let (pair, core) = solve_two_rows(&line(0), &line(1));
    let mut long = vec![0.0; payoffs.ncols()];
    long[pair[0]] += core.column[0];
    long[pair[1]] += core.column[1];
    Some(if transposed { (long, core.row.to_vec()) } else { (core.row.to_vec(), long) })
}
