//! The game as one linear program, through `good_lp` and `microlp`.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use base::Budget;
use good_lp::solvers::{DualValues, SolutionWithDual, WithTimeLimit};
use good_lp::{Expression, ProblemVariables, Solution, SolverModel, variable};

use crate::scale::Scale;
use crate::{Error, Game, Progress};

/// The most payoffs that this method takes. `microlp` needs minutes at this size.
pub(crate) const MAX_PAYOFFS: usize = 2_250_000;

/// Larger programs run on a thread of their own, since `microlp` has no hook for cancelling, and
/// looks at its clock only every 1,000 pivots.
const MAX_PAYOFFS_INLINE: usize = 10_000;

/// How long `microlp` may take for each payoff before it is taken to be cycling.
const PATIENCE_SECONDS: f64 = 1e-3;
const LEAST_PATIENCE_SECONDS: f64 = 5.0;

const POLL: Duration = Duration::from_millis(20);

/// Weights for the rows and for the columns.
type Strategies = (Vec<f64>, Vec<f64>);

/// Finds both strategies, or `None` if `microlp` fails on this scaling.
pub(crate) fn solve(
    game: &Game,
    scale: Scale,
    budget: &Budget,
) -> Result<Option<Strategies>, Error> {
    let progress = Progress::new("linear program", 0.0);
    budget.report(progress)?;
    let payoffs: Vec<f64> = game.cells().iter().map(|&payoff| scale.apply(payoff)).collect();
    let columns = game.shape().1;
    let patience = (payoffs.len() as f64 * PATIENCE_SECONDS).max(LEAST_PATIENCE_SECONDS);
    let seconds = budget.seconds_left().min(patience);
    if payoffs.len() <= MAX_PAYOFFS_INLINE {
        return Ok(run(&payoffs, columns, seconds));
    }
    let (sender, receiver) = mpsc::channel();
    // If the caller has stopped waiting, the thread ends by its own limit and its answer is dropped.
    let worker = move || drop(sender.send(run(&payoffs, columns, seconds)));
    if thread::Builder::new().spawn(worker).is_err() {
        return Ok(None);
    }
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(strategies) => return Ok(strategies),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => budget.report(progress)?,
        }
    }
}

/// Minimises v subject to Ay ≤ v, Σy = 1 and y ≥ 0. The rows' shadow prices are −x.
fn run(payoffs: &[f64], columns: usize, seconds: f64) -> Option<Strategies> {
    let mut variables = ProblemVariables::new();
    let column = variables.add_vector(variable().min(0.0), columns);
    let value = variables.add(variable());
    let mut problem = variables.minimise(value).using(good_lp::microlp).with_time_limit(seconds);
    let rows: Vec<_> = payoffs
        .chunks(columns)
        .map(|row| {
            let mut excess = Expression::with_capacity(columns + 1);
            for (&payoff, &probability) in row.iter().zip(&column).filter(|(a, _)| **a != 0.0) {
                excess.add_mul(payoff, probability);
            }
            excess.add_mul(-1.0, value);
            problem.add_constraint(excess.leq(0.0))
        })
        .collect();
    problem.add_constraint(column.iter().sum::<Expression>().eq(1.0));
    let mut solution = problem.solve().ok()?;
    let column = column.iter().map(|&probability| solution.value(probability)).collect();
    let duals = solution.compute_dual();
    Some((rows.into_iter().map(|row| -duals.dual(row)).collect(), column))
}
