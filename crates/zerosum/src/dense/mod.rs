//! The method for large dense games.
//!
//! A first-order pass sets aside strategies that are clearly not played. Interior-point steps on the
//! rest go on until the supports stand out, and one linear system on those gives the last digits. If
//! that is too ill-conditioned, simplex pivots finish the job.

pub(crate) mod crossover;
mod interior;
mod kernels;
mod normal;
mod screen;
mod subgame;

use crate::cascade::Search;
use crate::scale::Scale;
use crate::tolerance::{EXHAUSTED_GAP, SETTLED_GAP};
use crate::{Error, Method, Progress};
use interior::{Interior, equalise};
use subgame::Subgame;

/// Ordinary games take about a dozen steps, and those with huge penalties several dozen.
const MOST_STEPS: usize = 150;

/// On screened strategies a polish succeeds at once, unless one that matters was set aside.
const MOST_POLISHES_SCREENED: usize = 3;

/// Screening pays once each player has this many strategies.
const WORTH_SCREENING: usize = 200;

/// Weights for the rows and for the columns.
type Strategies = [Vec<f64>; 2];

/// Offers the search ever better strategies, until it is content or rounding stops the progress.
///
/// Says whether the work is done, in that another scaling could do no better.
pub(crate) fn solve(search: &mut Search, scale: Scale) -> Result<bool, Error> {
    let (game, watch) = (search.game, search.watch);
    let (rows, columns) = game.shape();
    if rows.min(columns) >= WORTH_SCREENING {
        let [kept_rows, kept_columns] = screen::screen(game, scale, watch)?;
        if (1..rows * columns).contains(&(kept_rows.len() * kept_columns.len())) {
            let screened = Subgame::new(kept_rows, kept_columns);
            converge(search, scale, &screened, MOST_POLISHES_SCREENED)?;
        }
    }
    if search.is_tight() {
        return Ok(true);
    }
    let whole = Subgame::new((0..rows).collect(), (0..columns).collect());
    match converge(search, scale, &whole, MOST_STEPS)? {
        Some(guess) if !search.is_tight() => crossover::solve(search, scale, guess),
        _ => Ok(search.is_tight()),
    }
}

/// Runs the interior point on a subgame, and returns its first settled guess at the strategies.
fn converge(
    search: &mut Search,
    scale: Scale,
    subgame: &Subgame,
    mut polishes_left: usize,
) -> Result<Option<Strategies>, Error> {
    let (game, watch) = (search.game, search.watch);
    let mut interior = Interior::new(subgame.bordered(game, scale));
    let first_gap = interior.point.gap();
    let mut best = interior.point.clone();
    let mut guess = None;
    let mut iterate = || {
        for _ in 0..MOST_STEPS {
            let fraction = (first_gap / best.gap()).ln() / (first_gap / SETTLED_GAP).ln();
            let progress = Progress::new("interior point", 0.9 * fraction.min(1.0));
            let check = || watch.check(progress);
            let [first, second] = interior.step(&check)?;
            let gap = interior.point.gap();
            if gap.is_nan() {
                break;
            }
            if gap < best.gap() {
                best = interior.point.clone();
            }
            if gap > SETTLED_GAP {
                continue;
            }
            let (mut x, mut y) = (pick(&best.x, &first), pick(&best.y, &second));
            let support = subgame.part(&first, &second);
            guess.get_or_insert_with(|| support.spread(game, &x, &y));
            equalise(&support.bordered(game, scale.unclipped()), &mut x, &mut y, &check)?;
            let [row, column] = support.spread(game, &x, &y);
            polishes_left -= 1;
            if search.offer(Method::Dense, row, column) || gap < EXHAUSTED_GAP || polishes_left == 0
            {
                break;
            }
        }
        Ok(())
    };
    let outcome = iterate();
    // Even when time has run out, the interior point itself proves something.
    if !search.is_tight() {
        let [row, column] = subgame.spread(game, &best.x, &best.y);
        search.offer(Method::Dense, row, column);
    }
    outcome.map(|()| guess)
}

/// The weights at these places, and the bound that ends the vector.
fn pick(values: &[f64], places: &[usize]) -> Vec<f64> {
    places.iter().map(|&place| values[place]).chain(values.last().copied()).collect()
}
