//! The reference: each state's Nash equilibrium from its linear program, with no closed form.

use good_lp::{Expression, ProblemVariables, Solution, SolverModel, variable};
use zerosum::{Game, Options, Silent};

use crate::stage::{Mix, Rule, guess, matrix, or_guess};
use crate::{Deck, Error};

/// Solves every stage game as a linear program.
pub(crate) struct Lp;

/// The value alone: the greatest v that a bluff rate p earns against every reply.
///
/// v is written as what p earns against belief, less some slack. That saves a constraint, and
/// p = 0 with no slack is a feasible start.
fn value([bluff, ask]: [Vec<f64>; 2]) -> Option<f64> {
    let mut variables = ProblemVariables::new();
    let (rate, slack) = (variables.add(variable().clamp(0, 1)), variables.add(variable().min(0)));
    let line = |slope: f64| {
        let mut line = Expression::with_capacity(2);
        line.add_mul(slope, rate);
        line.add_mul(-1.0, slack);
        line
    };
    let slope = |reply: usize| bluff[reply] - ask[reply];
    let mut problem =
        variables.maximise(line(slope(0))).using(good_lp::microlp).set_presolve(false);
    for reply in 1..ask.len() {
        problem.add_constraint(line(slope(0) - slope(reply)).leq(ask[reply] - ask[0]));
    }
    let solution = problem.solve().ok()?;
    Some(ask[0] + slope(0) * solution.value(rate) - solution.value(slack))
}

/// The value and both strategies, checked by `zerosum`.
fn solve(state: Deck, a: f64, b: f64) -> Result<(f64, Mix), Error> {
    let options = Options::default().method(zerosum::Method::Lp);
    let stage = Game::from_rows(&matrix(state, a, b))
        .and_then(|game| game.solve_with(&options, &Silent))
        .map_err(Error::Stage)?;
    Ok(or_guess(state, stage.value, Mix::of_matrix(&stage.row, &stage.column)))
}

impl Rule for Lp {
    type Value = f64;
    const NAME: &'static str = "lp";
    const GRAIN: usize = 2;
    const STATES_PER_REPORT: u64 = 512;

    fn last(&self, state: Deck) -> f64 {
        guess(state)
    }

    fn step(&self, state: Deck, a: &f64, b: &f64) -> Result<f64, Error> {
        match value(matrix(state, *a, *b)) {
            Some(naming) => Ok(naming.max(guess(state))),
            None => Ok(solve(state, *a, *b)?.0),
        }
    }

    fn float(value: &f64) -> f64 {
        *value
    }

    fn mix(&self, state: Deck, a: &f64, b: &f64) -> Result<Mix, Error> {
        Ok(solve(state, *a, *b)?.1)
    }
}
