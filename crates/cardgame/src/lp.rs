//! The reference: each state's Nash equilibrium from its linear program, with no closed form.

use zerosum::{Game, Options, Silent};

use crate::stage::{Mix, Rule, guess, matrix, or_guess};
use crate::{Deck, Error};

/// Hands every stage game to `zerosum`'s LP.
pub(crate) struct Lp;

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
    const GRAIN: usize = 8;
    const STATES_PER_REPORT: u64 = 512;

    fn last(&self, state: Deck) -> f64 {
        guess(state)
    }

    fn step(&self, state: Deck, a: &f64, b: &f64) -> Result<f64, Error> {
        Ok(solve(state, *a, *b)?.0)
    }

    fn float(value: &f64) -> f64 {
        *value
    }

    fn mix(&self, state: Deck, a: &f64, b: &f64) -> Result<Mix, Error> {
        Ok(solve(state, *a, *b)?.1)
    }
}
