//! The method for large dense games.
//!
//! A first-order pass sets aside strategies that are clearly not played. Interior-point steps on the
//! rest go on until the supports stand out, and one linear system on those gives the last digits. If
//! that is too ill-conditioned, simplex pivots finish the job.

mod interior;
mod normal;
mod screen;
mod subgame;

use crate::scale::Scale;
use crate::search::{Search, Strategies};
use crate::simplex::crossover;
use crate::tolerance::{EXHAUSTED_GAP, OVERDUE_GAP, SETTLED_GAP};
use crate::{Error, Method, Progress};
use interior::{Interior, equalise};
use subgame::Subgame;

/// Ordinary games take about a dozen steps, and those with huge penalties several dozen.
const MOST_STEPS: usize = 150;

/// If the screen proves wrong this often, the whole game is solved.
const MOST_READMISSIONS: usize = 3;

/// Screening pays once each player has this many strategies.
const WORTH_SCREENING: usize = 200;

/// Offers the search ever better strategies, until it is content or rounding stops the progress.
///
/// Says whether the work is done, in that another scaling could do no better.
pub(crate) fn solve(search: &mut Search, scale: Scale) -> Result<bool, Error> {
    let (game, budget) = (search.game, search.budget);
    let (rows, columns) = game.shape();
    let whole = [(0..rows).collect(), (0..columns).collect()];
    let mut kept = if rows.min(columns) >= WORTH_SCREENING {
        screen::screen(game, scale, budget)?
    } else {
        whole.clone()
    };
    for readmissions in 1.. {
        match converge(search, scale, &mut kept)? {
            _ if search.is_tight() => break,
            Ending::Readmitted if readmissions < MOST_READMISSIONS => {}
            Ending::Readmitted => kept = whole.clone(),
            Ending::Stopped(Some(guess)) => return crossover::solve(search, scale, guess),
            Ending::Stopped(None) => break,
        }
    }
    Ok(search.is_tight())
}

/// Why the interior point ended.
enum Ending {
    /// Strategies that were set aside do better than those kept, and have joined them.
    Readmitted,
    /// It can do no more. With it comes its first settled guess at the strategies, if it had one.
    Stopped(Option<Strategies>),
}

/// Runs the interior point on the kept rows and columns.
fn converge(
    search: &mut Search,
    scale: Scale,
    kept: &mut [Vec<usize>; 2],
) -> Result<Ending, Error> {
    let (game, budget) = (search.game, search.budget);
    let subgame = Subgame::new(kept[0].clone(), kept[1].clone());
    let mut interior = Interior::new(subgame.bordered(game, scale));
    let first_gap = interior.point.gap();
    let mut best = interior.point.clone();
    let mut iterate = || {
        let mut guess = None;
        let mut last_played = Default::default();
        for _ in 0..MOST_STEPS {
            let fraction = (first_gap / best.gap()).ln() / (first_gap / OVERDUE_GAP).ln();
            let check = || Ok(budget.report(Progress::new("interior point", fraction.min(0.99)))?);
            let played = interior.step(&check)?;
            let gap = interior.point.gap();
            if gap.is_nan() {
                break;
            }
            if gap < best.gap() {
                best = interior.point.clone();
            }
            // A polish costs as much as a step, so it waits for supports that look final.
            let looks_final = played[0].len() == played[1].len() || played == last_played;
            last_played = played;
            if gap > SETTLED_GAP {
                continue;
            }
            if screen::readmit(game, scale, &subgame.spread(game, &best.x, &best.y), kept) {
                return Ok(Ending::Readmitted);
            }
            if !looks_final && gap > OVERDUE_GAP {
                continue;
            }
            let [first, second] = &last_played;
            let (mut x, mut y) = (pick(&best.x, first), pick(&best.y, second));
            let support = subgame.part(first, second);
            guess.get_or_insert_with(|| support.spread(game, &x, &y));
            equalise(&support.bordered(game, scale.unclipped()), &mut x, &mut y, &check)?;
            let [row, column] = support.spread(game, &x, &y);
            if search.offer(Method::Dense, row, column) || gap < EXHAUSTED_GAP {
                break;
            }
        }
        Ok(Ending::Stopped(guess))
    };
    let ending = iterate();
    // Even when time has run out, the interior point itself proves something.
    if !search.is_tight() {
        let [row, column] = subgame.spread(game, &best.x, &best.y);
        search.offer(Method::Dense, row, column);
    }
    ending
}

/// The weights at these places, and the bound that ends the vector.
fn pick(values: &[f64], places: &[usize]) -> Vec<f64> {
    places.iter().map(|&place| values[place]).chain(values.last().copied()).collect()
}
