//! What holds of all of a game's optima, where a solution gives just one. Every verdict is reached in fractions.

mod dominance;

use base::Budget;
use dashu_ratio::RBig;
use ndarray::{Array2, ArrayView2};

use crate::exact::{self, nearest};
use crate::{Analysis, Error, ExactGame, Game, Options, Solution};

/// The most strategies that a player may have. Each takes a game of its own to test for dominance.
const MAX_STRATEGIES: usize = 300;

/// Refuses a game that is too large to analyse.
pub(crate) fn check(game: &Game) -> Result<(), Error> {
    let (rows, columns) = game.shape();
    if rows.max(columns) <= MAX_STRATEGIES {
        Ok(())
    } else {
        Err(Error::TooLargeToAnalyse { rows, columns, limit: MAX_STRATEGIES })
    }
}

pub(crate) fn of(game: &Game, solution: &Solution, budget: &Budget) -> Result<Analysis, Error> {
    let payoffs = Array2::from_shape_fn(game.shape(), |(i, j)| game.exact_payoff(i, j));
    let opposite = payoffs.t().map(|payoff| -payoff);
    let exact = ExactGame::new(payoffs.clone())?.solve_within(Options::default().method, budget)?;
    // Each player's strategies as rows, with that player's own payoffs.
    let (sides, mixes) = ([payoffs.view(), opposite.view()], [&exact.row, &exact.column]);
    let values = [exact.value.clone(), -&exact.value];
    let earnings = |side: usize, mix: &[RBig]| {
        Vec::from_iter(sides[side].outer_iter().map(|row| earned(row.iter(), mix)))
    };
    let exact_earnings = [0, 1].map(|side| earnings(side, mixes[1 - side]));

    // Only a best reply to one optimum of the opponent can be played in any optimum.
    let played = mixes.map(|mix| Vec::from_iter((0..mix.len()).filter(|&k| !mix[k].is_zero())));
    let best = [0, 1].map(|side| {
        played_first(&played[side], mixes[side].len(), |k| exact_earnings[side][k] == values[side])
    });
    let ranges_of = |side: usize| match best == played {
        // The exact solution is a vertex, and one with no tie beside it is the only optimum.
        true => Ok(Vec::from_iter(mixes[side].iter().map(|share| [share.clone(), share.clone()]))),
        false => ranges(sides[1 - side], [&played[1 - side], &played[side]], &best[side], budget),
    };
    let ranges = [ranges_of(0)?, ranges_of(1)?];
    let [row_unique, column_unique] =
        ranges.each_ref().map(|ranges| ranges.iter().all(|[least, most]| least == most));
    let [exact_row_range, exact_column_range] = ranges.each_ref().map(|ranges| {
        solution
            .exact
            .as_ref()
            .map(|_| ranges.iter().map(|ends| ends.each_ref().map(RBig::to_string)).collect())
    });
    let [row_range, column_range] =
        ranges.map(|ranges| Vec::from_iter(ranges.iter().map(|ends| ends.each_ref().map(nearest))));

    // The player whom a change favours plays its strategy as often as an optimum allows, and the other as seldom.
    let rates = |row_end: usize| {
        let rates = |row: &[f64; 2]| {
            column_range.iter().map(|column| row[row_end] * column[1 - row_end]).collect()
        };
        row_range.iter().map(rates).collect()
    };
    let (value_rises, value_falls) = (rates(1), rates(0));
    let payoffs_against = |side: usize, mix: &[f64], sign: f64| {
        let mix =
            Vec::from_iter(mix.iter().map(|&share| RBig::try_from(share).unwrap_or_default()));
        // Against any optimum, a strategy that some optimum plays earns just the value.
        let is_played = |k: usize| solution.tight && [&row_range, &column_range][side][k][1] > 0.0;
        let earned = earnings(side, &mix).into_iter().enumerate();
        earned
            .map(|(k, earned)| {
                sign * nearest(if is_played(k) { &values[side] } else { &earned }) + 0.0
            })
            .collect()
    };
    let (row_payoffs, column_payoffs) =
        (payoffs_against(0, &solution.column, 1.0), payoffs_against(1, &solution.row, -1.0));
    let (row_dominated, column_dominated) =
        (dominance::of_rows(sides[0], budget)?, dominance::of_rows(sides[1], budget)?);
    Ok(Analysis {
        row_unique,
        column_unique,
        row_range,
        column_range,
        exact_row_range,
        exact_column_range,
        row_payoffs,
        column_payoffs,
        row_dominated,
        column_dominated,
        value_rises,
        value_falls,
    })
}

fn earned<'a>(payoffs: impl Iterator<Item = &'a RBig>, mix: &[RBig]) -> RBig {
    payoffs
        .zip(mix)
        .filter(|(_, share)| !share.is_zero())
        .fold(RBig::ZERO, |sum, (payoff, share)| sum + payoff * share)
}

/// The strategies that are `played`, and then those of the others that are `wanted`.
fn played_first(played: &[usize], count: usize, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    played
        .iter()
        .copied()
        .chain((0..count).filter(|&k| !played.contains(&k) && wanted(k)))
        .collect()
}

/// The range of each column's probability. One optimum plays the rows and columns that are `played`, and
/// none plays a column that is not among the `best`.
fn ranges(
    payoffs: ArrayView2<RBig>,
    played: [&[usize]; 2],
    best: &[usize],
    budget: &Budget,
) -> Result<Vec<[RBig; 2]>, Error> {
    let (rows, guess) =
        (played_first(played[0], payoffs.nrows(), |_| true), (played[0].len(), played[1].len()));
    let found =
        exact::column_ranges(&|i, j| payoffs[[i, j]].clone(), [&rows, best], guess, budget)?;
    let mut ranges = vec![<[RBig; 2]>::default(); payoffs.ncols()];
    best.iter().zip(found).for_each(|(&column, range)| ranges[column] = range);
    Ok(ranges)
}
