//! Which strategies another strategy, or a mix of others, dominates.

use base::Budget;
use dashu_ratio::RBig;
use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;

use crate::exact::nearest;
use crate::search::Search;
use crate::tolerance::CLEARLY_SHORT;
use crate::{Dominance, Error, ExactGame, Game, Method};

/// What dominates each row of a maximising player.
pub(super) fn of_rows(
    payoffs: ArrayView2<RBig>,
    budget: &Budget,
) -> Result<Vec<Option<Dominance>>, Error> {
    let rounded = payoffs.map(|payoff| nearest(payoff) / 2.0);
    let progress = budget.steps("analysing", payoffs.nrows() as u64, 1);
    let of_row = |row| {
        let found = of_row(payoffs, rounded.view(), row, &progress.budget())?;
        progress.advance(1)?;
        Ok(found)
    };
    (0..payoffs.nrows()).into_par_iter().map(of_row).collect()
}

/// `halves` holds half of each payoff in floating point, so that no difference overflows.
fn of_row(
    payoffs: ArrayView2<RBig>,
    halves: ArrayView2<f64>,
    row: usize,
    budget: &Budget,
) -> Result<Option<Dominance>, Error> {
    let others = Vec::from_iter((0..payoffs.nrows()).filter(|&other| other != row));
    let by_one = |strict: bool| {
        let beats = |&&other: &&usize| {
            payoffs
                .row(other)
                .iter()
                .zip(payoffs.row(row))
                .all(|(a, b)| if strict { a > b } else { a >= b })
        };
        others.iter().find(beats).map(|&other| Dominance {
            strict,
            by: vec![other],
            probabilities: vec![1.0],
        })
    };
    if others.is_empty() || by_one(true).is_some() {
        return Ok(by_one(true));
    }
    // A mix is at least as good as this row exactly if the game of (other row − this row) has a value of 0 or more.
    let shape = (others.len(), payoffs.ncols());
    let gains = Game::new(Array2::from_shape_fn(shape, |(i, j)| {
        halves[[others[i], j]] - halves[[row, j]]
    }))?;
    let mut search = Search::new(&gains, budget);
    search.in_floats(Method::Simplex)?;
    // This is far more than rounding the payoffs can have moved that game's value.
    if search.bounds().1
        < -CLEARLY_SHORT * halves.fold(f64::MIN_POSITIVE, |most, half| half.abs().max(most))
    {
        return Ok(None);
    }
    let gains =
        Array2::from_shape_fn(shape, |(i, j)| &payoffs[[others[i], j]] - &payoffs[[row, j]]);
    let best = ExactGame::new(gains)?.solve_within(Method::Simplex, budget)?;
    let played = others.iter().zip(&best.row).filter(|(_, share)| !share.is_zero());
    let (by, probabilities) = played.map(|(&other, share)| (other, nearest(share))).unzip();
    let by_mix = Dominance { strict: best.value > RBig::ZERO, by, probabilities };
    Ok((best.value >= RBig::ZERO).then(|| by_one(by_mix.strict).unwrap_or(by_mix)))
}
