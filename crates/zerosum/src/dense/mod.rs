//! The method for large dense games: interior-point steps until the strategies in play stand out,
//! then one linear system on those alone.

mod interior;
mod kernels;
mod normal;
mod subgame;

use crate::cascade::Search;
use crate::scale::Scale;
use crate::tolerance::{EXHAUSTED_GAP, SETTLED_GAP};
use crate::{Error, Method, Progress};
use interior::{Interior, Point, equalise};
use normal::Check;
use subgame::Subgame;

/// Ordinary games take about a dozen steps, and those with huge penalties several dozen.
const MOST_STEPS: usize = 150;

/// Offers the search ever better strategies, until it is content or rounding stops the progress.
pub(crate) fn solve(search: &mut Search, scale: Scale) -> Result<(), Error> {
    let (rows, columns) = search.game.shape();
    solve_subgame(search, scale, &Subgame::new((0..rows).collect(), (0..columns).collect()))
}

fn solve_subgame(search: &mut Search, scale: Scale, subgame: &Subgame) -> Result<(), Error> {
    let (game, watch) = (search.game, search.watch);
    let mut interior = Interior::new(subgame.bordered(game, scale));
    let first_gap = interior.point.gap();
    let mut best = interior.point.clone();
    let mut converge = || {
        for _ in 0..MOST_STEPS {
            let fraction = (first_gap / best.gap()).ln() / (first_gap / SETTLED_GAP).ln();
            let check = || watch.check(Progress::new("interior point", 0.9 * fraction.min(1.0)));
            let played = interior.step(&check)?;
            let gap = interior.point.gap();
            if gap.is_nan() {
                break;
            }
            if gap < best.gap() {
                best = interior.point.clone();
            }
            if gap < SETTLED_GAP {
                let [row, column] = polish(search, scale, subgame, &best, &played, &check)?;
                if search.offer(Method::Dense, row, column) || gap < EXHAUSTED_GAP {
                    break;
                }
            }
        }
        Ok(())
    };
    let outcome = converge();
    if !search.is_tight() {
        let [row, column] = subgame.spread(game, &best.x, &best.y);
        search.offer(Method::Dense, row, column);
    }
    outcome
}

/// The row and column strategies that use only what is `played`, and equalise it.
fn polish(
    search: &Search,
    scale: Scale,
    subgame: &Subgame,
    point: &Point,
    played: &[Vec<usize>; 2],
    check: Check,
) -> Result<[Vec<f64>; 2], Error> {
    let pick = |values: &[f64], places: &[usize]| -> Vec<f64> {
        places.iter().map(|&place| values[place]).chain(values.last().copied()).collect()
    };
    let (mut x, mut y) = (pick(&point.x, &played[0]), pick(&point.y, &played[1]));
    let support = subgame.part(&played[0], &played[1]);
    equalise(&support.bordered(search.game, scale.unclipped()), &mut x, &mut y, check)?;
    Ok(support.spread(search.game, &x, &y))
}
